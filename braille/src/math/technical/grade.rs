//! Numeric mode, and the lightest grade 1 indicators that keep a formula from being read as words (U3).

use crate::cells;
use crate::piece::{Array, BraillePiece, Joint, Kind, Rank};
use crate::ueb::{self, Setting};

/// A single indicator serves only this near the start. Later, the reader has begun to read a word.
const EARLY: usize = 3;

pub struct Symbol {
    pub form: Form,
    pub has_blank: bool,
    pub joint: Joint,
}

pub enum Form {
    /// Latin letters that are not a word.
    Letters(Vec<char>),
    Word(Vec<char>),
    ForeignLetter(String),
    /// Print digits, with their points, commas, blanks and fraction line.
    Number(String),
    Sign {
        cells: String,
        needs_grade_1: bool,
    },
    Typeform(&'static str),
    TypeformEnd(&'static str),
    Array(Box<Array>),
}

impl Symbol {
    fn is_sign(&self, signs: &[&str]) -> bool {
        matches!(&self.form, Form::Sign { cells, .. } if signs.contains(&cells.as_str()))
    }

    pub fn is_operation(&self) -> bool {
        self.is_sign(&["\"6", "\"-", "\"8", "\"/", "\"4", "\"<", "(", "./", "<", "%"])
    }

    pub fn is_point(&self) -> bool {
        self.is_sign(&["4"])
    }

    fn is_letter(&self) -> bool {
        matches!(self.form, Form::Letters(_) | Form::Word(_) | Form::ForeignLetter(_))
    }
}

fn stands_alone(sequence: &[Symbol], at: usize) -> bool {
    let opens = |symbol: &Symbol| symbol.is_sign(&["\"<", ".<", "_<"]) || matches!(symbol.form, Form::Typeform(_));
    let closes = |symbol: &Symbol| symbol.is_sign(&["\">", ".>", "_>", "1", "2", "3", "4", "6", "444", ""]);
    sequence[..at].iter().all(opens) && sequence[at + 1..].iter().all(closes)
}

/// The symbols of a sequence that need grade 1. A number sets it for the rest.
fn needs(sequence: &[Symbol]) -> Vec<usize> {
    let follows_letter =
        |at: usize| sequence[..at].iter().rfind(|symbol| !symbol.is_sign(&[""])).is_some_and(Symbol::is_letter);
    let needs = |&at: &usize| match &sequence[at].form {
        Form::Sign { needs_grade_1: true, .. } => true,
        Form::Sign { cells, .. } if matches!(cells.as_str(), "1" | "2" | "3" | "6") => {
            follows_letter(at) && sequence.get(at + 1).is_some_and(Symbol::is_letter)
        }
        // After a letter, these Greek ones are the groupsigns "ound", "ance", "sion", "less" and "ount".
        Form::ForeignLetter(cells) => follows_letter(at) && [".D", ".E", ".N", ".S", ".T"].contains(&cells.as_str()),
        _ => false,
    };
    (0..sequence.len()).take_while(|&at| !matches!(sequence[at].form, Form::Number(_))).filter(needs).collect()
}

/// An equation that needs grade 1 after its first blank is one passage.
fn is_passage(sequences: &[&[Symbol]]) -> bool {
    let is_equation =
        sequences.iter().any(|sequence| matches!(sequence[0].joint, Joint::Math { rank: Rank::Comparison, .. }));
    let is_query = |sequence: &[Symbol]| matches!(sequence, [sign] if sign.is_sign(&["8"]));
    is_equation && sequences.iter().skip(1).any(|sequence| !is_query(sequence) && !needs(sequence).is_empty())
}

fn takes_word_indicator(sequence: &[Symbol]) -> bool {
    let length = |symbol: &Symbol| match &symbol.form {
        Form::Letters(letters) | Form::Word(letters) => letters.len(),
        _ => 1,
    };
    match needs(sequence)[..] {
        [] => false,
        [only] => sequence[..only].iter().map(length).sum::<usize>() >= EARLY,
        _ => true,
    }
}

pub fn write(symbols: Vec<Symbol>, is_contracted: bool) -> Vec<BraillePiece> {
    let is_array = |symbol: &Symbol| matches!(symbol.form, Form::Array(_));
    let sequences: Vec<&[Symbol]> = symbols.chunk_by(|left, right| !right.has_blank && !is_array(left)).collect();
    // The rows of a matrix would break into any mode that is wider than a symbol.
    let may_set_mode = is_contracted && !symbols.iter().any(is_array);
    let is_passage = may_set_mode && is_passage(&sequences);
    let mut pieces: Vec<BraillePiece> = Vec::new();
    for sequence in sequences {
        let (start, is_word) = (pieces.len(), may_set_mode && !is_passage && takes_word_indicator(sequence));
        write_sequence(sequence, is_contracted && !is_passage && !is_word, &mut pieces);
        if is_word {
            pieces[start].cells.insert_str(0, ";;");
        }
    }
    if is_passage {
        pieces[0].cells.insert_str(0, ";;;");
        pieces.last_mut().into_iter().for_each(|last| last.cells += ";'");
    }
    pieces
}

fn write_sequence(sequence: &[Symbol], mut is_grade_2: bool, pieces: &mut Vec<BraillePiece>) {
    let needs = needs(sequence);
    let (mut in_number, mut in_capitals) = (false, false);
    for (at, symbol) in sequence.iter().enumerate() {
        let is_last = at + 1 == sequence.len();
        let mut cells = match &symbol.form {
            Form::Letters(print) | Form::Word(print) => {
                let is_alone = stands_alone(sequence, at);
                let may_contract = matches!(symbol.form, Form::Word(_));
                let setting = Setting {
                    is_grade_2,
                    may_contract,
                    starts_word: is_alone,
                    stands_alone: is_alone,
                    has_upper_neighbour: true,
                    shows_capitals: true,
                    ..Setting::default()
                };
                ueb::word(print, setting)
            }
            Form::Number(digits) => format!("#{}", digits.chars().map(numeric).collect::<String>()),
            Form::Sign { cells, .. } if cells.is_empty() => continue,
            // A shape runs on to the next blank, unless it is ended.
            Form::Sign { cells, .. }
                if cells.trim_start_matches('_').starts_with('$') && !is_last && !cells.ends_with([':', '[']) =>
            {
                format!("{cells}:")
            }
            Form::Sign { cells, .. } | Form::ForeignLetter(cells) => cells.clone(),
            Form::TypeformEnd(_) if is_last => continue,
            Form::Typeform(cells) | Form::TypeformEnd(cells) => cells.to_string(),
            Form::Array(_) => String::new(),
        };
        let reads_as_digit = in_number && cells.starts_with(|cell| matches!(cell, 'A'..='J'));
        if reads_as_digit || (is_grade_2 && needs.contains(&at)) || (cells == "8" && sequence.len() == 1) {
            cells.insert(0, ';');
        }
        if in_capitals && symbol.is_letter() && !cells.trim_start_matches(';').starts_with(',') {
            cells.insert_str(0, ",'");
        }
        let mut piece = BraillePiece::new(cells, Kind::Math, symbol.joint, symbol.has_blank);
        // The line may end in what looks like a word, or the two parts like separate expressions (U4).
        let is_sign =
            matches!(symbol.joint, Joint::Math { rank: Rank::Comparison | Rank::Operation | Rank::FractionLine, .. });
        if !symbol.has_blank && (!is_sign || (is_grade_2 && at == 1 && sequence[0].is_letter())) {
            piece.continuation = "\"";
        }
        if let Form::Array(array) = &symbol.form {
            piece.array = Some(array.clone());
        }
        pieces.push(piece);
        in_number = matches!(symbol.form, Form::Number(_)) || (in_number && symbol.is_sign(&["1", "4"]));
        in_capitals = matches!(&symbol.form, Form::Letters(print) if matches!(print[..], [.., 'A'..='Z', 'A'..='Z']));
        is_grade_2 &= !in_number;
    }
}

fn numeric(print: char) -> char {
    match print {
        '0'..='9' => cells::upper_digit(print),
        '.' => '4',
        ',' => '1',
        '/' => '/',
        _ => '"',
    }
}
