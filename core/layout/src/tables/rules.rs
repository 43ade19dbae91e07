//! The rules of a table.

use mathlift_symbols::{Glyph, Rect, Sheet};

use crate::runs::runs;

/// In ems: a bar that passes several rows is taller, and an upright rule stops no further short of a level one.
const TALL_BAR: f32 = 1.8;
const SHORTFALL: f32 = 0.5;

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

/// Upright rules that touch no level one are read as bars, like a determinant's. This takes them out of `glyphs`.
pub fn take_bars(glyphs: &mut Vec<&Glyph>, sheet: &Sheet) -> Vec<Rect> {
    let em = sheet.em;
    let is_bar = |glyph: &Glyph| "|‖".contains(glyph.character);
    let meets_rule = |bar: Rect, y: f32| {
        let is_level = |rule: &&Rect| rule.width() > 5.0 * em && (rule.centre_y() - y).abs() < SHORTFALL * em;
        sheet.lines.iter().filter(is_level).any(|rule| rule.overlap_x(bar) > 0.0)
    };
    let parts_words = |bar: Rect| {
        let after = Rect { left: bar.right, right: bar.right + 3.0 * em, ..bar };
        let runs = runs(glyphs.iter().copied().filter(|glyph| after.holds_centre_of(glyph.rect)), em);
        runs.iter().filter(|run| run.prose_letters() > 2).count() > 2
    };
    let tall =
        glyphs.iter().filter(|glyph| is_bar(glyph) && glyph.rect.height() > TALL_BAR * em).map(|glyph| glyph.rect);
    let rules: Vec<Rect> =
        tall.filter(|&bar| (meets_rule(bar, bar.top) && meets_rule(bar, bar.bottom)) || parts_words(bar)).collect();
    // The stretch of a rule beside a single row is known by standing in line with a longer one.
    let is_rule = |glyph: &mut &Glyph| {
        is_bar(glyph) && rules.iter().any(|rule| rule.grown(0.05 * em, 3.0 * em).holds_centre_of(glyph.rect))
    };
    glyphs.extract_if(.., is_rule).map(|glyph| glyph.rect).collect()
}
