//! What can be said to `mathlift convert`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::{Args, Parser};
use mathlift_document::Facts;

use crate::formats::{self, FormatOptions};

#[derive(Args)]
pub struct ConvertOptions {
    /// A PDF, DjVu, image or InkML file, a folder of pages, a Markdown, LaTeX or HTML file, or a document saved as XML.
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,

    /// The formats to write, with commas between them, or all. `mathlift formats` lists them.
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', default_value = "html",
          value_parser = formats::known)]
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
    pub formats: FormatOptions,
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
#[command(next_help_heading = "Reading")]
pub struct ReadingOptions {
    /// Read only these pages of a scan, counted from 1: for example 3-9 or 1,4,12-.
    #[arg(long, value_name = "PAGES", value_delimiter = ',')]
    pub pages: Vec<PageRange>,

    /// Each input is one formula, not a page.
    #[arg(long)]
    pub formula: bool,

    /// The images show handwritten formulas, one to a line. Needs a build with the feature `handwriting`.
    #[arg(long)]
    pub handwritten: bool,

    /// The password of a protected PDF.
    #[arg(long, value_name = "TEXT")]
    pub password: Option<String>,

    /// What `mathlift learn` or `mathlift review` has learned about this typeface.
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,

    /// How many pages to read at once. The default is the number of cores, up to 4.
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// Give up on a page after this many seconds.
    #[arg(long, value_name = "N", default_value_t = 300)]
    pub page_seconds: u64,

    /// Read each glyph by itself, without help from its look-alikes in the document.
    #[arg(long, conflicts_with = "profile")]
    pub no_adaptation: bool,

    /// Draw what was found on each page into this folder, as SVG.
    #[arg(long, value_name = "DIR")]
    pub debug: Option<PathBuf>,

    /// The places in the book of pages that an earlier try could not get past.
    #[arg(long, hide = true, value_delimiter = ',')]
    pub leave_out: Vec<usize>,
}

impl Default for ReadingOptions {
    fn default() -> ReadingOptions {
        let no_options = ReadingOptions::augment_args(clap::Command::new("reading")).get_matches_from(["reading"]);
        clap::FromArgMatches::from_arg_matches(&no_options).expect("no option is required")
    }
}

impl ReadingOptions {
    pub fn jobs(&self) -> usize {
        /// Each page being read holds up to about 200 MB.
        const MOST_BY_DEFAULT: usize = 4;
        self.jobs.map_or(std::thread::available_parallelism().map_or(1, usize::from).min(MOST_BY_DEFAULT), usize::from)
    }

    /// Once for the program.
    pub fn start_threads(&self) -> anyhow::Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.jobs()).build_global()?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "The book's facts")]
pub struct FactOptions {
    /// The title, where the printed one will not do.
    #[arg(long, value_name = "TEXT", value_parser = printable)]
    title: Option<String>,
    /// Give this once for each author.
    #[arg(long, value_name = "NAME", value_parser = printable)]
    author: Vec<String>,
    /// The language of the prose, such as en or de.
    #[arg(long, value_name = "TAG", value_parser = printable)]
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
    pub fn apply_to(&self, facts: &mut Facts) {
        let pairs = [
            (&self.title, &mut facts.title),
            (&self.language, &mut facts.language),
            (&self.publisher, &mut facts.publisher),
            (&self.date, &mut facts.date),
            (&self.copyright, &mut facts.copyright),
            (&self.identifier, &mut facts.identifier),
            (&self.producer, &mut facts.producer),
        ];
        for (given, fact) in pairs.into_iter().filter(|(given, _)| given.is_some()) {
            fact.clone_from(given);
        }
        if !self.author.is_empty() {
            facts.authors.clone_from(&self.author);
        }
    }
}

/// Page numbers, counted from 1.
#[derive(Clone)]
pub struct PageRange(pub RangeInclusive<usize>);

impl FromStr for PageRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PageRange, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let last = if last.is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
        match (first.trim().parse(), last) {
            (Ok(first), Ok(last)) if (1..=last).contains(&first) => Ok(PageRange(first..=last)),
            _ => Err("give a page such as 3, or a range such as 3-9 or 12-"),
        }
    }
}

fn file_name(name: &str) -> Result<String, &'static str> {
    let is_plain = Path::new(name).file_name().is_some_and(|last| last == name);
    is_plain.then(|| name.to_string()).ok_or("give a name without folders, and use --out for the folder")
}

/// XML cannot hold control characters.
fn printable(text: &str) -> Result<String, &'static str> {
    if text.contains(char::is_control) { Err("it must be one line of plain text") } else { Ok(text.to_string()) }
}
