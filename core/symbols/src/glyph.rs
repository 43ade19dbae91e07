//! A printed character, as a page reader hands it to layout and the formula parser.

use crate::{Face, Rect, Standing};

/// The character of fraction bars and other horizontal rules.
pub const RULE: char = '─';
/// A bar that a font drew as an accent. `¯` is a rule that seems to be an overline, and may yet be a fraction's.
pub const MACRON: char = 'ˉ';

/// A printed character. All lengths on a page are in one unit, with the lines of print level.
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    pub character: char,
    pub face: Face,
    /// Around its ink.
    pub rect: Rect,
    pub baseline: f32,
    /// The em of its type.
    pub size: f32,
    /// The chance that it is in a script or another part of a formula that is set small.
    pub small: f32,
    /// The chance that it belongs to a formula.
    pub math: f32,
    /// It is in a program or an address, where even "=" is no mathematics.
    pub is_program_text: bool,
    /// A line is drawn through it.
    pub is_struck: bool,
    /// The chance that a blank stands before it.
    pub word_start: f32,
    /// The chance that `character` is right.
    pub certainty: f32,
    /// The chance that `face` is right, taking faces together that mean the same in a formula.
    pub face_certainty: f32,
    /// What else it may be, likeliest first. `None` stands for a speck.
    pub candidates: Vec<(Option<char>, f32)>,
    /// `None` leaves its place in a formula to be found by rule.
    pub standing: Option<Standing>,
}

impl Glyph {
    /// Upright prose at the start of a word, of which there is no doubt.
    pub fn sure(character: char, rect: Rect, baseline: f32, size: f32) -> Glyph {
        Glyph {
            character,
            face: Face::Roman,
            rect,
            baseline,
            size,
            small: 0.0,
            math: 0.0,
            is_program_text: false,
            is_struck: false,
            word_start: 1.0,
            certainty: 1.0,
            face_certainty: 1.0,
            candidates: Vec::new(),
            standing: None,
        }
    }
}

/// The middle value, or `None` if there are none.
pub fn median<T: Copy + Into<f64>>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    let middle = values.len() / 2;
    (!values.is_empty())
        .then(|| *values.select_nth_unstable_by(middle, |a, b| f64::total_cmp(&(*a).into(), &(*b).into())).1)
}
