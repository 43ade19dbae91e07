//! What the pages of a book show of one another's furniture: heads recur, and page numbers count.

use std::collections::HashMap;

use mathlift_document::{BlockKind, Inline, plain_text};
use mathlift_symbols::{Rect, SetAside, SetAsideReason};

use crate::margins;
use crate::page::LaidOut;
use crate::part::{Part, Standing};

/// A running head recurs within so many pages.
const NEARBY: usize = 2;
/// In ems. A box for the examiner's mark is no larger.
const LARGEST_STAMP: f32 = 5.0;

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
    take_stamps(pages);
}

/// A word's letters and the line of the page that it is on, in points.
fn stamp(word: &Inline) -> Option<(String, i32)> {
    let line = word.reading()?.places.first()?.rect.top.round() as i32;
    Some((letters(std::slice::from_ref(word)), line)).filter(|(letters, _)| !letters.is_empty())
}

fn lettering_of(part: &Part) -> Vec<&Inline> {
    let BlockKind::Figure(figure) = &part.kind else { return text_of(part).into_iter().flatten().collect() };
    let labels = figure.scene.iter().flat_map(|scene| &scene.labels).flat_map(|label| &label.content);
    figure.lettering.iter().chain(labels).collect()
}

/// Takes what stands to the right of a page's text, where several other pages have the same as furniture.
fn take_stamps(pages: &mut [LaidOut]) {
    let mut counts: HashMap<(String, i32), usize> = HashMap::new();
    for known in pages.iter().flat_map(|page| &page.margins).filter_map(stamp) {
        *counts.entry(known).or_default() += 1;
    }
    let is_known = |word: &&Inline| stamp(word).is_some_and(|own| counts.get(&own).is_some_and(|&count| count > 1));
    for page in pages {
        let Some(at) =
            (0..page.parts.len()).max_by(|&a, &b| page.parts[a].rect.left.total_cmp(&page.parts[b].rect.left))
        else {
            continue;
        };
        let (part, words) = (&page.parts[at], lettering_of(&page.parts[at]));
        let place = match &part.kind {
            BlockKind::Figure(figure) => figure.place.as_ref(),
            _ => words.first().and_then(|word| word.reading()?.places.first()),
        };
        let is_beside = page.parts.iter().filter(|other| other.rect.right > part.rect.left).count() == 1;
        let (Some(rect), [word]) = (place.map(|place| place.rect), &words[..]) else { continue };
        if !(is_beside && page.parts.len() > 1 && rect.length() < LARGEST_STAMP * page.em && is_known(word)) {
            continue;
        }
        margins::append(&mut page.margins, vec![(*word).clone()]);
        page.set_aside_on_page.push(SetAside { rect, reason: SetAsideReason::Furniture });
        page.parts.remove(at);
        // It may have parted one room for working in two.
        let is_room =
            |at: usize| page.parts.get(at).is_some_and(|part| matches!(part.kind, BlockKind::WorkingSpace(_)));
        if at > 0 && is_room(at - 1) && is_room(at) {
            page.parts.remove(at);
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
    fn the_examiner_s_box_is_furniture_where_other_pages_show_it() {
        let placed = |text: &str, left: f32| {
            let (mut content, rect) = (Inline::words(text), Rect::new(left, 700.0, left + 15.0, 710.0));
            content[0].reading_mut().unwrap().places.push(mathlift_document::Place { page: 0, rect });
            (content, rect)
        };
        let marked = |text| LaidOut { margins: placed(text, 550.0).0, ..LaidOut::default() };
        let with = |left| {
            let part = |(content, rect)| Part { rect, ..BlockKind::Paragraph { continues: false, content }.into() };
            LaidOut {
                parts: vec![part(placed("Solve", 300.0)), part(placed("Q3", left))],
                em: 10.0,
                ..LaidOut::default()
            }
        };
        assert_eq!(settled(vec![marked("Q1"), marked("Q2"), with(550.0), with(50.0)])[2..], ["Solve", "SolveQ3"]);
        assert_eq!(settled(vec![marked("Q1"), with(550.0)])[1], "SolveQ3");
    }

    #[test]
    fn a_number_in_brackets_is_the_page_s_only_where_it_counts_on() {
        let between = |text| vec![page(Some("13"), &[]), page(None, &[(text, Standing::Text)]), page(Some("15"), &[])];
        assert_eq!(settled(between("[14]"))[1], "");
        assert_eq!(settled(between("[4]"))[1], "[4]");
    }
}
