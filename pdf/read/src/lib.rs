//! Reads the glyphs, rules and page images of a PDF.

mod drawing;

pub use drawing::{Drawing, DrawnGlyph, GlyphReader};
pub use hayro::hayro_syntax::Pdf;
