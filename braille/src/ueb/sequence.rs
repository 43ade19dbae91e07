//! One symbols-sequence: what stands between two blanks.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::contractions::Setting;
use super::passages::{NEIGHBOUR, Sign};
use super::symbols::{letter, needs_grade_1, symbol};
use super::words;
use crate::cells;

const DASHES: &str = "-‐‑‒–—―";
/// What may stand between a word and the blanks round it without ending its standing alone (RUEB 2.6).
const OPENERS: &str = "([{“‘\"'’«„";
const CLOSERS: &str = ",;:.…!?)]}”’\"'»";
/// Punctuation with no dot in the top row.
const LOWER: &str = ",;:.…!?“”‘’\"'-‐‑‒–—―";

pub fn translate(
    signs: &[Sign],
    is_contracted: bool,
    is_spelled: bool,
    define: &mut dyn FnMut(char) -> String,
) -> String {
    let print: Vec<char> = signs.iter().map(|sign| sign.print).collect();
    let mut sequence = Sequence { signs, print: &print, is_contracted, is_spelled, ..Sequence::default() };
    let mut at = 0;
    while at < signs.len() {
        sequence.indicate(&signs[at].before);
        at = match print[at] {
            print if letter(print).is_some() => sequence.letters(at),
            _ => sequence.sign(at, define),
        };
        sequence.indicate(&signs[at - 1].after);
    }
    sequence.out
}

#[derive(Default)]
struct Sequence<'a> {
    signs: &'a [Sign],
    print: &'a [char],
    is_contracted: bool,
    is_spelled: bool,
    out: String,
    /// Letters from a to j would be read as digits.
    in_number: bool,
    /// A number has set grade 1, until the next dash (RUEB 6.5).
    after_number: bool,
}

