//! `mathlift batch`: a tree of folders in, and its mirror out. Each document is converted by a process of its own.

mod options;
mod record;
mod report;
mod settings;
mod survey;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use mathlift_edit::store;
use mathlift_files::{Draft, canonical, sweep};
use mathlift_pipeline::{Diagnostic, Format, Output, Task};

use crate::options::ReadingOptions;
use crate::report::{counted, say, time_left, warn};
use crate::tally;
use crate::worker::{Event, Supervisor};
pub use options::BatchOptions;
use record::{Outcome, Record, Records, Status};
use settings::Settings;
pub use survey::REPORT;
use survey::Work;

struct Batch {
    input: PathBuf,
    output: PathBuf,
    settings: Settings,
    records: Records,
}

pub fn run(options: &BatchOptions) -> Result<ExitCode> {
    let settings = Settings::load(options)?;
    ensure!(options.input.is_dir(), "there is no folder {}", options.input.display());
    let unwritable = || format!("the folder {} cannot be written to", options.output.display());
    Draft::beside(&options.output).with_context(unwritable)?;
    let (input, output) = (canonical(&options.input)?, canonical(&options.output)?);
    ensure!(!input.starts_with(&output), "OUT must not be IN, or hold it");
    let batch = Batch { records: Records::open(&output).with_context(unwritable)?, input, output, settings };

    let survey = survey::survey(&batch.input, &batch.output, batch.settings.joins_images, options.typed);
    survey.works.iter().try_for_each(|work| batch.records.check_version(work))?;
    let own: Vec<&Work> =
        survey.works.iter().filter(|work| work.key() % options.shard.of == options.shard.own - 1).collect();
    let due: Vec<&Work> = own.iter().copied().filter(|work| !batch.is_finished(work)).collect();
    say(format!("{} to convert; {} finished before.", counted(due.len(), "document"), own.len() - due.len()));
    let jobs = ReadingOptions { jobs: options.jobs, ..ReadingOptions::default() }.jobs();
    let unrecorded = batch.convert_all(&due, jobs);

    let folders: BTreeSet<&PathBuf> = survey.works.iter().map(|work| &work.folder).collect();
    folders.into_iter().for_each(|folder| sweep(&batch.output.join(folder)));
    sweep(&batch.output);
    survey.faults.iter().for_each(warn);
    say(report::write(&batch.output, &batch.records, &batch.settings.hash, &survey)
        .context("the report cannot be written")?);
    let is_sound = |work: &&Work| batch.records.get(work).is_some_and(|record| record.outcome.faults.is_empty());
    Ok(ExitCode::from(u8::from(unrecorded > 0 || !survey.faults.is_empty() || !own.iter().all(is_sound))))
}

impl Batch {
    fn is_finished(&self, work: &Work) -> bool {
        let Some(record) = self.records.get(work).filter(|record| record.outcome.status == Status::Converted) else {
            return false;
        };
        let is_whole = record.outcome.written.iter().all(|name| self.output.join(&work.folder).join(name).exists());
        // A copy has new dates, and only then is its content compared.
        let is_copy = || {
            work.hash().is_ok_and(|hash| hash == record.hash)
                && self
                    .records
                    .put(work, &Record { version: record::VERSION, stamp: work.stamp.clone(), ..record.clone() })
                    .is_ok()
        };
        let saved = self.output.join(&work.folder).join(format!("{}.xml", work.stem));
        let is_touched = store::has_changes(&saved) || self.records.is_older_than(work, &saved);
        is_whole
            && !(is_touched && self.edited(work).is_some())
            && record.settings == self.settings.hash
            && (record.stamp == work.stamp || is_copy())
    }

    /// The name of its saved document, if someone has edited that. It may be from when the file's stem was its own.
    fn edited(&self, work: &Work) -> Option<String> {
        let path = self.output.join(&work.folder);
        let folder = path.is_dir().then(|| Output::create(&path, Default::default()).ok())??;
        let saved = Format::named("xml").ok()?;
        let is_of_it = |name: &str| {
            let sources = store::load(&path.join(name)).map(|document| document.sources).unwrap_or_default();
            sources.iter().any(|source| path.join(&source.path).file_name() == work.files[0].file_name())
        };
        let edited = [&work.stem, &work.short_stem].into_iter().filter(|stem| folder.check(&saved, stem).is_err());
        edited
            .map(|stem| (stem, format!("{stem}.xml")))
            .find(|(stem, name)| **stem == work.stem || is_of_it(name))
            .map(|(_, name)| name)
    }

