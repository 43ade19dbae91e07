//! What the reader is shown of each mark: a picture, its measures, and its neighbours.
//! Training and recognition share this code, so that they cannot drift apart.

use mathlift_symbols::Rect;
use rten_tensor::NdTensor;

use crate::Plane;
use crate::finder::{Mark, MarkKind};

/// The side of a mark's picture, in pixels.
pub const PATCH: usize = 32;
pub const MEASURES: usize = 6;
/// Pairs of neighbours: above and below, then 1, 2, 4 and 8 steps to the left and right.
pub const LINKS: usize = 10;
pub const OFFSETS: usize = 5;

/// Neighbours further off than this many ems are not linked.
const REACH: f32 = 3.0;
/// Ink outside a mark's own box is dimmed by this factor.
const SURROUNDINGS: f32 = 0.45;

/// One entry per mark in each field, flattened.
#[derive(Debug, Default)]
pub struct Features {
    pub patches: Vec<u8>,
    pub measures: Vec<f32>,
    /// Indices of marks. A mark without some neighbour links to itself, with offsets of zero.
    pub links: Vec<i32>,
    pub offsets: Vec<f32>,
}

impl Features {
    /// `em` is the size of the page's body type in pixels.
    pub fn of(page: &Plane, em: f32, marks: &[Mark]) -> Features {
        let boxes: Vec<Rect> = marks.iter().map(|mark| mark.rect.scaled(1.0 / em)).collect();
        let neighbours = neighbours(&boxes);
        let mut features = Features::default();
        for (index, (mark, &own)) in marks.iter().zip(&boxes).enumerate() {
            features.patches.extend(patch(page, em, mark.rect).pixels);
            features.measures.extend([
                libm::logf(own.width() + 0.05) + 0.7,
                libm::logf(own.height() + 0.05) + 0.5,
                own.width().min(2.0) * 3.0 - 1.5,
                own.height().min(2.0) * 3.0 - 1.8,
                f32::from(mark.kind == MarkKind::Wide),
                f32::from(mark.kind == MarkKind::Tall),
            ]);
            for (link, other) in neighbours[index].iter().enumerate() {
                features.links.push(other.unwrap_or(index) as i32);
                features.offsets.extend(other.map_or([0.0; OFFSETS], |other| offsets(own, boxes[other], link)));
            }
        }
        features
    }

    pub(crate) fn pictures(&self) -> NdTensor<f32, 4> {
        let darkness: Vec<f32> = self.patches.iter().map(|&value| f32::from(value) / 255.0).collect();
        NdTensor::from_data([darkness.len() / (PATCH * PATCH), 1, PATCH, PATCH], darkness)
    }
}

fn patch(page: &Plane, em: f32, rect: Rect) -> Plane {
    let square = (1.4 * rect.width().max(rect.height())).max(0.6 * em);
    // A long mark is squeezed, or it would be a hairline in its picture.
    let side = |length: f32| square.min((1.4 * length).max(1.6 * em));
    let window = Rect::centred(rect.centre_x(), rect.centre_y(), side(rect.width()), side(rect.height()));
    let mut patch = page.resampled(window, PATCH, PATCH);
    let own_part = |length: f32| {
        let margin = (PATCH as f32 * (1.0 - (length + 0.06 * em) / side(length)) / 2.0) as usize;
        margin..PATCH - margin
    };
    let (columns, rows) = (own_part(rect.width()), own_part(rect.height()));
    for (index, pixel) in patch.pixels.iter_mut().enumerate() {
        if !(columns.contains(&(index % PATCH)) && rows.contains(&(index / PATCH))) {
            *pixel = (f32::from(*pixel) * SURROUNDINGS) as u8;
        }
    }
    patch
}

fn offsets(own: Rect, other: Rect, link: usize) -> [f32; OFFSETS] {
    let squash = |ems: f32| (ems * 5.0).asinh();
    let gap = if link < 2 { -own.overlap_y(other) } else { -own.overlap_x(other) };
    [
        1.0,
        squash(gap),
        squash(other.centre_x() - own.centre_x()) / 2.0,
        squash(other.top - own.top),
        squash(other.bottom - own.bottom),
    ]
}

fn neighbours(boxes: &[Rect]) -> Vec<[Option<usize>; LINKS]> {
    let mut by_height: Vec<usize> = (0..boxes.len()).collect();
    by_height.sort_by(|&a, &b| boxes[a].centre_y().total_cmp(&boxes[b].centre_y()));
    let mut links = vec![[None; LINKS]; boxes.len()];
    for (index, &own) in boxes.iter().enumerate() {
        let first = by_height.partition_point(|&other| boxes[other].centre_y() < own.centre_y() - REACH / 2.0);
        let mut best = [REACH; 4];
        for &other_index in &by_height[first..] {
            let other = boxes[other_index];
            let (across, down) = (other.centre_x() - own.centre_x(), other.centre_y() - own.centre_y());
            if down > REACH / 2.0 {
                break;
            }
            let (gap_x, gap_y) = ((-own.overlap_x(other)).max(0.0), (-own.overlap_y(other)).max(0.0));
            if other_index == index || gap_x > REACH {
                continue;
            }
            let mut offer = |link: usize, cost: f32| {
                if cost < best[link] {
                    best[link] = cost;
                    links[index][link] = Some(other_index);
                }
            };
            if own.overlap_y(other) < 0.05 {
                offer(usize::from(down > 0.0), 2.0 * gap_y + 6.0 * gap_x + 0.5 * across.abs().min(1.0));
            }
            let distance = 0.7 * gap_x + 0.5 * across.abs().min(2.0);
            offer(2 + usize::from(across > 0.0), distance + 3.0 * gap_y + 0.8 * down.abs());
        }
    }
    for link in 4..LINKS {
        for index in 0..boxes.len() {
            links[index][link] = links[index][link - 2].and_then(|halfway| links[halfway][link - 2]);
        }
    }
    links
}
