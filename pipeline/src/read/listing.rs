//! The pages of a book that is a folder.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// In a folder, only files with these endings are pages.
const PAGE_EXTENSIONS: [&str; 13] =
    ["png", "jpg", "jpeg", "tif", "tiff", "pdf", "djvu", "djv", "webp", "bmp", "heic", "heif", "inkml"];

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

pub fn pages_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut pages = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    pages.retain(|path| path.is_file() && is_named_as_pages(path));
    ensure!(!pages.is_empty(), "the folder {} holds no image, PDF, DjVu or InkML file", folder.display());
    pages.sort_by(|a, b| natural_order(a, b));
    Ok(pages)
}
