//! A part of a structure, such as a numerator.

use mathlift_document::Math;
use mathlift_symbols::Rect;

use crate::confidence::Confidence;
use crate::item::{Item, extent};
use crate::scripts;
use crate::tokens::formula;

/// Items made into one expression.
pub struct Subformula {
    pub math: Math,
    pub rect: Rect,
    pub confidence: Confidence,
    /// Its first full-sized item, which tells how it stands on a line.
    pub lead: Item,
}

impl Subformula {
    /// `items` must not be empty.
    pub fn of(items: Vec<Item>) -> Subformula {
        let mut row = scripts::attach(items);
        let ((math, confidence), rect) = (formula(&row), extent(&row));
        Subformula { math, rect, confidence, lead: row.swap_remove(0) }
    }
}
