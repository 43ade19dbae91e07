//! Sets pages in random designs, and writes them as a PDF or as lessons for the model of regions.

mod design;
mod dice;
mod exercises;
mod figures;
mod flow;
mod formula;
mod furniture;
mod lesson;
mod page;
mod patch;
mod print;
mod prose;
mod simulate;
mod tables;
mod text_blocks;
mod typeface;

use std::io::{Write, stdout};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use mathlift_pdf_read::PageReader;
use mathlift_scan::{Plane, Recogniser};

use crate::page::Page;

/// The reader looks at each distinct glyph once for each PDF.
const PAGES_IN_A_PDF: usize = 250;
/// 200 dpi.
const PIXELS_PER_POINT: f32 = 200.0 / 72.0;
const SHARE_OF_SIMULATED_SCANS: f32 = 0.35;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Output {
    /// The pages themselves, to look at
    Pdf,
    /// Lessons made directly from the marks, some with the faults of a scan
    Simulated,
    /// Lessons from pages that are printed as PDF and read by the PDF reader
    Printed,
    /// Lessons from pictures of those pages, read by the scan reader
    Scanned,
}

/// Writes to standard output.
#[derive(Parser)]
struct Options {
    output: Output,
    #[arg(long)]
    seed: u64,
    #[arg(long)]
    pages: usize,
}

fn read_back(pages: &[Page], as_scans: bool, recogniser: &Recogniser, out: &mut impl Write) -> Result<()> {
    let pdf = mathlift_pdf_read::open(print::pdf(pages)?, None)?;
    let mut reader = PageReader::new(&pdf, recogniser);
    for (page, printed) in pages.iter().zip(pdf.pages().iter()) {
        if as_scans {
            let picture = mathlift_pdf_read::picture_of(printed, page.paper, PIXELS_PER_POINT).grey();
            for scan in
                recogniser.read(Plane { width: picture.width, height: picture.height, pixels: picture.pixels })?
            {
                lesson::write(out, page, &scan.sheet, &|rect| scan.original(rect).scaled(1.0 / PIXELS_PER_POINT))?;
            }
        } else if let Some(read) = reader.read(printed)? {
            lesson::write(out, page, &read.sheet, &|rect| rect)?;
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let (options, mut out) = (Options::parse(), stdout().lock());
    fastrand::seed(options.seed);
    let pages = |count: usize| (0..count).map(|_| Page::random());
    match options.output {
        Output::Pdf => out.write_all(&print::pdf(&pages(options.pages).collect::<Vec<_>>())?)?,
        Output::Simulated => {
            for page in pages(options.pages) {
                lesson::write(
                    &mut out,
                    &page,
                    &simulate::sheet(&page, dice::chance(SHARE_OF_SIMULATED_SCANS)),
                    &|rect| rect,
                )?;
            }
        }
        Output::Printed | Output::Scanned => {
            let recogniser = Recogniser::new()?;
            for start in (0..options.pages).step_by(PAGES_IN_A_PDF) {
                let batch: Vec<Page> = pages(PAGES_IN_A_PDF.min(options.pages - start)).collect();
                read_back(&batch, options.output == Output::Scanned, &recogniser, &mut out)?;
            }
        }
    }
    Ok(())
}
