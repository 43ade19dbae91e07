//! For debugging: what was found on a page, drawn over it.

use base64::prelude::*;
use mathlift_document::{Image, Rect};
use mathlift_ink::stroke::{Stroke, extent, usual_size};
use mathlift_layout::LaidOut;
use mathlift_markup::{Markup, Tag, Xml};
use mathlift_symbols::{Glyph, Sheet};

/// A glyph that is less certain is drawn in red.
const UNSURE: f32 = 0.8;

/// An SVG with a layer each for the cleaned page, its drawings, rules and frames, its columns and blocks, the ink that
/// is set aside or unexplained, and its glyphs. Pointing at a box shows its reading or its reason.
pub fn picture(sheet: &Sheet, page: Option<Image>, laid_out: &LaidOut) -> String {
    let em = sheet.em;
    let layer = |id: &str| Tag::block("g").with("id", id);
    let outlined =
        |tag: Tag, colour: &str, pen: f32| tag.with("fill", "none").with("stroke", colour).with("stroke-width", pen);
    let mut out = Xml::default();
    out.open(root(sheet.extent.width(), sheet.extent.height()));
    if let Some(page) = page {
        let source = format!("data:{};base64,{}", page.format.media_type(), BASE64_STANDARD.encode(&page.bytes));
        out.empty(placed("image", sheet.extent).with("href", source));
    }
    out.element(outlined(layer("drawings"), "purple", em / 10.0), |out| {
        sheet
            .drawings
            .iter()
            .chain(&sheet.lines)
            .chain(&sheet.frames)
            .for_each(|&drawing| out.empty(placed("rect", drawing)))
    });
    out.element(layer("layout").with("font-size", 0.6 * em).with("fill", "chocolate"), |out| {
        for (number, (name, rect)) in (1..).zip(&laid_out.areas) {
            let rect = if *name == "column" { rect.grown(0.7 * em, 0.7 * em) } else { *rect };
            out.empty(outlined(placed("rect", rect), "chocolate", em / 20.0));
            out.leaf(at("text", rect), &format!("{number} {name}"));
        }
    });
    out.element(layer("set-aside").with("fill-opacity", 0.3), |out| {
        let aside = laid_out.set_aside.iter().map(|aside| (aside.rect, "grey", aside.reason.description()));
        let unread = sheet.unexplained.iter().chain(&sheet.unreadable).map(|&rect| (rect, "red", "not read"));
        for (rect, colour, reason) in aside.chain(unread) {
            out.element(placed("rect", rect).with("fill", colour), |out| out.leaf("title", reason));
        }
    });
    out.element(layer("glyphs").with("fill-opacity", 0.25), |out| {
        for glyph in &sheet.glyphs {
            let colour = match glyph {
                _ if glyph.certainty < UNSURE => "red",
                _ if glyph.math > 0.5 => "blue",
                _ => "green",
            };
            out.element(placed("rect", glyph.rect).with("fill", colour), |out| out.leaf("title", &about(glyph, em)));
        }
    });
    out.finish()
}

fn about(glyph: &Glyph, em: f32) -> String {
    let mut about = format!(
        "{} {:?} certainty {:.2} baseline {:.1} size {:.2} small {:.2} math {:.2} word start {:.2}",
        glyph.character,
        glyph.face,
        glyph.certainty,
        glyph.baseline,
        glyph.size / em,
        glyph.small,
        glyph.math,
        glyph.word_start
    );
    for (candidate, chance) in &glyph.candidates {
        about += &format!(", or {} {chance:.2}", candidate.map_or("a speck".to_string(), String::from));
    }
    about
}

/// An SVG of the strokes that were found in handwriting, in changing colours.
pub fn strokes(strokes: &[Stroke]) -> String {
    const COLOURS: [&str; 5] = ["black", "red", "blue", "green", "darkorange"];
    let pen = usual_size(strokes.iter().map(Stroke::rect)) / 16.0;
    let area = extent(strokes).grown(pen, pen);
    let mut out = Xml::default();
    out.open(
        root(area.right, area.bottom).with("fill", "none").with("stroke-linecap", "round").with("stroke-width", pen),
    );
    for (stroke, colour) in strokes.iter().zip(COLOURS.iter().cycle()) {
        let points: Vec<String> = stroke.0.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
        out.empty(Tag::line("path").with("d", format!("M{} L{}", points[0], points.join(" "))).with("stroke", colour));
    }
    out.finish()
}

fn root(width: f32, height: f32) -> Tag {
    Tag::block("svg").with("xmlns", "http://www.w3.org/2000/svg").with("viewBox", format!("0 0 {width} {height}"))
}

/// At the top left of `rect`.
fn at(name: &'static str, rect: Rect) -> Tag {
    Tag::line(name).with("x", format!("{:.1}", rect.left)).with("y", format!("{:.1}", rect.top))
}

fn placed(name: &'static str, rect: Rect) -> Tag {
    at(name, rect).with("width", format!("{:.1}", rect.width())).with("height", format!("{:.1}", rect.height()))
}
