//! A number or a letter in a ring is one character.

use mathlift_symbols::{Face, Rect};

use crate::type_piece::TypePiece;

/// A ring in this share of the paper's top or bottom holds the page's number, which stays a plain number.
const MARGIN: f32 = 0.1;

fn circled(text: &str) -> Option<char> {
    let after = |first: char, steps: u32| char::from_u32(u32::from(first) + steps);
    match (text.parse::<u32>(), text.as_bytes()) {
        (Ok(0), _) => Some('⓪'),
        (Ok(number @ 1..=20), _) => after('①', number - 1),
        (_, &[letter @ b'a'..=b'z']) => after('ⓐ', (letter - b'a').into()),
        (_, &[letter @ b'A'..=b'Z']) => after('Ⓐ', (letter - b'A').into()),
        _ => None,
    }
}

/// Makes one piece of the ring and what is in it, if there is a character for that.
pub fn encircle(pieces: &mut Vec<TypePiece>, ring: Rect, ring_marks: &[usize], paper: Rect) -> bool {
    let inside: Vec<usize> = (0..pieces.len()).filter(|&at| ring.holds_centre_of(pieces[at].glyph.rect)).collect();
    let text: String = inside.iter().map(|&at| pieces[at].glyph.character).collect();
    let is_in_body = paper.grown(0.0, -MARGIN * paper.height()).holds_centre_of(ring);
    let Some(character) = circled(&text).filter(|_| is_in_body) else { return false };
    for &at in inside[1..].iter().rev() {
        let digit = pieces.remove(at);
        pieces[inside[0]].absorb(digit, character);
    }
    let piece = &mut pieces[inside[0]];
    let size = piece.glyph.size.max(0.9 * ring.height());
    (piece.glyph.character, piece.glyph.face, piece.glyph.rect) = (character, Face::Roman, ring);
    (piece.glyph.size, piece.glyph.baseline) = (size, ring.centre_y() + 0.27 * size);
    (piece.start, piece.end, piece.is_math_font) = (ring.left, ring.right, false);
    piece.marks.extend(ring_marks);
    true
}

/// The same for each ring that a font draws.
pub fn join_rings(pieces: &mut Vec<TypePiece>, paper: Rect) {
    let is_ring = |piece: &TypePiece| {
        let TypePiece { glyph, .. } = piece;
        let is_round =
            glyph.rect.height() > 0.85 * glyph.size && (glyph.rect.width() / glyph.rect.height() - 1.0).abs() < 0.1;
        is_round && (piece.is_by_shape || piece.is_one_of("◯○〇\u{20dd}©"))
    };
    let mut at = 0;
    while at < pieces.len() {
        if is_ring(&pieces[at]) {
            let ring = pieces.remove(at);
            if !encircle(pieces, ring.glyph.rect, &ring.marks, paper) {
                pieces.insert(at, ring);
            }
        }
        at += 1;
    }
}
