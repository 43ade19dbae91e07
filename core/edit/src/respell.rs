//! Puts one symbol for another in a word or a formula.

use mathlift_document::{Face, Inline, Math};
use mathlift_notation::{latex, read_latex_over};

/// A doubted symbol may occur often, and each occurrence gives a choice.
const MOST_CHOICES: usize = 9;

#[derive(Clone, Copy)]
pub struct Respelling {
    pub read: char,
    /// `None` takes the symbol out.
    pub instead: Option<char>,
    /// `None` keeps the face.
    pub face: Option<Face>,
}

pub fn occurrences(inline: &Inline, character: char) -> usize {
    match inline {
        Inline::Word(word) | Inline::NoteMark { mark: word, .. } => word.text.matches(character).count(),
        Inline::Formula(formula) => formula.math.symbols().matches(character).count(),
        _ => 0,
    }
}

/// The other readings of something that is in doubt, likeliest first.
pub fn choices(inline: &Inline) -> Vec<Inline> {
    let mut found = Vec::new();
    for alternative in
        inline.reading().and_then(|reading| reading.doubt.as_ref()).iter().flat_map(|doubt| &doubt.alternatives)
    {
        let Some(read) = alternative.read.chars().next() else { continue };
        let respelling = Respelling { read, instead: alternative.instead.chars().next(), face: None };
        for which in 0..occurrences(inline, read).min(MOST_CHOICES) {
            let mut choice = inline.clone();
            respelling.apply(&mut choice, &|occurrence| occurrence == which);
            if !found.contains(&choice) {
                found.push(choice);
            }
        }
    }
    found.truncate(MOST_CHOICES);
    found
}

impl Respelling {
    /// Changes the occurrences, counted in reading order, that `is_meant` picks.
    pub fn apply(self, inline: &mut Inline, is_meant: &dyn Fn(usize) -> bool) {
        let (mut seen, before) = (0, inline.clone());
        let mut takes = |character: char| {
            seen += usize::from(character == self.read);
            character == self.read && is_meant(seen - 1)
        };
        match inline {
            Inline::Word(word) | Inline::NoteMark { mark: word, .. } => {
                word.text = self.in_text(&word.text, &mut takes)
            }
            Inline::Formula(formula) => {
                let before = formula.math.clone();
                self.in_math(&mut formula.math, &mut takes);
                // Reading it again joins digits into numbers and pairs brackets.
                if formula.math != before
                    && let Ok(again) = read_latex_over(&latex(&formula.math), &before)
                    && again.unknown.is_empty()
                {
                    formula.math = again.math;
                }
            }
            _ => {}
        }
        // A person's braille and wording were for the old symbol.
        if *inline != before
            && let Some(reading) = inline.reading_mut()
        {
            reading.overrides = None;
        }
    }

    fn in_text(self, text: &str, takes: &mut impl FnMut(char) -> bool) -> String {
        text.chars().filter_map(|own| if takes(own) { self.instead } else { Some(own) }).collect()
    }

    fn in_math(self, math: &mut Math, takes: &mut impl FnMut(char) -> bool) {
        let new = |face: Face| match self.instead {
            Some(digit @ '0'..='9') => Math::Number(digit.to_string()),
            Some(letter) if letter.is_alphabetic() => Math::Identifier(letter.to_string(), self.face.unwrap_or(face)),
            Some(sign) => Math::Operator(sign),
            None => Math::Row(Vec::new()),
        };
        match math {
            Math::Function(text) | Math::Text(text) => *text = self.in_text(text, takes),
            Math::Identifier(text, face) if text.contains(self.read) => {
                let letter = |own: char| if takes(own) { new(*face) } else { Math::Identifier(own.to_string(), *face) };
                *math = Math::row(text.chars().map(letter).collect());
            }
            Math::Number(text) if text.contains(self.read) => {
                let digit = |own: char| if takes(own) { new(Face::Italic) } else { Math::Number(own.to_string()) };
                *math = Math::row(text.chars().map(digit).collect());
            }
            Math::Operator(own) if takes(*own) => *math = new(Face::Italic),
            Math::Fenced { open, body, close } => {
                let opens = open.is_some_and(&mut *takes);
                self.in_math(body, takes);
                let closes = close.is_some_and(&mut *takes);
                if opens || closes {
                    let side = |fence: Option<char>, is_taken: bool| {
                        if is_taken { Some(new(Face::Italic)) } else { fence.map(Math::Operator) }
                    };
                    *math = Math::Row(
                        side(*open, opens)
                            .into_iter()
                            .chain(body.items().to_vec())
                            .chain(side(*close, closes))
                            .collect(),
                    );
                }
            }
            other => other.children_mut().into_iter().for_each(|child| self.in_math(child, takes)),
        }
    }
}
