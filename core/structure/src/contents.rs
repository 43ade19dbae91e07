//! A printed table of contents becomes a list, so that its lines are not taken for headings.

use mathlift_document::{Block, BlockKind, Item};
use mathlift_labels::Label;
use mathlift_labels::text::take_start;
use mathlift_layout::Passage;

use crate::exercises;

const FEWEST_ENTRIES: usize = 3;
/// So many lines without a page number may stand between two entries.
const LONGEST_LAPSE: usize = 2;

pub fn gather(passages: Vec<Passage>) -> Vec<Passage> {
    let (mut done, mut rest) = (Vec::new(), passages.into_iter());
    while !rest.as_slice().is_empty() {
        match length(rest.as_slice()) {
            0 => done.extend(rest.next()),
            length => done.push(list(rest.by_ref().take(length))),
        }
    }
    done
}

fn length(passages: &[Passage]) -> usize {
    let (mut length, mut entries, mut lapse) = (0, 0, 0);
    for (at, passage) in passages.iter().enumerate() {
        let is_short = passage.text().is_some() && passage.look.lines <= 3;
        match passage.kind {
            _ if is_short && passage.look.points_to_page && !exercises::is_task(passage, false) => {
                (length, entries, lapse) = (at + 1, entries + 1, 0)
            }
            BlockKind::PageBreak(_) if at > 0 => {}
            _ if is_short && at > 0 && lapse < LONGEST_LAPSE && passage.look.size < 1.5 => lapse += 1,
            _ => break,
        }
    }
    if entries >= FEWEST_ENTRIES { length } else { 0 }
}

fn list(passages: impl Iterator<Item = Passage>) -> Passage {
    let (mut items, mut look): (Vec<Item>, _) = (Vec::new(), None);
    for mut passage in passages {
        look.get_or_insert(passage.look);
        match (passage.text_mut(), items.last_mut()) {
            (None, Some(item)) => item.blocks.push(passage.into()),
            (content, _) => {
                let label = content.and_then(|content| {
                    let length = Label::of_heading(content).map(|label| label.length)?;
                    (length < content.len()).then(|| take_start(content, length))
                });
                items.push(Item { id: None, label: label.unwrap_or_default(), blocks: vec![Block::from(passage)] });
            }
        }
    }
    Passage::new(BlockKind::List(items), look.unwrap_or_default())
}
