//! Windows lets no program replace a file that another has open.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

/// Windows' numbers for its refusals.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
/// Virus scanners and indexers open each new file for a moment. These are the waits for them, in milliseconds.
const WAITS: [u64; 5] = [10, 40, 150, 400, 900];

fn is_among(error: &io::Error, numbers: &[i32]) -> bool {
    cfg!(windows) && error.raw_os_error().is_some_and(|number| numbers.contains(&number))
}

/// Whether another program, such as Word, keeps the file from being changed.
pub fn is_in_use(path: &Path) -> bool {
    cfg!(windows) && File::options().append(true).open(path).is_err_and(|error| is_among(&error, &[SHARING_VIOLATION]))
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut waits = WAITS.into_iter();
    loop {
        match fs::rename(from, to) {
            Err(error) if is_among(&error, &[ACCESS_DENIED, SHARING_VIOLATION]) => match waits.next() {
                Some(wait) => std::thread::sleep(Duration::from_millis(wait)),
                None => return Err(io::Error::new(error.kind(), "it is open in another program, or read-only")),
            },
            other => return other,
        }
    }
}
