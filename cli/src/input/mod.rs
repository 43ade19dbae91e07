//! Tells what an input is, and reads it into a document.

pub mod book;
mod djvu_file;
mod guides;
pub mod handwriting;
mod image_file;
pub mod page;
pub mod scan_file;
pub mod tiff_file;
mod typed;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use mathlift_document::{Document, Progress};

use crate::options::ReadingOptions;
use crate::review::store;
use crate::sources;
use scan_file::{Kind, ScanFile};
use typed::Notation;

/// In a folder, only files with these endings are pages.
const PAGE_EXTENSIONS: [&str; 13] =
    ["png", "jpg", "jpeg", "tif", "tiff", "pdf", "djvu", "djv", "webp", "bmp", "heic", "heif", "inkml"];

pub enum Input {
    Saved(PathBuf, Box<Document>),
    Typed(PathBuf, &'static Notation),
    /// The files of one book, in order.
    Scans(Vec<PathBuf>),
}

/// What came of reading.
pub struct Read {
    pub document: Document,
    /// A line for each page that is missing from it.
    pub faults: Vec<String>,
}

impl Input {
    pub fn open(paths: &[PathBuf], password: Option<&str>) -> Result<Input> {
        if let [path] = paths
            && !path.is_dir()
        {
            return match Kind::of(path)? {
                Kind::Xml => Ok(Input::Saved(path.clone(), store::load(path)?.into())),
                Kind::Typed(notation) => Ok(Input::Typed(path.clone(), notation)),
                _ => ScanFile::open(path, password).map(|_| Input::Scans(paths.to_vec())),
            };
        }
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                files.extend(pages_in(path)?);
            } else {
                ensure!(path.exists(), "there is no file {}", path.display());
                files.push(path.clone());
            }
        }
        Ok(Input::Scans(files))
    }

    /// The format that writes files like it.
    pub fn format(&self) -> Option<&'static str> {
        match self {
            Input::Saved(..) => Some(crate::formats::SAVED),
            Input::Typed(_, notation) => Some(notation.name),
            Input::Scans(_) => None,
        }
    }

    /// The document names its sources as seen from the output folder.
    pub fn read(self, options: &ReadingOptions, out: &Path, progress: &dyn Progress) -> Result<Read> {
        match self {
            Input::Scans(files) => book::Book::open(&files, options)?.read(out, progress),
            _ if !options.pages.is_empty() => bail!("--pages chooses among the pages of a scan, and this is no scan"),
            Input::Typed(path, notation) => Ok(Read { document: notation.read(&path)?, faults: Vec::new() }),
            Input::Saved(path, mut document) => {
                for source in &mut document.sources {
                    source.path = sources::path_from(out, &path.with_file_name(&source.path))?;
                }
                Ok(Read { document: *document, faults: Vec::new() })
            }
        }
    }
}

/// By its name, a file of pages that is not hidden and that mathlift did not make.
pub fn is_named_as_pages(path: &Path) -> bool {
    let name = lower_name(path);
    !name.starts_with('.')
        && !name.ends_with(".searchable.pdf")
        && name.rsplit_once('.').is_some_and(|(_, end)| PAGE_EXTENSIONS.contains(&end))
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Page 10 follows page 9.
pub fn natural_order(a: &Path, b: &Path) -> std::cmp::Ordering {
    natord::compare(&lower_name(a), &lower_name(b)).then(a.cmp(b))
}

fn pages_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut pages = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    pages.retain(|path| path.is_file() && is_named_as_pages(path));
    ensure!(!pages.is_empty(), "the folder {} holds no image, PDF, DjVu or InkML file", folder.display());
    pages.sort_by(|a, b| natural_order(a, b));
    Ok(pages)
}
