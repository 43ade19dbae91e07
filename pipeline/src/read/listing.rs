//! The pages of a book that is a folder.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use mathlift_document::Diagnostic;

use super::kind::Kind;

/// A file with one of these endings is a page even if it cannot be read, so that it leaves a gap.
const PAGE_ENDINGS: &str =
    "bmp djv djvu gif heic heif inkml j2k jfif jp2 jpeg jpg pbm pdf pgm png pnm ppm tif tiff webp";

/// By its name or its content, a file of pages that mathlift did not make.
pub fn holds_pages(path: &Path) -> bool {
    let name = lower_name(path);
    let is_named = name.rsplit_once('.').is_some_and(|(_, end)| PAGE_ENDINGS.split(' ').any(|known| known == end));
    !name.ends_with(".searchable.pdf")
        && (is_named || matches!(Kind::of(path), Ok(Kind::Pdf | Kind::Images(_) | Kind::Ink)))
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Page 10 follows page 9.
pub fn natural_order(a: &Path, b: &Path) -> std::cmp::Ordering {
    natord::compare(&lower_name(a), &lower_name(b)).then(a.cmp(b))
}

/// In order, and with a note that names whatever else is there and not hidden.
pub fn pages_in(folder: &Path) -> Result<(Vec<PathBuf>, Option<Diagnostic>)> {
    let mut entries = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.retain(|path| !lower_name(path).starts_with('.'));
    entries.sort_by(|a, b| natural_order(a, b));
    let (pages, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(|path| path.is_file() && holds_pages(path));
    ensure!(!pages.is_empty(), "the folder {} holds no image, PDF, DjVu or InkML file", folder.display());
    let names: Vec<_> = others.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy()).collect();
    let note = format!("Left out of {}, as they are not its scans: {}", folder.display(), names.join(", "));
    Ok((pages, (!names.is_empty()).then(|| Diagnostic::new(note).in_file(folder))))
}
