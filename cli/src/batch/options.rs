//! What can be said to `mathlift batch`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;

#[derive(Args)]
pub struct BatchOptions {
    /// The folder of scans and PDFs, with its subfolders.
    #[arg(value_name = "IN")]
    pub input: PathBuf,

    /// The folder that mirrors it, and gets the report.
    #[arg(value_name = "OUT")]
    pub output: PathBuf,

    /// A TOML file of options for `mathlift convert`, such as: to = ["xml", "pdf"]
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,

    /// The formats to write, with commas between them. The default is xml,html.
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', value_parser = crate::options::format_name)]
    pub to: Vec<String>,

    /// What `mathlift learn` or `mathlift review` has learned about this journal.
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,

    /// Convert Word, PowerPoint, EPUB, braille, LaTeX, Markdown, HTML and text files too.
    #[arg(long)]
    pub typed: bool,

    /// Do only share I of N, counted from 1. The others may run on other machines at the same time.
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    pub shard: Shard,

    /// How many cores to use. The default is all of them, up to 4.
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

#[derive(Clone, Copy)]
pub struct Shard {
    pub own: u64,
    pub of: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(own, of)| Some(Shard { own: own.parse().ok()?, of: of.parse().ok()? }));
        numbers.filter(|shard| (1..=shard.of).contains(&shard.own)).ok_or("give a share such as 2/4, counted from 1")
    }
}
