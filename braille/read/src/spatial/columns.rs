//! The rows of one calculation, as cells of print that keep their columns.

use std::ops::Range;

use mathlift_document::{BlankShape, Math, Spatial, SpatialKind, SpatialRow};

use super::entries::Entries;
use crate::formula::{Arrangement, Context};
use crate::line::sequences;
use crate::signs::{Code, upper_digit};

/// What one line has of a calculation.
pub struct Piece {
    /// Its first column.
    pub start: usize,
    pub cells: String,
}

/// A digit, a sign or a term: its columns, and cells that can be read by themselves.
type Atom = (Range<usize>, String);

/// The code of a separation line or regrouping indicator.
pub fn rule(cells: &str) -> Option<Code> {
    let is_run =
        |cells: &str, fill: char, least: usize| cells.len() >= least && cells.trim_start_matches(fill).is_empty();
    match cells.split_at_checked(1)? {
        ("\"", rest) => is_run(rest, '3', 2).then_some(Code::Ueb),
        ("<" | "%", rest) => is_run(rest, '7', 2).then_some(Code::Nemeth),
        _ => is_run(cells, '3', 3).then_some(Code::Nemeth),
    }
}

/// The columns of a division sign. It stands where the rules start, give or take a cell.
pub fn division_sign(line: &str, rule_start: usize, code: Code) -> Option<Range<usize>> {
    let signs: &[&str] = if code == Code::Nemeth { &["O", "_"] } else { &["_ ", "\">"] };
    let sign_at = |at: usize| {
        let sign = signs
            .iter()
            .find(|sign| line.get(at..).is_some_and(|rest| rest.len() > sign.len() && rest.starts_with(**sign)))?;
        let is_indicator = *sign == "_"
            && (line[at + 1..].starts_with(['?', '#', '/', '%', ':', '<']) || line[at + 1..].starts_with("3#"));
        (!is_indicator && (*sign != "O" || line[..at].ends_with(|cell: char| cell != ' ' && cell != ',')))
            .then_some(at..at + sign.trim_end().len())
    };
    [Some(rule_start), rule_start.checked_sub(1), Some(rule_start + 1), rule_start.checked_sub(2)]
        .into_iter()
        .flatten()
        .find_map(sign_at)
}

pub fn read(pieces: &[Piece], rule_start: usize, code: Code, context: &Context) -> Arrangement {
    let mut lines: Vec<String> = pieces.iter().map(|piece| " ".repeat(piece.start) + &piece.cells).collect();
    let signs: Vec<Option<Range<usize>>> = lines.iter().map(|line| division_sign(line, rule_start, code)).collect();
    for (line, sign) in lines.iter_mut().zip(&signs) {
        sign.iter().for_each(|sign| line.replace_range(sign.clone(), &" ".repeat(sign.len())));
    }
    let kind = match signs.iter().flatten().count() {
        0 => SpatialKind::Arithmetic,
        1 => SpatialKind::LongDivision,
        _ => SpatialKind::Matrix,
    };
    // A numeral of threes looks like a short rule.
    let length =
        |at: usize| lines.get(at).filter(|line| rule(line.trim()).is_some()).map_or(0, |line| line.trim().len());
    let is_rule = |at: usize| {
        length(at) > length(at.wrapping_sub(1)).max(length(at + 1)) && (at > 0 || kind != SpatialKind::Arithmetic)
    };
    let figures = || lines.iter().enumerate().map(|(at, line)| if is_rule(at) { "" } else { line });
    let in_digits: Option<Vec<Vec<Atom>>> = figures().map(|line| digits(line, code)).collect();
    let in_terms = || figures().map(|line| terms(line, code, kind != SpatialKind::Matrix)).collect();
    let atoms = in_digits.filter(|_| kind != SpatialKind::Matrix).unwrap_or_else(in_terms);
    let columns = merged(atoms.iter().flatten().map(|(columns, _)| columns.clone()).collect());

    let mut entries = Entries::new(code, context);
    entries.is_grade_1 = true;
    let mut rows: Vec<SpatialRow> = Vec::new();
    for (at, (line, atoms)) in lines.iter().zip(&atoms).enumerate() {
        if is_rule(at) {
            rows.last_mut().into_iter().for_each(|last| last.has_rule_below |= !line.contains('7'));
            continue;
        }
        let cell = |column: &Range<usize>| {
            let inside: Vec<&str> = atoms
                .iter()
                .filter(|(found, _)| column.contains(&found.start))
                .map(|(_, cells)| cells.as_str())
                .collect();
            match (inside.concat().as_str(), code) {
                ("=", Code::Nemeth) | ("+", Code::Ueb) => Math::Blank(BlankShape::Box),
                (".", Code::Nemeth) => Math::Operator('.'),
                (cells, _) => entries.read(cells),
            }
        };
        rows.push(SpatialRow {
            cells: columns.iter().map(cell).collect(),
            is_carries: is_carries(&lines, at),
            has_rule_below: false,
        });
    }
    let bar = signs.iter().flatten().next().map(|sign| columns.partition_point(|column| column.start < sign.start));
    let work = Spatial { kind, rows, bars: bar.filter(|bar| (1..columns.len()).contains(bar)).into_iter().collect() };
    let kind = if work.bars.is_empty() { SpatialKind::Arithmetic } else { kind };
    entries.finish(Math::Spatial(Spatial { kind, ..work }), pieces.iter().map(|piece| piece.cells.clone()).collect())
}

