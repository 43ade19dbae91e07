//! Finds strokes in an image: the branches of its skeleton, joined where one runs straight on into another.
//!
//! Too many strokes do no harm, since they are grouped afterwards. One stroke through two symbols does.

use std::collections::HashMap;

use mathlift_scan::Plane;

use crate::sets::Sets;
use crate::skeleton::skeleton;
use crate::stroke::{Point, Stroke, distance};

/// Strokes are traced within this darkness.
const EDGE: u8 = 120;
/// The cosine of the sharpest turn that the pen is supposed to make at a crossing.
const STRAIGHT: f32 = 0.94;
/// More branches than this meet only in a blot.
const MOST_AT_A_CROSSING: usize = 8;

/// Branch `n` has the ends `2n` and `2n + 1`.
type End = usize;

pub fn trace(image: &Plane, pen_width: f32) -> Vec<Stroke> {
    let branches: Vec<Stroke> = skeleton(image, EDGE).into_iter().map(Stroke).collect();
    let (crossings, is_kept) = crossings(&branches, pen_width);
    let mut strokes = Vec::new();
    let mut partners: Vec<Option<End>> = vec![None; 2 * branches.len()];
    for crossing in crossings {
        let ends: Vec<End> = crossing.iter().copied().filter(|end| is_kept[end / 2]).collect();
        if ends.is_empty() {
            strokes.push(Stroke(vec![branches[crossing[0] / 2].ends()[crossing[0] % 2]]));
        }
        for (a, b) in pairs(&ends, |end| heading(&branches[end / 2], end, pen_width)) {
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
    }

    let mut is_left = is_kept;
    let (free, in_rings): (Vec<End>, Vec<End>) = (0..partners.len()).partition(|&end| partners[end].is_none());
    for start in free.into_iter().chain(in_rings) {
        let (mut points, mut next) = (Vec::new(), Some(start));
        while let Some(end) = next.filter(|end| std::mem::take(&mut is_left[end / 2])) {
            let branch = branches[end / 2].0.iter();
            if end % 2 == 0 {
                points.extend(branch)
            } else {
                points.extend(branch.rev())
            }
            next = partners[end ^ 1];
        }
        strokes.extend((!points.is_empty()).then(|| Stroke(points).smoothed()));
    }
    strokes
}

/// The ends that meet at each place, and which branches are more than a side effect of thinning.
fn crossings(branches: &[Stroke], pen_width: f32) -> (Vec<Vec<End>>, Vec<bool>) {
    let place = |end: End| branches[end / 2].ends()[end % 2].map(f32::to_bits);
    let (mut crossings, mut first_at) = (Sets::new(2 * branches.len()), HashMap::new());
    let mut is_crossing = vec![false; 2 * branches.len()];
    for end in 0..2 * branches.len() {
        let first = *first_at.entry(place(end)).or_insert(end);
        if crossings.join(first, end) {
            (is_crossing[first], is_crossing[end]) = (true, true);
        }
    }
    let mut is_kept = vec![true; branches.len()];
    for (at, branch) in branches.iter().enumerate() {
        // Thinning makes two forks of one crossing, and grows spurs on corners.
        let longest_false = match (is_crossing[2 * at], is_crossing[2 * at + 1]) {
            (true, true) => 1.2 * pen_width + 1.0,
            (false, false) => 0.0,
            _ => 0.8 * pen_width + 1.0,
        };
        if branch.length() < longest_false {
            is_kept[at] = false;
            crossings.join(2 * at, 2 * at + 1);
        }
    }
    (crossings.into_lists(), is_kept)
}

/// The direction in which a branch leaves its end.
fn heading(branch: &Stroke, end: End, pen_width: f32) -> Point {
    let last = branch.0.len() - 1;
    let along = |steps: f32| (steps as usize).min(last);
    let [near, far] = [along(0.5 * pen_width).min(last / 3), along(2.0 * pen_width + 4.0)]
        .map(|steps| branch.0[if end.is_multiple_of(2) { steps } else { last - steps }]);
    [0, 1].map(|axis| (far[axis] - near[axis]) / distance(near, far).max(0.1))
}

/// The ends at one crossing that continue each other, straightest first.
fn pairs(ends: &[End], heading: impl Fn(End) -> Point) -> Vec<(End, End)> {
    match ends {
        [a, b] => return vec![(*a, *b)],
        _ if ends.len() > MOST_AT_A_CROSSING => return Vec::new(),
        _ => {}
    }
    let straightness = |a: Point, b: Point| -(a[0] * b[0] + a[1] * b[1]);
    let mut choices: Vec<(f32, End, End)> = (0..ends.len())
        .flat_map(|at| ends[..at].iter().map(move |&other| (ends[at], other)))
        .map(|(a, b)| (straightness(heading(a), heading(b)), a, b))
        .filter(|choice| choice.0 > STRAIGHT)
        .collect();
    choices.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut chosen: Vec<(End, End)> = Vec::new();
    for (_, a, b) in choices {
        if chosen.iter().all(|&(c, d)| ![c, d].contains(&a) && ![c, d].contains(&b)) {
            chosen.push((a, b));
        }
    }
    chosen
}
