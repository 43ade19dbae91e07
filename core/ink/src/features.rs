//! What the network is told about each mark and each pair of neighbours.
//!
//! A mark is a group of strokes. Nothing here depends on their order or direction.

use std::f32::consts::PI;

use mathlift_symbols::Rect;

use crate::neighbours::neighbours;
use crate::stroke::{Point, Stroke, distance, extent, towards, usual_size};

pub const SIDE: usize = 16;
/// Ink in four directions, the ends of strokes, and the ink of other marks.
pub const LAYERS: usize = 6;
pub const MEASURES: usize = 12;
pub const OFFSETS: usize = 32;
const ENDS: usize = 4;
const SURROUNDINGS: usize = 5;
/// Distances between marks are measured between about this many points of each.
const OUTLINE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Pen,
    /// Traced in an image, where strokes fall apart at crossings.
    Image,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Each mark is one stroke.
    Strokes,
    /// Each mark is supposed to be a symbol.
    Symbols,
}

pub struct Features {
    /// `LAYERS × SIDE × SIDE` for each mark.
    pub pictures: Vec<u8>,
    pub measures: Vec<f32>,
    pub neighbours: Vec<Vec<usize>>,
    /// For each mark, `OFFSETS` for each of its neighbours.
    pub offsets: Vec<Vec<f32>>,
}

struct Mark<'a> {
    strokes: Vec<&'a Stroke>,
    rect: Rect,
    outline: Vec<Point>,
    centre: Point,
}

impl Features {
    /// `strokes` must be [`crate::stroke::evened`], and each of `groups` lists some of them.
    pub fn of(strokes: &[Stroke], groups: &[Vec<usize>], origin: Origin, stage: Stage) -> Features {
        let marks: Vec<Mark> = groups.iter().map(|group| Mark::of(group.iter().map(|&at| &strokes[at]))).collect();
        let boxes: Vec<Rect> = marks.iter().map(|mark| mark.rect).collect();
        let unit = usual_size(boxes.iter().copied());
        let neighbours = neighbours(&boxes, 0.15 * unit);
        let with_neighbours = || marks.iter().zip(&neighbours);
        let pictures =
            with_neighbours().flat_map(|(mark, near)| mark.picture(near[1..].iter().map(|&at| &marks[at]), unit));
        let offsets =
            with_neighbours().map(|(mark, near)| near.iter().flat_map(|&at| mark.offsets(&marks[at], unit)).collect());
        Features {
            pictures: pictures.collect(),
            measures: marks.iter().flat_map(|mark| mark.measures(unit, origin, stage)).collect(),
            offsets: offsets.collect(),
            neighbours,
        }
    }
}

/// Keeps small values as they are, and large ones in bounds.
fn squashed(value: f32) -> f32 {
    (2.0 * value.abs()).ln_1p().copysign(value)
}

