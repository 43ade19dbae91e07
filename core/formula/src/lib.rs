//! The formula parser: from placed glyphs to a tree. It does not care where the glyphs came from.
//!
//! 1. [`compose`] builds whatever stands over and under: long arrows, accents, fractions, radicals, limits, matrices.
//!    Where a scan's parser has said what holds each glyph, it follows that; elsewhere it goes by rule.
//! 2. [`lines`] sorts the resulting items into lines, and gives each base its scripts.
//! 3. [`formula`] makes a tree of a stretch of a line: numbers, names, words and paired fences.

mod accent;
mod arrows;
mod compose;
mod confidence;
mod diacritics;
mod doubt_model;
mod fences;
mod fraction;
mod full_size_scripts;
mod holders;
mod item;
mod limits;
mod lines;
mod matrix;
mod names;
mod pool;
mod radical;
mod scripts;
mod short_words;
mod slanted_fraction;
mod subformula;
mod token;
mod tokens;
mod vectors;

pub use compose::compose;
pub use confidence::Confidence;
pub use doubt_model::Subject;
pub use item::{BLANK_BOX, BLANK_LINE, Body, Item, extent};
pub use lines::lines;
pub use names::is_function_name;
pub use short_words::{is_short_word, is_suffix};
pub use tokens::formula;
