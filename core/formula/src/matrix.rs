//! Large fences with several rows between them: matrices, binomial coefficients and cases.

use mathlift_document::{Alignment, Math};
use mathlift_symbols::{Rect, Role};

use crate::item::{Item, extent};
use crate::pool::Pool;
use crate::{Confidence, formula, lines};

/// A fence must be this many ems tall to hold two rows.
const TALL: f32 = 1.12;
/// The least blank between columns, in ems; operators have less around them.
const COLUMN_GAP: f32 = 0.62;

/// The tall fences, paired where they have partners.
pub fn pairs(pool: &Pool) -> Vec<(Option<usize>, Option<usize>)> {
    let is_fence = |item: &Item| matches!(item.role(), Some(Role::Open | Role::Close | Role::Bar));
    let mut fences = pool.find(|item| is_fence(item) && item.rect.height() > TALL * item.size.min(pool.em));
    fences.sort_by(|&a, &b| pool[a].rect.left.total_cmp(&pool[b].rect.left));
    let (mut pairs, mut open): (Vec<_>, Vec<usize>) = Default::default();
    let is_level =
        |a: &Item, b: &Item| (a.rect.top - b.rect.top).abs().max((a.rect.bottom - b.rect.bottom).abs()) < 0.2 * pool.em;
    for fence in fences {
        let item = &pool[fence];
        let is_partner = |&other: &usize| {
            let (other, is_level) = (&pool[other], is_level(&pool[other], item));
            match item.role() {
                Some(Role::Bar) => is_level && other.character() == item.character() && other.gap_to(item) > 0.4,
                Some(Role::Close) => is_level && other.role() == Some(Role::Open),
                _ => false,
            }
        };
        // The thin feet of a tall bracket are easily lost in a scan.
        let is_worn =
            |&other: &usize| is_level(&pool[other], item) && item.is_one_of("]") && is_worn_bracket(&pool[other]);
        match open.iter().rposition(is_partner).or_else(|| open.iter().rposition(is_worn)) {
            Some(at) => pairs.push((Some(open.remove(at)), Some(fence))),
            None if item.is_one_of("}") => pairs.push((None, Some(fence))),
            None if item.role() == Some(Role::Close) => {}
            None => open.push(fence),
        }
    }
    while let Some(at) = open.windows(2).position(|two| {
        pool[two[0]].is_one_of("[")
            && is_worn_bracket(&pool[two[1]])
            && is_level(&pool[two[0]], &pool[two[1]])
            && pool[two[1]].is_one_of("|")
    }) {
        pairs.push((Some(open.remove(at)), Some(open.remove(at))));
    }
    pairs.extend(open.into_iter().rev().filter(|&fence| pool[fence].is_one_of("{[")).map(|fence| (Some(fence), None)));
    pairs
}

fn is_worn_bracket(item: &Item) -> bool {
    item.is_one_of("|⌈⌉⌊⌋") && item.confidence.certainty < 1.0
}

pub fn build(pool: &mut Pool, open: Option<usize>, close: Option<usize>) {
    let fences: Vec<usize> = open.into_iter().chain(close).collect();
    if fences.iter().any(|&fence| pool.get(fence).is_none()) {
        return;
    }
    let (span, em) = (pool.extent(&fences), pool.em);
    let left = open.map_or(f32::MIN / 4.0, |open| pool[open].rect.centre_x());
    let right = close.map_or(f32::MAX / 4.0, |close| pool[close].rect.centre_x());
    let between = Rect::new(left, span.top - 0.1 * em, right, span.bottom + 0.1 * em);
    let mut inside = pool.find(|item| between.holds_centre_of(item.rect));
    inside.retain(|item| !fences.contains(item));
    if fences.len() == 1 {
        leave_out_bystanders(pool, &mut inside, span);
    }
    let rows = lines(inside.iter().map(|&item| pool[item].clone()).collect());
    if rows.len() < 2 {
        return;
    }

    let (open, close) = (open.and_then(|open| pool[open].character()), close.and_then(|close| pool[close].character()));
    let rect = span.union(extent(rows.iter().flatten()));
    pool.take(&inside);
    let taken = pool.take(&fences);
    let mut confidence = Confidence::SURE;
    taken.iter().for_each(|fence| confidence.include(&fence.confidence));
    let is_mended = taken.iter().any(is_worn_bracket) && taken.iter().any(|fence| fence.is_one_of("[]"));
    let (open, close) = if is_mended { (Some('['), Some(']')) } else { (open, close) };
    confidence.depend_on(if is_mended { 0.7 } else { 1.0 });
    let is_tight = rows.iter().all(|row| (extent(row).centre_x() - span.centre_x()).abs() < 0.3 * em)
        && rect.width() - extent(rows.iter().flatten()).width() < 1.6 * em;
    let mut cells = cells(rows, &mut confidence);
    let body = match (open, &mut cells[..]) {
        (Some('('), [above, below]) if is_tight && above.len() == 1 && below.len() == 1 => {
            Math::Fraction { above: above.remove(0).into(), below: below.remove(0).into(), ruled: false }
        }
        _ => {
            Math::Table { rows: cells, alignment: if fences.len() == 1 { Alignment::Left } else { Alignment::Centre } }
        }
    };
    let mut item = taken[0].built(Math::Fenced { open, body: body.into(), close }, rect, confidence);
    item.small = item.small.min(0.4);
    pool.put(fences[0], item);
}

