//! From the glyphs of pages to a document's paragraphs, displays, tables and figures.
//!
//! [`lay_out`] works on one page, so pages can go in parallel. [`assemble`] joins them.

mod abreast;
mod assemble;
mod bands;
mod blanks;
mod boxed;
mod column;
mod columns;
mod comments;
mod display;
mod divide;
mod expressions;
mod figures;
mod fused;
mod grid;
mod hyphens;
mod initials;
mod inlines;
mod item_labels;
mod labelled_systems;
mod ledger;
mod lexicon;
mod line;
mod listing;
mod lone_labels;
mod margins;
mod marks;
mod noise;
mod notes;
mod openings;
mod original;
mod other_scripts;
mod page;
mod paragraphs;
mod part;
mod passage;
mod phrases;
mod reading;
mod recurrence;
mod region;
mod runs;
mod scales;
mod slides;
mod spacing;
mod spatial;
mod tables;
mod ticks;
mod words;
mod wrap;

use mathlift_symbols::Sheet;

pub use assemble::assemble;
pub use figures::lettering;
pub use lexicon::{is_known, is_prose_word};
pub use mathlift_regions::Tag;
pub use original::Original;
pub use other_scripts::UNREADABLE;
pub use page::LaidOut;
pub use passage::{BlockStyle, Passage};
pub use region::{RegionKind, lay_out_region};

pub fn lay_out(sheet: &Sheet, original: &dyn Original) -> LaidOut {
    ledger::audited(sheet, original, page::lay_out)
}

/// Takes the whole sheet as one display.
pub fn lay_out_formula(sheet: &Sheet, original: &dyn Original) -> LaidOut {
    ledger::audited(sheet, original, page::lay_out_formula)
}
