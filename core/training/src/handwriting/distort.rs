//! Changes that leave a formula's reading as it is.

use fastrand::Rng;
use mathlift_ink::stroke::{Stroke, extent};

use super::written::{Written, move_points};
use crate::chance::Chance;

pub fn distort(written: &mut Written, rng: &mut Rng) {
    let strength = rng.between(0.3, 1.3);
    for symbol in &mut written.symbols {
        bend(symbol, strength, rng);
        if symbol.len() > 1 {
            symbol.chunks_mut(1).for_each(|stroke| bend(stroke, 0.4 * strength, rng));
        }
    }
    let (slant, slope, width) = (rng.around_zero(0.14), rng.around_zero(0.035), rng.around_zero(0.15).exp());
    written.map(|[x, y]| [(x - slant * y) * width, y + slope * x]);
    if rng.chance(0.15) {
        let grain = rng.between(0.02, 0.06);
        written.map(|point| point.map(|value| (value / grain).round() * grain));
    }
}

fn bend(strokes: &mut [Stroke], strength: f32, rng: &mut Rng) {
    let rect = extent(&*strokes);
    // Long bars and signs must stay where they are.
    let (size, restraint) = (rect.length().clamp(0.05, 1.2), strength * (1.3 / rect.length()).min(1.0));
    let mut random = |deviation: f32| rng.around_zero(deviation * restraint);
    let (scale, turn) = (random(0.07), random(0.07));
    let matrix = [[1.0 + scale + random(0.08), random(0.08) - turn], [turn, 1.0 + scale + random(0.06)]];
    let shift = [random(0.04) * size, random(0.04) * size];
    let waves = [0, 1].map(|_| [random(0.04) * size, random(3.5) / size, random(3.5) / size, random(4.0)]);
    move_points(strokes, |point| {
        let (x, y) = (point[0] - rect.centre_x(), point[1] - rect.centre_y());
        [0, 1].map(|axis| {
            let ([height, across, down, phase], [a, b]) = (waves[axis], matrix[axis]);
            [rect.centre_x(), rect.centre_y()][axis]
                + shift[axis]
                + a * x
                + b * y
                + height * (across * x + down * y + phase).sin()
        })
    });
}
