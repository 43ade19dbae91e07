//! Tells a fraction bar from a line that merely has text above and below it.

use mathlift_document::Math;
use mathlift_symbols::{RULE, Rect, Role};

use crate::item::{AXIS, Item, SMALLER};
use crate::pool::{Pool, Side};
use crate::subformula::Subformula;

/// How far a numerator or denominator may be from its bar, in ems.
const REACH: f32 = 0.72;
/// In ems, the most blank between the two figures of a fraction that is one piece of type.
const PIECE_GAP: f32 = 0.28;
/// The size of a fraction's parts in running text, as a share of the text's.
const TEXT_STYLE: f32 = 0.72;

/// Says whether it made a fraction.
pub fn build(pool: &mut Pool, number: usize) -> bool {
    parts(pool, number).map(|[below, above]| make(pool, number, &above, &below)).is_some()
}

pub fn make(pool: &mut Pool, number: usize, above: &[usize], below: &[usize]) {
    let word_start =
        above.iter().chain(below).map(|&item| pool[item].word_start).fold(pool[number].word_start, f32::max);
    let bar = pool.take(&[number]).remove(0);
    let (below, above) = (Subformula::of(pool.take(below)), Subformula::of(pool.take(above)));
    let mut confidence = above.confidence;
    confidence.include(&below.confidence);

    let rect = bar.rect.union(above.rect).union(below.rect);
    let mut item = bar.built(Math::fraction(above.math, below.math), rect, confidence);
    let inner = above.lead.size.max(below.lead.size);
    item.size = if above.lead.is_small() && below.lead.is_small() { inner / TEXT_STYLE } else { inner };
    item.small = if item.size < 0.8 * pool.em { 0.6 } else { 0.1 };
    // Small parts do not shrink further in a formula that is small itself.
    let company = pool.find(|other| is_on_axis(other, bar.rect, pool.em) && other.size > SMALLER * inner);
    if let Some(&neighbour) = company.first().filter(|_| company.iter().all(|&other| pool[other].small >= 1.0)) {
        (item.size, item.small) = (pool[neighbour].size, pool[neighbour].small);
    }
    if above.lead.is_small() && company.is_empty() && pool.iter().any(|(_, base)| is_exponent_of(base, bar.rect)) {
        (item.size, item.small) = (item.size.min(TEXT_STYLE * pool.em), 1.0);
    }
    if bar.is_placed {
        (item.size, item.small) = (bar.size, bar.small);
        item.confidence.depend_on_place(bar.confidence.placement(), bar.rect);
    }
    item.baseline = bar.rect.centre_y() + AXIS * item.size;
    item.word_start = word_start;
    pool.put(number, item);
}

/// Whether a bar starts close after an operand, about level with its top.
fn is_exponent_of(base: &Item, bar: Rect) -> bool {
    let (gap, rise) = ((bar.left - base.rect.right) / base.size, (base.baseline - bar.centre_y()) / base.size);
    let is_operand = matches!(base.role(), Some(Role::Letter | Role::Digit | Role::Close));
    is_operand && !base.is_small() && (-0.15..0.3).contains(&gap) && (0.55..1.3).contains(&rise)
}

/// Whether an item stands beside a bar, on the line that the bar's fraction would stand on.
fn is_on_axis(item: &Item, bar: Rect, em: f32) -> bool {
    (-1.2 * em..0.1 * em).contains(&item.rect.overlap_x(bar))
        && (item.baseline - AXIS * item.size - bar.centre_y()).abs() < 0.14 * em
}

fn parts(pool: &Pool, number: usize) -> Option<[Vec<usize>; 2]> {
    let (bar, em) = (&pool[number], pool.em);
    // A short bar may have been taken for a minus sign, but then its parts are close.
    let reach = if bar.is_one_of("−–—") { 0.36 } else { REACH };
    let rows = [Side::Below, Side::Above].map(|side| pool.row_beside(bar.rect, side, reach));
    if rows.iter().any(Vec::is_empty) || rows.iter().all(|row| pool.has_columns(row)) {
        return None;
    }
    let extents = [pool.extent(&rows[0]), pool.extent(&rows[1])];
    let is_centred = |row: &Rect| (row.centre_x() - bar.rect.centre_x()).abs() < 0.25 * em + 0.06 * bar.rect.width();
    let is_filled = extents.iter().any(|row| row.width() > 0.75 * bar.rect.width() - 0.55 * em);
    if !extents.iter().all(is_centred) || !is_filled {
        return None;
    }

    // Small figures that all but touch their bar were cast as one piece, whatever stands beside them.
    let is_figure = |&item: &usize| pool[item].is_digit() && pool[item].is_small() && pool[item].small < 1.0;
    if rows.iter().flatten().all(is_figure) && extents[0].top - extents[1].bottom < PIECE_GAP * em {
        return Some(rows);
    }

    let size = rows[0].iter().map(|&item| pool[item].size).fold(0.0, f32::max);
    let is_company =
        |(other, item): (usize, &Item)| other != number && item.size > SMALLER * size && is_on_axis(item, bar.rect, em);
    let has_company = pool.iter().any(is_company);
    // A denominator hangs further below its bar than a letter does below its overline.
    let is_deep =
        rows[0].iter().any(|&item| pool[item].size == size && pool[item].baseline - bar.rect.bottom > 0.88 * size);
    if bar.is_one_of("¯") && !is_deep && !pool.iter().any(|found| is_company(found) && found.1.rect.height() < 1.5 * em)
    {
        return None;
    }
    // A minus sign has company by nature, with a script or another row over and under it.
    let nearness = if has_company && !bar.is_one_of("−–—") { 0.1 } else { 0.7 };
    (!rows.iter().any(|row| runs_on(pool, row, bar.rect, nearness * em))).then_some(rows)
}

/// Whether a row is only a stretch of some longer line.
fn runs_on(pool: &Pool, row: &[usize], bar: Rect, nearness: f32) -> bool {
    let (extent, Some(largest)) = (pool.extent(row), pool.least(row, |item| -item.size)) else { return false };
    let lead = &pool[largest];
    let has_own_bar = |item: &Item| {
        let is_its_bar = |rule: &Item| {
            (rule.rect.centre_y() - bar.centre_y()).abs() < 0.15 * pool.em && rule.rect.overlap_x(item.rect) > 0.0
        };
        pool.iter().any(|(_, rule)| rule.character() == Some(RULE) && rule.rect != bar && is_its_bar(rule))
    };
    pool.iter().any(|(number, item)| {
        (item.baseline - lead.baseline).abs() < 0.1 * pool.em
            && item.rect.overlap_x(extent) > -nearness
            && (SMALLER..1.0 / SMALLER).contains(&(item.size / lead.size))
            && !row.contains(&number)
            && !item.is_one_of("√")
            && !has_own_bar(item)
    })
}
