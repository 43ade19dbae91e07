//! The options of every command that reads.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use mathlift_pipeline::{ReadSettings, SlideSettings};

use crate::watchdog::{Limits, Listener};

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

    /// Read a born-digital PDF from its picture alone, as if it were a scan.
    #[arg(long)]
    pub as_image: bool,

    /// Read the hidden slides of a presentation too.
    #[arg(long)]
    pub hidden_slides: bool,

    /// Read the speaker's notes of a presentation too, each after its slide.
    #[arg(long)]
    pub speaker_notes: bool,

    /// The password of a protected PDF. A searchable PDF that is made of it gets the same one.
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

    /// Those that bear on what is read, for a worker's command line.
    pub fn arguments(&self) -> Vec<OsString> {
        let flags = [
            ("--formula", self.formula),
            ("--handwritten", self.handwritten),
            ("--as-image", self.as_image),
            ("--no-adaptation", self.no_adaptation),
        ];
        let mut all: Vec<OsString> = flags.iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name.into()).collect();
        all.extend([format!("--jobs={}", self.jobs()).into(), format!("--page-seconds={}", self.page_seconds).into()]);
        all.extend(self.password.iter().map(|password| format!("--password={password}").into()));
        all.extend(self.profile.iter().filter(|path| path.exists()).flat_map(|path| ["--profile".into(), path.into()]));
        all
    }

    /// Those that [`Self::arguments`] leaves out, since they do not hold for every file of a run.
    pub fn arguments_for_one_file(&self) -> Vec<OsString> {
        let pages =
            self.pages.iter().map(|PageRange(range)| format!("--pages={}-{}", range.start(), range.end()).into());
        let flags = [("--hidden-slides", self.hidden_slides), ("--speaker-notes", self.speaker_notes)];
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name.into());
        pages.chain(flags).chain(self.debug.iter().flat_map(|folder| ["--debug".into(), folder.into()])).collect()
    }

    /// Starts the threads that read and the one that watches them, so it is called once for the program.
    pub fn start(&self, listener: impl Listener) -> anyhow::Result<ReadSettings> {
        rayon::ThreadPoolBuilder::new().num_threads(self.jobs()).build_global()?;
        Ok(ReadSettings {
            pages: self.pages.iter().map(|range| range.0.clone()).collect(),
            is_formula: self.formula,
            is_handwritten: self.handwritten,
            is_as_image: self.as_image,
            slides: SlideSettings { has_hidden_slides: self.hidden_slides, has_speaker_notes: self.speaker_notes },
            password: self.password.clone(),
            profile: self.profile.clone(),
            skips_adaptation: self.no_adaptation,
            debug_folder: self.debug.clone(),
            given_up: Default::default(),
            checkpoint_folder: None,
            watchdog: Some(Limits::watch(self.page_seconds, listener)),
        })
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
