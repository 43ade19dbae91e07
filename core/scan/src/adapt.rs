//! Adaptation: a document uses one typeface, so glyphs that look alike decide for one another.

use std::collections::HashMap;

use mathlift_symbols::{Face, Glyph, median};

use crate::candidates::Candidates;
use crate::clusters::{Cluster, has_telling_shape, measures};
use crate::opinion::meaning;
use crate::recognise::Scan;
use crate::shape_descriptor::ShapeDescriptor;

const SURE: f32 = 0.97;
/// More sure examples of one character in one face and size add nothing.
const MOST_EXAMPLES: usize = 24;
/// The weight of the chance that a glyph is of a kind which the document has not shown yet.
const UNSEEN: f32 = 0.25;
/// However many sure look-alikes there are, they may all have been misread in the same way.
const MOST_SUPPORT: f32 = 1.0;
/// An example that a person has confirmed counts as so many.
const CONFIRMED: f32 = 200.0;

/// A glyph as evidence about others.
struct Example<'a> {
    shape: &'a ShapeDescriptor,
    candidates: Candidates,
    face: (Face, f32),
    /// Its size and how far its baseline is under its foot, in ems, and the chance that it is set small.
    measures: [f32; 3],
    /// How many glyphs it stands for.
    weight: f32,
    is_confirmed: bool,
}

/// Reads the unsure glyphs of some pages again, in the light of all the others and of any clusters that are known.
pub fn adapt(scans: &mut [&mut Scan], known: &[Cluster]) {
    let mut examples = examples(scans);
    let usual = usual_distance(&examples);
    examples.extend(known.iter().map(|cluster| Example {
        shape: &cluster.shape,
        candidates: Candidates { choices: vec![(Some(cluster.character), 1.0)], rest: 0.0 },
        face: (cluster.face, 1.0),
        measures: cluster.measures,
        weight: if cluster.is_confirmed { CONFIRMED } else { (cluster.count as f32).min(6.0) },
        is_confirmed: cluster.is_confirmed,
    }));
    examples.sort_by(|a, b| a.shape.spread.total_cmp(&b.shape.spread));

    let has_confirmed = examples.iter().any(|example| example.is_confirmed);
    let of_scan = |scan: &&mut Scan| {
        let glyphs = scan.sheet.glyphs.iter().zip(&scan.shapes).enumerate();
        let open = glyphs.filter(|(_, (glyph, _))| {
            has_telling_shape(glyph.character) && (glyph.math > 0.3 || glyph.certainty < SURE || has_confirmed)
        });
        open.map(|(at, (glyph, shape))| (at, reconsidered(glyph, shape, scan.sheet.em, &examples, usual)))
            .collect::<Vec<_>>()
    };
    let changes: Vec<_> = scans.iter().map(of_scan).collect();
    for (scan, changes) in scans.iter_mut().zip(changes) {
        changes.into_iter().for_each(|(at, glyph)| scan.sheet.glyphs[at] = glyph);
    }
}

fn examples<'a>(scans: &'a [&mut Scan]) -> Vec<Example<'a>> {
    let mut counts: HashMap<(char, Face, bool, bool), usize> = HashMap::new();
    let mut examples = Vec::new();
    for scan in scans {
        for (glyph, shape) in
            scan.sheet.glyphs.iter().zip(&scan.shapes).filter(|(glyph, _)| has_telling_shape(glyph.character))
        {
            let count =
                counts.entry((glyph.character, glyph.face, glyph.small > 0.5, glyph.certainty >= SURE)).or_default();
            *count += 1;
            if *count <= MOST_EXAMPLES {
                let face = (glyph.face, glyph.face_certainty);
                examples.push(Example {
                    shape,
                    candidates: Candidates::of(glyph),
                    face,
                    measures: measures(glyph, scan.sheet.em),
                    weight: 1.0,
                    is_confirmed: false,
                });
            }
        }
    }
    examples
}

/// How far two prints of one piece of type are apart in this document.
fn usual_distance(examples: &[Example]) -> f32 {
    let sure: Vec<&Example> = examples.iter().filter(|example| example.candidates.choices[0].1 >= SURE).collect();
    let nearest = |own: &&Example| {
        let fellows = sure.iter().filter(|other| {
            other.candidates.choices[0].0 == own.candidates.choices[0].0 && !std::ptr::eq(own.shape, other.shape)
        });
        fellows.map(|other| own.shape.distance(other.shape)).reduce(f32::min)
    };
    median(sure.iter().step_by(sure.len() / 300 + 1).filter_map(nearest).filter(|distance| *distance < 0.2))
        .unwrap_or(0.02)
        .clamp(0.008, 0.06)
}

