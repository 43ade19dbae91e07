//! The table of output formats.

mod braille;
mod daisy;
mod outside;
mod pdf;

use clap::Args;
use mathlift_braille::{BrfWriter, EbrailleWriter, PefWriter, ProofWriter};
use mathlift_daisy::Edition;
use mathlift_document::Writer;
use mathlift_document::xml::XmlWriter;
use mathlift_html::HtmlWriter;
use mathlift_latex::{LatexWriter, MarkdownWriter};
use mathlift_word::WordWriter;
use outside::Plugin;

/// The name that stands for every format.
pub const ALL: &str = "all";
/// The name of the saved document's format.
pub const SAVED: &str = "xml";

struct Format {
    name: &'static str,
    about: &'static str,
    /// Whether it shows the pages of the source, and so needs the source's files.
    shows_source: bool,
    writer: fn(&FormatOptions) -> Box<dyn Writer>,
}

/// A format that was asked for.
pub struct Chosen {
    pub name: String,
    pub shows_source: bool,
    pub writer: Box<dyn Writer>,
}

impl Chosen {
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

impl FormatOptions {
    pub fn braille_settings(&self) -> mathlift_braille::Settings {
        self.braille.settings()
    }
}

const FORMATS: &[Format] = &[
    Format {
        name: SAVED,
        about: "the saved document; correct it once, and make every other format from it",
        shows_source: false,
        writer: |_| Box::new(XmlWriter),
    },
    Format { name: "html", about: "one web page with MathML", shows_source: false, writer: |_| Box::new(HtmlWriter) },
    Format { name: "tex", about: "LaTeX for pdflatex", shows_source: false, writer: |_| Box::new(LatexWriter) },
    Format {
        name: "md",
        about: "Markdown, with formulas between dollar signs",
        shows_source: false,
        writer: |_| Box::new(MarkdownWriter),
    },
    Format {
        name: "docx",
        about: "a Word document with native equations",
        shows_source: false,
        writer: |_| Box::new(WordWriter),
    },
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

/// A line for each format.
pub fn listed() -> Vec<String> {
    let outside = Plugin::all()
        .into_iter()
        .filter(|plugin| !is_built_in(&plugin.name))
        .map(|plugin| format!("{}: {}", plugin.name, plugin.about()));
    FORMATS.iter().map(|format| format!("{}: {}", format.name, format.about)).chain(outside).collect()
}

fn is_built_in(name: &str) -> bool {
    name == ALL || FORMATS.iter().any(|format| format.name == name)
}

/// For the command line.
pub fn known(name: &str) -> Result<String, String> {
    let names: Vec<&str> = FORMATS.iter().map(|format| format.name).chain([ALL]).collect();
    match is_built_in(name) || Plugin::named(name).is_some() {
        true => Ok(name.to_string()),
        false => {
            Err(format!("the formats are {}, and there is no program mathlift-to-{name} on the PATH", names.join(", ")))
        }
    }
}

/// The formats that were asked for, in the table's order and then the outside ones. `own` is the input's format.
pub fn chosen(names: &[String], own: Option<&str>, options: &FormatOptions) -> Vec<Chosen> {
    let is_named = |name: &str| names.iter().any(|given| given == name);
    let built_in = FORMATS.iter().filter(|format| is_named(format.name) || (is_named(ALL) && own != Some(format.name)));
    let built_in = built_in.map(|format| Chosen {
        name: format.name.to_string(),
        shows_source: format.shows_source,
        writer: (format.writer)(options),
    });
    let outside = names.iter().filter(|name| !is_built_in(name)).filter_map(|name| Plugin::named(name));
    built_in
        .chain(outside.map(|plugin| Chosen {
            name: plugin.name.clone(),
            shows_source: false,
            writer: Box::new(plugin),
        }))
        .collect()
}
