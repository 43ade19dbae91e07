//! Ends the program when a page takes too long or too much memory, since a decoder cannot be stopped from outside.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::report;

/// For each page that is being read. A compressed stream that expands without end meets this limit.
const MOST_MEMORY: usize = 2 << 30;
/// If this names a file, the places of the pages being read are kept in it, for whoever has to know after a crash.
pub const TRAIL: &str = "MATHLIFT_TRAIL";

struct Entry {
    /// Such as "page 3 of scan.pdf".
    name: String,
    number: Option<usize>,
    seconds: u64,
    started: Instant,
    memory_before: usize,
}

static WATCHED: Mutex<Vec<Entry>> = Mutex::new(Vec::new());

fn watched() -> MutexGuard<'static, Vec<Entry>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Only the program calls this: a library must not end its caller.
pub fn start() {
    std::thread::spawn(watch);
}

fn memory() -> usize {
    memory_stats::memory_stats().map_or(0, |used| used.physical_mem)
}

/// Work that is watched for as long as this lives.
pub struct Watched(Option<usize>);

impl Watched {
    /// `index` is the page's place in its file, and `number` its place in the book.
    pub fn page(file: &Path, index: usize, number: usize, seconds: u64) -> Watched {
        Watched::start(format!("page {} of {}", index + 1, file.display()), Some(number), seconds)
    }

    pub fn opening(file: &Path, seconds: u64) -> Watched {
        Watched::start(file.display().to_string(), None, seconds)
    }

    fn start(name: String, number: Option<usize>, seconds: u64) -> Watched {
        let mut all = watched();
        all.push(Entry { name, number, seconds, started: Instant::now(), memory_before: 0 });
        leave_trail(&all);
        Watched(number)
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let mut all = watched();
        if let Some(at) = all.iter().position(|entry| entry.number == self.0) {
            all.remove(at);
        }
        leave_trail(&all);
    }
}

fn leave_trail(entries: &[Entry]) {
    if let Some(path) = std::env::var_os(TRAIL) {
        let numbers: Vec<String> = entries.iter().filter_map(|entry| Some(entry.number?.to_string())).collect();
        // Without the trail a crash costs the file and not just its page, which is no reason to stop.
        let _ = std::fs::write(path, numbers.join(" "));
    }
}

fn watch() {
    loop {
        std::thread::sleep(Duration::from_millis(100));
        let (now, mut all) = (memory(), watched());
        all.iter_mut().filter(|entry| entry.memory_before == 0).for_each(|entry| entry.memory_before = now);
        let is_late = |entry: &Entry| entry.started.elapsed().as_secs() >= entry.seconds;
        let Some(at) =
            all.iter().position(|entry| is_late(entry) || now > entry.memory_before + MOST_MEMORY * all.len())
        else {
            continue;
        };
        let entry = &all[at];
        let cause = if is_late(entry) {
            format!("takes longer than the limit of {}", report::counted(entry.seconds as usize, "second"))
        } else {
            "needs more than the limit of 2 GB of memory".to_string()
        };
        let way_out = if entry.number.is_some() {
            "; leave it out with --pages, or use mathlift batch, which marks a gap and goes on"
        } else {
            ""
        };
        report::warn(&format!("Stopped: {} {cause}{way_out}", entry.name));
        leave_trail(&all[at..=at]);
        std::process::exit(1);
    }
}
