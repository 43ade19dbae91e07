//! Each input is read once and written in every format. One failure does not stop the rest.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use mathlift_document::{Block, BlockKind, Diagnostic, Document, Facts, Progress};
use mathlift_files::RECORDS;

use crate::folder::is_as_read;
use crate::formats::{ALL, Format, TACTILE};
use crate::output::Output;
use crate::read::{Input, Read, ReadSettings};

/// Hears what becomes of a document.
pub trait Observer {
    /// The document, or one of its formats, was not written.
    fn failed(&mut self, fault: Diagnostic);
    /// The document has a gap for it, and is written all the same.
    fn missed_page(&mut self, fault: Diagnostic);
    fn noted(&mut self, note: Diagnostic);
    fn read(&mut self, _document: &Document) {}
    fn writing(&mut self, _format: &Format) {}
    fn wrote(&mut self, _path: &Path) {}
}

/// One document to convert.
pub struct Task {
    /// For messages.
    pub name: String,
    /// The start of its outputs' names.
    pub stem: String,
    pub paths: Vec<PathBuf>,
}

impl Task {
    /// Of one file, or one folder of pages.
    pub fn of(path: &Path) -> Task {
        let folder = mathlift_files::canonical(path).ok().filter(|path| path.is_dir());
        let stem = folder.as_deref().map_or(path.file_stem(), Path::file_name).unwrap_or("book".as_ref());
        Task { name: path.display().to_string(), stem: stem.to_string_lossy().into_owned(), paths: vec![path.into()] }
    }

    /// One book of all the paths.
    pub fn joined(stem: &str, paths: &[PathBuf]) -> Task {
        let name = if let [path] = paths { path.display().to_string() } else { stem.to_string() };
        Task { name, stem: stem.to_string(), paths: paths.to_vec() }
    }

    /// What to report when it could not be converted at all.
    pub fn failure(&self, cause: Diagnostic) -> Diagnostic {
        self.located(cause.within(format!("Cannot convert {}", self.name)))
    }

    fn located(&self, fault: Diagnostic) -> Diagnostic {
        if let [path] = &self.paths[..] { fault.in_file(path) } else { fault }
    }
}

pub struct Conversion {
    reading: ReadSettings,
    facts: Facts,
    formats: Vec<String>,
    output: Output,
    /// In lower case, as some disks do not tell case apart.
    stems: HashSet<String>,
}

impl Conversion {
    /// Those of `facts` that are given replace each document's own. `formats` may include [`ALL`].
    pub fn new(reading: ReadSettings, facts: Facts, formats: Vec<String>, mut output: Output) -> Conversion {
        if formats.iter().any(|name| name == TACTILE || name == ALL) {
            output.expect_tactile_sheets();
        }
        Conversion { reading, facts, formats, output, stems: HashSet::new() }
    }

    /// Keeps later tasks from writing under this one's stem. Returns whether the stem was free.
    pub fn reserve(&mut self, task: &Task) -> bool {
        self.stems.insert(task.stem.to_lowercase())
    }

    pub fn convert(&mut self, task: &Task, progress: &dyn Progress, observer: &mut dyn Observer) {
        let checkpoints = self.output.path().join(RECORDS).join(format!("{}.pages", task.stem));
        self.reading.checkpoint_folder = Some(checkpoints.clone());
        if let Err(cause) = self.attempt(task, progress, observer) {
            observer.failed(task.failure(cause));
        }
        // Most documents have none.
        let _ = std::fs::remove_dir_all(checkpoints);
    }

    fn attempt(&mut self, task: &Task, progress: &dyn Progress, observer: &mut dyn Observer) -> Result<(), Diagnostic> {
        let Task { name, stem, paths } = task;
        let input = Input::open(paths, &self.reading)?;
        if !self.reserve(task) {
            let hint = "convert it into another folder, or use --join";
            return Err(Diagnostic::hinted(format!("an earlier input is also written as {stem}"), hint));
        }
        let unwritten = |format: &Format, cause: Diagnostic| {
            task.located(cause.within(format!("Cannot write {} for {name}", format.name())))
        };
        let mut formats = Format::chosen(&self.formats, input.format())?;
        let check = |format: &Format| match input {
            Input::Saved(..) => self.output.check(format, stem),
            _ => self.output.check(format, stem).and_then(|()| self.output.check_no_corrections_lost(format, stem)),
        };
        formats.retain(|format| check(format).map_err(|cause| observer.failed(unwritten(format, cause))).is_ok());
        if formats.is_empty() {
            return Ok(());
        }
        self.output.check_writable()?;
        self.output.may_be_corrected = matches!(&input, Input::Saved(path, _) if !is_as_read(path));

        let Read { mut document, faults, notes } = input.read(&self.reading, self.output.path(), progress)?;
        notes.into_iter().for_each(|note| observer.noted(note));
        faults.into_iter().for_each(|fault| observer.missed_page(fault));
        observer.read(&document);
        let own_language = document.language().to_string();
        document.facts = overridden(document.facts, self.facts.clone());
        if document.language() != own_language {
            mathlift_figures::describe_again(&mut document);
        }
        // `all` means all that can be made, and a document without print pages has none to show.
        let is_named = |format: &Format| self.formats.iter().any(|name| name == format.name());
        formats.retain(|format| !format.shows_source() || document.has_print() || is_named(format));
        let has_scene = |block: &&Block| match &block.kind {
            BlockKind::Figure(figure) => figure.scene.as_ref().is_some_and(|scene| !scene.shapes.is_empty()),
            _ => false,
        };
        formats.retain(|format| {
            format.name() != TACTILE || is_named(format) || document.all_blocks().iter().any(has_scene)
        });
        for format in formats {
            observer.writing(&format);
            match self.output.write(&format, &document, stem, progress) {
                Ok(written) => {
                    written.paths.iter().for_each(|path| observer.wrote(path));
                    for note in written.notes {
                        observer.noted(note.within(format!("Note on {} for {stem}", format.name())));
                    }
                }
                Err(cause) => observer.failed(unwritten(&format, cause)),
            }
        }
        Ok(())
    }
}

fn overridden(own: Facts, given: Facts) -> Facts {
    Facts {
        title: given.title.or(own.title),
        authors: if given.authors.is_empty() { own.authors } else { given.authors },
        language: given.language.or(own.language),
        publisher: given.publisher.or(own.publisher),
        date: given.date.or(own.date),
        copyright: given.copyright.or(own.copyright),
        identifier: given.identifier.or(own.identifier),
        producer: given.producer.or(own.producer),
    }
}
