//! How much each page of a document holds, and how much of that is in doubt.

use mathlift_document::{BlockKind, Document, Inline};
use mathlift_edit::doubts::Doubted;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct PageCount {
    /// As printed, where it is.
    pub label: String,
    pub words: usize,
    pub formulas: usize,
    pub doubts: usize,
    pub gaps: usize,
    /// A JPEG in Base64, for the worst few of a document.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thumbnail: Option<String>,
}

impl PageCount {
    /// Greater is worse.
    pub fn rank(&self) -> (usize, usize) {
        (self.gaps, self.doubts)
    }
}

pub fn counts(document: &Document) -> Vec<PageCount> {
    let mut pages: Vec<PageCount> = (0..document.pages.len())
        .map(|page| PageCount {
            label: document.page_label(page),
            doubts: usize::from(document.pages[page].doubt.is_some()),
            ..PageCount::default()
        })
        .collect();
    let words = document
        .all_inlines()
        .into_iter()
        .filter_map(|inline| if let Inline::Word(word) = inline { Some((&word.reading, 0)) } else { None });
    for (reading, formulas) in words.chain(document.all_formulas().into_iter().map(|formula| (&formula.reading, 1))) {
        if let Some(page) = reading.places.first().and_then(|place| pages.get_mut(place.page)) {
            page.words += 1 - formulas;
            page.formulas += formulas;
            page.doubts += usize::from(reading.doubt.is_some());
        }
    }
    for block in document.all_blocks() {
        let place = block.doubt.and_then(|doubt| Doubted::Block(block, doubt).place());
        if let Some(page) = place.and_then(|place| pages.get_mut(place.page)) {
            page.doubts += 1;
        }
        if let BlockKind::Gap(gap) = &block.kind
            && let Some(page) = gap.place.and_then(|place| pages.get_mut(place.page))
        {
            page.gaps += 1;
        }
    }
    pages
}
