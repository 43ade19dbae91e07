//! Turns a page's pieces upright, and finds room for those that have no place in print:
//! punctuation after a display, doubt marks, and whatever a person has typed in.

use kurbo::{Affine, Rect};

use crate::structure::{PieceKind, TaggedPiece};

/// So many characters can be squeezed in beside their neighbour.
const MOST_BESIDE: f64 = 24.0;
/// In points: the height of a line that is tucked in between the printed ones.
const SMALL_PRINT: f64 = 1.5;
/// In points: a gap's notice is set as one line of about this height.
const NOTICE: f64 = 8.0;

pub struct Placed {
    pub piece: TaggedPiece,
    pub rect: Rect,
    /// Whether `rect` is the box of this piece's own ink.
    pub is_inked: bool,
}

pub fn placed(pieces: Vec<TaggedPiece>, upright: Affine, paper: Rect) -> Vec<Placed> {
    let paper = upright.transform_rect_bbox(paper);
    let place = |piece: TaggedPiece| {
        let mut rect = piece.rect.map_or(Rect::ZERO, |rect| upright.transform_rect_bbox(rect));
        let is_inked = piece.rect.is_some() && matches!(piece.kind, PieceKind::Word | PieceKind::Formula);
        if !is_inked {
            let width = (length(&piece) * NOTICE / 2.0).min(rect.width());
            rect = rect.with_size((width, NOTICE.min(rect.height())));
        }
        Placed { piece, rect, is_inked }
    };
    let mut all: Vec<Placed> = pieces.into_iter().map(place).collect();
    let mut start = 0;
    while start < all.len() {
        let loose = all[start..].iter().take_while(|placed| placed.piece.rect.is_none());
        let end = start + loose.count();
        if end == start {
            start += 1;
            continue;
        }
        let attached = all[start..end].iter().take_while(|placed| !placed.piece.starts_block).count();

        let next = all.get(start + attached).filter(|next| next.piece.rect.is_some()).map(|next| next.rect);
        if start > 0 && attached > 0 && put_beside(&mut all[start - 1..start + attached], next) {
            start += attached;
        }
        let above = start.checked_sub(1).map_or(paper.with_size((0.0, 0.0)), |before| all[before].rect);
        put_under(&mut all[start..end], above, paper);
        start = end;
    }
    all
}

/// In characters, with the space after it.
fn length(piece: &TaggedPiece) -> f64 {
    (piece.text.chars().count() + usize::from(piece.space_after)).max(1) as f64
}

pub fn continues_line(rect: Rect, next: Rect) -> bool {
    let shared = rect.y1.min(next.y1) - rect.y0.max(next.y0);
    next.x0 >= rect.x0 && shared > 0.3 * rect.height().min(next.height())
}

/// The first has a place. The others go into the gap after it, or else share its box, if they are few.
fn put_beside(group: &mut [Placed], next: Option<Rect>) -> bool {
    let own = group[0].rect;
    let gap = next.filter(|&next| continues_line(own, next)).map_or(0.0, |next| next.x0 - own.x1);
    let characters: f64 = group[1..].iter().map(|placed| length(&placed.piece)).sum();
    let wanted = characters * own.height().min(NOTICE) / 2.0;
    let (group, mut left, room) = match gap > wanted / 2.0 {
        true => (&mut group[1..], own.x1, wanted.min(gap)),
        false if characters <= MOST_BESIDE => (group, own.x0, own.width()),
        false => return false,
    };
    let total: f64 = group.iter().map(|placed| length(&placed.piece)).sum();
    for placed in group {
        let right = left + room * length(&placed.piece) / total;
        placed.rect = Rect::new(left, own.y0, right, own.y1);
        left = right;
    }
    true
}

/// In lines of small print, kept on the paper because readers pass over text that is off it.
fn put_under(group: &mut [Placed], above: Rect, paper: Rect) {
    let margin = paper.x0 + 2.0 * SMALL_PRINT;
    let widest = (paper.x1 - 2.0 * SMALL_PRINT - margin).max(SMALL_PRINT);
    let (mut left, mut top) = (margin, above.y1);
    for (number, placed) in group.iter_mut().enumerate() {
        let width = (length(&placed.piece) * SMALL_PRINT / 2.0).min(widest);
        if number == 0 || placed.piece.starts_block || left + width > margin + widest {
            (left, top) = (margin, top + 1.3 * SMALL_PRINT);
        }
        placed.rect = Rect::new(left, top, left + width, top + SMALL_PRINT);
        left += width;
    }
    let overflow = (top + 2.0 * SMALL_PRINT - paper.y1).max(0.0);
    group.iter_mut().for_each(|placed| placed.rect = placed.rect - kurbo::Vec2::new(0.0, overflow));
}
