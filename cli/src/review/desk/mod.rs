//! The documents of a run, and what the start page asks about them.

mod batch;
mod choices;
mod job;
mod recent;
mod setup;
mod tray;
mod work;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use mathlift_files::folder_of;
use mathlift_pipeline::KINDS;
use serde::Deserialize;
use serde_json::{Value, json};

use super::book::Book;
pub use batch::report_in;
use choices::Choices;
use job::Download;
use recent::Recent;
pub use setup::Setup;
use tray::Tray;
use work::Work;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Question {
    /// With the formats and braille settings of a document, or of the start page.
    Choices {
        work: Option<usize>,
    },
    List,
    /// Makes ready for files that are dropped together.
    Tray,
    Read {
        tray: usize,
        choices: Choices,
        #[serde(flatten)]
        how: tray::Sorting,
    },
    /// Reads a document of a batch that was not saved.
    ReadAgain {
        work: usize,
    },
    Choose {
        work: usize,
        choices: Choices,
    },
    Export {
        work: usize,
        choices: Choices,
    },
    Job {
        work: usize,
    },
    Cancel {
        work: usize,
    },
    Close,
}

pub struct Desk {
    setup: Setup,
    works: Vec<Work>,
    trays: Vec<Option<Arc<Tray>>>,
    /// Each document from the start page gets a folder in this one.
    shelf: PathBuf,
    /// A batch's worst pages.
    pages: Vec<Value>,
    /// The document on the command line.
    pub first: Option<usize>,
    pub is_closed: bool,
}

impl Desk {
    pub fn new(setup: Setup, shelf: Option<PathBuf>) -> Desk {
        let usual = || dirs::document_dir().or(dirs::home_dir()).unwrap_or_default().join("mathlift");
        let (shelf, pages) = (shelf.unwrap_or_else(usual), Vec::new());
        Desk { setup, works: Vec::new(), trays: Vec::new(), shelf, pages, first: None, is_closed: false }
    }

    pub fn start_with(&mut self, saved: &Path, out: Option<PathBuf>, source: Option<PathBuf>) -> Result<()> {
        let work = self.add(Work { out, source, ..Work::of(saved) });
        self.first = Some(work);
        self.book(work).map(drop)
    }

    pub fn take_report(&mut self, report: &Path) -> Result<()> {
        (self.works, self.pages) = batch::read(report)?;
        Ok(())
    }

    fn add(&mut self, work: Work) -> usize {
        self.works.iter().position(|known| known.saved == work.saved).unwrap_or_else(|| {
            self.works.push(work);
            self.works.len() - 1
        })
    }

    fn work(&mut self, work: usize) -> Result<(&mut Work, &Setup)> {
        Ok((self.works.get_mut(work).context("there is no such document")?, &self.setup))
    }

    /// It is opened when it is first asked for.
    pub fn book(&mut self, number: usize) -> Result<&mut Book> {
        let (work, setup) = self.work(number)?;
        work.book(number, setup)
    }

    pub fn save(&mut self) -> Result<()> {
        self.works.iter_mut().map(Work::save).fold(Ok(()), Result::and)
    }

    pub fn tray(&self, tray: usize) -> Result<Arc<Tray>> {
        self.trays.get(tray).cloned().flatten().context("those files have been read already")
    }

    pub fn download(&mut self, work: usize, file: usize) -> Result<Download> {
        self.work(work)?.0.download(file)
    }

    pub fn answer(&mut self, question: Question) -> Result<Value> {
        match question {
            Question::Choices { work } => {
                let own = work.map(|work| self.work(work).map(|(work, _)| work.choices())).transpose()?;
                let mut form = own.unwrap_or_else(|| Recent::load().choices).form(&self.setup.export);
                (form["kinds"], form["largest"]) = (KINDS.into(), tray::LARGEST_FILE.into());
                form["shelf"] = std::path::absolute(&self.shelf)?.to_string_lossy().into();
                return Ok(form);
            }
            Question::List => return Ok(self.list()),
            Question::Tray => {
                self.trays.push(Some(Tray::on(&self.shelf)?.into()));
                return Ok(json!(self.trays.len() - 1));
            }
            Question::Read { tray, choices, how } => return self.read(tray, choices, &how),
            Question::ReadAgain { work } => self.work(work).and_then(|(work, setup)| work.read(setup, Vec::new()))?,
            Question::Choose { work, choices } => {
                self.work(work).and_then(|(work, setup)| work.choose(choices, setup))?
            }
            Question::Export { work, choices } => {
                ensure!(!choices.formats.is_empty(), "choose a format");
                let (work, setup) = self.work(work)?;
                work.choose(choices, setup)?;
                work.export(setup)?;
            }
            Question::Job { work } => return Ok(self.work(work)?.0.progress()),
            Question::Cancel { work } => self.work(work)?.0.cancel(),
            Question::Close => self.is_closed = true,
        }
        Ok(Value::Null)
    }

    fn list(&mut self) -> Value {
        let recent: Vec<usize> = Recent::load()
            .documents
            .iter()
            .filter(|path| path.is_file())
            .map(|path| self.add(Work::of(path)))
            .collect();
        let is_earlier = |number: &usize| self.works[*number].report.is_none() && !self.works[*number].is_new;
        let new = (0..self.works.len()).rev().filter(|number| self.works[*number].is_new);
        let of_batch = (0..self.works.len()).filter(|number| self.works[*number].report.is_some());
        let entry = |number: usize| {
            let work = &self.works[number];
            json!({ "work": number, "name": work.name, "folder": folder_of(&work.saved).to_string_lossy(), "isSaved": work.saved.is_file(),
                "canRead": !work.inputs.is_empty() && !work.is_new, "report": work.report, "job": work.progress() })
        };
        json!({
            "recent": new.chain(recent.into_iter().filter(is_earlier)).map(entry).collect::<Value>(),
            "batch": of_batch.map(entry).collect::<Value>(),
            "pages": self.pages,
        })
    }

    /// Returns a line for each file that cannot be read.
    fn read(&mut self, tray: usize, choices: Choices, how: &tray::Sorting) -> Result<Value> {
        choices.braille(&self.setup.export)?;
        let own = self.tray(tray)?;
        self.trays[tray] = None;
        let (documents, refusals) = own.sort(how)?;
        Recent::change(|recent| recent.choices = choices.clone());
        for tray::Shelved { saved, inputs } in documents {
            let number = self.add(Work::of(&saved));
            let (work, setup) = self.work(number)?;
            (work.inputs, work.is_new, work.password) = (inputs, true, how.password());
            work.choose(choices.clone(), setup)?;
            work.read(setup, how.arguments(&setup.read_arguments))?;
        }
        Ok(json!(refusals))
    }
}
