//! How deeply a typed formula may nest.

use mathlift_document::Math;
use mathlift_document::xml::DEEPEST;

/// Leaves room in a saved document for the blocks round a formula, and for the two elements that a script takes.
pub const DEEPEST_FORMULA: usize = DEEPEST / 2 - 10;

pub fn depth(math: &Math) -> usize {
    1 + math.children().into_iter().map(depth).max().unwrap_or(0)
}
