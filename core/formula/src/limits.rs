//! Things set straight under and over an operator, a name such as "lim", an arrow or a brace.

use mathlift_document::Math;
use mathlift_symbols::{Rect, Role};

use crate::item::{Item, SMALLER, extent};
use crate::names::{names_with_limits, takes_limits};
use crate::pool::{Pool, Side};
use crate::subformula::Subformula;
use crate::{Confidence, formula, lines};

/// The letters of each name on the page that may take limits.
pub fn names(pool: &Pool) -> Vec<Vec<usize>> {
    let is_upright =
        |item: &Item| item.is_letter() && item.math > 0.1 && item.face().is_some_and(|face| !face.is_italic());
    let mut letters = pool.find(is_upright);
    letters.sort_by(|&a, &b| pool[a].rect.left.total_cmp(&pool[b].rect.left));
    let mut names: Vec<Vec<usize>> = Vec::new();
    for (at, &first) in letters.iter().enumerate() {
        let (mut run, mut text, mut longest) = (vec![first], String::from_iter(pool[first].character()), 0);
        for &next in &letters[at + 1..] {
            let last = &pool[run[run.len() - 1]];
            if last.gap_to(&pool[next]) > 0.35 || !names_with_limits().any(|name| name.starts_with(&text)) {
                break;
            }
            if (last.baseline - pool[next].baseline).abs() < 0.12 * last.size {
                run.push(next);
                text.extend(pool[next].character());
                longest = if takes_limits(&text) { run.len() } else { longest };
            }
        }
        // The limit of "arg max" is under both words, or under the second alone.
        if longest > 0 && !names.iter().any(|name| name.contains(&first) && name.last() != run.get(longest - 1)) {
            names.push(run[..longest].to_vec());
        }
    }
    names
}

/// The letters and signs that have something small squarely over or under them.
pub fn topped_letters(pool: &Pool) -> Vec<usize> {
    let small: Vec<Rect> = pool
        .iter()
        .filter(|(_, item)| item.is_small() && item.math > 0.5 && item.role() != Some(Role::Accent))
        .map(|(_, item)| item.rect)
        .collect();
    pool.find(|item| {
        let is_square = |other: &Rect| {
            (other.centre_x() - item.rect.centre_x()).abs() < 0.12 * pool.em
                && (-0.26 * pool.em..-0.05 * pool.em).contains(&other.overlap_y(item.rect))
        };
        item.math > 0.5
            && !item.is_small()
            && matches!(item.role(), Some(Role::Letter | Role::Binary))
            && small.iter().any(is_square)
    })
}

pub fn build(pool: &mut Pool, base: &[usize]) {
    if base.iter().any(|&number| pool.get(number).is_none()) {
        return;
    }
    let (lead, rect) = (&pool[base[0]], pool.extent(base));
    let reach = if lead.role() == Some(Role::Relation) { 0.33 } else { 0.5 };
    let sides = [Side::Below, Side::Above].map(|side| limit(pool, rect, lead.size, side, reach));
    if sides.iter().any(|side| !side.is_empty()) {
        make(pool, base, sides);
    }
}

/// `sides` are what is under and what is over.
pub fn make(pool: &mut Pool, base: &[usize], sides: [Vec<usize>; 2]) {
    let name = (base.len() > 1).then(|| pool.spelling(base));
    let Subformula { math, mut rect, mut confidence, lead } = Subformula::of(pool.take(base));
    let [below, above] = sides.map(|side| {
        let items = pool.take(&side);
        rect = Rect::around([rect].into_iter().chain(items.iter().map(|item| item.rect)))?;
        stacked(items, &mut confidence)
    });
    let math = match lead.character() {
        // Metal type had only the letters.
        Some('Σ') => Math::Operator('∑'),
        Some('Π') => Math::Operator('∏'),
        _ => name.map_or(math, Math::Function),
    };
    pool.put(base[0], lead.built(Math::limits(math, below, above), rect, confidence));
}

