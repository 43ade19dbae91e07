//! Tells exercises from the items of a list, and choices from parts.

use mathlift_document::{BlockKind, Inline, Math, plain_text};
use mathlift_labels::label_length;
use mathlift_labels::text::{chunks, share};
use mathlift_layout::Passage;

use super::series::{Member, Opening, STEP};
use super::wording;

/// Empty paper of so many ems is room for working.
pub const ROOM: f32 = 4.0;
/// What sets the task comes within so many passages of a label.
const OPENING_PASSAGES: usize = 12;
/// So many paragraphs in a row that show no tie to an exercise end it.
const MOST_LOOSE_PARAGRAPHS: usize = 3;

/// Where its lines start, leaving aside the indent of the first.
fn left(passage: &Passage) -> f32 {
    passage.look.runover.map_or(passage.look.indent, |runover| runover.min(passage.look.indent))
}

/// The text after any label.
pub fn body(passage: &Passage) -> &[Inline] {
    let text = passage.text().unwrap_or_default();
    &text[Opening::of(passage).map_or(0, |opening| opening.marker.length)..]
}

pub fn has_blank(text: &[Inline]) -> bool {
    text.iter().any(|inline| match inline {
        Inline::Formula(formula) => formula.math.any(&|node| matches!(node, Math::Blank(_))),
        other => matches!(other, Inline::Blank(_)),
    })
}

/// How many inlines at the start of `text` give marks.
pub fn marks_length(text: &[Inline]) -> Option<usize> {
    chunks(text)
        .take(3)
        .map(|chunk| chunk.range.end)
        .find(|&end| mathlift_labels::names_marks(&plain_text(&text[..end])))
}

/// Whether it gives marks or a place to write, as only a paper to be answered does.
pub fn awaits_answer(passage: &Passage) -> bool {
    matches!(passage.kind, BlockKind::Marks(_) | BlockKind::WorkingSpace(_))
        || has_blank(body(passage))
        || marks_length(body(passage)).is_some()
}

pub fn is_bare_mathematics(passage: &Passage) -> bool {
    let text = body(passage);
    text.iter().any(|inline| matches!(inline, Inline::Formula(_)))
        && chunks(text).filter(|chunk| chunk.style.is_some() && chunk.text.contains(char::is_alphabetic)).count() <= 1
}

fn is_bold(text: &[Inline]) -> bool {
    share(text, |chunk| chunk.has(|style| style.bold)) > 0.75
}

/// Whether a paragraph says what to do with the exercises after it.
pub fn is_instruction(passage: &Passage) -> bool {
    passage.text().filter(|text| Opening::of(passage).is_none() && label_length(text).is_none()).is_some_and(|text| {
        wording::ends_in_command(text) || ((is_bold(text) || wording::names_exercises(text)) && wording::commands(text))
    })
}

/// Whether the paragraph between two exercises is for those to come, and not the end of the first.
pub fn is_fresh_instruction(passage: &Passage, last: &Passage, next: &Passage) -> bool {
    let text = passage.text().unwrap_or_default();
    let is_outdented = left(passage) < last.look.indent + STEP / 2.0;
    is_instruction(passage)
        && (wording::names_exercises(text) || (is_outdented && (is_bold(text) || !wording::asks(body(next)))))
}

