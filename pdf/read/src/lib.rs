//! Reads a PDF: the glyphs of a born-digital page exactly, and any other page as a picture.

mod bitmap_glyph;
mod characters;
mod compounds;
mod drawing;
mod fonts;
mod identity;
mod math_or_prose;
mod navigation;
mod open;
mod paths;
mod picture;
mod sheet;
mod sizes;
mod tags;
mod type_piece;

pub use drawing::{Drawing, DrawnGlyph, DrawnImage, GlyphReader};
pub use hayro::hayro_syntax::Pdf;
pub use navigation::{Navigation, navigation};
pub use open::{OpenError, open};
pub use picture::{Picture, picture, picture_of};
pub use sheet::{DigitalPage, PageReader};
pub use tags::{Given, GivenFormula};
