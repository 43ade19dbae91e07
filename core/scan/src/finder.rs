//! The finder: a network that says where the glyphs are, whether they touch or are broken.

use std::ops::Range;

use mathlift_symbols::Rect;

use crate::blobs::blobs;
use crate::convolution::Layer;
use crate::finder_network::Network;
use crate::{ModelError, Plane};

/// The size in pixels at which the network expects the body type.
pub const EM: f32 = 32.0;
/// Input pixels to each cell of the output maps.
pub const CELL: usize = 2;
/// The maps are: centres of compact marks, wide ink, tall ink, then the distances to a mark's four edges.
pub const MAPS: usize = 7;
/// Distances to edges are given in this many input pixels.
pub const EDGE_UNIT: f32 = 8.0;

/// Input sides are multiples of the network's coarsest stride.
const STRIDE: usize = 16;
/// The page goes through in bands, to bound memory; each sees this many rows beyond its own.
const BAND: usize = 768;
const BAND_OVERLAP: usize = 48;
/// The network is shown so many pixels of paper round the ink, and nothing paler than this is ink.
const MARGIN: usize = 8;
const FAINTEST_INK: u8 = 24;
/// Low, because the reader can turn down a false mark but cannot add a missing one.
const FAINTEST_CENTRE: f32 = 0.2;

/// How a mark was found. Rules and large fences have no centre that can be seen from nearby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Compact,
    Wide,
    Tall,
}

/// A place where a glyph seems to be.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub rect: Rect,
    pub kind: MarkKind,
    /// From 0 to 1.
    pub strength: f32,
}

pub struct Finder(Network);

impl Finder {
    pub fn load(onnx: &[u8]) -> Result<Finder, ModelError> {
        Network::load(onnx).map(Finder)
    }

    /// The marks in `area` of a page whose body type is `em` pixels large.
    pub fn find(&self, page: &Plane, area: Rect, em: f32) -> Vec<Mark> {
        let step = em / EM;
        let side = |length: f32| ((length / step).ceil() as usize).max(1).next_multiple_of(STRIDE);
        let (width, height) = (side(area.width()), side(area.height()));
        let window = Rect::new(0.0, 0.0, width as f32, height as f32).scaled(step).moved(area.left, area.top);
        let image = page.resampled(window, width, height);
        let mut marks = Vec::new();
        for part in inked_parts(&image) {
            let (columns, rows) = image.spans(part);
            let pixels = rows.clone().flat_map(|y| &image.row(y)[columns.clone()]).copied().collect();
            let found = self.maps(&Plane { width: columns.len(), height: rows.len(), pixels }).marks();
            let on_page = |rect: Rect| rect.moved(part.left, part.top).scaled(step).moved(area.left, area.top);
            marks.extend(found.into_iter().map(|mark| Mark { rect: on_page(mark.rect), ..mark }));
        }
        marks
    }

    fn maps(&self, image: &Plane) -> Maps {
        let (width, height) = (image.width / CELL, image.height / CELL);
        let mut maps = Maps { width, height, values: vec![0.0; MAPS * width * height] };
        for top in (0..image.height).step_by(BAND) {
            let bottom = (top + BAND).min(image.height);
            let (first, last) = (top.saturating_sub(BAND_OVERLAP), (bottom + BAND_OVERLAP).min(image.height));
            let pixels = &image.pixels[first * image.width..last * image.width];
            let mut input = Layer::new(image.width, last - first, 1);
            for (y, row) in pixels.chunks_exact(image.width).enumerate() {
                input.row_mut(y).iter_mut().zip(row).for_each(|(own, &dark)| *own = f32::from(dark) / 255.0);
            }
            let logits = self.0.logits(&input);
            for (y, map) in (top / CELL..bottom / CELL).flat_map(|y| (0..MAPS).map(move |map| (y, map))) {
                let pairs = logits
                    .row((y - first / CELL) / 2)
                    .chunks_exact(logits.channels)
                    .flat_map(|pixel| &pixel[4 * map + 2 * (y % 2)..][..2]);
                for (value, &logit) in maps.values[(map * height + y) * width..][..width].iter_mut().zip(pairs) {
                    *value = if map >= 3 {
                        logit
                    } else if logit < -7.0 {
                        0.0
                    } else {
                        1.0 / (1.0 + libm::expf(-logit))
                    };
                }
            }
        }
        maps
    }
}

