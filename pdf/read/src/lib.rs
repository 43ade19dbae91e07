//! Reads a PDF: the glyphs of a born-digital page exactly, and any other page as a picture.

mod annotations;
mod bitmap_glyph;
mod box_index;
mod characters;
mod circled;
mod compounds;
mod drawing;
mod fonts;
mod identity;
mod ledger;
mod math_or_prose;
mod navigation;
mod objects;
mod open;
mod pasted;
mod paths;
mod picture;
mod raster;
mod recorder;
mod second_look;
mod sheet;
mod sizes;
mod subpaths;
mod tags;
mod turned;
mod type_piece;
mod visibility;

pub use drawing::{Drawing, DrawnGlyph, DrawnImage, DrawnPath};
pub use recorder::GlyphReader;
pub use hayro::hayro_syntax::Pdf;
pub use navigation::{Navigation, navigation};
pub use open::{OpenError, open};
pub use picture::{Picture, picture, picture_of};
pub use sheet::{DigitalPage, PageReader};
pub use tags::{Given, GivenFormula, TaggedBlock};
