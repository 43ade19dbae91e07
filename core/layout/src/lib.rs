//! From the glyphs of pages to a document's paragraphs, displays, tables and figures.
//!
//! [`lay_out`] works on one page, so pages can go in parallel. [`assemble`] joins them.

mod assemble;
mod columns;
mod display;
mod divide;
mod figures;
mod hyphens;
mod inlines;
mod lexicon;
mod line;
mod listing;
mod margins;
mod noise;
mod notes;
mod original;
mod page;
mod paragraphs;
mod passage;
mod region;
mod runs;
mod tables;
mod words;

pub use assemble::assemble;
pub use original::Original;
pub use page::{LaidOut, lay_out, lay_out_formula};
pub use passage::{BlockStyle, Passage};
pub use region::{RegionKind, lay_out_region};
