//! The ends of runs of text.

use mathlift_document::Inline;

pub const END_MARKS: [&str; 3] = ["□", "■", "∎"];

/// What follows a label, without the blank between.
pub fn after(content: &[Inline], length: usize) -> &[Inline] {
    content[length..].strip_prefix(&[Inline::Space]).unwrap_or(&content[length..])
}
