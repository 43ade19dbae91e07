//! Accents, and lines and braces over or under an expression.

use mathlift_document::Math;
use mathlift_symbols::{MACRON, RULE, Role};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

use crate::item::{Body, Item};
use crate::pool::{Part, Pool, Side};

/// Symbols that are accents when they sit straight over a letter, with the accent that each then is.
const LOOK_ALIKES: [(char, char); 11] = [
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
const COMBINING: [(char, char); 11] = [
    ('`', '\u{300}'),
    ('´', '\u{301}'),
    ('ˆ', '\u{302}'),
    ('˜', '\u{303}'),
    ('¯', '\u{304}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('˚', '\u{30a}'),
    ('˝', '\u{30b}'),
    ('ˇ', '\u{30c}'),
];

fn look_up(table: &[(char, char)], key: char) -> Option<char> {
    table.iter().find(|(known, _)| *known == key).map(|(_, value)| *value)
}

/// A letter such as â, which in a formula is a letter with an accent.
pub fn taken_apart(character: char) -> Option<(char, char)> {
    let [letter, combining] = character.nfd().collect::<Vec<_>>().try_into().ok()?;
    COMBINING.iter().find(|(mark, known)| *known == combining && *mark != '˝').map(|(mark, _)| (letter, *mark))
}

pub fn could_be(character: char) -> bool {
    look_up(&LOOK_ALIKES, character).is_some()
}

pub fn build(pool: &mut Pool, number: usize) {
    let Some(character) = pool.get(number).and_then(Item::character) else { return };
    let Some((mark, base)) = base_of(pool, number, character) else { return };
    // Of two accents, the lower goes on first.
    if let [inner] = base[..]
        && pool[inner].role() == Some(Role::Accent)
    {
        build(pool, inner);
        return if pool.get(inner).is_some_and(|inner| inner.character().is_none()) {
            build(pool, number)
        };
    }
    let is_prose = base.iter().map(|&item| pool[item].math).sum::<f32>() < 0.5 * base.len() as f32;
    // The rule over footnotes is no overline.
    if mark == '¯' && is_prose && base.iter().filter(|&&item| pool[item].word_start > 0.5).count() > 1 {
        return;
    }
    let sign = pool.take(&[number]).remove(0);
    if mark == '_' && is_prose {
        for &item in &base {
            pool.get_mut(item).into_iter().for_each(|item| item.is_underlined = true);
        }
        return;
    }
    if let ([letter], true) = (&base[..], is_prose)
        && let Some(item) = pool.get_mut(*letter)
        && let Body::Glyph(plain, face) = item.body
        && let Some(accented) =
            look_up(&COMBINING, mark).and_then(|mark| compose(if plain == 'ı' { 'i' } else { plain }, mark))
    {
        item.body = Body::Glyph(accented, face);
        return;
    }
    let Part { math, rect, mut confidence, lead } = Part::of(pool.take(&base));
    confidence.include(&sign.confidence);
    let base = match math {
        Math::Identifier(letter, face) if letter == "ı" || letter == "ȷ" => {
            Math::Identifier(if letter == "ı" { "i" } else { "j" }.to_string(), face)
        }
        other => other,
    };
    pool.put(number, lead.built(Math::Accent { base: base.into(), mark }, rect.union(sign.rect), confidence));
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
                !item.is_small() && item.role().is_none_or(|role| role == Role::Letter) && item.math > 0.5
            };
            let base = over(0.19).filter(|row| row.iter().any(|&item| is_letter(&pool[item])))?;
            let is_raised = base.iter().all(|&item| sign.rect.bottom < pool[item].baseline - 0.4 * pool[item].size);
            Some((look_up(&LOOK_ALIKES, character)?, base)).filter(|_| is_raised)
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
