//! Parts a figure that holds several graphs side by side.

use mathlift_document::Rect;
use mathlift_symbols::box_index::joined;

use crate::plane::*;
use crate::sketch::{Paint, Sketch};

/// In ems: the shortest axis, and the least width and height of a graph.
const SMALLEST: f32 = 4.0;
const MOST_PANELS: usize = 16;

/// In reading order, or none if the figure is all one.
pub fn panels(sketch: &Sketch) -> Vec<Sketch> {
    let least_size = SMALLEST * sketch.em();
    let strokes = sketch.paths.iter().filter(|path| path.paint != Paint::Fill).map(|path| bounds(&path.points));
    let long: Vec<Rect> = strokes.filter(|rect| rect.length() > least_size).take(2000).collect();
    let mut frames = joined(&long, sketch.slack());
    frames.retain(|rect| rect.width().min(rect.height()) > least_size);
    let largest = frames.iter().map(|rect| rect.area()).fold(0.0, f32::max);
    if !(2..=MOST_PANELS).contains(&frames.len()) || frames.iter().any(|rect| rect.area() < 0.25 * largest) {
        return Vec::new();
    }
    let top = |rect: &Rect| {
        frames.iter().filter(|other| other.overlap_y(*rect) > 0.0).map(|other| other.top).fold(rect.top, f32::min)
    };
    let mut ordered = frames.clone();
    ordered.sort_by(|a, b| top(a).total_cmp(&top(b)).then(a.left.total_cmp(&b.left)));
    // Numbers and titles stand under a graph and to its left.
    let home = |rect: Rect| {
        least(0..ordered.len(), f32::MAX, |at| {
            distance_to_box(centre(rect), ordered[*at].moved(-0.2 * least_size, 0.1 * least_size).union(ordered[*at]))
        })
        .unwrap_or(0)
    };
    let mut panels =
        vec![Sketch { blur: sketch.blur, picture: sketch.picture.clone(), ..Sketch::default() }; ordered.len()];
    let is_own = |rect: Rect| ordered.iter().filter(|frame| frame.shared_area(rect) > 0.0).count() < 2;
    sketch
        .paths
        .iter()
        .filter(|path| is_own(bounds(&path.points)))
        .for_each(|path| panels[home(bounds(&path.points))].paths.push(path.clone()));
    sketch.labels.iter().for_each(|label| panels[home(label.rect)].labels.push(label.clone()));
    panels
}
