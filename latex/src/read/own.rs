//! The commands that our writer defines, which are read as what they stand for.

use std::collections::HashMap;
use std::mem::take;

use mathlift_document::{Block, BlockKind, Figure, Inline, import, plain_text};

use super::reader::Reader;
use crate::own_commands::NOTE_PLACE;

/// The id of the block that holds a footnote's place, before its label.
const PLACE: &str = "place of note ";

impl Reader<'_> {
    /// Says whether it knew the command.
    pub(super) fn own_command(&mut self, name: &str) -> bool {
        if !self.own_commands.iter().any(|own| own == name) {
            return false;
        }
        if name == "doubt" {
            self.flow.text.push(Inline::Remark("?".into()));
            return true;
        }
        let argument = self.input.argument();
        // As code, so that no pair of characters becomes another.
        let outer = self.style;
        self.style.code = true;
        let words = mathlift_notation::with_coded_characters(&plain_text(&self.line_of(argument)));
        self.style = outer;
        match name {
            // LaTeX inside another format has no pages of its own.
            "printpage" if self.folder.is_some() => {
                let page = import::add_page(&mut self.pages, &words);
                if self.flow.text.is_empty() {
                    self.add(None, BlockKind::PageBreak(page))
                } else {
                    self.flow.text.push(Inline::PageBreak(page))
                }
            }
            NOTE_PLACE => self
                .add(Some(format!("{PLACE}{words}")), BlockKind::Paragraph { continues: false, content: Vec::new() }),
            // In the environment of a picture, words that introduce nothing stand for it.
            _ if self.follows_picture
                && !words.ends_with(':')
                && let Some(figure) = last_figure(&mut self.flow.blocks) =>
            {
                (figure.alternative, self.follows_picture) = (import::line(&words), false);
            }
            _ => self.flow.text.push(Inline::Remark(words)),
        }
        true
    }
}

fn last_figure(blocks: &mut [Block]) -> Option<&mut Figure> {
    blocks
        .iter_mut()
        .rev()
        .take(2)
        .find_map(|block| if let BlockKind::Figure(figure) = &mut block.kind { Some(figure) } else { None })
}

fn label_of(block: &Block) -> Option<String> {
    if let BlockKind::Footnote(note) = &block.kind { Some(plain_text(&note.label)) } else { None }
}

/// Moves each footnote from after its mark to the place that is held for it, if one is.
pub fn place_notes(blocks: &mut Vec<Block>) {
    let (mut count, mut latest, mut moved) = (0, HashMap::new(), HashMap::new());
    visit(blocks, &mut |block| {
        count += 1;
        latest.extend(label_of(&block).map(|label| (label, count)));
        let label = block.id.as_deref().and_then(|id| id.strip_prefix(PLACE));
        moved.extend(label.and_then(|label| latest.remove(label)).map(|note| (note, count)));
        Some(block)
    });
    let (mut count, mut waiting) = (0, HashMap::new());
    visit(blocks, &mut |block| {
        count += 1;
        match moved.get(&count) {
            Some(place) => waiting.insert(*place, block),
            None if block.id.as_deref().is_some_and(|id| id.starts_with(PLACE)) => waiting.remove(&count),
            None => Some(block),
        }
    });
}

/// Replaces each block, after those inside it.
fn visit(blocks: &mut Vec<Block>, replace: &mut impl FnMut(Block) -> Option<Block>) {
    for mut block in take(blocks) {
        block.kind.children_mut().into_iter().for_each(|inner| visit(inner, replace));
        blocks.extend(replace(block));
    }
}
