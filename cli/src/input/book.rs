//! Reads the pages of a book, several at a time.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::{Result, anyhow, bail, ensure};
use mathlift_document::{BlockKind, Document, Gap, Page, Place, Progress, Rect, Source};
use mathlift_layout::LaidOut;
use mathlift_scan::{ModelError, Recogniser};
use mathlift_structure::{HeadingHint, LevelledStyle};

use super::page::{Glyphs, Task, Worker};
use super::scan_file::ScanFile;
use super::{Read, guides, handwriting};
use crate::options::{PageRange, ReadingOptions};
use crate::profile::{self, Profile};
use crate::report::counted;
use crate::sources;
use crate::watchdog::Watched;

/// The size that is recorded for a page that could not be opened: A4, in points.
const UNKNOWN_SIZE: (f32, f32) = (595.0, 842.0);
const MOST_PAGES: usize = 20_000;
/// So many pages in a row adapt to one another. The number is fixed, so that `--jobs` changes nothing in the result.
const GATHERING: usize = 10;

static RECOGNISER: LazyLock<Result<Recogniser, ModelError>> = LazyLock::new(Recogniser::new);

pub fn recogniser() -> Result<&'static Recogniser> {
    RECOGNISER.as_ref().map_err(|error| anyhow!("{error}"))
}

/// A page that has been looked at.
pub struct Leaf<'a> {
    /// Its place in the book.
    pub number: usize,
    pub record: Page,
    pub glyphs: Result<Glyphs<'a>>,
}

impl Leaf<'_> {
    /// None unless it was read from its image.
    pub fn scans(&self) -> &[mathlift_scan::Scan] {
        if let Ok(Glyphs::Scanned { scans, .. }) = &self.glyphs { scans } else { &[] }
    }
}

/// The files of a book, and the pages that are wanted of them.
pub struct Book<'a> {
    paths: &'a [PathBuf],
    files: Vec<Result<ScanFile>>,
    pages: Vec<Page>,
    options: &'a ReadingOptions,
    profile: Profile,
}

/// A page, and why it is missing if it is.
struct Outcome {
    record: Page,
    content: LaidOut,
    headings: Vec<HeadingHint>,
    fault: Option<String>,
}

/// A fault in a decoder costs only its page.
pub fn guarded<T>(attempt: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| Err(anyhow!("reading it failed unexpectedly")))
}

