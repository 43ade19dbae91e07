//! Reads the glyphs, rules and page images of a PDF.

mod drawing;
mod open;
mod picture;

pub use drawing::{Drawing, DrawnGlyph, DrawnImage, GlyphReader};
pub use hayro::hayro_syntax::Pdf;
pub use open::{OpenError, open};
pub use picture::{Picture, picture};
