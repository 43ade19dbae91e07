//! The table of contents and the list of print pages.

use mathlift_document::Inline;

use crate::Html;

const FEWEST_HEADINGS: usize = 2;

impl<'a> Html<'a> {
    /// Closed at first, so that the text is not a long way down.
    fn navigation(&mut self, role: &str, name: &str, content: impl FnOnce(&mut Self)) {
        self.element("nav", &format!(" role=\"{role}\" aria-label=\"{name}\" lang=\"en\" data-generated"), |page| {
            page.element("details", "", |page| {
                page.element("summary", "", |page| page.text(name));
                content(page);
            });
        });
        self.out.push('\n');
    }

    pub fn contents(&mut self) {
        let headings = std::mem::take(&mut self.headings);
        if headings.len() >= FEWEST_HEADINGS {
            self.navigation("doc-toc", "Contents", |page| page.entries(&headings));
        }
    }

    fn entries(&mut self, mut headings: &[(u8, String, &'a [Inline])]) {
        self.element("ul", &format!(" lang=\"{}\"", quick_xml::escape::escape(self.document.language())), |page| {
            while let [(level, id, content), rest @ ..] = headings {
                let under;
                (under, headings) = rest.split_at(rest.iter().take_while(|(other, ..)| other > level).count());
                page.element("li", "", |page| {
                    page.link(id, "", |page| {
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
        let pages = std::mem::take(&mut self.pages);
        if pages.len() > 1 {
            self.navigation("doc-pagelist", "Print pages", |page| {
                page.element("ul", "", |page| {
                    for (number, id) in &pages {
                        page.element("li", "", |page| {
                            page.link(id, "", |page| page.text(&page.document.page_label(*number)))
                        });
                    }
                });
            });
        }
    }
}
