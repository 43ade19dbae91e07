//! Exercises, blanks, containers, scenes, and doubts about blocks and pages.

use std::collections::BTreeSet;

use base64::prelude::*;
use mathlift_document::xml::Named;
use mathlift_document::{
    Blank, Block, BlockKind, Container, Description, Exercise, Image, LayoutDoubt, Picture, Scene, Series, plain_text,
};
use quick_xml::escape::escape;

use crate::Html;

impl<'a> Html<'a> {
    /// Each block of a doubted page is in doubt too.
    pub fn body(&mut self) {
        let document = self.document;
        let is_break = |block: &Block| matches!(block.kind, BlockKind::PageBreak(_));
        let mut unplaced: BTreeSet<usize> = (0..document.pages.len()).collect();
        for block in &document.blocks {
            let page = self.pages.last().filter(|_| !is_break(block)).map(|(page, _)| *page);
            let doubt = page.and_then(|page| document.pages.get(page)?.doubt);
            self.doubted(doubt, |page| page.blocks(std::slice::from_ref(block)));
        }
        self.pages.iter().for_each(|(page, _)| _ = unplaced.remove(page));
        unplaced.into_iter().for_each(|page| self.page_doubt_note("p", page));
    }

    pub fn exercise(&mut self, id: &str, exercise: &'a Exercise) {
        let name = escape(plain_text(&exercise.label));
        let attributes = format!("{id} class=\"{}\" role=\"group\" aria-label=\"{name}\"", exercise.kind.name());
        self.element("div", &attributes, |page| page.labelled(&exercise.label, &exercise.blocks));
    }

    pub fn container(&mut self, id: &str, Container { kind, blocks }: &'a Container) {
        let (name, _) = self.terms.container(*kind);
        let attributes = format!("{id} class=\"container {}\" role=\"group\" aria-label=\"{name}\"", kind.name());
        self.element("div", &attributes, |page| page.blocks(blocks));
    }

    pub fn blank(&mut self, blank: &Blank) {
        let attributes = format!(" role=\"img\" aria-label=\"{}\" data-blank", self.terms.blank(blank.shape));
        self.generated("span", &attributes, blank.shape.print());
    }

    pub fn remark(&mut self, name: &str, id: &str, words: &str) {
        self.generated(name, &format!("{id} class=\"note\""), &format!("[{words}]"));
    }

    /// `content` with what is in doubt marked round it, if there is a doubt.
    pub fn doubted(&mut self, doubt: Option<LayoutDoubt>, content: impl FnOnce(&mut Self)) {
        match doubt {
            Some(doubt) => self.element("div", &format!(" data-doubt=\"{}\"", doubt.about.name()), content),
            None => content(self),
        }
    }

    pub fn doubt_note(&mut self, name: &str, words: &str) {
        self.generated(name, " class=\"doubt\"", &format!("[{words}] "));
    }

    pub fn page_doubt_note(&mut self, name: &str, page: usize) {
        if let Some(doubt) = self.document.pages.get(page).and_then(|page| page.doubt) {
            self.doubt_note(name, &self.terms.page_doubt(doubt, &self.document.page_label(page)));
        }
    }

    pub fn picture(&mut self, picture: &Picture) {
        let words = picture.name.as_deref().unwrap_or(self.terms.picture);
        self.image(" class=\"in-line\"", &picture.image, words);
    }

    pub fn image(&mut self, attributes: &str, image: &Image, words: &str) {
        let (words, kind, bytes) = (escape(words), image.format.media_type(), BASE64_STANDARD.encode(&image.bytes));
        self.out += &format!("<img{attributes} alt=\"{words}\" src=\"data:{kind};base64,{bytes}\">");
    }

    /// For one that an image's `alt` cannot hold.
    pub fn description(&mut self, description: &'a Description) {
        self.element("p", " class=\"note\" data-generated", |page| {
            page.text(&format!("{}: ", page.terms.description(description)));
            page.inlines(&description.content);
        });
    }

    pub fn series(&mut self, scene: &'a Scene, series: &'a Series) {
        self.element("table", " data-series data-generated", |page| {
            page.element("caption", "", |page| {
                page.text(page.terms.values);
                page.text(if series.name.is_empty() { "" } else { ": " });
                page.inlines(&series.name);
            });
            page.element("tr", "", |page| {
                for (title, letter) in scene.column_headings() {
                    page.element("th", " scope=\"col\"", |page| match title {
                        [] => page.text(letter),
                        _ => page.inlines(title),
                    });
                }
            });
            for pair in &series.values {
                page.element("tr", "", |page| {
                    pair.iter().for_each(|value| page.element("td", "", |page| page.text(value)))
                });
            }
        });
    }
}
