//! Divides what was painted in one go into the parts that the eye sees, so that all programs' paths are alike.

use kurbo::{BezPath, PathEl, PathSeg, Shape};

/// A path with more contours is a drawing, and is left whole.
const MOST_CONTOURS: usize = 1500;
/// In points: how far a straight stroke may be from level or upright.
const SLOPE_SLACK: f64 = 0.05;

fn contours(path: &BezPath) -> Vec<BezPath> {
    let runs = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    runs.filter(|run| run.len() > 1).map(|run| run.iter().copied().collect()).collect()
}

/// Each patch with its holes. All contours are closed.
pub fn patches(path: &BezPath) -> Vec<BezPath> {
    let mut contours = contours(path);
    for contour in contours.iter_mut().filter(|contour| contour.elements().last() != Some(&PathEl::ClosePath)) {
        contour.close_path();
    }
    if contours.len() > MOST_CONTOURS {
        return vec![contours.into_iter().flatten().collect()];
    }
    let boxes: Vec<kurbo::Rect> = contours.iter().map(Shape::bounding_box).collect();
    let outermost = |inner: usize| {
        let holds = |outer: &usize| boxes[*outer].contains_rect(boxes[inner]);
        (0..boxes.len()).filter(holds).max_by(|&a, &b| boxes[a].area().total_cmp(&boxes[b].area())).unwrap_or(inner)
    };
    let mut patches = vec![BezPath::new(); contours.len()];
    for (number, contour) in contours.into_iter().enumerate() {
        patches[outermost(number)].extend(contour);
    }
    patches.retain(|patch| !patch.is_empty());
    patches
}

/// Each stroke of the pen, and each side of one that turns only at right angles.
pub fn strokes(path: &BezPath) -> Vec<BezPath> {
    let is_ruled = |segment: PathSeg| matches!(segment, PathSeg::Line(line) if (line.p1.x - line.p0.x).abs().min((line.p1.y - line.p0.y).abs()) < SLOPE_SLACK);
    let parts = |contour: BezPath| {
        if contour.segments().all(is_ruled) {
            contour.segments().map(|side| side.to_path(1.0)).collect()
        } else {
            vec![contour]
        }
    };
    contours(path).into_iter().flat_map(parts).collect()
}
