//! Fills the grid, and tells headers from data.

use mathlift_document::{Cell, Table};
use mathlift_formula::Item;
use mathlift_symbols::Face;

use super::draft::Draft;
use super::rows::{self, Layout, Placed};
use crate::inlines::inlines;
use crate::original::Original;

const MOST_HEADER_ROWS: usize = 4;

fn items<'a>(cell: &'a Placed) -> impl Iterator<Item = &'a Item> {
    cell.fragments.iter().flat_map(|fragment| fragment.items)
}

pub fn is_numeric<'a>(items: impl IntoIterator<Item = &'a Item>) -> bool {
    items.into_iter().map(|item| 2 * i32::from(item.is_digit()) - 3 * i32::from(item.is_letter())).sum::<i32>() > 0
}

/// The rows over the first rule that runs right across, or else a first row that is unlike the rest.
fn header_rows(layout: &Layout, draft: &Draft) -> usize {
    let is_ruled_across = |&row: &usize| {
        (0..draft.columns.len()).all(|column| draft.is_ruled(layout.rows[row - 1].1, layout.rows[row].0, column))
    };
    let (first, rest): (Vec<&Placed>, Vec<&Placed>) = layout.cells.iter().partition(|cell| cell.rows.start == 0);
    let is_bold = first
        .iter()
        .flat_map(|cell| items(cell))
        .filter(|item| item.is_letter())
        .all(|item| item.face().is_some_and(Face::is_bold));
    let is_unlike = !first.iter().any(|cell| is_numeric(items(cell)))
        && (is_bold || 2 * rest.iter().filter(|cell| is_numeric(items(cell))).count() >= rest.len());
    let ruled = (1..layout.rows.len().min(MOST_HEADER_ROWS + 1)).find(is_ruled_across);
    let is_data = |row: usize| {
        layout.cells.iter().filter(|cell| cell.rows.start == row && is_numeric(items(cell))).count() * 2
            >= draft.columns.len()
    };
    let rows = ruled.filter(|&rows| {
        rows == 1
            || (rows + 1 < layout.rows.len() && !(1..rows).all(is_data))
            || first.iter().any(|cell| cell.columns.len() > 1)
    });
    // A heading over several columns has theirs under it.
    let least =
        if first.len() > 1 && first.iter().any(|cell| cell.columns.len() > 1) && layout.rows.len() > 2 && !is_data(1) {
            2
        } else {
            0
        };
    rows.unwrap_or(usize::from(is_unlike)).max(least)
}

pub fn table<'a>(draft: &'a Draft<'a>, original: &dyn Original) -> Table {
    let layout = rows::place(draft);
    let header_rows = header_rows(&layout, draft);
    let (stub, data): (Vec<&Placed>, Vec<&Placed>) =
        layout.cells.iter().filter(|cell| cell.rows.start >= header_rows).partition(|cell| cell.columns.start == 0);
    let numeric = |cells: &[&Placed]| {
        cells.iter().filter(|cell| is_numeric(items(cell))).count() as f32 / cells.len().max(1) as f32
    };
    let has_row_headers = numeric(&stub) < 0.5 && numeric(&data) > 0.5;

    let mut rows: Vec<Vec<Cell>> = vec![Vec::new(); layout.rows.len()];
    for (row, cells) in rows.iter_mut().enumerate() {
        let here: Vec<&Placed> = layout.cells.iter().filter(|cell| cell.rows.contains(&row)).collect();
        for column in 0..draft.columns.len() {
            let is_header = row < header_rows || (column == 0 && has_row_headers);
            let starting = here.iter().filter(|cell| (cell.rows.start, cell.columns.start) == (row, column));
            cells.extend(starting.map(|cell| Cell {
                is_header,
                columns: cell.columns.len() as u16,
                rows: cell.rows.len() as u16,
                content: inlines(&items(cell).cloned().collect::<Vec<_>>(), original),
                blocks: Vec::new(),
            }));
            if !here.iter().any(|cell| cell.columns.contains(&column)) {
                cells.push(Cell::new(Vec::new()));
            }
        }
    }
    Table { caption: Vec::new(), rows }
}
