//! From strokes to ranked formulas: group, link, name, and weigh by the prior.

use mathlift_document::{Alternative, Doubt, Math};
use mathlift_symbols::Rect;

use crate::features::{Features, Origin, Stage};
use crate::grouping::{Partition, partitions};
use crate::lines::lines;
use crate::math::math;
use crate::naming::named_trees;
use crate::network::{Networks, Opinion, log_sum};
use crate::ranked::{Scored, keep_best};
use crate::stroke::{Stroke, evened, extent, in_order, usual_size};
use crate::structure::trees;
use crate::tree::Tree;
use crate::{Class, InkError, knob, slope};

pub const MOST_STROKES: usize = 5000;
pub const MOST_IN_A_FORMULA: usize = 1000;
const PARTITIONS: usize = 6;
const TREES: usize = 6;
const NAMINGS: usize = 24;
/// So many readings are weighed by the prior, if they are no further behind than the margin.
const READINGS: usize = 48;
const MARGIN: f32 = 10.0;
const MOST_CANDIDATES: usize = 6;

/// One formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// At least one, the likeliest first, each with its chance.
    pub candidates: Vec<(Math, f32)>,
    /// Symbols of the first candidate that others read differently.
    pub alternatives: Vec<Alternative>,
    pub rect: Rect,
}

impl Reading {
    pub fn doubt(&self) -> Option<Doubt> {
        let certainty = self.candidates[0].1;
        (certainty < knob("SURE", 0.9))
            .then(|| Doubt { certainty: (certainty * 100.0) as u8, alternatives: self.alternatives.clone() })
    }

    /// Allows for one more thing that has to be right.
    pub fn depend_on(&mut self, chance: f32) {
        self.candidates.iter_mut().for_each(|candidate| candidate.1 *= chance);
    }
}

/// One way to take the strokes as symbols.
struct Grouping {
    score: f32,
    symbols: Vec<Opinion>,
    boxes: Vec<Rect>,
}

/// One serves any number of threads.
pub struct Reader(Networks);

impl Reader {
    /// Takes the ONNX files of the two networks.
    pub fn load(reader: &[u8], prior: &[u8]) -> Result<Reader, InkError> {
        Networks::load(reader, prior).map(Reader)
    }

    /// A formula for each line, from the top down.
    pub fn read_lines(&self, strokes: &[Stroke], origin: Origin) -> Result<Vec<Reading>, InkError> {
        let strokes = in_order(strokes);
        let level = prepared(&strokes, MOST_STROKES)?;
        let (score, partition) = self.partitions(&level, origin, 1)?.swap_remove(0);
        let Grouping { symbols, boxes, .. } = self.grouping(&level, origin, score, &partition)?;
        let read = |line: crate::lines::Line| {
            let own = line.symbols.iter().flat_map(|&symbol| &partition[symbol]).map(|&at| strokes[at].clone());
            let mut reading = self.read_line(&own.collect::<Vec<_>>(), origin)?;
            reading.depend_on(line.certainty);
            Ok(reading)
        };
        lines(&symbols, &boxes).into_iter().map(read).collect()
    }

    /// Takes all the strokes as one formula.
    pub fn read_formula(&self, strokes: &[Stroke], origin: Origin) -> Result<Reading, InkError> {
        check(strokes, MOST_IN_A_FORMULA)?;
        self.read_line(strokes, origin)
    }

    /// Finds only the structure of known symbols.
    pub fn arrange(&self, symbols: &[(Class, Vec<Stroke>)]) -> Result<Reading, InkError> {
        let strokes: Vec<Stroke> = symbols.iter().flat_map(|(_, strokes)| strokes.clone()).collect();
        let mut numbers = 0..;
        let partition = symbols.iter().map(|(_, strokes)| numbers.by_ref().take(strokes.len()).collect()).collect();
        let mut grouping = self.grouping(&prepared(&strokes, MOST_IN_A_FORMULA)?, Origin::Pen, 0.0, &partition)?;
        for (opinion, (known, _)) in grouping.symbols.iter_mut().zip(symbols) {
            opinion.classes = Class::all().map(|class| if class == *known { 0.0 } else { -1e3 }).collect();
        }
        self.rank(&[grouping], extent(&strokes))
    }

    fn read_line(&self, strokes: &[Stroke], origin: Origin) -> Result<Reading, InkError> {
        if strokes.len() > MOST_IN_A_FORMULA {
            return Err(InkError::TooMany { count: strokes.len(), limit: MOST_IN_A_FORMULA });
        }
        let level = slope::levelled(evened(&in_order(strokes)));
        let groupings = (self.partitions(&level, origin, knob("PARTS", PARTITIONS as f32) as usize)?.iter())
            .map(|(score, partition)| self.grouping(&level, origin, *score, partition))
            .collect::<Result<Vec<_>, _>>()?;
        self.rank(&groupings, extent(strokes))
    }

