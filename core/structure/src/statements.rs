//! Theorems, proofs and other passages that are set off under a label.

use std::collections::HashMap;

use mathlift_document::{BlockKind, ExerciseKind, Inline, Statement, StatementKind, plain_text};
use mathlift_labels::text::{chunks, folded, share, take_start};
use mathlift_labels::{Keyword, Label, Marker, statement_opening};
use mathlift_layout::Passage;

use crate::lists;

/// The signs that end a proof or an example.
const END_MARKS: [char; 9] = ['□', '■', '∎', '◻', '◁', '⊲', '◊', '♢', '⋄'];
/// A blank this much larger than that between paragraphs, in ems, ends a statement.
const SETTING_OFF: f32 = 0.22;

/// The document's own words for statements: bold, numbered, and used more than once.
fn own_words(passages: &[Passage]) -> Vec<String> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for text in passages.iter().filter_map(Passage::text) {
        if let Some(Label { word: Some(word), keyword: None, number: Some(number), length, .. }) = Label::of(text)
            && number.contains(char::is_numeric)
            && share(&text[..length], |chunk| chunk.has(|style| style.bold)) > 0.5
        {
            *counts.entry(word).or_default() += 1;
        }
    }
    counts.into_iter().filter(|(_, count)| *count > 1).map(|(word, _)| word).collect()
}

/// The blank between two ordinary paragraphs.
fn paragraph_space(passages: &[Passage]) -> f32 {
    let is_plain =
        |passage: &Passage| passage.text().is_some_and(|text| Label::of(text).is_none() && Marker::of(text).is_none());
    let pairs =
        passages.windows(2).filter(|pair| pair.iter().all(|passage| is_plain(passage) && passage.look.lines > 1));
    let mut spaces: Vec<f32> = pairs.filter_map(|pair| pair[1].look.space_above).collect();
    spaces.sort_by(f32::total_cmp);
    spaces.get(spaces.len() / 3).copied().unwrap_or(0.0)
}

pub fn gather(passages: Vec<Passage>) -> Vec<Passage> {
    let (own_words, usual_space) = (own_words(&passages), paragraph_space(&passages));
    let is_learned =
        |label: &Label| label.number.is_some() && label.word.as_ref().is_some_and(|word| own_words.contains(word));
    let openings: Vec<_> = passages.iter().map(|passage| statement_opening(passage.text()?, &is_learned)).collect();
    let count = passages.len();
    let (mut done, mut rest) = (Vec::new(), passages.into_iter());
    while let Some(at) = Some(count - rest.len()).filter(|&at| at < count) {
        let Some((kind, length)) = openings[at] else {
            done.extend(rest.next());
            continue;
        };
        let is_free = |&(passage, opening): &(&Passage, &Option<_>)| {
            let is_question =
                matches!(&passage.kind, BlockKind::Exercise(exercise) if exercise.kind == ExerciseKind::Question);
            let is_apart =
                is_question || matches!(passage.kind, BlockKind::Bibliography(_) | BlockKind::Instructions(_));
            opening.is_none() && !passage.is_heading() && !is_apart
        };
        let room = 1 + rest.as_slice().iter().zip(&openings[at..]).skip(1).take_while(is_free).count();
        let taken = extent(&rest.as_slice()[..room], kind, length, usual_space);
        let mut body: Vec<Passage> = rest.by_ref().take(taken).collect();
        let (look, label) = (body[0].look, body[0].text_mut().map(|text| take_start(text, length)).unwrap_or_default());
        body.retain(|passage| !passage.is_empty());
        done.push(Passage::new(BlockKind::Statement(Statement { kind, label, blocks: lists::nest(body) }), look));
    }
    done
}

/// What ends a proof, as [`folded`] gives it.
pub const END_WORDS: [&str; 3] = ["qed", "cqfd", "wzbw"];

fn has_end_mark(passage: &Passage) -> bool {
    let last = match &passage.kind {
        BlockKind::Paragraph { content, .. } => plain_text(&content[content.len().saturating_sub(3)..]),
        BlockKind::Display(rows) => rows.last().map(|row| row.punctuation.clone()).unwrap_or_default(),
        _ => return false,
    };
    last.ends_with(END_MARKS)
        || END_WORDS.iter().any(|words| folded(&last).ends_with(words) && last.contains(['.', 'Q']))
}

/// How many of `room`, which runs from the label to the next heading or statement, are the statement's.
fn extent(room: &[Passage], kind: StatementKind, label_length: usize, usual_space: f32) -> usize {
    let first = &room[0];
    let is_within = |end: usize| room[..end].iter().rposition(|passage| !passage.is_aside()).map_or(1, |last| last + 1);
    if first.look.frame.is_some() {
        let is_in_frame = |passage: &&Passage| {
            passage.is_aside()
                || passage.text().is_none()
                || (passage.look.frame.is_some()
                    && (passage.look.page > first.look.page || passage.look.frame == first.look.frame))
        };
        let end = room.iter().take_while(is_in_frame).count();
        return room[..end].iter().rposition(|passage| passage.look.frame.is_some()).map_or(1, |last| last + 1);
    }
    if let Some(last) = room.iter().position(has_end_mark).filter(|_| kind != StatementKind::Abstract) {
        return last + 1;
    }

    let own_text = |at: usize| room[at].text().map(|text| &text[if at == 0 { label_length } else { 0 }..]);
    let slant = |text: &[Inline]| share(text, |chunk| chunk.has(|style| style.italic));
    let has_prose = |text: &&[Inline]| chunks(text).any(|chunk| chunk.style.is_some() && folded(&chunk.text).len() > 1);
    let start = (0..room.len()).find(|&at| own_text(at).is_none_or(|text| !text.is_empty())).unwrap_or(0);
    let is_italic = own_text(start).filter(has_prose).is_some_and(|text| slant(text) > 0.6);
    // Without a blank or a change of type to end it, a proof runs to the next label.
    let is_set_off = first.look.space_above.is_none_or(|space| space > usual_space + SETTING_OFF);
    let ends = |at: &usize| {
        let (passage, previous) = (&room[*at], &room[at - 1]);
        let Some(text) = passage.text() else { return matches!(passage.kind, BlockKind::Code { .. }) && is_italic };
        let follows_text = previous.text().is_some();
        let is_apart = follows_text && passage.look.space_above.is_some_and(|space| space > usual_space + SETTING_OFF);
        match kind {
            StatementKind::Abstract => {
                is_apart || (passage.look.size / room[start].look.size).ln().abs() > 0.05 || is_keywords(text)
            }
            _ if is_italic && has_prose(&text) => slant(text) < 0.4,
            _ if Marker::of(text).is_some() || passage.look.indent > 2.5 => false,
            _ if passage.continues() => {
                plain_text(text).starts_with(char::is_uppercase) && kind != StatementKind::Proof && !is_set_off
            }
            StatementKind::Proof => is_apart,
            _ => is_apart || !is_set_off || !follows_text,
        }
    };
    is_within((start + 1..room.len()).find(ends).unwrap_or(room.len()))
}

fn is_keywords(text: &[Inline]) -> bool {
    let start = folded(&plain_text(&text[..text.len().min(4)]));
    ["keywords", "motscles", "schlusselworter", "palabrasclave"].iter().any(|words| start.starts_with(words))
        || Keyword::of(&start).is_some()
}
