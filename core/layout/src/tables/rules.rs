//! The rules of a table.

use mathlift_symbols::{Glyph, Rect};

/// The straight lines of a table.
#[derive(Default)]
pub struct Rules {
    pub level: Vec<Rect>,
    pub upright: Vec<Rect>,
}

/// Whether a glyph is only a stretch of one of `rules`.
pub fn is_stroke_of(glyph: &Glyph, rules: &[Rect], em: f32) -> bool {
    let is_thin = glyph.rect.width().min(glyph.rect.height()) < 0.25 * em && glyph.rect.length() > 0.6 * em;
    is_thin && rules.iter().any(|rule| rule.grown(0.1 * em, 0.1 * em).holds_centre_of(glyph.rect))
}
