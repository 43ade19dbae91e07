//! Where a word or formula stands, and how sure it is.

use mathlift_document::Reading;
use mathlift_formula::{Confidence, Item, extent};

use crate::original::Original;
use crate::spacing::is_line_break;

/// It is in doubt if it is less certain than `enough`.
pub fn reading(items: &[Item], confidence: Confidence, enough: f32, original: &dyn Original) -> Reading {
    let place = |line: &[Item]| {
        let mut marks = Vec::with_capacity(line.len());
        line.iter().for_each(|item| item.add_marks_to(&mut marks));
        original.place_of_marks(extent(line), &marks)
    };
    let places = items.chunk_by(|a, b| !is_line_break(a, b)).map(place).collect();
    Reading { places, doubt: confidence.doubt(enough, |rect| original.place(rect)), overrides: None }
}
