//! Reads the labels that were cut out of a picture. They are pasted on one sheet, so that the models run once.

use mathlift_document::{Image, Inline, Place, Rect};
use mathlift_layout::Original;
use mathlift_scan::{Plane, Recogniser};
use mathlift_scene::Label;
use mathlift_scene::labels::labels_of;
use mathlift_symbols::Glyph;
use mathlift_trace::Cutting;

/// In ems: the sheet's least width, and the blanks between cuttings across and down.
const WIDTH: f32 = 24.0;
const APART: [f32; 2] = [1.3, 0.7];
/// A picture with more is a page of text or a texture, and its labels are not read.
const MOST_CUTTINGS: usize = 250;

/// From a picture's pixels to a scene's points.
#[derive(Clone, Copy)]
pub struct Placing {
    pub scale: f32,
    pub corner: [f32; 2],
    pub page: usize,
}

impl Placing {
    fn of(self, rect: Rect) -> Rect {
        let own = rect.scaled(self.scale).moved(self.corner[0], self.corner[1]);
        let [left, top, right, bottom] =
            [own.left, own.top, own.right, own.bottom].map(|edge| (edge * 100.0).round() / 100.0);
        Rect::new(left, top, right, bottom)
    }
}

/// One way up of one cutting, on the sheet.
struct Pasted<'a> {
    cutting: &'a Cutting,
    is_turned: bool,
    rect: Rect,
    placing: Placing,
}

impl Original for Pasted<'_> {
    fn place(&self, rect: Rect) -> Place {
        let home = self.cutting.rect;
        let own = if self.is_turned { home } else { rect.moved(home.left - self.rect.left, home.top - self.rect.top) };
        Place { page: self.placing.page, rect: self.placing.of(own) }
    }

    fn picture(&self, _: Rect) -> Option<Image> {
        None
    }

    fn is_exact(&self) -> bool {
        false
    }
}

/// A quarter turn clockwise.
fn turned(plane: &Plane) -> Plane {
    let pixels = (0..plane.width).flat_map(|x| (0..plane.height).rev().map(move |y| plane.row(y)[x])).collect();
    Plane { width: plane.height, height: plane.width, pixels }
}

/// The labels, and the boxes of the cuttings that could not be read. `em` is in pixels.
pub fn read(
    cuttings: &[Cutting],
    em: f32,
    placing: Placing,
    recogniser: &Recogniser,
) -> Option<(Vec<Label>, Vec<Rect>)> {
    if cuttings.is_empty() || cuttings.len() > MOST_CUTTINGS {
        return cuttings.is_empty().then(Default::default);
    }
    let mut ways: Vec<(&Cutting, bool, Plane)> = Vec::new();
    for cutting in cuttings {
        if cutting.may_be_turned {
            let upward = turned(&cutting.ink);
            let downward = turned(&turned(&upward));
            ways.extend([(cutting, true, upward), (cutting, true, downward)]);
        }
        // A fraction is as slender as a turned number.
        ways.extend((cutting.rect.height() < 3.0 * em).then(|| (cutting, false, cutting.ink.clone())));
    }
    let (sheet, boxes) = pasted(&ways.iter().map(|(_, _, ink)| ink).collect::<Vec<_>>(), em);
    let sheet = recogniser.read_cutting(sheet).ok()?;
    let all: Vec<Pasted> = ways
        .iter()
        .zip(boxes)
        .map(|(&(cutting, is_turned, _), rect)| Pasted { cutting, is_turned, rect, placing })
        .collect();
    let (mut labels, mut unread) = (Vec::new(), Vec::new());
    let mut level: Vec<(Rect, Vec<Inline>)> = Vec::new();
    for cutting in cuttings {
        let glyphs = |way: &Pasted| {
            sheet
                .glyphs
                .iter()
                .filter(|glyph| way.rect.grown(0.2 * em, 0.2 * em).holds_centre_of(glyph.rect))
                .collect::<Vec<&Glyph>>()
        };
        let sureness = |way: &Pasted| {
            let own = glyphs(way);
            let covered =
                Rect::around(own.iter().map(|glyph| glyph.rect)).map_or(0.0, |rect| rect.area() / way.rect.area());
            let of_glyph = |glyph: &&Glyph| {
                glyph.certainty
                    * if glyph.character.is_ascii_alphanumeric() || "().,−-─".contains(glyph.character) {
                        1.0
                    } else {
                        0.5
                    }
            };
            own.iter().map(of_glyph).sum::<f32>() / own.len().max(1) as f32 * (covered / 0.6).min(1.0)
        };
        let best = all
            .iter()
            .rev()
            .filter(|way| std::ptr::eq(way.cutting, cutting))
            .max_by(|a, b| sureness(a).total_cmp(&sureness(b)));
        let mut content = best.map(|way| mathlift_layout::lettering(glyphs(way), sheet.em, way)).unwrap_or_default();
        content.iter_mut().for_each(settle_upright_stroke);
        let rect = placing.of(cutting.rect.grown(-2.0, -2.0));
        match best {
            _ if content.is_empty() => unread.extend((cutting.rect.length() > 0.7 * em).then_some(rect)),
            Some(way) if way.is_turned => labels.push(Label { content, rect }),
            _ => level.push((rect, content)),
        }
    }
    // The words of one line are brought together, from left to right.
    level.sort_by(|a, b| a.0.centre_y().total_cmp(&b.0.centre_y()));
    for row in level.chunk_by_mut(|a, b| b.0.centre_y() - a.0.centre_y() < 0.25 * em * placing.scale) {
        row.sort_by(|a, b| a.0.left.total_cmp(&b.0.left));
    }
    labels.extend(labels_of(&level.into_iter().map(|(_, content)| content).collect::<Vec<_>>().join(&Inline::Space)).0);
    Some((labels, unread))
}

/// In the sans type of charts I and l are one stroke. After a word's capital and before small letters, it is an l.
fn settle_upright_stroke(inline: &mut Inline) {
    if let Inline::Word(word) = inline
        && let [b'A'..=b'Z', b'I', rest @ ..] = word.text.as_bytes()
        && rest != b"s"
        && rest.first().is_some_and(u8::is_ascii_lowercase)
    {
        word.text.replace_range(1..2, "l");
    }
}

/// In rows, with the box of each.
fn pasted(cuttings: &[&Plane], em: f32) -> (Plane, Vec<Rect>) {
    let [across, down] = APART.map(|blank| (blank * em) as usize);
    let width = cuttings.iter().map(|own| own.width + 2 * across).fold((WIDTH * em) as usize, usize::max);
    let (mut left, mut top, mut bottom, mut corners) = (across, down, down, Vec::new());
    for cutting in cuttings {
        if left + cutting.width + across > width {
            (left, top) = (across, bottom + down);
        }
        corners.push((left, top));
        (left, bottom) = (left + cutting.width + across, bottom.max(top + cutting.height));
    }
    let mut sheet = Plane::blank(width, bottom + down);
    let paste = |(cutting, (left, top)): (&&Plane, (usize, usize))| {
        (0..cutting.height)
            .for_each(|y| sheet.pixels[(top + y) * width + left..][..cutting.width].copy_from_slice(cutting.row(y)));
        cutting.extent().moved(left as f32, top as f32)
    };
    let boxes = cuttings.iter().zip(corners).map(paste).collect();
    (sheet, boxes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_within_a_name_is_a_small_l() {
        let mut words = Inline::words("EIm AIs III Ink");
        words.iter_mut().for_each(settle_upright_stroke);
        assert_eq!(mathlift_document::plain_text(&words), "Elm AIs III Ink");
    }
}
