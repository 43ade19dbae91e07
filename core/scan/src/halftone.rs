//! Shadows, tints and photographs, which a black and white scan turns into grain that would be read as type.

use mathlift_symbols::{Rect, SetAside, SetAsideReason};

use crate::Plane;
use crate::blobs::{Blob, blobs};
use crate::{drawings, ink_coverage};

/// In ems. A full stop is larger.
const GRAIN: f32 = 0.085;
/// So many grains in a square em are a tint, and not chance.
const TINT: f32 = 7.0;
/// Type has at most about four strokes to the em, and inks less than half of the paper.
const MOST_STROKES: f32 = 5.5;
const DARKEST: f32 = 0.62;
/// Fewer dark squares together may be a bold title.
const FEWEST_SQUARES: f32 = 10.0;

/// A page with its grain and dark areas taken off.
pub struct Cleared {
    pub page: Plane,
    /// Dark areas that are pictures.
    pub pictures: Vec<Rect>,
    /// Grain, and dark areas that are the edge of the scan.
    pub set_aside: Vec<SetAside>,
}

/// A figure for each square em of the page.
struct Squares {
    across: usize,
    side: f32,
    values: Vec<f32>,
}

impl Squares {
    fn over(page: &Plane, side: f32) -> Squares {
        let [across, down] = [page.width, page.height].map(|length| (length as f32 / side) as usize + 1);
        Squares { across, side, values: vec![0.0; across * down] }
    }

    fn at(&self, x: f32, y: f32) -> usize {
        (y / self.side) as usize * self.across + (x / self.side) as usize
    }

    fn add(&mut self, x: f32, y: f32, value: f32) {
        let at = self.at(x, y);
        self.values[at] += value;
    }

    /// The greatest in the square with this point and in those beside it.
    fn around(&self, x: f32, y: f32) -> f32 {
        let (column, row) = ((x / self.side) as usize, (y / self.side) as usize);
        let rows = self.values.chunks(self.across).take(row + 2).skip(row.saturating_sub(1));
        rows.flat_map(|row| row.iter().take(column + 2).skip(column.saturating_sub(1))).copied().fold(0.0, f32::max)
    }
}

/// `None` if the page is clean.
pub fn clear(page: &Plane, pieces: &[Blob], em: f32) -> Option<Cleared> {
    let is_small = |blob: &Blob| blob.area() < (GRAIN * em).powi(2) * 0.8;
    let mut grains = Squares::over(page, em);
    pieces.iter().filter(|blob| is_small(blob)).for_each(|blob| grains.add(blob.rect.left, blob.rect.top, 1.0));
    let is_grain = |blob: &Blob| is_small(blob) && grains.around(blob.rect.left, blob.rect.top) >= TINT;
    let (dark, dark_areas) = dark_squares(page, pieces.iter().filter(|blob| !is_grain(blob)), &grains, em);

    let is_halftone = |blob: &&Blob| {
        let (x, y) = (blob.rect.centre_x(), blob.rect.centre_y());
        let in_dark =
            || blob.runs.iter().filter(|run| dark.values[dark.at(run.start as f32, run.y as f32)] > 0.0).count();
        // Beside a dark area, only what has a letter's bulk may be one.
        let is_fringe = dark.around(x, y) > 0.0 && (blob.area() < 0.025 * em * em || blob.rect.length() > 2.5 * em);
        is_grain(blob) || is_fringe || (!dark_areas.is_empty() && 3 * in_dark() > blob.runs.len())
    };
    let halftone: Vec<&Blob> = pieces.iter().filter(is_halftone).collect();
    if halftone.is_empty() {
        return None;
    }
    let (borders, pictures): (Vec<Blob>, Vec<Blob>) =
        dark_areas.into_iter().partition(|area| drawings::is_border(area, page.extent().scaled(1.0 / em), 1.0));
    let [borders, pictures] =
        [borders, pictures].map(|areas| Vec::from_iter(areas.iter().map(|area| area.rect.scaled(em))));
    let is_in_the_open =
        |rect: &Rect| !borders.iter().chain(&pictures).any(|area| area.grown(em, em).holds_centre_of(*rect));
    let grain = halftone.iter().map(|blob| blob.rect).filter(is_in_the_open).collect();
    let mut set_aside: Vec<SetAside> = ink_coverage::together(grain, SetAsideReason::Background, em).collect();
    set_aside.extend(borders.iter().map(|area| SetAside { rect: area.grown(em, em), reason: SetAsideReason::Noise }));

    let mut page = page.clone();
    for run in halftone.into_iter().flat_map(|blob| &blob.runs) {
        let (columns, rows) = page.spans(run.rect().grown(1.0, 1.0));
        rows.for_each(|y| page.pixels[y * page.width..][columns.clone()].fill(0));
    }
    Some(Cleared { page, pictures, set_aside })
}

/// The squares of each large area that is too dark or too busy for type, and those areas, measured in squares.
fn dark_squares<'a>(
    page: &Plane,
    pieces: impl Iterator<Item = &'a Blob>,
    grains: &Squares,
    em: f32,
) -> (Squares, Vec<Blob>) {
    let [mut strokes, mut ink, mut dark] = [(); 3].map(|()| Squares::over(page, em));
    for run in pieces.flat_map(|blob| &blob.runs) {
        let (mut x, y) = (run.start as f32, run.y as f32);
        strokes.add(x, y, 1.0 / em);
        while x < run.end as f32 {
            let end = ((x / em).floor() * em + em).max(x + 1.0).min(run.end as f32);
            ink.add(x, y, (end - x) / (em * em));
            x = end;
        }
    }
    let is_dark = |at: usize| {
        let is_grainy = grains.values[at] >= TINT;
        ink.values[at] > DARKEST || strokes.values[at] > if is_grainy { 0.7 } else { 1.0 } * MOST_STROKES
    };
    let pixels = (0..dark.values.len()).map(|at| u8::from(is_dark(at))).collect();
    let mut areas = blobs(&Plane { width: dark.across, height: dark.values.len() / dark.across, pixels }, 1);
    areas.retain(|area| area.area() >= FEWEST_SQUARES);
    for run in areas.iter().flat_map(|area| &area.runs) {
        dark.values[run.y as usize * dark.across..][run.start as usize..run.end as usize].fill(1.0);
    }
    (dark, areas)
}
