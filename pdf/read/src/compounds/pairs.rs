//! Two pieces that overlap to make one symbol. Lengths are in ems.

use mathlift_scan::ModelError;
use mathlift_symbols::{MACRON, Role};
use unicode_normalization::char::compose;

use super::parts::{Parts, look_up};
use crate::characters;
use crate::type_piece::TypePiece;

/// In each triple, the first two overlap from left to right and make the third.
const JOINED: &str = "−→⟶ ←−⟵ ←→⟷ =⇒⟹ ⇐=⟸ ⇐⇒⟺ −−− ⟵−⟵ ⟵→⟷ === ⟸=⟸ ⟸⇒⟺ ↦→↦ ↦−⟼ ⟼→⟼ ⟼−⟼ |=⊨ ▷◁⋈ →→↠ ⟶→↠ ˉˉˉ ˉ⃗⃗ ←ˉ← ←⃗↔";
/// The same, for one piece over another.
const STACKED: &str = "∼=≅ .=≐ ˙=≐ ⋅=≐ ⇀↽⇌ hℏℏ ℏhℏ";
/// Each accent, with its combining form.
const TEXT_ACCENTS: &str = "`\u{300} ´\u{301} ˆ\u{302} ^\u{302} ˜\u{303} ~\u{303} ˉ\u{304} ˘\u{306} ˙\u{307} ¨\u{308} ˚\u{30a} ˝\u{30b} ˇ\u{30c} ¸\u{327} ˛\u{328}";
/// Ink that is no further apart meets.
const SEAM: f32 = 0.02;
/// One piece is over another if they share so much of the narrower's width, and are no further apart than the second.
const SHARED_WIDTH: f32 = 0.55;
const STACK_GAP: f32 = 0.25;
/// Baselines and sizes that differ by less are the same.
const SAME_BASELINE: f32 = 0.03;
const SAME_SIZE: f32 = 0.1;
/// The hook or the bar at the end of an arrow is narrower.
const WIDEST_FRAGMENT: f32 = 0.3;
/// How far the middle of a stacked relation is above the baseline.
const RELATION_AXIS: f32 = 0.27;

/// What two pieces make, if they overlap as the parts of one symbol do.
pub fn joined(parts: &mut Parts, first: &TypePiece, second: &TypePiece) -> Result<Option<(char, f32)>, ModelError> {
    let (a, b, size) = (&first.glyph, &second.glyph, first.glyph.size);
    let (shared, pair) = (a.rect.overlap_x(b.rect), [a.character, b.character]);
    if shared < -SEAM * size
        || (a.character.is_ascii_alphanumeric() && b.character.is_ascii_alphanumeric() && !first.is_by_shape)
    {
        return Ok(None);
    }
    let is_over = shared > SHARED_WIDTH * a.rect.width().min(b.rect.width());
    let is_touching = a.rect.overlap_y(b.rect) > 0.0;
    let either_way =
        |make: &dyn Fn(&TypePiece, &TypePiece) -> Option<char>| make(first, second).or_else(|| make(second, first));
    let accented = |accent: &TypePiece, letter: &TypePiece| {
        let mark = look_up(TEXT_ACCENTS, &[accent.glyph.character])
            .filter(|_| !letter.is_math_font && !accent.is_math_font)?;
        compose(if letter.is_one_of("ı") { 'i' } else { letter.glyph.character }, mark)
    };
    let negated = |slash: &TypePiece, relation: &TypePiece| {
        let character = relation.glyph.character;
        let is_crossed = slash.is_one_of("/") && is_touching && relation.glyph.rect.holds_centre_of(slash.glyph.rect);
        characters::negated(character).filter(|_| is_crossed)
    };
    let is_level = (a.baseline - b.baseline).abs() < SAME_BASELINE * size && (a.size - b.size).abs() < SAME_SIZE * size;
    let is_close = a.rect.overlap_y(b.rect) > -STACK_GAP * size;
    let known = match is_over && is_close {
        true => either_way(&accented)
            .or_else(|| either_way(&negated))
            .or_else(|| (is_touching && matches!(pair, ['h', MACRON] | [MACRON, 'h'])).then_some('ℏ'))
            .or_else(|| look_up(STACKED, &pair).filter(|_| a.size == b.size)),
        false => None,
    };
    let is_formula = first.is_math_font || second.is_math_font || pair == ['=', '='];
    if let Some(character) = known.or_else(|| {
        look_up(JOINED, &pair).filter(|_| {
            is_level
                && is_touching
                && is_formula
                && first.end - second.start > -0.001 * size
                && (first.end - second.start > SEAM * size || first.end == first.start || shared > 0.0)
        })
    }) {
        return Ok(Some((character, 1.0)));
    }
    // A hook or a bar with no name, on the end of an arrow.
    let is_fragment = |piece: &TypePiece| {
        piece.is_math_font
            && piece.glyph.rect.width() < WIDEST_FRAGMENT * size
            && (piece.is_by_shape || piece.is_one_of("↩↪↦"))
    };
    let is_shaft = |piece: &TypePiece| piece.is_one_of("→←−⟶⟵");
    if is_level && is_touching && ((is_fragment(first) && is_shaft(second)) || (is_shaft(first) && is_fragment(second)))
    {
        let found = parts.by_shape(&[first, second], |character| Role::of(character) == Role::Relation)?;
        return Ok(if second.is_one_of("−") { Some(('⟼', 1.0)) } else { found });
    }
    Ok(None)
}

pub fn join(done: &mut [TypePiece], piece: TypePiece, character: char, certainty: f32) {
    let Some(last) = done.last_mut() else { return };
    // Of an accent and its letter, or of two stacked signs, the lower stands on the line.
    if piece.glyph.rect.bottom > last.glyph.rect.bottom && !piece.is_one_of("¸˛/") || last.is_one_of("¸˛/") {
        (last.glyph.face, last.glyph.baseline, last.glyph.size) =
            (piece.glyph.face, piece.glyph.baseline, piece.glyph.size);
    }
    last.absorb(piece, character);
    (last.glyph.certainty, last.is_by_shape) = (certainty, false);
    if "≅≐⇌".contains(character) {
        last.glyph.baseline = last.glyph.rect.centre_y() + RELATION_AXIS * last.glyph.size;
    }
}
