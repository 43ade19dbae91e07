//! Glyphs that were printed from one piece of type.

use std::collections::HashMap;

use mathlift_symbols::{Face, Glyph, Role};

use crate::shape_descriptor::ShapeDescriptor;

/// The greatest distance from a cluster's first member to another.
const RADIUS: f32 = 0.07;
/// Noise would make clusters without end.
const MOST_OF_ONE_CHARACTER: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Cluster {
    pub character: char,
    pub face: Face,
    /// The mean of its members'.
    pub shape: ShapeDescriptor,
    /// Their size and how far their baseline is under their foot, in ems, and the share that are set small.
    pub measures: [f32; 3],
    pub count: u32,
    /// Their mean.
    pub certainty: f32,
    /// A person has said what it is.
    pub is_confirmed: bool,
}

/// Dots, dashes and the like are told apart by their places and not by their shapes.
pub(crate) fn has_telling_shape(character: char) -> bool {
    !matches!(Role::of(character), Role::Punctuation | Role::Accent | Role::Prime | Role::Bar)
        && !"─−-–—⋅∙‘’“”\"/\\".contains(character)
}

pub(crate) fn measures(glyph: &Glyph, em: f32) -> [f32; 3] {
    [glyph.size / em, (glyph.baseline - glyph.rect.bottom) / em, glyph.small]
}

/// Sorts glyphs into clusters as they come. Those of a cluster were all read as one character in one face.
#[derive(Default)]
pub struct Sorter {
    pub clusters: Vec<Cluster>,
    by_reading: HashMap<(char, Face), Vec<usize>>,
}

impl Sorter {
    /// The glyph's cluster, unless its shape tells nothing.
    pub fn add(&mut self, glyph: &Glyph, shape: &ShapeDescriptor, em: f32) -> Option<usize> {
        let (measures, certainty) = (measures(glyph, em), glyph.certainty * glyph.face_certainty);
        let Glyph { character, face, .. } = *glyph;
        self.merge(&Cluster {
            character,
            face,
            shape: shape.clone(),
            measures,
            count: 1,
            certainty,
            is_confirmed: false,
        })
    }

    /// Adds all the members of another sorter's cluster, and tells where.
    pub fn merge(&mut self, new: &Cluster) -> Option<usize> {
        let shape = &new.shape;
        let known = self.by_reading.entry((new.character, new.face)).or_default();
        let distances = known.iter().map(|&at| (self.clusters[at].shape.distance(shape), at));
        let Some((_, at)) = distances.filter(|(distance, _)| *distance < RADIUS).min_by(|a, b| a.0.total_cmp(&b.0))
        else {
            if known.len() >= MOST_OF_ONE_CHARACTER || !has_telling_shape(new.character) {
                return None;
            }
            known.push(self.clusters.len());
            self.clusters.push(new.clone());
            return Some(self.clusters.len() - 1);
        };
        let cluster = &mut self.clusters[at];
        cluster.count += new.count;
        let toward = |mean: f32, value: f32| mean + (value - mean) * new.count as f32 / cluster.count as f32;
        cluster.shape.darkness = std::array::from_fn(|at| {
            toward(cluster.shape.darkness[at].into(), shape.darkness[at].into()).round() as u8
        });
        cluster.shape.spread = toward(cluster.shape.spread, shape.spread);
        cluster.measures = std::array::from_fn(|at| toward(cluster.measures[at], new.measures[at]));
        cluster.certainty = toward(cluster.certainty, new.certainty);
        Some(at)
    }
}
