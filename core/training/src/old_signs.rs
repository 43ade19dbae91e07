//! Signs as metal type and typewriters had them, in forms that no font on the computer has.

use fastrand::Rng;

use crate::chance::Chance;
use crate::typeface::Shape;

type Point = (f32, f32);

/// A straight stroke. Every one winds the same way, so that strokes which cross do not cancel.
fn stroke(from: Point, to: Point, width: f32) -> Vec<Point> {
    let scale = width / 2.0 / (to.0 - from.0).hypot(to.1 - from.1);
    let (x, y) = ((from.1 - to.1) * scale, (to.0 - from.0) * scale);
    vec![(from.0 + x, from.1 + y), (to.0 + x, to.1 + y), (to.0 - x, to.1 - y), (from.0 - x, from.1 - y)]
}

/// A sign of straight strokes, if `character` is one that is drawn here.
pub fn sign(character: char, rng: &mut Rng) -> Option<Shape> {
    // Lines in a unit square, then its width, its height, and the height of its middle above the baseline.
    let (wide, axis) = (rng.between(0.5, 0.95), rng.between(0.22, 0.33));
    let level = |y: f32| vec![(0.0, y), (1.0, y)];
    let wedge = |left: f32, right: f32, bottom: f32| vec![(right, 0.0), (left, bottom / 2.0), (right, bottom)];
    let (lines, width, height, middle) = match character {
        '≦' | '≧' => {
            let bottom = rng.between(0.5, 0.66);
            (vec![wedge(0.0, 1.0, bottom), level(0.5 + bottom / 2.0), level(1.0)], wide, rng.between(0.55, 0.8), axis)
        }
        '≤' | '≥' => {
            (vec![wedge(0.0, 1.0, rng.between(0.7, 0.86)), level(1.0)], wide, rng.between(0.45, 0.7), axis)
        }
        '⩽' | '⩾' => {
            let bottom = rng.between(0.72, 0.88);
            (
                vec![wedge(0.0, 1.0, bottom), vec![(0.0, 1.0 - bottom / 2.0), (1.0, 1.0)]],
                wide,
                rng.between(0.5, 0.7),
                axis,
            )
        }
        '≪' | '≫' => {
            let step = rng.between(0.25, 0.45);
            (vec![wedge(0.0, 1.0 - step, 1.0), wedge(step, 1.0, 1.0)], wide, rng.between(0.5, 0.9), axis)
        }
        '≠' => {
            let (apart, lean) = (rng.between(0.1, 0.17), *rng.pick(&[0.0, 0.0, 0.08, 0.2]));
            let slash = vec![(0.5 + lean, 0.0), (0.5 - lean, 1.0)];
            (vec![level(0.5 - apart), level(0.5 + apart), slash], wide, rng.between(0.55, 0.85), axis)
        }
        '×' => (vec![vec![(0.0, 0.0), (1.0, 1.0)], vec![(1.0, 0.0), (0.0, 1.0)]], 0.7 * wide, 0.7 * wide, axis),
        '¬' => (vec![vec![(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)]], 0.7 * wide, rng.between(0.25, 0.6), axis),
        '→' | '←' => {
            let barb = rng.between(0.55, 0.8);
            (vec![level(0.5), vec![(barb, 0.0), (1.0, 0.5), (barb, 1.0)]], wide, rng.between(0.16, 0.35), axis)
        }
        '∃' => (vec![level(0.0), level(0.5), level(1.0), vec![(1.0, 0.0), (1.0, 1.0)]], 0.65 * wide, 0.66, 0.33),
        '⟦' | '⟧' => {
            let inner = rng.between(0.3, 0.55);
            let bracket = vec![(1.0, 0.0), (0.0, 0.0), (0.0, 1.0), (1.0, 1.0)];
            (vec![bracket, vec![(inner, 0.0), (inner, 1.0)]], rng.between(0.2, 0.34), rng.between(0.85, 1.0), 0.25)
        }
        _ => return None,
    };
    let is_mirrored = "≧≥⩾≫←⟧".contains(character);
    let (bearing, thickness) = (rng.between(0.02, 0.09), rng.between(0.035, 0.065));
    let placed = |(x, y): Point| (bearing + width * if is_mirrored { 1.0 - x } else { x }, (y - 0.5) * height - middle);
    let strokes =
        lines.iter().flat_map(|line| line.windows(2)).map(|ends| stroke(placed(ends[0]), placed(ends[1]), thickness));
    Shape::from_contours(strokes.collect(), width + 2.0 * bearing, 0.0)
}

/// A radical sign `height` ems tall, of the leaning kind. Some are nearly a V.
pub fn radical(height: f32, rng: &mut Rng) -> Option<Shape> {
    let hook = if rng.bool() { rng.between(0.35, 0.65) * height.min(2.0) } else { rng.between(0.65, 0.92) * height };
    let (tick, foot) = (rng.between(0.03, 0.14), rng.between(0.17, 0.45));
    let reach = foot + rng.between(0.25, 0.6) * height.max(1.0).sqrt();
    let (thin, thick) = (rng.between(0.03, 0.06), rng.between(0.06, 0.13));
    let strokes = vec![
        stroke((0.0, tick - hook), (tick + 0.03, -hook), thin),
        stroke((tick + 0.03, -hook), (foot, 0.0), thick),
        stroke((foot, 0.0), (reach, -height), thin),
    ];
    Shape::from_contours(strokes, reach + thin, 0.0)
}
