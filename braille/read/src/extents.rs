//! Where the formulas of a passage start and end, when they are in UEB.

use std::ops::Range;

use crate::tokens::{Gap, Token};
use crate::ueb::{self, Kind, Marked, Symbol};

/// Brackets that hold more sequences than this are the sentence's.
const LONGEST_GROUP: usize = 60;

fn ends_with(token: &Token, marks: &str) -> bool {
    token
        .symbols
        .iter()
        .rfind(|marked| !marked.is_sign("”’"))
        .is_some_and(|last| last.is_sign(marks) || matches!(last.symbol, Symbol::Note(_)))
}

fn starts_note(token: &Token) -> bool {
    token.symbols.first().is_some_and(|first| matches!(first.symbol, Symbol::Note(_)))
}

/// `tokens` are all in UEB.
pub fn formulas(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut is_math: Vec<bool> = tokens.iter().map(|token| token.kind.is_mathematical()).collect();
    // Whether each token is of one formula with the token before it, whatever it ends with.
    let mut is_tied = vec![false; tokens.len()];
    for (at, pair) in tokens.windows(2).enumerate().filter(|(_, pair)| !starts_note(&pair[1])) {
        let is_argument = pair[1].kind != Kind::Word
            || matches!(&pair[1].symbols[..], [Marked { symbol: Symbol::Letters { print, .. }, .. }, ..] if print.len() == 1);
        let is_open = !ends_with(&pair[0], ".,;:?");
        let runs_over =
            pair[1].gap == Gap::LineEnd && ueb::starts_with_operation(&pair[1].cells) && pair[0].kind != Kind::Word;
        if is_open
            && (runs_over && pair[1].kind == Kind::Expression
                || pair.iter().any(|token| token.kind == Kind::Sign)
                || (pair[0].kind == Kind::Function && is_argument && pair[0].symbols.len() == 1))
        {
            is_math[at..at + 2].fill(true);
        }
    }
    for group in groups(tokens) {
        let (first, inside) = (&tokens[group.tokens.start], &tokens[group.tokens.clone()]);
        let is_list = (ends_with(first, ",;") || first.kind == Kind::Function || first.symbols[0].is_sign("["))
            && inside
                .iter()
                .all(|token| token.kind != Kind::Word || token.symbols.len() == 2 && token.cells.len() <= 4);
        let has_math = is_math[group.tokens.clone()].contains(&true);
        let is_enclosed = is_list
            || (has_math
                && inside
                    .iter()
                    .zip(&is_math[group.tokens.clone()])
                    .all(|(token, is_math)| *is_math || token.kind != Kind::Word));
        let is_beside_sign = [group.tokens.start.wrapping_sub(1), group.tokens.end]
            .iter()
            .any(|&at| tokens.get(at).is_some_and(|token| token.kind == Kind::Sign));
        let is_short = inside.len() <= 3 && inside.iter().any(|token| token.kind == Kind::Sign);
        if is_enclosed || is_short || is_beside_sign || (group.is_inner && first.kind.is_mathematical()) {
            is_math[group.tokens.clone()].fill(true);
            is_tied[group.tokens.start + 1..group.tokens.end].fill(true);
        }
    }
    // Letters and dots join the formula beside them, and so do the numbers in a list.
    let joins = |at: usize, left: usize| {
        let is_listed = ends_with(&tokens[left], ",") && tokens[at].kind == Kind::Number;
        let is_letters = matches!(tokens[at].kind, Kind::Operand | Kind::Function);
        let is_measure =
            at == left && tokens[at].kind == Kind::Number && tokens[at].symbols.len() == 1 && is_unit(&tokens[at + 1]);
        let is_argument = at > left && tokens[at].kind == Kind::Number && ends_with(&tokens[left], ":…");
        (is_listed || is_letters || is_measure || is_argument || is_group_of_digits(&tokens[left..=left + 1]))
            && !ends_with(&tokens[left], ".?")
            && !starts_note(&tokens[left + 1])
    };
    (1..tokens.len()).for_each(|at| is_math[at] |= is_math[at - 1] && joins(at, at - 1));
    (1..tokens.len()).rev().for_each(|at| is_math[at - 1] |= is_math[at] && joins(at - 1, at - 1));

    let mut formulas: Vec<Range<usize>> = Vec::new();
    for at in (0..tokens.len()).filter(|&at| is_math[at]) {
        match formulas.last_mut().filter(|last| {
            last.end == at && (is_tied[at] || !(ends_with(&tokens[at - 1], ".?") || starts_note(&tokens[at])))
        }) {
            Some(last) => last.end += 1,
            None => formulas.push(at..at + 1),
        }
    }
    formulas.retain(|formula| !is_program(&tokens[formula.clone()]) && !is_measure(&tokens[formula.clone()]));
    formulas
}

/// A long number may have blanks in it.
fn is_group_of_digits(pair: &[Token]) -> bool {
    let ends = [pair[0].symbols.last(), pair[1].symbols.first()].map(|marked| marked.map(|marked| &marked.symbol));
    matches!(ends, [Some(Symbol::Number(_)), Some(Symbol::Number(digits))] if digits.len() == 3)
}

fn is_unit(token: &Token) -> bool {
    matches!(token.symbols.first(), Some(Marked { symbol: Symbol::Letters { print, .. }, .. }) if ["m", "g", "s", "l", "h", "N", "cm", "mm", "km", "kg", "ft"].contains(&print.as_str()))
}

/// Such as "5 m", which is prose.
fn is_measure(tokens: &[Token]) -> bool {
    matches!(tokens, [number, unit] if number.kind == Kind::Number && unit.kind == Kind::Letter && is_unit(unit))
}

/// Long names with nothing but equals signs and brackets between them are computer code.
fn is_program(tokens: &[Token]) -> bool {
    let symbols = || tokens.iter().flat_map(|token| token.symbols.iter());
    let is_name =
        |marked: &Marked, least: usize| matches!(&marked.symbol, Symbol::Letters { print, .. } if print.len() >= least);
    symbols().all(|marked| is_name(marked, 2) || marked.is_sign("=.,()“”\"'"))
        && symbols().any(|marked| is_name(marked, 6))
        && symbols().any(|marked| marked.is_sign(".“\"("))
}

/// Brackets or indicators that open in one token and close in a later one.
struct Group {
    tokens: Range<usize>,
    /// Whether it is one that a sentence would not have: not a round bracket at the start of a word.
    is_inner: bool,
}

fn groups(tokens: &[Token]) -> Vec<Group> {
    let (mut open, mut groups) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        for (place, marked) in token.symbols.iter().enumerate() {
            match marked.nesting() {
                1 => open.push((at, place > 0 || !marked.is_sign("(["))),
                -1 => groups.extend(
                    open.pop()
                        .filter(|(start, _)| (1..LONGEST_GROUP).contains(&(at - start)))
                        .map(|(start, is_inner)| Group { tokens: start..at + 1, is_inner }),
                ),
                _ => {}
            }
        }
    }
    groups
}
