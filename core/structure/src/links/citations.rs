//! Citations by key, such as "[3, 5]", and by author and year.

use std::sync::LazyLock;

use mathlift_document::{Inline, plain_text};
use mathlift_labels::text::{folded, pattern};
use regex::Regex;

use super::splice::Reference;
use super::targets::{Target, Targets};

/// A year stands within so many inlines of its author's name.
const NAME_REACH: usize = 10;
/// Brackets hold no more inlines than this.
const LONGEST: usize = 24;

static PIECE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\[\],;–\-]|[^\[\],;–\-]+"));
static YEAR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(1[6-9]|20)\d\d[a-z]?\b"));

pub fn references(content: &[Inline], targets: &Targets) -> Vec<Reference> {
    let mut found = by_key(content, targets);
    let by_year: Vec<Reference> =
        by_year(content, targets).filter(|year| found.iter().all(|key| key.first != year.first)).collect();
    found.extend(by_year);
    found.sort_by_key(|reference| (reference.first, reference.start));
    found
}

fn by_key(content: &[Inline], targets: &Targets) -> Vec<Reference> {
    let mut found = Vec::new();
    // Where the open bracket is, and the keys since. What follows the first thing that is no key is a page or a theorem.
    let mut open: Option<(usize, Vec<Reference>, bool)> = None;
    for (at, inline) in content.iter().enumerate() {
        let Inline::Word(word) = inline else { continue };
        for piece in PIECE.find_iter(&word.text) {
            match (piece.as_str(), &mut open) {
                // "a[1]" is an index.
                ("[", _) if word.style.code => {}
                ("[", _) => open = Some((at, Vec::new(), true)),
                ("]", _) => found.extend(
                    open.take().filter(|(start, ..)| at - start < LONGEST).into_iter().flat_map(|(_, keys, _)| keys),
                ),
                ("," | "–" | "-", _) | (_, None) => {}
                (";", Some((.., takes_keys))) => *takes_keys = true,
                (key, Some((_, keys, takes_keys))) => match targets.numbered("citation", key).collect::<Vec<_>>()[..] {
                    [entry] if *takes_keys => keys.push(Reference::within(at, piece.range(), &entry.id)),
                    _ => *takes_keys = false,
                },
            }
        }
    }
    found
}

fn by_year<'a>(content: &'a [Inline], targets: &'a Targets) -> impl Iterator<Item = Reference> + 'a {
    content.iter().enumerate().filter_map(|(at, inline)| {
        let Inline::Word(word) = inline else { return None };
        let year = YEAR.find(&word.text)?;
        let before = plain_text(&content[at.saturating_sub(NAME_REACH)..at]);
        // Names before an earlier year are that citation's.
        let before = &before[YEAR.find_iter(&before).last().map_or(0, |earlier| earlier.end())..];
        let names: Vec<String> = before
            .split(' ')
            .filter(|name| name.contains(char::is_uppercase))
            .map(folded)
            .filter(|name| name.len() > 2)
            .collect();
        let is_cited = |entry: &&Target| {
            let first_author = entry
                .title
                .split([',', ';'])
                .next()
                .unwrap_or_default()
                .split(' ')
                .take_while(|word| *word != "and")
                .take(3);
            entry.name == "citation"
                && entry.number.is_none()
                && YEAR.find_iter(&entry.title).any(|own| own.as_str() == year.as_str())
                && first_author.map(folded).any(|name| name != "the" && names.contains(&name))
        };
        let [entry] = targets.all().iter().filter(is_cited).collect::<Vec<_>>()[..] else { return None };
        Some(Reference::within(at, year.range(), &entry.id))
    })
}
