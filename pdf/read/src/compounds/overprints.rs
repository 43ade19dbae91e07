//! Faces that are made by printing one glyph over another. Lengths are in ems.

use mathlift_symbols::Face;

use crate::type_piece::TypePiece;

/// An upright stroke pushed into one of these capitals makes it double-struck.
const STRUCK_CAPITALS: &str = "BDEFHKLMNPR";
/// A second impression lies no further from the first. That of a sign lies nearer, since two signs may be stacked.
const OFFSET: f32 = 0.06;
const SIGN_OFFSET: f32 = 0.036;
const SAME_BASELINE: f32 = 0.01;
/// A pen that goes so far back has started a new line.
const RETURN: f32 = 10.0;

pub fn is_double_struck(first: &TypePiece, second: &TypePiece) -> bool {
    /// In ems. Kerning never takes back so much of a stroke's room, nor of a whole letter's.
    const LEAST_BACKSPACE: [f32; 2] = [0.12, 0.3];
    let backspace = (first.end - second.start) / first.glyph.size;
    let is_pair = (first.is_one_of("Il") && second.is_one_of(STRUCK_CAPITALS) && backspace > LEAST_BACKSPACE[0])
        || (first.is_one_of("Z") && second.is_one_of("Z") && backspace > LEAST_BACKSPACE[1]);
    is_pair
        && second.start >= first.start
        && (first.glyph.baseline - second.glyph.baseline).abs() < SAME_BASELINE * first.glyph.size
}

/// Printing a glyph again a hair to one side makes it bold, and is not a second glyph.
pub fn without_overprints(pieces: Vec<TypePiece>) -> Vec<TypePiece> {
    const FARTHEST_BACK: usize = 40;
    let mut done: Vec<TypePiece> = Vec::with_capacity(pieces.len());
    let mut furthest = f32::MIN;
    for piece in pieces {
        let slack = OFFSET * piece.glyph.size;
        let most_rise = match piece.glyph.character {
            _ if piece.is_by_shape => SAME_BASELINE,
            character if character.is_alphanumeric() => OFFSET,
            _ => SIGN_OFFSET,
        };
        let is_twin = |earlier: &&mut TypePiece| {
            earlier.glyph.character == piece.glyph.character
                && (earlier.glyph.rect.left - piece.glyph.rect.left).abs() < slack
                && (earlier.glyph.baseline - piece.glyph.baseline).abs() < most_rise * piece.glyph.size
        };
        let goes_back = piece.start < furthest + slack;
        furthest = if goes_back { furthest } else { piece.start };
        match done.iter_mut().rev().take(if goes_back { FARTHEST_BACK } else { 0 }).find(is_twin) {
            Some(twin) => {
                // A glyph that is drawn again in its very place looks no bolder.
                if twin.glyph.rect != piece.glyph.rect {
                    twin.glyph.face = if twin.glyph.face.is_italic() { Face::BoldItalic } else { Face::Bold };
                }
                twin.marks.extend(piece.marks);
            }
            None => {
                furthest = if piece.start < furthest - RETURN * piece.glyph.size { piece.start } else { furthest };
                done.push(piece);
            }
        }
    }
    done
}
