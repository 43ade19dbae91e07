//! The document tree that every reader makes and every writer takes, and its saved form.

mod block;
mod document;
pub mod import;
mod inline;
mod math;
pub mod sample;
mod walk;
mod writer;
pub mod xml;

pub use block::{
    Block, BlockKind, BrailleBreak, Cell, DisplayRow, Figure, Image, ImageFormat, Item, Statement, StatementKind, Table,
};
pub use document::{Document, Facts, Page, Source};
pub use inline::{Alternative, Doubt, Formula, Gap, Inline, Overrides, Place, Reading, Style, Word, plain_text};
pub use math::{Alignment, Math};
pub use mathlift_symbols::{Face, Rect};
pub use writer::{Job, Progress, WriteError, Writer};
