//! Accents, and lines and braces over or under an expression.

use mathlift_document::Math;
use mathlift_symbols::{MACRON, RULE, Role};

use crate::diacritics;
use crate::item::{Body, Item};
use crate::names::takes_limits;
use crate::pool::{Pool, Side};
use crate::subformula::Subformula;

/// Symbols that are accents when they sit straight over a letter, with the accent that each then is.
const LOOK_ALIKES: [(char, char); 16] = [
    ('^', 'ˆ'),
    ('~', '˜'),
    ('↔', '↔'),
    ('⟷', '↔'),
    ('⌢', '⌢'),
    ('∼', '˜'),
    ('→', '→'),
    ('⟶', '→'),
    ('←', '←'),
    ('⟵', '←'),
    ('⋅', '˙'),
    ('.', '˙'),
    ('∧', 'ˆ'),
    ('∘', '˚'),
    ('−', '¯'),
    ('–', '¯'),
];
const MARKED_MINUS: f32 = 0.3;
/// Rays, lines and arcs, which stand a little higher over their letters than an accent does.
const OF_GEOMETRY: &str = "→←↔⌢⟶⟵⟷";

fn accent_for(character: char) -> Option<char> {
    LOOK_ALIKES.iter().find(|(known, _)| *known == character).map(|(_, accent)| *accent)
}

pub fn could_be(character: char) -> bool {
    accent_for(character).is_some()
}

pub fn could_mark(character: char) -> bool {
    could_be(character)
        || [RULE, MACRON, '-'].contains(&character)
        || matches!(Role::of(character), Role::Accent | Role::Brace)
}

pub fn build(pool: &mut Pool, number: usize) {
    let Some(character) = pool.get(number).and_then(Item::character) else { return };
    let Some((mark, base)) = base_of(pool, number, character) else { return build_over_arrow(pool, number) };
    // Of two accents, the lower goes on first.
    if let [inner] = base[..]
        && pool[inner].role() == Some(Role::Accent)
    {
        build(pool, inner);
        return if pool.get(inner).is_some_and(|inner| inner.character().is_none()) {
            build(pool, number)
        };
    }
    make(pool, number, mark, &base);
}

/// The accent that a sign is, given what it marks.
pub fn mark_of(pool: &Pool, number: usize, base: &[usize]) -> Option<char> {
    let is_under = pool[number].rect.centre_y() > pool.extent(base).centre_y();
    match pool[number].character()? {
        RULE | '¯' | '−' | '–' | '-' if is_under => Some('_'),
        '⏟' => Some('⏟'),
        _ if is_under => None,
        RULE | MACRON | '-' => Some('¯'),
        '⃗' => Some('→'),
        sign if matches!(Role::of(sign), Role::Accent | Role::Brace) => Some(sign),
        sign => accent_for(sign),
    }
}

pub fn make(pool: &mut Pool, number: usize, mark: char, base: &[usize]) {
    let is_prose = base.iter().map(|&item| pool[item].math).sum::<f32>() < 0.5 * base.len() as f32
        && !takes_limits(&pool.spelling(base));
    // The rule over footnotes is no overline.
    if mark == '¯' && is_prose && base.iter().filter(|&&item| pool[item].word_start > 0.5).count() > 1 {
        return;
    }
    let sign = pool.take(&[number]).remove(0);
    if mark == '_' && is_prose && !are_some_digits(pool, base) {
        for &item in base {
            pool.get_mut(item).into_iter().for_each(|item| item.is_underlined = true);
        }
        return pool.credit(base[0]);
    }
    if let ([letter], true) = (base, is_prose)
        && let Some(item) = pool.get_mut(*letter)
        && let Body::Glyph(plain, face) = item.body
        && let Some(accented) = diacritics::put_together(plain, mark)
    {
        item.body = Body::Glyph(accented, face);
        return pool.credit(*letter);
    }
    let Subformula { math, rect, mut confidence, lead } = Subformula::of(pool.take(&pool.without_stray_closers(base)));
    confidence.include(&sign.confidence);
    // Nobody marks a minus. The two strokes are rather one sign, such as ≃.
    confidence.depend_on(if math == Math::Operator('−') { MARKED_MINUS } else { 1.0 });
    let base = match math {
        Math::Identifier(letter, face) if letter == "ı" || letter == "ȷ" => {
            Math::Identifier(if letter == "ı" { "i" } else { "j" }.to_string(), face)
        }
        other => other,
    };
    pool.put(number, lead.built(Math::Accent { base: base.into(), mark }, rect.union(sign.rect), confidence));
}

