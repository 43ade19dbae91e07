//! Pairs the fences of a row.

use mathlift_document::{Alignment, Math};
use mathlift_symbols::Role;

use crate::token::Token;

/// Groups nest no deeper; further fences stay unpaired.
const DEEPEST: usize = 12;

/// An open fence, and the row that was interrupted by it.
struct Opening {
    fence: Token,
    character: char,
    outer: Vec<Math>,
}

fn closes(open: char, close: char) -> bool {
    // Intervals mix round and square brackets, and a bra or ket has a bar on one side.
    ["()", "[]", "(]", "[)", "{}", "⟨⟩", "⌊⌋", "⌈⌉", "⌜⌝", "⌞⌟", "⟦⟧", "||", "‖‖", "|⟩"]
        .iter()
        .any(|pair| pair.chars().eq([open, close]))
}

/// The row, and whether every bracket in it found a partner.
pub fn pair(tokens: Vec<Token>) -> (Vec<Math>, bool) {
    let (mut row, mut openings, mut is_balanced): (Vec<Math>, Vec<Opening>, bool) = (Vec::new(), Vec::new(), true);
    let mut tokens = tokens.into_iter().peekable();
    while let Some(mut token) = tokens.next() {
        // Small parentheses around two rows look like one with both scripts.
        if token.math == Math::Operator('(')
            && let [Some(below), Some(above)] = &token.scripts
            && let Some(close) = tokens.next_if(|next| next.math == Math::Operator(')'))
        {
            let stack = Math::Fraction { above: above.clone().into(), below: below.clone().into(), line: None };
            token = Token { math: Math::fenced('(', stack, ')'), scripts: close.scripts, prescripts: token.prescripts };
        }
        let Math::Operator(character) = token.math else {
            row.push(token.finished());
            continue;
        };
        let role = Role::of(character);
        let awaits_operand = row.last().is_none_or(|last| {
            matches!(last, Math::Operator(sign) if matches!(Role::of(*sign), Role::Binary | Role::Relation | Role::Punctuation)
                && row.len() > 1)
        });
        let partner = match role {
            // A bar between them that found no partner is a separator, as in {x | x > 0}.
            Role::Close => {
                let bracket = openings.iter().rposition(|opening| Role::of(opening.character) == Role::Open);
                bracket.filter(|&at| closes(openings[at].character, character)).or(openings.len().checked_sub(1))
            }
            Role::Bar if !awaits_operand => openings.len().checked_sub(1),
            _ => None,
        };
        if let Some(at) = partner.filter(|&at| closes(openings[at].character, character)) {
            while openings.len() > at + 1 {
                row = openings.pop().map(|opening| abandon(opening, row)).unwrap_or_default();
            }
            let Opening { fence, character: open, outer } = openings.remove(at);
            let math = match body(open, with_roots(std::mem::replace(&mut row, outer))) {
                // Nobody takes the absolute value of an absolute value.
                Math::Fenced { open: Some('|'), body, close: Some('|') } if character == '|' => {
                    Math::fenced('‖', *body, '‖')
                }
                body => Math::fenced(open, body, character),
            };
            row.push(Token { math, scripts: token.scripts, prescripts: fence.prescripts }.finished());
        } else if matches!(role, Role::Open | Role::Bar) && token.scripts == [None, None] && openings.len() < DEEPEST {
            openings.push(Opening { fence: token, character, outer: std::mem::take(&mut row) });
        } else {
            is_balanced &= !matches!(role, Role::Open | Role::Close);
            row.push(token.finished());
        }
    }
    while let Some(opening) = openings.pop() {
        is_balanced &= Role::of(opening.character) == Role::Bar;
        row = abandon(opening, row);
    }
    (with_roots(row), is_balanced)
}

/// Entries that only wide blanks part, in brackets, are a matrix of one row.
fn body(open: char, items: Vec<Math>) -> Math {
    let cells: Vec<&[Math]> = items.split(|item| *item == Math::Space).collect();
    let is_entry = |cell: &&[Math]| {
        let is_mark = |item: &Math| {
            matches!(item, Math::Text(_))
                || matches!(item, Math::Operator(sign) if matches!(Role::of(*sign), Role::Punctuation | Role::Relation))
        };
        !cell.is_empty() && !cell.iter().any(is_mark)
    };
    if !"([".contains(open) || cells.len() < 2 || !cells.iter().all(is_entry) {
        return Math::row(items);
    }
    Math::Table {
        rows: vec![cells.into_iter().map(|cell| Math::row(cell.to_vec())).collect()],
        alignment: Alignment::Centre,
    }
}

fn abandon(Opening { fence, mut outer, .. }: Opening, inner: Vec<Math>) -> Vec<Math> {
    outer.push(fence.finished());
    outer.extend(inner);
    outer
}

/// A radical sign without a bar takes the next thing.
fn with_roots(row: Vec<Math>) -> Vec<Math> {
    let mut done: Vec<Math> = Vec::with_capacity(row.len());
    for item in row {
        match done.pop_if(|last| *last == Math::Operator('√')) {
            Some(_) => done.push(Math::Radical { radicand: item.into(), index: None }),
            None => done.push(item),
        }
    }
    done
}
