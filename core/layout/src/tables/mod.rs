//! Tables, with rules or without.

mod cells;
mod columns;
mod fragments;
mod rows;
mod ruled;
mod unruled;

use mathlift_document::Table;
use mathlift_symbols::{Rect, Sheet};

pub use ruled::take_ruled;
pub use unruled::take_unruled;

use crate::line::Line;
use crate::original::Original;
use fragments::Fragment;

pub struct Found {
    pub rect: Rect,
    pub table: Table,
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
