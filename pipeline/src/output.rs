//! Writes documents into a folder, one format at a time.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use mathlift_document::{Diagnostic, Document, Job, Progress};

use crate::folder::OutputFolder;
use crate::formats::Format;
use crate::read::handwriting::showable;
use crate::settings::WriteSettings;
use crate::sources;

/// A folder to write into. Each file appears there whole or not at all, and over nothing that someone would miss.
pub struct Output {
    folder: OutputFolder,
    settings: WriteSettings,
    /// The document may have corrections that it does not show.
    pub(crate) may_be_corrected: bool,
}

pub struct Written {
    /// The files and folders that were made.
    pub paths: Vec<PathBuf>,
    /// What the user should know of them.
    pub notes: Vec<Diagnostic>,
}

impl Output {
    pub fn create(folder: &Path, settings: WriteSettings) -> Result<Output, Diagnostic> {
        Ok(Output {
            folder: OutputFolder::create(folder, settings.forces, &settings.inputs)?,
            settings,
            may_be_corrected: false,
        })
    }

    /// Braille then points to the sheets.
    pub(crate) fn expect_tactile_sheets(&mut self) {
        self.settings.braille.has_tactile_sheets = true;
    }

    pub fn path(&self) -> &Path {
        &self.folder.path
    }

    /// Refuses now, before long work, if the format's main file is there and could not be replaced.
    pub fn check(&self, format: &Format, stem: &str) -> Result<(), Diagnostic> {
        Ok(self.folder.check_early(&format.file_name(stem))?)
    }

    /// Refuses if the format's files may hold corrections, which a document that is read afresh would lack.
    pub fn check_no_corrections_lost(&self, format: &Format, stem: &str) -> Result<(), Diagnostic> {
        Ok(self.folder.check_no_corrections_lost(&format.file_name(stem), &format!("{stem}.xml"))?)
    }

    pub(crate) fn check_writable(&self) -> Result<(), Diagnostic> {
        Ok(self.folder.draft().map(drop)?)
    }

    /// The names of the files start with `stem`.
    pub fn write(
        &self,
        format: &Format,
        document: &Document,
        stem: &str,
        progress: &dyn Progress,
    ) -> Result<Written, Diagnostic> {
        if format.shows_source() && !document.has_print() {
            let hint = "use --to tex, and make a PDF of that with pdflatex";
            return Err(Diagnostic::hinted("it has no print pages to show", hint));
        }
        let mut document = Cow::Borrowed(document);
        // The saved document keeps its doubts: they are the list of what to check.
        if self.settings.omits_doubt_marks && !format.is_saved_document() {
            document.to_mut().clear_doubts();
        }
        let needed = if format.shows_source() { &document.sources[..] } else { &[] };
        let locate = || sources::locate(needed, self.path(), self.settings.moved_source.as_deref());
        let (draft, pictures) = (self.folder.draft()?, self.folder.draft()?);
        let sources = locate()?.iter().map(|path| showable(path, pictures.path())).collect::<Result<Vec<_>, _>>()?;
        let job = Job { folder: draft.path(), stem, sources: &sources, progress };
        let notes = format.writer(&self.settings).write_with_notes(&document, &job)?;
        // A scan that was replaced meanwhile would be shown under another's text.
        locate()?;
        // A typed document has its descriptions from its author.
        let is_corrected =
            self.may_be_corrected || document.is_corrected || (document.has_print() && document.holds_corrections());
        Ok(Written { paths: self.folder.publish(&format.file_name(stem), draft.path(), is_corrected)?, notes })
    }
}
