//! From the glyphs of pages to a document's paragraphs, displays, tables and figures.
//!
//! [`lay_out`] works on one page, so pages can go in parallel. [`assemble`] joins them.

mod assemble;
mod blanks;
mod column;
mod columns;
mod display;
mod divide;
mod figures;
mod grid;
mod hyphens;
mod inlines;
mod item_labels;
mod lexicon;
mod line;
mod listing;
mod margins;
mod marks;
mod noise;
mod notes;
mod original;
mod page;
mod paragraphs;
mod part;
mod passage;
mod region;
mod runs;
mod slides;
mod spatial;
mod tables;
mod words;

pub use assemble::assemble;
pub use original::Original;
pub use page::{LaidOut, lay_out, lay_out_formula};
pub use passage::{BlockStyle, Passage};
pub use region::{RegionKind, lay_out_region};
