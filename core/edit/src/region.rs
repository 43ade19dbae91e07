//! Puts what was read again in the place of what a region of the page gave before.

use mathlift_document::{Block, BlockKind, Document, Figure, Inline, Place};

use crate::arrange::{page_breaks, paragraph, text_mut};
use crate::doubts::{block_places, places};
use crate::node::{NodePath, Token, family, flat, nested, units};
use crate::step::{Step, difference};

struct Replacement {
    region: Place,
    /// Until it has been put in.
    new: Option<Vec<Block>>,
}

/// `near` is the outermost blocks that may have something in the region.
pub fn replacing(document: &Document, near: std::ops::Range<usize>, region: Place, new: Vec<Block>) -> Step {
    let old = &document.blocks[near.clone()];
    let mut replacement = Replacement { region, new: Some(new) };
    let mut blocks = replacement.within(old.to_vec());
    if let Some(new) = replacement.new {
        // Nothing had been read there, so it goes after the last thing above it.
        let is_above = |place: &Place| (place.page, place.rect.bottom) <= (region.page, region.rect.centre_y());
        let starts_above = |block: &Block| {
            page_breaks(block).first().is_some_and(|page| *page <= region.page)
                || units(block, NodePath::default()).iter().any(|(_, inline)| places(inline).iter().any(is_above))
        };
        let at = blocks.iter().rposition(starts_above).map_or(0, |at| at + 1);
        blocks.splice(at..at, new);
    }
    difference(near.start, old, blocks)
}

/// What is in a block that reading the print cannot bring back. A description goes to a new figure, or becomes a note.
fn own_words(old: &Block, new: &mut [Block]) -> Vec<Block> {
    let mut figures = new
        .iter_mut()
        .filter_map(|block| if let BlockKind::Figure(figure) = &mut block.kind { Some(figure) } else { None });
    let kept = |block: &Block| match &block.kind {
        BlockKind::TranscriberNote(_) | BlockKind::BrailleBreak(_) | BlockKind::PageBreak(_) => Some(block.clone()),
        BlockKind::Figure(Figure { description: Some(words), .. }) if !words.is_generated => match figures.next() {
            Some(figure) => {
                figure.description = Some(words.clone());
                None
            }
            None => Some(BlockKind::TranscriberNote(words.content.clone()).into()),
        },
        _ => None,
    };
    family(old).into_iter().filter_map(kept).collect()
}

impl Replacement {
    fn holds(&self, places: &[Place]) -> bool {
        !places.is_empty()
            && places.iter().all(|place| place.page == self.region.page && self.region.rect.holds_centre_of(place.rect))
    }

    fn within(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let mut done = Vec::new();
        for mut block in blocks {
            let own = units(&block, NodePath::default());
            let inside = own.iter().filter(|(_, inline)| self.holds(places(inline))).count();
            let is_whole = match &block.kind {
                BlockKind::Figure(_) | BlockKind::Code { .. } | BlockKind::WorkingSpace(_) => {
                    self.holds(block_places(&block))
                }
                // These keep their kinds, and take the new text inside them.
                BlockKind::Statement(statement) if statement.label.is_empty() => false,
                BlockKind::Container(_) => false,
                BlockKind::Instructions(_)
                | BlockKind::Marks(_)
                | BlockKind::Title(_)
                | BlockKind::Authors(_)
                | BlockKind::Heading { .. }
                | BlockKind::Paragraph { .. }
                    if matches!(self.new.as_deref(), Some([Block { kind: BlockKind::Paragraph { .. }, .. }])) =>
                {
                    false
                }
                _ => inside > 0 && inside == own.len(),
            };
            if is_whole {
                let mut new = self.new.take().unwrap_or_default();
                if let Some(first) = new.first_mut() {
                    first.id = block.id.take();
                }
                let kept = own_words(&block, &mut new);
                done.extend(new.into_iter().chain(kept));
                if let BlockKind::Figure(figure) = block.kind {
                    let outside = flat(&figure.caption).into_iter().filter(|token| !self.holds(places(&token.inline)));
                    done.extend(
                        Some(nested(outside.collect()))
                            .filter(|caption| !caption.is_empty())
                            .map(|caption| paragraph(caption).into()),
                    );
                }
                continue;
            }
            for group in block.kind.children_mut() {
                *group = self.within(std::mem::take(group));
            }
            let after = if inside > 0 { self.in_own_text(&mut block) } else { Vec::new() };
            let is_empty = text_mut(&mut block.kind).is_some_and(|content| content.is_empty())
                || matches!(&block.kind, BlockKind::Display(rows) if rows.is_empty());
            done.extend((!is_empty).then_some(block).into_iter().chain(after));
        }
        done
    }

    /// The new content as a part of running text, if it can be that.
    fn take_inline(&mut self) -> Option<Vec<Token>> {
        let content = match self.new.as_deref()? {
            [Block { kind: BlockKind::Paragraph { content, .. }, .. }] => content.clone(),
            [Block { kind: BlockKind::Display(rows), .. }] if rows.len() == 1 && rows[0].label.is_empty() => {
                [vec![Inline::Formula(rows[0].formula.clone())], Inline::words(&rows[0].punctuation)].concat()
            }
            _ => return None,
        };
        self.new = None;
        Some(flat(&content))
    }

    /// Returns the blocks that are to follow it.
    fn in_own_text(&mut self, block: &mut Block) -> Vec<Block> {
        if let BlockKind::Display(rows) = &mut block.kind
            && let Some(first) = rows.iter().position(|row| self.holds(&row.formula.reading.places))
        {
            rows.retain(|row| !self.holds(&row.formula.reading.places));
            let rest =
                Some(rows.split_off(first)).filter(|rest| !rest.is_empty()).map(|rest| BlockKind::Display(rest).into());
            return self.new.take().into_iter().flatten().chain(rest).collect();
        }
        let (is_text, mut after) = (text_mut(&mut block.kind).is_some(), Vec::new());
        for content in block.own_content_mut() {
            let mut tokens = flat(content);
            let Some(first) = tokens.iter().position(|token| self.holds(places(&token.inline))) else { continue };
            let mut rest = tokens.split_off(first);
            rest.retain(|token| !self.holds(places(&token.inline)));
            tokens.extend(self.take_inline().into_iter().flatten());
            if let Some(new) = self.new.take() {
                after = new;
                let rest = nested(if is_text { std::mem::take(&mut rest) } else { Vec::new() });
                after
                    .extend((!rest.is_empty()).then(|| BlockKind::Paragraph { continues: true, content: rest }.into()));
            }
            *content = nested([tokens, rest].concat());
        }
        after
    }
}
