//! Questions with their instructions, parts, choices, marks and room for working.

mod answers;
mod evidence;
mod series;
mod ticks;
mod wording;

use mathlift_document::{Block, BlockKind, Doubt, Exercise, ExerciseKind, Inline, plain_text};
use mathlift_labels::text::{chunks, take_start};
use mathlift_layout::Passage;

use crate::lists;
use series::{Member, Opening};
pub use wording::commands as is_command;

/// Questions, parts, and their parts or choices.
const DEEPEST: usize = 4;
/// In per cent, of a label that skips or repeats. The doubt is on the label, as the question may be read quite rightly.
pub const OUT_OF_SEQUENCE: u8 = 50;

pub fn gather(passages: Vec<Passage>) -> Vec<Passage> {
    let mut passages = nest(answers::join_rooms(passages), 0);
    ticks::gather(&mut passages, false);
    // Outside an exercise, what looked like marks is some other number.
    for passage in &mut passages {
        if let BlockKind::Marks(content) = &mut passage.kind {
            passage.kind = paragraph(std::mem::take(content));
        }
    }
    passages
}

/// Whether a paragraph is a question or a line of a form, however much it looks like a heading.
pub fn is_task(passage: &Passage, is_large: bool) -> bool {
    let text = evidence::body(passage);
    let is_long = chunks(text).count() > 8;
    let is_sentence = plain_text(text).ends_with('.') || wording::names_exercises(text);
    let is_part = Opening::of(passage).is_some_and(|opening| opening.marker.is_in_brackets())
        && plain_text(text).starts_with(char::is_lowercase);
    evidence::has_blank(text)
        || (is_part && !is_large)
        || (!is_large && is_sentence && evidence::is_instruction(passage))
        || (Opening::of(passage).is_some_and(|opening| !opening.is_named)
            && ((is_long && wording::asks(text))
                || (!is_large && (wording::commands(text) || evidence::marks_length(text).is_some()))))
}

/// Whether it is the first of some numbered questions.
pub fn is_first_question(passage: &Passage) -> bool {
    Opening::of(passage).is_some_and(|opening| opening.is_plain_number() && opening.marker.is_first())
}

fn paragraph(content: Vec<Inline>) -> BlockKind {
    BlockKind::Paragraph { continues: false, content }
}

fn nest(passages: Vec<Passage>, depth: usize) -> Vec<Passage> {
    let mut openings: Vec<Option<Opening>> = passages.iter().map(Opening::of).collect();
    let mut sets: Vec<(ExerciseKind, Vec<Member>)> = Vec::new();
    let (mut at, mut free) = (0, 0);
    while at < passages.len() && depth < DEEPEST {
        let mut members = series::from(at, &passages, &openings);
        let (Some(first), before) = (openings[at].clone(), &passages[free..at]) else {
            at += 1;
            continue;
        };
        let is_set = match depth {
            0 => evidence::are_exercises(&members, &first, &passages, before),
            _ => members.len() > 1 || first.marker.is_first() || first.marker.is_in_brackets(),
        };
        if !is_set {
            members.iter().for_each(|member| openings[member.span.start] = None);
            continue;
        }
        let stem = before.iter().rev().take(4).find_map(Passage::text).unwrap_or_default();
        let is_question = depth == 0 && first.marker.counts_like('1');
        let kind = match evidence::are_choices(&members, &first, &passages, stem) {
            true if !(is_question && first.is_plain_number()) => ExerciseKind::Choice,
            _ if is_question => ExerciseKind::Question,
            _ => ExerciseKind::Part,
        };
        trim(&mut members, kind, &passages);
        at = members.last().map_or(at + 1, |last| last.span.end);
        free = at;
        sets.push((kind, members));
    }

    let (mut done, count, mut rest) = (Vec::new(), passages.len(), passages.into_iter());
    for (kind, members) in sets {
        let mut entries = Vec::new();
        for member in &members {
            let lead: Vec<Passage> = take_until(&mut rest, count, member.span.start);
            entries.push((member.count, lead, take_until(&mut rest, count, member.span.end)));
        }
        done.append(&mut entries[0].1);
        let set = set(entries, kind, depth);
        match done.iter().rposition(|passage| !passage.is_aside()).filter(|_| depth == 0) {
            Some(stem) if kind == ExerciseKind::Choice && done[stem].text().is_some() => {
                let look = done[stem].look;
                let blocks = done.drain(stem..).chain(set).map(Block::from).collect();
                done.push(Passage::new(
                    BlockKind::Exercise(Exercise { kind: ExerciseKind::Question, label: Vec::new(), blocks }),
                    look,
                ));
            }
            lead => {
                lead.into_iter().for_each(|lead| mark_instruction(&mut done[lead]));
                done.extend(set);
            }
        }
    }
    done.extend(rest);
    done
}

