//! The path of a pen between touching the paper and leaving it.

use mathlift_symbols::Rect;

/// The y axis points down.
pub type Point = [f32; 2];

pub fn distance([x, y]: Point, [other_x, other_y]: Point) -> f32 {
    ((x - other_x).powi(2) + (y - other_y).powi(2)).sqrt()
}

pub fn towards(from: Point, to: Point, share: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// At least one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke(pub Vec<Point>);

impl Stroke {
    pub fn rect(&self) -> Rect {
        Rect::around(self.0.iter().map(|&[x, y]| Rect::new(x, y, x, y))).unwrap_or_default()
    }

    pub fn length(&self) -> f32 {
        self.0.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
    }

    pub fn ends(&self) -> [Point; 2] {
        [self.0[0], self.0[self.0.len() - 1]]
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Stroke {
        Stroke(self.0.iter().copied().map(map).collect())
    }

    /// The same path in `steps` equal steps.
    pub fn resampled(&self, steps: usize) -> Stroke {
        let (step, [first, last]) = (self.length() / steps as f32, self.ends());
        let (mut points, mut travelled) = (vec![first], 0.0);
        for pair in self.0.windows(2) {
            let length = distance(pair[0], pair[1]);
            while points.len() < steps && points.len() as f32 * step < travelled + length {
                points.push(towards(pair[0], pair[1], (points.len() as f32 * step - travelled) / length));
            }
            travelled += length;
        }
        points.push(last);
        Stroke(points)
    }

    /// Without the steps that a coarse tablet or a grid of pixels leaves.
    pub fn smoothed(&self) -> Stroke {
        let mut points = self.0.clone();
        for (point, three) in points.iter_mut().skip(1).zip(self.0.windows(3)) {
            *point = towards(three[1], towards(three[0], three[2], 0.5), 0.5);
        }
        Stroke(points)
    }
}

pub fn extent<'a>(strokes: impl IntoIterator<Item = &'a Stroke>) -> Rect {
    Rect::around(strokes.into_iter().map(Stroke::rect)).unwrap_or_default()
}

/// The size of ordinary marks among these, leaving dots aside.
pub fn usual_size(boxes: impl IntoIterator<Item = Rect>) -> f32 {
    let mut sizes: Vec<f32> = boxes.into_iter().map(Rect::length).collect();
    sizes.sort_by(f32::total_cmp);
    let large = sizes.get(sizes.len() * 9 / 10).copied().unwrap_or_default();
    sizes.retain(|&size| size > 0.1 * large);
    sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or(1.0)
}

/// Evenly spaced points, at about twenty to a letter's height.
pub fn evened(strokes: &[Stroke]) -> Vec<Stroke> {
    const MOST_STEPS: usize = 400;
    let step = usual_size(strokes.iter().map(Stroke::rect)) / 20.0;
    let even = |stroke: &Stroke| stroke.resampled(((stroke.length() / step + 0.37) as usize).clamp(1, MOST_STEPS));
    strokes.iter().map(|stroke| even(stroke).smoothed()).collect()
}

/// The same strokes, in an order and with directions that depend only on their shapes.
pub fn in_order(strokes: &[Stroke]) -> Vec<Stroke> {
    let order = |a: &Stroke, b: &Stroke| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal);
    let directed =
        |stroke: &Stroke| std::cmp::min_by(stroke.clone(), Stroke(stroke.0.iter().rev().copied().collect()), order);
    let mut strokes: Vec<Stroke> = strokes.iter().map(directed).collect();
    strokes.sort_by(order);
    // Some programs save a stroke twice.
    strokes.dedup();
    strokes
}
