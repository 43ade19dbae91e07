//! Scripts that are raised or lowered but not made smaller, as typists and some equation editors set them.

use mathlift_symbols::{BoxIndex, RULE, Rect, Role};

use crate::item::{Item, SMALLER};

/// In ems, how far a script's baseline is from its base's. Lines and rows of matrices are further apart.
const RISES: std::ops::Range<f32> = 0.3..0.8;
const DROPS: std::ops::Range<f32> = 0.25..0.5;
/// In ems, the blank between a base and its script.
const GAPS: std::ops::Range<f32> = -0.2..0.2;
/// The size that such a script is given, as a share of its own, so that it counts as any other script.
const SCRIPT_SIZE: f32 = 0.7;

/// Only a PDF's baselines are exact enough for this. A scan's reader says by itself what is a script.
pub fn shrink(items: &mut [Item]) {
    let is_exact = |item: &Item| item.small <= 0.0;
    let mut candidates: Vec<usize> = (0..items.len())
        .filter(|&at| items[at].math > 0.3 && is_exact(&items[at]) && (items[at].is_letter() || items[at].is_digit()))
        .collect();
    if candidates.is_empty() {
        return;
    }
    candidates.sort_by(|&a, &b| items[a].rect.left.total_cmp(&items[b].rect.left));
    let (index, mut shrunk) = (BoxIndex::of(items.iter().map(|item| item.rect)), Vec::new());
    for at in candidates {
        let (script, size) = (&items[at], items[at].size);
        let near = index.meeting(script.rect.grown(GAPS.end * size, 0.7 * size));
        let before = || near.iter().filter(|&&other| GAPS.contains(&items[other].gap_to(script)));
        let is_level = |other: usize| (items[other].baseline - script.baseline).abs() < 0.1 * size;
        // A numerator has a bar of its own, which does not reach under what stands before it.
        let is_parted = |base: Rect| {
            let mut rules = near.iter().map(|&other| &items[other]).filter(|other| other.character() == Some(RULE));
            rules.any(|rule| rule.rect.overlap_x(script.rect) > 0.0 && rule.rect.left > base.centre_x())
        };
        let is_script = match before().find(|&&other| is_level(other)) {
            Some(level) => shrunk.contains(level),
            None => before().any(|&base| could_carry(&items[base], script) && !is_parted(items[base].rect)),
        };
        shrunk.extend(is_script.then_some(at));
    }
    for at in shrunk {
        (items[at].small, items[at].size) = (1.0, SCRIPT_SIZE * items[at].size);
    }
}

fn could_carry(base: &Item, script: &Item) -> bool {
    let rise = (base.baseline - script.baseline) / base.size;
    let is_operand = matches!(base.role(), Some(Role::Letter | Role::Digit));
    !base.is_small()
        && (SMALLER..1.0 / SMALLER).contains(&(script.size / base.size))
        && ((RISES.contains(&rise) && (is_operand || base.is_one_of(")]"))) || (DROPS.contains(&-rise) && is_operand))
}
