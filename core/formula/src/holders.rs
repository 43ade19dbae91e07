//! Builds the structures that a scan's learned parser has found. What it says that makes no structure goes back to the rules.

use std::collections::BTreeMap;

use mathlift_symbols::{BoxIndex, Glyph, Part, RULE, Rect, Role};

use crate::item::Item;
use crate::pool::Pool;
use crate::{accent, fraction, limits, radical, scripts};

/// Structures nest no deeper. Any more is a circle, or noise.
const DEEPEST: usize = 10;
/// The chance that a glyph is rightly placed by rule, where the parser gave it a holder that cannot hold it.
const DISOWNED: f32 = 0.5;
/// Where the parser is less sure than this, the rules do better.
const SURE: f32 = 0.9;

/// An item, and the numbers of the items in each of its parts.
pub struct Holder {
    number: usize,
    parts: BTreeMap<Part, Vec<usize>>,
    /// Of all that it holds, and so more than that of any holder within it.
    pub width: f32,
}

/// `items` are those of `glyphs`. Those that are left to the rules are marked as not placed.
pub fn of(glyphs: &[&Glyph], items: &mut [Item]) -> Vec<Holder> {
    if !items.iter().any(|item| item.is_placed) {
        return Vec::new();
    }
    let index = BoxIndex::of(glyphs.iter().map(|glyph| glyph.rect));
    let named = |own: usize| {
        let (rect, part) = glyphs[own].standing?.holder?;
        let fit = |at: &usize| glyphs[*at].rect.likeness(rect);
        let others = index.meeting(rect).into_iter().filter(|at| *at != own && fit(at) > 0.3);
        Some((others.max_by(|a, b| fit(a).total_cmp(&fit(b)))?, part))
    };
    let mut links: Vec<Option<(usize, Part)>> = (0..glyphs.len()).map(named).collect();
    for own in 0..links.len() {
        let is_lost = links[own].is_none() && glyphs[own].standing.is_some_and(|standing| standing.holder.is_some());
        if is_lost || holders_of(own, &links).nth(DEEPEST).is_some() {
            links[own] = None;
            release(&mut items[own], DISOWNED);
        }
    }
    let first = all_parts(&links);
    let is_sound = |(holder, part): (usize, Part)| can_hold(&items[holder], part, &first[&holder]);
    let sound: Vec<bool> = links.iter().map(|link| link.is_none_or(is_sound)).collect();
    let given = links.clone();
    for own in (0..links.len()).filter(|&own| !sound[own]) {
        // It joins the row that its holder stands in.
        links[own] = holders_of(own, &given).find(|&holder| sound[holder]).and_then(|holder| given[holder]);
        if let Some((holder, part)) = given[own] {
            let is_for_rules = matches!(part, Part::LowerLimit | Part::UpperLimit) && items[holder].is_letter();
            release(&mut items[own], if is_for_rules { 1.0 } else { DISOWNED });
        }
    }

    leave_unsure_to_rules(&mut links, items);

    let parts = all_parts(&links);
    let mut extents: Vec<(Rect, usize)> = items.iter().map(|item| (item.rect, 0)).collect();
    for (own, item) in items.iter_mut().enumerate() {
        for (depth, holder) in holders_of(own, &links).enumerate() {
            extents[holder] = (extents[holder].0.union(item.rect), extents[holder].1.max(depth + 1));
        }
        // A rule or an accent that holds nothing may yet underline a word, or top a letter of prose.
        let is_idle = !parts.contains_key(&own) && !matches!(links[own], Some((_, Part::Vinculum)));
        item.is_placed &= !(is_idle && (item.character() == Some(RULE) || item.role() == Some(Role::Accent)));
    }
    let holder = |(number, parts): (usize, _)| {
        let (extent, depth) = extents[number];
        Holder { number, parts, width: extent.width() + 1e-3 * depth as f32 * items[number].size }
    };
    parts.into_iter().map(holder).collect()
}

