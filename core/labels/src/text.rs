//! Running text as the words that a reader sees.

use std::ops::Range;

use mathlift_document::{Inline, Style, plain_text};
use unicode_normalization::UnicodeNormalization;

/// What stands between two blanks.
pub struct Chunk {
    /// Among the inlines.
    pub range: Range<usize>,
    pub text: String,
    /// That of its first word, if it has letters or digits outside a formula.
    pub style: Option<Style>,
}

pub fn chunks(content: &[Inline]) -> impl Iterator<Item = Chunk> {
    let mut start = 0;
    content.split(|inline| *inline == Inline::Space).filter_map(move |run| {
        let range = start..start + run.len();
        start = range.end + 1;
        let style = run.iter().find_map(|inline| match inline {
            Inline::Word(word) if word.text.contains(char::is_alphanumeric) => Some(word.style),
            _ => None,
        });
        Some(Chunk { range, text: plain_text(run), style }).filter(|chunk| !chunk.text.is_empty())
    })
}

impl Chunk {
    pub fn has(&self, test: fn(Style) -> bool) -> bool {
        self.style.is_some_and(test)
    }

    pub fn is_in_capitals(&self) -> bool {
        self.has(|style| style.small_caps)
            || (self.text.contains(char::is_uppercase) && !self.text.contains(char::is_lowercase))
    }
}

/// The share of the prose letters of `content` that are in chunks which pass the test.
pub fn share(content: &[Inline], test: impl Fn(&Chunk) -> bool) -> f32 {
    let (mut passed, mut all) = (0, 0);
    for chunk in chunks(content).filter(|chunk| chunk.style.is_some()) {
        let letters = chunk.text.chars().filter(|letter| letter.is_alphabetic()).count();
        all += letters;
        passed += if test(&chunk) { letters } else { 0 };
    }
    passed as f32 / all.max(1) as f32
}

/// Only the letters, in lower case and without accents.
pub fn folded(text: &str) -> String {
    let mut letters = if text.is_ascii() { text.to_string() } else { text.replace('ß', "ss").nfkd().collect() };
    letters.retain(|letter| letter.is_ascii_alphabetic());
    letters.make_ascii_lowercase();
    letters
}

/// Takes the first `length` inlines from `content`, and the blank after them.
pub fn take_start(content: &mut Vec<Inline>, length: usize) -> Vec<Inline> {
    let start = content.drain(..length).collect();
    let blanks = content.iter().take_while(|inline| **inline == Inline::Space).count();
    content.drain(..blanks);
    start
}

pub fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the pattern is valid")
}
