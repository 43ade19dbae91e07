//! `mathlift learn`: sample pages make a profile.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use mathlift_scan::{Cluster, Sorter};
use mathlift_structure::HouseStyle;

use crate::input::Input;
use crate::input::book::{Book, Leaf};
use crate::options::ReadingOptions;
use crate::profile::{self, Profile};
use crate::report::{self, Ticker, counted};

/// A cluster with fewer members, or one that was read less surely, would pass its errors on.
const FEWEST: u32 = 3;
const SURE: f32 = 0.95;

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
    options.reading.start_threads()?;
    let mut clusters = if options.out.exists() { profile::load(&options.out)?.clusters } else { Vec::new() };
    clusters.retain(|cluster| cluster.is_confirmed);

    let (mut sorter, mut headings) = (Sorter::default(), Vec::new());
    for path in &options.inputs {
        let name = path.display().to_string();
        let study = || {
            let Input::Scans(files) = Input::open(std::slice::from_ref(path), options.reading.password.as_deref())?
            else {
                bail!("it is not a scan");
            };
            Book::open(&files, &options.reading)?.study(".".as_ref(), &Ticker::new(&name), clusters_of)
        };
        let (read, own_headings, pages) = study().with_context(|| format!("{name} cannot be learned from"))?;
        read.faults.iter().for_each(|fault| report::warn(fault));
        headings.extend(own_headings);
        for cluster in pages.iter().flatten() {
            sorter.merge(cluster);
        }
    }
    clusters.extend(sorter.clusters.into_iter().filter(|cluster| cluster.count >= FEWEST && cluster.certainty >= SURE));
    let profile = Profile { clusters, style: HouseStyle::of(&headings) };
    let (clusters, manners) = (profile.clusters.len(), profile.style.0.len());
    ensure!(clusters + manners > 0, "these pages have no scanned type or headings to learn from");
    profile::save(&profile, &options.out)?;
    report::say(&format!(
        "Wrote {}: {}, {}.",
        options.out.display(),
        counted(clusters, "cluster"),
        counted(manners, "heading style")
    ));
    Ok(())
}

fn clusters_of(leaf: &Leaf) -> Vec<Cluster> {
    let mut sorter = Sorter::default();
    for scan in leaf.scans() {
        for (glyph, imprint) in scan.sheet.glyphs.iter().zip(&scan.imprints) {
            sorter.add(glyph, imprint, scan.sheet.em);
        }
    }
    sorter.clusters
}
