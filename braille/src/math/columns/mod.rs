//! Column arithmetic, long division and aligned systems, with their signs and rules (§25.3 to §25.9, GTM 4.1).

mod grid;

use mathlift_document::{Math, Spatial, SpatialKind};

pub use self::grid::Code;
use self::grid::{Grid, Row};
use super::parts;
use crate::piece::{Drawing, joined};

/// Room for the signs that go left of the columns, besides any divisor.
const SIGNS_WIDTH: usize = 10;

/// Nothing for a matrix, whose entries are not lined up digit by digit.
pub fn draw(work: &Spatial, is_braced: bool, code: &mut Code) -> Option<Drawing> {
    let is_ruled = work.rows.iter().any(|row| row.has_rule_below);
    match work.kind {
        SpatialKind::Matrix => (code.is_nemeth && !is_braced).then(|| synthetic_division(work, code)).flatten(),
        SpatialKind::System if !is_ruled && !code.is_nemeth => None,
        _ => {
            let mut grid = Grid::of(work, is_braced, code);
            let divisor = grid.division.as_ref().map(|(_, divisor)| code.cells(divisor)).unwrap_or_default();
            let indent = " ".repeat(SIGNS_WIDTH + divisor.len());
            grid.rows.iter_mut().for_each(|row| row.cells.insert_str(0, &indent));
            let dividend = grid.division.as_ref().map(|(dividend, _)| *dividend);
            if let Some(quotient) = dividend.and_then(|dividend| dividend.checked_sub(1)) {
                grid.rows[quotient].has_rule_below = true;
            }
            let main = dividend.or(grid.rows.iter().position(|row| !row.is_carries))?;
            let divisor = dividend.map(|_| divisor.as_str());
            Some(if code.is_nemeth {
                in_nemeth(grid.rows, main, divisor, code)
            } else {
                in_ueb(grid, main, divisor, code)
            })
        }
    }
}

