//! Runs a worker, and runs it again without the page that ended it.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use super::Batch;
use super::record::Outcome;
use super::survey::Work;
use super::worker::Order;
use crate::draft::Draft;
use crate::report::warn;
use crate::watchdog::TRAIL;

/// Each try reads the document from its start.
const MOST_TRIES: usize = 40;

struct Crash {
    /// The pages that were being read.
    suspects: Vec<usize>,
    /// The worker gave up by itself, and knew on which page.
    is_admitted: bool,
    cause: String,
}

pub fn convert(batch: &Batch, work: &Work, mut jobs: usize) -> Result<Outcome> {
    let (mut left_out, mut last_suspects) = (Vec::new(), None);
    for _ in 0..MOST_TRIES {
        let crash = match attempt(batch, work, jobs, &left_out)? {
            Ok(outcome) => return Ok(outcome),
            Err(crash) => crash,
        };
        // A worker may be killed from outside, so a page must end it twice to be blamed.
        let is_proven = crash.is_admitted || last_suspects.as_ref() == Some(&crash.suspects);
        match crash.suspects[..] {
            [page] if is_proven && !left_out.contains(&page) => left_out.push(page),
            _ if is_proven => bail!("{}", crash.cause),
            _ => jobs = 1,
        }
        last_suspects = Some(crash.suspects);
    }
    bail!("too many of its pages crash, or go past the limit on time or memory")
}

fn attempt(batch: &Batch, work: &Work, jobs: usize, left_out: &[usize]) -> Result<Result<Outcome, Crash>> {
    let scratch = Draft::beside(&batch.output)?;
    let (reply, trail) = (scratch.path().join("reply"), scratch.path().join("trail"));
    let own = [format!("--jobs={jobs}"), format!("--join={}", work.stem)]
        .into_iter()
        .chain(left_out.iter().map(|page| format!("--leave-out={page}")));
    let mut arguments: Vec<OsString> =
        batch.settings.arguments.iter().cloned().chain(own).map(OsString::from).collect();
    arguments.extend(["--out".into(), batch.output.join(&work.folder).into(), "--".into()]);
    arguments.extend(work.files.iter().map(OsString::from));

    let mut child = Command::new(std::env::current_exe()?)
        .arg("work")
        .env(TRAIL, &trail)
        .current_dir(&batch.settings.folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    let (mut lifeline, said) = child.stdin.take().zip(child.stderr.take()).context("the worker has no pipes")?;
    // If the worker has died already, its status says so.
    let _ = writeln!(lifeline, "{}", serde_json::to_string(&Order { arguments, reply: reply.clone() })?);
    let mut admission = None;
    for line in BufReader::new(said).lines().map_while(Result::ok) {
        match line.strip_prefix("Stopped: ") {
            Some(cause) => admission = Some(cause.to_string()),
            None => warn(&line),
        }
    }
    let status = child.wait()?;
    if status.success() {
        return Ok(Ok(serde_json::from_slice(&std::fs::read(reply)?)?));
    }
    let suspects =
        std::fs::read_to_string(trail).unwrap_or_default().split(' ').filter_map(|page| page.parse().ok()).collect();
    Ok(Err(Crash {
        suspects,
        is_admitted: admission.is_some(),
        cause: admission.unwrap_or(format!("converting it crashed ({status})")),
    }))
}
