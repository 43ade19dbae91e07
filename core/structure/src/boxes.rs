//! Text in a frame or on a tint that is no theorem, example or exercise.

use std::collections::HashSet;

use mathlift_document::{BlockKind, Container, ContainerKind};
use mathlift_layout::Passage;

use crate::lists;

/// One line in a frame is merely stressed.
const FEWEST_LINES: usize = 2;

/// Which frame of which page a passage is plain text of.
fn frame_of(passage: &Passage) -> Option<(usize, usize)> {
    let is_plain = matches!(
        passage.kind,
        BlockKind::Paragraph { .. } | BlockKind::Display(_) | BlockKind::Figure(_) | BlockKind::Table(_)
    );
    passage.look.frame.filter(|_| is_plain).map(|frame| (passage.look.page, frame))
}

pub fn gather(passages: Vec<Passage>) -> Vec<Passage> {
    // A frame that also holds a heading or a question is round a part of the page, and not round a remark.
    let round_more: HashSet<(usize, usize)> = passages
        .iter()
        .filter(|passage| frame_of(passage).is_none())
        .filter_map(|passage| Some((passage.look.page, passage.look.frame?)))
        .collect();
    let (mut done, mut rest) = (Vec::new(), passages.into_iter().peekable());
    while let Some(first) = rest.next() {
        let (frame, look) = (frame_of(&first).filter(|frame| !round_more.contains(frame)), first.look);
        let mut inside = vec![first];
        inside.extend(std::iter::from_fn(|| rest.next_if(|next| frame.is_some() && frame_of(next) == frame)));
        let lines: usize =
            inside.iter().filter(|passage| passage.text().is_some()).map(|passage| passage.look.lines).sum();
        if frame.is_some() && lines >= FEWEST_LINES {
            let blocks = lists::nest(inside);
            done.push(Passage::new(BlockKind::Container(Container { kind: ContainerKind::Box, blocks }), look));
        } else {
            done.append(&mut inside);
        }
    }
    done
}

#[cfg(test)]
mod tests {
    use mathlift_document::Inline;
    use mathlift_layout::BlockStyle;

    use super::*;

    #[test]
    fn paragraphs_in_one_frame_are_one_box() {
        let paragraph = |frame| {
            let kind = BlockKind::Paragraph { continues: false, content: Inline::words("Keep this in mind.") };
            Passage::new(kind, BlockStyle { frame, ..BlockStyle::default() })
        };
        let gathered = gather([None, Some(0), Some(0), Some(1), None].map(paragraph).into());
        let names: Vec<&str> = gathered.iter().map(|passage| passage.kind.name()).collect();
        assert_eq!(names, ["paragraph", "box", "paragraph", "paragraph"]);
    }
}
