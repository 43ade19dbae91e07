//! One correction for all the look-alikes of a glyph, and the profile that remembers it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use mathlift_document::{Alternative, Document, Face, Inline, Math};
use mathlift_edit::doubts::places;
use mathlift_edit::node::change_units;
use mathlift_edit::respell::{Respelling, occurrences};
use mathlift_edit::{Step, prose, replacing};
use mathlift_notation::latex;
use mathlift_scan::Cluster;

use super::clustering::{Clustering, Member};
use crate::profile::{self, Profile};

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

/// The symbol that a cluster is read as.
pub fn as_math(cluster: &Cluster) -> Math {
    match cluster.character {
        letter if letter.is_alphabetic() => Math::Identifier(letter.to_string(), cluster.face),
        digit @ '0'..='9' => Math::Number(digit.to_string()),
        sign => Math::Operator(sign),
    }
}

impl Verdict {
    /// `typed` is one symbol in LaTeX.
    pub fn of(clustering: &Clustering, cluster: usize, typed: &str) -> Result<Verdict> {
        let own = clustering.sorter.clusters.get(cluster).context("there is no such cluster")?;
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

    /// Takes it into the clustering and the profile, and returns the verdict that it replaces.
    pub fn enter(self, clustering: &mut Clustering, path: &Path) -> Result<Verdict> {
        let own = &mut clustering.sorter.clusters[self.cluster];
        let new =
            Cluster { character: self.character, face: self.face, is_confirmed: self.is_confirmed, ..own.clone() };
        let mut profile = if path.exists() { profile::load(path)? } else { Profile::default() };
        profile.clusters.retain(|known| known.shape.distance(&new.shape) > SAME);
        profile.clusters.splice(..0, Some(new.clone()).filter(|new| new.is_confirmed));
        profile::save(&profile, path)?;
        let Cluster { character, face, is_confirmed, .. } = std::mem::replace(own, new);
        Ok(Verdict { cluster: self.cluster, character, face, is_confirmed })
    }

    /// The steps that carry it through the document, how many words and formulas they mend, and how many they can only doubt.
    pub fn steps(self, clustering: &Clustering, document: &Document) -> (Vec<Step>, usize, usize) {
        let (mut steps, mut mended, mut doubted) = (Vec::new(), 0, 0);
        for (at, old) in document.blocks.iter().enumerate() {
            let mut block = old.clone();
            change_units(&mut block, &mut |inline| match self.apply(clustering, inline) {
                Some(true) => mended += 1,
                Some(false) => doubted += 1,
                None => {}
            });
            steps.extend((block != *old).then(|| replacing(at, block)));
        }
        (steps, mended, doubted)
    }

    fn apply(self, clustering: &Clustering, inline: &mut Inline) -> Option<bool> {
        let clusters = &clustering.sorter.clusters;
        let (read, count) = (clusters[self.cluster].character, occurrences(inline, clusters[self.cluster].character));
        // What a person has compared with the print stands.
        let is_checked = inline.reading()?.overrides.as_ref().is_some_and(|overrides| overrides.checked);
        let members = (count > 0 && !is_checked).then(|| clustering.members_in(places(inline)))?;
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
