//! Roots, and the bracket of a long division, which is drawn much as a root is.

use mathlift_document::{Enclosure, Math};
use mathlift_symbols::Rect;

use crate::pool::Pool;
use crate::subformula::Subformula;

/// A scanned root's sign and bar may be so many times further apart than those of a PDF.
const LOOSENESS: f32 = 1.8;

/// Says whether the rule was a radical's.
pub fn build(pool: &mut Pool, rule: usize) -> bool {
    let (bar, em) = (pool[rule].rect, pool.em);
    // In metal the bar was a rule of its own, and the sign of whatever size came to hand.
    let looseness = if pool[rule].small > 0.0 && pool[rule].small < 1.0 { LOOSENESS } else { 1.0 };
    let signs = pool.find(|item| {
        item.is_one_of("√⟌")
            && (item.rect.right - bar.left).abs() < 0.35 * looseness * em
            && (-0.25..0.25 * looseness).contains(&((item.rect.top - bar.top) / em))
    });
    let Some(sign) = pool.least(&signs, |item| (item.rect.right - bar.left).abs() + (item.rect.top - bar.top).abs())
    else {
        return false;
    };
    let hook = pool[sign].rect;
    // An overline in the radicand lies just under the radical's own bar.
    let misfit = |bar: Rect| (hook.right - bar.left).abs() + 2.0 * (hook.top - bar.top).abs();
    if pool.iter().any(|(_, other)| other.is_one_of("─¯") && misfit(other.rect) < misfit(bar)) {
        return false;
    }
    let under_bar = Rect::new(hook.right - 0.12 * em, bar.bottom, bar.right + 0.03 * em, hook.bottom + 0.05 * em);
    let mut inside = pool.find(|item| under_bar.holds_centre_of(item.rect));
    inside.retain(|&item| item != sign && item != rule);
    if inside.is_empty() {
        return false;
    }
    let is_division = pool[sign].is_one_of("⟌");
    let index = if is_division { Vec::new() } else { index_of(pool, hook) };
    make(pool, sign, &[rule], &inside, &index);
    true
}

/// The root takes the number of its sign.
pub fn make(pool: &mut Pool, number: usize, bars: &[usize], inside: &[usize], index: &[usize]) {
    let (sign, bars) = (pool.take(&[number]).remove(0), pool.take(bars));
    let Subformula { math, rect, mut confidence, lead } =
        Subformula::of(pool.take(&pool.without_stray_closers(inside)));
    confidence.include(&sign.confidence);
    let mut rect = bars.iter().fold(rect.union(sign.rect), |rect, bar| rect.union(bar.rect));
    let index = (!index.is_empty()).then(|| {
        let index = Subformula::of(pool.take(index));
        confidence.include(&index.confidence);
        rect = rect.union(index.rect);
        Box::new(index.math)
    });
    let math = match sign.is_one_of("⟌") {
        true => Math::Enclosed { body: math.into(), by: Enclosure::LongDivision },
        false => Math::Radical { radicand: math.into(), index },
    };
    let mut item = lead.built(math, rect, confidence);
    item.word_start = sign.word_start;
    pool.put(number, item);
}

/// The small glyphs over the hook, and those that touch them on the left.
fn index_of(pool: &Pool, hook: Rect) -> Vec<usize> {
    let em = pool.em;
    let mut candidates = pool.find(|item| {
        item.is_small()
            && !item.is_one_of("√")
            && (hook.top - 0.2 * em..hook.centre_y() + 0.05 * em).contains(&item.rect.centre_y())
            && (hook.left - 3.0 * em..hook.right - 0.2 * em).contains(&item.rect.centre_x())
    });
    candidates.sort_by(|&a, &b| pool[b].rect.right.total_cmp(&pool[a].rect.right));
    let mut edge = hook.left + 0.03 * em;
    let touches = |&number: &usize| {
        let (rect, reach) = (pool[number].rect, edge);
        edge = rect.left - 0.19 * em;
        rect.right > reach
    };
    candidates.into_iter().take_while(touches).collect()
}
