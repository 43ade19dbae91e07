//! The entries of a table. Layout chooses its form.

use mathlift_document::{Cell, Inline, plain_text};

use super::formulas::mention;
use super::passage::{Body, Entry, Margins, Role, Table};
use super::switches;
use super::transcriber::{InlineSettings, Transcriber};

impl Transcriber<'_> {
    pub(super) fn table(&mut self, table: &mathlift_document::Table) {
        let heading_rows = table
            .rows
            .iter()
            .take_while(|row| !row.is_empty() && row.iter().all(|cell| cell.is_header || cell.content.is_empty()))
            .count();
        let heading_rows = if heading_rows == table.rows.len() { 0 } else { heading_rows };
        let body = || table.rows[heading_rows..].iter().flatten();
        let has_formula = body()
            .flat_map(|cell| &cell.content)
            .any(|inline| matches!(inline, Inline::Formula(formula) if mention(formula).is_none()));
        let is_of_formulas = has_formula && body().all(is_mathematical);
        self.set_off(true, |this| {
            this.caption(&table.caption);
            let mut rows: Vec<Vec<Entry>> = vec![Vec::new(); table.rows.len()];
            for (row, slots) in table.grid().into_iter().enumerate() {
                for (column, cell) in slots.into_iter().enumerate().filter_map(|(column, cell)| Some((column, cell?))) {
                    let entry = this.entry(cell, column, is_of_formulas && is_mathematical(cell));
                    if cell.rows > 1 {
                        this.glossary.note("A table entry that covers several rows in print is repeated in each.");
                    }
                    rows[row..].iter_mut().take(cell.rows.max(1).into()).for_each(|row| row.push(entry.clone()));
                }
            }
            rows.iter_mut().for_each(|row| row.sort_by_key(|entry| entry.column));
            switches::insert(&mut rows.iter_mut().flatten().map(|entry| &mut entry.pieces).collect::<Vec<_>>());
            this.push(Role::Other, Margins::default(), Body::Table(Table { rows, heading_rows })).has_blank_before =
                true;
        });
    }

    fn entry(&mut self, cell: &Cell, column: usize, is_all_math: bool) -> Entry {
        let manner = InlineSettings { drops_emphasis: cell.is_header, is_all_math, ..InlineSettings::default() };
        // In a table of formulas, numbers are in the same code as the rest (T4).
        let as_formula = |inline: &Inline| match inline {
            Inline::Word(word) if is_all_math && word.reading.braille().is_none() => {
                Inline::Formula(mathlift_document::Formula {
                    math: mathlift_document::Math::Number(word.text.clone()),
                    reading: word.reading.clone(),
                })
            }
            other => other.clone(),
        };
        let pieces = self.pieces(&cell.content.iter().map(as_formula).collect::<Vec<_>>(), manner);
        if pieces.is_empty() {
            self.glossary.note("In a table, guide dots alone stand for an empty entry.");
        }
        Entry { column, span: cell.columns.max(1).into(), pieces }
    }
}

fn is_mathematical(cell: &Cell) -> bool {
    let is_number = |text: String| {
        text.ends_with(|digit: char| digit.is_ascii_digit())
            && text.chars().all(|digit| digit.is_ascii_digit() || ".,".contains(digit))
    };
    matches!(&cell.content[..], [] | [Inline::Formula(_)])
        || (matches!(&cell.content[..], [Inline::Word(_)]) && is_number(plain_text(&cell.content)))
}
