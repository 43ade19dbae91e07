//! Puts together the symbols that are drawn in several pieces.

mod braces;
mod overprints;
mod pairs;
mod parts;
mod stacks;

use mathlift_scan::ModelError;
use mathlift_symbols::Face;

use self::parts::{Parts, Whole};
use crate::drawing::{DrawnGlyph, DrawnPath};
use crate::identity::Identities;
use crate::type_piece::TypePiece;

/// Any of `paths` that turn out to be parts of braces are taken.
pub fn assemble(
    pieces: Vec<TypePiece>,
    drawn: &[DrawnGlyph],
    paths: &mut Vec<DrawnPath>,
    identities: &mut Identities,
) -> Result<Vec<TypePiece>, ModelError> {
    let mut parts = Parts { drawn, identities };
    let pieces = stacks::with_stacks_together(&parts, overprints::without_overprints(pieces));
    let (mut done, mut rest): (Vec<TypePiece>, &[TypePiece]) = (Vec::with_capacity(pieces.len()), &pieces);
    while let Some(first) = rest.first() {
        let (mut piece, mut used) = (first.clone(), 1);
        let may_be_sign = !first.glyph.character.is_ascii_alphanumeric() || first.is_math_font;
        let mut whole = if may_be_sign || first.is_by_shape { stacks::tall_fence(&mut parts, rest)? } else { None };
        if may_be_sign {
            whole = whole.or_else(|| braces::brace(&parts, rest, paths)).or_else(|| stacks::dots(rest));
        }
        if let Some(Whole { count, character, certainty }) = whole {
            rest[1..count].iter().for_each(|part| piece.absorb(part.clone(), character));
            (used, piece.glyph.certainty, piece.is_math_font, piece.is_by_shape) = (count, certainty, true, false);
            braces::take_rules(&mut piece, paths);
        }
        rest = &rest[used..];
        if piece.is_one_of(stacks::STRAIGHT_PIECES) {
            piece.glyph.character = '|';
        }
        if let Some(stroke) = done.pop_if(|last| overprints::is_double_struck(last, &piece)) {
            piece.absorb(stroke, piece.glyph.character);
            (piece.glyph.face, piece.is_math_font) = (Face::Blackboard, true);
        }
        match done.last().map(|last| pairs::joined(&mut parts, last, &piece)).transpose()?.flatten() {
            Some((character, certainty)) => pairs::join(&mut done, piece, character, certainty),
            None => done.push(piece),
        }
    }
    Ok(done)
}
