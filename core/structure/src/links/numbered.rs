//! References by word and number, such as "Lemmas 2.1 and 2.3", and to equations, such as "(4)".

use std::sync::LazyLock;

use mathlift_document::{Inline, plain_text};
use mathlift_labels::text::{folded, pattern};
use mathlift_labels::{Keyword, NUMBER, Topic};
use regex::Regex;

use super::position::Position;
use super::splice::Reference;
use super::targets::{Target, Targets};

/// An item of a list that is no more than so many blocks away may be what "(2)" means.
const NEARBY: usize = 20;
const JOINING_WORDS: [&str; 12] = ["", "and", "or", "to", "through", "et", "ou", "und", "oder", "bis", "y", "o"];
/// The starts of the words that name an item of a list.
const ITEM_WORDS: [&str; 9] =
    ["propert", "condition", "item", "part", "case", "propriete", "bedingung", "eigenschaft", "condicion"];
const OF: [&str; 8] = ["of", "in", "from", "de", "dans", "von", "aus", "en"];

static NUMBERS: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?:^[(\[]?§{{0,2}}|[–,])({NUMBER})")));
static IN_BRACKETS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^[(\[]?|[–\-,.])(\(([^() ]{1,12})\))"));

fn word(content: &[Inline], at: usize) -> Option<&str> {
    if let Inline::Word(word) = content.get(at)? { Some(&word.text) } else { None }
}

/// The one of `found` that is meant. Where numbers start afresh in each division, it is the one in this division.
fn only<'a>(found: impl Iterator<Item = &'a Target>, position: Position) -> Option<&'a Target> {
    let mut found: Vec<&Target> = found.collect();
    if found.len() > 1 {
        found.retain(|target| target.position.division == position.division);
    }
    found.pop().filter(|_| found.is_empty())
}

fn named<'a>(name: &str, number: &str, targets: &'a Targets, position: Position) -> Option<&'a Target> {
    let keyword = Keyword::of(name);
    let stem = folded(name);
    let is_named = |target: &&Target| match keyword {
        Some(keyword) => target.name == keyword.name,
        // The document's own words, in the plural too.
        None => {
            target.name.len() > 3
                && !target.is_spare
                && stem.starts_with(&target.name[..target.name.len() - 1])
                && stem.len() < target.name.len() + 3
        }
    };
    if targets.with_number(number).any(|target| is_named(&target)) {
        return only(targets.with_number(number).filter(is_named), position);
    }
    match keyword?.topic {
        topic if topic.is_division() && topic != Topic::Part => only(
            targets.with_number(number).filter(|target| {
                target.is_heading()
                    && (target.name == "section" || number.as_bytes()[0] > b'9' && target.name != "part")
            }),
            position,
        ),
        // Exercises are often a numbered list.
        Topic::Statement(mathlift_document::StatementKind::Exercise) if number.contains('.') => {
            only(targets.numbered("item", number), position)
        }
        _ => None,
    }
}

/// Whether the thing whose number ends at `at` is in another work, as in "Theorem 2 of [5]" and "[5, Theorem 2]".
fn is_elsewhere(content: &[Inline], keyword: usize, at: usize) -> bool {
    let is_of_citation = word(content, at + 2).is_some_and(|next| OF.contains(&next))
        && content.get(at + 4..).is_some_and(|rest| plain_text(&rest[..rest.len().min(1)]).starts_with('['));
    let before = plain_text(&content[keyword.saturating_sub(10)..keyword]);
    let is_in_citation = before.rfind('[') > before.rfind(']') || before.trim_end().ends_with("],");
    is_of_citation || is_in_citation
}