/// Whether they are part of a numeral, as in a question on place value. A word's style could not say which.
fn are_some_digits(pool: &Pool, base: &[usize]) -> bool {
    const TOUCHING: f32 = 0.2;
    let (own, size) = (pool.extent(base), pool[base[0]].size);
    let touches = |(number, item): (usize, &Item)| {
        item.is_digit()
            && item.rect.overlap_y(own) > 0.5 * own.height()
            && item.rect.overlap_x(own) > -TOUCHING * size
            && !base.contains(&number)
    };
    base.iter().all(|&item| pool[item].is_digit()) && pool.iter().any(touches)
}

/// An arrow close under full-sized letters, as in a direct limit. A label over an arrow is small.
fn build_over_arrow(pool: &mut Pool, number: usize) {
    let Some(arrow) = pool[number].character().and_then(accent_for).filter(|arrow| "→←↔".contains(*arrow)) else {
        return;
    };
    let (sign, base) = (&pool[number], pool.row_beside(pool[number].rect, Side::Above, 0.25));
    let is_just_over =
        |&item: &usize| !pool[item].is_small() && sign.rect.centre_y() - pool[item].baseline < 0.6 * pool[item].size;
    if sign.is_small() || !base.iter().any(is_just_over) || pool.extent(&base).width() < 0.7 * sign.rect.width() {
        return;
    }
    let sign = pool.take(&[number]).remove(0);
    let Subformula { math, rect, mut confidence, lead } = Subformula::of(pool.take(&base));
    confidence.include(&sign.confidence);
    pool.put(
        number,
        lead.built(Math::limits(math, Some(Math::Operator(arrow)), None), rect.union(sign.rect), confidence),
    );
}

fn base_of(pool: &Pool, number: usize, character: char) -> Option<(char, Vec<usize>)> {
    let (sign, em) = (&pool[number], pool.em);
    let beside = |side: Side, reach: f32| Some(pool.row_beside(sign.rect, side, reach)).filter(|row| !row.is_empty());
    let over = |reach: f32| match sign.rect.width() > 0.7 * sign.size {
        true => beside(Side::Below, reach),
        false => letter_under(pool, sign, reach).map(|letter| vec![letter]),
    };
    let gap = |side: Side, row: &[usize]| side.gap(sign.rect, pool.extent(row));
    match character {
        '⏟' => Some(('⏟', beside(Side::Above, 0.7)?)),
        '⏞' => Some(('⏞', beside(Side::Below, 0.7)?)),
        MACRON => Some(('¯', over(0.4)?)),
        '⃗' => Some(('→', over(0.4)?)),
        RULE | '¯' => {
            let spans = |row: &Vec<usize>| {
                !pool.has_columns(row) && pool.extent(row).width() > 0.8 * sign.rect.width() - 0.4 * em
            };
            let (below, above) = (over(0.38).filter(spans), beside(Side::Above, 0.33).filter(spans));
            let is_math = |row: &[usize]| row.iter().all(|&item| pool[item].math > 0.5);
            // An underline keeps its distance from the baseline, whatever hangs below that.
            let is_under = |row: &Vec<usize>| {
                let depth = row.iter().map(|&item| sign.rect.top - pool[item].baseline).fold(f32::MAX, f32::min);
                character == RULE
                    && below.as_ref().is_none_or(|below| {
                        depth < 0.3 * em
                            && gap(Side::Above, row) < gap(Side::Below, below)
                            && (is_math(row) || !is_math(below))
                    })
            };
            above.filter(is_under).map(|row| ('_', row)).or(below.map(|row| ('¯', row)))
        }
        _ if Role::of(character) == Role::Accent => Some((character, over(0.4)?)),
        _ => {
            let is_letter = |item: &Item| {
                // The points of a ray or an arc may be named in the text's capitals.
                let is_point = OF_GEOMETRY.contains(character) && item.character().is_some_and(char::is_uppercase);
                !item.is_small() && item.role().is_none_or(|role| role == Role::Letter) && (item.math > 0.5 || is_point)
            };
            let base = over(if OF_GEOMETRY.contains(character) { 0.3 } else { 0.19 })
                .filter(|row| row.iter().any(|&item| is_letter(&pool[item])))?;
            let is_raised = base.iter().all(|&item| sign.rect.bottom < pool[item].baseline - 0.4 * pool[item].size);
            Some((accent_for(character)?, base)).filter(|_| is_raised)
        }
    }
}

/// A narrow accent leans to the right with an italic letter.
fn letter_under(pool: &Pool, sign: &Item, reach: f32) -> Option<usize> {
    let (x, size) = (sign.rect.centre_x(), sign.size.min(pool.em * 1.5));
    let under = pool.find(|item| {
        Side::Below.holds(sign.rect, item.rect)
            && (-0.15 * size..reach * size).contains(&Side::Below.gap(sign.rect, item.rect))
            && (item.rect.left - 0.05 * size..item.rect.right + 0.08 * size).contains(&x)
    });
    pool.least(&under, |item| (x - 0.06 * size - item.rect.centre_x()).abs() + Side::Below.gap(sign.rect, item.rect))
}
