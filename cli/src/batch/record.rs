//! What became of each document. Each has a file of its own, so that shards share nothing that they write.

use std::path::{Path, PathBuf};

use anyhow::Result;
use mathlift_files::{Draft, RECORDS};
use mathlift_pipeline::Diagnostic;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::survey::Work;
use crate::tally::PageCount;

/// Version 1 has no number, and its faults and notes are plain lines.
pub const VERSION: u64 = 2;

#[derive(Clone, Deserialize, Serialize)]
pub struct Record {
    #[serde(default)]
    pub version: u64,
    /// The hashes of the settings, of the inputs' dates, and of their content.
    pub settings: String,
    pub stamp: String,
    pub hash: String,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every format was written, though pages may be missing.
    Converted,
    Failed,
    Corrected,
    #[default]
    Waiting,
}

impl Status {
    pub fn words(self) -> &'static str {
        match self {
            Status::Converted => "converted",
            Status::Failed => "failed",
            Status::Corrected => "left alone, as someone has edited it",
            Status::Waiting => "waiting",
        }
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Outcome {
    pub status: Status,
    #[serde(deserialize_with = "diagnostics")]
    pub faults: Vec<Diagnostic>,
    /// What the writers had to say, such as which standard a PDF does not meet.
    #[serde(deserialize_with = "diagnostics")]
    pub notes: Vec<Diagnostic>,
    /// The names of its files and folders.
    pub written: Vec<String>,
    pub pages: Vec<PageCount>,
}

fn diagnostics<'a, D: Deserializer<'a>>(stored: D) -> Result<Vec<Diagnostic>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Line(String),
        Data(Diagnostic),
    }
    let loaded = |stored| match stored {
        Stored::Line(line) => Diagnostic::new(line),
        Stored::Data(diagnostic) => diagnostic,
    };
    Ok(Vec::deserialize(stored)?.into_iter().map(loaded).collect())
}

impl Outcome {
    pub fn failure(cause: Diagnostic) -> Outcome {
        Outcome { status: Status::Failed, faults: vec![cause], ..Outcome::default() }
    }
}

pub struct Records {
    output: PathBuf,
}

impl Records {
    pub fn open(output: &Path) -> Result<Records> {
        std::fs::create_dir_all(output.join(RECORDS).join("batch"))?;
        Ok(Records { output: output.to_path_buf() })
    }

    fn path(&self, work: &Work) -> PathBuf {
        self.output.join(RECORDS).join("batch").join(format!("{:016x}.json", work.key()))
    }

    /// Refuses a record of a later mathlift, whose work would otherwise be done again and replaced.
    pub fn check_version(&self, work: &Work) -> Result<(), Diagnostic> {
        let path = self.path(work);
        let stored = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        let Some(version) = stored.and_then(|stored| stored["version"].as_u64()).filter(|own| *own > VERSION) else {
            return Ok(());
        };
        let name = &work.name;
        let cause = format!(
            "the record of {name} is in version {version} of the format, and this mathlift reads up to {VERSION}"
        );
        Err(Diagnostic::hinted(cause, "update mathlift, or choose another folder for OUT").in_file(&path))
    }

    pub fn get(&self, work: &Work) -> Option<Record> {
        serde_json::from_slice(&std::fs::read(self.path(work)).ok()?).ok()
    }

    pub fn is_older_than(&self, work: &Work, file: &Path) -> bool {
        let date = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
        date(&self.path(work)) < date(file)
    }

    pub fn put(&self, work: &Work, record: &Record) -> Result<()> {
        Ok(Draft::beside(&self.output)?.put(&self.path(work), &serde_json::to_vec(record)?)?)
    }
}
