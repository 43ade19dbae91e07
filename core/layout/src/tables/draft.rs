//! A table in the making.

use mathlift_document::Table;
use mathlift_symbols::{Glyph, Rect};

use super::columns;
use super::fragments::{self, Fragment};
use super::rules::Rules;
use crate::line::Line;

pub struct Found {
    pub rect: Rect,
    pub table: Table,
}

/// Text sorted into columns, before its rows are known.
pub struct Draft<'a> {
    pub fragments: Vec<Fragment<'a>>,
    /// Each from its left to its right.
    pub columns: Vec<(f32, f32)>,
    pub lines: usize,
    pub rules: &'a Rules,
    pub em: f32,
}

impl<'a> Draft<'a> {
    pub fn of(lines: &'a [Line], rules: &'a Rules, em: f32) -> Draft<'a> {
        let mut fragments = fragments::of(lines, rules);
        let columns = columns::find(&mut fragments, rules, em);
        Draft { fragments, columns, lines: lines.len(), rules, em }
    }

    /// How many lines have text in at least so many places.
    pub fn lines_with(&self, fewest: usize) -> usize {
        self.fragments.chunk_by(|a, b| a.line == b.line).filter(|line| line.len() >= fewest).count()
    }

    /// Columns of running text, as on a page with a rule over them.
    pub fn is_prose(&self) -> bool {
        let long = self.fragments.iter().filter(|fragment| fragment.items.len() > 24).count();
        self.lines > 5 && 3 * long > 2 * self.fragments.len()
    }
}

/// A table may be set far smaller than the text, which makes all its type look like scripts.
pub fn resize_scripts(glyphs: &mut [Glyph], own_em: f32, em: f32) {
    for glyph in glyphs.iter_mut().filter(|glyph| own_em < 0.85 * em && glyph.size > 0.9 * own_em) {
        glyph.small = glyph.small.min(0.01);
    }
}
