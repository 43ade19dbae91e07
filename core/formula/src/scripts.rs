//! Decides which items of a row stand on its baseline, and which are scripts of those.

use mathlift_document::Math;
use mathlift_symbols::Role;

use crate::item::{Body, Item, SMALLER, extent, sort_across};

/// Scripts nest no deeper; beyond this, items are left in a row and doubted.
const DEEPEST: usize = 5;
/// A script stands at least this many ems off its base's baseline.
const LEAST_SHIFT: f32 = 0.13;
/// In ems. An equation editor sets a fraction no further off its line.
const HIGHEST_FRACTION: f32 = 0.3;
/// In ems. What stands so far from both its neighbours, as a chart's marker does from its scale, is nothing's script.
const FAR: f32 = 2.0;

/// The row's own items from left to right, each holding its scripts.
pub fn attach(items: Vec<Item>) -> Vec<Item> {
    attach_at(items, 0)
}

/// The same for a row that is a script itself.
pub fn attach_in_script(items: Vec<Item>) -> Vec<Item> {
    attach_at(items, 1)
}

/// The baseline and size of a row where it has come to.
#[derive(Clone, Copy)]
struct Level {
    baseline: f32,
    size: f32,
    is_small: bool,
}

impl Level {
    /// The chance that `item` is a script rather than the row's next item.
    fn script_chance(self, item: &Item, base: Option<&Item>, follows_script: bool) -> f32 {
        if item.is_one_of("′")
            && !(self.is_small && item.size > SMALLER * self.size && item.baseline > self.baseline - 0.1 * self.size)
        {
            return 1.0;
        }
        let (shift, ratio) = ((item.baseline - self.baseline).abs() / self.size, (item.size / self.size).ln());
        if item.is_one_of(",;") && !follows_script && shift < LEAST_SHIFT / 2.0 {
            return 0.0;
        }
        // The baseline of a large sign or a structure is only inferred.
        let is_vague =
            item.rect.height() > 1.15 * item.size || !(item.is_letter() || item.is_digit() || item.is_small());
        let spread = if is_vague {
            0.08
        } else if self.is_small {
            0.06
        } else {
            0.045
        };
        let misfit = |by: f32, spread: f32| (0.5 * (by / spread).powi(2)).min(6.0 + by.abs());
        // A dot tells little of its size.
        let ratio = if item.is_one_of(".⋅,") { ratio.max(-0.25) } else { ratio };
        let mut for_row = misfit(shift, spread) + misfit(ratio.min(0.0), 0.1);
        let least_shift = if follows_script && ratio < -0.5 { 0.0 } else { LEAST_SHIFT };
        let mut for_script =
            1.5 * misfit((least_shift - shift).max(0.0), spread) + misfit((ratio + 0.2).max(0.0), 0.11);
        if !self.is_small {
            for_row -= (1.0 - item.small).max(1e-4).ln();
            for_script -= item.small.max(1e-4).ln();
        }
        // A sign seldom has a script, and a script seldom starts with a comma or a closing bracket.
        let is_sign = |item: &Item| item.is_one_of("+−=,<>([");
        if !follows_script && (base.is_some_and(is_sign) || item.is_one_of(",;)=")) && item.confidence.certainty < 1.0 {
            for_script += 3.0;
        }
        // A fraction after a sign is what the sign works on, however small or high it is set.
        // Nor is one whose parts are as large as the text a script, least of all after a tall sign, whose baseline is a guess.
        let is_fraction = matches!(item.body, Body::Built(Math::Fraction { .. }));
        let is_full_sized = !self.is_small && !item.is_small() && item.size > SMALLER * self.size;
        let is_operand = !follows_script && base.is_some_and(is_sign);
        let is_low = shift < HIGHEST_FRACTION || base.is_some_and(|base| base.role() == Some(Role::Large));
        if is_fraction && (is_operand || (is_full_sized && is_low)) {
            return 0.0;
        }
        1.0 / (1.0 + (for_script - for_row).exp())
    }
}

