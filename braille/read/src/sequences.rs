//! Finds the symbols of the tokens that are in UEB, with the modes that run on from one to the next.

use std::rc::Rc;

use foldhash::HashMap;

use crate::formula::{Context, Slip};
use crate::front::Grade;
use crate::line::Line;
use crate::names;
use crate::tokens::{Gap, Part, Token};
use crate::ueb::{self, Indicator, Kind, Marked, Modes, Symbol};

const NO_GRADE_1: Slip = "A grade 1 indicator is missing, so by the rules some of this would be words";
const NO_TERMINATOR: Slip = "The grade 1 terminator is missing";

/// Joins what a continuation indicator has divided (RUEB 6.10).
pub fn join_continued(tokens: &mut Vec<Token>) {
    tokens.dedup_by(|token, last| {
        let is_continued = token.gap == Gap::LineEnd
            && last.is_ueb()
            && token.is_ueb()
            && last.cells.len() > 1
            && last.cells.ends_with('"');
        if is_continued && last.cells.ends_with("\"\"") {
            last.cells.truncate(last.cells.len() - 2);
            token.gap = Gap::Blank;
            return false;
        }
        if is_continued {
            last.cells.pop();
            last.cells += &token.cells;
            last.last_line = token.last_line;
        }
        is_continued
    });
}

pub fn read(tokens: &mut [Token], lines: &[Line], grade: Grade, context: &Context, is_word: &dyn Fn(&str) -> bool) {
    let is_terminated = terminated(tokens);
    let (mut modes, mut before) = (Modes::new(context.is_contracted), Vec::with_capacity(tokens.len()));
    // Most words have come before.
    let mut known = HashMap::default();
    for at in 0..tokens.len() {
        if let [.., last, token] = &mut tokens[..=at] {
            // Modes run on over a line end that stands for no blank.
            let is_operand = last.is_ueb() && last.kind != Kind::Word && last.kind != Kind::Sign;
            let is_runover = token.gap == Gap::LineEnd && is_operand && ueb::starts_with_operation(&token.cells);
            if !is_runover || last.symbols.last().is_some_and(|last| last.is_sign(".,;:?")) {
                modes.end_sequence();
            }
            if token.part == Part::Opener || lines[last.last_line..token.line].iter().any(Line::is_blank) {
                modes.end_emphasis();
            }
            if token.gap == Gap::LineEnd
                && !is_terminated[at]
                && (modes.in_grade_1_passage() || modes.in_numeric_passage)
            {
                last.slip = last.slip.or(modes.in_grade_1_passage().then_some(NO_TERMINATOR));
                modes.end_grade_1();
            }
        }
        before.push(modes);
        let precedes_opener = tokens.get(at + 1).is_some_and(|next| next.gap == Gap::Nothing);
        let token = &mut tokens[at];
        if token.is_ueb() {
            // What touches the opening indicator is not a word by itself.
            let cells = if precedes_opener && token.cells == "8" { "^8" } else { &token.cells };
            let touches = token.gap == Gap::Nothing && token.part == Part::Ueb;
            let (symbols, kind, after) = known.entry((cells.to_string(), touches, modes)).or_insert_with(|| {
                let symbols = ueb::symbols(cells, touches, &mut modes, context);
                let kind = Kind::of(&symbols, is_word);
                (Rc::<[Marked]>::from(symbols), kind, modes)
            });
            (token.symbols, modes) = (symbols.clone(), *after);
            token.kind = match *kind {
                // A passage is used where mathematics would need many indicators.
                Kind::Word | Kind::Number
                    if (before[at].in_grade_1_passage() || modes.in_grade_1_passage())
                        && !has_word(&token.symbols, is_word) =>
                {
                    Kind::Operand
                }
                kind => kind,
            };
        }
    }
    for at in (0..tokens.len()).filter(|_| context.is_contracted) {
        let is_sign = |other: usize| {
            tokens[other].kind == Kind::Sign
                && tokens[other].symbols.len() < 3
                && tokens[at.max(other)].gap == Gap::Blank
        };
        let is_beside_sign = (at > 0 && is_sign(at - 1)) || (at + 1 < tokens.len() && is_sign(at + 1));
        // As in "6 x 7", which would be "6 it 7".
        let is_times = at > 0
            && matches!(&tokens[at - 1..], [left, own, right, ..] if own.cells == "X" && left.kind == Kind::Number && right.kind == Kind::Number);
        if let Some(symbols) = in_grade_1(&tokens[at], is_beside_sign || is_times, before[at], context, is_word) {
            let token = &mut tokens[at];
            (token.kind, token.symbols) =
                (if is_times { Kind::Operand } else { Kind::of(&symbols, is_word) }, symbols.into());
            token.slip = token.slip.or((grade == Grade::Contracted).then_some(NO_GRADE_1));
        }
    }
}

