//! Sample pages make a profile.

use std::path::PathBuf;

use anyhow::{Context, bail};
use mathlift_document::{Diagnostic, Progress};
use mathlift_scan::{Cluster, Sorter};
use mathlift_structure::HouseStyle;

use crate::profile::Profile;
use crate::read::book::{Book, RecognisedPage};
use crate::read::{Input, ReadSettings};

/// A cluster with fewer members, or one that was read less surely, would pass its errors on.
const FEWEST: u32 = 3;
const SURE: f32 = 0.95;

pub struct Learned {
    pub profile: Profile,
    /// One for each page that could not be read.
    pub faults: Vec<Diagnostic>,
}

/// Each input is a scan or a folder of pages. Of `known`, the clusters that a person has confirmed are kept.
pub fn learn(
    inputs: &[PathBuf],
    known: Profile,
    settings: &ReadSettings,
    progress: &dyn Progress,
) -> Result<Learned, Diagnostic> {
    let (mut sorter, mut headings, mut faults) = (Sorter::default(), Vec::new(), Vec::new());
    for path in inputs {
        let study = || {
            let Input::Scans { files, .. } = Input::open(std::slice::from_ref(path), settings)? else {
                bail!("it is not a scan");
            };
            Book::open(&files, settings)?.study(".".as_ref(), progress, clusters_of)
        };
        let (read, own_headings, pages) =
            study().with_context(|| format!("{} cannot be learned from", path.display()))?;
        faults.extend(read.faults);
        headings.extend(own_headings);
        for cluster in pages.iter().flatten() {
            sorter.merge(cluster);
        }
    }
    let confirmed = known.clusters.into_iter().filter(|cluster| cluster.is_confirmed);
    let found = sorter.clusters.into_iter().filter(|cluster| cluster.count >= FEWEST && cluster.certainty >= SURE);
    let profile = Profile { clusters: confirmed.chain(found).collect(), style: HouseStyle::of(&headings) };
    if profile.clusters.is_empty() && profile.style.0.is_empty() {
        return Err(Diagnostic::new("these pages have no scanned type or headings to learn from"));
    }
    Ok(Learned { profile, faults })
}

fn clusters_of(page: &RecognisedPage) -> Vec<Cluster> {
    let mut sorter = Sorter::default();
    for scan in page.scans() {
        for (glyph, shape) in scan.sheet.glyphs.iter().zip(&scan.shapes) {
            sorter.add(glyph, shape, scan.sheet.em);
        }
    }
    sorter.clusters
}
