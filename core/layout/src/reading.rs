//! Where a word or formula stands, and how sure it is.

use mathlift_document::Reading;
use mathlift_formula::{Confidence, Item, Subject, extent};

use crate::original::Original;
use crate::spacing::is_line_break;

/// What is less certain than this is marked. Less is asked of a word, because sense repairs a slip.
fn enough(subject: Subject, is_exact: bool) -> f32 {
    match subject {
        Subject::Formula if is_exact => 0.85,
        Subject::Formula | Subject::Number if !is_exact => 0.91,
        _ => 0.6,
    }
}

pub fn reading(items: &[Item], confidence: Confidence, subject: Subject, original: &dyn Original) -> Reading {
    let place = |line: &[Item]| {
        let mut marks = Vec::with_capacity(line.len());
        line.iter().for_each(|item| item.add_marks_to(&mut marks));
        original.place_of_marks(extent(line), &marks)
    };
    let places = items.chunk_by(|a, b| !is_line_break(a, b)).map(place).collect();
    let confidence = if original.is_exact() { confidence } else { confidence.calibrated(subject) };
    let enough = enough(subject, original.is_exact());
    Reading { places, doubt: confidence.doubt(enough, |rect| original.place(rect)), overrides: None }
}
