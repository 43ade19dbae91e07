//! The long straight strokes that tables are ruled with.

use mathlift_symbols::Rect;

use crate::Plane;
use crate::blobs::{Blob, blobs};

/// In ems. No letter has a straight stroke as long, and no rule is thicker.
const SHORTEST: f32 = 1.3;
const THICKEST: f32 = 0.3;

pub fn straight_lines(all: &[Blob], em: f32) -> Vec<Rect> {
    let is_long = |blob: &&Blob| {
        blob.rect.width().max(blob.rect.height()) > 2.0 * em
            && blob.area() < 2.0 * em * em + 0.3 * blob.rect.area() + THICKEST * em * blob.rect.width()
    };
    all.iter()
        .filter(is_long)
        .flat_map(|blob| [false, true].into_iter().flat_map(move |is_upright| strokes(blob, is_upright, em)))
        .collect()
}

/// Works on a coarse copy, turned if the strokes are upright, in which a rule that wavers still fills its row.
fn strokes(blob: &Blob, is_upright: bool, em: f32) -> Vec<Rect> {
    let cell = (0.08 * em).max(1.0);
    let turned = |x: f32, y: f32| if is_upright { (y, x) } else { (x, y) };
    let (width, height) = turned(blob.rect.width(), blob.rect.height());
    let mut coarse = Plane::blank((width / cell) as usize + 1, (height / cell) as usize + 1);
    for run in &blob.runs {
        for x in run.start..run.end {
            let (x, y) = turned(x as f32 - blob.rect.left, run.y as f32 - blob.rect.top);
            coarse.pixels[(y / cell) as usize * coarse.width + (x / cell) as usize] = u8::MAX;
        }
    }
    for row in coarse.pixels.chunks_exact_mut(coarse.width) {
        row.chunk_by_mut(|a, b| a == b)
            .filter(|run| (run.len() as f32) * cell < SHORTEST * em)
            .for_each(|run| run.fill(0));
    }
    let on_page = |stroke: Rect| {
        let ((left, top), (right, bottom)) = (turned(stroke.left, stroke.top), turned(stroke.right, stroke.bottom));
        Rect::new(left, top, right, bottom).moved(blob.rect.left, blob.rect.top)
    };
    let found = blobs(&coarse, u8::MAX).into_iter().map(|stroke| stroke.rect.scaled(cell));
    found.filter(|stroke| stroke.height() < THICKEST * em + 0.005 * stroke.width()).map(on_page).collect()
}
