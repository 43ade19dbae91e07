//! Which code each token is in. Switch indicators are believed where they come in pairs. Pupils often leave them out,
//! and then the cells have to tell: most of Nemeth makes no sense as UEB.

use std::cell::RefCell;

use foldhash::HashMap;

use crate::formula::{Context, NEMETH_STAND_IN, Slip};
use crate::labels::label;
use crate::signs::upper_digit;
use crate::tokens::{Gap, Part, Token};
use crate::ueb::{self, Modes, Symbol};
use crate::{names, nemeth};

const NO_TERMINATOR: Slip = "The Nemeth terminator is missing, so it is not sure where this formula ends";
const NO_OPENER: Slip = "The opening Nemeth indicator is missing, so it is not sure where this formula starts";
/// So many words in a row, with a contraction among them, are not part of a formula whatever the indicators say.
const WORDS_OF_PROSE: usize = 3;

/// "know" has the cells of "less than", and an italic "which" those of "greater than or equal to".
const WORDS_OR_COMPARISONS: [&str; 2] = ["\"K", ".1:"];

/// What a sequence looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    /// Only Nemeth has such cells.
    Nemeth,
    Comparison,
    /// It makes a formula in Nemeth, and no word in UEB.
    Formula,
    /// It makes nothing in UEB, or only a few letters.
    Open,
    /// One letter, which may be a word.
    Letter,
    /// A word with the cells of a comparison, or the name of a function.
    Either,
    Word {
        is_contracted: bool,
    },
    /// A number or a sign of UEB.
    Ueb,
}

/// Returns whether Nemeth was found outside switch indicators.
pub fn settle(tokens: &mut [Token], context: &Context, is_word: &dyn Fn(&str) -> bool) -> bool {
    // Most sequences have come before.
    let known: RefCell<HashMap<String, Look>> = RefCell::default();
    let look = |token: &Token| {
        let mut known = known.borrow_mut();
        let earlier = known.get(&token.cells).copied();
        earlier.unwrap_or_else(|| *known.entry(token.cells.clone()).or_insert(look(&token.cells, context, is_word)))
    };
    let mut stretches = Vec::new();
    let mut start = 0;
    for end in (0..=tokens.len()).filter(|&at| tokens.get(at).is_none_or(Token::is_switch)) {
        let is_opened = start > 0 && tokens[start - 1].part == Part::Opener;
        let is_closed = tokens.get(end).is_some_and(|token| token.part == Part::Closer);
        if !(is_opened && is_closed) || has_prose(&tokens[start..end], &look) {
            stretches.push((start..end, is_opened, is_closed));
        }
        start = end + 1;
    }
    // One odd sequence among many of UEB's signs does not make a book Nemeth.
    let unswitched = || stretches.iter().flat_map(|(range, ..)| &tokens[range.clone()]);
    let sure = unswitched().filter(|token| is_nemeth(&token.cells) || token.cells == ".K").count();
    let ueb_signs = unswitched().filter(|token| has_ueb_sign(&token.cells)).count();
    let is_loose = 4 * sure > ueb_signs;
    let (mut is_found, count) = (false, tokens.len());
    for (range, is_opened, is_closed) in
        stretches.into_iter().filter(|(_, is_opened, is_closed)| is_loose || *is_opened || *is_closed)
    {
        let is_last = range.end == count;
        let tokens = &mut tokens[range];
        let mut looks: Vec<Look> = tokens.iter().map(look).collect();
        find_comparisons(tokens, &mut looks);
        let in_nemeth = in_nemeth(tokens, &looks, is_opened, is_closed);
        for (token, &is_nemeth) in tokens.iter_mut().zip(&in_nemeth).filter(|(token, _)| token.part != Part::SingleWord)
        {
            token.part = if is_nemeth { Part::Nemeth } else { Part::Ueb };
        }
        let first_end = in_nemeth.iter().take_while(|is_nemeth| **is_nemeth).count();
        let last_start = tokens.len() - in_nemeth.iter().rev().take_while(|is_nemeth| **is_nemeth).count();
        is_found |= in_nemeth
            .iter()
            .take(if is_closed { last_start } else { usize::MAX })
            .skip(if is_opened { first_end } else { 0 })
            .any(|is_nemeth| *is_nemeth);
        // Where a formula ends with its line, nothing is left to guess.
        let is_within_line = |at: usize| at > 0 && tokens.get(at).is_some_and(|token| token.gap != Gap::LineEnd);
        let (ends_unsurely, starts_unsurely) = (is_within_line(first_end), is_within_line(last_start));
        if is_opened && first_end > 0 && (ends_unsurely || !is_last) {
            tokens[first_end - 1].slip = Some(NO_TERMINATOR);
        }
        if is_closed && last_start < tokens.len() && (starts_unsurely || !is_opened) {
            tokens[last_start].slip = Some(NO_OPENER);
        }
    }
    is_found
}

