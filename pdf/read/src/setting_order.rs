//! Equation editors draw a formula font by font, or from right to left. Such stretches are put in the order in which
//! they would be written, since blanks between words are measured from each piece to the next.

use std::ops::Range;

use mathlift_symbols::Rect;

use crate::type_piece::TypePiece;

/// The pieces of one formula are drawn no further apart than this many pieces.
const FARTHEST_BACK: usize = 48;
/// In ems: how far the pen may go back within a formula, and the widest blank within a number or a word.
const LONGEST_RETURN: f32 = 15.0;
const WIDEST_BLANK: f32 = 0.3;
const SAME_WORD: f32 = 0.1;
/// In ems: baselines that differ by less are one, and ink that is no further apart from top to bottom is of one line.
const SAME_BASELINE: f32 = 0.05;
const SAME_LINE: f32 = 0.12;

fn is_level(a: &TypePiece, b: &TypePiece) -> bool {
    (a.glyph.baseline - b.glyph.baseline).abs() < SAME_BASELINE * a.glyph.size
}

fn extent(pieces: &[TypePiece]) -> Rect {
    Rect::around(pieces.iter().map(|piece| piece.glyph.rect)).unwrap_or_default()
}

/// The stretches in which the pen goes back along a baseline that it has already written on.
fn scrambled(pieces: &[TypePiece]) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for (at, pair) in (1..).zip(pieces.windows(2)) {
        let piece = &pair[1];
        let is_in_stretch = stretches.last().is_some_and(|last| last.end + 3 > at);
        if !is_in_stretch && piece.start > pair[0].start && is_level(piece, &pair[0]) {
            continue;
        }
        let lies_ahead = |earlier: &TypePiece| {
            let back = (earlier.start - piece.glyph.rect.right) / piece.glyph.size;
            (-0.05..LONGEST_RETURN).contains(&back) && earlier.start > piece.start && is_level(piece, earlier)
        };
        if let Some(mut start) = (at.saturating_sub(FARTHEST_BACK)..at).find(|&earlier| lies_ahead(&pieces[earlier])) {
            while let Some(last) = stretches.pop_if(|last| last.end > start) {
                start = start.min(last.start);
            }
            stretches.push(start..at + 1);
        }
    }
    stretches
}

pub fn restore(pieces: &mut [TypePiece]) {
    let mut done = 0;
    for Range { start, mut end } in scrambled(pieces) {
        let mut start = start.max(done);
        // Scripts and fences of the formula may come before or after the pieces that gave it away.
        let area = extent(&pieces[start.min(end)..end]);
        let is_within = |piece: &TypePiece| {
            area.grown(0.7 * piece.glyph.size, 0.7 * piece.glyph.size).holds_centre_of(piece.glyph.rect)
        };
        let (first, last) = (start, end);
        start -= pieces[done..start].iter().rev().take_while(|piece| is_within(piece)).count();
        end += pieces[end..].iter().take_while(|piece| is_within(piece)).count();
        // A word that only begins or ends near the formula stays whole.
        let is_in_word = |at: usize| matches!(pieces.get(at.wrapping_sub(1)..=at), Some([a, b]) if is_level(a, b) && (b.start - a.end).abs() < SAME_WORD * a.glyph.size);
        start += (start..first).take_while(|&at| is_in_word(at)).count();
        end -= (last + 1..=end).rev().take_while(|&at| is_in_word(at)).count();
        if start < end {
            sort_lines(&mut pieces[start..end]);
            done = end;
        }
    }
}

fn sort_lines(pieces: &mut [TypePiece]) {
    pieces.sort_by(|a, b| a.glyph.rect.top.total_cmp(&b.glyph.rect.top));
    let mut bottom = f32::MIN;
    let is_same_line = |above: &TypePiece, piece: &TypePiece| {
        bottom = bottom.max(above.glyph.rect.bottom);
        piece.glyph.rect.top - bottom < SAME_LINE * piece.glyph.size
    };
    pieces.chunk_by_mut(is_same_line).for_each(sort_line);
}

/// From left to right, but a numerator or a script stays whole.
fn sort_line(line: &mut [TypePiece]) {
    line.sort_by(|a, b| a.start.total_cmp(&b.start));
    let mut runs: Vec<Vec<TypePiece>> = Vec::new();
    for piece in line.iter() {
        let goes_on = |run: &&mut Vec<TypePiece>| {
            run.last()
                .is_some_and(|last| is_level(last, piece) && piece.start - last.end < WIDEST_BLANK * piece.glyph.size)
        };
        match runs.iter_mut().rev().take(FARTHEST_BACK).find(goes_on) {
            Some(run) => run.push(piece.clone()),
            None => runs.push(vec![piece.clone()]),
        }
    }
    line.iter_mut().zip(runs.into_iter().flatten()).for_each(|(place, piece)| *place = piece);
}
