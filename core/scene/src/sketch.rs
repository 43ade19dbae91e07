//! What a figure draws, before any meaning is given to it. Lengths are in points.

use std::rc::Rc;

use kurbo::{BezPath, PathEl};
use mathlift_document::Rect;

use crate::labels::{Label, em};
use crate::plane::{Point, area, area_inside, bounds, distance, ends, holds, length, pieces, shares_inside};

/// How closely straight segments follow a curve.
const FLATNESS: f64 = 0.03;
/// A mark so small is a point, and keeps its centre even where a clip cuts it.
const LARGEST_UNCLIPPED: f32 = 12.0;
/// A patch whose holes leave less than this share of it is a ring, drawn with a pen.
const THICKEST_RING: f32 = 0.6;

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// In the order of painting.
    pub paths: Vec<Path>,
    pub labels: Vec<Label>,
    /// The size of a pixel, where it was traced from a picture; 0 for a drawing.
    pub blur: f32,
    /// What it was traced from.
    pub picture: Option<Rc<Picture>>,
}

#[derive(Debug)]
pub struct Picture {
    /// Red, green and blue, row by row.
    pub pixels: Vec<[u8; 3]>,
    pub width: usize,
    /// Where its top left corner lies, and the size of a pixel.
    pub corner: Point,
    pub pixel: f32,
}

impl Picture {
    /// White beyond its edges.
    pub(crate) fn at(&self, point: Point) -> [u8; 3] {
        let [x, y] = [0, 1].map(|axis| (point[axis] - self.corner[axis]) / self.pixel);
        let is_inside = (0.0..self.width as f32).contains(&x) && (0.0..self.pixels.len() as f32).contains(&y);
        is_inside.then(|| self.pixels.get(y as usize * self.width + x as usize)).flatten().map_or([255; 3], |own| *own)
    }
}

#[derive(Clone, Debug)]
pub struct Path {
    /// Never empty. A closed path ends where it starts.
    pub points: Vec<Point>,
    pub paint: Paint,
    /// Red, green and blue, as it looks on white paper.
    pub colour: [u8; 3],
    /// Those that a tracer has found at its first and last points. Others are paths of their own.
    pub arrowheads: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Stroke { width: f32, is_dashed: bool },
    Fill,
}

impl Path {
    pub fn new(points: Vec<Point>, paint: Paint, colour: [u8; 3]) -> Path {
        Path { points, paint, colour, arrowheads: [false; 2] }
    }

    /// What shows of an outline through `clip`. `opacity` is from 0 to 1.
    pub fn all_of(outline: &BezPath, paint: Paint, colour: [u8; 3], opacity: f32, clip: Rect) -> Vec<Path> {
        let colour = colour.map(|part| (255.0 - opacity * f32::from(255 - part)) as u8);
        let mut contours = contours(outline, paint == Paint::Fill);
        let mut paint = paint;
        if let (Paint::Fill, [one, other]) = (paint, &contours[..]) {
            let (outer, inner) = if area(one) > area(other) { (one, other) } else { (other, one) };
            let ring = area(outer) - area(inner);
            if holds(bounds(outer), bounds(inner)) && ring < THICKEST_RING * area(outer) {
                paint = Paint::Stroke { width: ring / length(outer).max(0.01), is_dashed: false };
                contours = vec![outer.clone()];
            }
        }
        let visible = |points: Vec<Point>| match bounds(&points) {
            rect if holds(clip, rect) => vec![points],
            rect if rect.length() < LARGEST_UNCLIPPED && clip.holds_centre_of(rect) => vec![points],
            _ if paint == Paint::Fill => vec![area_inside(&points, clip)],
            _ => pieces(&points, |a, b| shares_inside(a, b, clip)),
        };
        let shown = contours.into_iter().flat_map(visible).filter(|points| !points.is_empty());
        shown.map(|points| Path::new(points, paint, colour)).collect()
    }
}

fn contours(outline: &BezPath, must_close: bool) -> Vec<Vec<Point>> {
    let mut contours: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(outline, FLATNESS, |element| match (element, contours.last_mut()) {
        (PathEl::MoveTo(at), _) => contours.push(vec![[at.x as f32, at.y as f32]]),
        (PathEl::LineTo(at), Some(contour)) => contour.push([at.x as f32, at.y as f32]),
        (PathEl::ClosePath, Some(contour)) => contour.push(contour[0]),
        _ => {}
    });
    contours.retain(|contour| contour.len() > 1 && contour.iter().flatten().all(|part| part.is_finite()));
    for contour in &mut contours {
        contour.extend(must_close.then_some(contour[0]));
        contour.dedup();
    }
    contours
}

/// Whether a line ends where it starts.
pub(crate) fn is_closed(points: &[Point], slack: f32) -> bool {
    let [first, last] = ends(points);
    points.len() > 3 && distance(first, last) <= slack && length(points) > 4.0 * slack
}

impl Sketch {
    /// The size of its type.
    pub(crate) fn em(&self) -> f32 {
        em(self.labels.iter().map(|label| label.rect))
    }

    /// How far apart two things may lie that are meant to meet.
    pub(crate) fn slack(&self) -> f32 {
        0.6 + 2.0 * self.blur
    }
}
