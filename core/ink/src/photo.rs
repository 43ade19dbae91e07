//! Finds the strokes in a scan or photograph of handwriting.

use mathlift_scan::Plane;
use mathlift_symbols::Rect;

use crate::blots::{Writing, writing};
use crate::paper::without_paper;
use crate::stroke::Stroke;
use crate::trace::trace;
use crate::{InkError, ruling};

/// Larger images are reduced first, since no pen is that fine.
const MOST_PIXELS: f32 = 8e6;
/// Strokes are traced with letters about this many pixels large, as in training.
const LETTER: f32 = 36.0;
const FINEST_PEN: f32 = 2.0;

/// Lengths are in the image's pixels.
pub struct Traced {
    pub strokes: Vec<Stroke>,
    /// Where writing may have been taken for a ruled line, a blot or a stain, or one of those for writing.
    pub unsure: Vec<Rect>,
    /// Around writing that is too faint to read.
    pub illegible: Option<Rect>,
}

impl Traced {
    /// The chance that the strokes in `area` are just what is written there.
    pub fn certainty(&self, area: Rect) -> f32 {
        const UNSURE: f32 = 0.7;
        if self.unsure.iter().any(|place| place.shared_area(area) > 0.0) { UNSURE } else { 1.0 }
    }
}

pub fn strokes_in(mut image: Plane) -> Result<Traced, InkError> {
    let whole = image.extent();
    if whole.area() > MOST_PIXELS {
        image = scaled(&image, (MOST_PIXELS / whole.area()).sqrt());
    }
    let mut image = without_paper(image);
    let has_heavy_rules = ruling::remove(&mut image);
    let Writing { image, unit, pen, unsure, illegible } = writing(&image)?;
    let reduction = whole.width() / image.width as f32;
    let around = |place: Rect| place.grown(2.0 * unit, 0.7 * unit).scaled(reduction);
    let unsure = unsure.into_iter().map(around).chain(has_heavy_rules.then_some(whole)).collect();

    let largest = (2.0 * MOST_PIXELS / image.extent().area()).sqrt().min(4.0);
    let scale = (LETTER / unit).max(FINEST_PEN / pen).min(largest);
    let image = scaled(&image, scale);
    let back = |point: [f32; 2]| point.map(|length| length * whole.width() / image.width as f32);
    Ok(Traced {
        strokes: trace(&image, pen * scale).iter().map(|stroke| stroke.mapped(back)).collect(),
        unsure,
        illegible: illegible.map(|place| place.scaled(reduction)),
    })
}

fn scaled(image: &Plane, factor: f32) -> Plane {
    let [width, height] = [image.width, image.height].map(|side| ((side as f32 * factor).round() as usize).max(1));
    image.resampled(image.extent(), width, height)
}
