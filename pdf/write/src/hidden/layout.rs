//! Sets pieces so that text extractors, which go by geometry, see the lines and words of the print.
//!
//! They join words into lines and paragraphs only where size and baseline agree. So both are kept
//! steady, and a word's box is made to fit its ink by the ascent and descent of its font instead.

use std::ops::Range;

use super::placing::{Placed, continues_line};
use crate::structure::{PieceKind, RunId};

// Lengths in ems.
const NARROWEST_SPACE: f64 = 0.15;
/// Poppler may take a wider gap for the gutter between two columns.
const WIDEST_SPACE: f64 = 0.65;
/// A smaller change of baseline from one word to the next is noise.
const BASELINE_STEP: f64 = 0.12;
/// Poppler breaks a line whose baseline drifts by half an em.
const MOST_DRIFT: f64 = 0.4;

/// How much of its own width a word may grow by, on each side, to narrow a gap.
const MOST_STRETCH: f64 = 0.15;
/// A line whose size is within these ratios of the page's usual one is given that.
const USUAL_SIZES: Range<f64> = 0.7..1.3;
/// How many words on each side help to tell a word's baseline.
const NEIGHBOURS: usize = 3;

/// A piece, ready to be written. Lengths are in points, and y runs downward.
pub struct Setting {
    pub text: String,
    pub runs: Range<RunId>,
    pub ends_with_space: bool,
    pub left: f64,
    pub width: f64,
    pub baseline: f64,
    pub size: f64,
    /// In ems.
    pub ascent: f64,
    pub descent: f64,
}

/// `slope` is how far the lines fall for each point that they run.
pub fn set(pieces: &[Placed], slope: f64) -> Vec<Setting> {
    let usual_size = low_median(pieces.iter().filter_map(|placed| type_size(placed, slope)));
    let same_line = |placed: &Placed, next: &Placed| {
        let (low, high) = (placed.rect.height().min(next.rect.height()), placed.rect.height().max(next.rect.height()));
        // A comma or a dash may share no height with the word after it.
        let slack = if low < 0.5 * high { low } else { 0.0 };
        continues_line(placed.rect.inflate(0.0, slack), next.rect.inflate(0.0, slack))
    };
    pieces.chunk_by(same_line).flat_map(|line| set_line(line, usual_size, slope)).collect()
}

fn set_line(line: &[Placed], usual_size: Option<f64>, slope: f64) -> Vec<Setting> {
    let tallest = line.iter().map(|placed| placed.rect.height()).fold(0.5, f64::max);
    let size = match (low_median(line.iter().filter_map(|placed| type_size(placed, slope))), usual_size) {
        (Some(own), Some(usual)) if USUAL_SIZES.contains(&(own / usual)) => usual,
        (Some(own), _) => own,
        (None, Some(usual)) if line.iter().any(|placed| placed.is_inked) => usual,
        (None, _) => tallest.min(usual_size.unwrap_or(12.0)),
    };
    let baselines = baselines(line, size, slope);
    let level = baselines.iter().copied().fold(f64::INFINITY, f64::min) + MOST_DRIFT * size;
    let spans = spans(line, size);
    let set_piece = |(at, placed): (usize, &Placed)| {
        let Placed { piece, rect, .. } = placed;
        // A box always takes in its baseline, so a word's cannot be far outside its ink.
        let lowest = if reach(placed).is_some() { rect.y1 + BASELINE_STEP / 3.0 * size } else { f64::INFINITY };
        let baseline = baselines[at].min(level.max(rect.y0)).min(lowest);
        let (left, right) = spans[at];
        Setting {
            text: piece.text.clone(),
            runs: piece.runs.clone(),
            ends_with_space: piece.space_after || piece.text.is_empty(),
            left,
            width: (right - left).max(rect.width() / 2.0).max(0.1),
            baseline,
            size,
            ascent: (baseline - rect.y0) / size,
            descent: (rect.y1 - baseline) / size,
        }
    };
    line.iter().enumerate().map(set_piece).collect()
}

