//! Tables, with rules or without.

mod cells;
mod columns;
mod fragments;
mod lattice;
mod rows;
mod ruled;
mod unruled;

use mathlift_document::Table;
use mathlift_symbols::{Glyph, Rect, Sheet};

pub use unruled::take_unruled;

use crate::line::Line;
use crate::original::Original;
use fragments::Fragment;
use lattice::Verdict;

pub struct Found {
    pub rect: Rect,
    pub table: Table,
}

/// A page with more lines is a chart.
const MOST_LINES: usize = 1500;

/// Takes the type of the tables that have rules out of `glyphs`.
pub fn take_ruled(glyphs: &mut Vec<&Glyph>, sheet: &Sheet, original: &dyn Original) -> Vec<Found> {
    if sheet.lines.len() > MOST_LINES {
        return Vec::new();
    }
    let (mut found, mut lines) = (Vec::new(), sheet.lines.clone());
    for lattice in lattice::lattices(&sheet.lines, sheet.em) {
        let area = lattice.rect.grown(0.1 * sheet.em, 0.1 * sheet.em);
        match lattice.read(glyphs, sheet, original) {
            Verdict::Table(table) => {
                glyphs.retain(|glyph| !area.holds_centre_of(glyph.rect));
                found.push(table);
            }
            Verdict::Drawing => {}
            Verdict::Open => continue,
        }
        lines.retain(|line| !area.holds_centre_of(*line));
    }
    ruled::take(glyphs, &lines, &mut found, sheet, original);
    found
}

/// Whether a glyph is only a stretch of one of `rules`.
fn is_stroke_of(glyph: &Glyph, rules: &[Rect], em: f32) -> bool {
    let is_thin = glyph.rect.width().min(glyph.rect.height()) < 0.25 * em && glyph.rect.length() > 0.6 * em;
    is_thin && rules.iter().any(|rule| rule.grown(0.1 * em, 0.1 * em).holds_centre_of(glyph.rect))
}

/// A table may be set far smaller than the text, which makes all its type look like scripts.
fn resize_scripts(glyphs: &mut [Glyph], own_em: f32, em: f32) {
    for glyph in glyphs.iter_mut().filter(|glyph| own_em < 0.85 * em && glyph.size > 0.9 * own_em) {
        glyph.small = glyph.small.min(0.01);
    }
}

/// Takes the whole sheet as a table, however unlike one it looks.
pub fn whole(sheet: &Sheet, original: &dyn Original) -> Table {
    let mut glyphs: Vec<_> = sheet.glyphs.iter().collect();
    match take_ruled(&mut glyphs, sheet, original).try_into() {
        Ok::<[Found; 1], _>([found]) if glyphs.is_empty() => found.table,
        _ => Draft::of(&Line::all_of(&sheet.glyphs, sheet.em).0, &Rules::default(), sheet.em).finish(original),
    }
}

/// The straight lines of a table.
#[derive(Default)]
struct Rules {
    level: Vec<Rect>,
    upright: Vec<Rect>,
}

/// Text sorted into columns, before its rows are known.
struct Draft<'a> {
    fragments: Vec<Fragment<'a>>,
    /// Each from its left to its right.
    columns: Vec<(f32, f32)>,
    lines: usize,
    rules: &'a Rules,
    em: f32,
}

impl<'a> Draft<'a> {
    fn of(lines: &'a [Line], rules: &'a Rules, em: f32) -> Draft<'a> {
        let mut fragments = fragments::of(lines, rules);
        let columns = columns::find(&mut fragments, rules, em);
        Draft { fragments, columns, lines: lines.len(), rules, em }
    }

    /// How many lines have text in at least so many places.
    fn lines_with(&self, fewest: usize) -> usize {
        self.fragments.chunk_by(|a, b| a.line == b.line).filter(|line| line.len() >= fewest).count()
    }

    /// Columns of running text, as on a page with a rule over them.
    fn is_prose(&self) -> bool {
        let long = self.fragments.iter().filter(|fragment| fragment.items.len() > 24).count();
        self.lines > 5 && 3 * long > 2 * self.fragments.len()
    }

    fn finish(self, original: &dyn Original) -> Table {
        cells::table(rows::place(&self), &self, original)
    }
}