/// Carried digits lie beyond a regrouping indicator, and borrowed ones over digits that are struck out.
fn is_carries(lines: &[String], at: usize) -> bool {
    let starts = |line: &String, indicator: &str| line.trim_start().starts_with(indicator);
    let is_struck = |line: &String| line.contains('[') || line.contains("@:");
    let is_above =
        lines[at + 1..].iter().find(|line| rule(line.trim()).is_some()).is_some_and(|line| starts(line, "<7"));
    is_above || (at > 0 && starts(&lines[at - 1], "%7")) || lines.get(at + 1).is_some_and(is_struck)
}

/// Ranges in order, with those that overlap made one.
fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let overlaps = next.start < last.end;
        last.end = if overlaps { last.end.max(next.end) } else { last.end };
        overlaps
    });
    ranges
}

/// A row of plain arithmetic. A sign of two cells counts as being in its second column.
fn digits(line: &str, code: Code) -> Option<Vec<Atom>> {
    let signs: &[&str] = match code {
        Code::Nemeth => {
            &["_3#", "@*", "./", "@S", "@L", "@E", "@C", "@0", "_<", ",R\"", "R\"", "+", "-", "=", ".", ",", "*"]
        }
        Code::Ueb => {
            &["\"6", "\"-", "\"8", "\"/", "@S", "@L", "@E", "@C", ".0", ";,R", ",R", ";R", "R", "+", "4", "1", "3"]
        }
    };
    let (mut atoms, mut at): (Vec<Atom>, usize) = (Vec::new(), 0);
    while at < line.len() {
        let rest = &line[at..];
        let cell = rest.as_bytes()[0];
        let mut length = 1;
        match (code, cell) {
            _ if let Some(sign) = signs.iter().find(|sign| rest.starts_with(**sign)) => {
                length = sign.len();
                atoms.push((at + length - 1..at + length, sign.trim_end_matches(['"', '#']).to_string()));
            }
            (_, b' ' | b'#') => {}
            (Code::Nemeth, b'0'..=b'9') => atoms.push((at..at + 1, rest[..1].to_string())),
            (Code::Nemeth, b'[') => {
                length = rest.find(']')? + 1;
                atoms.push((at..at + length, rest[..length].replace(' ', "")));
            }
            (Code::Ueb, b'@') if rest.starts_with("@:") => {
                length = 2;
                atoms.last_mut()?.1 += "@:";
            }
            (Code::Ueb, _) if upper_digit(cell).is_some() => atoms.push((at..at + 1, format!("#{}", &rest[..1]))),
            _ => return None,
        }
        at += length;
    }
    Some(atoms)
}

/// A row with letters or fractions, parted at its blanks and, if `parts_signs`, round the signs on its baseline.
fn terms(line: &str, code: Code, parts_signs: bool) -> Vec<Atom> {
    let signs: &[&str] = if code == Code::Nemeth { &["+", "-", "@*"] } else { &["\"6", "\"-", "\"8"] };
    let mut atoms: Vec<Atom> = Vec::new();
    let (mut depth, mut in_script) = (0usize, false);
    for (columns, sequence) in sequences(line) {
        // Blanks inside a fraction only line it up.
        let (mut at, mut goes_on) = (0, depth > 0);
        in_script &= sequence.starts_with('"');
        while at < sequence.len() {
            let (rest, column) = (&sequence[at..], columns.start + at);
            let sign =
                signs.iter().find(|sign| rest.starts_with(**sign)).filter(|_| parts_signs && depth == 0 && !in_script);
            let length = sign.map_or(1, |sign| sign.len());
            match atoms.last_mut().filter(|_| goes_on && sign.is_none()) {
                Some((columns, cells)) => (columns.end, *cells) = (column + 1, format!("{cells}{}", &rest[..1])),
                None => atoms.push((column + length - 1..column + length, rest[..length].to_string())),
            }
            match (code, rest.as_bytes()[0]) {
                (Code::Nemeth, b'?' | b'(') | (Code::Ueb, b'(' | b'<') => depth += 1,
                (Code::Nemeth, b'#' | b')') | (Code::Ueb, b')' | b'>') => depth = depth.saturating_sub(1),
                (Code::Nemeth, cell @ (b'^' | b'"')) => in_script = cell == b'^',
                _ => {}
            }
            (at, goes_on) = (at + length, sign.is_none());
        }
    }
    atoms
}
