//! The title and the authors.

use mathlift_document::{BlockKind, Inline, plain_text};
use mathlift_labels::text::{Chunk, chunks, folded, share};
use mathlift_labels::{Keyword, Label};
use mathlift_layout::Passage;

use crate::guides::HeadingHint;

/// The title may follow a cover or a half-title.
const LAST_TITLE_PAGE: usize = 2;

fn is_body(passage: &Passage) -> bool {
    passage.text().is_some_and(|text| text.len() > 60 && !passage.look.is_centred)
}

/// Whether it starts a section, an abstract or the like.
fn is_labelled(passage: &Passage) -> bool {
    passage.text().is_some_and(|text| {
        let is_numbered = Label::of_heading(text).is_some_and(|label| {
            label.number.is_some_and(|number| number.len() > 1 || number.as_str() < "A") || label.word.is_some()
        });
        let is_abstract = Label::of(text).is_some_and(|label| label.is_closed && label.keyword.is_some());
        is_numbered || is_abstract || Keyword::of(&plain_text(text)).is_some()
    })
}

fn stands_out(passage: &Passage) -> bool {
    passage.text().is_some_and(|text| {
        let is_marked = share(text, |chunk| chunk.has(|style| style.bold) || chunk.is_in_capitals()) > 0.8;
        let is_short = passage.look.lines <= 4 && folded(&plain_text(text)).len() >= 4;
        is_short && (passage.look.size > 1.15 || (is_marked && passage.look.is_centred))
    })
}

fn is_names(text: &[Inline]) -> bool {
    let is_particle = |chunk: &Chunk| {
        "by par von por and et und y de van der den la le di".split(' ').any(|word| word == folded(&chunk.text))
    };
    let is_name =
        |chunk: &Chunk| chunk.text.starts_with(char::is_uppercase) || chunk.is_in_capitals() || is_particle(chunk);
    chunks(text).count() >= 2
        && share(text, is_name) > 0.9
        && !plain_text(text).contains(|digit: char| digit.is_ascii_digit() || digit == ':')
}

/// Also says how many passages are front matter, where large type makes no heading.
pub fn find(mut passages: Vec<Passage>, hints: &[HeadingHint]) -> (Vec<Passage>, usize) {
    let is_opening =
        |passage: &&Passage| !is_body(passage) && !is_labelled(passage) && passage.look.page <= LAST_TITLE_PAGE;
    let opening = passages.iter().take_while(is_opening).count();
    let is_section = |passage: &Passage| {
        let letters = folded(&plain_text(passage.text().unwrap_or_default()));
        // An outline may start with the title, but then all the rest is under it.
        hints.iter().enumerate().any(|(at, hint)| {
            folded(&hint.title) == letters && (at > 0 || hints[1..].iter().any(|next| next.level <= hint.level))
        })
    };
    let weight = |at: usize| {
        passages[at].look.size
            + 0.1 * share(passages[at].text().unwrap_or_default(), |chunk| chunk.has(|style| style.bold))
    };
    let candidates = (0..opening).filter(|&at| stands_out(&passages[at]) && !is_section(&passages[at]));
    let Some(first) = candidates.reduce(|best, at| if weight(at) > 1.05 * weight(best) { at } else { best }) else {
        return (passages, 0);
    };

    let look = passages[first].look;
    let mut title = passages[first].take_text();
    let is_next_line = |next: &&mut Passage| {
        next.text().is_some()
            && (next.look.size / look.size - 1.0).abs() < 0.03
            && look.size > 1.15
            && next.look.space_above.is_some_and(|space| space < 0.8)
    };
    for next in passages[first + 1..opening].iter_mut().take_while(is_next_line) {
        title.push(Inline::Space);
        title.extend(next.take_text());
    }
    title.iter_mut().for_each(crate::headings::unbold);
    passages[first].kind = BlockKind::Title(title);

    // What follows a title in its own manner, centred or close under it, is the rest of the title block.
    let is_front = |passage: &&Passage| {
        passage.look.page == look.page
            && (passage.look.is_centred || passage.text().is_none_or(|text| text.is_empty() || is_names(text)))
    };
    let front = first + 1 + passages[first + 1..opening].iter().take_while(is_front).count();
    if let Some(authors) = passages[first + 1..front].iter_mut().find(|passage| passage.text().is_some_and(is_names)) {
        authors.kind = BlockKind::Authors(authors.take_text());
    }
    let front = passages[..front].iter().filter(|passage| !passage.is_empty()).count();
    passages.retain(|passage| !passage.is_empty());
    (passages, front)
}
