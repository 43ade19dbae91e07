//! The stretches of a line that wide blanks or upright rules part.

use std::ops::Range;

use mathlift_formula::{Item, extent};
use mathlift_symbols::{Face, Rect};

use super::rules::Rules;
use crate::line::Line;

/// In ems. The blanks of prose and of formulas are narrower, and those of a typewriter a little wider.
const CELL_GAP: f32 = 0.78;
const TYPEWRITER_CELL_GAP: f32 = 1.0;

#[derive(Clone)]
pub struct Fragment<'a> {
    pub items: &'a [Item],
    pub rect: Rect,
    pub line: usize,
    pub baseline: f32,
    pub columns: Range<usize>,
}

impl<'a> Fragment<'a> {
    /// A part of it.
    pub fn with(&self, items: &'a [Item]) -> Fragment<'a> {
        Fragment { items, rect: extent(items), ..self.clone() }
    }
}

pub fn is_gap(left: &Item, right: &Item) -> bool {
    let is_typed = [left, right].iter().all(|item| item.face() == Some(Face::Typewriter));
    left.gap_to(right) > if is_typed { TYPEWRITER_CELL_GAP } else { CELL_GAP }
}

/// In reading order.
pub fn of<'a>(lines: &'a [Line], rules: &Rules) -> Vec<Fragment<'a>> {
    let of_line = |(number, line): (usize, &'a Line)| {
        let y = line.baseline - 0.3 * line.size;
        let is_ruled_off = move |left: &Item, right: &Item| {
            rules.upright.iter().any(|rule| {
                (rule.top..rule.bottom).contains(&y)
                    && (left.rect.centre_x()..right.rect.centre_x()).contains(&rule.centre_x())
            })
        };
        let parts = line.items.chunk_by(move |left, right| !is_gap(left, right) && !is_ruled_off(left, right));
        parts.map(move |items| Fragment {
            items,
            rect: extent(items),
            line: number,
            baseline: line.baseline,
            columns: 0..0,
        })
    };
    lines.iter().enumerate().flat_map(of_line).collect()
}
