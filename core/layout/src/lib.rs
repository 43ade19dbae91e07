//! From the glyphs of pages to a document's blocks.
//!
//! [`lay_out`] works on one page, so pages can go in parallel. [`assemble`] joins them.

mod assemble;
mod columns;
mod display;
mod divide;
mod figures;
mod headings;
mod hyphens;
mod inlines;
mod lexicon;
mod line;

mod margins;
mod page;
mod paragraphs;
mod runs;
mod words;

pub use assemble::assemble;
pub use page::{LaidOut, Original, lay_out, lay_out_formula};
