//! Print page numbers (F9).

use mathlift_document::Document;

use super::{Body, Margins, Role, Transcriber};

/// A number any longer would leave no room on a narrow page.
const LONGEST: usize = 6;

/// Each page's printed number, or the one that the numbered pages round it imply.
pub fn labels(document: &Document) -> Vec<String> {
    let pages = &document.pages;
    let implied = |page: usize, by: usize| {
        let number: i64 = pages[by].number.as_deref()?.parse().ok()?;
        let steps = if pages[by].source == pages[page].source {
            pages[page].index as i64 - pages[by].index as i64
        } else {
            page as i64 - by as i64
        };
        number.checked_add(steps).filter(|number| *number > 0).map(|number| number.to_string())
    };
    let label = |page: usize| {
        let is_numbered = |other: &usize| pages[*other].number.is_some();
        let neighbours = [(0..page).rfind(is_numbered), (page + 1..pages.len()).find(is_numbered)];
        let implied = || neighbours.into_iter().flatten().find_map(|by| implied(page, by));
        pages[page].number.clone().or_else(implied).unwrap_or_else(|| document.page_label(page))
    };
    (0..pages.len()).map(label).collect()
}

impl Transcriber<'_> {
    pub(super) fn print_page(&mut self, page: usize) {
        self.place_footnotes();
        let label = self.page_labels.get(page).cloned().unwrap_or_else(|| self.document.page_label(page));
        let cells = self.page_number(&label);
        // A long number is given in a note, and the page goes by its place in the book.
        let is_long = cells.len() > LONGEST + (self.settings.cells - 20) / 3;
        let shown = if is_long { self.page_number(&(page + 1).to_string()) } else { cells };
        self.push(Role::Other, Margins::default(), Body::PrintPage { label: label.clone(), cells: shown });
        if is_long {
            let note = self.note(&format!("In print this page is numbered {label}"));
            self.push(Role::Note, Margins::NOTE, Body::Flow(note));
        }
    }

    fn page_number(&mut self, label: &str) -> String {
        if label.bytes().all(|digit| digit.is_ascii_digit()) {
            return crate::cells::number(label);
        }
        self.added(label).into_iter().map(|piece| piece.cells).collect()
    }
}
