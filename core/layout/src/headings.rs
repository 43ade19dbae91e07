//! Tells headings from paragraphs by their type and their place.

use std::sync::LazyLock;

use mathlift_symbols::Face;
use regex::Regex;

use crate::line::Measure;
use crate::paragraphs::Group;

static NUMBERED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(§ ?)?((\d+|[IVX]+)(\.\d+)*)\.? \S").expect("the pattern is valid"));
static STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?i)^\W{0,2}(theorem|lemma|proposition|corollary|de(fi|ﬁ)nition|proof|remark|example|exercise|axiom|(fi|ﬁ)g(ure|\.)|table)\b",
    )
    .expect("the pattern is valid")
});

/// Whether a line starts as a theorem or a caption does.
pub fn is_statement_label(text: &str) -> bool {
    STATEMENT.is_match(text)
}

/// The level of a group that is a heading.
pub fn level(group: &Group, measure: &Measure) -> Option<u8> {
    let (first, last) = (&group.lines[0], group.last());
    let text = first.text();
    let letters =
        group.lines.iter().flat_map(|line| &line.items).filter(|item| item.is_letter() && item.math < 0.5).count();
    if group.lines.len() > 3 || letters < 4 || last.last().is_one_of(",;") || STATEMENT.is_match(&text) {
        return None;
    }
    let is_large = first.size > 1.17 * measure.em;
    let is_bold = group.lines.iter().all(|line| line.is_bold());
    let is_in_capitals = first.share_of_letters(|item| {
        item.face() == Some(Face::SmallCaps) || item.character().is_some_and(char::is_uppercase)
    }) > 0.9;
    let is_italic = first.share_of_letters(|item| item.face().is_some_and(Face::is_italic)) > 0.8;
    let number = NUMBERED.captures(&text).map(|found| found[2].split('.').count().min(6) as u8);
    let is_short = group.lines.len() == 1 && measure.margins(first.rect).1 > 2.0;
    let is_named = ["references", "bibliography", "abstract", "acknowledgments", "acknowledgements"]
        .contains(&text.trim_end_matches('.').to_lowercase().as_str());
    let by_size = if is_named || first.size > 1.6 * measure.em {
        1
    } else if is_large {
        2
    } else {
        3
    };
    let is_numbered_line =
        number.is_some() && is_short && (is_in_capitals || (is_italic && !last.last().is_one_of(".")));
    (is_large || is_bold || is_numbered_line || is_named).then_some(number.unwrap_or(by_size))
}
