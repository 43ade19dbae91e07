//! One correction for all the look-alikes of a glyph, and the profile that remembers it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use mathlift_document::xml::Named;
use mathlift_document::{Alternative, Document, Face, Inline, Math, Place};
use mathlift_notation::{latex, mathml};
use mathlift_scan::Cluster;
use serde_json::{Value, json};

use super::census::{Census, Member};
use super::edits::replacing;
use super::prose;
use super::spot::change_units;
use super::store::Step;
use crate::doubts::places;
use crate::profile::{self, Profile};
use crate::respell::{Respelling, occurrences};

/// A doubt ends when the rest of its glyphs are together this sure.
const SURE: f32 = 0.9;
/// Clusters of the profile that are nearer than this are one.
const SAME: f32 = 0.02;

/// What a cluster is taken to be.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub cluster: usize,
    character: char,
    face: Face,
    is_confirmed: bool,
}

fn as_math(cluster: &Cluster) -> Math {
    match cluster.character {
        letter if letter.is_alphabetic() => Math::Identifier(letter.to_string(), cluster.face),
        digit @ '0'..='9' => Math::Number(digit.to_string()),
        sign => Math::Operator(sign),
    }
}

/// Those with a member in `places` if there are any, with the likeliest errors first.
pub fn listed(census: &Census, places: &[Place]) -> Value {
    let here: Vec<usize> = census.members_in(places).iter().filter_map(|member| member.cluster).collect();
    let mut clusters: Vec<_> =
        census.sorter.clusters.iter().enumerate().filter(|(at, _)| places.is_empty() || here.contains(at)).collect();
    let errors =
        |cluster: &Cluster| if cluster.is_confirmed { -1.0 } else { cluster.count as f32 * (1.0 - cluster.certainty) };
    clusters.sort_by(|a, b| errors(b.1).total_cmp(&errors(a.1)));
    let entry = |(at, cluster): (usize, &Cluster)| {
        let math = as_math(cluster);
        json!({ "cluster": at, "character": cluster.character, "face": cluster.face.name(), "text": latex(&math), "mathml": mathml(&math, false),
            "count": cluster.count, "certainty": (cluster.certainty * 100.0) as u8, "confirmed": cluster.is_confirmed })
    };
    clusters.into_iter().map(entry).collect()
}

impl Verdict {
    /// `typed` is one symbol in LaTeX.
    pub fn of(census: &Census, cluster: usize, typed: &str) -> Result<Verdict> {
        let own = census.sorter.clusters.get(cluster).context("there is no such cluster")?;
        if typed.trim() == latex(&as_math(own)).trim() {
            return Ok(Verdict { cluster, character: own.character, face: own.face, is_confirmed: true });
        }
        let math = prose::formula(typed)?;
        let face = if let Math::Identifier(_, face) = math { face } else { Face::Roman };
        match math.symbols().chars().collect::<Vec<_>>()[..] {
            [character] if math.children().is_empty() => Ok(Verdict { cluster, character, face, is_confirmed: true }),
            _ => bail!("give one symbol, such as a, \\alpha or \\mathfrak{{B}}"),
        }
    }

    /// Takes it into the census and the profile, and returns the verdict that it replaces.
    pub fn enter(self, census: &mut Census, path: &Path) -> Result<Verdict> {
        let own = &mut census.sorter.clusters[self.cluster];
        let new =
            Cluster { character: self.character, face: self.face, is_confirmed: self.is_confirmed, ..own.clone() };
        let mut profile = if path.exists() { profile::load(path)? } else { Profile::default() };
        profile.clusters.retain(|known| known.imprint.distance(&new.imprint) > SAME);
        profile.clusters.splice(..0, Some(new.clone()).filter(|new| new.is_confirmed));
        profile::save(&profile, path)?;
        let Cluster { character, face, is_confirmed, .. } = std::mem::replace(own, new);
        Ok(Verdict { cluster: self.cluster, character, face, is_confirmed })
    }

    /// The steps that carry it through the document, how many words and formulas they mend, and how many they can only doubt.
    pub fn steps(self, census: &Census, document: &Document) -> (Vec<Step>, usize, usize) {
        let (mut steps, mut mended, mut doubted) = (Vec::new(), 0, 0);
        for (at, old) in document.blocks.iter().enumerate() {
            let mut block = old.clone();
            change_units(&mut block, &mut |inline| match self.apply(census, inline) {
                Some(true) => mended += 1,
                Some(false) => doubted += 1,
                None => {}
            });
            steps.extend((block != *old).then(|| replacing(at, block)));
        }
        (steps, mended, doubted)
    }

    fn apply(self, census: &Census, inline: &mut Inline) -> Option<bool> {
        let clusters = &census.sorter.clusters;
        let (read, count) = (clusters[self.cluster].character, occurrences(inline, clusters[self.cluster].character));
        // What a person has compared with the print stands.
        let is_checked = inline.reading()?.overrides.as_ref().is_some_and(|overrides| overrides.checked);
        let members = (count > 0 && !is_checked).then(|| census.members_in(places(inline)))?;
        let is_same = |member: &&&Member| member.cluster.map_or(member.character, |at| clusters[at].character) == read;
        let meant: Vec<bool> =
            members.iter().filter(is_same).map(|member| member.cluster == Some(self.cluster)).collect();
        meant.contains(&true).then_some(())?;

        // In a stack, the order of reading is not the order across the page.
        let is_stack = |math: &Math| {
            matches!(
                math,
                Math::Fraction { .. }
                    | Math::Limits { .. }
                    | Math::Table { .. }
                    | Math::Spatial(_)
                    | Math::Prescripts { .. }
                    | Math::Scripts { below: Some(_), above: Some(_), .. }
            )
        };
        let (is_all, is_in_line) =
            (!meant.contains(&false), !matches!(inline, Inline::Formula(formula) if formula.math.any(&is_stack)));
        let is_plain = meant.len() == count && (is_all || is_in_line);
        let is_change = (self.character, self.face) != (read, clusters[self.cluster].face);
        if is_plain && is_change {
            Respelling { read, instead: Some(self.character), face: Some(self.face) }
                .apply(inline, &|occurrence| meant[occurrence]);
        }
        let reading = inline.reading_mut()?;
        if !is_plain {
            is_change.then_some(())?;
            reading
                .doubt
                .get_or_insert_default()
                .alternatives
                .insert(0, Alternative { read: read.into(), instead: self.character.into(), place: None });
            return Some(false);
        }
        if let Some(doubt) = &mut reading.doubt {
            doubt.alternatives.retain(|alternative| !(is_all && alternative.read.starts_with(read)));
            let is_settled =
                |member: &Member| member.cluster.is_some_and(|at| at == self.cluster || clusters[at].is_confirmed);
            let product = |of_all: bool| {
                members
                    .iter()
                    .filter(|member| of_all || !is_settled(member))
                    .map(|member| member.certainty)
                    .product::<f32>()
            };
            // Its glyphs must account for all of the doubt: otherwise its structure is unsure too.
            let is_explained = f32::from(doubt.certainty + 1) / 100.0 >= SURE * product(true);
            reading.doubt.take_if(|doubt| doubt.alternatives.is_empty() && is_explained && product(false) >= SURE);
        }
        Some(true)
    }
}
