//! Faces that are made by printing one glyph over another. Lengths are in ems.

use mathlift_symbols::Face;

use crate::type_piece::TypePiece;

/// An upright stroke pushed into one of these capitals makes it double-struck.
const STRUCK_CAPITALS: &str = "BDEFHKLMNPR";
/// A second impression lies no further from the first. That of a sign lies nearer, since two signs may be stacked.
const OFFSET: f32 = 0.06;
const SIGN_OFFSET: f32 = 0.036;
const SAME_BASELINE: f32 = 0.01;
const SAME_PLACE: f32 = 0.003;
/// Only so many like glyphs in one column of the page are compared.
const MOST_COMPARED: usize = 200;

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
pub fn without_overprints(mut pieces: Vec<TypePiece>) -> Vec<TypePiece> {
    let mut places: Vec<(char, f32, usize)> =
        pieces.iter().enumerate().map(|(at, piece)| (piece.glyph.character, piece.glyph.rect.left, at)).collect();
    places.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    // For each piece, the first impression of it that is known so far.
    let mut first: Vec<usize> = (0..pieces.len()).collect();
    for (rank, &(character, left, at)) in places.iter().enumerate() {
        let (size, baseline) = (pieces[at].glyph.size, pieces[at].glyph.baseline);
        let most_rise = match character {
            _ if pieces[at].is_by_shape => SAME_BASELINE,
            _ if character.is_alphanumeric() => OFFSET,
            _ => SIGN_OFFSET,
        };
        let near = places[rank + 1..].iter().take_while(|other| other.0 == character && other.1 - left < OFFSET * size);
        for &(.., other) in near.take(MOST_COMPARED) {
            if (pieces[other].glyph.baseline - baseline).abs() < most_rise * size {
                first[at.max(other)] = first[at.max(other)].min(at.min(other));
            }
        }
    }
    for at in (0..pieces.len()).rev().filter(|&at| first[at] != at) {
        let (marks, repeat) = (std::mem::take(&mut pieces[at].marks), pieces[at].glyph.rect);
        let TypePiece { glyph, marks: own, .. } = &mut pieces[first[at]];
        // A glyph that is drawn again in its very place looks no bolder.
        if (glyph.rect.left - repeat.left).hypot(glyph.rect.top - repeat.top) > SAME_PLACE * glyph.size {
            glyph.face = if glyph.face.is_italic() { Face::BoldItalic } else { Face::Bold };
        }
        own.extend(marks);
    }
    pieces.retain(|piece| !piece.marks.is_empty());
    pieces
}
