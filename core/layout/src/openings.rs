//! Lines that open an item or a statement, whatever comes before them.

use std::sync::LazyLock;

use mathlift_labels::{Keyword, Topic};
use mathlift_symbols::Face;
use regex::Regex;

use crate::line::Line;

static ITEM_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(\[\w{1,8}\]|\(?([0-9]{1,2}[a-z]?|[a-z]|[ivx]{2,4})\)|([0-9A-Z]{1,2}\.)?[0-9]{1,3}\.|[∙•◦▪]) ")
        .expect("the pattern is valid")
});

pub fn starts_item(line: &Line) -> bool {
    line.label.is_some() || ITEM_LABEL.is_match(&crate::line::text(&line.items[..line.items.len().min(14)]))
}

/// Whether a line starts with the label of a theorem, a proof or a caption, set off by its type or by a stop.
pub fn starts_statement(line: &Line) -> bool {
    let items =
        &line.items[usize::from(!line.first().is_letter() && !line.first().is_digit() && line.items.len() > 1)..];
    let text = crate::line::text(&items[..items.len().min(24)]);
    let mut words = text.split(' ');
    let (word, number) = (
        words.next().unwrap_or_default(),
        words.next().filter(|number| number.contains(|digit: char| digit.is_ascii_digit())),
    );
    let is_marked =
        items.iter().take(3).all(|item| item.face().is_some_and(|face| face.is_bold() || face == Face::SmallCaps))
            || items.get(1).is_some_and(|second| second.face() == Some(Face::SmallCaps));
    let is_closed = number.unwrap_or(word).ends_with(['.', ':']) && (number.is_some() || word.len() > 5);
    let is_keyword = Keyword::of(word)
        .is_some_and(|keyword| matches!(keyword.topic, Topic::Statement(_) | Topic::Figure | Topic::Table));
    word.starts_with(char::is_uppercase)
        && if is_keyword {
            is_marked || is_closed
        } else {
            is_marked && word.len() > 3 && number.is_some_and(|number| number.contains('.'))
        }
}
