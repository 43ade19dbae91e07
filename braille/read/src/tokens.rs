//! The text as one stream of what stands between blanks, with the switch indicators apart.

use std::rc::Rc;

use crate::formula::Slip;
use crate::line::Line;
use crate::ueb::{Kind, Marked};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Ueb,
    Nemeth,
    /// One word of UEB inside Nemeth.
    SingleWord,
    Opener,
    Closer,
}

/// What lies between a token and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gap {
    Nothing,
    #[default]
    Blank,
    LineEnd,
}

#[derive(Default)]
pub struct Token {
    pub cells: String,
    pub gap: Gap,
    pub part: Part,
    /// The lines that it starts and ends on, counted from 0 in the list of lines.
    pub line: usize,
    pub last_line: usize,
    /// One that lies outside the formula's own cells.
    pub slip: Option<Slip>,
    /// These two are for UEB.
    pub symbols: Rc<[Marked]>,
    pub kind: Kind,
}

impl Token {
    pub fn is_ueb(&self) -> bool {
        matches!(self.part, Part::Ueb | Part::SingleWord)
    }

    pub fn is_switch(&self) -> bool {
        matches!(self.part, Part::Opener | Part::Closer)
    }

    pub fn is_mathematical(&self) -> bool {
        !self.is_ueb() || self.kind.is_mathematical()
    }
}

pub const OPENER: &str = "_%";
pub const CLOSER: &str = "_:";
const SINGLE_WORD: &str = ",'";

pub fn tokens(lines: &[Line]) -> Vec<Token> {
    let (mut tokens, mut parts, mut in_nemeth) = (Vec::new(), Vec::new(), false);
    let no_symbols = Rc::<[Marked]>::default();
    for (at, line) in lines.iter().enumerate() {
        let mut gap = Gap::LineEnd;
        for (_, sequence) in line.sequences().filter(|(_, cells)| !is_filler(cells, line)) {
            split(sequence, &mut in_nemeth, &mut parts);
            for (part, cells) in parts.drain(..).filter(|(_, cells)| !cells.is_empty()) {
                let (cells, symbols, kind) = (cells.to_string(), no_symbols.clone(), Kind::default());
                tokens.push(Token { cells, gap, part, line: at, last_line: at, slip: None, symbols, kind });
                gap = Gap::Nothing;
            }
            gap = Gap::Blank;
        }
    }
    tokens
}

pub fn is_guide_dots(cells: &str) -> bool {
    cells.len() > 1 && cells.bytes().all(|cell| cell == b'"')
}

/// Guide dots and lines, which only lead the finger.
fn is_filler(cells: &str, line: &Line) -> bool {
    let is_rule = cells.len() > 5 && cells.starts_with("\"3") && cells.len() == line.cells.len() - line.indent();
    is_guide_dots(cells) || is_rule || (cells.len() > 4 && cells.bytes().all(|cell| cell == b'-') && line.spare < 6)
}

/// Punctuation may touch a switch indicator on its outer side, and a pupil's formula on its inner.
fn split<'a>(mut sequence: &'a str, in_nemeth: &mut bool, parts: &mut Vec<(Part, &'a str)>) {
    if !*in_nemeth && !sequence.contains('_') {
        return parts.push((Part::Ueb, sequence));
    }
    let opener = sequence.find(OPENER).filter(|&at| {
        let is_mentioned = sequence.starts_with(".=") || sequence.ends_with("_%]");
        !is_mentioned
            && (at == 0
                || (at + OPENER.len() == sequence.len() && !*in_nemeth)
                || sequence[..at].ends_with(['<', '8']) && !*in_nemeth)
    });
    if let Some(at) = opener {
        parts.extend([(Part::Ueb, &sequence[..at]), (Part::Opener, OPENER)]);
        (sequence, *in_nemeth) = (&sequence[at + OPENER.len()..], true);
    }
    let code = if *in_nemeth { Part::Nemeth } else { Part::Ueb };
    let word = sequence
        .trim_start_matches(['(', '8'])
        .strip_prefix(SINGLE_WORD)
        .filter(|word| *in_nemeth && !["", ".", "_"].contains(word));
    match (sequence.find(CLOSER).filter(|&at| at == 0 || *in_nemeth), word) {
        (Some(at), _) => {
            parts.extend([(code, &sequence[..at]), (Part::Closer, CLOSER)]);
            *in_nemeth = false;
            let after = &sequence[at + CLOSER.len()..];
            // A hyphen or a dash may join two formulas.
            match after.strip_suffix(OPENER) {
                Some(between) => {
                    parts.extend([(Part::Ueb, between), (Part::Opener, OPENER)]);
                    *in_nemeth = true;
                }
                None => parts.push((Part::Ueb, after)),
            }
        }
        (None, Some(word)) => {
            parts.extend([
                (code, &sequence[..sequence.len() - word.len() - SINGLE_WORD.len()]),
                (Part::SingleWord, word),
            ]);
        }
        (None, None) => parts.push((code, sequence)),
    }
}
