//! Reading and writing in a worker process, so that proofreading goes on meanwhile.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::Result;
use mathlift_files::with_slashes;
use mathlift_package::Archive;
use walkdir::WalkDir;

use super::recent::Recent;
use crate::options;
use crate::worker::{Event, Supervisor};

/// Each worker uses every core, so documents are read one at a time.
static READING: Mutex<()> = Mutex::new(());

pub struct Order {
    /// Those of `mathlift convert`.
    pub arguments: Vec<OsString>,
    pub is_reading: bool,
}

#[derive(Clone, Default)]
pub struct State {
    pub stage: String,
    pub done: u64,
    pub steps: u64,
    /// What `convert` would print.
    pub lines: Vec<String>,
    /// What can be downloaded. The saved document is the last.
    pub files: Vec<PathBuf>,
    /// The date of the saved document when they were made.
    pub made_from: Option<SystemTime>,
    pub is_over: bool,
    pub has_failed: bool,
}

#[derive(Default)]
pub struct Job {
    state: Mutex<State>,
    is_cancelled: AtomicBool,
}

impl Job {
    pub fn start(saved: PathBuf, orders: Vec<Order>) -> Arc<Job> {
        let job = Arc::new(Job::default());
        job.locked().stage = "Waiting".into();
        let own = job.clone();
        std::thread::spawn(move || own.run(&saved, orders));
        job
    }

    fn locked(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn state(&self) -> State {
        self.locked().clone()
    }

    pub fn is_over(&self) -> bool {
        self.locked().is_over
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    fn run(&self, saved: &Path, orders: Vec<Order>) {
        let date = || saved.metadata().and_then(|own| own.modified()).ok();
        let mut made_from = date();
        for order in orders {
            if order.is_reading || saved.is_file() {
                let _turn = order.is_reading.then(|| READING.lock());
                if let Err(error) = self.convert(&order) {
                    self.hear(Event::Failed(error.into()), &order);
                }
                made_from = made_from.or_else(date);
            }
        }
        let mut state = self.locked();
        if self.is_cancelled.load(Ordering::Relaxed) {
            state.has_failed = true;
            state.lines.push("It was stopped.".into());
        }
        if saved.is_file() {
            state.files.push(saved.into());
            Recent::note(saved);
        }
        (state.made_from, state.is_over) = (made_from, true);
    }

    fn convert(&self, order: &Order) -> Result<()> {
        self.locked().stage = if order.is_reading { "Reading" } else { "Writing" }.into();
        let (arguments, is_interrupted) = (order.arguments.clone(), &|| self.is_cancelled.load(Ordering::Relaxed));
        let tasks = options::parse(&arguments)?.tasks();
        let supervisor = Supervisor { arguments, folder: ".".as_ref(), counts_pages: false, is_interrupted };
        supervisor.convert(&tasks, &mut |event| self.hear(event, order))
    }

    fn hear(&self, event: Event, order: &Order) {
        let mut state = self.locked();
        state.has_failed |= event.is_fault();
        match event {
            Event::Advanced(stage, done, steps) => (state.stage, state.done, state.steps) = (stage, done, steps),
            Event::Writing(format, _) => (state.stage, state.done, state.steps) = (format!("Writing {format}"), 0, 0),
            Event::Wrote(_) | Event::Finished(_) if order.is_reading => {}
            Event::Wrote(ref path) => {
                state.files.push(path.into());
                state.lines.extend(event.line());
            }
            other => state.lines.extend(other.line()),
        }
    }
}

/// A file, or a folder that is sent as a ZIP.
pub struct Download(pub PathBuf);

impl Download {
    pub fn name_of(path: &Path) -> String {
        format!("{}{}", path.file_name().unwrap_or_default().display(), if path.is_dir() { ".zip" } else { "" })
    }

    pub fn open(self) -> Result<(String, File)> {
        let name = Download::name_of(&self.0);
        if !self.0.is_dir() {
            return Ok((name, File::open(&self.0)?));
        }
        let packed = tempfile::NamedTempFile::new()?;
        let mut archive = Archive::create(packed.path())?;
        for entry in WalkDir::new(&self.0).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                let inner = with_slashes(entry.path().strip_prefix(&self.0)?);
                archive.add(&inner, File::open(entry.path())?)?;
            }
        }
        archive.finish()?;
        Ok((name, packed.reopen()?))
    }
}