    /// Returns how many could not even be recorded as failures.
    fn convert_all(&self, due: &[&Work], jobs: usize) -> usize {
        let (next, done, unrecorded) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicUsize::new(0));
        let (started, bytes_done, bytes) = (Instant::now(), AtomicU64::new(0), due.iter().map(|work| work.bytes).sum());
        let take_turns = || {
            while let Some(work) = due.get(next.fetch_add(1, Ordering::Relaxed)) {
                let status = match self.convert(work, jobs / jobs.min(due.len())) {
                    Ok(outcome) => {
                        outcome.faults.iter().for_each(warn);
                        outcome.status
                    }
                    Err(error) => {
                        unrecorded.fetch_add(1, Ordering::Relaxed);
                        warn(format!("Cannot convert {}: {error:#}", work.name));
                        Status::Failed
                    }
                };
                let left = time_left(started, bytes_done.fetch_add(work.bytes, Ordering::Relaxed) + work.bytes, bytes);
                let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                say(format!("{}: {} ({done} of {}, about {left} left)", work.name, status.words(), due.len()));
            }
        };
        std::thread::scope(|scope| (0..jobs.min(due.len())).for_each(|_| drop(scope.spawn(take_turns))));
        unrecorded.into_inner()
    }

    fn convert(&self, work: &Work, jobs: usize) -> Result<Outcome> {
        // Taken first, so that a file which changes meanwhile is done again.
        let hash = work.hash().unwrap_or_default();
        let attempt = || {
            // The other formats may have been made from the corrections, so they stay as well.
            if let Some(name) = self.edited(work) {
                let document = store::load(&self.output.join(&work.folder).join(&name));
                let pages = document.as_ref().map(tally::counts).unwrap_or_default();
                return Ok(Outcome { status: Status::Corrected, pages, written: vec![name], ..Outcome::default() });
            }
            self.supervise(work, jobs)
        };
        let mut outcome = attempt().unwrap_or_else(|error: anyhow::Error| {
            Outcome::failure(Diagnostic::from(error).within(format!("Cannot convert {}", work.name)))
        });
        outcome.faults.iter_mut().chain(&mut outcome.notes).for_each(|told| self.drop_roots(told));
        for fault in outcome.faults.iter_mut().filter(|fault| !fault.message.contains(&work.name)) {
            *fault = fault.clone().within(&work.name);
        }
        let record = Record {
            version: record::VERSION,
            settings: self.settings.hash.clone(),
            stamp: work.stamp.clone(),
            hash,
            outcome,
        };
        self.records.put(work, &record)?;
        Ok(record.outcome)
    }

    fn supervise(&self, work: &Work, jobs: usize) -> Result<Outcome> {
        let own = [format!("--jobs={jobs}"), format!("--join={}", work.stem)];
        let mut arguments: Vec<OsString> = self.settings.arguments.iter().chain(&own).map(OsString::from).collect();
        arguments.extend(["--out".into(), self.output.join(&work.folder).into(), "--".into()]);
        arguments.extend(work.files.iter().map(OsString::from));
        let mut outcome = Outcome { status: Status::Converted, ..Outcome::default() };
        let supervisor =
            Supervisor { arguments, folder: &self.settings.folder, counts_pages: true, is_interrupted: &|| false };
        supervisor.convert(&[Task::joined(&work.stem, &work.files)], &mut |event| match event {
            Event::Failed(fault) => {
                outcome.status = Status::Failed;
                outcome.faults.push(fault);
            }
            Event::MissedPage(fault) => outcome.faults.push(fault),
            Event::Noted(note) => outcome.notes.push(note),
            Event::Counted(pages) => outcome.pages = pages,
            Event::Wrote(path) => outcome.written.push(survey::file_name(Path::new(&path))),
            Event::Advanced(..) | Event::Writing(..) | Event::Finished(_) => {}
        })?;
        Ok(outcome)
    }

    /// The trees may lie elsewhere on the machine that reads the report.
    fn drop_roots(&self, told: &mut Diagnostic) {
        for root in [&self.output, &self.input].map(|root| format!("{}{}", root.display(), std::path::MAIN_SEPARATOR)) {
            for text in told.location.file.iter_mut().chain([&mut told.message]) {
                *text = text.replace(&root, "");
            }
        }
    }
}