fn take_until(rest: &mut std::vec::IntoIter<Passage>, count: usize, end: usize) -> Vec<Passage> {
    let length = end - (count - rest.len());
    rest.by_ref().take(length).collect()
}

fn mark_instruction(passage: &mut Passage) {
    if evidence::is_instruction(passage) {
        passage.kind = BlockKind::Instructions(passage.take_text());
    }
}

/// Ends each member where what is its own ends.
fn trim(members: &mut [Member], kind: ExerciseKind, passages: &[Passage]) {
    let count = members.len();
    for (number, member) in members.iter_mut().enumerate() {
        let (span, is_last) = (&passages[member.span.clone()], number + 1 == count);
        let is_marks = |passage: &Passage| matches!(passage.kind, BlockKind::Marks(_));
        let is_room = |passage: &&Passage| matches!(passage.kind, BlockKind::WorkingSpace(_));
        let last = span.iter().rposition(|passage| !passage.is_aside()).unwrap_or(0);
        let has_inner_labels = || span[1..].iter().any(|passage| Opening::of(passage).is_some());
        // "In Exercises 7 to 12" may have its own matrix or graph after it.
        let names_others = |passage: &Passage| {
            passage.text().is_some_and(wording::names_exercises) && evidence::is_instruction(passage)
        };
        let fresh = span
            .iter()
            .skip(1)
            .position(names_others)
            .map(|at| at + 1)
            .filter(|_| !is_last && kind == ExerciseKind::Question);
        let fresh = fresh.or_else(|| {
            let is_fresh = !is_last
                && last > 0
                && evidence::is_fresh_instruction(&span[last], &span[0], &passages[member.span.end]);
            is_fresh.then_some(last).filter(|_| kind == ExerciseKind::Question)
        });
        let length = match (kind, span.iter().position(is_marks)) {
            (ExerciseKind::Choice, _) if is_last => {
                let is_own = |passage: &&Passage| match passage.kind {
                    BlockKind::Paragraph { .. } | BlockKind::Display(_) => {
                        passage.look.indent > span[0].look.indent + series::STEP && !evidence::awaits_answer(passage)
                    }
                    _ => {
                        evidence::body(&span[0]).is_empty()
                            && matches!(passage.kind, BlockKind::Figure(_) | BlockKind::Table(_))
                    }
                };
                // A label that stands alone is that of what follows, wherever it is set.
                let is_awaited = evidence::body(&span[0]).is_empty()
                    && span
                        .get(1)
                        .is_some_and(|next| next.text().is_some() || matches!(next.kind, BlockKind::Display(_)));
                let length = 1 + usize::from(is_awaited);
                length + span[length..].iter().take_while(is_own).count()
            }
            // Marks close a part, and what follows leads up to the next.
            (ExerciseKind::Part, Some(marks)) if !has_inner_labels() => {
                marks + 1 + span[marks + 1..].iter().take_while(is_room).count()
            }
            _ if is_last => evidence::extent(span),
            _ => span[..fresh.unwrap_or(span.len())]
                .iter()
                .rposition(|passage| !matches!(passage.kind, BlockKind::PageBreak(_)))
                .map_or(1, |last| last + 1),
        };
        member.span.end = member.span.start + length;
    }
}

