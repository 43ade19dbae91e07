//! Some publishers build the bars of fractions and radicals from underscores.

use mathlift_symbols::{RULE, Rect};

use crate::type_piece::TypePiece;

/// In ems: how far a numerator or a denominator may be from such a bar, and the longest bar.
const REACH: f32 = 0.45;
const LONGEST: f32 = 14.0;
/// The bar and its terms are drawn no further apart than this many pieces.
const NEAR_IN_ORDER: usize = 40;

/// Makes one rule of each row of underscores that has type close over and under it, or that starts at a radical sign.
pub fn join(pieces: &mut Vec<TypePiece>) {
    let mut start = 0;
    while let Some(found) = pieces[start..].iter().position(|piece| piece.is_one_of("_")) {
        start += found;
        let (size, mut bar, mut parts) = (pieces[start].glyph.size, pieces[start].glyph.rect, vec![start]);
        let goes_on = |rect: Rect, bar: Rect| rect.overlap_y(bar) > 0.0 && rect.overlap_x(bar) > -0.05 * size;
        // The numerator may be drawn between two of the underscores.
        while let Some(next) = (parts[parts.len() - 1] + 1..pieces.len())
            .take(NEAR_IN_ORDER)
            .find(|&at| pieces[at].is_one_of("_") && goes_on(pieces[at].glyph.rect, bar))
        {
            bar = bar.union(pieces[next].glyph.rect);
            parts.push(next);
        }
        let end = parts[parts.len() - 1] + 1;
        let near = || pieces[start.saturating_sub(NEAR_IN_ORDER)..pieces.len().min(end + NEAR_IN_ORDER)].iter();
        let has_term = |side: f32| {
            near().filter(|piece| !piece.is_one_of("_")).map(|piece| piece.glyph.rect).any(|rect| {
                (bar.left..bar.right).contains(&rect.centre_x())
                    && side * (rect.centre_y() - bar.centre_y()) > 0.0
                    && (0.0..REACH * size).contains(&-rect.overlap_y(bar))
            })
        };
        let is_radical = |piece: &TypePiece| {
            piece.is_one_of("√")
                && (piece.glyph.rect.right - bar.left).hypot(piece.glyph.rect.top - bar.top) < 0.25 * size
        };
        if bar.width() < LONGEST * size && has_term(1.0) && (has_term(-1.0) || near().any(is_radical)) {
            for &at in parts[1..].iter().rev() {
                let part = pieces.remove(at);
                pieces[start].absorb(part, RULE);
            }
            let rule = &mut pieces[start];
            (rule.glyph.character, rule.glyph.baseline, rule.is_math_font) = (RULE, bar.centre_y() + 0.25 * size, true);
            start += 1;
        } else {
            start += parts.iter().zip(start..).take_while(|(part, at)| **part == *at).count();
        }
    }
}