/// Beyond the open side of a lone brace, the rows end where only the formula's own line goes on.
fn leave_out_bystanders(pool: &Pool, inside: &mut Vec<usize>, brace: Rect) {
    let distance = |number: usize| -pool[number].rect.overlap_x(brace);
    inside.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    // An equation's number stands far off.
    let mut reach = 0.0_f32;
    let is_reached = |number: &&usize| {
        let is_near = distance(**number) - reach < 3.5 * pool.em;
        reach = reach.max(distance(**number) + pool[**number].rect.width());
        is_near
    };
    inside.truncate(inside.iter().take_while(is_reached).count());
    let is_on_own_line =
        |&number: &usize| (pool[number].baseline - 0.25 * pool.em - brace.centre_y()).abs() < 0.2 * pool.em;
    let in_rows = |number: &usize| !is_on_own_line(number) && !pool[*number].is_small();
    let Some(last) = inside.iter().rposition(in_rows) else { return };
    let has_middle_row = inside[..last].iter().any(|number| is_on_own_line(number) && !pool[*number].is_small());
    let mut edge = distance(inside[last]) + pool[inside[last]].rect.width();
    let follows = |number: &&usize| {
        let is_near = distance(**number) - edge < 0.9 * pool.em;
        edge = edge.max(distance(**number) + pool[**number].rect.width());
        is_near && (has_middle_row || !is_on_own_line(number))
    };
    let count = last + 1 + inside[last + 1..].iter().take_while(follows).count();
    inside.truncate(count);
}

/// Cuts the rows wherever all of them are blank.
fn cells(rows: Vec<Vec<Item>>, confidence: &mut Confidence) -> Vec<Vec<Math>> {
    // A row of dots may run under all the columns.
    let is_leader = |row: &Vec<Item>| {
        row.len() > 6 && row.windows(2).all(|pair| pair[0].is_one_of(".⋅") && pair[0].gap_to(&pair[1]) < COLUMN_GAP)
    };
    let has_entries = !rows.iter().all(is_leader);
    let mut all: Vec<&Item> = rows.iter().filter(|row| !(has_entries && is_leader(row))).flatten().collect();
    all.sort_by(|a, b| a.rect.left.total_cmp(&b.rect.left));
    let least_gap = if all.iter().all(|item| item.is_small()) { 0.38 } else { COLUMN_GAP };
    let (mut cuts, mut edge) = (Vec::new(), all[0].rect.right);
    for item in all {
        if item.rect.left - edge > least_gap * item.size {
            cuts.push(item.rect.left);
        }
        edge = edge.max(item.rect.right);
    }
    let row_of_cells = |row: &Vec<Item>| {
        if is_leader(row) {
            return vec![Math::Operator('⋯'); cuts.len() + 1];
        }
        let mut rest = &row[..];
        let cell = |cut: f32| {
            let cell;
            (cell, rest) = rest.split_at(rest.iter().take_while(|item| item.rect.left < cut).count());
            let (math, own) = formula(cell);
            confidence.include(&own);
            math
        };
        cuts.iter().copied().chain([f32::MAX]).map(cell).collect()
    };
    rows.iter().map(row_of_cells).collect()
}