impl Sequence<'_> {
    fn indicate(&mut self, cells: &str) {
        self.out += cells;
        self.in_number &= cells.is_empty();
    }

    fn is_grade_2(&self) -> bool {
        self.is_contracted && !self.after_number
    }

    fn starts_word(&self, at: usize) -> bool {
        self.print[..at].iter().rfind(|print| !OPENERS.contains(**print)).is_none_or(|print| DASHES.contains(*print))
    }

    fn ends_word(&self, at: usize) -> bool {
        self.print[at..].iter().find(|print| !CLOSERS.contains(**print)).is_none_or(|print| DASHES.contains(*print))
    }

    /// Whether a word ends here, or after an ending such as 's or 'll.
    fn ends_with_apostrophe(&self, at: usize) -> bool {
        let ending: String = self.print[at..].iter().skip(1).take_while(|print| print.is_alphabetic()).collect();
        matches!(self.print.get(at), Some('\'' | '’'))
            && ["d", "ll", "re", "s", "t", "ve"].contains(&ending.to_lowercase().as_str())
            && self.ends_word(at + 1 + ending.len())
    }

    fn is_letter(&self, at: Option<usize>) -> bool {
        at.and_then(|at| self.print.get(at)).is_some_and(|&print| print.is_alphabetic() || is_combining_mark(print))
    }

    /// Writes the letters that start here, as far as the next indicator, and returns their end.
    fn letters(&mut self, start: usize) -> usize {
        let goes_on = |at: &usize| {
            letter(self.print[*at]).is_some()
                && self.signs[*at].before.is_empty()
                && self.signs[*at - 1].after.is_empty()
        };
        let end = start + 1 + (start + 1..self.print.len()).take_while(goes_on).count();
        let is_lower = |print: &char| LOWER.contains(*print);
        let previous = start.checked_sub(1);
        let is_part = self.is_letter(previous) || self.is_letter(Some(end));
        let setting = Setting {
            is_grade_2: self.is_grade_2(),
            may_contract: !self.is_spelled && !is_part,
            starts_word: self.starts_word(start),
            stands_alone: self.starts_word(start) && (self.ends_word(end) || self.ends_with_apostrophe(end)),
            touches_lower: previous.is_some_and(|at| is_lower(&self.print[at]))
                || self.print.get(end).is_some_and(is_lower),
            has_upper_neighbour: !self.print[..start].iter().chain(&self.print[end..]).all(is_lower),
            shows_capitals: !self.signs[start].in_capital_passage,
        };
        let cells = words::word(&self.print[start..end], setting);
        if self.in_number && cells.starts_with(|cell| matches!(cell, 'A'..='J')) {
            self.out.push(';');
        }
        // A grade 1 indicator goes before a capitals indicator.
        match (cells.strip_prefix(';'), self.out.strip_suffix(",,,")) {
            (Some(cells), Some(before)) => self.out = format!("{before};,,,{cells}"),
            _ => self.indicate(&cells),
        }
        self.in_number = false;
        end
    }

    /// Writes one sign that is not a letter, and returns its end.
    fn sign(&mut self, at: usize, define: &mut dyn FnMut(char) -> String) -> usize {
        let print = self.print[at];
        let precedes_digit = self.print.get(at + 1).is_some_and(char::is_ascii_digit);
        let starts_decimal =
            print == '.' && precedes_digit && (self.starts_word(at) || "$=+−".contains(self.print[at - 1]));
        if print.is_ascii_digit() || starts_decimal || (self.in_number && ".,".contains(print)) {
            self.out += if self.in_number { "" } else { "#" };
            self.out.push(if print == '.' {
                '4'
            } else if print == ',' {
                '1'
            } else {
                cells::upper_digit(print)
            });
            (self.in_number, self.after_number) = (true, true);
            return at + 1;
        }
        if print == NEIGHBOUR {
            return at + 1;
        }
        let parts: Vec<char> = print.nfkd().collect();
        let number = |part: &char| if part.is_ascii_digit() { cells::upper_digit(*part) } else { '/' };
        let cells = match (self.punctuation(at), print) {
            (Some(cells), _) => cells.to_string(),
            (_, '¼'..='¾' | '⅐'..='⅞') => format!("#{}", parts.iter().map(number).collect::<String>()),
            (_, '¹' | '²' | '³' | '⁰' | '⁴'..='⁹') => format!("9#{}", number(&parts[0])),
            (_, '₀'..='₉') => format!("5#{}", number(&parts[0])),
            _ => match parts[..] {
                [base, '\u{338}'] if symbol(base).is_some() => format!("{}@:", symbol(base).unwrap_or_default()),
                _ => define(print),
            },
        };
        if self.is_mistakable(at, &cells) {
            self.out.push(';');
        }
        self.indicate(&cells);
        if cells.trim_start_matches(['9', '5']).starts_with('#') && print.is_numeric() {
            self.after_number = true;
            self.in_number = self.is_letter(Some(at + 1));
        } else if cells.starts_with(['$', '_']) && cells.contains('$') && at + 1 < self.print.len() {
            self.out.push(':');
        }
        self.after_number &= !DASHES.contains(print);
        at + 1
    }

    /// Print uses one mark where braille has several (RUEB 7.6).
    fn punctuation(&self, at: usize) -> Option<&'static str> {
        let is_marked = |print: &char| print.is_alphanumeric() || *print == NEIGHBOUR;
        let is_final = at > 0 && self.ends_word(at + 1);
        let is_initial = self.starts_word(at) && at + 1 < self.print.len();
        Some(match self.print[at] {
            '"' if is_initial && self.print[at..].iter().any(is_marked) => "8",
            '"' if is_final => "0",
            '“' if !is_initial => "^8",
            '”' if !is_final => "^0",
            // After an s it is more often a possessive than the end of a quotation.
            '’' if is_final && (self.print[at - 1] != 's' || self.print[..at].contains(&'‘')) => ",0",
            other => return symbol(other),
        })
    }

    /// Whether a sign needs the grade 1 indicator to keep it from being read as something else (RUEB 5.2, 7.1, 7.5).
    fn is_mistakable(&self, at: usize, cells: &str) -> bool {
        let between_letters = self.is_letter(at.checked_sub(1)) && self.is_letter(Some(at + 1));
        match self.print[at] {
            '?' => self.starts_word(at),
            _ if !self.is_grade_2() => false,
            ',' | '!' => between_letters,
            ':' => between_letters || (self.starts_word(at) && self.is_letter(Some(at + 1))),
            ';' => between_letters || (self.starts_word(at) && (self.ends_word(at) || self.is_letter(Some(at + 1)))),
            '.' => self.starts_word(at) && self.is_letter(Some(at + 1)),
            _ => needs_grade_1(cells) || cells.starts_with(['9', '5']),
        }
    }
}