pub fn references(content: &[Inline], targets: &Targets, position: Position) -> Vec<Reference> {
    let mut found: Vec<Reference> = Vec::new();
    // Most words are small letters alone, which are no number.
    let could_refer = |text: &str| !text.bytes().all(|byte| byte.is_ascii_lowercase() || b",.;:".contains(&byte));
    // "We need: (1) this, and (2) that."
    let enumerates = plain_text(content).contains(": (1) ");
    // The keyword in force, and whether the last word was it or one of its numbers.
    let mut keyword: Option<usize> = None;
    for at in 0..content.len() {
        let Some(text) = word(content, at) else {
            keyword = keyword.filter(|_| matches!(content[at], Inline::Space | Inline::PageBreak(_)));
            continue;
        };
        if text.trim_start_matches('(').starts_with('§') {
            keyword = Some(at);
        }
        let name = keyword.and_then(|keyword| word(content, keyword)).unwrap_or_default();
        let count = found.len();
        let starts_chunk = at == 0 || matches!(content[at - 1], Inline::Space | Inline::PageBreak(_));
        let is_candidate = starts_chunk && could_refer(text);
        for parts in (is_candidate && !name.is_empty()).then(|| NUMBERS.captures_iter(text)).into_iter().flatten() {
            let Some(number) = parts.get(1).filter(|number| !text[number.end()..].starts_with(char::is_alphanumeric))
            else {
                continue;
            };
            // "Theorem 2.1a" is a part of Theorem 2.1.
            let shorter = number.as_str().trim_end_matches(|part: char| part.is_ascii_lowercase() || part == '’');
            let Some((target, length)) = [number.as_str(), shorter]
                .into_iter()
                .find_map(|number| Some((named(name, number, targets, position)?, number.len())))
            else {
                continue;
            };
            let start = keyword.unwrap_or(at);
            if !(is_elsewhere(content, start, at) || target.name == "equation" && text.starts_with('(')) {
                let mut reference = Reference::within(at, number.start()..number.start() + length, &target.id);
                if start + 2 == at && number.start() == 0 {
                    (reference.first, reference.start) =
                        (start, name.find(|letter: char| letter.is_alphabetic() || letter == '§').unwrap_or(0));
                }
                found.push(reference);
            }
        }
        if found.len() == count && is_candidate && text.contains('(') {
            let is_announced = Keyword::of(name).is_some_and(|keyword| keyword.topic == Topic::Equation);
            let names_item = ITEM_WORDS.iter().any(|word| folded(name).starts_with(word));
            let is_other = Keyword::of(name).is_some() && !is_announced && !names_item;
            for parts in IN_BRACKETS.captures_iter(text).filter(|_| !is_other) {
                let (Some(whole), number) = (parts.get(1), &parts[2]) else { continue };
                let is_near = |item: &Target| item.position.block.abs_diff(position.block) <= NEARBY;
                let could_be_item = (enumerates && number.len() == 1)
                    || targets.numbered("item", number).any(is_near)
                    || (at == 0 && !number.contains('.'));
                let item = only(targets.numbered("item", number).filter(|item| names_item && is_near(item)), position);
                if let Some(target) = item
                    .or(only(targets.numbered("equation", number), position).filter(|_| is_announced || !could_be_item))
                {
                    found.push(Reference::within(at, whole.range(), &target.id));
                }
            }
        }
        let is_number = text.trim_start_matches(['(', '§']).starts_with(char::is_numeric) || found.len() > count;
        let carries_on = (is_number && !text.ends_with(['.', ';']))
            || !is_number
                && keyword.is_some_and(|keyword| keyword + 2 < at)
                && JOINING_WORDS.contains(&folded(text).as_str());
        let is_plural = |name: &str| name.trim_end_matches('.').ends_with(['s', 'e', 'n', 'S']) || name.contains("§§");
        keyword = match keyword {
            Some(_) if keyword == Some(at) && !is_number => keyword,
            Some(_)
                if carries_on
                    && (is_plural(name)
                        || found
                            .last()
                            .and_then(|last| word(content, last.last))
                            .is_some_and(|last| last.contains('.'))) =>
            {
                keyword
            }
            _ if text.ends_with(char::is_alphabetic)
                || (text.ends_with('.') && text.len() <= 6 && Keyword::of(text).is_some()) =>
            {
                Some(at)
            }
            _ => None,
        };
    }
    found
}
