//! The symbols that a transcriber has defined for one book.

use foldhash::HashMap;
use mathlift_document::Face;

use crate::signs::{Code, Signs};

/// In cells.
const LONGEST_SYMBOL: usize = 16;

#[derive(Default)]
pub struct Legend {
    signs: [HashMap<String, char>; 2],
    /// The cells that those begin with.
    first_cells: Vec<u8>,
    /// The signs whose cells already meant another, and that one.
    namesakes: HashMap<char, char>,
    /// By the cells of a typeform indicator and the letter that it is used with.
    faces: HashMap<(String, char), Face>,
}

impl Legend {
    pub fn define(&mut self, code: Code, cells: &str, sign: char) {
        let usual = Signs::of(code).starting(cells).find(|(symbol, _)| *symbol == cells).map(|(_, usual)| usual);
        let is_letters = cells.trim_start_matches([',', '.']).bytes().all(|cell| cell.is_ascii_alphanumeric());
        let read = match usual {
            Some(usual) => usual,
            None if is_letters => return,
            None => *self.signs[code as usize].entry(cells.to_string()).or_insert(sign),
        };
        self.namesakes.insert(sign, read);
        self.first_cells.extend(cells.bytes().next().filter(|first| !self.first_cells.contains(first)));
    }

    pub(crate) fn namesake(&self, sign: char) -> char {
        self.namesakes.get(&sign).copied().unwrap_or(sign)
    }

    /// UEB has one indicator for all ornate type, so a book says which it means.
    pub fn define_face(&mut self, indicator: &str, letter: char, face: Face) {
        self.faces.insert((indicator.to_string(), letter), face);
    }

    /// The length of the defined symbol that `cells` start with, and its sign.
    pub(crate) fn starting(&self, code: Code, cells: &str) -> Option<(usize, char)> {
        cells.bytes().next().filter(|first| self.first_cells.contains(first))?;
        let signs = &self.signs[code as usize];
        (1..=cells.len().min(LONGEST_SYMBOL)).rev().find_map(|length| Some((length, *signs.get(&cells[..length])?)))
    }

    pub(crate) fn face(&self, indicator: &str, letter: char) -> Option<Face> {
        self.faces.get(&(indicator.to_string(), letter)).copied()
    }
}
