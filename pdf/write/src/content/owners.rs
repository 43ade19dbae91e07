//! Finds the word, formula or figure that each visible glyph and path belongs to.

use kurbo::Rect;

use super::steps::{Drawing, Glyph, Paint, Step};
use crate::structure::{PieceKind, TaggedPiece, Tree};

/// In points: a place is the box of the ink as recognition saw it, which may be a little short.
const TOLERANCE: f64 = 1.0;
/// How much of a glyph has to be in a place. A watermark across a scan stays under this.
const LEAST_SHARE: f64 = 0.5;
const LEAST_SHARE_OF_PAINT: f64 = 0.8;
/// In points: a glyph that is in no place joins a piece this near.
const REACH: f64 = 6.0;

/// Sets the owners, and returns the pieces that the page has no text for.
pub fn assign(drawing: &mut Drawing, page: usize, paper: Rect, tree: &mut Tree) -> Vec<TaggedPiece> {
    let (mut glyphs, mut paints): (Vec<&mut Glyph>, Vec<&mut Paint>) = (Vec::new(), Vec::new());
    drawing.for_each_step(&mut |step| match step {
        Step::Text(show) if !show.is_hidden => glyphs.extend(&mut show.glyphs),
        Step::Paint(paint) => paints.push(paint),
        _ => {}
    });
    let pieces = tree.pieces[page].clone();
    let areas: Vec<(usize, Rect)> = (pieces.iter().enumerate())
        .filter(|(_, piece)| piece.kind != PieceKind::Generated)
        .flat_map(|(at, piece)| {
            piece.rect.into_iter().chain(piece.other_rects.iter().copied()).map(move |rect| (at, rect))
        })
        .map(|(at, rect)| (at, rect.inflate(TOLERANCE, TOLERANCE)))
        .collect();
    let is_figure = |at: usize| pieces[at].kind == PieceKind::Figure;

    let mut holders: Vec<Option<usize>> = (glyphs.iter())
        .map(|glyph| {
            let shares = areas
                .iter()
                .map(|&(at, area)| (at, share(glyph.rect, area)))
                .filter(|(_, share)| *share >= LEAST_SHARE);
            let best = shares.max_by(|a, b| is_figure(b.0).cmp(&is_figure(a.0)).then(a.1.total_cmp(&b.1)));
            best.filter(|_| !glyph.is_blank).map(|(at, _)| at)
        })
        .collect();
    let mut is_printed = vec![false; pieces.len()];
    holders.iter().flatten().for_each(|&at| is_printed[at] = true);
    let printed_count = areas.iter().filter(|(at, _)| is_printed[*at]).count();
    let is_born_digital = !glyphs.is_empty() && 2 * printed_count >= areas.len();

    for at in 0..glyphs.len() {
        let rect = glyphs[at].rect;
        let near = areas.iter().filter(|(at, area)| is_printed[*at] && distance(rect, *area) < REACH);
        holders[at] = match holders[at] {
            None if glyphs[at].is_blank && at > 0 => holders[at - 1],
            None => near.min_by(|a, b| distance(rect, a.1).total_cmp(&distance(rect, b.1))).map(|(at, _)| *at),
            found => found,
        };
    }
    let (mut totals, mut given, mut stray) = (vec![0; pieces.len()], vec![0; pieces.len()], None);
    holders.iter().flatten().for_each(|&at| totals[at] += 1);
    for (glyph, holder) in glyphs.into_iter().zip(holders) {
        glyph.owner = match holder {
            Some(at) => {
                given[at] += 1;
                Some(pieces[at].runs.start + (given[at] - 1) * pieces[at].runs.len() / totals[at])
            }
            None if glyph.is_blank && stray.is_none() || !glyph.rect.overlaps(paper) => None,
            None => Some(*stray.get_or_insert_with(|| tree.add_stray_run(page))),
        };
    }

    let images: Vec<Rect> = paints.iter().filter(|paint| paint.has_image).map(|paint| paint.rect).collect();
    for paint in paints {
        let may_own = |at: usize| is_figure(at) || (pieces[at].kind == PieceKind::Formula && is_printed[at]);
        let holder = areas.iter().find(|&&(at, area)| may_own(at) && share(paint.rect, area) >= LEAST_SHARE_OF_PAINT);
        if let Some(&(at, _)) = holder {
            paint.owner = Some(pieces[at].runs.start);
            is_printed[at] = true;
        }
    }

    // A born-digital page keeps its text as it is. A tag that would be empty gets a blank to hold.
    let unprinted = pieces.into_iter().zip(is_printed).filter(|(_, is_printed)| !is_printed).map(|(piece, _)| piece);
    let is_pictured =
        |piece: &TaggedPiece| piece.rect.is_some_and(|rect| images.iter().any(|image| image.contains(rect.center())));
    let needed = |piece: TaggedPiece| match piece.kind {
        _ if !is_born_digital || is_pictured(&piece) => Some(piece),
        PieceKind::Word => None,
        _ => Some(TaggedPiece { text: String::new(), ..piece }),
    };
    unprinted.filter_map(needed).collect()
}

/// How much of `part`, which may be a line or a point, lies in `whole`.
fn share(part: Rect, whole: Rect) -> f64 {
    if !part.overlaps(whole) {
        return 0.0;
    }
    let part = part.inflate(0.01, 0.01);
    part.intersect(whole).area() / part.area()
}

fn distance(a: Rect, b: Rect) -> f64 {
    (a.x0 - b.x1).max(b.x0 - a.x1).max(0.0).hypot((a.y0 - b.y1).max(b.y0 - a.y1).max(0.0))
}
