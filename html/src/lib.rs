//! Writes one self-contained HTML file with MathML Core.

mod blocks;
mod inlines;

use mathlift_document::{Document, Job, WriteError, Writer};
use quick_xml::escape::escape;

/// The `html` format.
pub struct HtmlWriter;

impl Writer for HtmlWriter {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        std::fs::write(job.file("html"), html(document, job.stem))?;
        Ok(Vec::new())
    }
}

/// `name` serves as the title of a document that has none.
pub fn html(document: &Document, name: &str) -> String {
    let mut page = Html { document, out: String::new(), has_doubts: false };
    page.blocks(&document.blocks);
    let key =
        "<p class=\"note\" data-generated>Read by machine. [?] follows a word or formula that may be wrong.</p>\n";
    format!(
        "<!doctype html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n<main>\n{}{}</main>\n</body>\n</html>\n",
        escape(document.language()),
        escape(document.title().as_deref().unwrap_or(name)),
        include_str!("page.css"),
        if page.has_doubts { key } else { "" },
        page.out,
    )
}

struct Html<'a> {
    document: &'a Document,
    out: String,
    has_doubts: bool,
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
}

fn id_attribute(id: Option<&str>) -> String {
    id.map(|id| format!(" id=\"{}\"", escape(id))).unwrap_or_default()
}
