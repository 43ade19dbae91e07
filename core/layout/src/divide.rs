//! Divides a line into prose and formulas.

use std::ops::Range;

use mathlift_formula::{Item, is_function_name};
use mathlift_labels::names_marks;
use mathlift_symbols::{Face, Role};

use crate::spacing::{is_line_break, starts_word};
use crate::{expressions, lexicon, other_scripts, phrases};

/// What it costs to change between prose and formula, in natural logarithms of odds.
const CHANGE_IN_WORD: f32 = 2.0;
const CHANGE_ELSEWHERE: f32 = 0.3;

/// What the symbol itself says about being mathematics, joined with what its reader said.
fn math_chance(item: &Item) -> f32 {
    let is_notation = match item.character() {
        Some(_) if item.is_literal => false,
        None => true,
        Some(character) if character < '\u{370}' => {
            "=<>±×÷¼½¾".contains(character) || item.face().is_some_and(Face::is_mathematical)
        }
        Some(character) => {
            !"–—‘’“”„†‡…•∙∗■□ﬀﬁﬂﬃﬄ€™".contains(character) && mathlift_symbols::Symbol::of(character).is_some()
        }
    };
    let has_subscript = !item.scripts[0].is_empty();
    let least = if is_notation {
        0.98
    } else if has_subscript {
        0.6
    } else {
        0.01
    };
    item.math.clamp(least, 0.995)
}

/// Finds the likeliest division of the line, and brings each item's `math` to the right side of a half.
pub fn settle(items: &mut [Item]) {
    release_ornaments(items);
    other_scripts::release_greek_words(items);
    // For prose and for formula: the cost of the best path that ends so, and where each step came from.
    let (mut costs, mut steps) = ([0.0_f32; 2], Vec::with_capacity(items.len()));
    for (at, item) in items.iter().enumerate() {
        let is_alike =
            |previous: &Item| (item.is_letter() && previous.is_letter()) || (item.is_digit() && previous.is_digit());
        let is_in_word = at > 0 && is_alike(&items[at - 1]) && !starts_word(&items[at - 1], item);
        let change = if is_in_word { CHANGE_IN_WORD } else { CHANGE_ELSEWHERE };
        let from = [usize::from(costs[1] + change < costs[0]), usize::from(costs[1] < costs[0] + change)];
        let chances = [1.0 - math_chance(item), math_chance(item)];
        costs = [0, 1].map(|state| costs[from[state]] + change * f32::from(from[state] != state) - chances[state].ln());
        steps.push(from);
    }
    let mut state = usize::from(costs[1] < costs[0]);
    for (item, from) in items.iter_mut().zip(steps).rev() {
        item.math = if state == 1 { math_chance(item).max(0.51) } else { item.math.min(0.49) };
        item.is_literal &= state == 0;
        state = from[state];
    }
    phrases::release_words(items);
    release_punctuation_of_words(items);
    claim_function_names(items);
    claim_scripted_words(items);
    expressions::claim(items);
    // An expression may be the argument of a name before it.
    claim_function_names(items);
}

pub const END_MARKS: &str = "□■∎◻◁◊♢◀◂";

/// A bullet before a line and a mark that ends a proof are no part of a formula, whatever font they are from.
fn release_ornaments(items: &mut [Item]) {
    if let [first, second, ..] = items
        && first.character().is_some_and(|sign| "•∙◦▪".contains(sign) || ('✀'..='➿').contains(&sign))
        && first.gap_to(second) > 0.1
    {
        first.take_as_text();
        second.word_start = 1.0;
    }
    if let Some((last, rest)) = items.split_last_mut()
        && last.is_one_of(END_MARKS)
        && rest.last().is_none_or(|before| before.gap_to(last) > 0.9 || before.is_one_of("."))
    {
        last.take_as_text();
    }
}

/// A colon close after a word or a step's number ends those words, and is no relation.
fn release_punctuation_of_words(items: &mut [Item]) {
    for at in 1..items.len() {
        let is_after_prose = items[at - 1].math < 0.5 && items[at - 1].gap_to(&items[at]) < 0.2;
        if items[at].is_one_of(":") && is_after_prose && items[..at].iter().all(|item| item.math < 0.5) {
            items[at].math = items[at].math.min(0.49);
        }
    }
}

/// "log" before a formula is part of it, though it is set like prose.
fn claim_function_names(items: &mut [Item]) {
    let mut start = 0;
    for end in 1..items.len() {
        if items[end].is_letter() && items[end - 1].is_letter() && !starts_word(&items[end - 1], &items[end]) {
            continue;
        }
        let name: String = items[start..end].iter().filter_map(Item::character).collect();
        let has_argument = items[end].math > 0.5 && items[end - 1].gap_to(&items[end]) < 0.45;
        // No word of a sentence runs straight into the bracket of a formula.
        let is_called = items[end].is_one_of("(")
            && items[end - 1].is_letter()
            && items[end].confidence.certainty < 1.0
            && !starts_word(&items[end - 1], &items[end])
            && items[end - 1].gap_to(&items[end]) < 0.25
            && items[end..].iter().take(2).all(|item| item.math > 0.5);
        if (is_called || is_function_name(&name)) && (has_argument || !items[end - 1].scripts[0].is_empty()) {
            items[start..end].iter_mut().for_each(Item::take_as_math);
        }
        let is_call = items[end].is_one_of("(")
            && !starts_word(&items[end - 1], &items[end])
            && !items[start].is_literal
            && is_function_name(&name);
        if let Some(close) = (end..items.len().min(end + 12)).find(|&close| is_call && items[close].is_one_of(")")) {
            items[start..=close].iter_mut().for_each(Item::take_as_math);
        }
        start = end;
    }
}

