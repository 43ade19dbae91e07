//! The symbols of printed mathematics, and glyphs as they stand on a page.

mod face;
mod glyph;
mod rect;
mod table;

pub use face::Face;
pub use glyph::{Glyph, MACRON, RULE, Sheet, median};
pub use rect::Rect;
pub use table::{FUNCTIONS_WITH_LIMITS, LATEX_FUNCTIONS, Role, Symbol};
