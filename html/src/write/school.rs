//! Exercises, containers, and doubts about blocks and pages.

use std::collections::BTreeSet;

use mathlift_document::xml::Named;
use mathlift_document::{Block, BlockKind, Container, Exercise, LayoutDoubt, plain_text};
use mathlift_markup::{Markup, Tag};

use super::page::{Page, group};

impl<'a> Page<'a> {
    /// Each block of a doubted page is in doubt too.
    pub fn body(&mut self) {
        let document = self.document;
        let is_break = |block: &Block| matches!(block.kind, BlockKind::PageBreak(_));
        let mut unplaced: BTreeSet<usize> = (0..document.pages.len()).collect();
        for block in &document.blocks {
            let page = self.print_pages.last().filter(|_| !is_break(block)).map(|(page, _)| *page);
            let doubt = page.and_then(|page| document.pages.get(page)?.doubt);
            self.doubted(doubt, |page| page.blocks(std::slice::from_ref(block)));
        }
        self.print_pages.iter().for_each(|(page, _)| _ = unplaced.remove(page));
        unplaced.into_iter().for_each(|page| self.page_doubt_note("p", page));
    }

    pub fn exercise(&mut self, tag: Tag, Exercise { kind, label, blocks }: &'a Exercise) {
        self.element(group(tag, kind.name(), &plain_text(label)), |page| page.labelled(label, blocks));
    }

    pub fn container(&mut self, tag: Tag, Container { kind, blocks }: &'a Container) {
        let (name, _) = self.terms.container(*kind);
        self.element(group(tag, &format!("container {}", kind.name()), name), |page| page.blocks(blocks));
    }

    /// `content` with what is in doubt marked round it, if there is a doubt.
    pub fn doubted(&mut self, doubt: Option<LayoutDoubt>, content: impl FnOnce(&mut Self)) {
        self.nested(doubt.map(|doubt| Tag::new("div").with("data-doubt", doubt.about.name())), content);
    }

    pub fn doubt_note(&mut self, name: &'static str, words: &str) {
        self.generated(Tag::new(name).with("class", "doubt"), &format!("[{words}] "));
    }

    pub fn page_doubt_note(&mut self, name: &'static str, page: usize) {
        if let Some(doubt) = self.document.pages.get(page).and_then(|page| page.doubt) {
            self.doubt_note(name, &self.terms.page_doubt(doubt, &self.document.page_label(page)));
        }
    }
}
