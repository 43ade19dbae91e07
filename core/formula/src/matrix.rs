//! Large fences with several rows between them: matrices, binomial coefficients and cases.

use mathlift_document::{Alignment, Math, Spatial, SpatialKind, SpatialRow};
use mathlift_symbols::{Rect, Role};

use crate::item::{Item, extent};
use crate::pool::Pool;
use crate::{Confidence, formula, lines};

/// A fence must be this many ems tall to hold two rows.
const TALL: f32 = 1.12;
/// The least blank between columns, in ems; operators have less around them.
const COLUMN_GAP: f32 = 0.62;

/// The same in small type, where operators have none.
const SMALL_COLUMN_GAP: f32 = 0.33;
/// The same before a digit that no operator precedes. The digits of one number stand closer.
const NUMBERS_APART: f32 = 0.45;

/// The tall fences, paired where they have partners.
pub fn pairs(pool: &Pool) -> Vec<(Option<usize>, Option<usize>)> {
    let is_fence = |item: &Item| matches!(item.role(), Some(Role::Open | Role::Close | Role::Bar));
    let mut fences = pool.find(|item| is_fence(item) && item.rect.height() > TALL * item.size.min(pool.em));
    fences.sort_by(|&a, &b| pool[a].rect.left.total_cmp(&pool[b].rect.left));
    let (mut pairs, mut open): (Vec<_>, Vec<usize>) = (round_small_rows(pool), Vec::new());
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

/// Brackets of the text's size, where the first is followed by two rows of small type. No script follows an opening bracket.
fn round_small_rows(pool: &Pool) -> Vec<(Option<usize>, Option<usize>)> {
    let small: Vec<Rect> = pool.iter().filter(|(_, item)| item.is_small()).map(|(_, item)| item.rect).collect();
    let is_plain = |item: &Item, brackets: &str| {
        item.is_one_of(brackets) && !item.is_small() && item.rect.height() <= TALL * item.size.min(pool.em)
    };
    let pair = |open: usize| {
        let (bracket, em) = (pool[open].rect, pool.em);
        let after =
            Rect::new(bracket.right, bracket.top - 0.1 * em, bracket.right + 0.7 * em, bracket.bottom + 0.1 * em);
        let halves = [Rect { bottom: after.centre_y(), ..after }, Rect { top: after.centre_y(), ..after }];
        if !halves.iter().all(|half| small.iter().any(|&rect| half.holds_centre_of(rect))) {
            return None;
        }
        let rest = Rect { right: f32::MAX, ..after };
        let next =
            pool.least(&pool.find(|item| !item.is_small() && rest.holds_centre_of(item.rect)), |item| item.rect.left)?;
        is_plain(&pool[next], ")]").then_some((Some(open), Some(next)))
    };
    pool.find(|item| is_plain(item, "([")).into_iter().filter_map(pair).collect()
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
    // The bar of a fraction may run just under the brackets of its numerator.
    inside.retain(|item| !fences.contains(item) && pool[*item].rect.width() < between.width());
    if fences.len() == 1 {
        leave_out_bystanders(pool, &mut inside, span);
    }
    let bars = upright_rules(pool, &inside, span);
    let entries = inside.iter().filter(|item| !bars.iter().flatten().any(|piece| piece == *item));
    let rows = lines(entries.map(|&item| pool[item].clone()).collect());
    let bars: Vec<f32> = bars.iter().map(|bar| pool.extent(bar).centre_x()).collect();
    if rows.len() < 2 {
        return;
    }

    let (open, close) = (open.and_then(|open| pool[open].character()), close.and_then(|close| pool[close].character()));
    let rect = span.union(extent(rows.iter().flatten()));
    pool.take(&inside);
    let mut taken = pool.take(&fences);
    let mut confidence = Confidence::SURE;
    taken.iter().for_each(|fence| confidence.include(&fence.confidence));
    let is_mended = taken.iter().any(is_worn_bracket) && taken.iter().any(|fence| fence.is_one_of("[]"));
    let (open, close) = if is_mended { (Some('['), Some(']')) } else { (open, close) };
    confidence.depend_on(if is_mended { 0.7 } else { 1.0 });
    let is_tight = rows.iter().all(|row| (extent(row).centre_x() - span.centre_x()).abs() < 0.3 * em)
        && rect.width() - extent(rows.iter().flatten()).width() < 1.6 * em;
    let (mut cells, cuts) = cells(rows, &mut confidence);
    let body = match (open, &mut cells[..]) {
        _ if !bars.is_empty() => {
            let bars = bars.iter().map(|bar| 1 + cuts.iter().take_while(|cut| *cut < bar).count());
            let rows = cells.into_iter().map(|cells| SpatialRow { cells, ..SpatialRow::default() }).collect();
            Math::Spatial(Spatial {
                kind: SpatialKind::Matrix,
                rows,
                bars: bars.filter(|&bar| bar <= cuts.len()).collect(),
            })
        }
        (Some('('), [above, below]) if is_tight && above.len() == 1 && below.len() == 1 => {
            Math::Fraction { above: above.remove(0).into(), below: below.remove(0).into(), line: None }
        }
        _ => {
            Math::Table { rows: cells, alignment: if fences.len() == 1 { Alignment::Left } else { Alignment::Centre } }
        }
    };
    let mut item = taken[0].built(Math::Fenced { open, body: body.into(), close }, rect, confidence);
    item.small = item.small.min(0.4);
    item.scripts = taken.pop().map(|close| close.scripts).unwrap_or_default();
    pool.put(fences[0], item);
}

/// The rules that run down between the columns of an augmented matrix, each in its pieces, from left to right.
fn upright_rules(pool: &Pool, inside: &[usize], fences: Rect) -> Vec<Vec<usize>> {
    let mut pieces: Vec<usize> = inside.iter().copied().filter(|&item| pool[item].is_one_of("|")).collect();
    pieces.sort_by(|&a, &b| pool[a].rect.left.total_cmp(&pool[b].rect.left));
    let is_whole = |rule: &&[usize]| {
        let (whole, inked) = (pool.extent(rule), rule.iter().map(|&piece| pool[piece].rect.height()).sum::<f32>());
        let has_entry = |side: f32| {
            inside.iter().any(|&item| side * (pool[item].rect.centre_x() - whole.centre_x()) > 0.3 * pool.em)
        };
        whole.height() > 0.85 * fences.height() && inked > 0.97 * whole.height() && has_entry(-1.0) && has_entry(1.0)
    };
    let rules = pieces.chunk_by(|&a, &b| pool[b].rect.left - pool[a].rect.left < 0.05 * pool.em);
    rules.filter(is_whole).map(<[usize]>::to_vec).collect()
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

/// Cuts the rows wherever all of them are blank. Also tells where each column but the first starts.
fn cells(rows: Vec<Vec<Item>>, confidence: &mut Confidence) -> (Vec<Vec<Math>>, Vec<f32>) {
    // A row of dots may run under all the columns.
    let is_leader = |row: &Vec<Item>| {
        row.len() > 6 && row.windows(2).all(|pair| pair[0].is_one_of(".⋅") && pair[0].gap_to(&pair[1]) < COLUMN_GAP)
    };
    let has_entries = !rows.iter().all(is_leader);
    let mut all: Vec<&Item> = rows.iter().filter(|row| !(has_entries && is_leader(row))).flatten().collect();
    all.sort_by(|a, b| a.rect.left.total_cmp(&b.rect.left));
    let least_gap = if all.iter().all(|item| item.is_small()) { SMALL_COLUMN_GAP } else { COLUMN_GAP };
    let (mut cuts, mut edge) = (Vec::new(), all[0].rect.right);
    let (is_operand, mut last) = (|item: &Item| item.is_digit() || item.is_letter(), all[0]);
    for item in all {
        let least_gap = if is_operand(last) && item.is_digit() { least_gap.min(NUMBERS_APART) } else { least_gap };
        if item.rect.left - edge > least_gap * item.size {
            cuts.push(item.rect.left);
        }
        if item.rect.right > edge {
            (edge, last) = (item.rect.right, item);
        }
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
    (rows.iter().map(row_of_cells).collect(), cuts)
}
