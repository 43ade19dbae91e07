//! A file of page images, of whatever kind.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use image::codecs::jpeg::JpegEncoder;
use mathlift_document::xml;
use mathlift_ink::inkml;
use mathlift_pdf_read::Pdf;
use mathlift_scan::Plane;

use super::typed::Notation;
use super::{djvu_file, handwriting, image_file, tiff_file};

/// A page may have this many pixels: A2 at 600 dpi.
const MOST_PIXELS: u64 = 150_000_000;
/// Taken for an image that states no resolution, or one that no paper would have.
const USUAL_DPI: f32 = 300.0;

const KINDS: &str = "PDF, DjVu, PNG, JPEG, TIFF, WebP, BMP, InkML, Markdown, LaTeX, HTML and its own XML";

pub enum Kind {
    Pdf,
    /// PNG, JPEG, WebP or BMP.
    Image,
    Djvu,
    Tiff,
    /// Pen strokes, as InkML.
    Ink,
    Xml,
    Typed(&'static Notation),
}

impl Kind {
    /// By content, since names mislead.
    pub fn of(path: &Path) -> Result<Kind> {
        let mut start = Vec::new();
        match File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)) {
            Err(error) if error.kind() == ErrorKind::NotFound => bail!("there is no such file"),
            result => ensure!(result? > 0, "the file is empty"),
        }
        let holds = |marker: &[u8]| start.windows(marker.len()).any(|window| window == marker);
        let is_named_ink = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("inkml"));
        Ok(match infer::get(&start).map(|kind| kind.extension()) {
            Some("png" | "jpg" | "webp") => Kind::Image,
            Some("bmp") if start.contains(&0) => Kind::Image,
            _ if start.starts_with(b"AT&TFORM") => Kind::Djvu,
            Some("heif" | "avif") => bail!(
                "HEIC and AVIF photos cannot be read; export it as JPEG, or set the camera to \"Most Compatible\""
            ),
            Some("tif") => Kind::Tiff,
            _ if start.starts_with(b"II+\0") || start.starts_with(b"MM\0+") => Kind::Tiff,
            _ if holds(xml::NAMESPACE.as_bytes()) && holds(b"<document") => Kind::Xml,
            Some("pdf") => Kind::Pdf,
            None | Some("xml" | "html" | "mp3" | "aac") if is_named_ink || inkml::starts(&start) => Kind::Ink,
            None | Some("html" | "xml" | "sh" | "bmp" | "exe" | "mp3" | "aac")
                if let Some(notation) = Notation::of(path, &start) =>
            {
                Kind::Typed(notation)
            }
            _ if holds(b"<?xml") || holds(b"<document") || path.extension().is_some_and(|ending| ending == "xml") => {
                Kind::Xml
            }
            _ if holds(b"%PDF-") => Kind::Pdf,
            Some(other) => bail!("it is a file of the kind {}; mathlift reads {KINDS}", other.to_uppercase()),
            None => bail!("it is of no kind that mathlift reads: {KINDS}"),
        })
    }
}

pub struct PageImage {
    pub plane: Plane,
    pub pixels_per_point: f32,
    /// Some of the page could not be decoded.
    pub is_incomplete: bool,
}

impl PageImage {
    /// A page of an image file, with the resolution that the file states.
    pub fn of(plane: Plane, dpi: Option<f32>) -> PageImage {
        let is_paper = |dpi: &f32| (0.2..24.0).contains(&(plane.width.max(plane.height) as f32 / dpi));
        PageImage { pixels_per_point: dpi.filter(is_paper).unwrap_or(USUAL_DPI) / 72.0, plane, is_incomplete: false }
    }

    /// For a person to look at: a JPEG whose longer side has at most so many pixels.
    pub fn preview(&self, longest: usize) -> Result<Vec<u8>> {
        let Plane { width, height, .. } = self.plane;
        let [width, height] = [width, height].map(|side| (side * longest / width.max(height).max(longest)).max(1));
        let light: Vec<u8> =
            self.plane.resampled(self.plane.extent(), width, height).pixels.iter().map(|ink| 255 - ink).collect();
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, 80).encode(
            &light,
            width as u32,
            height as u32,
            image::ExtendedColorType::L8,
        )?;
        Ok(bytes)
    }
}

pub fn check_size(width: u32, height: u32) -> Result<()> {
    ensure!(width > 0 && height > 0, "the image has no pixels");
    ensure!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "the image is {width} by {height} pixels, and the limit is 150 million"
    );
    Ok(())
}

pub enum ScanFile {
    Pdf(Box<Pdf>),
    Image(PathBuf),
    Djvu(PathBuf, usize),
    Tiff(PathBuf, usize),
    Ink(mathlift_ink::Sheet),
}

impl ScanFile {
    pub fn open(path: &Path, password: Option<&str>) -> Result<ScanFile> {
        Ok(match Kind::of(path)? {
            Kind::Pdf => ScanFile::Pdf(mathlift_pdf_read::open(std::fs::read(path)?, password)?.into()),
            Kind::Image => ScanFile::Image(path.into()),
            Kind::Djvu => ScanFile::Djvu(path.into(), djvu_file::page_count(path)?),
            Kind::Tiff => ScanFile::Tiff(path.into(), tiff_file::page_count(path)?),
            Kind::Ink => ScanFile::Ink(handwriting::sheet(path)?),
            Kind::Xml | Kind::Typed(_) => bail!("only scans, PDFs and InkML can be joined into one book"),
        })
    }

    pub fn page_count(&self) -> usize {
        match self {
            ScanFile::Pdf(pdf) => pdf.pages().len(),
            ScanFile::Image(_) | ScanFile::Ink(_) => 1,
            ScanFile::Tiff(_, count) | ScanFile::Djvu(_, count) => *count,
        }
    }

    pub fn page(&self, index: usize) -> Result<PageImage> {
        match self {
            ScanFile::Pdf(pdf) => {
                let picture = mathlift_pdf_read::picture(&pdf.pages()[index]).grey();
                check_size(picture.width as u32, picture.height as u32)?;
                let plane = Plane { width: picture.width, height: picture.height, pixels: picture.pixels };
                Ok(PageImage {
                    plane,
                    pixels_per_point: picture.pixels_per_point,
                    is_incomplete: picture.is_incomplete,
                })
            }
            ScanFile::Image(path) => image_file::page(path),
            ScanFile::Djvu(path, _) => djvu_file::page(path, index),
            ScanFile::Tiff(path, _) => tiff_file::page(path, index),
            ScanFile::Ink(sheet) => {
                let (plane, pixels_per_point) = sheet.picture();
                Ok(PageImage { plane, pixels_per_point, is_incomplete: false })
            }
        }
    }
}