/// Whether a series at the top of the document is one of exercises. `before` is all that precedes it.
pub fn are_exercises(members: &[Member], first: &Opening, passages: &[Passage], before: &[Passage]) -> bool {
    let opening = |member: &Member| {
        let span = &passages[member.span.clone()];
        &span[..extent(span).min(OPENING_PASSAGES)]
    };
    let are_most = |test: &dyn Fn(&Passage) -> bool| {
        2 * members.iter().filter(|member| opening(member).iter().any(test)).count() >= members.len()
    };
    let asks = |passage: &Passage| wording::asks(body(passage));
    if are_most(&awaits_answer) && (members.len() > 1 || are_most(&asks) || !first.is_plain_number()) {
        return true;
    }
    let mut earlier = before.iter().rev().filter(|passage| !passage.is_aside());
    let lead = earlier.clone().next();
    let is_in_statement =
        earlier.clone().take(3).map_while(|passage| Some(passage).filter(|passage| !passage.is_heading())).any(
            |passage| passage.text().is_some_and(|text| label_length(text).is_some() && !wording::says_continued(text)),
        );
    let is_headed = earlier.by_ref().take(3).any(
        |passage| matches!(&passage.kind, BlockKind::Heading { content, .. } if wording::heads_exercises(content)),
    );
    let has_room = members.iter().any(|member| {
        passages[member.span.start..member.span.end - 1].iter().any(|passage| passage.look.space_below > 2.0 * ROOM)
    });
    if first.is_named || is_in_statement {
        return has_room && are_most(&asks);
    }
    if members.len() > 1 && (is_headed || lead.is_some_and(is_instruction)) {
        return true;
    }
    // The steps of a method are imperatives too, but a colon announces them.
    let lead = lead.and_then(Passage::text).unwrap_or_default();
    let is_announced = plain_text(lead).ends_with(':') && !has_room;
    match first.is_plain_number() {
        _ if plain_text(lead).ends_with('?') && first.marker.is_first() && members.len() > 2 => true,
        true if members.len() > 2 => {
            !is_announced && are_most(&|passage| asks(passage) || is_bare_mathematics(passage))
        }
        true => !is_announced && are_most(&asks),
        false => !is_announced && members.len() > 1 && are_most(&asks),
    }
}

/// How many passages of `span`, which starts with an exercise's label, are that exercise's.
pub fn extent(span: &[Passage]) -> usize {
    let (label, mut length, mut loose) = (&span[0], 1, 0);
    let last_answer = span.iter().rposition(awaits_answer);
    for (at, passage) in span.iter().enumerate().skip(1) {
        let is_indented = passage.look.page == label.look.page && left(passage) > label.look.indent + STEP;
        let is_tied = match passage.text() {
            Some(text) => {
                let is_under = passage.look.indent > label.look.indent - STEP;
                (loose == 0 && (is_indented || passage.continues()))
                    || (Opening::of(passage).is_some() && (loose == 0 || is_under && wording::asks(body(passage))))
                    || (is_under && passage.look.lines <= 4 && wording::asks(text))
                    || wording::says_continued(text)
            }
            None => loose == 0 && !passage.is_aside() && !passage.is_heading(),
        };
        if is_tied || awaits_answer(passage) {
            (length, loose) = (at + 1, 0);
        } else {
            loose += usize::from(passage.text().is_some());
        }
        if loose >= MOST_LOOSE_PARAGRAPHS && last_answer.is_none_or(|last| last < at) {
            break;
        }
    }
    length
}

/// Whether the members are answers to choose from. `stem` is the last paragraph before them.
pub fn are_choices(members: &[Member], first: &Opening, passages: &[Passage], stem: &[Inline]) -> bool {
    let is_task =
        |passage: &Passage| awaits_answer(passage) && passage.text().is_some() || wording::asks(body(passage));
    let has_own_marks = |member: &Member| {
        let is_paper = |passage: &Passage| matches!(passage.kind, BlockKind::WorkingSpace(None));
        passages[member.span.clone()].iter().any(|passage| awaits_answer(passage) && !is_paper(passage))
    };
    let marker = &first.marker;
    if !(2..=6).contains(&members.len())
        || stem.is_empty()
        || marker.counts_like('i')
        || members.iter().any(|member| is_task(&passages[member.span.start]))
        || members[..members.len() - 1].iter().any(has_own_marks)
        || wording::has_word(&stem[stem.len().saturating_sub(24)..], "each")
            && !marker.counts_like('1')
            && !marker.counts_like('A')
    {
        return false;
    }
    let end = plain_text(&stem[stem.len().saturating_sub(2)..]);
    let offers = end.ends_with('?')
        || wording::has_word(stem, "choose select circle tick")
        || (wording::has_word(stem, "which") && !wording::commands(stem));
    // "The sum is" leaves its sentence for a choice to finish.
    let is_unfinished = !end.ends_with(['.', ':']) || has_blank(stem);
    offers || marker.counts_like('A') || (!wording::commands(stem) && (is_unfinished || marker.counts_like('1')))
}
