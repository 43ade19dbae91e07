//! Tells a slide from a page of a book.

use mathlift_symbols::Sheet;

use crate::original::Original;
use crate::part::Part;

/// Width over height: from 5:4 to a wide screen's.
const SHAPES: std::ops::Range<f32> = 1.24..1.85;
/// A slide's height in ems of its type. A worksheet turned on its side has 50 and more.
const HEIGHTS: std::ops::Range<f32> = 9.0..46.0;

/// Marks the blocks of a slide as such. No sentence runs from one slide to the next.
pub fn mark(parts: &mut [Part], sheet: &Sheet, original: &dyn Original) {
    let (width, height) = (sheet.extent.width(), sheet.extent.height());
    if original.is_exact() && SHAPES.contains(&(width / height)) && HEIGHTS.contains(&(height / sheet.em)) {
        for part in parts {
            (part.look.is_on_slide, part.runs_over, part.ends_sentence) = (true, false, true);
        }
    }
}
