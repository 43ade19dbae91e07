//! The saved form of a document. `document.rng`, beside this crate's manifest, is its schema.

mod check;
mod element;
mod load;
mod load_figure;
mod load_inlines;
mod load_math;
mod names;
mod save;
mod save_figure;
mod save_inlines;
mod save_math;
mod tags;

pub use check::is_too_deep;
pub use element::LoadError;
pub use load::{load, load_part};
pub use names::Named;
pub use save::{save, save_version_1};

use crate::{Document, Job, WriteError, Writer};

pub const NAMESPACE: &str = "urn:mathlift:document";
pub const VERSION: u32 = 2;
/// Elements may nest this deep. Writers recurse, and no print comes near it.
pub const DEEPEST: usize = 120;

/// The `xml` format.
pub struct XmlWriter;

impl Writer for XmlWriter {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        std::fs::write(job.file("xml"), save(document))?;
        Ok(Vec::new())
    }
}
