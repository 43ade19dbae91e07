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
//!
//! [`pipeline`] has the rest: settings for reading, corrections, every format by name, and errors as data.

mod batch;
mod convert;
mod doubts;
mod download;
mod interruption;
mod learn;
mod options;
#[doc(hidden)]
pub mod program;
mod report;
mod review;
mod speak;
mod tally;
mod watchdog;
mod worker;

use std::path::{Path, PathBuf};

pub use mathlift_document::{Document, Progress};
pub use mathlift_pipeline as pipeline;

/// What came of [`read`].
pub struct Read {
    pub document: Document,
    /// A line for each page that is missing from it.
    pub faults: Vec<String>,
}

/// Reads one file of any kind that `mathlift convert` takes, or several scans as one book, on rayon's threads.
/// The document names its sources as seen from `folder`.
pub fn read(paths: &[PathBuf], folder: &Path, progress: &dyn Progress) -> anyhow::Result<Read> {
    let settings = pipeline::ReadSettings::default();
    let read = pipeline::Input::open(paths, &settings)?.read(&settings, folder, progress)?;
    Ok(Read { document: read.document, faults: read.faults.iter().map(ToString::to_string).collect() })
}
