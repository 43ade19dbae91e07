//! What takes more than one line: matrices, systems, work in columns, and cancellation with new values.

use mathlift_document::{Enclosure, Math};

use super::pen::{Blank, Class};
use super::{Nemeth, Place, Replacement, write};
use crate::math::columns::{self, Code};
use crate::math::parts::{self, Matrix};
use crate::piece::{Array, BraillePiece, Drawing, Joint, Kind, Rank, joined, width};

const EMPTY_ENTRY_NOTE: &str = "Two hyphens in a matrix stand for a place that print leaves empty.";

impl Nemeth<'_, '_> {
    pub fn matrix(&mut self, matrix: &Matrix) {
        let is_unified = matrix.is_unified();
        let mut rows: Vec<Vec<Vec<BraillePiece>>> = Vec::new();
        for row in matrix.rows.iter() {
            let has_dashes = !is_unified && matrix.open.is_some() && matrix.rules.is_empty();
            let mut entries: Vec<_> = row.iter().map(|entry| self.entry(entry, has_dashes)).collect();
            // Here a numeral touches the grouping sign as it would an ordinary one (§25.10).
            entries
                .iter_mut()
                .take(usize::from(is_unified))
                .for_each(|first| BraillePiece::drop_numeric_indicator(first));
            rows.push(entries);
        }
        let mut code = Code { is_nemeth: true, write: &mut |math| write(math, Place::Entry, true, self.signs) };
        let drawing = matrix.work.and_then(|work| columns::draw(work, matrix.open.is_some(), &mut code));
        let [open, close] = [matrix.open, matrix.close].map(|fence| match fence.map(|fence| self.fence_cells(fence)) {
            Some(bars) if bars == "\\\\" => ",\\,\\".to_string(),
            Some(cells) if cells.ends_with(['(', ')', '\\']) => {
                format!("{},{}", &cells[..cells.len() - 1], &cells[cells.len() - 1..])
            }
            other => other.unwrap_or_default(),
        });
        self.put_array(Array { open, close, rows, rules: matrix.rules.clone(), rule_opening: "3", drawing });
    }

    fn entry(&mut self, entry: &Math, has_dashes: bool) -> Vec<BraillePiece> {
        let cells = match entry.items() {
            [Math::Operator('.')] => "*",
            [] if has_dashes => {
                self.signs.glossary.note(EMPTY_ENTRY_NOTE);
                "--"
            }
            _ => return write(entry, Place::Entry, true, self.signs),
        };
        vec![BraillePiece::new(cells, Kind::Math, Joint::Tight, false)]
    }

    /// A matrix of one row has ordinary brackets, and lies along the line (§26.6.4).
    pub fn row_matrix(&mut self, open: char, entries: &[Math], close: char) {
        let open = self.fence_cells(open);
        self.pen.put(&open, Class::BeforeNumeral);
        for (at, entry) in entries.iter().enumerate() {
            if at > 0 {
                self.pen.space(Blank::Resets);
                self.pen.offer(Joint::Math { depth: self.pen.depth.saturating_add(1), rank: Rank::Expression });
            }
            self.inner(entry, Place::Entry);
        }
        self.fence(close);
    }

    fn put_array(&mut self, array: Array) {
        self.pen.put("", Class::Other);
        if let Some(piece) = self.pen.pieces.last_mut() {
            piece.array = Some(array.into());
        }
    }

    /// Cancellation is spatial if print writes new values in (§12.1.1). Returns whether this is such.
    pub fn cancellation(&mut self, math: &Math) -> bool {
        let has_replacement = |part: &Math| parts::flat(part).into_iter().any(|item| parts::replaced(item).is_some());
        let drawing = match math {
            _ if self.is_linear => return false,
            Math::Fraction { above, below, line: Some(_) } if has_replacement(above) || has_replacement(below) => {
                let [(numerator, over), (denominator, under)] = [above, below].map(|term| self.term(term));
                let length = numerator.len().max(denominator.len());
                let [above, below] = [&numerator, &denominator].map(|term| 1 + (length - term.len()) / 2);
                let mut lines = Vec::from_iter(replacements(over.iter(), above));
                lines.push(format!("{:above$}{numerator}", ""));
                let main = lines.len();
                let order = ",".repeat(super::complexity(math) - 1);
                lines.iter_mut().for_each(|line| line.insert_str(0, &" ".repeat(order.len())));
                lines.push(format!("{order}?{}{order}#", "3".repeat(length)));
                lines.push(format!("{:1$}{denominator}", "", below + order.len()));
                lines.extend(replacements(under.iter(), below + order.len()));
                Drawing { lines, main }
            }
            _ if parts::replaced(math).is_some() => {
                let (cancelled, values) = self.term(math);
                let mut lines = Vec::from_iter(replacements(values.iter().filter(|value| !value.is_below), 0));
                let main = lines.len();
                lines.push(cancelled);
                lines.extend(replacements(values.iter().filter(|value| value.is_below), 0));
                Drawing { lines, main }
            }
            _ => return false,
        };
        let rows = vec![vec![write(math, Place::Entry, true, self.signs)]];
        self.put_array(Array { rows, drawing: Some(drawing), ..Array::default() });
        true
    }

    /// One line of a spatial fraction, and the new values that go with it.
    fn term(&mut self, term: &Math) -> (String, Vec<Replacement>) {
        let mut line = Nemeth::new(self.signs, true);
        line.replacements = Some(Vec::new());
        line.row(term, Place::Alone);
        (joined(&line.pen.pieces), line.replacements.unwrap_or_default())
    }

    /// In a line of a spatial fraction, writes only what is cancelled. Returns whether this was such.
    pub fn cancelled(&mut self, math: &Math) -> bool {
        let is_at_top = self.replacements.is_some() && self.pen.depth == 0;
        let Some((base @ Math::Enclosed { by: Enclosure::Strike, .. }, values)) =
            parts::replaced(math).filter(|_| is_at_top)
        else {
            return false;
        };
        self.node(base);
        let end = width(&self.pen.pieces) - self.pen.pieces.last().map_or(0, |last| last.cells.len());
        for (value, is_below) in values.into_iter().zip([false, true]) {
            let cells = value.map(|value| joined(&write(value, Place::Alone, true, self.signs)));
            let value = cells.map(|cells| Replacement { end, is_below, cells });
            self.replacements.get_or_insert_default().extend(value);
        }
        true
    }
}

/// The line on which each new value ends over or under the end of the old.
fn replacements<'a>(values: impl Iterator<Item = &'a Replacement>, indent: usize) -> Option<String> {
    let mut line = String::new();
    for value in values {
        let start =
            (indent + value.end).saturating_sub(value.cells.len()).max(line.len() + usize::from(!line.is_empty()));
        line = format!("{line:start$}{}", value.cells);
    }
    (!line.is_empty()).then_some(line)
}
