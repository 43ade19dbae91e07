//! Weighs whole formulas against one another: by their grouping, their tree, their symbols, and the prior.

use mathlift_document::Math;
use mathlift_symbols::Rect;

use crate::InkError;
use crate::math::math;
use crate::naming::named_trees;
use crate::network::{Networks, Opinion, log_sum};
use crate::ranked::{Scored, keep_best};
use crate::structure::trees;
use crate::tree::Tree;

const TREES: usize = 6;
const NAMINGS: usize = 24;
/// So many formulas go before the prior, if they are no further behind than the margin.
const FORMULAS: usize = 48;
const MARGIN: f32 = 10.0;
const MOST_CANDIDATES: usize = 6;

/// Against 1 for the symbols' classes. The reader knows some of what the prior does already.
const LAYOUT_WEIGHT: f32 = 0.8;
const PRIOR_WEIGHT: f32 = 0.4;
/// What the prior loses on an average token, which is given back so that it does not favour short readings.
const USUAL_SURPRISE: f32 = 1.9;
/// With this, the mean certainty is about the share of formulas that are right.
const COVERAGE_WEIGHT: f32 = 0.25;

/// One way to take the strokes as symbols.
pub struct Grouping {
    pub score: f32,
    pub symbols: Vec<Opinion>,
    pub boxes: Vec<Rect>,
}

/// The likeliest first, each with its chance.
pub fn candidates(groupings: &[Grouping], networks: &Networks) -> Result<Vec<(Math, f32)>, InkError> {
    let mut found: Vec<Scored<(Tree, &[Rect])>> = Vec::new();
    for Grouping { score, symbols, boxes } in groupings {
        for (structure, links) in trees(symbols, TREES) {
            let layout = LAYOUT_WEIGHT * (score + structure);
            let named = named_trees(symbols, links, NAMINGS).into_iter();
            found.extend(named.map(|(names, tree)| (layout + names, (tree, &boxes[..]))));
        }
    }
    keep_best(&mut found, FORMULAS, MARGIN);
    // What is missing from 1 has gone to readings that are no formulas, or that the search did not reach.
    let coverage = log_sum(found.iter().map(|(score, _)| *score)).min(0.0);

    let tokens: Vec<Vec<i32>> = found.iter().map(|(_, (tree, _))| tree.tokens()).collect();
    for (((score, _), chance), tokens) in found.iter_mut().zip(networks.prior(&tokens)?).zip(&tokens) {
        *score += PRIOR_WEIGHT * (chance + USUAL_SURPRISE * tokens.len() as f32);
    }
    keep_best(&mut found, FORMULAS, MARGIN);
    let total = log_sum(found.iter().map(|(score, _)| *score));

    let mut candidates: Vec<(Math, f32)> = Vec::new();
    for (score, (tree, boxes)) in &found {
        let (math, soundness) = math(tree, boxes).ok_or(InkError::TooDeep)?;
        let chance = (score - total + COVERAGE_WEIGHT * coverage).exp() * soundness;
        match candidates.iter_mut().find(|(known, _)| *known == math) {
            Some(known) => known.1 += chance,
            None => candidates.push((math, chance)),
        }
    }
    candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
    candidates.truncate(MOST_CANDIDATES);
    Ok(candidates)
}
