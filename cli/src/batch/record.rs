//! What became of each document. Each has a file of its own, so that shards share nothing that they write.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::survey::Work;
use crate::draft::{Draft, RECORDS};

#[derive(Clone, Deserialize, Serialize)]
pub struct Record {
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
    pub faults: Vec<String>,
    /// What the writers had to say, such as which standard a PDF does not meet.
    pub notes: Vec<String>,
    /// The names of its files and folders.
    pub written: Vec<String>,
    pub pages: Vec<PageCount>,
}

impl Outcome {
    pub fn failure(cause: String) -> Outcome {
        Outcome { status: Status::Failed, faults: vec![cause], ..Outcome::default() }
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct PageCount {
    /// As printed, where it is.
    pub label: String,
    pub words: usize,
    pub formulas: usize,
    pub doubts: usize,
    pub gaps: usize,
    /// A JPEG in Base64, for the worst few of a document.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thumbnail: Option<String>,
}

impl PageCount {
    /// Greater is worse.
    pub fn rank(&self) -> (usize, usize) {
        (self.gaps, self.doubts)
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
