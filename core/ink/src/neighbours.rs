//! Which marks may belong together or be parent and child: those in sight of each other, and the nearest.

use mathlift_symbols::Rect;

use crate::stroke::Point;

/// With the mark itself.
pub const MOST_NEIGHBOURS: usize = 20;
/// Only so many of the nearest marks are considered at all.
const HORIZON: usize = 80;
const TOUCHING: usize = 8;
/// The slopes of the lines of sight. They go left, where a symbol's parent mostly is.
const SLOPES: [f32; 9] = [0.0, -0.12, 0.12, -0.3, 0.3, -0.6, 0.6, -1.3, 1.3];

/// Each list starts with the mark itself. `slack` widens flat boxes, so that they can be seen.
pub fn neighbours(boxes: &[Rect], slack: f32) -> Vec<Vec<usize>> {
    (0..boxes.len()).map(|mark| neighbours_of(mark, boxes, slack)).collect()
}

fn neighbours_of(mark: usize, boxes: &[Rect], slack: f32) -> Vec<usize> {
    let own = boxes[mark];
    let eye = Rect::new(own.left, own.centre_y(), own.left, own.centre_y());
    let by_cost = |a: &(f32, usize), b: &(f32, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    let remoteness = |other: Rect| gap(eye, other, 2.0) * if other.left > own.left { 2.0 } else { 1.0 };
    let mut near: Vec<(f32, usize)> = boxes.iter().map(|&other| remoteness(other)).zip(0..).collect();
    if near.len() > HORIZON {
        near.select_nth_unstable_by(HORIZON, by_cost);
        near.truncate(HORIZON);
    }
    near.retain(|&(_, other)| other != mark);
    near.sort_by(by_cost);

    let others = || near.iter().map(|&(_, other)| other);
    let mut touching: Vec<(f32, usize)> = others().map(|other| (gap(own, boxes[other], 1.0), other)).collect();
    touching.sort_by(by_cost);
    let seen = SLOPES.iter().filter_map(|&slope| {
        let reach = |other: usize| Some((reach([eye.left, eye.top], slope, boxes[other].grown(0.0, slack))?, other));
        others().filter_map(reach).min_by(by_cost)
    });
    let mut chosen = vec![mark];
    for other in touching.into_iter().take(TOUCHING).chain(seen).map(|(_, other)| other).chain(others()) {
        if chosen.len() < MOST_NEIGHBOURS && !chosen.contains(&other) {
            chosen.push(other);
        }
    }
    chosen
}

fn gap(a: Rect, b: Rect, upright_weight: f32) -> f32 {
    (a.overlap_x(b).min(0.0).powi(2) + (upright_weight * a.overlap_y(b).min(0.0)).powi(2)).sqrt()
}

/// How far to the left a line of sight goes before it meets `target`, if it does.
fn reach([x, y]: Point, slope: f32, target: Rect) -> Option<f32> {
    let (nearest, furthest) = ((x - target.right).max(0.0), x - target.left);
    let [entry, exit] = [nearest, furthest].map(|across| y + slope * across);
    (furthest > 0.0 && entry.min(exit) <= target.bottom && entry.max(exit) >= target.top).then_some(nearest)
}
