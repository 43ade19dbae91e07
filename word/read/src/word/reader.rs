//! What is known while a Word document is read.

use std::collections::HashMap;

use mathlift_document::{Block, Language, import};
use mathlift_package::office::OfficeNode;
use roxmltree::{Node, NodeId};

use super::fields::Field;
use super::numbering::Numbering;
use super::pages::Pages;
use super::styles::Styles;
use crate::parts::Part;
use crate::settings::Read;

pub struct Reader<'a> {
    /// That of the text which is being read, for its pictures.
    pub part: &'a Part<'a>,
    pub styles: Styles<'a>,
    pub numbering: Numbering<'a>,
    pub pages: Pages<'a>,
    pub links: Links<'a>,
    /// Footnotes, and endnotes.
    pub notes: [Notes<'a>; 2],
    /// Those that have begun, the innermost last. One may span paragraphs.
    pub fields: Vec<Field>,
    pub automatic_numbers: u32,
    /// Where most of the text is in it.
    pub language: Option<Language>,
    /// In half points, of most of the text.
    pub usual_size: u32,
    pub has_heading_styles: bool,
    pub place: Place,
    /// White text may show against the page itself.
    pub has_background: bool,
    /// Or against the cell that is being read, or one that holds it.
    pub is_cell_shaded: bool,
    pub read: Read,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Body,
    Cell,
    /// A text box, a note or a header, where no page breaks.
    Aside,
}

#[derive(Default)]
pub struct Notes<'a> {
    pub part: Option<&'a Part<'a>>,
    /// Those that have not been read, by their ids.
    pub unread: HashMap<&'a str, Node<'a, 'a>>,
    pub format: &'a str,
    pub next_number: i64,
    /// Those whose marks have been passed.
    pub waiting: Vec<Block>,
}

/// The bookmarks that links lead to. All those of one paragraph are one id.
#[derive(Default)]
pub struct Links<'a> {
    pub by_bookmark: HashMap<&'a str, String>,
    pub by_paragraph: HashMap<NodeId, String>,
}

impl<'a> Links<'a> {
    pub fn of(body: Node<'a, 'a>) -> Links<'a> {
        let named = |name: &'static str| body.descendants().filter(move |node| node.name() == name);
        let mut links = Links {
            by_bookmark: named("hyperlink").filter_map(|link| Some((link.get("anchor")?, String::new()))).collect(),
            ..Links::default()
        };
        for bookmark in named("bookmarkStart") {
            let Some((name, id)) = bookmark.get("name").and_then(|name| Some((name, links.by_bookmark.get_mut(name)?)))
            else {
                continue;
            };
            let is_paragraph = |node: &Node| node.name() == "p";
            let paragraph = bookmark
                .ancestors()
                .find(is_paragraph)
                .or_else(|| bookmark.next_siblings().take(64).find(is_paragraph));
            if let Some(paragraph) = paragraph {
                id.clone_from(links.by_paragraph.entry(paragraph.id()).or_insert_with(|| import::id_from(name)));
            }
        }
        links
    }
}

impl<'a> Reader<'a> {
    /// Does `work` for a text apart from the one that is being read.
    pub fn aside<T>(&mut self, part: &'a Part<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.part, self.place, std::mem::take(&mut self.fields));
        (self.part, self.place) = (part, Place::Aside);
        let result = work(self);
        (self.part, self.place, self.fields) = outer;
        result
    }
}
