//! What is known of a journal's type and style. Its file is JSON, with a line for each heading and cluster.

use anyhow::{Context, Result, anyhow, ensure};
use base64::prelude::*;
use mathlift_document::xml::Named;
use mathlift_document::{Diagnostic, Face};
use mathlift_scan::{Cluster, ShapeDescriptor};
use mathlift_structure::{HeadingStyle, HouseStyle};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MOST_CLUSTERS: usize = 20_000;

#[derive(Clone, Default)]
pub struct Profile {
    pub clusters: Vec<Cluster>,
    pub style: HouseStyle,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredHeading {
    level: u8,
    size: f32,
    bold: bool,
    italic: bool,
    capitals: bool,
    centred: bool,
    run_in: bool,
}

#[derive(Deserialize)]
struct Versioned {
    mathlift_profile: u32,
}

#[derive(Deserialize)]
struct Stored {
    headings: Vec<StoredHeading>,
    clusters: Vec<StoredCluster>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredCluster {
    character: char,
    face: String,
    confirmed: bool,
    count: u32,
    certainty: f32,
    size: f32,
    depth: f32,
    small: f32,
    spread: f32,
    shape: String,
}

impl Profile {
    pub fn parse(text: &str) -> Result<Profile> {
        // A later version may have other fields, so its number is read first.
        let Versioned { mathlift_profile: version } = serde_json::from_str(text)?;
        let cause = format!("it is in version {version} of the format, and this mathlift reads up to {VERSION}");
        ensure!(version <= VERSION, Diagnostic::hinted(cause, "update mathlift"));
        let stored: Stored = serde_json::from_str(text)?;
        ensure!(stored.clusters.len() <= MOST_CLUSTERS, "it has more than {MOST_CLUSTERS} clusters");
        let cluster = |own: StoredCluster| {
            let darkness =
                BASE64_STANDARD.decode(&own.shape)?.try_into().map_err(|_| anyhow!("a shape has the wrong length"))?;
            ensure!((0.0..100.0).contains(&own.spread), "a shape has an impossible spread");
            let measures = [own.size, own.depth, own.small];
            let is_sound =
                (0.05..20.0).contains(&own.size) && own.depth.abs() < 20.0 && (0.0..=1.0).contains(&own.small);
            ensure!(
                is_sound && !own.character.is_control() && !own.character.is_whitespace(),
                "a cluster has an impossible measure or character"
            );
            let shape = ShapeDescriptor { darkness, spread: own.spread };
            Ok(Cluster {
                character: own.character,
                face: Face::named(&own.face).with_context(|| format!("there is no face \"{}\"", own.face))?,
                shape,
                measures,
                count: own.count,
                certainty: own.certainty,
                is_confirmed: own.confirmed,
            })
        };
        let heading = |own: StoredHeading| {
            ensure!((1..=6).contains(&own.level), "a heading's level is not from 1 to 6");
            Ok((
                HeadingStyle {
                    size: own.size,
                    is_bold: own.bold,
                    is_italic: own.italic,
                    is_in_capitals: own.capitals,
                    is_centred: own.centred,
                    is_run_in: own.run_in,
                },
                own.level,
            ))
        };
        Ok(Profile {
            clusters: stored.clusters.into_iter().map(cluster).collect::<Result<_>>()?,
            style: HouseStyle(stored.headings.into_iter().map(heading).collect::<Result<_>>()?),
        })
    }

    pub fn text(&self) -> Result<String> {
        let rounded = |value: f32| (value * 1000.0).round() / 1000.0;
        let line = |cluster: &Cluster| {
            let [size, depth, small] = cluster.measures.map(rounded);
            serde_json::to_string(&StoredCluster {
                character: cluster.character,
                face: cluster.face.name().to_string(),
                confirmed: cluster.is_confirmed,
                count: cluster.count,
                certainty: rounded(cluster.certainty),
                size,
                depth,
                small,
                spread: rounded(cluster.shape.spread),
                shape: BASE64_STANDARD.encode(cluster.shape.darkness),
            })
        };
        let heading = |&(manner, level): &(HeadingStyle, u8)| {
            serde_json::to_string(&StoredHeading {
                level,
                size: rounded(manner.size),
                bold: manner.is_bold,
                italic: manner.is_italic,
                capitals: manner.is_in_capitals,
                centred: manner.is_centred,
                run_in: manner.is_run_in,
            })
        };
        let headings = self.style.0.iter().map(heading).collect::<Result<Vec<_>, _>>()?.join(",\n");
        let clusters = self.clusters.iter().take(MOST_CLUSTERS).map(line).collect::<Result<Vec<_>, _>>()?.join(",\n");
        Ok(format!("{{\"mathlift_profile\":{VERSION},\"headings\":[\n{headings}\n],\"clusters\":[\n{clusters}\n]}}\n"))
    }
}
