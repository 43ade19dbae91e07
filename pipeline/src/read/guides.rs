//! Gathers what the PDFs of a book say about their own structure.

use std::collections::HashMap;

use mathlift_document::{Diagnostic, Page, Place};
use mathlift_structure::{GivenLink, Guides, HeadingHint};

use super::scan_file::ScanFile;

/// `tagged` headings serve where there is no outline.
pub fn of(files: &[Result<ScanFile, Diagnostic>], pages: &[Page], tagged: Vec<HeadingHint>) -> Guides {
    let numbers: HashMap<(usize, usize), usize> =
        pages.iter().enumerate().map(|(number, page)| ((page.source, page.index), number)).collect();
    let mut guides = Guides::default();
    for (source, file) in files.iter().enumerate() {
        let Ok(ScanFile::Pdf(pdf)) = file else { continue };
        // A damaged outline costs only itself.
        let navigation = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| mathlift_pdf_read::navigation(pdf)))
            .unwrap_or_default();
        let number = |index: usize| numbers.get(&(source, index)).copied();
        let place = |place: Place| Some(Place { page: number(place.page)?, ..place });
        let hint = |(title, level, index)| Some(HeadingHint { title, level, page: number(index)? });
        guides.headings.extend(navigation.outline.into_iter().filter_map(hint));
        guides.links.extend(
            navigation
                .links
                .into_iter()
                .filter_map(|(from, to)| Some(GivenLink { from: place(from)?, to: place(to)? })),
        );
    }
    if guides.headings.is_empty() {
        guides.headings = tagged;
    }
    guides
}
