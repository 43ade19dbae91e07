use lopdf::dictionary;
use mathlift_document::{Cell, Table};

use super::builder::Builder;
use super::tree::ElementId;

impl Builder<'_> {
    /// The standards want a full grid, so spans are cut to fit and short rows are filled out.
    pub fn table(&mut self, table: &Table) -> ElementId {
        let grid = table.grid();
        let width = grid.iter().map(Vec::len).max().unwrap_or(0);
        let mut taken_until = vec![0; width];
        self.element("Table", |builder, _| {
            if !table.caption.is_empty() {
                builder.leaf("Caption", |builder| builder.inlines(&table.caption));
            }
            for (row, slots) in grid.iter().enumerate() {
                let heads_columns = slots.iter().flatten().all(|cell| cell.is_header || cell.content.is_empty());
                builder.element("TR", |builder, _| {
                    for column in 0..width {
                        let free = taken_until[column..].iter().take_while(|&&until| until <= row).count();
                        match slots.get(column).copied().flatten() {
                            Some(cell) => {
                                let rows = usize::from(cell.rows).clamp(1, grid.len() - row);
                                let columns = usize::from(cell.columns).min(free).max(1);
                                taken_until[column..column + columns].fill(row + rows);
                                builder.cell(cell, rows, columns, heads_columns);
                            }
                            None if free > 0 => drop(builder.element("TD", |_, _| {})),
                            None => {}
                        }
                    }
                });
            }
        })
    }

    fn cell(&mut self, cell: &Cell, rows: usize, columns: usize, heads_columns: bool) {
        let element = self.leaf(if cell.is_header { "TH" } else { "TD" }, |builder| builder.inlines(&cell.content));
        let mut attributes = dictionary! { "O" => "Table" };
        for (key, span) in [("RowSpan", rows), ("ColSpan", columns)].into_iter().filter(|(_, span)| *span > 1) {
            attributes.set(key, span as i64);
        }
        if cell.is_header {
            attributes.set("Scope", if heads_columns { "Column" } else { "Row" });
        }
        if attributes.len() > 1 {
            self.set(element, "A", attributes);
        }
    }
}