fn has_word(symbols: &[Marked], is_word: &dyn Fn(&str) -> bool) -> bool {
    let is_word = |print: &str| print.len() > 3 || ueb::is_short_word(print) || (print.len() == 3 && is_word(print));
    symbols.iter().any(|marked| matches!(&marked.symbol, Symbol::Letters { print, .. } if is_word(print)))
}

/// For each token, whether a passage that is open before it has a terminator to come.
fn terminated(tokens: &[Token]) -> Vec<bool> {
    let mut is_ahead = false;
    let mut note = |token: &Token| {
        let could_have = token.is_ueb() && token.cells.bytes().any(|cell| cell == b';' || cell == b'#');
        let has = |indicators: [&str; 2]| could_have && indicators.iter().any(|cells| token.cells.contains(cells));
        is_ahead = !has([";;;", "##"]) && (is_ahead || has([";'", "#'"]));
        is_ahead
    };
    let mut is_terminated: Vec<bool> = tokens.iter().rev().map(&mut note).collect();
    is_terminated.reverse();
    is_terminated
}

/// Pupils leave out grade 1 indicators, so that x² reads as "xin2" and x = 3 as "it = 3". These are the symbols of
/// such a sequence as it was meant, if that makes a sound formula.
fn in_grade_1(
    token: &Token,
    is_beside_sign: bool,
    modes: Modes,
    context: &Context,
    is_word: &dyn Fn(&str) -> bool,
) -> Option<Vec<Marked>> {
    let contracted = || {
        token.symbols.iter().filter_map(|marked| match &marked.symbol {
            Symbol::Letters { print, contracted: Some(cells) } => Some((print, cells.trim_start_matches(','))),
            _ => None,
        })
    };
    contracted().next()?;
    let has_line =
        token.symbols.iter().any(|marked| matches!(marked.symbol, Symbol::Indicator(Indicator::FractionLine, _)));
    let has_number = token.symbols.iter().any(|marked| matches!(marked.symbol, Symbol::Number(_)));
    if !(is_beside_sign || has_line || has_number) {
        return None;
    }
    let is_suspect = |(print, cells): (&String, &str)| {
        let is_letters = cells.len() <= 3 && cells.bytes().all(|cell| cell.is_ascii_alphabetic());
        let is_name = names::is_function(print) || names::function_among(print).is_some();
        let is_known =
            ueb::is_short_word(print) || (print.len() > 2 && is_word(print) && !(cells.len() == 2 && has_number));

        // The indicator of a script after a function or a unit, as in cos²x and m².
        let has_script = cells.strip_suffix(['9', '5']).map(str::to_lowercase).is_some_and(|name| {
            has_number && (names::is_function(&name) || ["m", "cm", "mm", "km", "ft"].contains(&name.as_str()))
        });
        has_script
            || (is_letters && is_beside_sign)
            || (has_line && (cells.starts_with('(') || cells.ends_with(')')))
            || (!is_name && !is_known && (cells.len() <= 3 || cells.starts_with('%')))
    };
    contracted().find(|word| is_suspect(*word))?;
    let symbols = ueb::symbols(&token.cells, false, &mut Modes { is_uncontracted: true, ..modes }, context);
    (has_line || ueb::parse(symbols.clone(), context).slip.is_none()).then_some(symbols)
}
