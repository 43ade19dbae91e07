//! What a pair of fences or a table means.

use mathlift_document::{Math, Meant, SpatialKind};
use mathlift_symbols::Role;

use super::parser::Parser;
use crate::clues::Within;
use crate::items::{is_numeric, is_one_of, role};
use crate::{Sense, Term};

impl<'a> Parser<'a, '_> {
    pub fn fenced(&self, open: Option<char>, body: &'a Math, close: Option<char>) -> (Sense, Vec<Term<'a>>) {
        let is_grid = matches!(body, Math::Table { .. } | Math::Spatial(_));
        let sense = match (open, close) {
            (Some('('), Some(')')) | (Some('['), Some(']')) if is_grid => return (Sense::Matrix, self.table(body).1),
            (Some('|'), Some('|')) if is_grid => return (Sense::Determinant, self.table(body).1),
            (Some('{'), None) if is_grid => {
                let (sense, rows) = self.table(body);
                let is_relation = |item: &Math| role(item) == Some(Role::Relation);
                // A case has its value first, and then words or a comma before its condition.
                let is_equation = |row: &Term| {
                    let items = row.print.iter().flat_map(Math::items);
                    items.take_while(|item| !matches!(item, Math::Text(_)) && !is_one_of(item, ",")).any(is_relation)
                        && (row.parts.len() != 2
                            || row.print[0].items().iter().chain(row.print[1].items().first()).any(is_relation))
                };
                return (if rows.iter().all(is_equation) { sense } else { Sense::Cases }, rows);
            }
            (Some('('), Some(')')) if let Math::Fraction { above, below, line: None } = body => {
                return (Sense::Binomial, [above, below].map(|part| self.inner(part.items(), Within::Value)).into());
            }
            _ if !self.clues.may_guess() || body.items().is_empty() => Sense::Group,
            (Some('|'), Some('|')) => Sense::Absolute,
            (Some('‖' | '∥'), Some('‖' | '∥')) => Sense::Norm,
            (Some('⌊'), Some('⌋')) => Sense::Floor,
            (Some('⌈'), Some('⌉')) => Sense::Ceiling,
            // Schools also use braces as the outermost brackets of a sum.
            (Some('{'), Some('}')) if is_set(body.items()) => Sense::Set,
            (Some(open @ ('(' | '[')), Some(close @ (')' | ']'))) => self.pair(open, body.items(), close),
            _ => Sense::Group,
        };
        let within = if open == Some('{') { Within::Braces } else { Within::Brackets };
        let body = self.inner(body.items(), within);
        let is_listed = body.sense == Sense::Sequence && (sense == Sense::Point || body.parts.len() == 3);
        (if matches!(sense, Sense::Point | Sense::Interval) && !is_listed { Sense::Group } else { sense }, vec![body])
    }

    /// (2, 3) is a point or an interval only where something shows which.
    fn pair(&self, open: char, inside: &[Math], close: char) -> Sense {
        let entries = 1 + inside.iter().filter(|item| is_one_of(item, ",;")).count();
        let is_round = (open, close) == ('(', ')');
        let neighbours = [self.at.checked_sub(1), Some(self.at + 1)].map(|at| self.row.get(at?));
        let is_set = neighbours.into_iter().flatten().any(|sign| is_one_of(sign, "∪∩⊂⊆"))
            || neighbours[0].is_some_and(|sign| is_one_of(sign, "∈∉"));
        let is_unbounded = inside.iter().any(|item| matches!(item, Math::Identifier(sign, _) if sign == "∞"));
        // [X, Y] is a commutator too.
        let is_closed = inside.iter().any(is_numeric) || inside.iter().map(Math::symbols).collect::<String>() == "a,b";
        match entries {
            2.. if is_round && self.clues.means(Meant::Point) && !is_unbounded => Sense::Point,
            2 if self.clues.means(Meant::Interval) || is_unbounded => Sense::Interval,
            2 if is_set && neighbours[1].is_none_or(|sign| !is_one_of(sign, "∈∉")) => Sense::Interval,
            2 if !is_round && ((open, close) != ('[', ']') || is_closed) => Sense::Interval,
            _ => Sense::Group,
        }
    }

    pub fn table(&self, item: &'a Math) -> (Sense, Vec<Term<'a>>) {
        let row = |cells: &'a [Math]| {
            let parts = cells.iter().map(|cell| self.inner(cell.items(), Within::Line)).collect();
            Term { sense: Sense::Row, print: cells, parts }
        };
        match item {
            Math::Spatial(work) => {
                let sense = match work.kind {
                    SpatialKind::Arithmetic | SpatialKind::LongDivision => Sense::Columns,
                    SpatialKind::System => Sense::Lines,
                    SpatialKind::Matrix => Sense::Matrix,
                };
                (sense, work.rows.iter().map(|own| row(&own.cells)).collect())
            }
            Math::Table { rows, .. } => (Sense::Lines, rows.iter().map(|cells| row(cells)).collect()),
            _ => (Sense::Empty, Vec::new()),
        }
    }
}

fn is_set(inside: &[Math]) -> bool {
    inside.len() == 1 || inside.iter().any(|item| is_one_of(item, ",;|∣:∈"))
}
