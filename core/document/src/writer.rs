//! What every output format implements.

use std::path::{Path, PathBuf};

use crate::{Diagnostic, Document};

/// Its message is shown to the user after the format's name. A [`Diagnostic`] in the box keeps its location and hint.
pub type WriteError = Box<dyn std::error::Error + Send + Sync>;

/// An output format. Its settings are its own fields.
pub trait Writer {
    /// Writes files or folders, with names that start with `job.stem`, into `job.folder`.
    /// Returns whatever the user should be told, one plain line each.
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError>;

    /// The same, with the notes as data.
    fn write_with_notes(&self, document: &Document, job: &Job) -> Result<Vec<Diagnostic>, WriteError> {
        Ok(self.write(document, job)?.into_iter().map(Diagnostic::new).collect())
    }
}

/// A format whose notes have locations or hints implements this, and is thereby a [`Writer`].
pub trait NotingWriter {
    fn write_noting(&self, document: &Document, job: &Job) -> Result<Vec<Diagnostic>, WriteError>;
}

impl<T: NotingWriter> Writer for T {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        Ok(self.write_noting(document, job)?.iter().map(Diagnostic::to_string).collect())
    }

    fn write_with_notes(&self, document: &Document, job: &Job) -> Result<Vec<Diagnostic>, WriteError> {
        self.write_noting(document, job)
    }
}

pub struct Job<'a> {
    /// Empty at the start. The caller moves what it holds into place if all goes well.
    pub folder: &'a Path,
    pub stem: &'a str,
    /// Where each of [`Document::sources`] is now, checked against its hash.
    /// Given only to formats that show the source's pages.
    pub sources: &'a [PathBuf],
    pub progress: &'a dyn Progress,
}

impl Job<'_> {
    /// The path of `STEM.extension`.
    pub fn file(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.stem))
    }
}

/// Hears how far long work has come.
pub trait Progress: Sync {
    /// A task of `steps` steps begins, such as "Speaking sentences".
    fn start(&self, task: &str, steps: u64);
    fn advance(&self, steps: u64);
}

/// For callers that do not want to know.
impl Progress for () {
    fn start(&self, _: &str, _: u64) {}
    fn advance(&self, _: u64) {}
}
