//! Horizontal braces, which fonts build from tips and rules. Lengths are in ems.

use mathlift_symbols::{Rect, Role, Symbol};

use super::parts::{Parts, Whole};
use crate::drawing::DrawnPath;
use crate::type_piece::TypePiece;

const TALLEST_TIP: f32 = 0.5;
/// The widest seam between a tip and a rule, and between two tips, whose baselines agree as closely.
const RULE_SEAM: f32 = 0.1;
const TIP_SEAM: f32 = 0.01;
/// The middle of a brace points away from its ends, so the whole is taller than one end by this factor.
const LEAST_DEPTH: f32 = 1.15;

/// The tips of a horizontal brace, with rules or straight pieces between them.
pub fn brace(parts: &Parts, pieces: &[TypePiece], paths: &[DrawnPath]) -> Option<Whole> {
    let size = pieces[0].glyph.size;
    let is_tip = |piece: &TypePiece| {
        let is_named = !piece.is_by_shape && !piece.is_one_of("⏞⏟") && Symbol::of(piece.glyph.character).is_some();
        piece.is_math_font
            && !is_named
            && piece.glyph.rect.height() < TALLEST_TIP * size
            && !piece.glyph.character.is_alphanumeric()
            || piece.is_by_shape
    };
    let is_linked = |pair: &&[TypePiece]| {
        let (a, b) = (pair[0].glyph.rect, pair[1].glyph.rect);
        let bridges = |path: &DrawnPath| {
            let rule = path.mark.rect;
            (rule.left - a.right).abs() < RULE_SEAM * size
                && (rule.right - b.left).abs() < RULE_SEAM * size
                && rule.overlap_y(a) > 0.0
        };
        is_tip(&pair[0])
            && is_tip(&pair[1])
            && a.height().max(b.height()) < TALLEST_TIP * size
            && (pair[0].glyph.baseline - pair[1].glyph.baseline).abs() < TIP_SEAM * size
            && parts.same_font(&pair[0], &pair[1])
            && (a.overlap_x(b) > -TIP_SEAM * size || paths.iter().any(bridges))
    };
    let count = 1 + pieces.windows(2).take_while(is_linked).count();
    let whole = Rect::around(pieces[..count].iter().map(|piece| piece.glyph.rect)).filter(|_| count >= 3)?;
    let end = pieces[0].glyph.rect;
    if whole.height() < LEAST_DEPTH * end.height() {
        return None;
    }
    Some(Whole::sure(count, if end.centre_y() > whole.centre_y() { '⏞' } else { '⏟' }))
}

/// If the piece is a brace, it accounts for the rules between its tips.
pub fn take_rules(piece: &mut TypePiece, paths: &mut Vec<DrawnPath>) {
    if Role::of(piece.glyph.character) == Role::Brace {
        let whole = piece.glyph.rect;
        let is_part =
            |path: &mut DrawnPath| whole.holds_centre_of(path.mark.rect) && path.mark.rect.width() <= whole.width();
        piece.marks.extend(paths.extract_if(.., is_part).map(|path| path.mark.number));
    }
}