/// Takes apart each whole structure in which the parser is unsure of something. The doubt stays.
fn leave_unsure_to_rules(links: &mut [Option<(usize, Part)>], items: &mut [Item]) {
    let roots: Vec<usize> = (0..links.len()).map(|own| holders_of(own, links).last().unwrap_or(own)).collect();
    let mut least = vec![1.0_f32; links.len()];
    for (item, &root) in items.iter().zip(&roots) {
        least[root] = least[root].min(item.confidence.placement());
    }
    for own in (0..links.len()).filter(|&own| least[roots[own]] < SURE) {
        (links[own], items[own].is_placed) = (None, false);
    }
}

fn holders_of(own: usize, links: &[Option<(usize, Part)>]) -> impl Iterator<Item = usize> {
    std::iter::successors(links[own], |&(holder, _)| links[holder]).map(|(holder, _)| holder)
}

fn all_parts(links: &[Option<(usize, Part)>]) -> BTreeMap<usize, BTreeMap<Part, Vec<usize>>> {
    let mut all: BTreeMap<usize, BTreeMap<Part, Vec<usize>>> = BTreeMap::new();
    for (own, &(holder, part)) in links.iter().enumerate().filter_map(|(own, link)| Some((own, link.as_ref()?))) {
        all.entry(holder).or_default().entry(part).or_default().push(own);
    }
    all
}

fn release(item: &mut Item, chance: f32) {
    item.is_placed = false;
    item.confidence.depend_on_place(chance, item.mark);
}

fn can_hold(holder: &Item, part: Part, parts: &BTreeMap<Part, Vec<usize>>) -> bool {
    let has = |part: Part| parts.contains_key(&part);
    let is_fraction = holder.is_one_of("─¯−–—-") && has(Part::Numerator) && has(Part::Denominator);
    match part {
        Part::Piece => false,
        Part::Numerator | Part::Denominator => is_fraction,
        Part::Radicand | Part::Index | Part::Vinculum => holder.is_one_of("√") && has(Part::Radicand),
        Part::Accented => !is_fraction && holder.character().is_some_and(accent::could_mark),
        // The rules know which letters make up a name such as "lim".
        Part::LowerLimit | Part::UpperLimit => !holder.is_letter(),
        Part::Subscript | Part::Superscript | Part::LeftSubscript | Part::LeftSuperscript => true,
    }
}

impl Holder {
    /// All within it must have been built.
    pub fn build(mut self, pool: &mut Pool) {
        let number = self.number;
        let mut part = |part: Part, pool: &Pool| {
            let mut members = self.parts.remove(&part).unwrap_or_default();
            members.retain(|&member| pool.get(member).is_some());
            members
        };
        let parts = Part::ALL.map(|own| part(own, pool));
        let [_, above, below, radicand, index, bars, marked, lowered, raised, under, over, left_lowered, left_raised] =
            parts;
        if pool.get(number).is_none() {
            return;
        }
        // Parts that both have columns are rows of a table.
        let are_rows = || pool.has_columns(&above) && pool.has_columns(&below);
        if !above.is_empty() && !below.is_empty() && !are_rows() {
            fraction::make(pool, number, &above, &below);
        } else if !radicand.is_empty() {
            radical::make(pool, number, &bars, &radicand, &index);
        } else if let Some(mark) = accent::mark_of(pool, number, &marked).filter(|_| !marked.is_empty()) {
            accent::make(pool, number, mark, &marked);
        }
        // The accent of a letter of prose has become a part of that letter.
        let Some(base) = [number].iter().chain(marked.last()).copied().find(|&base| pool.get(base).is_some()) else {
            return;
        };
        if !under.is_empty() || !over.is_empty() {
            limits::make(pool, &[base], [under, over]);
        }
        let [scripts, prescripts] = [[lowered, raised], [left_lowered, left_raised]]
            .map(|sides| sides.map(|side| scripts::attach_in_script(pool.remove(&side))));
        if let Some(item) = pool.get_mut(base) {
            for (own, mut more) in
                item.scripts.iter_mut().chain(&mut item.prescripts).zip(scripts.into_iter().chain(prescripts))
            {
                own.append(&mut more);
            }
        }
    }
}
