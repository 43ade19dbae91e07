//! Literary Unified English Braille, written from *The Rules of Unified English Braille* (RUEB).

mod contractions;
mod passages;
mod sequence;
mod usage;
mod words;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use sequence::letter;
pub use words::{Setting, word};

use crate::cells;
use crate::prose::Fragment;

static SYMBOLS: LazyLock<HashMap<char, &str>> = LazyLock::new(|| cells::table(include_str!("symbols.txt")));

/// The cells of a sign, without any grade 1 indicator.
pub fn symbol(print: char) -> Option<&'static str> {
    SYMBOLS.get(&print).copied()
}

/// Whether a sign could be read as a contraction, or as a letter's neighbour, unless grade 1 is in force.
pub fn needs_grade_1(cells: &str) -> bool {
    cells.starts_with(['\\', '$', '7', '!']) || cells == ",*"
}

/// The cells of each fragment. They are taken together because capitals and emphasis run on from one to the next.
/// `define` gives the cells for a character that UEB lacks.
pub fn translate(fragments: &[Fragment], is_contracted: bool, define: &mut dyn FnMut(char) -> String) -> Vec<String> {
    let marked = passages::mark(fragments);
    let translated = |(fragment, signs): (&Fragment, Vec<passages::Sign>)| {
        sequence::translate(&signs, is_contracted, fragment.is_spelled, define)
    };
    fragments.iter().zip(marked).map(translated).collect()
}
