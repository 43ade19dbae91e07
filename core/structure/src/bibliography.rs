//! The entries under "References".

use std::sync::LazyLock;

use mathlift_document::{Block, BlockKind, Inline, Item, plain_text};
use mathlift_labels::text::{chunks, pattern, take_start};
use mathlift_labels::{Keyword, Label, Topic};
use mathlift_layout::Passage;
use regex::Regex;

static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\[[^\[\]]{1,24}\]\.?|\d{1,3}\.|\(\d{1,3}\))$"));

fn is_its_heading(passage: &Passage) -> bool {
    let BlockKind::Heading { content, .. } = &passage.kind else { return false };
    let title = &content[Label::of_heading(content).map_or(0, |label| label.length)..];
    Keyword::of(&plain_text(title)).is_some_and(|keyword| keyword.topic == Topic::Bibliography)
}

/// How many inlines the key at the start of an entry takes. It may hold a blank, as in "[Kn 84]".
fn key_length(passage: &Passage) -> Option<usize> {
    let text = passage.text()?;
    chunks(text)
        .take(3)
        .map(|chunk| chunk.range.end)
        .find(|&end| end < text.len() && KEY.is_match(&plain_text(&text[..end])))
}

pub fn gather(passages: Vec<Passage>) -> Vec<Passage> {
    let (mut done, mut rest): (Vec<Passage>, _) = (Vec::new(), passages.into_iter());
    while let Some(next) = rest.as_slice().first() {
        let is_in_brackets = |passage: &Passage| {
            key_length(passage).is_some() && passage.text().is_some_and(|text| plain_text(&text[..1]).starts_with('['))
        };
        let is_announced = done.iter().rfind(|passage| !passage.is_aside()).is_some_and(is_its_heading);
        // A page from the middle of the references has no heading.
        let is_plain = rest.as_slice().get(..3).is_some_and(|three| three.iter().all(is_in_brackets));
        let look = next.look;
        match (next.text().is_some() && (is_announced || is_plain)).then(|| extent(rest.as_slice())) {
            Some((length @ 1.., has_keys)) => {
                done.push(Passage::new(BlockKind::Bibliography(entries(rest.by_ref().take(length), has_keys)), look));
            }
            _ => done.extend(rest.next()),
        }
    }
    done
}

/// How many passages are entries, and whether they have keys.
fn extent(passages: &[Passage]) -> (usize, bool) {
    let section = &passages[..passages.iter().take_while(|passage| !passage.is_heading()).count()];
    let has_keys = key_length(&passages[0]).is_some();
    let is_entry = |passage: &Passage| if has_keys { key_length(passage).is_some() } else { passage.text().is_some() };
    let end = section.iter().rposition(is_entry).map_or(0, |last| last + 1);
    let runs_over = |passage: &&Passage| passage.text().is_some() && is_runover(passage, &section[end - 1]);
    (end + section[end..].iter().take(1).filter(runs_over).count(), has_keys)
}

/// A first line that ends a sentence parts an entry with a hanging indent in two.
fn is_runover(passage: &Passage, entry: &Passage) -> bool {
    passage.look.indent > entry.look.indent + 0.6
        && passage.look.space_above.is_none_or(|space| space < 0.25)
        && passage.look.runover.is_none_or(|runover| (runover - passage.look.indent).abs() < 0.5)
}

fn entries(passages: impl Iterator<Item = Passage>, has_keys: bool) -> Vec<Item> {
    let (mut items, mut start): (Vec<Item>, Option<Passage>) = Default::default();
    for mut passage in passages {
        let key = key_length(&passage).filter(|_| has_keys);
        let is_new = passage.text().is_some()
            && if has_keys { key.is_some() } else { start.as_ref().is_none_or(|start| !is_runover(&passage, start)) };
        match items.last_mut().filter(|_| !is_new).map(|item| &mut item.blocks) {
            None => {
                start = Some(Passage::new(BlockKind::PageBreak(0), passage.look));
                let label = passage.text_mut().zip(key).map(|(text, length)| take_start(text, length));
                items.push(Item { id: None, label: label.unwrap_or_default(), blocks: vec![passage.into()] });
            }
            Some(blocks) => match blocks.last_mut() {
                Some(Block { kind: BlockKind::Paragraph { content, .. }, .. }) if passage.text().is_some() => {
                    content.push(Inline::Space);
                    content.extend(passage.take_text());
                }
                _ => blocks.push(passage.into()),
            },
        }
    }
    items
}
