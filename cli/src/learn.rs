//! `mathlift learn`: sample pages make a profile.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use mathlift_pipeline::profile::{self, Profile};
use mathlift_pipeline::{Learned, learn};

use crate::options::ReadingOptions;
use crate::report::{self, Ticker, counted};
use crate::watchdog::Unsupervised;

#[derive(Args)]
pub struct LearnOptions {
    /// Scans from the journal: files, or folders of pages.
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// The profile to write. If it is there, the clusters that a person has confirmed in it are kept.
    #[arg(long, value_name = "FILE", default_value = "journal.profile")]
    out: PathBuf,

    #[command(flatten)]
    reading: ReadingOptions,
}

pub fn run(options: &LearnOptions) -> Result<()> {
    let reading = options.reading.start(Unsupervised)?;
    let known = if options.out.exists() { profile::load(&options.out)? } else { Profile::default() };
    let name = options.out.display().to_string();
    let Learned { profile, faults } = learn(&options.inputs, known, &reading, &Ticker::new(&name))?;
    faults.iter().for_each(report::warn);
    profile::save(&profile, &options.out)?;
    report::say(format!(
        "Wrote {name}: {}, {}.",
        counted(profile.clusters.len(), "cluster"),
        counted(profile.style.0.len(), "heading style")
    ));
    Ok(())
}
