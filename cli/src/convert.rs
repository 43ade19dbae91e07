//! `mathlift convert`: each input is read once and written in every format. One failure does not stop the rest.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use mathlift_document::{Document, Job};

use crate::formats::{self, Chosen};
use crate::input::{self, Input};
use crate::options::ConvertOptions;
use crate::output::OutputFolder;
use crate::report::{self, Ticker};
use crate::sources;
use crate::watchdog::Watched;

/// Hears what becomes of each document.
pub trait Witness {
    fn failed(&mut self, message: &str) {
        report::warn(message);
    }
    fn missed_page(&mut self, message: &str) {
        report::warn(message);
    }
    fn noted(&mut self, message: &str) {
        report::warn(message);
    }
    fn read(&mut self, _document: &Document) {}
    fn wrote(&mut self, path: &Path) {
        report::say(&format!("Wrote {}", path.display()));
    }
}

impl Witness for () {}

pub fn run(options: &ConvertOptions) -> ExitCode {
    run_before(options, &mut ())
}

pub fn run_before(options: &ConvertOptions, witness: &mut dyn Witness) -> ExitCode {
    let out = options
        .reading
        .start_threads()
        .and_then(|()| OutputFolder::create(&options.out, options.force, &options.inputs));
    let out = match out {
        Ok(out) => out,
        Err(error) => {
            witness.failed(&format!("Nothing was converted: {error:#}"));
            return ExitCode::FAILURE;
        }
    };

    let mut conversion = Conversion { options, out, witness, stems: HashSet::new(), has_failed: false };
    let books: Vec<(String, &[PathBuf])> = match &options.join {
        Some(name) => vec![(name.clone(), &options.inputs)],
        None => options.inputs.chunks(1).map(|paths| (stem(&paths[0]), paths)).collect(),
    };
    for (stem, paths) in books {
        let name = options.join.clone().filter(|_| paths.len() > 1).unwrap_or_else(|| paths[0].display().to_string());
        if let Err(error) = conversion.convert(&name, &stem, paths) {
            conversion.fail(&format!("Cannot convert {name}: {error:#}"));
        }
    }
    ExitCode::from(u8::from(conversion.has_failed))
}

pub fn stem(path: &Path) -> String {
    let folder = path.canonicalize().ok().filter(|path| path.is_dir());
    folder
        .as_deref()
        .map_or(path.file_stem(), Path::file_name)
        .unwrap_or("book".as_ref())
        .to_string_lossy()
        .into_owned()
}

struct Conversion<'a> {
    options: &'a ConvertOptions,
    out: OutputFolder,
    witness: &'a mut dyn Witness,
    /// In lower case, as some disks do not tell case apart.
    stems: HashSet<String>,
    has_failed: bool,
}

impl Conversion<'_> {
    fn fail(&mut self, message: &str) {
        self.has_failed = true;
        self.witness.failed(message);
    }

    fn convert(&mut self, name: &str, stem: &str, paths: &[PathBuf]) -> Result<()> {
        let watched = Watched::opening(&paths[0], self.options.reading.page_seconds);
        let input = input::book::guarded(|| Input::open(paths, self.options.reading.password.as_deref()))?;
        drop(watched);
        ensure!(
            self.stems.insert(stem.to_lowercase()),
            "an earlier input is also written as {stem}; convert it into another folder, or use --join"
        );
        let mut formats = formats::chosen(&self.options.to, input.format(), &self.options.formats);
        formats.retain(|format| {
            let refusal = self.out.check_early(&format.file_name(stem)).err();
            refusal.inspect(|error| self.fail(&format!("Cannot write {} for {name}: {error:#}", format.name))).is_none()
        });
        if formats.is_empty() {
            return Ok(());
        }

        // A folder that cannot be written to is found out before the long work.
        self.out.draft()?;
        let progress = Ticker::new(name);
        let input::Read { mut document, faults } = input.read(&self.options.reading, &self.options.out, &progress)?;
        self.has_failed |= !faults.is_empty();
        faults.iter().for_each(|fault| self.witness.missed_page(fault));
        self.witness.read(&document);
        self.options.facts.apply_to(&mut document.facts);
        let summary = report::summary(&document);
        // `all` means all that can be made, and a document without print pages has none to show.
        formats.retain(|format| {
            !(format.shows_source && document.pages.is_empty()) || self.options.to.contains(&format.name)
        });
        for format in formats {
            // The saved document, which comes first, keeps its doubts: they are the list of what to check.
            if self.options.no_doubt_marks && format.name != formats::SAVED {
                document.clear_doubts();
            }
            if let Err(error) = self.write(&format, &document, stem, &progress) {
                self.fail(&format!("Cannot write {} for {name}: {error:#}", format.name));
            }
        }
        report::say(&format!("Read {name}: {summary}."));
        Ok(())
    }

    fn write(&mut self, format: &Chosen, document: &Document, stem: &str, progress: &Ticker) -> Result<()> {
        ensure!(
            !format.shows_source || !document.pages.is_empty(),
            "it has no print pages to show; use --to tex, and make a PDF of that with pdflatex"
        );
        let needed = if format.shows_source { &document.sources[..] } else { &[] };
        let sources = sources::locate(needed, &self.options.out, self.options.source.as_deref())?;
        let (draft, pictures) = (self.out.draft()?, self.out.draft()?);
        let showable = |path: &PathBuf| input::handwriting::showable(path, pictures.path());
        let sources = sources.iter().map(showable).collect::<Result<Vec<_>>>()?;
        let job = Job { folder: draft.path(), stem, sources: &sources, progress };
        let notes = format.writer.write(document, &job).map_err(|error| anyhow!(error))?;
        for path in self.out.publish(&format.file_name(stem), draft.path())? {
            self.witness.wrote(&path);
        }
        notes.iter().for_each(|note| self.witness.noted(&format!("Note on {} for {stem}: {note}", format.name)));
        Ok(())
    }
}
