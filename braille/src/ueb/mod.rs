//! Literary Unified English Braille, written from *The Rules of Unified English Braille* (RUEB).

mod contractions;
mod fragment;
mod passages;
mod sequence;
mod symbols;
mod words;

use foldhash::HashMap;

pub use contractions::Setting;
pub use fragment::Fragment;
pub use symbols::{letter, needs_grade_1, symbol};
pub use words::word;

pub struct Translator {
    pub is_contracted: bool,
    /// The cells of each sequence so far that owed nothing to its neighbours. Most words of a book come again.
    known: HashMap<String, String>,
}

impl Translator {
    pub fn new(is_contracted: bool) -> Translator {
        Translator { is_contracted, known: HashMap::default() }
    }

    /// The cells of each fragment. They are taken together because capitals and emphasis run on from one to the next.
    /// `define` gives the cells for a character that UEB lacks.
    pub fn translate(&mut self, fragments: &[&Fragment], define: &mut dyn FnMut(char) -> String) -> Vec<String> {
        let mut cells = Vec::with_capacity(fragments.len());
        // No indicator reaches past a plain word, so what lies between two of them is marked by itself.
        for run in fragments.chunk_by(|left, right| left.plain_word().is_none() && right.plain_word().is_none()) {
            let word = run[0].plain_word();
            if let Some(known) = word.and_then(|word| self.known.get(word)) {
                cells.push(known.clone());
                continue;
            }
            for (fragment, signs) in run.iter().zip(passages::mark(run)) {
                cells.push(sequence::translate(&signs, self.is_contracted, fragment.is_spelled, define));
            }
            self.known.extend(word.map(str::to_string).zip(cells.last().cloned()));
        }
        cells
    }
}
