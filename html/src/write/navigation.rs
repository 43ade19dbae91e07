//! The table of contents and the list of print pages.

use mathlift_document::Inline;
use mathlift_markup::{Markup, Tag};
use mathlift_xhtml::{Flavour, Role};

use super::page::{Page, anchor};

/// A list of one entry leads nowhere else.
const FEWEST_ENTRIES: usize = 2;

impl<'a> Page<'a> {
    /// Closed at first, so that the text is not a long way down.
    fn navigation(&mut self, role: Role, name: &str, content: impl FnOnce(&mut Self)) {
        let nav = Flavour::Html.with_role(Tag::line("nav"), role).with("aria-label", name).with("lang", "en");
        self.nested([nav.flag("data-generated"), Tag::new("details")], |page| {
            page.leaf("summary", name);
            content(page);
        });
    }

    pub fn contents(&mut self) {
        let headings = std::mem::take(&mut self.headings);
        if headings.len() >= FEWEST_ENTRIES {
            self.navigation(Role::Contents, "Contents", |page| page.entries(&headings));
        }
    }

    fn entries(&mut self, mut headings: &[(u8, String, &'a [Inline])]) {
        self.element(Tag::new("ul").with("lang", self.document.language()), |page| {
            while let [(level, id, content), rest @ ..] = headings {
                let under;
                (under, headings) = rest.split_at(rest.iter().take_while(|(other, ..)| other > level).count());
                page.element("li", |page| {
                    page.link(anchor(id), |page| {
                        let is_text =
                            |inline: &Inline| !matches!(inline, Inline::NoteMark { .. } | Inline::PageBreak(_));
                        content.split(|inline| !is_text(inline)).for_each(|run| page.inlines(run));
                    });
                    if !under.is_empty() {
                        page.entries(under);
                    }
                });
            }
        });
    }

    pub fn page_list(&mut self) {
        let pages = std::mem::take(&mut self.print_pages);
        if pages.len() >= FEWEST_ENTRIES {
            self.navigation(Role::PageList, "Print pages", |page| {
                page.element("ul", |page| {
                    for (number, id) in &pages {
                        page.element("li", |page| page.leaf(anchor(id), &page.document.page_label(*number)));
                    }
                });
            });
        }
    }
}
