//! Pages of plain rectangles, and readings of them, for tests that need no model.

use mathlift_symbols::{Glyph, Rect};

use crate::Plane;
use crate::finder::MarkKind;
use crate::opinion::MarkReading;

pub const EM: f32 = 30.0;

pub fn page(ink: &[Rect]) -> Plane {
    let mut page = Plane::blank(1200, 900);
    ink.iter().for_each(|&rect| paint(&mut page, rect, 255));
    page
}

pub fn paint(page: &mut Plane, rect: Rect, darkness: u8) {
    let (columns, rows) = page.spans(rect);
    rows.for_each(|y| page.pixels[y * page.width..][columns.clone()].fill(darkness));
}

/// The boxes of a row of letters, the first with its corner at `x` and `y`.
pub fn letters(count: usize, x: f32, y: f32) -> Vec<Rect> {
    (0..count).map(|at| Rect::new(0.0, 0.0, 10.0, 16.0).moved(x + 18.0 * at as f32, y)).collect()
}

/// A sure reading.
pub fn reading(character: char, rect: Rect) -> MarkReading {
    let glyph = Glyph { math: 0.1, word_start: 0.0, ..Glyph::sure(character, rect, rect.bottom, EM) };
    MarkReading { glyph, kind: MarkKind::Compact, nothing: 0.0, unknown: 0.0, state: Vec::new() }
}
