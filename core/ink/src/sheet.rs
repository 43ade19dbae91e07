//! Strokes from a pen, in whatever units it had, put on a sheet of paper.

use mathlift_scan::Plane;
use mathlift_symbols::Rect;

use crate::InkError;
use crate::draw::draw;
use crate::reader::{MOST_STROKES, check};
use crate::stroke::{Stroke, extent, usual_size};

/// In points: the size of a letter, the width of the pen, and the longest side that a sheet may have.
const LETTER: f32 = 16.0;
const PEN: f32 = 1.0;
const LONGEST: f32 = 5000.0 * LETTER;
/// In points, all strokes together: far more than the most strokes need.
const MOST_INK: f32 = 2e6;
/// A picture of a sheet has about this many pixels at most.
const MOST_PIXELS: f32 = 16e6;

/// Lengths are in points.
#[derive(Clone, Debug, PartialEq)]
pub struct InkSheet {
    pub strokes: Vec<Stroke>,
    pub paper: Rect,
}

impl InkSheet {
    /// Each trace is a stroke's points, with the y axis pointing down.
    pub fn of(traces: &[Vec<[f64; 2]>]) -> Result<InkSheet, InkError> {
        let points = || traces.iter().flatten();
        let least = [0, 1].map(|axis| points().map(|point| point[axis]).fold(f64::MAX, f64::min));
        let offsets = |point: &[f64; 2]| [0, 1].map(|axis| point[axis] - least[axis]);
        let span = points().flat_map(offsets).fold(f64::MIN_POSITIVE, f64::max);
        let longest_step = traces
            .iter()
            .flat_map(|trace| trace.windows(2))
            .flat_map(|pair| [0, 1].map(|axis| (pair[1][axis] - pair[0][axis]).abs()))
            .fold(0.0, f64::max);
        // Beyond this, short numbers could not tell one point of a stroke from the next.
        if !span.is_finite()
            || points().flatten().any(|value| !value.is_finite())
            || (longest_step > 0.0 && span > 1e6 * longest_step)
        {
            return Err(InkError::Scattered);
        }
        let stroke = |trace: &Vec<[f64; 2]>| {
            Stroke(trace.iter().map(|point| offsets(point).map(|offset| (offset / span) as f32)).collect())
        };
        let strokes: Vec<Stroke> = traces.iter().filter(|trace| !trace.is_empty()).map(stroke).collect();
        check(&strokes, MOST_STROKES)?;
        let scale = LETTER / usual_size(strokes.iter().map(Stroke::rect));
        if scale > LONGEST || scale * strokes.iter().map(Stroke::length).sum::<f32>() > MOST_INK {
            return Err(InkError::Scattered);
        }
        let strokes: Vec<Stroke> =
            strokes.iter().map(|stroke| stroke.mapped(|point| point.map(|share| share * scale + LETTER))).collect();
        let ink = extent(&strokes);
        Ok(InkSheet { paper: Rect::new(0.0, 0.0, (ink.right + LETTER).ceil(), (ink.bottom + LETTER).ceil()), strokes })
    }

    /// With its pixels to a point.
    pub fn picture(&self) -> (Plane, f32) {
        let scale = (MOST_PIXELS / self.paper.area()).sqrt().min(3.0);
        let mut image =
            Plane::blank((self.paper.width() * scale).ceil() as usize, (self.paper.height() * scale).ceil() as usize);
        for stroke in &self.strokes {
            draw(
                &mut image,
                &stroke.mapped(|point| point.map(|length| length * scale)),
                (PEN * scale).max(1.0),
                |_| {},
            );
        }
        (image, scale)
    }
}
