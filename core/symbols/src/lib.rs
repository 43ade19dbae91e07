//! The symbols of printed mathematics, and glyphs as they stand on a page.

pub mod box_index;
mod face;
mod glyph;
mod rect;
mod set_aside;
mod sheet;
mod standing;
mod table;

pub use box_index::BoxIndex;
pub use face::Face;
pub use glyph::{Glyph, MACRON, RULE, median};
pub use rect::Rect;
pub use set_aside::{SetAside, SetAsideReason};
pub use sheet::Sheet;
pub use standing::{Part, Standing};
pub use table::{FUNCTIONS_WITH_LIMITS, LATEX_FUNCTIONS, Role, Symbol};
