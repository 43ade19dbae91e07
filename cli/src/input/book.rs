//! Reads the pages of a book, several at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow, bail, ensure};
use mathlift_document::{Document, Gap, Page, Place, Progress, Rect, Source};
use mathlift_layout::LaidOut;
use mathlift_scan::{ModelError, Recogniser};

use super::page::{Task, Worker};
use super::scan_file::ScanFile;
use super::{Read, guides};
use crate::options::{ConvertOptions, PageRange};
use crate::report::counted;
use crate::sources;

/// The size that is recorded for a page that could not be opened: A4, in points.
const UNKNOWN_SIZE: (f32, f32) = (595.0, 842.0);

static RECOGNISER: LazyLock<Result<Recogniser, ModelError>> = LazyLock::new(Recogniser::new);

/// A page, and why it is missing if it is.
struct Outcome {
    number: usize,
    record: Page,
    content: LaidOut,
    fault: Option<String>,
}

pub fn read(paths: &[PathBuf], options: &ConvertOptions, progress: &dyn Progress) -> Result<Read> {
    let files: Vec<Result<ScanFile>> =
        paths.iter().map(|path| ScanFile::open(path, options.password.as_deref())).collect();
    let wanted = chosen_pages(&files, &options.pages)?;
    let recogniser = RECOGNISER.as_ref().map_err(|error| anyhow!("{error}"))?;

    progress.start("Reading pages", wanted.len() as u64);
    let next = AtomicUsize::new(0);
    // Not rayon's iterators: a thread that waits for a model would start another page meanwhile, and hold both.
    let shares = rayon::broadcast(|_| {
        let mut worker = Worker::new(recogniser);
        let numbers =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&number| number < wanted.len());
        let read_one = |number: usize| {
            let record = wanted[number].clone();
            let name =
                format!("{}-{}.svg", paths[record.source].file_stem().unwrap_or_default().display(), record.index + 1);
            let task = Task {
                number,
                is_formula: options.formula,
                debug_file: options.debug.as_ref().map(|folder| folder.join(name)),
            };
            let outcome = read_page(&mut worker, &files[record.source], &task, record);
            progress.advance(1);
            outcome
        };
        (numbers.map(read_one).collect::<Vec<_>>(), worker.headings)
    });
    let (shares, tagged): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
    let mut outcomes: Vec<Outcome> = shares.into_iter().flatten().collect();
    outcomes.sort_by_key(|outcome| outcome.number);
    if let [Outcome { fault: Some(fault), content, .. }] = &outcomes[..]
        && !content.has_text()
    {
        bail!("{fault}");
    }

    let mut read = Read { document: Document::default(), faults: Vec::new() };
    let mut contents = Vec::new();
    for Outcome { record, content, fault, .. } in outcomes {
        let (page, file) = (record.index + 1, paths[record.source].display());
        read.faults
            .extend(fault.map(|fault| format!("Cannot read page {page} of {file}, so a gap is marked: {fault}")));
        read.document.pages.push(record);
        contents.push(content);
    }
    let passages = mathlift_layout::assemble(contents, &mut read.document.pages);
    let guides = guides::of(&files, &read.document.pages, tagged.into_iter().flatten().collect());
    read.document.blocks = mathlift_structure::structure(passages, &guides.headings);
    mathlift_structure::link(&mut read.document, &guides.links);
    read.document.facts.language = mathlift_structure::language(&read.document);
    for path in paths {
        read.document
            .sources
            .push(Source { path: sources::path_from(&options.out, path)?, sha256: sources::sha256(path)? });
    }
    Ok(read)
}

/// A file that cannot be opened counts as one page, so that it leaves a gap.
fn chosen_pages(files: &[Result<ScanFile>], ranges: &[PageRange]) -> Result<Vec<Page>> {
    let (width, height) = UNKNOWN_SIZE;
    let pages_of = |(source, file): (usize, &Result<ScanFile>)| {
        (0..file.as_ref().map_or(1, ScanFile::page_count)).map(move |index| Page {
            source,
            index,
            width,
            height,
            ..Page::default()
        })
    };
    let all: Vec<Page> = files.iter().enumerate().flat_map(pages_of).collect();
    let count = all.len();
    let is_chosen = |number: &usize| ranges.is_empty() || ranges.iter().any(|range| range.0.contains(number));
    let chosen: Vec<Page> = (1..).zip(all).filter(|(number, _)| is_chosen(number)).map(|(_, page)| page).collect();
    ensure!(!chosen.is_empty(), "it has {}, and --pages chooses none", counted(count, "page"));
    Ok(chosen)
}

fn read_page<'a>(worker: &mut Worker<'a>, file: &'a Result<ScanFile>, task: &Task, mut record: Page) -> Outcome {
    let mut content = LaidOut::default();
    let attempt = || worker.read(file.as_ref().map_err(|error| anyhow!("{error:#}"))?, task, &mut record, &mut content);
    // A fault in a decoder costs only its page.
    let error = catch_unwind(AssertUnwindSafe(attempt))
        .unwrap_or_else(|_| Err(anyhow!("reading it failed unexpectedly")))
        .err();
    if error.is_some() {
        let place = Place { page: task.number, rect: Rect::new(0.0, 0.0, record.width, record.height) };
        let reason =
            if content.has_text() { "part of this page could not be read" } else { "this page could not be read" };
        content.add_gap(Gap { reason: reason.to_string(), place: Some(place) });
    }
    Outcome { number: task.number, record, content, fault: error.map(|error| format!("{error:#}")) }
}
