//! A profile's file: JSON, with a line for each cluster of glyphs.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use base64::prelude::*;
use mathlift_document::Face;
use mathlift_scan::{Cluster, Imprint, Profile};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MOST_CLUSTERS: usize = 20_000;

#[derive(Deserialize)]
struct Stored {
    mathlift_profile: u32,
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

pub fn face_name(face: Face) -> String {
    format!("{face:?}").to_lowercase()
}

pub fn face_named(name: &str) -> Result<Face> {
    Face::ALL.into_iter().find(|face| face_name(*face) == name).with_context(|| format!("there is no face \"{name}\""))
}

pub fn load(path: &Path) -> Result<Profile> {
    let read = || parse(&mathlift_document::import::decoded(&std::fs::read(path)?).context("it is not in UTF-8")?);
    read().with_context(|| format!("the profile {} cannot be read", path.display()))
}

fn parse(text: &str) -> Result<Profile> {
    let stored: Stored = serde_json::from_str(text)?;
    ensure!(stored.mathlift_profile == VERSION, "it is from a later mathlift");
    ensure!(stored.clusters.len() <= MOST_CLUSTERS, "it has more than {MOST_CLUSTERS} clusters");
    let cluster = |own: StoredCluster| {
        let darkness =
            BASE64_STANDARD.decode(&own.shape)?.try_into().map_err(|_| anyhow!("a shape has the wrong length"))?;
        let measures = [own.size, own.depth, own.small];
        let is_sound = (0.05..20.0).contains(&own.size) && own.depth.abs() < 20.0 && (0.0..=1.0).contains(&own.small);
        ensure!(
            is_sound && !own.character.is_control() && !own.character.is_whitespace(),
            "a cluster has an impossible measure or character"
        );
        let imprint = Imprint { darkness, spread: own.spread };
        Ok(Cluster {
            character: own.character,
            face: face_named(&own.face)?,
            imprint,
            measures,
            count: own.count,
            certainty: own.certainty,
            is_confirmed: own.confirmed,
        })
    };
    Ok(Profile { clusters: stored.clusters.into_iter().map(cluster).collect::<Result<_>>()? })
}
