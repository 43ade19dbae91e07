//! Units of measure in a settled row.

use std::collections::HashMap;
use std::sync::LazyLock;

use mathlift_document::{Face, Math};

use crate::clues::Clues;
use crate::items::{in_parentheses, is_numeric, is_one_of, is_operand, letter, nucleus};

static NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("units.txt").lines().filter(|line| !line.starts_with('#'));
    let symbols = |(symbols, name): (&'static str, &'static str)| {
        symbols.split(' ').flat_map(move |symbol| [(symbol, name), (symbol.trim_end_matches('.'), name)])
    };
    lines.filter_map(|line| line.rsplit_once(' ')).flat_map(symbols).collect()
});

/// The English name of the unit with this symbol, in the singular and with hyphens for blanks.
pub fn unit_name(symbol: &str) -> Option<&'static str> {
    NAMES.get(symbol).copied()
}

/// How many items at the start of `row` are one unit with its power, or a fraction of units.
pub fn one(row: &[Math]) -> usize {
    let is_exponent =
        |script: &Math| matches!(script.items(), [Math::Number(_)] | [Math::Operator('−'), Math::Number(_)]);
    let symbol = |item: &Math| match item {
        Math::Identifier(symbol, Face::Roman) => Some(symbol.clone()),
        Math::Scripts { base, below: None, above: Some(above) } if is_exponent(above) => match &**base {
            Math::Identifier(symbol, Face::Roman) => Some(symbol.clone()),
            _ => None,
        },
        _ => None,
    };
    match row {
        [Math::Operator('°'), scale, ..] if symbol(scale).is_some_and(|scale| scale == "C" || scale == "F") => 2,
        [Math::Fraction { above, below, line: Some(_) }, ..] => {
            usize::from(are_all(above.items()) && are_all(below.items()))
        }
        [first, ..] => usize::from(symbol(first).is_some_and(|symbol| unit_name(&symbol).is_some())),
        [] => 0,
    }
}

pub fn are_all(row: &[Math]) -> bool {
    !row.is_empty() && length(row) == row.len()
}

/// How many items at the start of `row` make a unit, simple or compound.
pub fn length(row: &[Math]) -> usize {
    let mut end = 0;
    loop {
        end += match &row[end..] {
            [Math::Operator('/'), group, ..] if end > 0 && in_parentheses(group).is_some_and(are_all) => 2,
            [joint, rest @ ..] if end > 0 && is_one_of(joint, "/⋅") && one(rest) > 0 => 1 + one(rest),
            rest if one(rest) > 0 => one(rest),
            _ => return end,
        };
    }
}

/// As [`length`], for what follows `amount`. A single letter may as well be a variable or a function.
pub fn length_after(amount: &Math, row: &[Math], clues: &Clues) -> usize {
    let length = if clues.has_science() { length(row) } else { 0 };
    let Some(symbol) = row.first().and_then(|first| letter(nucleus(first))) else { return length };
    let is_last = row.get(length).is_none_or(|next| !is_operand(next) || matches!(next, Math::Number(_)));
    let fits_amount = is_numeric(amount) || matches!(amount, Math::Blank(_)) || "mgsN".contains(symbol);
    if clues.upright_stands_out && is_last && fits_amount { length } else { 0 }
}
