//! Made-up words, broken into lines.

use mathlift_symbols::Face;

use crate::dice::{chance, count, one_of, pick, within};
use crate::formula;
use crate::patch::Patch;
use crate::typeface::Type;

#[derive(Clone, Copy, PartialEq)]
pub enum Alignment {
    Justified,
    Ragged,
    Centred,
    Right,
}

/// How a paragraph is set.
#[derive(Clone, Copy)]
pub struct Setting {
    pub font: Type,
    /// In ems, from baseline to baseline.
    pub leading: f32,
    pub alignment: Alignment,
    pub hyphenates: bool,
    /// The share of its words that are formulas.
    pub math: f32,
    /// The share of its words that are names and numbers, as in a list of references.
    pub names: f32,
}

pub fn word() -> String {
    (0..pick(&[1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 10, 12]))
        .map(|_| one_of("eeeetttaaaoooiiinnnssrrhhlldcumfpgwybv"))
        .collect()
}

pub fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// The words of a heading or a label.
pub fn phrase(fewest: usize, most: usize) -> String {
    let is_title = chance(0.4);
    let words: Vec<String> = (0..count(fewest, most))
        .map(|at| if at == 0 || is_title { capitalised(&(word() + "e")) } else { word() })
        .collect();
    if chance(0.12) { words.join(" ").to_uppercase() } else { words.join(" ") }
}

impl Setting {
    pub fn with(self, font: Type) -> Setting {
        Setting { font, ..self }
    }

    pub fn aligned(self, alignment: Alignment) -> Setting {
        Setting { alignment, ..self }
    }

    pub fn sentences(self, words: usize) -> Vec<Patch> {
        let (font, mut starts_sentence) = (self.font, true);
        let next = |at: usize| {
            let is_last = at + 1 == words;
            let stop = if is_last {
                pick(&[".", ".", ".", "?", ":", ""])
            } else if chance(0.13 + self.names) {
                pick(&[".", ",", ","])
            } else {
                ""
            };
            let is_capital = std::mem::replace(&mut starts_sentence, stop == ".") || chance(self.names);
            match () {
                _ if at > 0 && chance(self.math) => {
                    let depth = pick(&[0, 0, 1, 1, 1, 2]);
                    let math = if chance(0.4) {
                        formula::equation(font, count(1, 2), depth)
                    } else {
                        formula::expression(font, 1, depth)
                    };
                    math.then(0.0, font.set(stop))
                }
                _ if chance(0.02 + self.names / 3.0) => font.set(&format!("{}{stop}", count(1, 2020))),
                _ if chance(0.004) => {
                    font.set(pick(&["page", "chapter", "margin", "leave", "blank", "print", "journal", "et al."]))
                }
                _ => {
                    let font = if chance(0.02) { font.in_face(pick(&[Face::Italic, Face::Bold])) } else { font };
                    font.set(&(if is_capital { capitalised(&word()) } else { word() } + stop))
                }
            }
        };
        (0..words).map(next).collect()
    }

    pub fn words_of(self, text: &str) -> Vec<Patch> {
        text.split(' ').map(|word| self.font.set(word)).collect()
    }

    /// `span` gives the left and right of a line from its number and its depth. What would pass `height` is left out.
    pub fn lines(self, words: Vec<Patch>, height: f32, span: impl Fn(usize, f32) -> (f32, f32)) -> Patch {
        let (size, space) = (self.font.size, self.font.advance(' '));
        let (mut block, mut words, mut baseline) =
            (Patch::default(), words.into_iter().peekable(), (0.75 - self.leading) * size);
        for number in 0.. {
            let ((left, right), mut line, mut used) = (span(number, baseline + self.leading * size), Vec::new(), 0.0);
            while let Some(word) = words.next_if(|word| line.is_empty() || used + word.width <= right - left) {
                used += word.width + space;
                line.push(word);
            }
            let is_last = words.peek().is_none();
            if !is_last && self.hyphenates && right - left - used > 1.8 * size {
                let start = self.font.set(
                    &(["a", "in", "pro", "cons"][(((right - left - used) / size) as usize).min(3)].to_string() + "-"),
                );
                used += start.width + space;
                line.push(start);
            }
            let top = line.iter().map(|word| word.top).fold(0.0, f32::min);
            baseline = (baseline + self.leading * size).max(block.bottom - top + 0.05 * size);
            if line.is_empty() || (baseline > height && number > 0) {
                break;
            }
            let (room, mut x, mut blank) = (right - left - used + space, left, space);
            match self.alignment {
                Alignment::Justified if !is_last && line.len() > 1 => blank += room / (line.len() - 1) as f32,
                Alignment::Centred => x += room / 2.0,
                Alignment::Right => x += room,
                _ => {}
            }
            for word in line {
                let width = word.width;
                block.put(word, x, baseline);
                x += width + blank;
            }
            block.bottom = block.bottom.max(baseline + 0.22 * size);
        }
        block
    }

    pub fn block(self, words: Vec<Patch>, width: f32) -> Patch {
        self.lines(words, f32::MAX, |_, _| (0.0, width))
    }

    /// About so many lines of it.
    pub fn text(self, lines: f32, width: f32) -> Patch {
        self.block(self.filling(lines, width), width)
    }

    pub fn filling(self, lines: f32, width: f32) -> Vec<Patch> {
        self.sentences((lines * width / (2.6 * self.font.size) * within(0.85, 1.15)) as usize + 1)
    }
}

/// A block with a label to the left of its first line.
pub fn labelled(label: Patch, hang: f32, body: Patch, size: f32) -> Patch {
    let (mut block, x) = (Patch::default(), hang.max(label.width + 0.3 * size));
    // A line has its own baseline; a block's first is under its top.
    let baseline = if body.top < -0.2 * size { 0.0 } else { 0.75 * size };
    block.put(label, 0.0, baseline);
    block.put(body, x, 0.0);
    block
}
