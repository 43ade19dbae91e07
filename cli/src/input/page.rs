//! Reads one page, from its glyphs if it has them and otherwise from its image.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use image::DynamicImage;
use mathlift_document::{Image, ImageFormat, Math, Page, Place, Rect};
use mathlift_layout::{LaidOut, Original};
use mathlift_pdf_read::{GivenFormula, PageReader, Pdf};
use mathlift_scan::{Recogniser, Scan};
use mathlift_structure::Signpost;
use mathlift_symbols::Sheet;

use super::scan_file::ScanFile;

/// The figures of a born-digital page are drawn at 144 dpi.
const FIGURE_PIXELS_PER_POINT: f32 = 2.0;

/// One thread's means of reading.
pub struct Worker<'a> {
    recogniser: &'a Recogniser,
    /// The last PDF's number among the sources, and its fonts.
    digital: Option<(usize, PageReader<'a>)>,
    /// Those that the pages read so far are tagged with.
    pub headings: Vec<Signpost>,
}

pub struct Task {
    /// The page's place in the document.
    pub number: usize,
    pub is_formula: bool,
    pub debug_file: Option<PathBuf>,
}

impl<'a> Worker<'a> {
    pub fn new(recogniser: &'a Recogniser) -> Worker<'a> {
        Worker { recogniser, digital: None, headings: Vec::new() }
    }

    /// What can be read is left in `record` and `content`, even if the rest fails.
    pub fn read(&mut self, file: &'a ScanFile, task: &Task, record: &mut Page, content: &mut LaidOut) -> Result<()> {
        if let ScanFile::Pdf(pdf) = file {
            let kept = self.digital.take().filter(|(source, _)| *source == record.source);
            let (_, reader) =
                self.digital.insert(kept.unwrap_or_else(|| (record.source, PageReader::new(pdf, self.recogniser))));
            if let Some(page) = reader.read(&pdf.pages()[record.index])? {
                let original =
                    DigitalOriginal { pdf, index: record.index, number: task.number, given: &page.given.formulas };
                lay_out(&page.sheet, &original, page.sheet.extent, task, record, content)?;
                content.describe_figures(&page.given.descriptions);
                self.headings.extend(page.given.headings.into_iter().map(|(title, level)| Signpost {
                    title,
                    level,
                    page: task.number,
                }));
                ensure!(!page.is_incomplete, "its content or one of its fonts is damaged");
                return Ok(());
            }
        }
        let image = file.page(record.index)?;
        let points_per_pixel = 1.0 / image.pixels_per_point;
        let paper = image.plane.extent().scaled(points_per_pixel);
        let scan = if task.is_formula {
            self.recogniser.read_formula(image.plane)?
        } else {
            self.recogniser.read(image.plane)?
        };
        record.skew = (scan.skew * 100.0).round() / 100.0;
        lay_out(
            &scan.sheet,
            &ScannedOriginal { scan: &scan, number: task.number, points_per_pixel },
            paper,
            task,
            record,
            content,
        )?;
        ensure!(!image.is_incomplete, "an image or a font on it is damaged");
        Ok(())
    }
}

fn lay_out(
    sheet: &Sheet,
    original: &dyn Original,
    paper: Rect,
    task: &Task,
    record: &mut Page,
    content: &mut LaidOut,
) -> Result<()> {
    (record.width, record.height) = (rounded(paper).right, rounded(paper).bottom);
    *content = if task.is_formula {
        mathlift_layout::lay_out_formula(sheet, original)
    } else {
        mathlift_layout::lay_out(sheet, original)
    };
    if let Some(path) = &task.debug_file {
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, crate::debug::picture(sheet, original.picture(sheet.extent))?)?;
    }
    Ok(())
}

/// To a hundredth of a point, which keeps the saved document short.
fn rounded(rect: Rect) -> Rect {
    let [left, top, right, bottom] =
        [rect.left, rect.top, rect.right, rect.bottom].map(|edge| (edge * 100.0).round() / 100.0);
    Rect::new(left, top, right, bottom)
}

fn png(picture: DynamicImage) -> Option<Image> {
    let mut bytes = Vec::new();
    picture.write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::Png).ok()?;
    Some(Image { format: ImageFormat::Png, bytes })
}

struct ScannedOriginal<'a> {
    scan: &'a Scan,
    number: usize,
    points_per_pixel: f32,
}

impl Original for ScannedOriginal<'_> {
    fn is_exact(&self) -> bool {
        false
    }

    fn place(&self, rect: Rect) -> Place {
        Place { page: self.number, rect: rounded(self.scan.original(rect).scaled(self.points_per_pixel)) }
    }

    fn picture(&self, rect: Rect) -> Option<Image> {
        let page = &self.scan.image;
        let (columns, rows) = page.spans(rect);
        let light = rows.clone().flat_map(|y| &page.row(y)[columns.clone()]).map(|ink| 255 - ink).collect();
        png(image::GrayImage::from_raw(columns.len() as u32, rows.len() as u32, light)?.into())
    }
}

struct DigitalOriginal<'a> {
    pdf: &'a Pdf,
    index: usize,
    number: usize,
    given: &'a [GivenFormula],
}

impl Original for DigitalOriginal<'_> {
    fn is_exact(&self) -> bool {
        true
    }

    fn given_formula(&self, rect: Rect, slack: f32) -> Option<Math> {
        // The sentence's punctuation may widen it on the right; a letter more or less would widen it further.
        let offsets = |other: Rect| {
            [other.left - rect.left, other.top - rect.top, (other.right - rect.right) / 1.2, other.bottom - rect.bottom]
        };
        self.given
            .iter()
            .find(|given| offsets(given.rect).iter().all(|offset| offset.abs() < slack))
            .map(|given| given.math.clone())
    }

    fn place(&self, rect: Rect) -> Place {
        Place { page: self.number, rect: rounded(rect) }
    }

    fn picture(&self, rect: Rect) -> Option<Image> {
        let picture = mathlift_pdf_read::picture_of(&self.pdf.pages()[self.index], rect, FIGURE_PIXELS_PER_POINT);
        let colours = image::RgbaImage::from_raw(picture.width as u32, picture.height as u32, picture.pixels)?;
        png(DynamicImage::from(colours).into_rgb8().into())
    }
}