fn attach_at(mut items: Vec<Item>, depth: usize) -> Vec<Item> {
    sort_across(&mut items);
    for item in &mut items {
        item.rect = item
            .scripts
            .iter()
            .chain(&item.prescripts)
            .flatten()
            .fold(item.rect, |rect, script| rect.union(script.rect));
    }
    if depth > DEEPEST {
        items.iter_mut().for_each(|item| item.confidence.depend_on(0.0));
        return items;
    }
    // A comma tells little of its size.
    let is_telling = |item: &&Item| !item.is_one_of(",.") || items.iter().all(|other| other.is_one_of(",."));
    let largest = items.iter().filter(is_telling).map(|item| item.size).fold(0.0, f32::max);
    let full_size = items.iter().position(|item| !item.is_small()).filter(|_| depth == 0);
    let Some(first) = full_size.or_else(|| items.iter().position(|item| item.size >= 0.8 * largest)) else {
        return items;
    };
    let mut level = Level {
        baseline: items[first].baseline,
        size: items[first].size,
        is_small: depth > 0 || items[first].is_small(),
    };

    let (mut row, mut run): (Vec<Item>, Vec<Item>) = Default::default();
    let mut items = items.into_iter().enumerate().peekable();
    while let Some((at, mut item)) = items.next() {
        let is_far = |other: &Item| other.rect.overlap_x(item.rect) < -FAR * level.size;
        let is_alone = row.last().into_iter().chain(&run).chain(items.peek().map(|(_, next)| next)).all(is_far);
        let is_next_dot = |last: &Item| {
            last.is_one_of(".⋅")
                && item.is_one_of(".⋅")
                && (last.rect.centre_y() - item.rect.centre_y()).abs() < 0.06 * level.size
        };
        let chance = match run.last().or(row.last()) {
            _ if at == first || item.is_placed || is_alone => 0.0,
            Some(last) if is_next_dot(last) && last.gap_to(&item) < 0.5 => f32::from(!run.is_empty()),
            _ => level.script_chance(&item, row.last(), !run.is_empty()),
        };
        item.confidence.depend_on_place(chance.max(1.0 - chance), item.mark);
        if chance > 0.5 {
            run.push(item);
            continue;
        }
        let before = prescripts(&mut run, row.last(), &item);
        if let Some(base) = row.last_mut() {
            let more = hang(std::mem::take(&mut run), base, level, depth);
            add(&mut base.scripts, more);
        }
        let trust = if item.is_letter() || item.is_digit() { 0.5 } else { 0.15 };
        level.baseline += trust * (item.baseline - level.baseline);
        level.size += 0.5 * trust * (item.size - level.size);
        let more = hang(before, &mut item, level, depth);
        add(&mut item.prescripts, more);
        row.push(item);
    }
    if let Some(base) = row.last_mut() {
        let more = hang(run, base, level, depth);
        add(&mut base.scripts, more);
    }
    row
}

fn add(scripts: &mut [Vec<Item>; 2], more: [Vec<Item>; 2]) {
    for (side, mut more) in scripts.iter_mut().zip(more).filter(|(_, more)| !more.is_empty()) {
        side.append(&mut more);
        sort_across(side);
    }
}

/// Takes from `run` the scripts that stand clear of the last base and close to the next.
fn prescripts(run: &mut Vec<Item>, last: Option<&Item>, next: &Item) -> Vec<Item> {
    let Some(last) = last else { return std::mem::take(run) };
    let mut edge = last.rect.right;
    let stands_clear = |script: &Item| {
        let gap = script.rect.left - edge;
        edge = edge.max(script.rect.right);
        gap > 0.28 * last.size
    };
    let is_close = |start: &usize| {
        let tail = extent(&run[*start..]);
        let after = next.rect.left - tail.right;
        after < 0.2 * next.size && tail.width() < 1.5 * next.size && (next.is_letter() || next.character().is_none())
    };
    match run.iter().position(stands_clear).filter(is_close) {
        Some(start) => run.split_off(start),
        None => Vec::new(),
    }
}

/// Parts a run into lower and upper scripts, and widens `base` to hold them.
fn hang(run: Vec<Item>, base: &mut Item, level: Level, depth: usize) -> [Vec<Item>; 2] {
    let mut sides: [Vec<Item>; 2] = Default::default();
    let largest = run.iter().map(|item| item.size).fold(0.0, f32::max);
    for item in run {
        base.rect = base.rect.union(item.rect);
        let rise = (level.baseline - item.baseline) / level.size;
        let by_height = usize::from(rise > 0.06 || item.is_one_of("′") && rise > -0.05);
        // A script's own script may be on either side of the baseline, so it goes with what it follows.
        let cost = |side: &Vec<Item>| {
            let last = side.iter().rev().find(|earlier| earlier.size * SMALLER > item.size)?;
            let gap = (item.rect.left - extent(side).right).abs();
            Some(gap + ((last.baseline - item.baseline).abs() - 0.3 * last.size).max(0.0) * 2.0)
        };
        let side = match (item.size < SMALLER * largest).then(|| sides.each_ref().map(cost)) {
            Some([Some(below), Some(above)]) => usize::from(above < below),
            Some([Some(below), None]) if below < 0.2 * level.size => 0,
            Some([None, Some(above)]) if above < 0.2 * level.size => 1,
            _ => by_height,
        };
        sides[side].push(item);
    }
    sides.map(|side| attach_at(side, depth + 1))
}
