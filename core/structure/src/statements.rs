//! Theorems, proofs and other passages that are set off under a label.

use std::collections::HashMap;

use mathlift_document::{Block, BlockKind, Inline, Statement, StatementKind, plain_text};

use crate::keyword::{Keyword, Topic};
use crate::label::Label;
use crate::lists;
use crate::marker::Marker;
use crate::passage::Passage;
use crate::text::{Chunk, chunks, folded, share, take_start};

/// The signs that end a proof or an example.
const END_MARKS: [char; 9] = ['□', '■', '∎', '◻', '◁', '⊲', '◊', '♢', '⋄'];
/// The most words in a theorem's name.
const LONGEST_NAME: usize = 24;
/// A blank this much larger than that between paragraphs, in ems, ends a statement.
const SETTING_OFF: f32 = 0.22;

/// The kind of statement that `text` opens, and how many inlines its label takes.
pub fn label_length(text: &[Inline]) -> Option<(StatementKind, usize)> {
    opening(text, &|_| false)
}

/// The statement that a lone paragraph is, if it opens with a label. `text` is then left empty.
pub fn take_statement(text: &mut Vec<Inline>) -> Option<Statement> {
    let (kind, length) = label_length(text)?;
    let (label, content) = (take_start(text, length), std::mem::take(text));
    let body = (!content.is_empty()).then_some(BlockKind::Paragraph { continues: false, content });
    Some(Statement { kind, label, blocks: body.map(Block::from).into_iter().collect() })
}

fn opening(text: &[Inline], is_learned: &dyn Fn(&Label) -> bool) -> Option<(StatementKind, usize)> {
    let label = Label::of(text).or_else(|| qualified(text))?;
    let word = chunks(&text[..label.length]).find(|chunk| folded(&chunk.text).len() > 1)?;
    let (is_bold, is_italic) = (word.has(|style| style.bold), word.has(|style| style.italic));
    let kind = match label.topic() {
        Some(Topic::Statement(kind)) => kind,
        None if is_bold && (is_learned(&label) || label.has_ornament) => StatementKind::Remark,
        _ => return None,
    };
    let rest: Vec<Chunk> = chunks(&text[label.length..]).take(LONGEST_NAME).collect();
    let end_of = |last: Option<&Chunk>| last.map(|last| label.length + last.range.end);
    let (length, is_closed) = match rest.first() {
        None => (text.len(), true),
        Some(_) if label.is_closed => (label.length, true),
        Some(first) if first.text.starts_with(['(', '[']) && Marker::of(&text[label.length..]).is_none() => {
            let mut depth = 0;
            let closes = |chunk: &&Chunk| {
                depth += chunk.text.matches(['(', '[']).count() as i32 - chunk.text.matches([')', ']']).count() as i32;
                depth <= 0
            };
            let last = rest.iter().find(closes);
            (end_of(last).unwrap_or(label.length), last.is_some_and(|last| last.text.ends_with(['.', ':'])))
        }
        // "Proof of Theorem 2.", "Writing tip"
        Some(_) if label.number.is_none() => {
            let name = &rest[..rest.len().min(10)];
            let last = name.iter().find(|chunk| chunk.text.ends_with(['.', ':']));
            let is_own_line =
                rest.len() <= 10 && (is_bold || is_italic) && (label.has_ornament || kind == StatementKind::Proof);
            let is_named = kind == StatementKind::Proof && (is_bold || is_italic || word.is_in_capitals());
            (end_of(last.filter(|_| is_named)).or(is_own_line.then_some(text.len()))?, true)
        }
        Some(_) => (label.length, false),
    };
    let next = chunks(&text[length..]).find(|chunk| chunk.style.is_some());
    let stands_out = is_bold
        || word.is_in_capitals()
        || word.has(|style| style.underlined)
        || (is_italic && next.as_ref().is_none_or(|next| !next.has(|style| style.italic)));
    let runs_on = chunks(&text[length..])
        .next()
        .is_some_and(|next| next.style.is_some() && next.text.starts_with(char::is_lowercase));
    let dash = chunks(&text[length..]).next().filter(|next| ["—", "–", ".", ":"].contains(&next.text.as_str()));
    let is_label = is_closed || dash.is_some() || (stands_out && (is_bold || !runs_on));
    is_label.then_some((kind, length + dash.map_or(0, |dash| dash.range.end)))
}

/// "Main Theorem.", "Sketch of proof"
fn qualified(text: &[Inline]) -> Option<Label> {
    let words: Vec<Chunk> = chunks(text)
        .take(3)
        .take_while(|word| word.has(|style| style.bold || style.italic) || word.is_in_capitals())
        .collect();
    let label = |(at, word): (usize, &Chunk)| {
        let keyword = Keyword::of(&word.text).filter(|_| word.text.ends_with('.') || word.range.end == text.len())?;
        let is_named =
            keyword.name == "proof" || (at == 1 && word.text.ends_with('.') && !word.has(|style| style.italic));
        is_named.then(|| Label { keyword: Some(keyword), length: word.range.end, is_closed: true, ..Label::default() })
    };
    words.iter().enumerate().skip(1).find_map(label).filter(|_| Marker::of(text).is_none())
}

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
    let openings: Vec<_> = passages.iter().map(|passage| opening(passage.text()?, &is_learned)).collect();
    let count = passages.len();
    let (mut done, mut rest) = (Vec::new(), passages.into_iter());
    while let Some(at) = Some(count - rest.len()).filter(|&at| at < count) {
        let Some((kind, length)) = openings[at] else {
            done.extend(rest.next());
            continue;
        };
        let is_free = |&(passage, opening): &(&Passage, &Option<_>)| {
            opening.is_none() && !passage.is_heading() && !matches!(passage.kind, BlockKind::Bibliography(_))
        };
        let room = 1 + rest.as_slice().iter().zip(&openings[at..]).skip(1).take_while(is_free).count();
        let taken = extent(&rest.as_slice()[..room], kind, length, usual_space);
        let mut body: Vec<Passage> = rest.by_ref().take(taken).collect();
        let (look, label) = (body[0].look, body[0].text_mut().map(|text| take_start(text, length)).unwrap_or_default());
        body.retain(|passage| !passage.is_empty());
        done.push(Passage { kind: BlockKind::Statement(Statement { kind, label, blocks: lists::nest(body) }), look });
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
