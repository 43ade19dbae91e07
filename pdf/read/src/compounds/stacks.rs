//! Tall fences and columns of dots, whose pieces stand one over another. Lengths are in ems.

use kurbo::{BezPath, Point, Shape};
use mathlift_scan::ModelError;
use mathlift_symbols::Rect;

use super::parts::{Parts, Whole, look_up, outline};
use crate::type_piece::TypePiece;

/// The named pieces of tall brackets, and those of them that are a plain bar.
const BRACKET_PIECES: &str = "⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭⌠⎮⌡⏐";
pub const STRAIGHT_PIECES: &str = "⎜⎟⎢⎥⎪⏐";
/// In each triple, the first two are the ends of the third.
const BRACKETS: &str = "⎛⎝( ⎞⎠) ⎡⎣[ ⎤⎦] ⎡⎢⌈ ⎤⎥⌉ ⎢⎣⌊ ⎥⎦⌋ ⎧⎩{ ⎫⎭} ⌠⌡∫";
/// The pieces of one fence start at the same place, to within this, and leave no wider seam.
const SAME_START: f32 = 0.03;
const WIDEST_SEAM: f32 = 0.05;
/// A piece is at least so tall, and a nameless one that is drawn out of turn is as tall as a line.
const LOWEST_PIECE: f32 = 0.25;
const LOWEST_LOOSE_PIECE: f32 = 0.9;
/// Pieces whose baselines are closer are printed over each other, not stacked.
const LEAST_STEP: f32 = 0.04;
/// A wider bar is a double one.
const WIDEST_BAR: f32 = 0.16;
/// How far each of three dots lies below or above the last, and how much the steps may differ.
const DOT_STEPS: std::ops::Range<f32> = 0.15..0.55;
const EVEN_STEP: f32 = 0.05;

/// The reader sees a tall fence much reduced, but its exact outline shows whether the stem runs straight to both ends.
fn possible_fences(outline: &BezPath) -> &'static str {
    let ink = outline.bounding_box();
    let is_inked = |x: f64, y: f64| outline.contains(Point::new(x, y));
    let across = (0..100).map(|step| ink.x0 + ink.width() * (f64::from(step) + 0.5) / 100.0);
    let stem: Vec<f64> = across.filter(|&x| is_inked(x, ink.y0 + 0.4 * ink.height())).collect();
    let middle = stem.get(stem.len() / 2).copied().unwrap_or(ink.x0);
    let is_in_centre = (middle - ink.center().x).abs() < 0.1 * ink.width();
    match [ink.y0 + 0.1, ink.y1 - 0.1].map(|y| is_inked(middle, y)) {
        [true, true] if is_in_centre && stem.len() < 30 => "↑↓↕",
        [true, true] => "[]⌊⌋⌈⌉|‖⇑⇓√",
        [false, false] => "(){}∫⇑⇓",
        _ => "()[]{}⌊⌋⌈⌉|‖√∫↑↓↕⇑⇓",
    }
}

/// MathType draws the pieces of two brackets by turns, and in no order. Each bracket's are brought together, from
/// the top down.
pub fn with_stacks_together(parts: &Parts, mut pieces: Vec<TypePiece>) -> Vec<TypePiece> {
    const FARTHEST_AHEAD: usize = 60;
    let may_be_part = |piece: &TypePiece| {
        piece.is_math_font
            && (piece.is_one_of(BRACKET_PIECES)
                || (piece.is_by_shape && piece.glyph.rect.height() > LOWEST_LOOSE_PIECE * piece.glyph.size))
    };
    let mut start = 0;
    while start < pieces.len() {
        let (mut end, mut whole) = (start + 1, pieces[start].glyph.rect);
        let joins = |first: &TypePiece, piece: &TypePiece, whole: Rect| {
            may_be_part(piece)
                && (piece.start - first.start).abs() < SAME_START * first.glyph.size
                && piece.glyph.rect.overlap_y(whole) > -WIDEST_SEAM / 2.0 * first.glyph.size
                && parts.same_font(first, piece)
        };
        while may_be_part(&pieces[start])
            && let Some(ahead) =
                pieces[end..].iter().take(FARTHEST_AHEAD).position(|piece| joins(&pieces[start], piece, whole))
        {
            pieces[end..=end + ahead].rotate_right(1);
            (whole, end) = (whole.union(pieces[end].glyph.rect), end + 1);
        }
        pieces[start..end].sort_by(|a, b| a.glyph.rect.top.total_cmp(&b.glyph.rect.top));
        start = end;
    }
    pieces
}

/// Pieces that stand one on another.
pub fn tall_fence(parts: &mut Parts, pieces: &[TypePiece]) -> Result<Option<Whole>, ModelError> {
    let stands_on = |pair: &&[TypePiece]| {
        let (a, b, size) = (&pair[0], &pair[1], pair[0].glyph.size);
        (a.start - b.start).abs() < SAME_START * size
            && (a.is_math_font || (a.is_by_shape && b.is_by_shape) || a.is_one_of(BRACKET_PIECES))
            && parts.same_font(a, b)
            && a.glyph.rect.overlap_y(b.glyph.rect) > -WIDEST_SEAM * size
            && ((a.glyph.baseline - b.glyph.baseline).abs() > LEAST_STEP * size || b.is_one_of(BRACKET_PIECES))
            && a.glyph.rect.height().min(b.glyph.rect.height()) > LOWEST_PIECE * size
    };
    let stack: Vec<&TypePiece> = pieces[..1 + pieces.windows(2).take_while(stands_on).count()].iter().collect();
    if stack.len() < 2 {
        return Ok(None);
    }
    let (width, size) = (stack[0].glyph.rect.width(), stack[0].glyph.size);
    if stack.iter().all(|piece| parts.drawn[piece.parts[0]].design.key == parts.drawn[stack[0].parts[0]].design.key) {
        return Ok(Some(Whole::sure(stack.len(), if width < WIDEST_BAR * size { '|' } else { '‖' })));
    }
    if let Some(named) = look_up(BRACKETS, &[stack[0].glyph.character, stack[stack.len() - 1].glyph.character]) {
        return Ok(Some(Whole::sure(stack.len(), named)));
    }
    let possible = possible_fences(&outline(parts.drawn, &stack));
    let found = parts.by_shape(&stack, |character| possible.contains(character))?;
    let (character, certainty) = found.unwrap_or(('|', 0.0));
    Ok(Some(Whole { count: stack.len(), character, certainty }))
}

/// Three dots in a column or on a slant.
pub fn dots(pieces: &[TypePiece]) -> Option<Whole> {
    let [a, b, c] = pieces.first_chunk::<3>().filter(|three| three.iter().all(|piece| piece.is_one_of(".")))?;
    let step = |from: &TypePiece, to: &TypePiece| {
        ((to.start - from.start) / from.glyph.size, (to.glyph.baseline - from.glyph.baseline) / from.glyph.size)
    };
    let ((across, down), next) = (step(a, b), step(b, c));
    let is_even =
        (across - next.0).abs() < EVEN_STEP && (down - next.1).abs() < EVEN_STEP && DOT_STEPS.contains(&down.abs());
    let slanted = if down > 0.0 { '⋱' } else { '⋰' };
    is_even.then(|| Whole::sure(3, if across.abs() < EVEN_STEP { '⋮' } else { slanted }))
}
