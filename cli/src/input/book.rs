//! Reads the pages of a book, several at a time.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow, bail, ensure};
use mathlift_document::{Document, Gap, Image, ImageFormat, Page, Place, Progress, Rect, Source};
use mathlift_layout::{LaidOut, Original};
use mathlift_scan::{ModelError, Recogniser, Scan};

use super::Read;
use super::scan_file::ScanFile;
use crate::options::ConvertOptions;
use crate::report::counted;
use crate::sources;

/// The size that is recorded for a page that could not be opened: A4, in points.
const UNKNOWN_SIZE: (f32, f32) = (595.0, 842.0);

static RECOGNISER: LazyLock<Result<Recogniser, ModelError>> = LazyLock::new(Recogniser::new);

/// A page, and why it is missing if it is.
struct Outcome {
    record: Page,
    content: LaidOut,
    fault: Option<String>,
}

pub fn read(paths: &[PathBuf], options: &ConvertOptions, progress: &dyn Progress) -> Result<Read> {
    let (chosen, out) = (&options.pages, &options.out);
    let files: Vec<Result<ScanFile>> = paths.iter().map(|path| ScanFile::open(path)).collect();
    let count = |file: &Result<ScanFile>| file.as_ref().map_or(1, ScanFile::page_count);
    let all: Vec<(usize, usize)> = files
        .iter()
        .enumerate()
        .flat_map(|(source, file)| (0..count(file)).map(move |index| (source, index)))
        .collect();
    let is_chosen = |number: usize| chosen.is_empty() || chosen.iter().any(|range| range.0.contains(&number));
    let wanted: Vec<(usize, usize)> =
        (1..).zip(&all).filter(|(number, _)| is_chosen(*number)).map(|(_, page)| *page).collect();
    ensure!(!wanted.is_empty(), "it has {}, and --pages chooses none", counted(all.len(), "page"));

    progress.start("Reading pages", wanted.len() as u64);
    let read_one = |(number, &(source, index)): (usize, &(usize, usize))| {
        let record = Page { source, index, width: UNKNOWN_SIZE.0, height: UNKNOWN_SIZE.1, ..Page::default() };
        let mut outcome = Outcome { record, content: LaidOut::default(), fault: None };
        let name = format!("{}-{}.svg", paths[source].file_stem().unwrap_or_default().display(), index + 1);
        let debug_file = options.debug.as_ref().map(|folder| folder.join(name));
        let attempt = || {
            read_page(
                files[source].as_ref().map_err(|error| anyhow!("{error:#}"))?,
                number,
                debug_file.as_deref(),
                &mut outcome,
            )
        };
        // A fault in a decoder costs only its page.
        if let Err(error) =
            catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| Err(anyhow!("reading it failed unexpectedly")))
        {
            let place = Place { page: number, rect: Rect::new(0.0, 0.0, outcome.record.width, outcome.record.height) };
            outcome.content.add_gap(Gap {
                reason: "this page could not be read, or not all of it".to_string(),
                place: Some(place),
            });
            outcome.fault = Some(format!("{error:#}"));
        }
        progress.advance(1);
        outcome
    };
    let outcomes = in_parallel(wanted.len(), |number| read_one((number, &wanted[number])));
    if let [Outcome { fault: Some(fault), .. }] = &outcomes[..] {
        bail!("{fault}");
    }

    let mut read = Read { document: Document::default(), faults: Vec::new() };
    let mut contents = Vec::new();
    for Outcome { record, content, fault } in outcomes {
        let (page, file) = (record.index + 1, paths[record.source].display());
        read.faults
            .extend(fault.map(|fault| format!("Cannot read page {page} of {file}, so a gap is marked: {fault}")));
        read.document.pages.push(record);
        contents.push(content);
    }
    read.document.blocks = mathlift_layout::assemble(contents, &mut read.document.pages);
    for path in paths {
        read.document.sources.push(Source { path: sources::path_from(out, path)?, sha256: sources::sha256(path)? });
    }
    Ok(read)
}

/// Not rayon's iterators: a worker that waits for a model would start another page meanwhile, and hold both.
fn in_parallel<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let numbers =
        || std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&number| number < count);
    let mut done: Vec<(usize, T)> =
        rayon::broadcast(|_| numbers().map(|number| (number, work(number))).collect::<Vec<_>>())
            .into_iter()
            .flatten()
            .collect();
    done.sort_by_key(|(number, _)| *number);
    done.into_iter().map(|(_, result)| result).collect()
}

fn read_page(file: &ScanFile, number: usize, debug_file: Option<&Path>, outcome: &mut Outcome) -> Result<()> {
    let image = file.page(outcome.record.index)?;
    let points_per_pixel = 1.0 / image.pixels_per_point;
    let paper = rounded(image.plane.extent().scaled(points_per_pixel));
    (outcome.record.width, outcome.record.height) = (paper.right, paper.bottom);
    let scan = RECOGNISER.as_ref().map_err(|error| anyhow!("{error}"))?.read(image.plane)?;
    outcome.record.skew = (scan.skew * 100.0).round() / 100.0;
    let original = ScannedPage { scan: &scan, number, points_per_pixel };
    outcome.content = mathlift_layout::lay_out(&scan.sheet, &original);
    if let Some(path) = debug_file {
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, crate::debug::picture(&scan.sheet, original.picture(scan.sheet.extent))?)?;
    }
    ensure!(!image.is_incomplete, "an image or a font on it is damaged");
    Ok(())
}

/// To a hundredth of a point, which keeps the saved document short.
fn rounded(rect: Rect) -> Rect {
    let [left, top, right, bottom] =
        [rect.left, rect.top, rect.right, rect.bottom].map(|edge| (edge * 100.0).round() / 100.0);
    Rect::new(left, top, right, bottom)
}

struct ScannedPage<'a> {
    scan: &'a Scan,
    number: usize,
    points_per_pixel: f32,
}

impl Original for ScannedPage<'_> {
    fn place(&self, rect: Rect) -> Place {
        Place { page: self.number, rect: rounded(self.scan.original(rect).scaled(self.points_per_pixel)) }
    }

    fn picture(&self, rect: Rect) -> Option<Image> {
        let page = &self.scan.image;
        let (columns, rows) = page.spans(rect);
        let light = rows.clone().flat_map(|y| &page.row(y)[columns.clone()]).map(|ink| 255 - ink).collect();
        let mut bytes = Vec::new();
        let picture = image::GrayImage::from_raw(columns.len() as u32, rows.len() as u32, light)?;
        picture.write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::Png).ok()?;
        Some(Image { format: ImageFormat::Png, bytes })
    }
}
