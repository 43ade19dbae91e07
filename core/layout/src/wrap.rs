//! Text that runs round a figure or a note.

use mathlift_symbols::Rect;

use crate::line::{Line, Measure};

/// In ems: how far over and under an obstacle the lines make way for it.
const CLEARANCE: f32 = 1.0;

/// Parts the lines of a column where its width changes, and gives each stretch its own measure.
/// A paragraph carries on from one stretch to the next as it does from column to column.
pub fn stretches(lines: Vec<Line>, measure: &Measure, obstacles: &[Rect]) -> Vec<(Vec<Line>, Measure)> {
    let obstacle_of = |line: &Line| {
        obstacles.iter().position(|obstacle| {
            let is_in_column = obstacle.left < measure.right && obstacle.right > measure.left;
            let is_level = |other: &Line| obstacle.overlap_y(other.rect) > 0.0;
            let is_beside =
                obstacle.overlap_x(line.rect) < 0.0 && obstacle.overlap_y(line.rect) > -CLEARANCE * measure.em;
            // The last line of a paragraph over a figure is short as well.
            is_in_column && is_beside && lines.iter().filter(|other| is_level(other)).nth(1).is_some()
        })
    };
    let beside: Vec<Option<usize>> = lines.iter().map(obstacle_of).collect();
    let mut lines = lines.into_iter();
    let stretch = |same: &[Option<usize>]| {
        let own: Vec<Line> = lines.by_ref().take(same.len()).collect();
        let Some((obstacle, text)) = same[0].zip(Rect::around(own.iter().map(|line| line.rect))) else {
            return (own, *measure);
        };
        let is_on_right = obstacles[obstacle].centre_x() > text.centre_x();
        let room = obstacles[obstacle].grown(CLEARANCE * measure.em, 0.0);
        match is_on_right {
            true => (own, Measure { right: text.right.max(room.left - measure.em).min(measure.right), ..*measure }),
            false => (own, Measure { left: text.left, ..*measure }),
        }
    };
    beside.chunk_by(|a, b| a == b).map(stretch).collect()
}
