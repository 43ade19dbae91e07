//! Reading for the commands that go on from a saved document.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::protocol::Event;
use super::supervise::Supervisor;
use crate::options::{self, ReadingOptions};
use crate::report;

pub struct Saved {
    pub path: PathBuf,
    pub has_missed_pages: bool,
}

/// Reads `file` into a saved document in `folder`, and warns of what is noted on the way.
pub fn read_and_save(file: &Path, folder: &Path, reading: &ReadingOptions) -> Result<Saved> {
    let last: [OsString; 5] = ["--to=xml".into(), "--out".into(), folder.into(), "--".into(), file.into()];
    let arguments = [reading.arguments(), reading.arguments_for_one_file(), last.into()].concat();
    let tasks = options::parse(&arguments)?.tasks();
    let (mut path, mut failure, mut has_missed_pages) = (None, None, false);
    let supervisor = Supervisor { arguments, folder: ".".as_ref(), counts_pages: false, is_interrupted: &|| false };
    supervisor.convert(&tasks, &mut |event| {
        has_missed_pages |= matches!(event, Event::MissedPage(_));
        match event {
            Event::Failed(cause) => failure = Some(cause),
            Event::Wrote(written) => path = Some(PathBuf::from(written)),
            Event::MissedPage(told) | Event::Noted(told) => report::warn(told),
            _ => {}
        }
    })?;
    match failure {
        Some(cause) => Err(cause.into()),
        None => Ok(Saved { path: path.context("nothing was read")?, has_missed_pages }),
    }
}
