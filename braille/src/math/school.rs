//! Blanks and spatial work, as the signs and tables that every code can write.

use std::borrow::Cow;

use mathlift_document::{BlankShape, Math};

use super::parts::LONG_DASH;
use crate::MathCode;

/// A ruled blank is the code's sign of omission, and a box is the shape.
pub fn in_signs(math: &Math, code: MathCode) -> Cow<'_, Math> {
    if !math.any(&|part| matches!(part, Math::Blank(_) | Math::Spatial(_))) {
        return Cow::Borrowed(math);
    }
    let mut math = math.plain();
    math.change(&mut |part| match part {
        Math::Blank(BlankShape::Line) => *part = Math::Operator(if code == MathCode::Nemeth { LONG_DASH } else { '_' }),
        Math::Blank(BlankShape::Box) => *part = Math::Operator('□'),
        _ => {}
    });
    Cow::Owned(math)
}
