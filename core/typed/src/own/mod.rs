//! Turns the words that our writers add back into the doubts, gaps, notes and containers that they stand for.
//! Any other remark stays one, and so never becomes the author's.

mod figures;
mod inlines;
mod said;

use std::mem::take;

use mathlift_document::import::DEEPEST_BLOCK;
use mathlift_document::{
    Block, BlockKind, Container, ContainerKind, Description, Document, Figure, Inline, LayoutDoubt, Page, Table,
};
use mathlift_labels::text::take_start;

use said::Said;
pub use said::{marks_doubt, opens_note};

pub fn restore(document: &mut Document) {
    document.blocks = restored(take(&mut document.blocks), &mut document.pages, 0);
}

fn restored(blocks: Vec<Block>, pages: &mut [Page], depth: usize) -> Vec<Block> {
    let mut run = Run { depth, ..Run::default() };
    for mut block in blocks {
        for group in block.kind.children_mut() {
            *group = restored(take(group), pages, depth + 1);
        }
        let was_empty = block.own_content().iter().all(|content| content.is_empty());
        for content in block.own_content_mut() {
            *content = inlines::restore(take(content), pages);
        }
        match &mut block.kind {
            BlockKind::Paragraph { content, .. } if content.is_empty() && !was_empty => {}
            _ => run.add(block),
        }
    }
    while !run.open.is_empty() {
        run.close();
    }
    // A doubt with nothing after it speaks of what it ends.
    if let Some((last, doubt)) = run.done.last_mut().zip(run.doubt) {
        last.doubt.get_or_insert(doubt);
    }
    run.done
}

/// Blocks that follow one another, as they are restored.
#[derive(Default)]
struct Run {
    depth: usize,
    done: Vec<Block>,
    /// The containers that have begun, each without its blocks, and with where in `done` those start.
    open: Vec<(Block, usize)>,
    /// For the next block.
    doubt: Option<LayoutDoubt>,
}

impl Run {
    fn add(&mut self, mut block: Block) {
        let is_taken = match &mut block.kind {
            BlockKind::Paragraph { .. } => self.takes_paragraph(&mut block),
            BlockKind::Figure(figure) => {
                figures::clear_stand_in(figure);
                figure.caption.is_empty() && self.done.last_mut().is_some_and(|last| figures::put_in_line(figure, last))
            }
            BlockKind::Table(table) => self.takes_table(table),
            // A book has both an element for it and the words.
            BlockKind::Container(Container { blocks, .. })
                if matches!(blocks[..], [Block { kind: BlockKind::Container(_), .. }]) =>
            {
                block.kind = blocks.remove(0).kind;
                false
            }
            _ => false,
        };
        if !is_taken {
            block.doubt = block.doubt.or(self.doubt.take());
            self.done.push(block);
        }
    }

    /// The figure that a note of ours follows. A paragraph between the two is its caption.
    fn last_figure(&mut self) -> Option<&mut Figure> {
        if let [
            ..,
            Block { kind: BlockKind::Figure(figure), .. },
            Block { kind: BlockKind::Paragraph { content, .. }, .. },
        ] = &mut self.done[..]
            && figure.caption.is_empty()
        {
            figure.caption = take(content);
            self.done.pop();
        }
        if let BlockKind::Figure(figure) = &mut self.done.last_mut()?.kind { Some(figure) } else { None }
    }

    fn takes_table(&mut self, table: &mut Table) -> bool {
        let is_of_values = |caption: &[Inline]| caption.first().and_then(Said::of) == Some(Said::Values);
        if let Some(BlockKind::Paragraph { content, .. }) = self.done.last_mut().map(|last| &mut last.kind)
            && table.caption.is_empty()
            && is_of_values(content)
        {
            table.caption = take(content);
            self.done.pop();
        }
        is_of_values(&table.caption) && self.last_figure().is_some_and(|figure| figures::add_series(figure, table))
    }

    /// Says whether nothing is left of it. It may have become another kind of block.
    fn takes_paragraph(&mut self, block: &mut Block) -> bool {
        let BlockKind::Paragraph { content, .. } = &mut block.kind else { return false };
        let is_alone = content.len() == 1;
        match content.first().and_then(Said::of) {
            Some(Said::Key) if is_alone => return true,
            Some(Said::Doubt)
                if let Some(BlockKind::Display(rows)) = self.done.last_mut().map(|last| &mut last.kind) =>
            {
                rows.last_mut()
                    .into_iter()
                    .for_each(|row| _ = row.formula.reading.doubt.get_or_insert_with(Box::default));
                take_start(content, 1);
                return content.is_empty();
            }
            Some(Said::BlockDoubt(doubt)) => {
                self.doubt = Some(doubt);
                take_start(content, 1);
                return content.is_empty() || self.takes_paragraph(block);
            }
            Some(Said::Start(kind)) if is_alone && self.depth + self.open.len() < DEEPEST_BLOCK => {
                let kind = BlockKind::Container(Container { kind, blocks: Vec::new() });
                self.open.push((Block { id: block.id.take(), kind, doubt: self.doubt.take() }, self.done.len()));
                return true;
            }
            Some(Said::End(kind)) if is_alone && self.innermost() == Some(kind) => {
                self.close();
                return true;
            }
            Some(Said::Lettering) if let Some(figure) = self.last_figure() => {
                figure.lettering = announced(content);
                return true;
            }
            Some(Said::Description { is_generated }) if let Some(figure) = self.last_figure() => {
                figure.description = Some(Description { content: announced(content), is_generated });
                return true;
            }
            Some(Said::Room) if is_alone => block.kind = BlockKind::WorkingSpace(None),
            Some(Said::Note(words)) if is_alone != words.is_empty() => {
                block.kind =
                    BlockKind::TranscriberNote(if is_alone { Inline::words(&words) } else { announced(content) })
            }
            _ if let [Inline::Gap(gap)] = &content[..] => block.kind = BlockKind::Gap(gap.clone()),
            _ => {}
        }
        false
    }

    fn innermost(&self) -> Option<ContainerKind> {
        if let BlockKind::Container(container) = &self.open.last()?.0.kind { Some(container.kind) } else { None }
    }

    fn close(&mut self) {
        let Some((mut block, start)) = self.open.pop() else { return };
        block.kind.children_mut().into_iter().for_each(|blocks| *blocks = self.done.split_off(start));
        self.done.push(block);
    }
}

/// What follows the remark that names it, up to any that ends it.
fn announced(content: &mut Vec<Inline>) -> Vec<Inline> {
    take_start(content, 1);
    if content.pop_if(|last| Said::of(last) == Some(Said::Close)).is_some() {
        content.pop_if(|last| *last == Inline::Space);
    }
    take(content)
}