/// The left and right of each piece: those of its ink, but for keeping each gap clearly a space or clearly none.
fn spans(line: &[Placed], size: f64) -> Vec<(f64, f64)> {
    let mut spans: Vec<(f64, f64)> = line.iter().map(|placed| (placed.rect.x0, placed.rect.x1)).collect();
    let give = |placed: &Placed| match placed.piece.kind {
        PieceKind::Word if placed.piece.text.contains(char::is_alphanumeric) => MOST_STRETCH * placed.rect.width(),
        _ => size,
    };
    for (at, pair) in line.windows(2).enumerate() {
        let (gap, left_give, right_give) = (pair[1].rect.x0 - pair[0].rect.x1, give(&pair[0]), give(&pair[1]));
        let wanted =
            if pair[0].piece.space_after { gap.clamp(NARROWEST_SPACE * size, WIDEST_SPACE * size) } else { 0.0 };
        let excess = gap - wanted;
        if gap < -pair[0].rect.width() / 2.0 && -excess < pair[1].rect.width() {
            // The second box takes in the first, as a word's may its note mark.
            spans[at + 1].0 -= excess;
        } else if excess < 0.0 {
            spans[at].1 += excess;
        } else if excess <= left_give + right_give || (!pair[0].piece.space_after && gap < size) {
            let left_share = excess * left_give / (left_give + right_give).max(f64::EPSILON);
            spans[at].1 += left_share;
            spans[at + 1].0 -= excess - left_share;
        }
    }
    spans
}

/// One for each piece. They follow a line that leans or curls, in steps.
fn baselines(line: &[Placed], size: f64, slope: f64) -> Vec<f64> {
    // Each is carried along the slope to x = 0, where they can be compared.
    let told = |placed: &Placed| {
        let (_, depth) = reach(placed)?;
        Some(placed.rect.y1 - slope.abs() * placed.rect.width() / 2.0 - depth * size - slope * placed.rect.center().x)
    };
    let guessed = |placed: &Placed| placed.rect.center().y + 0.25 * size - slope * placed.rect.center().x;
    let of_line = low_median(line.iter().filter_map(told)).or(low_median(line.iter().map(guessed))).unwrap_or_default();
    let mut last = f64::INFINITY;
    let of_piece = |at: usize| {
        let near = &line[at.saturating_sub(NEIGHBOURS)..line.len().min(at + NEIGHBOURS + 1)];
        let own = low_median(near.iter().filter_map(told)).unwrap_or(of_line) + slope * line[at].rect.center().x;
        if (own - last).abs() > BASELINE_STEP * size {
            last = own;
        }
        last
    };
    (0..line.len()).map(of_piece).collect()
}

fn type_size(placed: &Placed, slope: f64) -> Option<f64> {
    let (height, depth) = reach(placed)?;
    let ink = placed.rect.height();
    Some(((ink - slope.abs() * placed.rect.width()).max(ink / 2.0) / (height + depth)).max(0.5))
}

/// How far, in ems, the letters of a word reach above and below the baseline in most typefaces.
fn reach(placed: &Placed) -> Option<(f64, f64)> {
    let text = &placed.piece.text;
    if !placed.is_inked || placed.piece.kind != PieceKind::Word || !text.contains(char::is_alphanumeric) {
        return None;
    }
    let of_character = |character: char| match character {
        '(' | ')' | '[' | ']' | '{' | '}' | '/' | '|' => (0.72, 0.22),
        'j' | 'Q' => (0.68, 0.2),
        'g' | 'p' | 'q' | 'y' => (0.46, 0.21),
        ',' | ';' => (0.46, 0.15),
        't' => (0.6, 0.0),
        _ if "acemnorsuvwxz.:-–—".contains(character) => (0.46, 0.0),
        _ => (0.69, 0.0),
    };
    text.chars().map(of_character).reduce(|a: (f64, f64), b| (a.0.max(b.0), a.1.max(b.1)))
}

/// Of two middle values, the smaller.
fn low_median(values: impl Iterator<Item = f64>) -> Option<f64> {
    mathlift_symbols::median(values.map(|value| -value)).map(|negated| -negated)
}
