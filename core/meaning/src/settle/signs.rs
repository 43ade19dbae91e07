//! Degrees, bars, colons, and signs that were typed in pieces.

use mathlift_document::{BlankShape, Face, Math, Meant};
use mathlift_symbols::Role;

use crate::clues::{Clues, Within};
use crate::cues::follows_time;
use crate::items::{could_be_time, integer, is_infix, is_numeric, is_one_of, is_operand, letter, nucleus, role};
use crate::units;

/// Three points are an ellipsis, and underscores a blank.
pub fn runs(items: Vec<Math>) -> Vec<Math> {
    let mut row = Vec::with_capacity(items.len());
    for item in items {
        match (&mut row[..], &item) {
            ([.., first @ Math::Operator('.'), Math::Operator('.')], Math::Operator('.')) => {
                *first = Math::Operator('…');
                row.pop();
            }
            ([.., first @ Math::Operator('_')], Math::Operator('_')) => *first = Math::Blank(BlankShape::Line),
            ([.., Math::Blank(BlankShape::Line)], Math::Operator('_')) => {}
            _ => row.push(item),
        }
    }
    row
}

/// TeX has no degree sign, so authors raise a ring, on the number or on nothing.
pub fn degrees(items: Vec<Math>) -> Vec<Math> {
    let is_ring = |script: &Math| is_one_of(script, "∘°˚");
    let mut row: Vec<Math> = Vec::with_capacity(items.len());
    for item in items {
        match item {
            // On a capital it may be the interior of a set.
            Math::Scripts { base, below: None, above: Some(ring) }
                if is_ring(&ring) && (is_one_of(&ring, "°") || !letter(&base).is_some_and(char::is_uppercase)) =>
            {
                row.extend(base.items().iter().cloned().chain([Math::Operator('°')]))
            }
            Math::Prescripts { base, below: None, above: Some(ring) } if is_ring(&ring) => {
                row.push(Math::Operator('°'));
                super::text::add_tokens(*base, &mut row);
            }
            other => row.push(other),
        }
    }
    for at in 1..row.len() {
        let is_last = row.get(at + 1).is_none_or(|next| !is_operand(next));
        if let [Math::Operator('°'), Math::Identifier(scale, face)] = &mut row[at - 1..=at]
            && (scale == "C" || scale == "F")
            && is_last
        {
            *face = Face::Roman;
        }
    }
    row
}

/// The sign for "divides" is often typed for the bars of an absolute value. One that lacks an operand shows it.
pub fn paired_bars(mut items: Vec<Math>) -> Vec<Math> {
    let bars: Vec<usize> = (0..items.len()).filter(|&at| is_one_of(&items[at], "∣|")).collect();
    let lacks_operand = |&at: &usize| {
        at == 0
            || is_infix(&items[at - 1])
            || items.get(at + 1).is_none_or(|next| is_infix(next) && !is_one_of(next, "−"))
    };
    let encloses = |pair: &[usize]| matches!(pair, [open, close] if close - open > 1 && !is_infix(&items[close - 1]));
    if !bars.iter().any(lacks_operand) || !bars.chunks(2).all(encloses) {
        return items;
    }
    let mut reversed = Vec::new();
    for pair in bars.rchunks(2) {
        reversed.extend(items.drain(pair[1] + 1..).rev());
        items.pop();
        reversed.push(Math::fenced('|', Math::row(items.split_off(pair[0] + 1)), '|'));
        items.pop();
    }
    items.extend(reversed.into_iter().rev());
    items
}

/// Whether the colons of this row that could be a clock's are so.
pub fn has_times(row: &[Math], clues: &Clues) -> bool {
    let colons = || row.windows(3).enumerate().filter(|(_, three)| is_one_of(&three[1], ":"));
    let is_sure = |(at, three): (usize, &[Math])| {
        integer(&three[2]).is_some_and(|minutes| minutes.starts_with('0'))
            || row.get(at + 3).is_some_and(|next| is_one_of(next, "+−") || follows_time(&next.symbols()))
    };
    let is_excluded = !clues.may_guess() || clues.means(Meant::Ratio);
    let are_possible = || colons().all(|(_, three)| could_be_time(&three[0], &three[2]) || is_seconds(three));
    !is_excluded && colons().next().is_some() && are_possible() && (clues.means(Meant::Time) || colons().any(is_sure))
}

fn is_seconds(three: &[Math]) -> bool {
    integer(&three[0]).is_some_and(|minutes| minutes.len() == 2) && could_be_time(&Math::Number("0".into()), &three[2])
}

/// Gives the colon of each ratio its own sign.
pub fn ratios(row: &mut [Math], within: Within, clues: &Clues) {
    let colons: Vec<usize> = (1..row.len().saturating_sub(1)).filter(|&at| is_one_of(&row[at], ":")).collect();
    if colons.is_empty() || !clues.may_guess() || clues.means(Meant::Time) || has_times(row, clues) {
        return;
    }
    let is_meant = clues.means(Meant::Ratio);
    if !is_meant && (within == Within::Braces || clues.context.divides_by_colon()) {
        return;
    }
    // A colon also names a map, a line or a hypothesis, and ends a quantifier.
    let is_statement = row.iter().any(|item| {
        matches!(item, Math::Text(_))
            || is_one_of(item, "∀∃,")
            || (role(item) == Some(Role::Relation) && !is_one_of(item, ":=∷"))
    });
    let is_proportion = colons.len() > 1 || !row.iter().any(|item| is_one_of(item, "="));
    let is_ratio = |at: usize| {
        let (left, right) = (&row[at - 1], &row[at + 1]);
        let is_amount = is_numeric(left) || (at > 1 && units::one(&row[at - 1..]) > 0 && is_numeric(&row[at - 2]));
        let case = |item: &Math| match nucleus(item) {
            Math::Identifier(name, _) | Math::Function(name) => name.chars().next().map(char::is_uppercase),
            _ => None,
        };
        let are_alike = case(left).zip(case(right)).is_none_or(|(left, right)| left == right);
        match is_operand(left) && is_operand(right) {
            false => false,
            true if is_meant => true,
            true if is_amount && is_numeric(right) => {
                colons.len() > 1 || !could_be_time(left, right) || clues.context.has_only_ratios()
            }
            true => {
                let has_list =
                    matches!(right, Math::Fenced { body, .. } if body.items().iter().any(|item| is_one_of(item, ",")));
                within == Within::Line && !is_statement && is_proportion && are_alike && !has_list
            }
        }
    };
    let ratios: Vec<usize> = colons.iter().copied().filter(|&at| is_ratio(at)).collect();
    ratios.into_iter().for_each(|at| row[at] = Math::Operator('∶'));
}
