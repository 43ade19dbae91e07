//! The label of a theorem, a proof or an example.

use mathlift_document::{Block, BlockKind, Inline, Statement, StatementKind};

use crate::keyword::{Keyword, Topic};
use crate::label::Label;
use crate::marker::Marker;
use crate::text::{Chunk, chunks, folded, take_start};

/// The most words in a theorem's name.
const LONGEST_NAME: usize = 24;

/// The kind of statement that `text` opens, and how many inlines its label takes.
pub fn label_length(text: &[Inline]) -> Option<(StatementKind, usize)> {
    statement_opening(text, &|_| false)
}

/// The statement that a lone paragraph is, if it opens with a label. `text` is then left empty.
pub fn take_statement(text: &mut Vec<Inline>) -> Option<Statement> {
    let (kind, length) = label_length(text)?;
    let (label, content) = (take_start(text, length), std::mem::take(text));
    let body = (!content.is_empty()).then_some(BlockKind::Paragraph { continues: false, content });
    Some(Statement { kind, label, blocks: body.map(Block::from).into_iter().collect() })
}

/// As [`label_length`], where `is_learned` knows the document's own words for statements.
pub fn statement_opening(text: &[Inline], is_learned: &dyn Fn(&Label) -> bool) -> Option<(StatementKind, usize)> {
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
