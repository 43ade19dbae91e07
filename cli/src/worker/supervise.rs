//! Runs a worker, and runs it again without the page that ended it.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use mathlift_pipeline::{Diagnostic, Task};

use super::protocol::{Event, Message, Order};
use crate::report;

/// Each try reads the document from its start.
const MOST_TRIES: usize = 40;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

pub struct Supervisor<'a> {
    /// Those of `mathlift convert`.
    pub arguments: Vec<OsString>,
    /// Where the paths among them start.
    pub folder: &'a Path,
    /// Whether [`Event::Counted`] is wanted.
    pub counts_pages: bool,
    /// Once this is true, the worker is ended and no other is started.
    pub is_interrupted: &'a dyn Fn() -> bool,
}

struct Crash {
    task: usize,
    /// The pages that were being read.
    suspects: Vec<usize>,
    /// The worker gave up by itself, and knew on which page.
    is_admitted: bool,
    cause: String,
}

/// Passes each event of a document on once, however many tries tell of it.
struct Relay<'a> {
    listen: &'a mut dyn FnMut(Event),
    earlier_tries: HashSet<String>,
    this_try: HashSet<String>,
}

impl Supervisor<'_> {
    /// `tasks` are the documents that the arguments name.
    pub fn convert(&self, tasks: &[Task], listen: &mut dyn FnMut(Event)) -> Result<()> {
        let (mut relay, mut next) = (Relay { listen, earlier_tries: HashSet::new(), this_try: HashSet::new() }, 0);
        while next < tasks.len()
            && let Some(crash) = self.attempt(&self.order(next..tasks.len()), &mut relay)?
        {
            let task = &tasks[crash.task];
            next = crash.task + 1;
            if let Some(cause) = self.recover(crash, &mut relay)? {
                (relay.listen)(Event::Failed(task.failure(Diagnostic::new(cause))));
            }
            relay.earlier_tries.clear();
        }
        Ok(())
    }

    fn order(&self, tasks: std::ops::Range<usize>) -> Order {
        let (arguments, counts_pages) = (self.arguments.clone(), self.counts_pages);
        Order { arguments, tasks, given_up: BTreeMap::new(), is_careful: false, counts_pages }
    }

    /// Tries one document until it is written. Returns the cause if it cannot be.
    fn recover(&self, mut crash: Crash, relay: &mut Relay) -> Result<Option<String>> {
        let (mut order, mut last_suspects) = (self.order(crash.task..crash.task + 1), None);
        for _ in 1..MOST_TRIES {
            // A worker may be killed from outside, so a page must end it twice to be blamed.
            let is_proven = crash.is_admitted || last_suspects.as_ref() == Some(&crash.suspects);
            match crash.suspects[..] {
                [page] if is_proven && !order.given_up.contains_key(&page) => {
                    drop(order.given_up.insert(page, crash.cause))
                }
                [] | [_] if is_proven => return Ok(Some(crash.cause)),
                _ => order.is_careful = true,
            }
            last_suspects = Some(crash.suspects);
            relay.earlier_tries.extend(relay.this_try.drain());
            let Some(again) = self.attempt(&order, relay)? else { return Ok(None) };
            crash = again;
        }
        Ok(Some("too many of its pages crash, or go past the limit on time or memory".into()))
    }

    fn attempt(&self, order: &Order, relay: &mut Relay) -> Result<Option<Crash>> {
        if (self.is_interrupted)() {
            return Ok(None);
        }
        let mut child = Command::new(std::env::current_exe()?)
            .arg("work")
            .current_dir(self.folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (mut lifeline, said) = child.stdin.take().zip(child.stdout.take()).context("the worker has no pipes")?;
        // If the worker has died already, its status says so.
        let _ = writeln!(lifeline, "{}", serde_json::to_string(order)?);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(said).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });

        let (mut task, mut suspects, mut admission) = (order.tasks.start, Vec::new(), None);
        loop {
            if (self.is_interrupted)() {
                // On Windows a program that the worker has started keeps its pipe open, so that is not waited for.
                child.kill()?;
                break;
            }
            let line = match lines.recv_timeout(BETWEEN_LOOKS) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            match serde_json::from_str(&line) {
                Ok(Message::Began(at)) => {
                    task = at;
                    relay.this_try.clear();
                }
                Ok(Message::Reading(pages)) => suspects = pages,
                Ok(Message::Overran { page, cause }) => (suspects, admission) = (Vec::from_iter(page), Some(cause)),
                Ok(Message::Event(_)) if relay.earlier_tries.contains(&line) => {}
                Ok(Message::Event(event)) => {
                    relay.this_try.insert(line);
                    (relay.listen)(event);
                }
                Err(_) => report::say(line),
            }
        }
        let status = child.wait()?;
        let is_admitted = admission.is_some();
        let cause = admission.unwrap_or(format!("converting it crashed ({status})"));
        Ok((!status.success() && !(self.is_interrupted)()).then_some(Crash { task, suspects, is_admitted, cause }))
    }
}
