//! One document of a run: where it is, whether it is open, and what is being made of it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use mathlift_edit::{Session, store};
use mathlift_files::{Draft, RECORDS, canonical, folder_of};
use mathlift_pipeline::proofread::Print;
use mathlift_pipeline::{Diagnostic, Format, ReadSettings};
use serde_json::{Value, json};

use super::choices::{Choices, is_given};
use super::job::{Download, Job, Order};
use super::recent::Recent;
use super::setup::Setup;
use super::tray;
use crate::review::book::Book;

#[derive(Default)]
pub struct Work {
    pub name: String,
    pub saved: PathBuf,
    /// What it is read from, if it has not been saved.
    pub inputs: Vec<PathBuf>,
    /// The folder for its exports, where that is not its own.
    pub out: Option<PathBuf>,
    /// Where its scan has moved to.
    pub source: Option<PathBuf>,
    /// What was typed on the start page. It is kept only in memory.
    pub password: Option<String>,
    /// What a batch's report says of it.
    pub report: Option<Value>,
    /// It was given to the start page in this run.
    pub is_new: bool,
    pub book: Option<Book>,
    pub job: Option<Arc<Job>>,
}

impl Work {
    pub fn of(saved: &Path) -> Work {
        let name = saved.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let saved = canonical(saved).or_else(|_| std::path::absolute(saved)).unwrap_or(saved.into());
        Work { name, saved, ..Work::default() }
    }

    pub fn book(&mut self, number: usize, setup: &Setup) -> Result<&mut Book> {
        if self.book.is_none() {
            let session = Session::open(&self.saved).with_context(|| format!("{} cannot be opened", self.name))?;
            let reading = ReadSettings { password: self.password(setup), ..setup.reading.clone() };
            let print = Print::of(&session.document, &self.saved, self.moved_source(), reading);
            let braille =
                self.choices().braille(&setup.export).or_else(|_| Choices::default().braille(&setup.export))?;
            self.book = Some(Book::new(number, session, print, braille));
            Recent::note(&self.saved);
        }
        self.book.as_mut().context("it is not open")
    }

    fn password(&self, setup: &Setup) -> Option<String> {
        setup.reading.password.clone().or_else(|| self.password.clone())
    }

    /// A saved document that was dropped together with its scan has that among its own sources.
    fn moved_source(&self) -> Option<PathBuf> {
        let folder = folder_of(&self.saved).join(tray::SOURCES);
        let is_there = |path: &str| Path::new(path).file_name().is_some_and(|name| folder.join(name).is_file());
        let has_all = || store::sources(&self.saved).is_ok_and(|all| all.iter().all(|source| is_there(&source.path)));
        self.source.clone().or_else(|| (folder.is_dir() && has_all()).then(|| folder.clone()))
    }

    pub fn save(&mut self) -> Result<()> {
        self.book.as_mut().map_or(Ok(()), Book::save)
    }

    fn choices_path(&self) -> PathBuf {
        folder_of(&self.saved)
            .join(RECORDS)
            .join(self.saved.with_added_extension("choices").file_name().unwrap_or_default())
    }

    pub fn choices(&self) -> Choices {
        let stored = std::fs::read(self.choices_path()).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let made =
            self.report.iter().filter_map(|report| serde_json::from_value(report["formats"].clone()).ok()).next();
        stored.or(made.map(|formats| Choices { formats, ..Choices::default() })).unwrap_or_default()
    }

    pub fn choose(&mut self, choices: Choices, setup: &Setup) -> Result<()> {
        let braille = choices.braille(&setup.export)?;
        self.book.iter_mut().for_each(|book| book.set_braille(braille.clone()));
        std::fs::create_dir_all(folder_of(&self.choices_path()))?;
        let draft = Draft::beside(&folder_of(&self.saved))?;
        Ok(draft.put(&self.choices_path(), &serde_json::to_vec(&choices)?)?)
    }