impl<'a> Mark<'a> {
    fn of(strokes: impl Iterator<Item = &'a Stroke>) -> Mark<'a> {
        let strokes: Vec<&Stroke> = strokes.collect();
        let count: usize = strokes.iter().map(|stroke| stroke.0.len()).sum();
        let outline: Vec<Point> =
            strokes.iter().flat_map(|stroke| stroke.resampled(1 + OUTLINE * stroke.0.len() / count).0).collect();
        let centre = [0, 1].map(|axis| outline.iter().map(|point| point[axis]).sum::<f32>() / outline.len() as f32);
        Mark { rect: extent(strokes.iter().copied()), strokes, outline, centre }
    }

    /// Width and height, never quite nothing.
    fn sides(&self, unit: f32) -> [f32; 2] {
        [self.rect.width(), self.rect.height()].map(|side| side + 0.08 * unit)
    }

    fn measures(&self, unit: f32, origin: Origin, stage: Stage) -> [f32; MEASURES] {
        let [width, height] = self.sides(unit);
        let length: f32 = self.strokes.iter().map(|stroke| stroke.length()).sum();
        let count = self.strokes.len();
        [
            (width / unit).ln(),
            (height / unit).ln(),
            (width / height).ln(),
            squashed(length / unit) - 1.5,
            squashed(length / width.max(height)) - 1.5,
            4.0 * (self.centre[0] - self.rect.centre_x()) / width,
            4.0 * (self.centre[1] - self.rect.centre_y()) / height,
            f32::from(count == 1),
            f32::from(count == 2),
            (count as f32).ln(),
            f32::from(origin == Origin::Image),
            f32::from(stage == Stage::Symbols),
        ]
    }

    fn offsets(&self, other: &Mark, unit: f32) -> [f32; OFFSETS] {
        let (a, b) = (self.rect, other.rect);
        let ([width, height], [other_width, other_height]) = (self.sides(unit), other.sides(unit));
        let (from, to) = closest(&self.outline, &other.outline);
        let ends = |mark: &Mark| mark.strokes.iter().flat_map(|stroke| stroke.ends()).collect::<Vec<_>>();
        let apart = |a: &[Point], b: &[Point]| {
            let (from, to) = closest(a, b);
            (distance(from, to) / unit + 0.05).ln() / 2.0
        };
        let (across, down) = (b.centre_x() - a.centre_x(), b.centre_y() - a.centre_y());
        let reach = distance([0.0, 0.0], [across, down]) + 0.02 * unit;
        let in_units = |length: f32| squashed(length / unit);
        let in_heights = |length: f32| squashed(length / height.max(other_height));
        [
            1.0,
            f32::from(std::ptr::eq(self, other)),
            in_units(b.left - a.left),
            in_units(b.right - a.left),
            in_units(b.left - a.right),
            in_units(b.right - a.right),
            in_units(across),
            in_units(b.top - a.top),
            in_units(b.bottom - a.top),
            in_units(b.top - a.bottom),
            in_units(b.bottom - a.bottom),
            in_units(down),
            in_units(other.centre[1] - self.centre[1]),
            2.0 * in_heights(b.top - a.top),
            2.0 * in_heights(b.bottom - a.bottom),
            2.0 * in_heights(down),
            squashed(down / height),
            squashed(down / other_height),
            squashed(across / width),
            squashed(across / other_width),
            (a.overlap_x(b) / width).max(-1.0),
            (a.overlap_x(b) / other_width).max(-1.0),
            (other_width / width).ln(),
            (other_height / height).ln(),
            across / reach,
            down / reach,
            in_units(to[0] - from[0]),
            in_units(to[1] - from[1]),
            (distance(from, to) / unit + 0.05).ln() / 2.0,
            apart(&ends(self), &other.outline),
            apart(&self.outline, &ends(other)),
            apart(&ends(self), &ends(other)),
        ]
    }

    fn picture<'b>(&self, others: impl Iterator<Item = &'b Mark<'b>>, unit: f32) -> Vec<u8> {
        // A dot stays small, and a narrow mark is widened only part of the way.
        let longer = self.rect.length().max(0.35 * unit);
        let span = |side: f32| (side * longer).sqrt().max(0.3 * longer) * SIDE as f32 / (SIDE as f32 - 3.0);
        let window = Rect::centred(
            self.rect.centre_x(),
            self.rect.centre_y(),
            span(self.rect.width()),
            span(self.rect.height()),
        );
        let mut canvas = Canvas { window, ink: vec![0.0; LAYERS * SIDE * SIDE] };
        for stroke in &self.strokes {
            for pair in stroke.0.windows(2) {
                let turn = (pair[1][1] - pair[0][1]).atan2(pair[1][0] - pair[0][0]).rem_euclid(PI) * 4.0 / PI;
                canvas.line(
                    pair[0],
                    pair[1],
                    &[(turn as usize % 4, 1.0 - turn.fract()), ((turn as usize + 1) % 4, turn.fract())],
                );
            }
            stroke.ends().into_iter().for_each(|end| canvas.dab(canvas.place(end), ENDS, 1.5));
        }
        for other in others.filter(|other| other.rect.overlap_x(window).min(other.rect.overlap_y(window)) >= 0.0) {
            let pairs = other.strokes.iter().flat_map(|stroke| stroke.0.windows(2));
            for pair in pairs.filter(|pair| window.contains(pair[0][0], pair[0][1])) {
                canvas.line(pair[0], pair[1], &[(SURROUNDINGS, 0.7)]);
            }
        }
        canvas.ink.iter().map(|ink| (ink * 100.0) as u8).collect()
    }
}

fn closest(a: &[Point], b: &[Point]) -> (Point, Point) {
    let mut best = (f32::MAX, a[0], b[0]);
    for &from in a {
        for &to in b {
            let square = (from[0] - to[0]).powi(2) + (from[1] - to[1]).powi(2);
            if square < best.0 {
                best = (square, from, to);
            }
        }
    }
    (best.1, best.2)
}

struct Canvas {
    window: Rect,
    ink: Vec<f32>,
}

impl Canvas {
    fn place(&self, [x, y]: Point) -> Point {
        let window = self.window;
        [(x - window.left) / window.width(), (y - window.top) / window.height()].map(|share| share * SIDE as f32 - 0.5)
    }

    /// `layers` gives each layer's share of the ink.
    fn line(&mut self, from: Point, to: Point, layers: &[(usize, f32)]) {
        let (from, to) = (self.place(from), self.place(to));
        let length = distance(from, to);
        let dabs = (1 + (1.5 * length) as usize).min(2 * SIDE);
        for dab in 0..dabs {
            let point = towards(from, to, (dab as f32 + 0.5) / dabs as f32);
            layers.iter().for_each(|&(layer, share)| self.dab(point, layer, share * length / dabs as f32));
        }
    }

    fn dab(&mut self, [x, y]: Point, layer: usize, amount: f32) {
        let inside = 0.0..SIDE as f32 - 1.0;
        if inside.contains(&x) && inside.contains(&y) {
            let (at, across, down) = ((layer * SIDE + y as usize) * SIDE + x as usize, x.fract(), y.fract());
            for (at, share) in [(at, 1.0 - down), (at + SIDE, down)] {
                self.ink[at] += amount * share * (1.0 - across);
                self.ink[at + 1] += amount * share * across;
            }
        }
    }
}
