//! `mathlift batch`: a tree of folders in, and its mirror out. Each document is converted by a process of its own.

mod record;
mod report;
mod settings;
mod supervise;
mod survey;
mod worker;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::draft::{self, Draft};
use crate::options::ReadingOptions;
use crate::output::OutputFolder;
use crate::report::{counted, say, time_left, warn};
use crate::review::store;
use record::{Outcome, Record, Records, Status};
use settings::Settings;
use survey::Work;
pub use worker::work;

#[derive(Args)]
pub struct BatchOptions {
    /// The folder of scans and PDFs, with its subfolders.
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The folder that mirrors it, and gets the report.
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// A TOML file of options for `mathlift convert`, such as: to = ["xml", "pdf"]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,

    /// The formats to write, with commas between them. The default is xml,html.
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', value_parser = crate::formats::known)]
    to: Vec<String>,

    /// What `mathlift learn` or `mathlift review` has learned about this journal.
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,

    /// Do only share I of N, counted from 1. The others may run on other machines at the same time.
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,

    /// How many cores to use. The default is all of them, up to 4.
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

#[derive(Clone, Copy)]
struct Shard {
    own: u64,
    of: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(own, of)| Some(Shard { own: own.parse().ok()?, of: of.parse().ok()? }));
        numbers.filter(|shard| (1..=shard.of).contains(&shard.own)).ok_or("give a share such as 2/4, counted from 1")
    }
}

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
    let (input, output) = (options.input.canonicalize()?, options.output.canonicalize()?);
    ensure!(!input.starts_with(&output), "OUT must not be IN, or hold it");
    let batch = Batch { records: Records::open(&output).with_context(unwritable)?, input, output, settings };

    let survey = survey::survey(&batch.input, &batch.output, batch.settings.joins_images);
    let own: Vec<&Work> =
        survey.works.iter().filter(|work| work.key() % options.shard.of == options.shard.own - 1).collect();
    let due: Vec<&Work> = own.iter().copied().filter(|work| !batch.is_finished(work)).collect();
    say(&format!("{} to convert; {} finished before.", counted(due.len(), "document"), own.len() - due.len()));
    let jobs = ReadingOptions { jobs: options.jobs, ..ReadingOptions::default() }.jobs();
    let unrecorded = batch.convert_all(&due, jobs);

    let folders: BTreeSet<&PathBuf> = survey.works.iter().map(|work| &work.folder).collect();
    folders.into_iter().for_each(|folder| draft::sweep(&batch.output.join(folder)));
    draft::sweep(&batch.output);
    survey.faults.iter().for_each(|fault| warn(fault));
    say(&report::write(&batch, &survey).context("the report cannot be written")?);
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
                && self.records.put(work, &Record { stamp: work.stamp.clone(), ..record.clone() }).is_ok()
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
        let folder = path.is_dir().then(|| OutputFolder::create(&path, false, &[]).ok())??;
        let is_of_it = |name: &str| {
            let sources = store::load(&path.join(name)).map(|document| document.sources).unwrap_or_default();
            sources.iter().any(|source| path.join(&source.path).file_name() == work.files[0].file_name())
        };
        let names = [&work.stem, &work.short_stem].map(|stem| format!("{stem}.xml"));
        names.iter().find(|name| folder.check_early(name).is_err() && (**name == names[0] || is_of_it(name))).cloned()
    }

    /// Returns how many could not even be recorded as failures.
    fn convert_all(&self, due: &[&Work], jobs: usize) -> usize {
        let (next, done, unrecorded) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicUsize::new(0));
        let (started, bytes_done, bytes) = (Instant::now(), AtomicU64::new(0), due.iter().map(|work| work.bytes).sum());
        let take_turns = || {
            while let Some(work) = due.get(next.fetch_add(1, Ordering::Relaxed)) {
                let status = match self.convert(work, jobs / jobs.min(due.len())) {
                    Ok(outcome) => {
                        outcome.faults.iter().for_each(|fault| warn(fault));
                        outcome.status
                    }
                    Err(error) => {
                        unrecorded.fetch_add(1, Ordering::Relaxed);
                        warn(&format!("Cannot convert {}: {error:#}", work.name));
                        Status::Failed
                    }
                };
                let left = time_left(started, bytes_done.fetch_add(work.bytes, Ordering::Relaxed) + work.bytes, bytes);
                let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                say(&format!("{}: {} ({done} of {}, about {left} left)", work.name, status.words(), due.len()));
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
                let pages = document.as_ref().map(worker::counts).unwrap_or_default();
                return Ok(Outcome { status: Status::Corrected, pages, written: vec![name], ..Outcome::default() });
            }
            supervise::convert(self, work, jobs)
        };
        let mut outcome = attempt().unwrap_or_else(|error: anyhow::Error| {
            Outcome::failure(format!("Cannot convert {}: {error:#}", work.name))
        });
        for fault in &mut outcome.faults {
            for root in [&self.output, &self.input] {
                *fault = fault.replace(&format!("{}{}", root.display(), std::path::MAIN_SEPARATOR), "");
            }
            if !fault.contains(&work.name) {
                *fault = format!("{}: {fault}", work.name);
            }
        }
        let record = Record { settings: self.settings.hash.clone(), stamp: work.stamp.clone(), hash, outcome };
        self.records.put(work, &record)?;
        Ok(record.outcome)
    }
}
