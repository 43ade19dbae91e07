//! The tags for the parts of a document.

use mathlift_document::{Level, Style};
use mathlift_markup::{Markup, Tag, Xml};

use crate::flavour::Flavour;

/// What a part is for, as assistive software and reading systems know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Contents,
    Footnote,
    NoteMark,
    PageBreak,
    PageList,
}

impl Flavour {
    /// XHTML 1.0 has no way to say it.
    pub fn with_role(self, tag: Tag, role: Role) -> Tag {
        let (epub, aria) = match role {
            Role::Contents => ("toc", "doc-toc"),
            Role::Footnote => ("footnote", "doc-footnote"),
            Role::NoteMark => ("noteref", "doc-noteref"),
            Role::PageBreak => ("pagebreak", "doc-pagebreak"),
            Role::PageList => ("page-list", "doc-pagelist"),
        };
        tag.with_if(self == Flavour::Epub, "epub:type", epub).with_if(self != Flavour::Xhtml1, "role", aria)
    }

    pub fn page_break(self, tag: Tag, label: &str) -> Tag {
        self.with_role(tag, Role::PageBreak).with_if(self != Flavour::Xhtml1, "aria-label", label)
    }

    pub fn footnote(self, id: Option<&str>) -> Tag {
        let tag = Tag::new(if self == Flavour::Epub { "aside" } else { "div" }).with_some("id", id);
        self.with_role(tag, Role::Footnote).with_if(self == Flavour::Xhtml1, "class", "notebody")
    }

    pub fn figure(self, id: Option<&str>) -> Tag {
        self.newer_element("figure", ("div", "figure"), id)
    }

    pub fn figure_caption(self, id: Option<&str>) -> Tag {
        self.newer_element("figcaption", ("p", "caption"), id)
    }

    /// A table of the values that were read off a figure.
    pub fn series(self, id: Option<&str>) -> Tag {
        self.with_data(Tag::new("table").with_some("id", id), "data-series", "series")
    }

    /// A place for an answer, which a screen reader calls `name`.
    pub fn blank(self, name: &str) -> Tag {
        let has_roles = self != Flavour::Xhtml1;
        let tag = Tag::new("span").with_if(has_roles, "role", "img").with_if(has_roles, "aria-label", name);
        self.with_data(tag, "data-blank", "blank")
    }

    /// Marks what is not the author's words with `key`. XHTML 1.0 has only classes.
    fn with_data(self, tag: Tag, key: &'static str, class: &str) -> Tag {
        if self == Flavour::Xhtml1 { tag.with("class", class) } else { tag.flag(key).flag("data-generated") }
    }

    /// An element of HTML 5, or the element and class that stand for it in XHTML 1.0.
    fn newer_element(self, name: &'static str, (older, class): (&'static str, &str), id: Option<&str>) -> Tag {
        let is_older = self == Flavour::Xhtml1;
        Tag::new(if is_older { older } else { name }).with_some("id", id).with_if(is_older, "class", class)
    }

    /// The elements that set text in a style, outermost first. DTBook has no `b`, `i` or `u`, so books go without.
    pub fn style(self, style: Style) -> Vec<Tag> {
        let plain = |is_set: bool, name: &'static str| is_set.then(|| Tag::new(name));
        let span = |is_set: bool, class: &str| is_set.then(|| Tag::new("span").with("class", class));
        let small_caps = span(style.small_caps, "small-caps");
        let faces = match self {
            Flavour::Html => {
                [plain(style.bold, "b"), plain(style.italic, "i"), small_caps, plain(style.underlined, "u")]
            }
            Flavour::Epub | Flavour::Xhtml1 => [
                span(style.underlined, "underlined"),
                small_caps,
                plain(style.bold, "strong"),
                plain(style.italic, "em"),
            ],
        };
        let language = style.language.map(|language| {
            let tag = Tag::new("span").with_if(self != Flavour::Html, "xml:lang", language.tag());
            tag.with_if(self != Flavour::Xhtml1, "lang", language.tag())
        });
        let struck = if self == Flavour::Xhtml1 { span(style.struck, "struck") } else { plain(style.struck, "s") };
        let levels = [plain(style.level == Level::Raised, "sup"), plain(style.level == Level::Lowered, "sub")];
        [language, struck].into_iter().chain(levels).chain(faces).chain([plain(style.code, "code")]).flatten().collect()
    }
}

/// A table's cell, which spans so many columns and rows.
pub fn cell(id: Option<&str>, is_header: bool, columns: usize, rows: usize) -> Tag {
    let tag = Tag::new(if is_header { "th" } else { "td" }).with_some("id", id);
    tag.with_if(columns > 1, "colspan", columns).with_if(rows > 1, "rowspan", rows)
}

pub fn meta(name: &str, content: &str) -> Tag {
    Tag::line("meta").with("name", name).with("content", content)
}

/// A line for each pair of name and content.
pub fn metas<'a>(out: &mut Xml, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) {
    pairs.into_iter().for_each(|(name, content)| out.empty(meta(name, content)));
}

pub fn style_sheet(file: &str) -> Tag {
    Tag::line("link").with("rel", "stylesheet").with("type", "text/css").with("href", file)
}
