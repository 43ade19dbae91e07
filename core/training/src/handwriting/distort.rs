//! Changes that leave a formula's reading as it is.

use fastrand::Rng;
use mathlift_ink::stroke::{Stroke, extent};
use mathlift_ink::tree::{Relation, Step};

use super::written::{Written, move_points};
use crate::chance::Chance;

pub fn distort(written: &mut Written, rng: &mut Rng) {
    if rng.chance(0.5) {
        loosen_scripts(written, rng);
    }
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

/// Many writers show a script more by its size than by its place, and let a long one drift back to the line.
fn loosen_scripts(written: &mut Written, rng: &mut Rng) {
    let (laxity, mut open) = (rng.between(0.0, 0.55), Vec::<Vec<usize>>::new());
    for step in written.tree.walk() {
        match step {
            Step::Open(_) => open.push(Vec::new()),
            Step::Symbol(symbol) => open.iter_mut().for_each(|part| part.push(symbol)),
            Step::Close => {
                let part = open.pop().unwrap_or_default();
                let Some((base, Relation::Below | Relation::Above)) = written.tree.links[part[0]] else { continue };
                let (base, own) =
                    (extent(&written.symbols[base]), extent(part.iter().flat_map(|&at| &written.symbols[at])));
                if own.overlap_x(base) > 0.25 * own.width().min(base.width()) {
                    continue;
                }
                let back = (base.centre_y() - own.centre_y()).clamp(-0.8, 0.8);
                let (shift, drift) =
                    (laxity * rng.between(0.3, 1.0), if part.len() > 1 { rng.between(-0.1, 0.35) } else { 0.0 });
                let scale = rng.between(1.0 - 0.5 * laxity, 1.03);
                for &symbol in &part {
                    move_points(&mut written.symbols[symbol], |[x, y]| {
                        let along = (x - own.left) / own.width().max(0.1) - 0.3;
                        [
                            own.left + (x - own.left) * scale,
                            own.centre_y() + (y - own.centre_y()) * scale + back * (shift + drift * along),
                        ]
                    });
                }
            }
        }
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
