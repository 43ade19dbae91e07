//! Writes braille editions: BRF, PEF, eBraille, tactile sheets and a proof for sighted staff.
//!
//! `transcribe` turns a document into passages of cells, with `prose` for the words and `math` for the formulas.
//! `layout` sets the passages in lines, pages and volumes, and `formats` writes those out. A § is a section of the
//! Nemeth Code of 2022, and marks such as N5 or F7 name other rules in docs/braille-rules.md.

mod check;
mod formats;
mod glossary;
mod layout;
mod liblouis;
mod math;
mod piece;
mod prose;
mod settings;
mod transcribe;
mod ueb;

use mathlift_braille_tables::cells;
use mathlift_document::{Diagnostic, Document, Inline, Math};

pub use cells::{from_unicode, to_unicode};
pub use check::Misreading;
pub use formats::{BrfWriter, EbrailleWriter, PefWriter, ProofWriter, TactileWriter, sheets};
pub use layout::{Edition, Line, Page, Volume};
pub use mathlift_tactile::{Paper, Sheet};
pub use piece::Print;
use piece::joined;
pub use settings::{CELLS, LINES, Layout, MathCode, Settings};
use transcribe::Transcriber;

/// Lays a document out in volumes. `name` serves as the title of a document that has none.
pub fn edition(document: &Document, name: &str, settings: &Settings) -> Result<Edition, Diagnostic> {
    Transcriber::run(&transcribe::plain(document), settings, |transcriber| layout::edition(transcriber, name, true))
}

/// The same for an embosser, which needs no print beside the lines.
fn bare_edition(document: &Document, name: &str, settings: &Settings) -> Result<Edition, Diagnostic> {
    Transcriber::run(&transcribe::plain(document), settings, |transcriber| layout::edition(transcriber, name, false))
}

/// Prose in ASCII braille, on one line. None of it is taken for mathematics.
pub fn prose_cells(text: &str, settings: &Settings) -> Result<String, Diagnostic> {
    Transcriber::run(&Document::default(), settings, |transcriber| joined(&transcriber.added(text)))
}

/// The labels of a document's figures in ASCII braille, each on one line. One that has no words is in the mathematics
/// code, with no switch indicators.
pub fn label_cells(document: &Document, labels: &[&[Inline]], settings: &Settings) -> Result<Vec<String>, Diagnostic> {
    Transcriber::run(document, settings, |transcriber| {
        labels.iter().map(|label| joined(&transcriber.figure_label(label))).collect()
    })
}

/// A formula as a display has it, in ASCII braille, with no limit on its width and no switch indicators round it.
/// The rows of a matrix or system are parted by line ends.
pub fn formula_cells(math: &Math, settings: &Settings) -> Result<String, Diagnostic> {
    Transcriber::run(&Document::default(), settings, |transcriber| {
        let rows = transcriber.bare_display(math);
        rows.iter().flat_map(|row| layout::unlimited(row)).collect::<Vec<_>>().join("\n")
    })
}
