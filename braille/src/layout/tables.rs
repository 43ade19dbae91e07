//! Tables, in columns or as a list (T1 to T4).

use super::edition::Line;
use super::lines;
use crate::piece::{BraillePiece, Joint, Kind, append};
use crate::transcribe::{Entry, Table};

const GAP: usize = 2;
const RUNOVER: usize = 2;
/// A table whose entries need more lines than this reads better as a list.
const MOST_LINES: usize = 2;

pub const LIST_NOTE: &str = "The table is too wide for the page, so each row is an item of a list. A colon follows \
    its first entry and semicolons part the others. Any column headings come first.";

/// The lines of each row, unless the table is too wide.
pub fn in_columns(table: &Table, cells: usize) -> Option<Vec<Vec<Line>>> {
    let mut rows = table.rows.clone();
    let opener = lift_switches(&mut rows);
    let widths = widths(&rows, cells)?;
    let mut set = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        let mut lines = Vec::from_iter((opener == Some(at)).then(|| Line::bare(crate::transcribe::OPENER)));
        lines.extend(row_lines(row, &widths, at < table.heading_rows)?);
        if at < table.heading_rows {
            let rule = |entry: &Entry| format!("\"{}", "3".repeat(span(&widths, entry) - 1));
            let is_ruled =
                |entry: &&Entry| at + 1 == table.heading_rows || (entry.span > 1 && !entry.pieces.is_empty());
            let mut line = Line::default();
            row.iter().filter(is_ruled).for_each(|entry| {
                line.cells = format!("{:left$}{}", line.cells, rule(entry), left = left(&widths, entry))
            });
            lines.extend((!line.cells.is_empty()).then_some(line));
        }
        lines.extend((opener.is_some() && at + 1 == rows.len()).then(|| Line::bare(crate::transcribe::CLOSER)));
        set.push(lines);
    }
    Some(set)
}

/// Where one pair of indicators holds all from the start of a row to the end, takes them out and returns that row.
fn lift_switches(rows: &mut [Vec<Entry>]) -> Option<usize> {
    let is_opener = |piece: &BraillePiece| piece.kind == Kind::Opener;
    let pieces = || rows.iter().flatten().flat_map(|entry| &entry.pieces);
    if pieces().filter(|piece| is_opener(piece)).count() != 1 || pieces().next_back()?.kind != Kind::Closer {
        return None;
    }
    let row = rows.iter().position(|row| row.iter().flat_map(|entry| &entry.pieces).next().is_some_and(is_opener))?;
    rows.iter_mut()
        .flatten()
        .for_each(|entry| entry.pieces.retain(|piece| !matches!(piece.kind, Kind::Opener | Kind::Closer)));
    Some(row)
}

fn left(widths: &[usize], entry: &Entry) -> usize {
    widths[..entry.column].iter().map(|width| width + GAP).sum()
}

fn span(widths: &[usize], entry: &Entry) -> usize {
    widths[entry.column..entry.column + entry.span].iter().map(|width| width + GAP).sum::<usize>() - GAP
}

fn widths(rows: &[Vec<Entry>], cells: usize) -> Option<Vec<usize>> {
    let count = rows.iter().flatten().map(|entry| entry.column + entry.span).max().unwrap_or(0);
    let room = cells.checked_sub(GAP * count.saturating_sub(1))?;
    let measured = |measure: &dyn Fn(&[BraillePiece]) -> usize| {
        let (mut widths, mut entries) = (vec![2; count], Vec::from_iter(rows.iter().flatten()));
        entries.sort_by_key(|entry| entry.span);
        for entry in entries {
            widths[entry.column + entry.span - 1] += measure(&entry.pieces).saturating_sub(span(&widths, entry));
        }
        widths
    };
    // Only the blanks between words and formulas are places to run over.
    let longest_word = |pieces: &[BraillePiece]| {
        pieces.chunk_by(|_, next| next.joint > Joint::Switch).map(lines::width).max().unwrap_or(0)
    };
    let least = measured(&|pieces| lines::width(pieces).min(longest_word(pieces) + RUNOVER));
    let natural = measured(&lines::width).into_iter().zip(&least).map(|(natural, least)| natural.max(*least)).collect();
    lines::squeeze(natural, &least, room)
}

fn row_lines(row: &[Entry], widths: &[usize], is_heading: bool) -> Option<Vec<Line>> {
    let mut lines: Vec<Line> = vec![Line::default()];
    for entry in row {
        let (left, width) = (left(widths, entry), span(widths, entry));
        let indent = if is_heading || lines::width(&entry.pieces) <= width { 0 } else { RUNOVER };
        let mut filled = lines::fill(entry.pieces.clone(), width, indent);
        let is_last = entry.column + entry.span == widths.len();
        match &mut filled[..] {
            [] if !is_heading => filled.push(Line::bare(&"\"".repeat(width))),
            [only] if !is_heading && !is_last && only.cells.len() + 3 <= width => {
                only.cells = format!("{:\"<width$}", format!("{} ", only.cells));
            }
            long if long.len() > MOST_LINES => return None,
            _ => {}
        }
        lines.resize(lines.len().max(filled.len()), Line::default());
        for (line, mut part) in lines.iter_mut().zip(filled) {
            line.cells = format!("{:left$}{}", line.cells, part.cells);
            line.print.append(&mut part.print);
        }
    }
    Some(lines)
}

/// Each row as one flow.
pub fn as_list(table: &Table) -> Vec<Vec<BraillePiece>> {
    let mut in_nemeth = false;
    let mut flow = |row: &Vec<Entry>| {
        let mut pieces = Vec::new();
        for (at, entry) in row.iter().enumerate() {
            if at > 0 {
                let mark = format!("{}{}", if in_nemeth { "_" } else { "" }, if at == 1 { '3' } else { '2' });
                pieces.push(BraillePiece::new(mark, Kind::Text, Joint::Tight, false));
            }
            let guide_dots = || vec![BraillePiece::new("\"\"\"", Kind::Text, Joint::Word, true)];
            append(
                &mut pieces,
                if entry.pieces.is_empty() { guide_dots() } else { entry.pieces.clone() },
                Joint::Word,
                true,
            );
            in_nemeth = lines::leaves_nemeth_open(&entry.pieces, in_nemeth);
        }
        pieces
    };
    table.rows.iter().map(&mut flow).collect()
}