fn start(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Writes `cells` so that they end just before `end`, and returns where they start.
fn put_before(line: &mut String, end: usize, cells: &str) -> usize {
    let start = end - cells.len();
    *line = format!("{line:end$}");
    line.replace_range(start..end, cells);
    start
}

/// The first column that any of the rows uses, and the one after the last. An empty row starts where its indent ends.
fn extent(rows: &[Row]) -> (usize, usize) {
    let used = rows.iter().filter(|row| !row.cells.trim().is_empty()).map(|row| (start(&row.cells), row.cells.len()));
    let indent = rows[0].cells.len();
    used.reduce(|(left, right), (start, end)| (left.min(start), right.max(end))).unwrap_or((indent, indent))
}

fn rule(opening: &str, fill: char, left: usize, right: usize) -> String {
    format!("{:left$}{opening}{}", "", fill.to_string().repeat((right - left).saturating_sub(opening.len())))
}

fn in_nemeth(mut rows: Vec<Row>, main: usize, divisor: Option<&str>, code: &mut Code) -> Drawing {
    // A sign stands left of the widest number between the same two rules (§25.3.3).
    let widest = |part: &[Row]| {
        let numbers = part.iter().filter(|row| !row.is_carries && !row.cells.trim().is_empty());
        vec![numbers.map(|row| start(&row.cells)).min().unwrap_or(start(&part[0].cells)); part.len()]
    };
    let lefts: Vec<usize> = rows.chunk_by(|above, _| !above.has_rule_below).flat_map(widest).collect();
    for (at, row) in rows.iter_mut().enumerate() {
        let mut left = if row.sign == Some('×') || row.is_carries { start(&row.cells) } else { lefts[at] };
        if let Some(currency) = row.currency {
            left = put_before(&mut row.cells, left.min(lefts[main]), &code.cells(&[Math::Operator(currency)]));
        }
        if let Some(sign) = row.sign {
            put_before(&mut row.cells, left, &code.cells(&[Math::Operator(sign)]));
        }
    }
    let (mut left, right) = extent(&rows);
    left = match divisor {
        Some(divisor) => {
            let dividend = start(&rows[main].cells);
            put_before(&mut rows[main].cells, dividend, &format!("{divisor}O"));
            left.min(dividend - 1)
        }
        None => left - 1,
    };
    let mut drawing = Drawing::default();
    if divisor.is_some() && main == 0 {
        drawing.lines.push(rule("", '3', left, right + 1));
    }
    for (at, row) in rows.iter().enumerate() {
        // Digits that replace cancelled ones need no indicator (§25.3.6).
        let is_over = rows.get(at + 1).is_some_and(|next| !next.is_carries && next.has_strike);
        let is_under = at > 0 && rows[at - 1].has_strike;
        let starts_part = at == 0 || rows[at - 1].has_rule_below;
        let is_above = at < main || (starts_part && at + 1 < rows.len());
        let is_marked = row.is_carries && !is_over && !is_under;
        if is_marked && !is_above && at > 0 && !rows[at - 1].is_carries {
            drawing.lines.push(rule("%", '7', left - 1, right + 1));
        }
        if at == main {
            drawing.main = drawing.lines.len();
        }
        drawing.lines.push(row.cells.clone());
        if is_marked && is_above && rows.get(at + 1).is_some_and(|next| !next.is_carries) {
            drawing.lines.push(rule("<", '7', left - 1, right + 1));
        }
        drawing.lines.extend(row.has_rule_below.then(|| rule("", '3', left, right + 1)));
    }
    drawing.flush_left()
}

/// Plain numerals have their numeric indicators in one column. Other work needs a passage, since a blank would end
/// numeric mode or grade 1.
fn in_ueb(Grid { mut rows, has_terms, .. }: Grid, main: usize, divisor: Option<&str>, code: &mut Code) -> Drawing {
    let is_numeral = |row: &Row| row.cells.trim().bytes().all(|cell| b"ABCDEFGHIJ14".contains(&cell));
    let passage = match () {
        () if has_terms => Some(["\"\"=;;;", "\"\"=;'"]),
        () if rows.iter().all(is_numeral) => None,
        () => Some(["##", "#'"]),
    };
    let (digits, right) = extent(&rows);
    let left = digits - usize::from(passage.is_none());
    let signs_end = left - if rows.iter().any(|row| row.currency.is_some()) { 2 } else { 0 };
    for row in &mut rows {
        if passage.is_none() && !row.cells.trim().is_empty() {
            put_before(&mut row.cells, digits, "#");
        }
        for (sign, end) in [(row.currency, left), (row.sign, signs_end)] {
            sign.map(|sign| put_before(&mut row.cells, end, &code.cells(&[Math::Operator(sign)])));
        }
    }
    let bracket = divisor.map(|divisor| {
        let dividend = start(&rows[main].cells).min(left);
        put_before(&mut rows[main].cells, dividend, &format!("{divisor} _ "));
        rule("\"", '3', dividend - 2, right)
    });
    let mut drawing = Drawing::default();
    for (at, row) in rows.iter().enumerate() {
        if at == main {
            drawing.lines.extend(bracket.clone());
            drawing.main = drawing.lines.len();
        }
        drawing.lines.push(row.cells.clone());
        if row.has_rule_below && !(bracket.is_some() && at + 1 == main) {
            drawing.lines.push(rule("\"", '3', signs_end, right.max(signs_end + 3)));
        }
    }
    let mut drawing = drawing.flush_left();
    if let Some([opening, closing]) = passage {
        drawing.lines.insert(0, opening.to_string());
        drawing.lines.push(closing.to_string());
        drawing.main += 1;
    }
    drawing
}

/// A divisor, an upright line, and columns of signed numbers with one rule across them (§25.7).
fn synthetic_division(work: &Spatial, code: &mut Code) -> Option<Drawing> {
    let is_number = |cell: &Math| match cell.items() {
        [] => true,
        [Math::Operator('−' | '+'), number] | [number] => parts::number(number).is_some(),
        _ => false,
    };
    let ruled = work.rows.iter().map(|row| row.has_rule_below);
    if work.bars != [1]
        || !ruled.eq([false, true, false])
        || !work.rows.iter().flat_map(|row| &row.cells).all(is_number)
    {
        return None;
    }
    let mut cell = |cell: &Math| joined(&(code.write)(cell)).replace('#', "");
    let rows: Vec<Vec<String>> = work.rows.iter().map(|row| row.cells.iter().map(&mut cell).collect()).collect();
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(String::len).max().unwrap_or(0);
    let line = |(at, row): (usize, &Vec<String>)| {
        let padded: Vec<String> = (0..work.width())
            .map(|column| format!("{:>1$}", row.get(column).map_or("", String::as_str), width(column)))
            .collect();
        format!("{}{}{}", padded[0], if at < 2 { '_' } else { ' ' }, padded[1..].join(" "))
    };
    let mut lines: Vec<String> = rows.iter().enumerate().map(line).collect();
    lines.insert(2, rule("", '3', width(0), lines[0].len() + 1));
    Some(Drawing { lines, main: 0 }.flush_left())
}