/// Boxes that hold all the ink with some paper round it, cut apart at wide blanks. Their sides fall on the stride.
fn inked_parts(image: &Plane) -> Vec<Rect> {
    let stretches = |inked: Vec<usize>, limit: usize| -> Vec<Range<usize>> {
        let around = |own: &[usize]| {
            own[0].saturating_sub(MARGIN) / STRIDE * STRIDE
                ..(own[own.len() - 1] + MARGIN).next_multiple_of(STRIDE).min(limit)
        };
        inked.chunk_by(|a, b| b - a < 2 * (MARGIN + STRIDE)).map(around).collect()
    };
    let mut parts = Vec::new();
    for rows in stretches(
        (0..image.height).filter(|&y| image.row(y).iter().any(|&dark| dark >= FAINTEST_INK)).collect(),
        image.height,
    ) {
        let mut darkest = vec![0; image.width];
        rows.clone()
            .for_each(|y| darkest.iter_mut().zip(image.row(y)).for_each(|(most, &dark)| *most = dark.max(*most)));
        let columns = stretches((0..image.width).filter(|&x| darkest[x] >= FAINTEST_INK).collect(), image.width);
        parts.extend(
            columns.iter().map(|own| Rect::new(own.start as f32, rows.start as f32, own.end as f32, rows.end as f32)),
        );
    }
    parts
}

struct Maps {
    width: usize,
    height: usize,
    values: Vec<f32>,
}

impl Maps {
    fn at(&self, map: usize, x: usize, y: usize) -> f32 {
        self.values[(map * self.height + y) * self.width + x]
    }

    fn marks(&self) -> Vec<Mark> {
        let mut marks = self.compact_marks();
        marks.extend(self.extended_marks(1, MarkKind::Wide));
        marks.extend(self.extended_marks(2, MarkKind::Tall));
        without_doubles(marks)
    }

    fn compact_marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for y in 1..self.height.saturating_sub(1) {
            for x in 1..self.width.saturating_sub(1) {
                let strength = self.at(0, x, y);
                let around = || (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y)));
                if strength < FAINTEST_CENTRE || around().any(|(x, y)| self.at(0, x, y) > strength) {
                    continue;
                }
                let mut edges = [0.0; 4];
                let mut total = 0.0;
                for (x, y) in around() {
                    let weight = self.at(0, x, y).powi(2);
                    total += weight;
                    for (side, edge) in edges.iter_mut().enumerate() {
                        let centre = ([x, y][side % 2] as f32 + 0.5) * CELL as f32;
                        let direction = if side < 2 { -1.0 } else { 1.0 };
                        *edge += weight * (centre + direction * EDGE_UNIT * self.at(3 + side, x, y));
                    }
                }
                let [left, top, right, bottom] = edges.map(|edge| edge / total);
                let rect = Rect::new(left, top, right.max(left + 0.5), bottom.max(top + 0.5));
                marks.push(Mark { rect, kind: MarkKind::Compact, strength });
            }
        }
        marks
    }

    fn extended_marks(&self, map: usize, kind: MarkKind) -> Vec<Mark> {
        let values = &self.values[map * self.width * self.height..][..self.width * self.height];
        let pixels = values.iter().map(|value| (value * 255.0) as u8).collect();
        let plane = Plane { width: self.width, height: self.height, pixels };
        let mark = |blob: crate::blobs::Blob| {
            let strength = (plane.ink_in(blob.rect) / blob.area()).min(1.0);
            Mark { rect: blob.rect.scaled(CELL as f32), kind, strength }
        };
        let is_long_enough = |mark: &Mark| match kind {
            MarkKind::Tall => mark.rect.height() >= 0.5 * EM,
            _ => mark.rect.width() >= 0.18 * EM,
        };
        blobs(&plane, 100).into_iter().map(mark).filter(is_long_enough).collect()
    }
}

/// Keeps the stronger of two marks on the same ink.
fn without_doubles(mut marks: Vec<Mark>) -> Vec<Mark> {
    marks.sort_by(|a, b| a.rect.centre_y().total_cmp(&b.rect.centre_y()));
    let mut is_double = vec![false; marks.len()];
    for (index, mark) in marks.iter().enumerate() {
        let is_near = |&(_, other): &(usize, &Mark)| other.rect.centre_y() - mark.rect.centre_y() < EM / 2.0;
        for (other_index, other) in marks.iter().enumerate().skip(index + 1).take_while(is_near) {
            if mark.rect.grown(1.0, 1.0).likeness(other.rect.grown(1.0, 1.0)) > 0.6 {
                is_double[if other.strength > mark.strength { index } else { other_index }] = true;
            }
        }
    }
    marks.into_iter().zip(is_double).filter(|(_, is_double)| !is_double).map(|(mark, _)| mark).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_maps_are_those_that_rten_gives() {
        let (onnx, width, height) = (include_bytes!("../models/finder.onnx"), 80, 48);
        let pixels =
            (0..width * height).map(|at| if (at % width / 3 + at / width / 7) % 4 == 0 { 255 } else { 0 }).collect();
        let image = Plane { width, height, pixels };
        let darkness: Vec<f32> = image.pixels.iter().map(|&dark| f32::from(dark) / 255.0).collect();
        let input = rten_tensor::NdTensor::from_data([1, 1, height, width], darkness);
        let theirs = rten::Model::load(onnx.to_vec()).unwrap().run_one(input.into(), None).unwrap();
        let theirs = rten_tensor::NdTensor::<f32, 4>::try_from(theirs).unwrap().into_data();
        let ours = Finder::load(onnx).unwrap().maps(&image).values;
        assert!(
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < 2e-3)
        );
    }
}
