//! What the pages of a book show of one another's furniture: heads recur, and page numbers count.

use mathlift_document::{BlockKind, Inline, plain_text};
use mathlift_symbols::{Rect, SetAside, SetAsideReason};

use crate::margins;
use crate::page::LaidOut;
use crate::part::{Part, Standing};

/// A running head recurs within so many pages.
const NEARBY: usize = 2;

fn letters(content: &[Inline]) -> String {
    plain_text(content).chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

fn text_of(part: &Part) -> Option<&[Inline]> {
    match &part.kind {
        BlockKind::Paragraph { content, .. } | BlockKind::Marks(content) => Some(content),
        _ => None,
    }
}

fn edge_text(part: &Part) -> Option<&[Inline]> {
    text_of(part).filter(|_| matches!(part.standing, Standing::PossibleFurniture | Standing::LikelyFurniture))
}

/// Moves what proves to be furniture from each page's parts to its margins. It must recur, unless the document is too
/// short to show that and it looks the part.
pub fn settle(pages: &mut [LaidOut]) {
    let edge_letters = |page: &LaidOut| {
        page.parts.iter().filter_map(edge_text).chain([page.margins.as_slice()]).map(letters).collect()
    };
    let edges: Vec<Vec<String>> = pages.iter().map(edge_letters).collect();
    let numbers: Vec<Option<usize>> = pages.iter().map(|page| page.number.as_ref()?.parse().ok()).collect();
    for (at, page) in pages.iter_mut().enumerate() {
        let nearby = (at.saturating_sub(NEARBY)..edges.len().min(at + NEARBY + 1)).filter(|other| *other != at);
        let is_furniture = |part: &mut Part| {
            let Some(content) = edge_text(part) else { return false };
            let (text, mut others) = (letters(content), nearby.clone().flat_map(|other| &edges[other]));
            if part.standing == Standing::LikelyFurniture {
                return edges.len() <= NEARBY || others.any(|other| other.contains(&text));
            }
            // The first page may have as its title what the others have as their head.
            at > 0
                && !text.is_empty()
                && mathlift_labels::label_length(content).is_none()
                && others.any(|other| *other == text)
        };
        let mut furniture: Vec<Part> = page.parts.extract_if(.., is_furniture).collect();
        furniture.extend(take_number(page, nearby.filter_map(|other| (numbers[other]? + at).checked_sub(other))));
        for content in furniture.iter().filter_map(text_of) {
            let places = content.iter().filter_map(Inline::reading).flat_map(|reading| &reading.places);
            let rect = Rect::around(places.map(|place| place.rect));
            page.set_aside_on_page.extend(rect.map(|rect| SetAside { rect, reason: SetAsideReason::Furniture }));
            margins::append(&mut page.margins, content.to_vec());
        }
        // A line that starts in lower case, or runs on, is part of a sentence.
        for part in page.parts.iter_mut().filter(|part| part.standing == Standing::PossibleFurniture) {
            if part.runs_over || text_of(part).is_some_and(|text| plain_text(text).starts_with(char::is_lowercase)) {
                part.standing = Standing::Text;
            }
        }
    }
}

/// Takes a page's last text if it is the number that two of its neighbours expect.
fn take_number(page: &mut LaidOut, expected: impl Iterator<Item = usize>) -> Option<Part> {
    let last = page.parts.iter().rposition(|part| text_of(part).is_some()).filter(|_| page.number.is_none())?;
    let number = margins::page_number(text_of(&page.parts[last])?)?;
    expected.filter(|expected| expected.to_string() == number).nth(1)?;
    page.number = Some(number);
    Some(page.parts.remove(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(number: Option<&str>, lines: &[(&str, Standing)]) -> LaidOut {
        let part = |&(text, standing): &(&str, Standing)| Part {
            standing,
            ..BlockKind::Paragraph { continues: false, content: Inline::words(text) }.into()
        };
        LaidOut { parts: lines.iter().map(part).collect(), number: number.map(String::from), ..LaidOut::default() }
    }

    fn settled(mut pages: Vec<LaidOut>) -> Vec<String> {
        settle(&mut pages);
        pages.iter().map(|page| page.parts.iter().filter_map(text_of).map(plain_text).collect()).collect()
    }

    #[test]
    fn a_head_must_recur_in_a_book_but_not_on_a_single_page() {
        let headed = |head| page(None, &[(head, Standing::LikelyFurniture)]);
        assert_eq!(settled(["Algebra", "Hints", "Algebra"].map(headed).into()), ["", "Hints", ""]);
        assert_eq!(settled(vec![headed("Algebra")]), [""]);
    }

    #[test]
    fn a_number_in_brackets_is_the_page_s_only_where_it_counts_on() {
        let between = |text| vec![page(Some("13"), &[]), page(None, &[(text, Standing::Text)]), page(Some("15"), &[])];
        assert_eq!(settled(between("[14]"))[1], "");
        assert_eq!(settled(between("[4]"))[1], "[4]");
    }
}
