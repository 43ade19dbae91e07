//! Wraps stretches of text in links, cutting words where it must.

use mathlift_document::{Inline, Rect, Word};

/// From a byte of one inline to a byte of the same or a later one.
pub struct Reference {
    pub first: usize,
    pub last: usize,
    pub start: usize,
    /// `None` for the end of the last inline.
    pub end: Option<usize>,
    pub target: String,
}

impl Reference {
    pub fn whole(first: usize, last: usize, target: &str) -> Reference {
        Reference { first, last, start: 0, end: None, target: target.to_string() }
    }

    pub fn within(word: usize, bytes: std::ops::Range<usize>, target: &str) -> Reference {
        Reference { start: bytes.start, end: Some(bytes.end), ..Reference::whole(word, word, target) }
    }
}

/// `references` are in order, and do not overlap. `skews` are those of the pages.
pub fn apply(content: &mut Vec<Inline>, references: Vec<Reference>, skews: &[f32]) {
    for Reference { first, last, start, end, target } in references.into_iter().rev() {
        let mut inside: Vec<Inline> = content.drain(first..=last).collect();
        let after = inside.last_mut().zip(end).and_then(|(last, end)| split_off(last, end, skews));
        let mut before = None;
        if let Some(rest) = split_off(&mut inside[0], start, skews) {
            before = Some(std::mem::replace(&mut inside[0], rest));
        }
        // Doubt is about the number more than its brackets.
        if let (Some(Inline::Word(before)), Inline::Word(number)) = (&mut before, &mut inside[0]) {
            number.reading.doubt = before.reading.doubt.take();
        }
        content.splice(first..first, before.into_iter().chain([Inline::Link { target, content: inside }]).chain(after));
    }
}

/// The part of a word from `byte` on, unless that is all or none of it.
fn split_off(inline: &mut Inline, byte: usize, skews: &[f32]) -> Option<Inline> {
    let Inline::Word(word) = inline else { return None };
    if byte == 0 || byte >= word.text.len() {
        return None;
    }
    let width =
        |text: &str| text.chars().map(|character| if character.is_alphanumeric() { 1.0 } else { 0.6 }).sum::<f32>();
    let share = width(&word.text[..byte]) / width(&word.text);
    let mut rest = Word { text: word.text.split_off(byte), style: word.style, ..Word::default() };
    if let Some(place) = word.reading.places.last_mut() {
        let mut other = *place;
        (place.rect, other.rect) = cut(place.rect, share, skews.get(place.page).copied().unwrap_or(0.0));
        rest.reading.places.push(other);
    }
    Some(Inline::Word(rest))
}

/// Along the line of print, whichever way up the page is.
fn cut(rect: Rect, share: f32, skew: f32) -> (Rect, Rect) {
    let quarter = (skew / 90.0).round().rem_euclid(4.0) as u8;
    let share = if quarter >= 2 { 1.0 - share } else { share };
    let between = |from: f32, to: f32| ((from + share * (to - from)) * 100.0).round() / 100.0;
    let (x, y) = (between(rect.left, rect.right), between(rect.top, rect.bottom));
    let (low, high) = match quarter % 2 {
        0 => (Rect { right: x, ..rect }, Rect { left: x, ..rect }),
        _ => (Rect { bottom: y, ..rect }, Rect { top: y, ..rect }),
    };
    if quarter >= 2 { (high, low) } else { (low, high) }
}
