//! Strokes drawn as an image.

use mathlift_scan::Plane;

use crate::stroke::{Point, Stroke, distance, towards};

/// Draws with a round pen. `on_ink` hears of each pixel that the stroke darkens.
pub fn draw(image: &mut Plane, stroke: &Stroke, pen_width: f32, mut on_ink: impl FnMut(usize)) {
    let path = stroke.resampled(1 + (stroke.length() / 2.0) as usize);
    for pair in path.0.windows(2) {
        let (columns, rows) =
            image.spans(Stroke(pair.to_vec()).rect().grown(pen_width / 2.0 + 0.5, pen_width / 2.0 + 0.5));
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let cover = pen_width / 2.0 + 0.5 - distance_to_line([x as f32 + 0.5, y as f32 + 0.5], pair[0], pair[1]);
            let (at, darkness) = (y * image.width + x, (255.0 * cover) as u8);
            if darkness > image.pixels[at] {
                image.pixels[at] = darkness;
                on_ink(at);
            }
        }
    }
}

fn distance_to_line(point: Point, from: Point, to: Point) -> f32 {
    let along: f32 = [0, 1].map(|axis| (point[axis] - from[axis]) * (to[axis] - from[axis])).iter().sum();
    distance(point, towards(from, to, (along / distance(from, to).powi(2).max(1e-6)).clamp(0.0, 1.0)))
}
