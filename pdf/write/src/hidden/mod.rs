//! Invisible text over the ink of a scan.

mod font;
mod layout;
mod placing;
mod program;

use std::fmt::Write;

use kurbo::Affine;
use lopdf::{Dictionary, Object};
use mathlift_document::Page;

pub use font::{HiddenFonts, unicode_map};
use layout::Setting;
use program::{GLYPH_WIDTH, SPACE_WIDTH};

use crate::book::{Book, OutputPage};
use crate::objects::quarter_turns;
use crate::structure::{MarkedStream, TaggedPiece, Tree};

/// Lengths are written as whole numbers of these parts of a point, which keeps the stream small.
const UNITS_PER_POINT: f64 = 10.0;
/// In ems. Readers take narrower glyphs for overprinting, and drop or part them.
const NARROWEST_GLYPH: f64 = 0.13;

/// A page's hidden text.
pub struct Layer {
    pub content: Vec<u8>,
    pub fonts: Dictionary,
}

pub struct Target<'a> {
    pub page: &'a Page,
    pub sheet: OutputPage,
    pub stream: MarkedStream,
}

pub fn layer(
    pieces: Vec<TaggedPiece>,
    target: Target,
    tree: &mut Tree,
    fonts: &mut HiddenFonts,
    book: &mut Book,
) -> Layer {
    let mut layer = Layer { content: Vec::new(), fonts: Dictionary::new() };
    if pieces.is_empty() {
        return layer;
    }
    // Words are set level however the page leans, as Poppler parts a word whose baseline slopes.
    let skew = f64::from(target.page.skew);
    let upright = quarter_turns(-skew);
    let slope = (skew - (skew / 90.0).round() * 90.0).to_radians().tan();
    let paper = kurbo::Rect::new(0.0, 0.0, target.page.width.into(), target.page.height.into());
    let settings = layout::set(&placing::placed(pieces, upright, paper), slope);

    let to_page = (upright * target.sheet.to_view).inverse() * Affine::FLIP_Y * Affine::scale(1.0 / UNITS_PER_POINT);
    let to_page = to_page.as_coeffs().map(|number| ((number * 1e6).round() / 1e6 + 0.0).to_string()).join(" ");
    let mut out = format!("q {to_page} cm BT 3 Tr\n");
    let (mut position, mut font, mut open_run) = ((0, 0), String::new(), None);
    for setting in &settings {
        let units = |length: f64| (length * UNITS_PER_POINT).round() as i64;
        let (name, id) = fonts.with_extent(setting.ascent, setting.descent, &mut book.pdf);
        let chosen = format!("/{name} {} Tf ", units(setting.size).max(1));
        layer.fonts.set(name, Object::Reference(id));
        if chosen != font {
            out += &chosen;
            font = chosen;
        }
        let (mut codes, stretch) = fitted(setting, fonts);
        codes.extend(setting.ends_with_space.then_some(u16::from(b' ')));
        let next = (units(setting.left), -units(setting.baseline));
        let _ = write!(out, "{} {} Td {stretch} Tz", next.0 - position.0, next.1 - position.1);
        position = next;

        for (number, run) in setting.runs.clone().enumerate() {
            if open_run != Some(run) {
                out += if open_run.replace(run).is_some() { " EMC" } else { "" };
                out += &tree.open_mark(target.stream, run);
            }
            let share = |number: usize| number * codes.len() / setting.runs.len();
            layer.content.append(&mut std::mem::take(&mut out).into_bytes());
            write_string(&mut layer.content, &codes[share(number)..share(number + 1)]);
            out += "Tj\n";
        }
    }
    layer.content.extend((out + "EMC ET Q\n").into_bytes());
    layer
}

/// The codes of the text, and how far to stretch them, in per cent, so that they fill its width.
fn fitted(setting: &Setting, fonts: &mut HiddenFonts) -> (Vec<u16>, f64) {
    let words = || setting.text.split(' ');
    let spaces = (words().count() - 1) as f64 * SPACE_WIDTH;
    let stretch_for = |glyphs: usize| setting.width / setting.size / (glyphs as f64 * GLYPH_WIDTH + spaces);
    // LaTeX is often far longer than the print, and then one glyph has to stand for several characters.
    let glyphs_for = |group: usize| words().map(|word| word.chars().count().div_ceil(group)).sum::<usize>();
    let fits = |group: &usize| stretch_for(glyphs_for(*group)) * GLYPH_WIDTH >= NARROWEST_GLYPH;
    let group = (1..font::LONGEST_GROUP).find(fits).unwrap_or(font::LONGEST_GROUP);

    let codes = words().map(|word| fonts.codes(word, group)).collect::<Vec<_>>().join(&u16::from(b' '));
    if codes.is_empty() {
        return (codes, 100.0);
    }
    let percent = 100.0 * stretch_for(codes.len() + 1 - words().count());
    // Over many glyphs the rounding would add up.
    let steps = if codes.len() > 16 { 10.0 } else { 1.0 };
    (codes, (percent * steps).round().max(1.0) / steps)
}

fn write_string(out: &mut Vec<u8>, codes: &[u16]) {
    out.push(b'(');
    for byte in codes.iter().flat_map(|code| code.to_be_bytes()) {
        match byte {
            b'(' | b')' | b'\\' => out.extend([b'\\', byte]),
            b'\r' => out.extend(b"\\r"),
            _ => out.push(byte),
        }
    }
    out.push(b')');
}
