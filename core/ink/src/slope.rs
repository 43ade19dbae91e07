//! Turns writing level that runs uphill or down.

use crate::stroke::{Stroke, extent, usual_size};

/// In degrees either way.
const STEEPEST: i32 = 16;
/// The network is used to slopes up to this, and scripts can feign them.
const SLIGHT: i32 = 3;
/// In letters. Shorter writing does not show its slope.
const SHORTEST: f32 = 10.0;
const CLEARLY_SHARPER: f32 = 1.15;

/// `strokes` must be [`crate::stroke::evened`].
pub fn levelled(strokes: Vec<Stroke>) -> Vec<Stroke> {
    let (rect, unit) = (extent(&strokes), usual_size(strokes.iter().map(Stroke::rect)));
    let turned = |degrees: i32| {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        move |[x, y]: [f32; 2]| [x * cos + y * sin, y * cos - x * sin]
    };
    // Level lines heap their ink into the fewest rows.
    let sharpness = |degrees: i32| {
        let (turn, mut rows) = (turned(degrees), [0.0_f32; 1024]);
        for &point in strokes.iter().flat_map(|stroke| stroke.0.iter().step_by(2)) {
            rows[((turn(point)[1] * 4.0 / unit).floor() as i64).rem_euclid(1024) as usize] += 1.0;
        }
        (0..1024).map(|row| (rows[row] + rows[(row + 1) % 1024]).powi(2)).sum::<f32>()
    };
    if rect.width() < SHORTEST * unit {
        return strokes;
    }
    let scored = (-STEEPEST..=STEEPEST).map(|degrees| (sharpness(degrees), degrees));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((best, degrees)) if degrees.abs() > SLIGHT && best > CLEARLY_SHARPER * sharpness(0) => {
            strokes.iter().map(|stroke| stroke.mapped(turned(degrees))).collect()
        }
        _ => strokes,
    }
}
