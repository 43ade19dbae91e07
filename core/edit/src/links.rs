//! Keeps links whole while their targets come and go.

use std::collections::HashSet;

use mathlift_document::{Block, BlockKind, Document, Inline};

use crate::node::{Token, change_units, family, flat, nested};
use crate::step::{Step, replacing};

pub fn ids<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> HashSet<String> {
    let own = |block: &Block| {
        let rows = if let BlockKind::Display(rows) = &block.kind { &rows[..] } else { &[] };
        let inner = rows.iter().map(|row| &row.id).chain(block.items().iter().map(|item| &item.id));
        inner.chain([&block.id]).flatten().cloned().collect::<Vec<_>>()
    };
    blocks.into_iter().flat_map(family).flat_map(own).collect()
}

/// The steps that must follow `steps`, which have been applied and are undone by `inverses`.
pub fn mending(document: &Document, steps: &[Step], inverses: &[Step]) -> Vec<Step> {
    let lost = &ids(inverses.iter().flat_map(Step::blocks)) - &ids(steps.iter().flat_map(Step::blocks));
    if lost.is_empty() { Vec::new() } else { unlinking(document, &lost) }
}

/// Makes plain text of the links to what is gone.
fn unlinking(document: &Document, lost: &HashSet<String>) -> Vec<Step> {
    fn unlink(block: &mut Block, lost: &HashSet<String>) {
        for content in
            block.own_content_mut().into_iter().filter(|content| content.iter().any(|inline| is_dangling(inline, lost)))
        {
            let kept = |token: Token| Token { link: token.link.filter(|link| !lost.contains(link)), ..token };
            *content = nested(flat(content).into_iter().map(kept).collect());
        }
        block.kind.children_mut().into_iter().flatten().for_each(|child| unlink(child, lost));
    }
    fn is_dangling(inline: &Inline, lost: &HashSet<String>) -> bool {
        match inline {
            Inline::Link { target, content } => {
                lost.contains(target) || content.iter().any(|inner| is_dangling(inner, lost))
            }
            Inline::NoteMark { target: Some(target), .. } => lost.contains(target),
            _ => false,
        }
    }
    let points_there = |block: &Block| {
        family(block).into_iter().flat_map(Block::own_content).flatten().any(|inline| is_dangling(inline, lost))
    };
    let step = |(at, block): (usize, &Block)| {
        let mut block = block.clone();
        unlink(&mut block, lost);
        change_units(&mut block, &mut |inline| {
            if let Inline::NoteMark { target, .. } = inline {
                target.take_if(|target| lost.contains(target));
            }
        });
        replacing(at, block)
    };
    document.blocks.iter().enumerate().filter(|(_, block)| points_there(block)).map(step).collect()
}
