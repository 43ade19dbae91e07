//! The table of output formats.

mod braille;
mod pdf;

mod daisy;

use clap::Args;
use mathlift_braille::{BrfWriter, EbrailleWriter, PefWriter, ProofWriter};
use mathlift_daisy::Edition;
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

impl Format {
    /// The name of its main output. A copy of the source must not take the source's own name.
    pub fn file_name(&self, stem: &str) -> String {
        format!("{stem}{}.{}", if self.shows_source { ".searchable" } else { "" }, self.name)
    }
}

/// The options that belong to single formats.
#[derive(Args)]
pub struct FormatOptions {
    #[command(flatten)]
    braille: braille::BrailleOptions,
    #[command(flatten)]
    pdf: pdf::PdfOptions,
    #[command(flatten)]
    daisy: daisy::DaisyOptions,
}

pub const FORMATS: &[Format] = &[
    Format {
        name: SAVED,
        about: "the saved document; correct it once, and make every other format from it",
        shows_source: false,
        writer: |_| Box::new(XmlWriter),
    },
    Format { name: "html", about: "one web page with MathML", shows_source: false, writer: |_| Box::new(HtmlWriter) },
    Format { name: "tex", about: "LaTeX for pdflatex", shows_source: false, writer: |_| Box::new(LatexWriter) },
    Format {
        name: "brf",
        about: "braille for an embosser or a display, a file for each volume",
        shows_source: false,
        writer: |options| Box::new(BrfWriter(options.braille.settings())),
    },
    Format {
        name: "pef",
        about: "braille in Portable Embosser Format",
        shows_source: false,
        writer: |options| Box::new(PefWriter(options.braille.settings())),
    },
    Format {
        name: "ebrl",
        about: "eBraille, which reflows on any display",
        shows_source: false,
        writer: |options| Box::new(EbrailleWriter(options.braille.settings())),
    },
    Format {
        name: "proof",
        about: "a web page of the braille as dots, with the print under each line",
        shows_source: false,
        writer: |options| Box::new(ProofWriter(options.braille.settings())),
    },
    Format {
        name: "pdf",
        about: "the source's own pages, searchable and tagged, as STEM.searchable.pdf",
        shows_source: true,
        writer: |options| Box::new(options.pdf.writer()),
    },
    Format {
        name: "daisy3",
        about: "a DAISY 3 talking book with MathML, as a folder",
        shows_source: false,
        writer: |options| options.daisy.writer(Edition::Daisy3),
    },
    Format {
        name: "daisy202",
        about: "a DAISY 2.02 talking book for hardware players, as a folder",
        shows_source: false,
        writer: |options| options.daisy.writer(Edition::Daisy202),
    },
    Format {
        name: "epub",
        about: "an EPUB 3 book with MathML and narration",
        shows_source: false,
        writer: |options| options.daisy.writer(Edition::Epub),
    },
];

/// The formats that were asked for, in the table's order.
pub fn chosen(names: &[String], input_is_saved: bool) -> Vec<&'static Format> {
    let is_named = |name: &str| names.iter().any(|given| given == name);
    let is_in_all = |format: &Format| !(input_is_saved && format.name == SAVED);
    FORMATS.iter().filter(|format| is_named(format.name) || (is_named(ALL) && is_in_all(format))).collect()
}