fn reconsidered(glyph: &Glyph, shape: &ShapeDescriptor, em: f32, examples: &[Example], usual: f32) -> Glyph {
    let within = |ratio: f32| examples.partition_point(|example| example.shape.spread < ratio * shape.spread);
    let of_its_size = examples[within(0.9)..within(1.1)].iter().filter(|example| !std::ptr::eq(example.shape, shape));
    let likeness = |example: &Example| libm::expf(-0.5 * (shape.distance(example.shape) / (2.0 * usual)).powi(2));
    let weighed: Vec<(&Example, f32)> = of_its_size.map(|example| (example, likeness(example))).collect();
    let alike = || {
        weighed
            .iter()
            .filter(|(_, likeness)| *likeness > 0.02)
            .map(|(example, likeness)| (*example, likeness * example.weight))
    };

    let (mut glyph, mut candidates) = (glyph.clone(), Candidates::of(glyph));
    if let Some((example, _)) = weighed
        .iter()
        .filter(|(example, likeness)| example.is_confirmed && *likeness > 0.5)
        .max_by(|a, b| a.1.total_cmp(&b.1))
    {
        // A person's word outweighs the reader's.
        candidates.add(&example.candidates, 1.0);
    }
    // Unsure look-alikes tend to err together, so they are averaged in. Only sure ones are evidence.
    let is_sure = |example: &Example| example.candidates.choices[0].1 >= SURE;
    for (example, weight) in alike().filter(|(example, _)| !is_sure(example) && glyph.certainty < SURE) {
        candidates.add(&example.candidates, 0.5 * weight);
    }
    for (character, weight) in &mut candidates.choices {
        let is_of_it = |example: &Example| is_sure(example) && example.candidates.weight_of(*character) >= SURE;
        let support: f32 = alike().filter(|(example, _)| is_of_it(example)).map(|(_, weight)| weight).sum();
        let most = if alike().any(|(example, _)| example.is_confirmed) { CONFIRMED } else { MOST_SUPPORT };
        // A character that the document often shows, and never like this, is less likely than one that it has not shown.
        let unlike = weighed
            .iter()
            .filter(|(example, likeness)| *likeness < 0.02 && example.face.0 == glyph.face && is_of_it(example))
            .count();
        *weight *= support.min(most) + UNSEEN / (1.0 + 0.15 * unlike as f32);
    }
    candidates.rest *= UNSEEN;
    let before = glyph.clone();
    candidates.settle(&mut glyph);

    let fellows = || {
        alike()
            .map(|(example, weight)| (example, weight * example.candidates.weight_of(Some(glyph.character))))
            .filter(|(_, weight)| *weight > 0.01)
    };
    let own_weight = if glyph.character == before.character { 1.0 } else { 0.1 };
    let total = own_weight + fellows().map(|(_, weight)| weight).sum::<f32>();
    let votes = || {
        fellows()
            // Descriptors hardly show the weight of the strokes, so they say nothing against a bold face.
            .map(|(example, weight)| {
                if before.face.is_bold() && !example.face.0.is_bold() {
                    ((before.face, before.face_certainty), weight)
                } else {
                    (example.face, weight)
                }
            })
            .chain([((before.face, before.face_certainty), own_weight)])
    };
    let share = |face: Face| {
        votes()
            .map(|((own, certainty), weight)| {
                weight * if meaning(own) == meaning(face) { certainty } else { 0.5 * (1.0 - certainty) }
            })
            .sum::<f32>()
            / total
    };
    let best = votes()
        .map(|((face, _), _)| face)
        .max_by(|&a, &b| share(a).total_cmp(&share(b)))
        .filter(|&best| meaning(best) != meaning(before.face) || own_weight < 1.0);
    let (face, own) = (best.unwrap_or(before.face), measures(&before, em));
    let pooled: [f32; 3] = std::array::from_fn(|at| {
        let mean = (own_weight * own[at]
            + fellows().map(|(example, weight)| weight * example.measures[at]).sum::<f32>())
            / total;
        // Its own place in its line keeps half the say.
        if own_weight < 1.0 { mean } else { (mean + own[at]) / 2.0 }
    });
    let face_certainty = share(face);
    Glyph {
        face,
        face_certainty,
        size: pooled[0] * em,
        baseline: glyph.rect.bottom + pooled[1] * em,
        small: pooled[2],
        ..glyph
    }
}
