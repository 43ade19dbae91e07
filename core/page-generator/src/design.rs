//! The choices that hold for a whole page.

use mathlift_symbols::Face;

use crate::dice::{chance, count, pick, weighted, within};
use crate::prose::{Alignment, Setting};
use crate::typeface::{Family, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum Genre {
    Paper,
    Mathematics,
    References,
    Magazine,
    Textbook,
    Exercises,
    Exam,
    Slide,
}

/// A way to write the labels of a list.
#[derive(Clone, Copy)]
pub struct Numbering {
    scheme: char,
    brackets: [&'static str; 2],
    pub face: Face,
}

#[derive(Clone, Copy)]
pub struct Design {
    pub genre: Genre,
    pub body: Setting,
    pub em: f32,
    /// A paragraph's indent, the blank between paragraphs, and how far the text of a list hangs.
    pub indent: f32,
    pub parting: f32,
    pub hang: f32,
    pub questions: Numbering,
    pub parts: Numbering,
    pub choices: Numbering,
    /// The share of displays that have a number.
    pub numbered: f32,
}

impl Numbering {
    fn random(schemes: &[char], brackets: &[[&'static str; 2]]) -> Numbering {
        Numbering {
            scheme: pick(schemes),
            brackets: pick(brackets),
            face: pick(&[Face::Roman, Face::Roman, Face::Bold]),
        }
    }

    pub fn label(self, value: usize) -> String {
        let count = match self.scheme {
            '1' => value.to_string(),
            'i' => ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"][(value - 1) % 8].to_string(),
            first => char::from(first as u8 + ((value - 1) % 26) as u8).to_string(),
        };
        [self.brackets[0], &count, self.brackets[1]].concat()
    }
}

impl Design {
    pub fn random() -> Design {
        use Genre::*;
        let genre = weighted(&[
            (1.5, Paper),
            (1.8, Mathematics),
            (0.5, References),
            (1.2, Magazine),
            (2.0, Textbook),
            (1.2, Exercises),
            (2.0, Exam),
            (1.4, Slide),
        ]);
        let family = weighted(&[
            (5.0, Family::Serif),
            (if genre == Slide { 15.0 } else { 2.5 }, Family::Sans),
            (0.5, Family::Typewriter),
        ]);
        let em = if genre == Slide { within(14.0, 28.0) } else { within(8.0, 12.5) };
        let is_school = matches!(genre, Exam | Slide | Exercises);
        let body = Setting {
            font: Type { family, face: Face::Roman, size: em, stretch: within(0.95, 1.25) },
            leading: if chance(0.22) { within(1.4, 2.1) } else { within(1.05, 1.4) },
            alignment: if chance(if is_school { 0.3 } else { 0.7 }) { Alignment::Justified } else { Alignment::Ragged },
            hyphenates: chance(0.5),
            math: match genre {
                Paper | Magazine | References => pick(&[0.0, 0.0, 0.02]),
                _ => within(0.0, 0.2),
            },
            names: pick(&[0.02, 0.05, 0.2]),
        };
        let is_indented = chance(if is_school { 0.15 } else { 0.65 });
        Design {
            genre,
            body,
            em,
            indent: if is_indented { within(0.8, 3.5) * em } else { 0.0 },
            parting: (body.leading - 0.97 + if is_indented && chance(0.7) { 0.0 } else { within(0.3, 1.4) }) * em,
            hang: within(1.3, 3.2) * em,
            questions: Numbering::random(
                &['1'],
                &[["", "."], ["", "."], ["", ""], ["", ")"], ["(", ")"], ["Q", "."], ["1.", ""]],
            ),
            parts: Numbering::random(&['a', 'a', 'i'], &[["(", ")"], ["(", ")"], ["", ")"], ["", "."]]),
            choices: Numbering::random(
                &['a', 'A', 'A', '1'],
                &[["(", ")"], ["(", ")"], ["", ")"], ["", "."], ["", ""]],
            ),
            numbered: pick(&[0.0, 0.2, 0.5, 0.9]),
        }
    }

    pub fn font(&self) -> Type {
        self.body.font
    }

    /// The same in other type, as in a box or a note.
    pub fn scaled(&self, factor: f32) -> Design {
        Design { body: self.body.with(self.font().scaled(factor)), em: self.em * factor, ..*self }
    }

    pub fn ems(&self, least: f32, most: f32) -> f32 {
        within(least, most) * self.em
    }

    pub fn first_question(&self) -> usize {
        let most = pick(&[1, 9, 60]);
        count(1, most)
    }
}
