//! The process that converts one document of a batch.

use std::ffi::OsString;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::prelude::*;
use mathlift_document::{BlockKind, Document, Inline};
use serde::{Deserialize, Serialize};

use super::record::{Outcome, PageCount, Status};
use crate::convert::{self, Witness};
use crate::input::book::guarded;
use crate::input::scan_file::ScanFile;
use crate::options::{ConvertOptions, parse};

const THUMBNAILS: usize = 3;
const THUMBNAIL_PIXELS: usize = 280;

/// One line of JSON on standard input, as a command line could not hold a thousand file names.
#[derive(Deserialize, Serialize)]
pub struct Order {
    pub arguments: Vec<OsString>,
    /// Where the outcome is to be left.
    pub reply: PathBuf,
}

pub fn work() -> Result<()> {
    let mut line = String::new();
    io::stdin().lock().read_line(&mut line)?;
    let order: Order = serde_json::from_str(&line)?;
    // The batch keeps the pipe open, so its end means that the batch was killed.
    std::thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(1)
    });
    let options = parse(order.arguments)?;
    let mut clerk = Clerk { options: &options, outcome: Outcome { status: Status::Converted, ..Outcome::default() } };
    convert::run_before(&options, &mut clerk);
    Ok(std::fs::write(order.reply, serde_json::to_vec(&clerk.outcome)?)?)
}

struct Clerk<'a> {
    options: &'a ConvertOptions,
    outcome: Outcome,
}

impl Witness for Clerk<'_> {
    fn failed(&mut self, message: &str) {
        self.outcome.status = Status::Failed;
        self.missed_page(message);
    }

    fn missed_page(&mut self, message: &str) {
        self.outcome.faults.push(message.to_string());
    }

    fn noted(&mut self, message: &str) {
        self.outcome.notes.push(message.to_string());
    }

    fn read(&mut self, document: &Document) {
        let mut pages = counts(document);
        // A page with a gap may be one that crashes its decoder.
        let mut worst: Vec<usize> =
            (0..pages.len()).filter(|&at| pages[at].doubts > 0 && pages[at].gaps == 0).collect();
        worst.sort_by_key(|&at| std::cmp::Reverse(pages[at].doubts));
        for &at in worst.iter().take(THUMBNAILS) {
            let page = &document.pages[at];
            let file = || ScanFile::open(&self.options.inputs[page.source], self.options.reading.password.as_deref());
            let picture = guarded(|| file()?.page(page.index)?.preview(THUMBNAIL_PIXELS));
            pages[at].thumbnail = picture.ok().map(|bytes| BASE64_STANDARD.encode(bytes));
        }
        self.outcome.pages = pages;
    }

    fn wrote(&mut self, path: &Path) {
        self.outcome.written.extend(path.file_name().map(|name| name.to_string_lossy().into_owned()));
    }
}

pub fn counts(document: &Document) -> Vec<PageCount> {
    let mut pages: Vec<PageCount> = (0..document.pages.len())
        .map(|page| PageCount { label: document.page_label(page), ..PageCount::default() })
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
        if let BlockKind::Gap(gap) = &block.kind
            && let Some(page) = gap.place.and_then(|place| pages.get_mut(place.page))
        {
            page.gaps += 1;
        }
    }
    pages
}
