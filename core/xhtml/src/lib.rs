//! The pages and elements that HTML, EPUB, DAISY 2.02 and eBraille have in common, and how each spells them.

mod elements;
mod flavour;
mod page;

pub use elements::{Role, cell, meta, metas, style_sheet};
pub use flavour::{EPUB_NAMESPACE, Flavour};

/// The CSS that draws the enclosures and the spatial work of formulas.
pub const SCHOOL_MATH_STYLE: &str = include_str!("school_math.css");
