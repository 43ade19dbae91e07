//! What layout needs of the page that a sheet was read from.

use mathlift_document::{Image, Math, Place};
use mathlift_symbols::Rect;

/// The page that a sheet was read from.
pub trait Original {
    /// Where a box of the sheet is on the page.
    fn place(&self, rect: Rect) -> Place;
    /// A picture of a box of the sheet.
    fn picture(&self, rect: Rect) -> Option<Image>;
    /// Whether its glyphs were given rather than recognised.
    fn is_exact(&self) -> bool;
    /// The formula that the page itself says is in this box, give or take `slack` on each side.
    fn given_formula(&self, _rect: Rect, _slack: f32) -> Option<Math> {
        None
    }
}
