//! The word and number that a heading, a theorem or a caption starts with.

use std::sync::LazyLock;

use mathlift_document::Inline;
use regex::Regex;

use crate::keyword::{Keyword, Topic};
use crate::marker::Marker;
use crate::text::{Chunk, chunks, pattern};

/// Such as 12, 3.4a, IV, B.2 and 1.E.
pub const NUMBER: &str = r"(?:\d{1,3}|[IVXL]{1,7}|[A-Z]\d{0,2})(?:[.\-](?:\d{1,3}|[A-Z]\b))*[a-z]?[′’*]?";

static LONE_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^§?\(?({NUMBER})\)?[.:]?[—–]?$")));

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// As printed, without its punctuation.
    pub word: Option<String>,
    pub keyword: Option<Keyword>,
    pub number: Option<String>,
    /// How many inlines it takes, with any ornament before it.
    pub length: usize,
    /// A full stop, colon or dash ends it.
    pub is_closed: bool,
    pub has_ornament: bool,
}

fn number_in(chunk: &Chunk) -> Option<String> {
    let number = LONE_NUMBER.captures(&chunk.text)?[1].to_string();
    // "It" and "As" are no numbers.
    (number.contains(|digit: char| digit.is_ascii_digit()) || !number.contains(char::is_lowercase)).then_some(number)
}

impl Label {
    /// The label at the start of `content`: a word with a number, or a keyword or a number alone.
    pub fn of(content: &[Inline]) -> Option<Label> {
        let start: Vec<Chunk> = chunks(content).take(3).collect();
        let is_bare_sign =
            |chunk: &Chunk| chunk.text.chars().count() <= 2 && !chunk.text.contains(char::is_alphanumeric);
        if Marker::of(content).is_some_and(|marker| marker.is_bullet()) {
            return None;
        }
        let has_ornament = is_bare_sign(start.first()?);
        let (first, second) = (start.get(usize::from(has_ornament))?, start.get(usize::from(has_ornament) + 1));
        let is_closed = |chunk: &Chunk| chunk.text.ends_with(['.', ':', '—', '–']);
        let label = |word: Option<&Chunk>, number: Option<&Chunk>, last: &Chunk| Label {
            word: word.map(|word| word.text.trim_matches(|mark: char| !mark.is_alphabetic()).to_string()),
            keyword: word.and_then(|word| Keyword::of(&word.text)),
            number: number.and_then(number_in),
            length: last.range.end,
            is_closed: is_closed(last),
            has_ornament: has_ornament && start[0].text != "§",
        };
        if number_in(first).is_some() {
            let names_statement = |word: &&Chunk| {
                matches!(Keyword::of(&word.text), Some(Keyword { topic: Topic::Statement(_), .. }))
                    && (is_closed(word)
                        || chunks(&content[word.range.end..]).next().is_none_or(|next| next.text.starts_with('(')))
            };
            let word = second.filter(names_statement);
            return Some(label(word, Some(first), word.unwrap_or(first)));
        }
        let word = first.text.trim_start_matches(|mark: char| !mark.is_alphanumeric() && !"([“‘".contains(mark));
        if !word.starts_with(char::is_uppercase) && !first.has(|style| style.small_caps) {
            return None;
        }
        let is_short_form = first.text.len() <= 5 && first.text.ends_with('.');
        let is_number = |number: &&Chunk| {
            number_in(number).is_some()
                && (!is_closed(first) || (is_short_form && number.text.starts_with(char::is_numeric)))
        };
        let number = second.filter(is_number);
        let found = label(Some(first), number, number.unwrap_or(first));
        let found = Label { has_ornament: found.has_ornament || word.len() < first.text.len(), ..found };
        (found.keyword.is_some() || found.number.is_some() || found.has_ornament).then_some(found)
    }

    /// The label of a heading, whose first word is part of its title unless it names a division.
    pub fn of_heading(content: &[Inline]) -> Option<Label> {
        let label = Label::of(content).filter(|label| label.number.is_some())?;
        let first = chunks(content).next().filter(|first| !first.text.starts_with('('))?;
        match label.topic() {
            Some(topic) if topic.is_division() => Some(label),
            _ if label.word.is_none() => Some(label),
            _ => number_in(&first).map(|_| Label { word: None, keyword: None, length: first.range.end, ..label }),
        }
    }

    pub fn topic(&self) -> Option<Topic> {
        self.keyword.map(|keyword| keyword.topic)
    }

    /// How many parts its number has: 2 for "3.1", and 0 if it has none.
    pub fn depth(&self) -> usize {
        self.number.as_ref().map_or(0, |number| number.split(['.', '-']).count())
    }
}