fn has_prose(tokens: &[Token], look: &dyn Fn(&Token) -> Look) -> bool {
    let may_be_word = |token: &Token| token.part == Part::Nemeth && !token.cells.contains(['#', '.', '^']);
    tokens.split(|token| !may_be_word(token)).filter(|run| run.len() >= WORDS_OF_PROSE).any(|run| {
        let looks: Vec<Look> = run.iter().map(look).collect();
        looks.windows(WORDS_OF_PROSE).any(|looks| {
            looks.iter().all(|look| matches!(look, Look::Word { .. }))
                && looks.contains(&Look::Word { is_contracted: true })
        })
    })
}

/// "know" is "less than" where it stands between operands, unless they are lone letters in a line of words.
fn find_comparisons(tokens: &[Token], looks: &mut [Look]) {
    let mut start = 0;
    for line in tokens.chunk_by(|_, token| token.gap != Gap::LineEnd) {
        let looks = &mut looks[start..start + line.len()];
        let has_words = looks.iter().any(|look| matches!(look, Look::Word { .. }));
        for at in
            (1..line.len().saturating_sub(1)).filter(|&at| WORDS_OR_COMPARISONS.contains(&line[at].cells.as_str()))
        {
            let neighbours = [looks[at - 1], looks[at + 1]];
            let are_operands = !neighbours.iter().any(|look| matches!(look, Look::Word { .. } | Look::Ueb));
            if are_operands && (neighbours != [Look::Letter; 2] || !has_words) && line[at - 1].cells != ",I" {
                looks[at] = Look::Comparison;
            }
        }
        start += line.len();
    }
}

fn has_ueb_sign(cells: &str) -> bool {
    cells == "\"7" || cells.contains('#') && ["\"6#", "\"-#", "\"8#"].iter().any(|sign| cells.contains(sign))
}

/// A numeral with digits in the lower part of the cell, or a fraction's indicators round one.
fn is_nemeth(cells: &str) -> bool {
    let has_numeral = cells.match_indices('#').any(|(at, _)| {
        let is_typeform = cells[..at].ends_with(['@', '^', '_', '"', '.']);
        match cells.as_bytes()[at + 1..] {
            [b'1' | b'4', next, ..] if upper_digit(next).is_some() => false,
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => !is_typeform,
            _ => false,
        }
    });
    let is_fraction = cells.split_once('?').and_then(|(_, rest)| rest.split_once('/')).is_some_and(|(above, below)| {
        let is_ended = below
            .match_indices('#')
            .any(|(at, _)| below.as_bytes().get(at + 1).copied().and_then(upper_digit).is_none());
        is_ended && !above.ends_with(['.', '_'])
    });
    (has_numeral || is_fraction || cells.contains(NEMETH_STAND_IN)) && !cells.starts_with(".=")
}

fn look(cells: &str, context: &Context, is_word: &dyn Fn(&str) -> bool) -> Look {
    if is_nemeth(cells) || (cells.ends_with("_4") && cells.len() > 2 && label(cells).is_some()) {
        return Look::Nemeth;
    }
    if WORDS_OR_COMPARISONS.contains(&cells) || (cells.len() > 2 && names::is_function(&cells.to_lowercase())) {
        return Look::Either;
    }
    let symbols = ueb::symbols(cells, false, &mut Modes::new(context.is_contracted), context);
    let words = || {
        symbols.iter().filter_map(|marked| {
            if let Symbol::Letters { print, contracted } = &marked.symbol {
                Some((print, contracted.is_some()))
            } else {
                None
            }
        })
    };
    let is_prose = symbols.iter().all(|marked| {
        matches!(marked.symbol, Symbol::Letters { .. } | Symbol::Note(_)) || marked.is_sign(".,;:?!-—'“”‘’()[]")
    });
    let is_known = |print: &String| {
        (print.len() > 2 && is_word(print)) || ueb::is_short_word(print) || print == "a" || print == "I"
    };
    let is_short = |run: &str| {
        run.len() <= 2
            || names::is_function(&run.to_lowercase())
            || names::function_among(&run.to_lowercase()).is_some()
    };
    let has_no_word = cells.split(|cell: char| !cell.is_ascii_alphabetic()).all(is_short);
    let letters = cells.trim_start_matches([';', ',']).trim_end_matches(',');
    match () {
        () if letters.len() == 1 && letters.starts_with(char::is_alphabetic) => {
            if cells.starts_with(';') || cells.ends_with(',') { Look::Open } else { Look::Letter }
        }
        () if matches!(cells.as_bytes(), [b'-', b'A'..=b'Z']) => Look::Formula,
        () if cells.len() > 2 && letters.len() == 3 && letters.as_bytes()[1] == b'-' && has_no_word => Look::Formula,
        () if is_prose && words().count() > 0 && words().all(|(print, _)| is_known(print)) => {
            let is_spelled = cells.trim_matches([',', '1', '4']).bytes().all(|cell| cell.is_ascii_alphabetic());
            Look::Word { is_contracted: !is_spelled && words().any(|(_, is_contracted)| is_contracted) }
        }
        () if nemeth::starts_with_comparison(cells) && !cells.starts_with(['\\', ':']) => Look::Comparison,
        () if has_ueb_sign(cells) || symbols.iter().any(|marked| matches!(marked.symbol, Symbol::Number(_))) => {
            Look::Ueb
        }
        () if !has_no_word => {
            if is_prose {
                Look::Word { is_contracted: false }
            } else {
                Look::Open
            }
        }
        () if is_formula(cells, context) => Look::Formula,
        () => Look::Open,
    }
}

