//! `tabular` and its relatives.

use std::collections::HashMap;

use mathlift_document::import::Text;
use mathlift_document::{Block, BlockKind, Cell, Inline, Table};

use super::reader::{End, Flow, Reader};
use super::tokens::{Kind, Token, typed};

/// No cell spans more.
const WIDEST: i16 = 100;

/// The text that a table's preamble puts between two columns, as the point of `r@{.}l`, by the second one's place.
fn joints(preamble: &[Token]) -> HashMap<usize, String> {
    let (mut joints, mut columns, mut depth) = (HashMap::new(), 0, 0);
    for (at, token) in preamble.iter().enumerate() {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth -= 1,
            Kind::Character('*') if depth == 0 => break,
            Kind::Character('@') if depth == 0 => {
                let inside = preamble.get(at + 2..).unwrap_or_default();
                let is_text = |token: &&Token| matches!(token.kind, Kind::Character(_) | Kind::Blank) && !token.is('$');
                let (text, rest) = inside.split_at(inside.iter().take_while(is_text).count());
                let text = typed(text).replace('~', " ");
                if rest.first().is_some_and(|end| end.kind == Kind::Close) && !text.trim().is_empty() {
                    joints.insert(columns, text);
                }
            }
            Kind::Character(letter) if depth == 0 && letter.is_alphabetic() => columns += 1,
            _ => {}
        }
    }
    joints
}

impl Reader<'_> {
    pub(super) fn spanning_cell(&mut self, command: &str) {
        self.input.option();
        let count = self.input.name().parse::<f32>().map_or(1, |count| count as i16).clamp(-WIDEST, WIDEST);
        self.input.skip("omo");
        match command {
            "multicolumn" => self.span.0 = count.max(1) as u16,
            _ => self.span.1 = count,
        }
    }

    pub(super) fn table(&mut self, name: &str) -> End {
        self.input.skip(if name == "tabular" || name == "longtable" { "o" } else { "mo" });
        let joints = joints(&self.input.argument());
        let mut is_last_plain = false;
        let outer_span = self.span;
        let (mut rows, mut header_rows): (Vec<Vec<Cell>>, _) = (vec![Vec::new()], None);
        // For each column, the row at which a cell from above stops covering it.
        let (mut covered, mut column): (Vec<usize>, usize) = Default::default();
        let end = loop {
            self.span = (1, 1);
            let (blocks, end) = self.apart(Flow { is_cell: true, cell_depth: self.depth + 1, ..Flow::default() });
            let is_text = |block: &Block| {
                matches!(block.kind, BlockKind::Paragraph { .. } | BlockKind::Display(_) | BlockKind::Footnote(_))
            };
            let (content, blocks) =
                if blocks.iter().all(is_text) { (self.flattened(blocks), Vec::new()) } else { (Vec::new(), blocks) };
            let row = rows.len() - 1;
            let (columns, down) = (usize::from(self.span.0), self.span.1.max(1) as usize);
            let is_plain = self.span == (1, 1) && blocks.is_empty();
            let joint = joints.get(&column).filter(|_| is_plain && is_last_plain && column > 0);
            is_last_plain = is_plain;
            if let Some((joint, last)) = joint.zip(rows[row].last_mut()) {
                let mut text = Text::default();
                text.extend(std::mem::take(&mut last.content));
                text.add(if text.is_empty() && content.is_empty() { "" } else { joint }, self.style);
                for inline in content {
                    match inline {
                        Inline::Word(word) => text.add(&word.text, word.style),
                        other => text.push(other),
                    }
                }
                (last.content, last.columns) = (text.take(), last.columns + 1);
            } else if !(content.is_empty()
                && blocks.is_empty()
                && covered.get(column).is_some_and(|&until| until > row))
            {
                rows[row].push(Cell { columns: columns as u16, rows: down as u16, blocks, ..Cell::new(content) });
                covered.resize(covered.len().max(column + columns), 0);
                covered[column..column + columns].fill(row + down);
            }
            column += columns;
            match end {
                End::Cell => {}
                End::Row => {
                    let is_ruled =
                        ["hline", "midrule"].into_iter().any(|rule| self.input.accept(&Kind::Command(rule.into())));
                    header_rows = header_rows.or(is_ruled.then_some(rows.len()));
                    rows.push(Vec::new());
                    column = 0;
                }
                other => break other,
            }
        };
        self.span = outer_span;
        rows.pop_if(|last| last.len() == 1 && last.iter().all(Cell::is_empty));
        let header_rows = header_rows.filter(|&count| count < rows.len() && count <= 3).unwrap_or(0);
        rows[..header_rows].iter_mut().flatten().for_each(|cell| cell.is_header = true);
        let caption = self.caption.take_if(|_| name == "longtable");
        let (caption, id) = caption.map(|(caption, id)| (caption, Some(id))).unwrap_or_default();
        if !rows.is_empty() {
            self.add(id, BlockKind::Table(Table { caption, rows }));
        }
        end
    }
}