impl<'a> Book<'a> {
    pub fn open(paths: &'a [PathBuf], options: &'a ReadingOptions) -> Result<Book<'a>> {
        let files: Vec<Result<ScanFile>> =
            paths.iter().map(|path| ScanFile::open(path, options.password.as_deref())).collect();
        if options.handwritten || files.iter().any(|file| matches!(file, Ok(ScanFile::Ink(_)))) {
            handwriting::reader()?;
        }
        let profile = options.profile.as_deref().map(profile::load).transpose()?.unwrap_or_default();
        Ok(Book { paths, pages: chosen_pages(&files, &options.pages)?, files, options, profile })
    }

    /// In place of those that the options choose.
    pub fn with_pages(self, pages: Vec<Page>) -> Book<'a> {
        Book { pages, ..self }
    }

    /// What `work` makes of each page, in order.
    pub fn map<T: Send>(&self, progress: &dyn Progress, work: impl Fn(Leaf) -> T + Sync) -> Result<Vec<T>> {
        let recogniser = recogniser()?;
        progress.start("Reading pages", self.pages.len() as u64);
        let (next, waiting) = (AtomicUsize::new(0), Mutex::new(HashMap::<usize, Vec<Leaf>>::new()));
        // Not rayon's iterators: a thread that waits for a model would start another page meanwhile, and hold both.
        let shares = rayon::broadcast(|_| {
            let (mut worker, mut done) = (Worker::new(recogniser), Vec::new());
            while let Some(number) =
                Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&number| number < self.pages.len())
            {
                let leaf = self.look_at(number, &mut worker);
                progress.advance(1);
                let (gathering, mut waiting) =
                    (number / GATHERING, waiting.lock().unwrap_or_else(PoisonError::into_inner));
                waiting.entry(gathering).or_default().push(leaf);
                let is_whole = waiting[&gathering].len() == GATHERING.min(self.pages.len() - gathering * GATHERING);
                let Some(mut leaves) = is_whole.then(|| waiting.remove(&gathering)).flatten() else { continue };
                drop(waiting);
                leaves.sort_by_key(|leaf| leaf.number);
                self.adapt(&mut leaves);
                for leaf in leaves {
                    let _watched = self.watch(leaf.number);
                    done.push((leaf.number, work(leaf)));
                }
            }
            done
        });
        let mut done: Vec<(usize, T)> = shares.into_iter().flatten().collect();
        done.sort_by_key(|(number, _)| *number);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }

    fn watch(&self, number: usize) -> Watched {
        let page = &self.pages[number];
        Watched::page(&self.paths[page.source], page.index, number, self.options.page_seconds)
    }

    fn look_at<'b>(&'b self, number: usize, worker: &mut Worker<'b>) -> Leaf<'b> {
        let (mut record, _watched) = (self.pages[number].clone(), self.watch(number));
        let glyphs = guarded(|| {
            ensure!(
                !self.options.leave_out.contains(&number),
                "reading it crashed, or went past the limit on time or memory"
            );
            let file = self.files[record.source].as_ref().map_err(|error| anyhow!("{error:#}"))?;
            worker.read(file, self.options, &mut record)
        });
        Leaf { number, record, glyphs }
    }

    fn adapt(&self, leaves: &mut [Leaf]) {
        let mut scans: Vec<_> =
            leaves.iter_mut().flat_map(|leaf| leaf.glyphs.iter_mut().flat_map(Glyphs::scans_mut)).collect();
        if !self.options.no_adaptation {
            mathlift_scan::adapt(&mut scans, &self.profile.clusters);
        }
    }

    /// The document names its sources as seen from `folder`.
    pub fn read(&self, folder: &std::path::Path, progress: &dyn Progress) -> Result<Read> {
        Ok(self.study(folder, progress, |_| ())?.0)
    }

    /// Also tells how the headings are set, and what `notice` makes of each page.
    pub fn study<T: Send>(
        &self,
        folder: &std::path::Path,
        progress: &dyn Progress,
        notice: impl Fn(&Leaf) -> T + Sync,
    ) -> Result<(Read, Vec<LevelledStyle>, Vec<T>)> {
        let (noticed, outcomes): (Vec<T>, Vec<Outcome>) =
            self.map(progress, |leaf| (notice(&leaf), self.lay_out(leaf)))?.into_iter().unzip();
        if let [Outcome { fault: Some(fault), content, .. }] = &outcomes[..]
            && !content.has_text()
        {
            bail!("{fault}");
        }
        let (mut document, mut faults) = (Document::default(), Vec::new());
        let (mut contents, mut tagged) = (Vec::new(), Vec::new());
        for Outcome { record, content, headings, fault } in outcomes {
            let (page, file) = (record.index + 1, self.paths[record.source].display());
            faults.extend(fault.map(|fault| format!("Cannot read page {page} of {file}, so a gap is marked: {fault}")));
            document.pages.push(record);
            contents.push(content);
            tagged.extend(headings);
        }
        let passages = mathlift_layout::assemble(contents, &mut document.pages);
        let guides = guides::of(&self.files, &document.pages, tagged);
        let (blocks, headings) = mathlift_structure::structure(passages, &guides.headings, &self.profile.style);
        document.blocks = blocks;
        mathlift_structure::link(&mut document, &guides.links);
        document.facts.language = mathlift_structure::language(&document);
        for path in self.paths {
            document.sources.push(Source { path: sources::path_from(folder, path)?, sha256: sources::sha256(path)? });
        }
        Ok((Read { document, faults }, headings, noticed))
    }

    fn lay_out(&self, Leaf { number, record, glyphs }: Leaf) -> Outcome {
        let name =
            format!("{}-{}", self.paths[record.source].file_stem().unwrap_or_default().display(), record.index + 1);
        let task = Task {
            number,
            is_formula: self.options.formula,
            debug_file: self.options.debug.as_ref().map(|folder| folder.join(name)),
        };
        let (mut content, mut headings) = (LaidOut::default(), Vec::new());
        let error = guarded(|| glyphs?.lay_out(&task, &mut content, &mut headings)).err();
        if error.is_some() {
            let place = Place { page: number, rect: Rect::new(0.0, 0.0, record.width, record.height) };
            let reason =
                if content.has_text() { "part of this page could not be read" } else { "this page could not be read" };
            content.add(BlockKind::Gap(Gap { reason: reason.to_string(), place: Some(place) }));
        }
        Outcome { record, content, headings, fault: error.map(|error| format!("{error:#}")) }
    }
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
    ensure!(
        chosen.len() <= MOST_PAGES,
        "it has {count} pages, and the limit is {MOST_PAGES}; choose some with --pages"
    );
    Ok(chosen)
}