fn stacked(items: Vec<Item>, confidence: &mut Confidence) -> Option<Math> {
    let row = |line: Vec<Item>| {
        let (math, own) = formula(&line);
        confidence.include(&own);
        vec![math]
    };
    let mut rows: Vec<Vec<Math>> = lines(items).into_iter().map(row).collect();
    match rows.len() {
        0 | 1 => rows.pop()?.pop(),
        _ => Some(Math::Table { rows, alignment: mathlift_document::Alignment::Centre }),
    }
}

/// The small rows that are centred on one side of `base`.
fn limit(pool: &Pool, base: Rect, size: f32, side: Side, reach: f32) -> Vec<usize> {
    let mut found = centred_row(pool, base, size, side, reach);
    let mut from = base;
    let mut last = found.clone();
    while !last.is_empty() {
        let row = pool.extent(&last);
        from = Rect { top: from.top.min(row.top), bottom: from.bottom.max(row.bottom), ..base };
        last = centred_row(pool, from, size, side, 0.3);
        last.retain(|number| !found.contains(number));
        found.extend(&last);
    }
    found
}

fn centred_row(pool: &Pool, base: Rect, size: f32, side: Side, reach: f32) -> Vec<usize> {
    let em = pool.em.min(size * 1.2);
    let mut candidates = pool.find(|item| {
        (item.is_small() || item.size < SMALLER * 0.92 * em)
            && !item.is_placed
            && side.holds(base, item.rect)
            && (-0.1 * em..(reach + 0.8) * em).contains(&side.gap(base, item.rect))
    });
    let facing: Vec<usize> = candidates.iter().copied().filter(|&item| pool[item].rect.overlap_x(base) > 0.0).collect();
    let nearest = pool.least(&facing, |item| side.gap(base, item.room()));
    let Some(first) = nearest.filter(|&item| side.gap(base, pool[item].room()) < reach * em) else { return Vec::new() };

    let mut row = vec![first];
    candidates.retain(|&item| item != first);
    let mut next = 0;
    while let Some(&member) = row.get(next) {
        let joins = |item: &Item| item.rect.overlap_x(pool[member].rect) > -0.42 * em && item.goes_with(&pool[member]);
        row.extend(candidates.extract_if(.., |&mut other| joins(&pool[other])));
        next += 1;
    }
    // What sticks out on one side only belongs to the next operator.
    let whole = pool.extent(&row);
    let half = (base.centre_x() - whole.left).min(whole.right - base.centre_x()) + 0.12 * em;
    let is_lopsided = (whole.centre_x() - base.centre_x()).abs() > 0.3 * em;
    let is_next_operator = |item: &Item| {
        item.rect != base
            && item.rect.overlap_y(base) > 0.0
            && item.rect.overlap_x(whole) > 0.0
            && item.role() == Some(Role::Large)
    };
    if is_lopsided && pool.iter().any(|(_, item)| is_next_operator(item)) {
        row.retain(|&item| (pool[item].rect.centre_x() - base.centre_x()).abs() < half);
    } else if is_lopsided {
        // Or it is the script of the symbol before, if the rest stands clear of it and is centred.
        row.sort_by(|&a, &b| pool[a].rect.left.total_cmp(&pool[b].rect.left));
        let starts_limit = |&at: &usize| {
            let rest = pool.extent(&row[at..]);
            rest.left - pool.extent(&row[..at]).right > 0.2 * em
                && (rest.centre_x() - base.centre_x()).abs() < 0.08 * em
        };
        row.drain(..(1..row.len()).find(starts_limit).unwrap_or(0));
    }
    let kept = extent(row.iter().map(|&item| &pool[item]));
    let is_script = |item: &Item| {
        !item.is_small()
            && (-0.15 * em..0.12 * em).contains(&(kept.left - item.rect.right))
            && item.room().overlap_y(kept) > 0.3 * kept.height()
            && item.rect.overlap_y(base) < 0.0
    };
    // Limits stand at the two ends of a leaning integral sign.
    let is_at_end = kept.width() < base.width()
        && base.height() > 1.5 * em
        && (base.left..base.right).contains(&kept.centre_x())
        && side.gap(base, kept) > 0.0;
    let is_centred = (kept.centre_x() - base.centre_x()).abs() < 0.33 * em || is_at_end;
    if is_centred && !pool.iter().any(|(_, item)| is_script(item)) { row } else { Vec::new() }
}
