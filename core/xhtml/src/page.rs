//! What stands round a page's content.

use mathlift_markup::{Markup, Tag, Xml};

use crate::elements::meta;
use crate::flavour::{EPUB_NAMESPACE, Flavour};

const NAMESPACE: &str = "http://www.w3.org/1999/xhtml";
const XHTML_1: &str =
    r#"html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd""#;

impl Flavour {
    /// `head` adds to the title and the encoding.
    pub fn page(self, language: &str, title: &str, head: impl FnOnce(&mut Xml), body: impl FnOnce(&mut Xml)) -> String {
        let mut out = self.prologue();
        let is_xml = self != Flavour::Html;
        let root = Tag::block("html")
            .with_if(is_xml, "xmlns", NAMESPACE)
            .with_if(self == Flavour::Epub, "xmlns:epub", EPUB_NAMESPACE)
            .with_if(is_xml, "xml:lang", language)
            .with("lang", language);
        out.element(root, |out| {
            out.element(Tag::block("head"), |out| {
                if self == Flavour::Html {
                    out.empty(Tag::line("meta").with("charset", "utf-8"));
                    out.empty(meta("viewport", "width=device-width, initial-scale=1"));
                }
                out.leaf(Tag::line("title"), title);
                if self == Flavour::Xhtml1 {
                    let content = "text/html; charset=utf-8";
                    out.empty(Tag::line("meta").with("http-equiv", "Content-type").with("content", content));
                }
                head(out);
            });
            out.element(Tag::block("body"), body);
        });
        out.finish()
    }

    fn prologue(self) -> Xml {
        let mut out = if self == Flavour::Html { Xml::html() } else { Xml::declared("utf-8") };
        match self {
            Flavour::Html => out.verbatim("<!doctype html>\n"),
            Flavour::Epub => out.doctype("html"),
            Flavour::Xhtml1 => out.doctype(XHTML_1),
        }
        out
    }
}
