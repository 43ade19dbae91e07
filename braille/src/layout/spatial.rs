//! Matrices, determinants and cases, set out in rows and columns (M1 to M6).

use super::edition::Line;
use super::lines;
use crate::glossary::Glossary;
use crate::piece::{Array, BraillePiece};
use crate::transcribe::Margins;

/// How far an entry's runover is indented.
const RUNOVER: usize = 2;
/// A column that is any narrower is harder to read than a list.
const NARROWEST: usize = 7;
const RUN_OVER_NOTE: &str = "Where a matrix is too wide, its entries run over within their columns, two cells in, \
    and a blank line parts its rows.";
const LISTED_NOTE: &str = "Where a matrix is far too wide, each entry has its own line. The first entry of each row \
    is at the left, the others are two cells in, and runovers are four cells in. Guide dots stand for an empty entry.";

/// Bands of lines. Each is one line of the formula, with the matrices that hang from it.
pub fn bands(pieces: &[BraillePiece], margins: Margins, cells: usize, glossary: &mut Glossary) -> Vec<Vec<Line>> {
    let arrays = || pieces.iter().filter_map(|piece| Some(piece.cells.len() + natural_width(piece.array.as_ref()?)));
    let widest = arrays().max().unwrap_or(0);
    // A wide matrix may take the cells of the margin.
    let margins = match () {
        () if widest + margins.runover < cells => margins,
        () if widest + margins.first <= cells => Margins::blocked(margins.first),
        () => Margins::default(),
    };
    let room = cells - margins.runover;
    let mut pieces = pieces.to_vec();
    for at in 0..pieces.len() {
        let continuation = pieces.get(at + 1).map_or(0, |next| next.continuation.len());
        let BraillePiece { array: Some(array), cells, .. } = &mut pieces[at] else { continue };
        let mut lines = set(array, room - continuation - cells.len(), glossary);
        *cells += &lines.remove(0);
        array.lower_lines = lines;
    }
    let pieces = lines::prepare(pieces, room);
    let band = |(start, end): (usize, usize)| {
        let margin = if start == 0 { margins.first } else { margins.runover };
        let mut band = vec![lines::line(&pieces, start, end, margin)];
        for at in start..end {
            let right = margin + lines::width(&pieces[start..=at]);
            for (row, lower) in pieces[at].array.iter().flat_map(|array| &array.lower_lines).enumerate() {
                band.resize(band.len().max(row + 2), Line::default());
                band[row + 1].cells = format!("{:left$}{lower}", band[row + 1].cells, left = right - lower.len());
            }
        }
        band.iter_mut().for_each(|line| line.cells.truncate(line.cells.trim_end().len()));
        band
    };
    lines::divide(&pieces, cells - margins.first, room).into_iter().map(band).collect()
}

/// For each column, the greatest that `measure` gives of its entries.
fn columns(array: &Array, measure: impl Fn(&[BraillePiece]) -> usize) -> Vec<usize> {
    let count = array.rows.iter().map(Vec::len).max().unwrap_or(0);
    (0..count)
        .map(|column| {
            array.rows.iter().filter_map(|row| row.get(column)).map(|entry| measure(entry)).max().unwrap_or(0).max(1)
        })
        .collect()
}

fn natural_width(array: &Array) -> usize {
    array.open.len()
        + columns(array, lines::width).iter().map(|width| width + 1).sum::<usize>().saturating_sub(1)
        + array.close.len()
}

/// At least one line, and all of one length.
fn set(array: &Array, room: usize, glossary: &mut Glossary) -> Vec<String> {
    let inside = room.saturating_sub(array.open.len() + array.close.len());
    let natural = columns(array, lines::width);
    let least = columns(array, |entry| lines::width(entry).min((lines::narrowest(entry) + RUNOVER).max(NARROWEST)));
    let gaps = natural.len().saturating_sub(1);
    let mut rows: Vec<Option<String>> = Vec::new();
    match inside.checked_sub(gaps).and_then(|room| lines::squeeze(natural.clone(), &least, room)) {
        Some(widths) => {
            for row in &array.rows {
                rows.extend((widths != natural && !rows.is_empty()).then_some(None));
                rows.extend(side_by_side(row, &widths).into_iter().map(Some));
            }
            (widths != natural).then(|| glossary.note(RUN_OVER_NOTE));
        }
        None => {
            glossary.note(LISTED_NOTE);
            rows.extend(array.rows.iter().flat_map(|row| listed(row, inside)).map(Some));
        }
    }
    if rows.is_empty() {
        rows.push(Some(String::new()));
    }
    let width = rows.iter().flatten().map(|row| row.trim_end().len()).max().unwrap_or(0);
    let framed = |row: &Option<String>| match row {
        Some(row) => format!("{}{:width$}{}", array.open, row.trim_end(), array.close),
        None => " ".repeat(array.open.len() + width + array.close.len()),
    };
    rows.iter().map(framed).collect()
}

fn side_by_side(row: &[Vec<BraillePiece>], widths: &[usize]) -> Vec<String> {
    let filled = |(entry, &width): (&Vec<BraillePiece>, &usize)| {
        lines::fill(entry.clone(), width, if lines::width(entry) > width { RUNOVER } else { 0 })
    };
    let entries: Vec<Vec<Line>> = row.iter().zip(widths).map(filled).collect();
    let line = |at: usize| {
        let padded =
            |(entry, &width): (&Vec<Line>, &usize)| format!("{:width$} ", entry.get(at).map_or("", |line| &line.cells));
        entries.iter().zip(widths).map(padded).collect()
    };
    (0..entries.iter().map(Vec::len).max().unwrap_or(0).max(1)).map(line).collect()
}

fn listed(row: &[Vec<BraillePiece>], room: usize) -> Vec<String> {
    let mut listed = Vec::new();
    for (column, entry) in row.iter().enumerate() {
        let margin = if column == 0 { 0 } else { RUNOVER };
        let lines = lines::fill(entry.clone(), room.max(3 * RUNOVER) - margin, 2 * RUNOVER - margin);
        listed.extend(lines.is_empty().then(|| format!("{:margin$}\"\"\"", "")));
        listed.extend(lines.into_iter().map(|line| format!("{:margin$}{}", "", line.cells)));
    }
    listed
}
