//! Gives figures and tables the captions that stand beside them.

use mathlift_document::{BlockKind, Inline};
use mathlift_labels::{Topic, caption_topic};
use mathlift_layout::Passage;

fn free_caption(passage: &mut Passage, topic: Topic, is_strict: bool) -> Option<&mut Vec<Inline>> {
    match &mut passage.kind {
        BlockKind::Figure(figure) if topic == Topic::Figure || !is_strict => Some(&mut figure.caption),
        BlockKind::Table(table) if topic == Topic::Table || !is_strict => Some(&mut table.caption),
        _ => None,
    }
    .filter(|caption| caption.is_empty())
}

pub fn attach(passages: &mut Vec<Passage>) {
    // A table may have been kept as a picture, and a figure may be a grid; these come second.
    for is_strict in [true, false] {
        for at in 0..passages.len() {
            let Some(topic) = passages[at].text().and_then(caption_topic) else { continue };
            let (before, after) = (at.wrapping_sub(1), at + 1);
            let sides = if topic == Topic::Figure { [before, after] } else { [after, before] };
            for side in sides {
                if let Ok([caption, other]) = passages.get_disjoint_mut([at, side])
                    && let Some(slot) = free_caption(other, topic, is_strict)
                {
                    *slot = caption.take_text();
                    break;
                }
            }
        }
    }
    passages.retain(|passage| !passage.is_empty());
}
