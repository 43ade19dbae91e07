//! Sets typed arithmetic in columns, with a cell for each digit.

use mathlift_document::{Enclosure, Math, Spatial, SpatialKind, SpatialRow};
use mathlift_symbols::Role;

/// Stands in a row for a digit that takes room and is not printed.
pub const PHANTOM: Math = Math::Operator('\u{2007}');

#[derive(Default)]
pub struct Line {
    pub row: SpatialRow,
    /// How many columns further left than the units it ends.
    pub shift: i32,
    /// In a long division, how many of its cells are the divisor's.
    pub divisor: Option<usize>,
}

pub fn empty() -> Math {
    Math::Row(Vec::new())
}

/// Each digit, point and sign of a row by itself.
pub fn cells(math: &Math) -> Vec<Math> {
    let digit = |digit: char| if digit.is_ascii_digit() { Math::Number(digit.into()) } else { Math::Operator(digit) };
    let of_item = |item: &Math| match item {
        Math::Number(digits) => digits.chars().filter(|digit| !digit.is_whitespace()).map(digit).collect(),
        Math::Enclosed { body, by: by @ Enclosure::Strike } => {
            cells(body).into_iter().map(|cell| Math::Enclosed { body: cell.into(), by: *by }).collect()
        }
        Math::Space => Vec::new(),
        _ if *item == PHANTOM => vec![empty()],
        other => vec![other.clone()],
    };
    math.items().iter().flat_map(of_item).collect()
}

pub fn set(lines: Vec<Line>) -> Spatial {
    let reach = |line: &Line| line.shift + line.row.cells.len() as i32;
    let (left, right) =
        (lines.iter().map(reach).max().unwrap_or(0), lines.iter().map(|line| line.shift).min().unwrap_or(0));
    let mut work = Spatial { kind: SpatialKind::Arithmetic, rows: Vec::new(), bars: Vec::new() };
    for line in lines {
        let indent = (left - reach(&line)) as usize;
        if let Some(divisor) = line.divisor.filter(|_| work.bars.is_empty()) {
            (work.kind, work.bars) = (SpatialKind::LongDivision, vec![indent + divisor]);
            work.rows.last_mut().into_iter().for_each(|quotient| quotient.has_rule_below = true);
        }
        let mut row = line.row;
        row.cells.splice(..0, std::iter::repeat_with(empty).take(indent));
        row.cells.resize_with((left - right) as usize, empty);
        work.rows.push(row);
    }
    work
}

/// Makes a word of the R in "14 R 2", and gives how many cells the remainder takes with it.
fn name_remainder(quotient: &mut SpatialRow) -> usize {
    let [cell] = &mut quotient.cells[..] else { return 0 };
    let mut items: Vec<Math> = cell.items().iter().filter(|item| **item != Math::Space).cloned().collect();
    let [.., Math::Number(_), name, Math::Number(digits)] = &mut items[..] else { return 0 };
    let (word, length) = (name.symbols().trim().to_string(), 1 + digits.len());
    if !["r", "rem"].contains(&word.trim_end_matches('.').to_lowercase().as_str()) {
        return 0;
    }
    *name = Math::Text(word);
    *cell = Math::Row(items);
    length
}

/// A division of polynomials, whose second row has the bracket: one column for the divisor, and one for the rest.
fn division_of_terms(mut rows: Vec<SpatialRow>) -> Option<Spatial> {
    for (at, row) in rows.iter_mut().enumerate() {
        let mut items = row.cells[0].items().to_vec();
        items.retain(|item| *item != PHANTOM && *item != Math::Space);
        row.cells = match items.split_last() {
            Some((Math::Enclosed { body, .. }, divisor @ [_, ..])) if at == 1 => {
                vec![Math::row(divisor.to_vec()), (**body).clone()]
            }
            _ if at == 1 => return None,
            _ => vec![empty(), Math::row(items)],
        };
    }
    rows[0].has_rule_below = true;
    let work = Spatial { kind: SpatialKind::LongDivision, rows, bars: vec![1] };
    let has_phantom = work.rows.iter().flat_map(|row| &row.cells).any(|cell| cell.any(&|part| *part == PHANTOM));
    (!has_phantom).then_some(work)
}

/// The work that one column of numbers shows, where lines under them, a bracket or phantom digits say more than
/// the rules of an array do.
pub fn worked(mut rows: Vec<SpatialRow>) -> Option<Spatial> {
    let is_bracket = |part: &Math| matches!(part, Math::Enclosed { by: Enclosure::LongDivision, .. });
    let dividend = rows.iter().position(|row| row.cells.iter().flat_map(Math::items).any(is_bracket));
    let remainder = rows.first_mut().filter(|_| dividend == Some(1)).map_or(0, name_remainder);
    let is_arithmetic = |row: &SpatialRow| {
        let is_foreign = |part: &Math| match part {
            Math::Operator(sign) => Role::of(*sign) == Role::Relation,
            other => matches!(
                other,
                Math::Identifier(..)
                    | Math::Function(_)
                    | Math::Table { .. }
                    | Math::Spatial(_)
                    | Math::Fraction { .. }
            ),
        };
        matches!(&row.cells[..], [only] if !only.any(&is_foreign))
    };
    let has_terms = !rows.iter().all(is_arithmetic);
    if rows.len() < 2 || rows.iter().any(|row| row.cells.len() != 1) || (has_terms && dividend != Some(1)) {
        return None;
    }
    let mut is_underlined = false;
    for row in &mut rows {
        let mut items = Vec::new();
        for item in row.cells[0].items() {
            match item {
                Math::Accent { base, mark: '_' } => {
                    (is_underlined, row.has_rule_below) = (true, true);
                    items.extend_from_slice(base.items());
                }
                other => items.push(other.clone()),
            }
        }
        row.cells[0] = Math::row(items);
    }
    if has_terms {
        return division_of_terms(rows);
    }
    let has = |test: &dyn Fn(&Math) -> bool| rows.iter().any(|row| row.cells[0].items().iter().any(test));
    let (is_division, has_phantoms) = (has(&is_bracket), has(&|item| *item == PHANTOM));
    if !(is_division || has_phantoms && rows.iter().any(|row| row.has_rule_below)) {
        return (is_underlined && !has_phantoms).then_some(Spatial {
            kind: SpatialKind::Arithmetic,
            rows,
            bars: Vec::new(),
        });
    }
    let line = |row: SpatialRow| {
        let mut line = Line { row: SpatialRow { cells: Vec::new(), ..row }, ..Line::default() };
        for item in row.cells[0].items() {
            match item {
                Math::Enclosed { body, .. } if is_bracket(item) => {
                    line.divisor = Some(line.row.cells.len());
                    line.row.cells.extend(cells(body));
                }
                other => line.row.cells.extend(cells(other)),
            }
        }
        line
    };
    let mut lines: Vec<Line> = rows.into_iter().map(line).collect();
    // Print may have them flush right, but a remainder stands clear of the dividend, and no quotient over the divisor.
    if let [quotient, Line { row, divisor: Some(divisor), .. }, ..] = &mut lines[..] {
        let is_padded = row.cells.last() == Some(&empty());
        let shown = quotient.row.cells.iter().skip_while(|cell| **cell == empty()).count();
        let overhang = shown.saturating_sub(row.cells.len() - *divisor);
        quotient.shift = -(overhang.max(if is_padded { 0 } else { remainder }) as i32);
    }
    let mut work = Math::Spatial(set(lines));
    work.change(&mut |part| {
        if *part == PHANTOM {
            *part = empty();
        }
    });
    if let Math::Spatial(work) = work { Some(work) } else { None }
}
