//! The files that a document was read from: naming them, and finding them again.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use mathlift_document::{Diagnostic, Document, Source};
use mathlift_files::{canonical, sha256, with_slashes};

/// The way from `folder` to `file`, as a saved document gives it.
pub fn path_from(folder: &Path, file: &Path) -> io::Result<String> {
    let file = canonical(file).or_else(|_| std::path::absolute(file))?;
    let relative = pathdiff::diff_paths(&file, canonical(folder)?).unwrap_or(file);
    Ok(with_slashes(&relative))
}

/// Finds each source where the document says that it is, seen from `folder`, or else at `moved_to`.
pub fn locate(sources: &[Source], folder: &Path, moved_to: Option<&Path>) -> Result<Vec<PathBuf>> {
    let locate_one = |source: &Source| {
        let recorded = folder.join(&source.path);
        let path = match moved_to {
            Some(moved_to) if moved_to.is_dir() => moved_to.join(recorded.file_name().unwrap_or_default()),
            Some(moved_to) => moved_to.to_path_buf(),
            None => recorded,
        };
        if !path.is_file() {
            let cause = format!("the scan {} is not there", path.display());
            bail!(Diagnostic::hinted(cause, "say where it is with --source").in_file(&path));
        }
        if sha256(&path)? != source.sha256 {
            let cause = format!("{} is not the scan that was read, or has changed", path.display());
            bail!(Diagnostic::hinted(cause, "give the original with --source").in_file(&path));
        }
        Ok(path)
    };
    sources.iter().map(locate_one).collect()
}

/// Print pages must have a source, though a typed file has no picture of them.
pub(crate) fn add_source(document: &mut Document, path: &Path, folder: &Path) -> Result<()> {
    if !document.pages.is_empty() {
        document.sources = vec![Source { path: path_from(folder, path)?, sha256: sha256(path)? }];
    }
    Ok(())
}