/// A short word with a subscript is a name in a formula, and so is one with a power and a relation after it.
fn claim_scripted_words(items: &mut [Item]) {
    const LONGEST: usize = 5;
    for end in 0..items.len() {
        let [below, above] = items[end].scripts.each_ref().map(|script| {
            script.iter().any(|item| (item.is_letter() || item.is_digit()) && item.confidence.certainty > 0.8)
        });
        let is_related = items.get(end + 1).is_some_and(|next| next.math > 0.5 && next.role() == Some(Role::Relation));
        if !items[end].is_letter() || items[end].is_literal || !(below || (above && is_related)) {
            continue;
        }
        let joins = |&at: &usize| items[at].is_letter() && !starts_word(&items[at], &items[at + 1]);
        let length = 1 + (0..end).rev().take_while(joins).count();
        if length <= LONGEST {
            items[end + 1 - length..=end].iter_mut().for_each(Item::take_as_math);
        }
    }
}

/// The formulas among the items of a paragraph, without the punctuation of their sentences.
pub fn formulas(items: &[Item]) -> Vec<Range<usize>> {
    let (mut found, mut at): (Vec<Range<usize>>, usize) = (Vec::new(), 0);
    while let Some(start) = (at..items.len()).find(|&start| items[start].math > 0.5) {
        let mut end = start + 1;
        while end < items.len() && items[end].math > 0.5 && !ends_formula(&items[start..end], &items[end]) {
            end += 1;
        }
        let span = tidied(items, start..end, found.last().map_or(0, |last| last.end));
        at = end.max(span.end);
        let is_notation =
            |item: &Item| item.has_scripts() || !(item.is_digit() || item.is_one_of(".,;:()[]-–—’‘“”/%!?"));
        let inside = &items[span.clone()];
        let is_marks = || {
            let with_brackets = &items[span.start.saturating_sub(1)..items.len().min(span.end + 1)];
            [inside, with_brackets].iter().any(|own| {
                own[0].is_one_of("([") && names_marks(&own.iter().filter_map(Item::character).collect::<String>())
            })
        };
        let is_list = matches!(inside, [first, .., last] if first.is_one_of("([") && last.is_one_of(")]"))
            && inside.iter().any(|item| item.is_one_of(","));
        found.extend(
            ((inside.iter().any(is_notation) || is_list) && !is_plain_word(inside) && !is_marks()).then_some(span),
        );
    }
    found
}

/// In a scan, an upright word that stands by itself, as in a table, is easily taken for the name of a function.
fn is_plain_word(items: &[Item]) -> bool {
    let is_upright = |item: &Item| item.is_letter() && item.face() == Some(Face::Roman) && !item.has_scripts();
    let is_scanned = items.iter().any(|item| item.confidence.certainty < 1.0);
    let word = || items.iter().filter_map(Item::character).collect::<String>();
    items.len() >= 4
        && is_scanned
        && items.iter().all(is_upright)
        && !is_function_name(&word())
        && lexicon::is_known(&word())
}

/// Open brackets less closed ones.
fn depth(items: &[Item]) -> i32 {
    items
        .iter()
        .map(|item| i32::from(item.role() == Some(Role::Open)) - i32::from(item.role() == Some(Role::Close)))
        .sum()
}

fn is_full_stop(items: &[Item]) -> bool {
    matches!(items, [.., last] if last.is_one_of(".")) && !matches!(items, [.., before, _] if before.is_one_of("."))
}

fn ends_formula(so_far: &[Item], next: &Item) -> bool {
    let last = &so_far[so_far.len() - 1];
    let joins = |item: &Item| matches!(item.role(), Some(Role::Relation | Role::Binary));
    if is_line_break(last, next) {
        return !(joins(last) || joins(next) || depth(so_far) > 0);
    }
    is_full_stop(so_far) && !next.is_one_of(".") && last.gap_to(next) > 0.3 && depth(so_far) <= 0
}

fn tidied(items: &[Item], mut span: Range<usize>, earliest: usize) -> Range<usize> {
    let is_bare = |item: &Item, marks: &str| item.is_one_of(marks) && !item.has_scripts();
    while !span.is_empty() {
        let inside = &items[span.clone()];
        let (first, last) = (&inside[0], &inside[inside.len() - 1]);
        let ends_in_dots = inside.iter().rev().take_while(|item| item.is_one_of(".")).count();
        let next = items.get(span.end).filter(|next| next.math <= 0.5 && (0.0..0.3).contains(&last.gap_to(next).abs()));
        let previous = (span.start > earliest)
            .then(|| &items[span.start - 1])
            .filter(|previous| previous.gap_to(first).abs() < 0.3);
        match depth(inside) {
            1.. if next.is_some_and(|next| next.role() == Some(Role::Close)) => span.end += 1,
            ..=-1 if previous.is_some_and(|previous| previous.role() == Some(Role::Open) && previous.math <= 0.5) => {
                span.start -= 1
            }
            _ if is_bare(last, ",;:-“”?") || (is_bare(last, ".") && ends_in_dots != 3) => span.end -= 1,
            // The full stop after a fraction is often set level with its bar.
            _ if is_bare(last, "⋅") && matches!(inside, [.., before, _] if before.character().is_none()) => {
                span.end -= 1
            }
            _ if is_bare(first, ",;:“”")
                || (is_bare(first, ".")
                    && !inside.get(1).is_some_and(|second| second.is_one_of(".") || second.is_digit())) =>
            {
                span.start += 1
            }
            1.. if is_bare(first, "(") && (1..inside.len()).all(|end| depth(&inside[..end]) > 0) => span.start += 1,
            ..=-1 if is_bare(last, ")") && depth(&inside[..inside.len() - 1]) >= 0 => span.end -= 1,
            _ => break,
        }
    }
    span
}
