//! How far into the document a reference or its target is.

use mathlift_document::BlockKind;
use mathlift_labels::Label;

/// Where a run of text stands in the document.
#[derive(Clone, Copy)]
pub struct Position {
    /// How many blocks come before it.
    pub block: usize,
    /// How many chief divisions have begun.
    pub division: usize,
}

impl Position {
    pub fn after(self, block: &BlockKind) -> Position {
        let starts_division = match block {
            BlockKind::Heading { level, content } => {
                *level == 1
                    || Label::of_heading(content).is_some_and(|label| label.depth() == 1 && label.word.is_some())
            }
            _ => false,
        };
        Position { block: self.block + 1, division: self.division + usize::from(starts_division) }
    }
}
