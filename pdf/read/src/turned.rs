//! Type that is turned, as in the head of a table or along an axis.
//!
//! Layout knows only level lines, so each block of such type is read as if level, and then made small enough to lie
//! level within its own box.

use kurbo::Affine;
use mathlift_symbols::{Glyph, Rect, SetAsideReason, Sheet};

use crate::drawing::{DrawnGlyph, UNITS_PER_EM, rect};
use crate::ledger::{Entry, Ledger};
use crate::type_piece::TypePiece;
use mathlift_symbols::box_index::groups;

/// In ems: the widest blank within a block, and how far a label may be from its drawing or from its cell's rules.
const WIDEST_BLANK: f32 = 0.7;
const REACH: f32 = 4.0;

pub struct Block {
    /// Where it is on the page.
    pub rect: Rect,
    /// Turned level.
    pub glyphs: Vec<DrawnGlyph>,
}

fn angle(glyph: &DrawnGlyph) -> f64 {
    let [across, climb, ..] = glyph.transform.as_coeffs();
    climb.atan2(across)
}

/// A mirrored glyph, or a turned sign by itself, is some other symbol, and only its shape can say which.
pub fn is_text(block: &Block) -> bool {
    let is_alphanumeric =
        |glyph: &DrawnGlyph| glyph.design.text.as_ref().is_some_and(|text| text.chars().all(char::is_alphanumeric));
    block.glyphs.iter().all(DrawnGlyph::is_level)
        && (block.glyphs.len() > 1 || block.glyphs.iter().all(is_alphanumeric))
}

/// Each block, with its glyphs as they were drawn.
pub fn blocks(glyphs: &[DrawnGlyph], em: f32) -> Vec<(Block, Vec<&DrawnGlyph>)> {
    let boxes: Vec<Rect> = glyphs.iter().map(|glyph| glyph.mark.rect).collect();
    let block = |group: Vec<usize>| {
        let own: Vec<&DrawnGlyph> = group.into_iter().map(|at| &glyphs[at]).collect();
        let levelled = own.iter().map(|&glyph| {
            let mut glyph = DrawnGlyph { transform: Affine::rotate(-angle(own[0])) * glyph.transform, ..glyph.clone() };
            glyph.mark.rect = rect(glyph.transform.transform_rect_bbox(glyph.design.ink));
            glyph
        });
        let rect = Rect::around(own.iter().map(|glyph| glyph.mark.rect)).unwrap_or_default();
        (Block { rect, glyphs: levelled.collect() }, own)
    };
    let size = |glyph: &DrawnGlyph| (glyph.transform.determinant().abs().sqrt() * UNITS_PER_EM) as f32;
    let are_one = |a: usize, b: usize| {
        let gap = -boxes[a].overlap_x(boxes[b]).min(boxes[a].overlap_y(boxes[b]));
        a.abs_diff(b) == 1
            && (angle(&glyphs[a]) - angle(&glyphs[b])).abs() < 0.02
            && gap < WIDEST_BLANK * size(&glyphs[a]).max(em)
    };
    groups(&boxes, REACH * em, are_one).into_iter().map(block).collect()
}

/// Whether a box has a rule on both of two opposite sides.
fn is_in_cell(rect: Rect, sheet: &Sheet, em: f32) -> bool {
    let is_ruled = |side: Rect| sheet.lines.iter().any(|line| line.overlap_x(side).min(line.overlap_y(side)) >= 0.0);
    let (x, y, reach) = (rect.centre_x(), rect.centre_y(), REACH * em);
    [Rect::new(rect.left - reach, y, rect.left, y), Rect::new(rect.right, y, rect.right + reach, y)]
        .into_iter()
        .all(is_ruled)
        || [Rect::new(x, rect.top - reach, x, rect.top), Rect::new(x, rect.bottom, x, rect.bottom + reach)]
            .into_iter()
            .all(is_ruled)
}

/// `pieces` are those of the block, and `body` is around the page's level type.
pub fn enter(block: &Block, pieces: Vec<TypePiece>, body: Rect, em: f32, ledger: &mut Ledger) {
    let (place, sheet) = (block.rect, ledger.sheet());
    let is_near_axis = |drawing: &Rect| {
        drawing.width().min(drawing.height()) > em && drawing.grown(REACH * em, em).holds_centre_of(place)
    };
    let is_label = !is_in_cell(place, sheet, em) && sheet.drawings.iter().any(is_near_axis);
    let is_in_margin = body.overlap_x(place) < 0.0
        && (place.left - sheet.extent.left).min(sheet.extent.right - place.right) < 0.1 * sheet.extent.width();
    // A slide has no margin, and a tab or a banner is there to be read.
    let is_bare =
        sheet.extent.height() > sheet.extent.width() && !sheet.frames.iter().any(|frame| frame.holds_centre_of(place));
    if is_in_margin && is_bare && !is_label {
        return ledger.enter(
            Entry::SetAside(place, SetAsideReason::Furniture),
            pieces.into_iter().flat_map(|piece| piece.marks),
        );
    }
    if is_label {
        ledger.enter(Entry::Drawing(place), []);
    }
    let level = Rect::around(pieces.iter().map(|piece| piece.glyph.rect)).unwrap_or(place);
    let scale = (place.width() / level.width()).min(place.height() / level.height()).min(1.0);
    let (right, down) = (place.centre_x() - scale * level.centre_x(), place.centre_y() - scale * level.centre_y());
    for TypePiece { glyph, marks, .. } in pieces {
        let (rect, baseline) = (glyph.rect.scaled(scale).moved(right, down), glyph.baseline * scale + down);
        ledger.enter(Entry::Glyph(Glyph { rect, baseline, size: glyph.size * scale, ..glyph }), marks);
    }
}
