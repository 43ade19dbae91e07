//! What can be said to `mathlift convert`.

mod braille;
mod daisy;
mod pdf;
mod reading;
mod speech;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, Parser};
use mathlift_edit::facts::language_tag;
use mathlift_pipeline::{ALL, Diagnostic, Facts, Format, Task, WriteSettings};

pub use reading::{PageRange, ReadingOptions};
pub use speech::SpeechOptions;

#[derive(Args)]
pub struct ConvertOptions {
    /// A PDF, DjVu, image or InkML file, a folder of pages, a Word, PowerPoint, braille, Markdown, LaTeX or HTML file, or a document saved as XML.
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,

    /// The formats to write, with commas between them, or all. `mathlift formats` lists them.
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', default_value = "html",
          value_parser = format_name)]
    pub to: Vec<String>,

    /// The folder to write into.
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,

    /// Make one book of all the inputs, with this name.
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    pub join: Option<String>,

    /// Where the scan behind a saved document is now: the file, or the folder that holds it.
    #[arg(long, value_name = "PATH")]
    pub source: Option<PathBuf>,

    /// Replace files that mathlift did not write, or that were edited since.
    #[arg(long)]
    pub force: bool,

    /// Do not mark the words and formulas that may have been misread.
    #[arg(long)]
    pub no_doubt_marks: bool,

    #[command(flatten)]
    pub reading: ReadingOptions,

    #[command(flatten)]
    pub facts: FactOptions,

    #[command(flatten)]
    braille: braille::BrailleOptions,

    #[command(flatten)]
    pdf: pdf::PdfOptions,

    #[command(flatten)]
    daisy: daisy::DaisyOptions,
}

impl ConvertOptions {
    pub fn tasks(&self) -> Vec<Task> {
        match &self.join {
            Some(stem) => vec![Task::joined(stem, &self.inputs)],
            None => self.inputs.iter().map(|path| Task::of(path)).collect(),
        }
    }

    pub fn writing(&self) -> WriteSettings {
        WriteSettings {
            braille: self.braille.settings(),
            pdf: self.pdf.writer(),
            password: self.reading.password.clone(),
            talking_book: self.daisy.settings(),
            omits_doubt_marks: self.no_doubt_marks,
            moved_source: self.source.clone(),
            forces: self.force,
            inputs: self.inputs.clone(),
        }
    }
}

/// For the commands that pass options on to `convert`.
pub fn parse(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<ConvertOptions, clap::Error> {
    #[derive(Parser)]
    struct Call {
        #[command(flatten)]
        options: ConvertOptions,
    }
    Call::try_parse_from(["mathlift convert".into()].into_iter().chain(arguments.into_iter().map(Into::into)))
        .map(|call| call.options)
}

#[derive(Args, Clone)]
#[command(next_help_heading = "The book's facts")]
pub struct FactOptions {
    /// The title, where the printed one will not do.
    #[arg(long, value_name = "TEXT", value_parser = printable)]
    title: Option<String>,
    /// Give this once for each author.
    #[arg(long, value_name = "NAME", value_parser = printable)]
    author: Vec<String>,
    /// The language of the prose, such as en or de.
    #[arg(long, value_name = "TAG", value_parser = language_tag)]
    language: Option<String>,
    /// Who published the print.
    #[arg(long, value_name = "NAME", value_parser = printable)]
    publisher: Option<String>,
    /// When the print was published: YYYY, YYYY-MM or YYYY-MM-DD.
    #[arg(long, value_name = "DATE", value_parser = printable)]
    date: Option<String>,
    /// The copyright notice.
    #[arg(long, value_name = "TEXT", value_parser = printable)]
    copyright: Option<String>,
    /// An ISBN, DOI or catalogue number.
    #[arg(long, value_name = "ID", value_parser = printable)]
    identifier: Option<String>,
    /// The transcriber or agency that makes this edition.
    #[arg(long, value_name = "NAME", value_parser = printable)]
    producer: Option<String>,
}

impl FactOptions {
    pub fn facts(&self) -> Facts {
        let FactOptions { title, author: authors, language, publisher, date, copyright, identifier, producer } =
            self.clone();
        Facts { title, authors, language, publisher, date, copyright, identifier, producer }
    }
}

pub fn format_name(name: &str) -> Result<String, Diagnostic> {
    if name != ALL {
        Format::named(name)?;
    }
    Ok(name.to_string())
}

fn file_name(name: &str) -> Result<String, &'static str> {
    let is_plain = Path::new(name).file_name().is_some_and(|last| last == name);
    match is_plain {
        false => Err("give a name without folders, and use --out for the folder"),
        true if cfg!(windows) && !sanitize_filename::is_sanitized(name) => {
            Err(r#"Windows allows none of < > : " | ? * in a name, and keeps such names as CON and NUL for devices"#)
        }
        true => Ok(name.to_string()),
    }
}

/// XML cannot hold control characters.
fn printable(text: &str) -> Result<String, &'static str> {
    if text.contains(char::is_control) { Err("it must be one line of plain text") } else { Ok(text.to_string()) }
}
