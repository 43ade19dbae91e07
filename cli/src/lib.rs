//! Reads printed mathematics into a [`Document`], which the writers of the other `mathlift-` crates take.
//!
//! ```
//! use mathlift_document::{Job, Writer};
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))?;
//! let folder = tempfile::tempdir()?;
//! let read = mathlift::read(&["samples/squares.pdf".into()], folder.path(), &())?;
//! assert!(read.faults.is_empty());
//! assert_eq!(mathlift_notation::latex(&read.document.all_formulas()[1].math), "S_n");
//!
//! let job = Job { folder: folder.path(), stem: "squares", sources: &[], progress: &() };
//! mathlift_braille::BrfWriter(Default::default()).write(&read.document, &job)?;
//! assert!(job.file("brf").exists());
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

mod batch;
mod convert;
mod debug;
mod doubts;
mod draft;
mod formats;
mod input;
mod interruption;
mod learn;
mod options;
mod output;
mod profile;
#[doc(hidden)]
pub mod program;
mod report;
mod respell;
mod review;
mod sources;
mod speak;
mod voice;
mod watchdog;

use std::path::{Path, PathBuf};

pub use input::Read;
pub use mathlift_document::{Document, Progress};

/// Reads one file of any kind that `mathlift convert` takes, or several scans as one book, on rayon's threads.
/// The document names its sources as seen from `folder`.
pub fn read(paths: &[PathBuf], folder: &Path, progress: &dyn Progress) -> anyhow::Result<Read> {
    input::Input::open(paths, None)?.read(&Default::default(), folder, progress)
}
