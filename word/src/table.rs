use mathlift_document::{Block, BlockKind, Cell, Table};
use mathlift_markup::{Markup, Tag};

use crate::body::Body;
use crate::properties::{Property, set, value};

/// In twentieths of a point.
const TEXT_WIDTH: usize = 9000;
const PROPERTIES: &[Property] =
    &[("w:tblStyle", &[("w:val", "TableGrid")]), ("w:tblW", &[("w:w", "0"), ("w:type", "auto")])];

impl<'a> Body<'a> {
    pub fn table(&mut self, table: &'a Table) {
        self.prose("Caption", &table.caption);
        let grid = table.grid();
        let columns = grid.iter().map(Vec::len).max().unwrap_or(0).max(1);
        let indent = std::mem::take(&mut self.indent);
        self.element("w:tbl", |body| {
            set(&mut body.out, "w:tblPr", PROPERTIES);
            body.element("w:tblGrid", |body| {
                (0..columns).for_each(|_| body.empty(Tag::new("w:gridCol").with("w:w", TEXT_WIDTH / columns)))
            });
            // For each column, a cell from above that covers it, and the row where that stops.
            let (mut above, mut is_heading): (Vec<Option<(&Cell, usize)>>, _) = (vec![None; columns], true);
            for (at, row) in grid.iter().enumerate() {
                is_heading &= row.iter().flatten().all(|cell| cell.is_header || cell.is_empty()) && at + 1 < grid.len();
                body.element("w:tr", |body| {
                    if is_heading {
                        set(&mut body.out, "w:trPr", &[("w:tblHeader", &[])]);
                    }
                    let mut column = 0;
                    while column < columns {
                        let own = row.get(column).copied().flatten();
                        above[column] = own
                            .map(|cell| (cell, at + usize::from(cell.rows)))
                            .or(above[column].filter(|(_, until)| *until > at));
                        let cell = above[column].map(|(cell, _)| cell);
                        body.cell(cell, own.is_some());
                        column += cell.map_or(1, |cell| usize::from(cell.columns.max(1)));
                    }
                });
            }
        });
        self.indent = indent;
        // Two tables with nothing between them would be joined.
        self.paragraph("Compact", |_| {});
    }

    fn cell(&mut self, cell: Option<&'a Cell>, starts_here: bool) {
        self.element("w:tc", |body| {
            body.element("w:tcPr", |body| {
                if let Some(cell) = cell.filter(|cell| cell.columns > 1) {
                    body.empty(value("w:gridSpan", cell.columns));
                }
                if cell.is_some_and(|cell| cell.rows > 1) {
                    body.empty(Tag::new("w:vMerge").with_if(starts_here, "w:val", "restart"));
                }
            });
            let (content, blocks) =
                cell.filter(|_| starts_here).map_or((&[][..], &[][..]), |cell| (&cell.content, &cell.blocks));
            // A cell must have a paragraph, and some blocks write none.
            let is_text =
                |block: &Block| matches!(&block.kind, BlockKind::Paragraph { content, .. } if !content.is_empty());
            if !content.is_empty() || !blocks.first().is_some_and(is_text) {
                body.paragraph("Compact", |body| body.inlines(content));
            }
            body.blocks(blocks);
        });
    }
}
