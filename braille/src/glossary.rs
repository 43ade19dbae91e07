//! What a volume must explain to its reader: special symbols, and what the transcriber did.

use std::collections::{BTreeSet, HashMap, HashSet};

use mathlift_braille_read::{Code, Legend};
pub use mathlift_braille_tables::NEXT_ROW;
use mathlift_document::{Document, Face};

use crate::math::usual_greek;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    Symbol { cells: String, meaning: String },
    NumberLine { cells: &'static str, meaning: &'static str },
    Note(&'static str),
}

/// Stands for ink in a formula that could not be read.
pub const UNREAD: char = '\u{f8e0}';

/// UEB's transcriber-defined print symbols, but for the first, which needs an indicator of its own.
const UEB_SYMBOLS: [&str; 6] = ["#?", "@#?", "^#?", "_#?", "\"#?", ".#?"];

#[derive(Default)]
pub struct Glossary {
    /// The entries needed since they were last taken.
    pub needed: BTreeSet<Entry>,
    /// All that has been defined so far, as a reader of the braille needs it.
    pub legend: Legend,
    /// The names of the rare signs that MathCAT has given.
    borrowed: HashMap<char, String>,
    /// Transcriber-defined symbols: the number of each in Nemeth or outside it, and its meaning.
    defined: [HashMap<char, (usize, String)>; 2],
    /// For each letter, the ornate faces that it has come in.
    faces: HashMap<char, Vec<Face>>,
    /// The Greek letters of the document's formulas.
    greek: HashSet<char>,
}

impl Glossary {
    pub fn of(document: &Document) -> Glossary {
        let symbols: String = document.all_formulas().iter().map(|formula| formula.math.symbols()).collect();
        let greek = symbols.chars().filter(|letter| matches!(letter, 'α'..='ϵ')).collect();
        Glossary { greek, ..Glossary::default() }
    }

    /// UEB has one form of each Greek letter. Another needs a symbol of its own if the document uses both, and ϖ
    /// always does, since nobody takes it for π.
    pub fn is_letter_apart(&self, letter: char) -> bool {
        letter == 'ϖ' || ("ϵϑϰϕϱ".contains(letter) && self.greek.contains(&usual_greek(letter)))
    }

    pub fn note(&mut self, note: &'static str) {
        self.needed.insert(Entry::Note(note));
    }

    /// Puts a symbol on the special symbols page.
    pub fn list(&mut self, cells: &str, meaning: &str) {
        self.needed.insert(Entry::Symbol { cells: cells.to_string(), meaning: meaning.to_string() });
    }

    /// A transcriber-defined symbol for a character that has no braille.
    pub fn define(&mut self, print: char, in_nemeth: bool) -> String {
        let defined = &mut self.defined[usize::from(in_nemeth)];
        let count = defined.len();
        let (number, name) = defined.entry(print).or_insert_with(|| (count, name(print)));
        let (cells, code) = match (in_nemeth, UEB_SYMBOLS.get(*number)) {
            (true, _) => (format!("$X{}", letters(*number)), " (Nemeth)"),
            (false, Some(cells)) => (cells.to_string(), ""),
            (false, None) => (format!("@${}:", letters(*number - UEB_SYMBOLS.len())), ""),
        };
        let meaning = format!("Transcriber-defined{code}: {name}");
        self.list(&cells, &meaning);
        self.legend.define(if in_nemeth { Code::Nemeth } else { Code::Ueb }, &cells, print);
        cells
    }

    /// Lists a sign that the code has, but that is too rare for a reader to be expected to know. A letter or digit
    /// of the mathematical alphabets is no such sign.
    pub fn borrow(&mut self, print: char, cells: String, in_nemeth: bool) -> String {
        if print.is_alphanumeric() && print > '\u{ffff}' {
            return cells;
        }
        let name = self.borrowed.entry(print).or_insert_with(|| name(print));
        let meaning = format!("Rare sign{}: {name}", if in_nemeth { " (Nemeth)" } else { "" });
        self.list(&cells, &meaning);
        self.legend.define(if in_nemeth { Code::Nemeth } else { Code::Ueb }, &cells, print);
        cells
    }

    /// UEB writes ornate letters as script, so a second face of the same letter needs a typeform of its own.
    pub fn ornate_typeform(&mut self, letter: char, cells: &str, face: Face) -> &'static str {
        let faces = self.faces.entry(letter).or_default();
        if !faces.contains(&face) {
            faces.push(face);
        }
        let typeform = ["@2", "@#2", "^#2"][faces.iter().position(|known| *known == face).unwrap_or(0)];
        self.legend.define_face(typeform.trim_end_matches('2'), letter, face);
        let face = match face {
            Face::Fraktur => "German",
            Face::Blackboard => "Blackboard bold",
            _ => "Script",
        };
        self.list(&format!("{typeform}{cells}"), &format!("{face} {letter}"));
        typeform
    }
}

/// Only the last letter comes from the first half of the alphabet, so no name begins another.
fn letters(number: usize) -> String {
    let mut name = vec![b'A' + (number % 13) as u8];
    let mut rest = number / 13;
    while rest > 0 {
        name.push(b'N' + ((rest - 1) % 13) as u8);
        rest = (rest - 1) / 13;
    }
    name.into_iter().rev().map(char::from).collect()
}

fn name(print: char) -> String {
    match print {
        UNREAD => return "print that could not be read".to_string(),
        NEXT_ROW => return "start of the next row".to_string(),
        '\u{30b}' => return "double acute accent on the next letter".to_string(),
        '\u{307}' => return "dot over the next letter".to_string(),
        '\u{323}' => return "dot under the next letter".to_string(),
        '\u{326}' => return "comma under the next letter".to_string(),
        '\u{328}' => return "hook under the next letter".to_string(),
        _ => {}
    }
    // The number lets the braille be read back into print.
    let number = format!("Unicode character number {}", u32::from(print));
    unicode_names2::name(print).map_or(number.clone(), |name| format!("{} ({number})", name.to_string().to_lowercase()))
}
