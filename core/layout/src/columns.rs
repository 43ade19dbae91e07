//! Cuts a page into columns, in reading order.

use std::ops::Range;

use mathlift_symbols::Rect;

/// The narrowest blank between columns, and the narrowest column, in ems.
const GUTTER: f32 = 0.75;
const COLUMN: f32 = 8.0;
const OVERHANG: f32 = 0.7;
/// Each side of a gutter has at least this many letters of prose.
const FEWEST_LETTERS: usize = 70;

/// A glyph or a figure.
#[derive(Clone, Copy)]
pub struct Piece {
    pub number: usize,
    pub rect: Rect,
    pub is_prose: bool,
}

pub fn columns(mut pieces: Vec<Piece>, em: f32) -> Vec<Vec<Piece>> {
    pieces.sort_by(|a, b| a.rect.top.total_cmp(&b.rect.top));
    let Some((stretch, x)) = best_gutter(&pieces, em) else {
        return if pieces.is_empty() { Vec::new() } else { vec![pieces] };
    };
    let below = pieces.split_off(stretch.end);
    let (left, right) = pieces.split_off(stretch.start).into_iter().partition(|piece| piece.rect.centre_x() < x);
    [pieces, left, right, below].into_iter().flat_map(|part| columns(part, em)).collect()
}

/// Stretches of `pieces`, which are sorted from the top, with blank paper right across between them.
fn slabs(pieces: &[Piece]) -> Vec<Range<usize>> {
    let (mut slabs, mut bottom): (Vec<Range<usize>>, f32) = (Vec::new(), f32::MIN);
    for (at, piece) in pieces.iter().enumerate() {
        match slabs.last_mut() {
            Some(slab) if piece.rect.top < bottom => slab.end = at + 1,
            _ => slabs.push(at..at + 1),
        }
        bottom = bottom.max(piece.rect.bottom);
    }
    slabs
}

/// The stretch of pieces that has the most prose on both sides of one blank, and where that blank is.
fn best_gutter(pieces: &[Piece], em: f32) -> Option<(Range<usize>, f32)> {
    let area = Rect::around(pieces.iter().map(|piece| piece.rect)).filter(|area| area.width() > 2.0 * COLUMN * em)?;
    let step = (0.125 * em).max(area.width() / 2000.0);
    let (slabs, steps) = (slabs(pieces), (area.width() / step) as usize + 1);
    let blocked = |slab: &Range<usize>| {
        let mut blocked = vec![false; steps];
        for rect in pieces[slab.clone()].iter().map(|piece| piece.rect.grown(GUTTER * em / 2.0, 0.0)) {
            let [from, to] = [rect.left, rect.right].map(|x| (((x - area.left) / step).ceil() as usize).min(steps));
            blocked[from..to].fill(true);
        }
        // A line that only sticks out a little into the gutter does not end it.
        if let Some(last) = blocked.iter().rposition(|&is_blocked| is_blocked) {
            blocked[last.saturating_sub((OVERHANG * em / step) as usize)..].fill(false);
        }
        blocked
    };
    let blocked: Vec<Vec<bool>> = slabs.iter().map(blocked).collect();

    let mut best: Option<(usize, Range<usize>, f32)> = None;
    let margin = (COLUMN * em / step) as usize;
    let ends_stretch = |slab: usize, at: usize| blocked.get(slab).is_none_or(|slab| slab[at]);
    for at in margin..steps.saturating_sub(margin) {
        let (x, mut start) = (area.left + at as f32 * step, 0);
        for end in (0..=slabs.len()).filter(|&end| ends_stretch(end, at)) {
            let stretch = (start < end)
                .then(|| slabs[start].start..slabs[end - 1].end)
                .filter(|stretch| stretch.len() > 2 * FEWEST_LETTERS);
            let score = stretch.as_ref().and_then(|stretch| score(&pieces[stretch.clone()], x, em));
            if let (Some(stretch), Some(score)) = (stretch, score)
                && best.as_ref().is_none_or(|(most, ..)| score >= *most)
            {
                best = Some((score, stretch, x));
            }
            start = end + 1;
        }
    }
    best.map(|(_, stretch, x)| (stretch, x))
}

fn score(pieces: &[Piece], x: f32, em: f32) -> Option<usize> {
    let side = |is_left: bool| pieces.iter().filter(move |piece| (piece.rect.centre_x() < x) == is_left);
    let [left, right] = [true, false].map(|is_left| {
        let prose = || side(is_left).filter(|piece| piece.is_prose);
        let is_wide = Rect::around(prose().map(|piece| piece.rect))
            .is_some_and(|area| area.width() > COLUMN * em && area.height() > 3.0 * em);
        if is_wide { prose().count() } else { 0 }
    });
    // A column of nothing but formulas or a figure still counts beside a long one of prose.
    let is_beside_long = left.max(right) > 8 * FEWEST_LETTERS
        && [true, false].into_iter().all(|is_left| {
            Rect::around(side(is_left).map(|piece| piece.rect)).is_some_and(|area| area.width() > 1.5 * COLUMN * em)
        });
    (left.min(right) >= FEWEST_LETTERS || is_beside_long).then_some(left + right)
}
