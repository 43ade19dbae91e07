//! Which ink lies under something that has been read.

use mathlift_symbols::Rect;

use crate::Plane;
use crate::blobs::Blob;

/// In ems: how far ink may reach out of the box that was found for it.
const SLACK: f32 = 0.05;

pub struct Cover(Plane);

impl Cover {
    pub fn of(boxes: impl IntoIterator<Item = Rect>, page: &Plane, em: f32) -> Cover {
        let mut cover = Plane::blank(page.width, page.height);
        for rect in boxes {
            let (columns, rows) = page.spans(rect.grown(SLACK * em, SLACK * em));
            rows.for_each(|y| cover.pixels[y * page.width..][columns.clone()].fill(1));
        }
        Cover(cover)
    }

    /// The share of a blob that is not covered.
    pub fn missed(&self, blob: &Blob) -> f32 {
        let pixels = blob.runs.iter().flat_map(|run| &self.0.row(run.y as usize)[run.start as usize..run.end as usize]);
        pixels.filter(|&&is_covered| is_covered == 0).count() as f32 / blob.area()
    }

    /// How much ink in `area` is not covered, in fully black pixels.
    pub fn bare_ink(&self, page: &Plane, area: Rect) -> f32 {
        let (columns, rows) = page.spans(area);
        let pixels = rows.flat_map(|y| page.row(y)[columns.clone()].iter().zip(&self.0.row(y)[columns.clone()]));
        pixels.filter(|(_, is_covered)| **is_covered == 0).map(|(&dark, _)| f32::from(dark) / 255.0).sum()
    }

    /// The pieces of a blob that are not covered, each with its area.
    pub fn left_over(&self, blob: &Blob) -> Vec<(Rect, f32)> {
        let (left, top) = (blob.rect.left as usize, blob.rect.top as usize);
        let mut rest = Plane::blank(blob.rect.width() as usize, blob.rect.height() as usize);
        for run in &blob.runs {
            let y = run.y as usize;
            for x in run.start as usize..run.end as usize {
                rest.pixels[(y - top) * rest.width + x - left] = 1 - self.0.row(y)[x];
            }
        }
        let pieces = crate::blobs::blobs(&rest, 1);
        pieces.iter().map(|piece| (piece.rect.moved(blob.rect.left, blob.rect.top), piece.area())).collect()
    }
}
