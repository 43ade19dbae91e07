//! The table of output formats.

use clap::Args;
use mathlift_document::Writer;
use mathlift_document::xml::XmlWriter;
use mathlift_html::HtmlWriter;
use mathlift_latex::LatexWriter;

/// The name that stands for every format.
pub const ALL: &str = "all";
/// The name of the saved document's format.
pub const SAVED: &str = "xml";

pub struct Format {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it shows the pages of the source, and so needs the source's files.
    pub shows_source: bool,
    pub writer: fn(&FormatOptions) -> Box<dyn Writer>,
}

/// The options that belong to single formats.
#[derive(Args)]
pub struct FormatOptions {}

pub const FORMATS: &[Format] = &[
    Format {
        name: SAVED,
        about: "the saved document; correct it once, and make every other format from it",
        shows_source: false,
        writer: |_| Box::new(XmlWriter),
    },
    Format { name: "html", about: "one web page with MathML", shows_source: false, writer: |_| Box::new(HtmlWriter) },
    Format { name: "tex", about: "LaTeX for pdflatex", shows_source: false, writer: |_| Box::new(LatexWriter) },
];

/// The formats that were asked for, in the table's order.
pub fn chosen(names: &[String], input_is_saved: bool) -> Vec<&'static Format> {
    let is_named = |name: &str| names.iter().any(|given| given == name);
    let is_in_all = |format: &Format| !(input_is_saved && format.name == SAVED);
    FORMATS.iter().filter(|format| is_named(format.name) || (is_named(ALL) && is_in_all(format))).collect()
}