/// A member's count, the passages between it and the last, and its own.
type Entry = (i32, Vec<Passage>, Vec<Passage>);

/// The exercises of one series, in the order of their labels.
fn set(mut entries: Vec<Entry>, kind: ExerciseKind, depth: usize) -> Vec<Passage> {
    // Columns that were read down, where the labels run across.
    let is_one_page = |a: &Entry, b: &Entry| a.2[0].look.page == b.2[0].look.page;
    for page in entries.chunk_by_mut(is_one_page) {
        let mut counts: Vec<i32> = page.iter().map(|entry| entry.0).collect();
        counts.sort_unstable();
        let stays_on_page =
            page.iter().all(|(_, _, own)| own.iter().all(|passage| !matches!(passage.kind, BlockKind::PageBreak(_))));
        if stays_on_page && counts.windows(2).all(|pair| pair[1] == pair[0] + 1) {
            let lead = std::mem::take(&mut page[0].1);
            page.sort_by_key(|entry| entry.0);
            page[0].1.splice(..0, lead);
        }
    }
    // A key may give the odd numbers alone, and a teacher may pick some questions.
    let steps: Vec<i32> = entries.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    let is_selection = steps.len() > 3 && 2 * steps.iter().filter(|step| **step > 1).count() > steps.len();
    if depth == 0 && kind != ExerciseKind::Choice {
        answers::add_rooms(entries.iter_mut().map(|entry| &mut entry.2).collect());
    }

    let (mut done, mut last) = (Vec::new(), None);
    for (count, mut lead, own) in entries {
        lead.iter_mut().filter(|_| kind == ExerciseKind::Question).for_each(mark_instruction);
        let is_in_sequence = match last.replace(count) {
            Some(last) => count == last + 1 || (is_selection && count > last),
            None => {
                depth == 0
                    || Opening::of(&own[0]).is_some_and(|opening| {
                        opening.marker.is_first() || !opening.marker.counts_like('1') && opening.marker.counts_like('A')
                    })
            }
        };
        let mut exercise = exercise(own, kind, depth);
        if let (false, BlockKind::Exercise(Exercise { label, .. })) = (is_in_sequence, &mut exercise.kind) {
            for reading in label.iter_mut().filter_map(Inline::reading_mut) {
                reading.doubt.get_or_insert(Doubt { certainty: OUT_OF_SEQUENCE, ..Doubt::default() }.into());
            }
        }
        done.extend(lead.into_iter().chain([exercise]));
    }
    done
}

/// `own` starts with its label.
pub fn exercise(mut own: Vec<Passage>, kind: ExerciseKind, depth: usize) -> Passage {
    let (look, length) = (own[0].look, Opening::of(&own[0]).map_or(0, |opening| opening.marker.length));
    let label = own[0].text_mut().map(|text| take_start(text, length)).unwrap_or_default();
    let id = own[0].id.take();
    // What follows the label starts further in, and may be a label itself, as in "1. (a)".
    let first = own[0].text().unwrap_or_default();
    let has_bold_letter = matches!(first, [Inline::Word(word), ..] if word.style.bold && word.text == "a");
    own[0].look.is_labelled = has_bold_letter;
    own[0].look.indent += 2.0 * series::STEP;
    if let Some(text) = own[0].text_mut()
        && let Some(length) = evidence::marks_length(text)
    {
        let marks = BlockKind::Marks(take_start(text, length));
        own.insert(0, Passage::new(marks, look));
    }
    own.retain(|passage| !passage.is_empty());
    for passage in &mut own {
        if let BlockKind::Heading { content, .. } = &mut passage.kind {
            passage.kind = paragraph(std::mem::take(content));
        }
    }
    let mut own = answers::part_bare_marks(own);
    answers::open_empty_cells(&mut own);
    let mut inner = if kind == ExerciseKind::Choice { own } else { nest(own, depth + 1) };
    ticks::gather(&mut inner, true);
    answers::drop_rooms_of_choices(&mut inner);
    Passage { id, ..Passage::new(BlockKind::Exercise(Exercise { kind, label, blocks: lists::nest(inner) }), look) }
}