/// Whether cells make a sound formula that has an operation, a script, a root or brackets.
fn is_formula(cells: &str, context: &Context) -> bool {
    let inner = cells.get(1..cells.len().saturating_sub(1)).unwrap_or_default();
    let has_structure =
        inner.contains(['+', '-', '^', '(', '*']) || cells.starts_with(['(', '>']) || cells.contains(".K");
    has_structure && {
        let parsed = nemeth::read(cells, true, context);
        (parsed.slip.is_none() || cells.contains(".K")) && (!parsed.has_lone_bracket() || cells.ends_with(','))
    }
}

/// Starts from what is surely Nemeth, and spreads to the neighbours that belong with it.
fn in_nemeth(tokens: &[Token], looks: &[Look], is_opened: bool, is_closed: bool) -> Vec<bool> {
    let mut in_nemeth: Vec<bool> =
        looks.iter().map(|look| matches!(look, Look::Nemeth | Look::Comparison | Look::Formula)).collect();
    in_nemeth.iter_mut().take(usize::from(is_opened)).for_each(|first| *first = true);
    in_nemeth.iter_mut().rev().take(usize::from(is_closed)).for_each(|last| *last = true);
    let is_sign = |at: usize| looks[at] == Look::Comparison;
    let draws = |from: usize, to: usize| {
        let is_on_line = tokens[from.max(to)].gap != Gap::LineEnd;
        let is_function =
            |at: usize| looks[at] == Look::Either && !WORDS_OR_COMPARISONS.contains(&tokens[at].cells.as_str());
        let is_digits = |cells: &str| !cells.is_empty() && cells.bytes().all(|cell| cell.is_ascii_digit());
        // A remainder, which would be "rather" and a mark.
        let is_remainder = match tokens[to].cells.strip_prefix('R') {
            Some("") => tokens.get(to + 1).is_some_and(|next| is_digits(&next.cells)),
            Some(rest) => is_digits(rest),
            None => tokens[from].cells == "R" && is_digits(&tokens[to].cells),
        };
        let is_in_pair = tokens[from].cells.ends_with(',')
            && tokens[from].cells.matches('(').count() > tokens[from].cells.matches(')').count();
        let wants_next = is_function(from)
            || is_remainder
            || is_in_pair
            || tokens[from].cells.ends_with(['+', '-', '*'])
            || tokens[from].cells.ends_with(char::is_alphabetic)
                && names::function_among(&tokens[from].cells.to_lowercase()).is_some();
        let is_name = |cells: &str| {
            cells.len() > 1
                && names::is_function(
                    &cells.trim_start_matches(|cell: char| !cell.is_ascii_alphabetic()).to_lowercase(),
                )
        };
        match looks[to] {
            _ if !is_on_line => false,
            Look::Ueb => is_sign(from) && !has_ueb_sign(&tokens[to].cells) && label(&tokens[to].cells).is_none(),
            _ if is_sign(from) || (from < to && (wants_next || is_name(&tokens[from].cells))) => true,
            Look::Either => is_function(to) && to < from,
            Look::Open => {
                from < to
                    || !tokens[to].cells.ends_with(['3', '4'])
                    || label(&tokens[to].cells).is_none() && tokens[to].cells.len() < 3
            }
            Look::Letter => {
                from < to
                    && tokens[from].cells.ends_with(',')
                    && tokens.get(to + 1).is_none_or(|next| next.gap == Gap::LineEnd)
            }
            _ => false,
        }
    };
    for _ in 0..2 {
        (1..tokens.len()).for_each(|at| in_nemeth[at] |= in_nemeth[at - 1] && draws(at - 1, at));
        (1..tokens.len()).rev().for_each(|at| in_nemeth[at - 1] |= in_nemeth[at] && draws(at, at - 1));
    }
    in_nemeth
}
