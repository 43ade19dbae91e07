//! A fraction with a slanting line, whose small parts stand raised before it and lowered after it.

use mathlift_document::Math;

use crate::item::Item;
use crate::pool::Pool;
use crate::subformula::Subformula;

/// The widest blank within such a fraction, in ems.
const WIDEST_GAP: f32 = 0.15;

pub fn build(pool: &mut Pool, slash: usize) {
    let Some(line) = pool.get(slash).map(|slash| slash.rect) else { return };
    let beside = |is_before: bool| {
        let is_part = |item: &Item| {
            item.is_small()
                && item.rect.overlap_y(line) > 0.0
                && (item.rect.centre_x() < line.centre_x()) == is_before
                && (item.rect.centre_y() < line.centre_y()) == is_before
        };
        let (mut parts, mut reached) = (pool.find(is_part), line);
        parts.sort_by(|&a, &b| pool[b].rect.overlap_x(line).total_cmp(&pool[a].rect.overlap_x(line)));
        let is_next = |&part: &usize| {
            let is_near = pool[part].rect.overlap_x(reached) > -WIDEST_GAP * pool.em;
            reached = reached.union(pool[part].rect);
            is_near
        };
        parts.into_iter().take_while(is_next).collect::<Vec<usize>>()
    };
    let below = beside(false);
    let above = if below.is_empty() { Vec::new() } else { beside(true) };
    if above.is_empty() {
        return;
    }
    let sign = pool.take(&[slash]).remove(0);
    let (above, below) = (Subformula::of(pool.take(&above)), Subformula::of(pool.take(&below)));
    let mut confidence = above.confidence;
    confidence.include(&below.confidence);
    let rect = line.union(above.rect).union(below.rect);
    let mut item = sign.built(Math::fraction(above.math, below.math), rect, confidence);
    item.word_start = above.lead.word_start;
    pool.put(slash, item);
}