    fn partitions(&self, strokes: &[Stroke], origin: Origin, count: usize) -> Result<Vec<Scored<Partition>>, InkError> {
        let singly: Partition = (0..strokes.len()).map(|stroke| vec![stroke]).collect();
        Ok(partitions(&self.0.opinions(Features::of(strokes, &singly, origin, Stage::Strokes))?, count))
    }

    fn grouping(
        &self,
        strokes: &[Stroke],
        origin: Origin,
        score: f32,
        partition: &Partition,
    ) -> Result<Grouping, InkError> {
        let symbols = self.0.opinions(Features::of(strokes, partition, origin, Stage::Symbols))?;
        Ok(Grouping {
            score: knob("PART", 0.7) * score
                + knob("WHOLE", 0.7) * symbols.iter().map(|symbol| symbol.whole).sum::<f32>(),
            boxes: partition.iter().map(|group| extent(group.iter().map(|&at| &strokes[at]))).collect(),
            symbols,
        })
    }

    fn rank(&self, groupings: &[Grouping], rect: Rect) -> Result<Reading, InkError> {
        let mut found: Vec<Scored<(Tree, &[Rect])>> = Vec::new();
        for Grouping { score, symbols, boxes } in groupings {
            for (structure, links) in trees(symbols, TREES) {
                let named = named_trees(symbols, links, NAMINGS).into_iter();
                found.extend(
                    named.map(|(names, tree)| (score + knob("TREE", 1.0) * structure + names, (tree, &boxes[..]))),
                );
            }
        }
        keep_best(&mut found, READINGS, MARGIN);
        // What is missing from 1 has gone to readings that are no formulas, or that the search did not reach.
        let coverage = log_sum(found.iter().map(|(score, _)| *score)).min(0.0);

        let tokens: Vec<Vec<i32>> = found.iter().map(|(_, (tree, _))| tree.tokens()).collect();
        for (((score, _), chance), tokens) in found.iter_mut().zip(self.0.prior(&tokens)?).zip(&tokens) {
            *score += knob("PRIOR", 0.4) * (chance + knob("TOKEN", 1.5) * tokens.len() as f32);
        }
        keep_best(&mut found, READINGS, MARGIN);
        let heat = knob("HEAT", 1.0);
        let total = log_sum(found.iter().map(|(score, _)| *score / heat));

        let mut candidates: Vec<(Math, f32)> = Vec::new();
        for (score, (tree, boxes)) in &found {
            let (math, soundness) = math(tree, boxes, usual_size(boxes.iter().copied())).ok_or(InkError::TooDeep)?;
            let chance = (score / heat - total + knob("COVER", 0.5) * coverage).exp() * soundness;
            match candidates.iter_mut().find(|(known, _)| *known == math) {
                Some(known) => known.1 += chance,
                None => candidates.push((math, chance)),
            }
        }
        if knob("SORT", 1.0) > 0.0 {
            candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        candidates.truncate(MOST_CANDIDATES);
        Ok(Reading { alternatives: alternatives(&candidates), candidates, rect })
    }
}

/// Refuses ink in which there is nothing to read, or too much.
pub fn check(strokes: &[Stroke], limit: usize) -> Result<(), InkError> {
    match strokes.len() {
        0 => Err(InkError::Empty),
        count if count > limit => Err(InkError::TooMany { count, limit }),
        _ if strokes.iter().all(|stroke| stroke.length() == 0.0) => Err(InkError::OnlyDots),
        _ => Ok(()),
    }
}

fn prepared(strokes: &[Stroke], limit: usize) -> Result<Vec<Stroke>, InkError> {
    check(strokes, limit)?;
    Ok(slope::levelled(evened(strokes)))
}

/// From the candidates that differ from the first in just one character.
fn alternatives(candidates: &[(Math, f32)]) -> Vec<Alternative> {
    const FAINTEST: f32 = 0.01;
    let first: Vec<char> = candidates[0].0.symbols().chars().collect();
    let mut found = Vec::new();
    for (math, _) in candidates[1..].iter().filter(|(_, chance)| *chance >= FAINTEST * candidates[0].1) {
        let other: Vec<char> = math.symbols().chars().collect();
        let changes: Vec<_> = first.iter().zip(&other).filter(|(read, instead)| read != instead).collect();
        if let ([(read, instead)], true) = (&changes[..], first.len() == other.len()) {
            let alternative = Alternative { read: read.to_string(), instead: instead.to_string() };
            found.extend((!found.contains(&alternative)).then_some(alternative));
        }
    }
    found
}
