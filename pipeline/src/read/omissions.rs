//! Tells of text that is on the pages but not in the book.

use std::collections::BTreeSet;

use mathlift_document::{BlockKind, Diagnostic, Document, Gap, Inline, SetAsideReason};
use mathlift_layout::UNREADABLE;

/// A note names no more pages than this.
const MOST_NAMED: usize = 10;

pub fn omissions(document: &Document) -> Vec<Diagnostic> {
    let is_hiding =
        |&page: &usize| document.pages[page].set_aside.iter().any(|aside| aside.reason == SetAsideReason::HiddenText);
    let hidden = (0..document.pages.len()).filter(is_hiding).collect();
    let unreadable =
        gaps(document).filter(|gap| gap.reason == UNREADABLE).filter_map(|gap| Some(gap.place?.page)).collect();
    let note = |pages: BTreeSet<usize>, what: &str, hint: &str| {
        let named: Vec<String> = pages.iter().take(MOST_NAMED).map(|page| (page + 1).to_string()).collect();
        let more =
            if pages.len() > MOST_NAMED { format!(" and {} more", pages.len() - MOST_NAMED) } else { String::new() };
        let message = format!("On page{} {}{more}, {what}", if pages.len() == 1 { "" } else { "s" }, named.join(", "));
        pages.first().map(|&first| Diagnostic::hinted(message, hint).on_page(first))
    };
    let notes = [
        note(hidden, "text that cannot be seen in print is left out", "--debug shows where it lies"),
        note(unreadable, &format!("a gap is marked for {UNREADABLE}"), "mathlift reads only Latin script"),
    ];
    notes.into_iter().flatten().collect()
}

fn gaps(document: &Document) -> impl Iterator<Item = &Gap> {
    let inlines = document
        .all_inlines()
        .into_iter()
        .filter_map(|inline| if let Inline::Gap(gap) = inline { Some(gap) } else { None });
    inlines.chain(
        document
            .all_blocks()
            .into_iter()
            .filter_map(|block| if let BlockKind::Gap(gap) = &block.kind { Some(gap) } else { None }),
    )
}