    /// The saved document is always there, so it is not made.
    fn export_order(&self, setup: &Setup) -> Result<Option<Order>> {
        let mut choices = self.choices();
        choices.formats.retain(|name| name != "xml");
        choices.formats.iter().try_for_each(|name| Format::named(name).map(drop))?;
        let out = self.out.clone().unwrap_or(folder_of(&self.saved));
        let mut arguments: Vec<OsString> = vec![self.saved.clone().into(), "--out".into(), out.into()];
        let password = self.password(setup).filter(|_| !is_given("password", &setup.export));
        arguments.extend(password.map(|password| format!("--password={password}").into()));
        let source = if self.saved.is_file() { self.moved_source() } else { None };
        arguments.extend(source.into_iter().flat_map(|source| ["--source".into(), source.into()]));
        arguments.push(format!("--to={}", choices.formats.join(",")).into());
        arguments.extend(choices.arguments(&setup.export));
        Ok((!choices.formats.is_empty()).then_some(Order { arguments, is_reading: false }))
    }

    fn start(&mut self, orders: Vec<Order>) -> Result<()> {
        let is_free = self.job.as_ref().is_none_or(|job| job.is_over());
        ensure!(is_free, Diagnostic::hinted(format!("{} is being worked on", self.name), "wait for that, or stop it"));
        self.job = Some(Job::start(self.saved.clone(), orders));
        Ok(())
    }

    /// What is new is then also written in the chosen formats.
    pub fn read(&mut self, setup: &Setup, mut arguments: Vec<OsString>) -> Result<()> {
        ensure!(!self.saved.exists() && !self.inputs.is_empty(), "there is nothing to read it from");
        let stem = self.saved.file_stem().unwrap_or_default().to_string_lossy();
        arguments.extend(setup.read_arguments.iter().cloned());
        arguments.extend([
            format!("--join={stem}").into(),
            "--to=xml".into(),
            "--out".into(),
            folder_of(&self.saved).into(),
        ]);
        arguments.extend(["--".into()].into_iter().chain(self.inputs.iter().map(OsString::from)));
        let export = if self.is_new { self.export_order(setup)? } else { None };
        self.start([Order { arguments, is_reading: true }].into_iter().chain(export).collect())
    }

    pub fn export(&mut self, setup: &Setup) -> Result<()> {
        self.save()?;
        // One that a killed review left has its changes beside it.
        if self.book.is_none() && store::has_changes(&self.saved) && !store::is_in_review(&self.saved) {
            let mut session = Session::open(&self.saved)?;
            session.store.fold_in(&session.document)?;
        }
        self.start(Vec::from_iter(self.export_order(setup)?))
    }

    pub fn cancel(&self) {
        self.job.iter().for_each(|job| job.cancel());
    }

    /// What was made before the last correction must not be handed on as if it had that.
    fn is_outdated(&self, made_from: Option<SystemTime>) -> bool {
        store::has_changes(&self.saved) || self.saved.metadata().and_then(|own| own.modified()).ok() != made_from
    }

    pub fn progress(&self) -> Value {
        let Some(job) = &self.job else { return Value::Null };
        let state = job.state();
        let is_outdated = state.is_over && !state.files.is_empty() && self.is_outdated(state.made_from);
        let files: Vec<String> =
            state.files.iter().filter(|_| !is_outdated).map(|path| Download::name_of(path)).collect();
        json!({ "stage": state.stage, "done": state.done, "steps": state.steps, "lines": state.lines, "isOver": state.is_over,
            "hasFailed": state.has_failed, "isOutdated": is_outdated, "files": files })
    }

    pub fn download(&self, file: usize) -> Result<Download> {
        let state = self.job.as_ref().context("nothing has been made of it")?.state();
        ensure!(
            !self.is_outdated(state.made_from),
            Diagnostic::hinted("it has been corrected since", "make its formats again")
        );
        Ok(Download(state.files.get(file).context("there is no such file")?.clone()))
    }
}
