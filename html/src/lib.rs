//! Writes one self-contained HTML file with MathML Core, and reads HTML with MathML.

mod blocks;
mod inlines;
mod navigation;
mod read;
mod school;

use std::collections::HashSet;

use mathlift_document::plain::Terms;
use mathlift_document::{BlockKind, Document, Job, WriteError, Writer};
use mathlift_speech::Wordings;
use quick_xml::escape::escape;

pub use read::read;

/// The `html` format.
pub struct HtmlWriter;

impl Writer for HtmlWriter {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        std::fs::write(job.file("html"), html(document, job.stem, &Wordings::of(document, job.progress)))?;
        Ok(Vec::new())
    }
}

/// `name` serves as the title of a document that has none.
fn html(document: &Document, name: &str, wordings: &Wordings) -> String {
    let mut page = Html {
        document,
        wordings,
        terms: Terms::of(document.language()),
        out: String::new(),
        has_doubts: false,
        headings: Vec::new(),
        pages: Vec::new(),
        marked_notes: HashSet::new(),
        is_in_link: false,
    };
    let title = document.title().unwrap_or(name.to_string());
    if !document.blocks.iter().any(|block| matches!(block.kind, BlockKind::Title(_))) {
        page.generated("h1", " class=\"name\"", &title);
    }
    page.body();
    let main = std::mem::take(&mut page.out);
    page.contents();
    let contents = std::mem::take(&mut page.out);
    page.page_list();
    let key =
        "<p class=\"note\" data-generated>Read by machine. [?] follows a word or formula that may be wrong.</p>\n";
    format!(
        "<!doctype html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}{}</style>\n</head>\n<body>\n{contents}<main>\n{}{main}</main>\n{}</body>\n</html>\n",
        escape(document.language()),
        escape(&title),
        include_str!("page.css"),
        if document.has_school_nodes() { include_str!("school.css") } else { "" },
        if page.has_doubts { key } else { "" },
        page.out,
    )
}

/// The ids that this writer adds have a `_`, which a document's own cannot have.
struct Html<'a> {
    document: &'a Document,
    wordings: &'a Wordings,
    terms: &'static Terms,
    out: String,
    has_doubts: bool,
    /// Each with its level and id.
    headings: Vec<(u8, String, &'a [mathlift_document::Inline])>,
    /// The print pages that have begun, each with its id.
    pages: Vec<(usize, String)>,
    /// The notes whose mark has been written.
    marked_notes: HashSet<&'a str>,
    is_in_link: bool,
}

impl Html<'_> {
    fn element(&mut self, name: &str, attributes: &str, content: impl FnOnce(&mut Self)) {
        self.out.extend(["<", name, attributes, ">"]);
        content(self);
        self.out.extend(["</", name, ">"]);
    }

    fn text(&mut self, text: &str) {
        self.out += &escape(text);
    }

    /// Words that are not the author's.
    fn generated(&mut self, name: &str, attributes: &str, text: &str) {
        self.element(name, &format!("{attributes} data-generated"), |page| page.text(text));
    }

    /// Only the content, inside another link.
    fn link(&mut self, target: &str, attributes: &str, content: impl FnOnce(&mut Self)) {
        if std::mem::replace(&mut self.is_in_link, true) {
            return content(self);
        }
        self.element("a", &format!(" href=\"#{}\"{attributes}", escape(target)), content);
        self.is_in_link = false;
    }
}

fn id_attribute(id: Option<&str>) -> String {
    id.map(|id| format!(" id=\"{}\"", escape(id))).unwrap_or_default()
}
