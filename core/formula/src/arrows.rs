//! Long arrows and equilibrium signs, which are printed in pieces.

use mathlift_symbols::Face;

use crate::item::{AXIS, Body, Item};
use crate::pool::Pool;

const RIGHTWARD: &str = "→⟶⇀⇁";
const LEFTWARD: &str = "←⟵↼↽";
/// Pieces of one shaft overlap, or miss by less than this many ems; a minus sign has room round it.
const SEAM: f32 = 0.02;
/// In ems: the two halves of an equilibrium sign are this far apart, from middle to middle.
const HALVES_APART: std::ops::Range<f32> = 0.1..0.65;

pub fn join(pool: &mut Pool) {
    let heads = pool.find(|item| item.is_one_of(RIGHTWARD) || item.is_one_of(LEFTWARD));
    let shafts = if heads.is_empty() { Vec::new() } else { pool.find(|item| item.is_one_of("−")) };
    for &head in &heads {
        let is_seamed = |head: &Item, shaft: &Item| {
            head.rect.overlap_x(shaft.rect) > -SEAM * head.size
                && (head.baseline - shaft.baseline).abs() < 0.05 * head.size
        };
        while let Some(&shaft) =
            shafts.iter().find(|&&shaft| pool.get(shaft).is_some_and(|shaft| is_seamed(&pool[head], shaft)))
        {
            let own = pool[head].character().unwrap_or_default();
            merge(pool, head, shaft, lengthened(own));
        }
    }
    for &upper in &heads {
        let under = |&lower: &usize| Some((lower, stacked(pool.get(upper)?, pool.get(lower)?)?));
        if let Some((lower, sign)) = heads.iter().find_map(under) {
            merge(pool, upper, lower, sign);
            pool.get_mut(upper).into_iter().for_each(|item| item.baseline = item.rect.centre_y() + AXIS * item.size);
        }
    }
}

fn lengthened(arrow: char) -> char {
    match arrow {
        '→' => '⟶',
        '←' => '⟵',
        other => other,
    }
}

/// The sign that two opposite arrows make, one close over the other.
fn stacked(upper: &Item, lower: &Item) -> Option<char> {
    let is_under = HALVES_APART.contains(&((lower.rect.centre_y() - upper.rect.centre_y()) / upper.size))
        && upper.rect.overlap_x(lower.rect) > 0.7 * upper.rect.width().min(lower.rect.width());
    match (upper.character()?, lower.character()?) {
        _ if !is_under => None,
        ('⇀', '↽') => Some('⇌'),
        ('↼', '⇁') => Some('⇋'),
        ('→' | '⟶', '←' | '⟵') => Some('⇄'),
        ('←' | '⟵', '→' | '⟶') => Some('⇆'),
        _ => None,
    }
}

fn merge(pool: &mut Pool, kept: usize, other: usize, character: char) {
    let Ok([mut item, other]) = <[Item; 2]>::try_from(pool.take(&[kept, other])) else { return };
    item.confidence.include(&other.confidence);
    (item.body, item.rect) = (Body::Glyph(character, Face::Roman), item.rect.union(other.rect));
    (item.word_start, item.math) = (item.word_start.max(other.word_start), item.math.max(other.math));
    pool.put(kept, item);
}
