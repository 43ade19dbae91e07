//! Builds the two-dimensional structures of a page, from the innermost out.

use mathlift_document::Math;
use mathlift_symbols::{Glyph, MACRON, RULE, Rect, Role};

use crate::holders::{self, Holder};
use crate::item::{Body, Item};
use crate::pool::Pool;
use crate::{accent, arrows, fraction, full_size_scripts, limits, matrix, radical, slanted_fraction};

/// Something that a structure may be built around.
enum Anchor {
    Holder(Holder),
    Accent(usize),
    Rule(usize),
    Slash(usize),
    /// An operator, or the letters of a name, that may have limits.
    Limits(Vec<usize>),
    Fences(Option<usize>, Option<usize>),
}

/// `em` is the size of the body type. Rules that are part of no formula are left as they are.
pub fn compose<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>, em: f32) -> Vec<Item> {
    let glyphs: Vec<&Glyph> = glyphs.into_iter().collect();
    let mut items: Vec<Item> = glyphs.iter().copied().map(Item::from).collect();
    let holders = holders::of(&glyphs, &mut items);
    full_size_scripts::shrink(&mut items);
    let mut pool = Pool::new(items.into_iter(), em);
    arrows::join(&mut pool);
    let mut anchors = anchors(&pool);
    anchors.extend(holders.into_iter().map(|holder| (holder.width, Anchor::Holder(holder))));
    // What lies inside a structure is narrower than it.
    anchors.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, anchor) in anchors {
        match anchor {
            Anchor::Holder(holder) => holder.build(&mut pool),
            Anchor::Accent(mark) => {
                accent::build(&mut pool, mark);
                limit_marked_name(&mut pool, mark);
            }
            Anchor::Rule(rule) => {
                build_on_rule(&mut pool, rule);
                limit_marked_name(&mut pool, rule);
            }
            Anchor::Slash(slash) => slanted_fraction::build(&mut pool, slash),
            Anchor::Limits(base) => limits::build(&mut pool, &base),
            Anchor::Fences(open, close) => matrix::build(&mut pool, open, close),
        }
    }
    pool.into_items()
}

/// "lim" with a bar or an arrow still takes a limit.
fn limit_marked_name(pool: &mut Pool, number: usize) {
    if let Some(Body::Built(Math::Accent { base, .. } | Math::Limits { base, .. })) =
        pool.get(number).map(|item| &item.body)
        && matches!(**base, Math::Function(_))
    {
        limits::build(pool, &[number]);
    }
}

fn build_on_rule(pool: &mut Pool, rule: usize) {
    let Some(bar) = pool.get(rule).map(|rule| rule.rect) else { return };
    // The overline of a denominator or a radicand may be as wide as the bar.
    let just_below = Rect { top: bar.bottom + 0.02 * pool.em, bottom: bar.bottom + 0.6 * pool.em, ..bar };
    let is_twin = |item: &Item| {
        item.character() == Some(RULE)
            && just_below.holds_centre_of(item.rect)
            && item.rect.width() < bar.width() + 0.1 * pool.em
            && !pool.iter().any(|(_, other)| Rect { bottom: item.rect.top, ..just_below }.holds_centre_of(other.rect))
    };
    if let Some(&twin) = pool.find(is_twin).first()
        && !radical::build(pool, twin)
    {
        accent::build(pool, twin);
    }
    if pool.get(rule).is_some() && !radical::build(pool, rule) && !fraction::build(pool, rule) {
        accent::build(pool, rule);
    }
}

/// Each with the width of what it would build.
fn anchors(pool: &Pool) -> Vec<(f32, Anchor)> {
    let mut anchors = Vec::new();
    let across = |item: &Item| item.rect.left * 1e-4;
    for (number, item) in pool.iter() {
        let (Some(character), width) = (item.character(), item.rect.width()) else { continue };
        match Role::of(character) {
            _ if item.is_placed && !"/⁄".contains(character) => {}
            // Of rules that are equally wide, the upper may be the numerator's overline.
            _ if character == RULE => anchors.push((width + item.rect.top * 1e-3, Anchor::Rule(number))),
            _ if character == '¯' => {
                anchors.push((width - 0.1 * pool.em - item.rect.top * 1e-3, Anchor::Rule(number)))
            }
            _ if "−–—".contains(character) => anchors.push((width, Anchor::Rule(number))),
            _ if "/⁄".contains(character) && !item.is_small() => anchors.push((width, Anchor::Slash(number))),
            _ if character == MACRON => anchors.push((-pool.em, Anchor::Accent(number))),
            Role::Accent => anchors.push((width - 0.3 * pool.em, Anchor::Accent(number))),
            Role::Brace => {
                anchors.push((width - 0.2 * pool.em, Anchor::Accent(number)));
                anchors.push((width - 0.1 * pool.em, Anchor::Limits(vec![number])));
            }
            // From left to right, so that each of several sums claims its own limits.
            Role::Large => anchors.push((1.3 * pool.em + across(item), Anchor::Limits(vec![number]))),
            _ if "ΣΠ".contains(character) && !item.is_small() => {
                anchors.push((1.3 * pool.em + across(item), Anchor::Limits(vec![number])))
            }
            Role::Relation if item.math > 0.3 => {
                anchors.extend(accent::could_be(character).then_some((width - 0.3 * pool.em, Anchor::Accent(number))));
                anchors.extend((!item.is_small()).then(|| (width.max(1.4 * pool.em), Anchor::Limits(vec![number]))));
            }
            _ if accent::could_be(character) && item.math > 0.3 => anchors.push((0.0, Anchor::Accent(number))),
            _ => {}
        }
    }
    anchors
        .extend(limits::topped_letters(pool).into_iter().map(|letter| (1.45 * pool.em, Anchor::Limits(vec![letter]))));
    anchors.extend(limits::names(pool).into_iter().map(|name| (1.35 * pool.em, Anchor::Limits(name))));
    for (open, close) in matrix::pairs(pool) {
        let width = open.zip(close).map_or(f32::MAX, |(open, close)| pool[close].rect.right - pool[open].rect.left);
        anchors.push((width, Anchor::Fences(open, close)));
    }
    anchors
}
