//! Tells writing from grain, dust, blots and the edges of the paper, and makes all writing equally dark.

use mathlift_scan::{Blob, Plane, blobs};
use mathlift_symbols::{Rect, median};

use crate::InkError;
use crate::reader::MOST_STROKES;

/// Anything fainter is grain, or shows through from behind.
const FAINTEST: f32 = 40.0;
/// Beside a darker pen, a mark needs this darkness to be read.
const LEGIBLE: f32 = 55.0;
const MOST_DOTS: usize = 15;

pub struct Writing {
    /// Nothing but the writing, at full contrast.
    pub image: Plane,
    /// In pixels: the size of a letter, and the width of the pen.
    pub unit: f32,
    pub pen: f32,
    /// Where something that may have been written is left out, or something faint is taken in.
    pub unsure: Vec<Rect>,
    /// Around writing that is too faint to read.
    pub illegible: Option<Rect>,
}

/// A piece of ink, down to its faintest fringe.
struct Mark {
    blob: Blob,
    darkness: f32,
    /// Around the part of it that is at least half as dark as that.
    core: Rect,
    /// The width of its strokes.
    pen: f32,
    /// As if it were all of that darkness.
    area: f32,
}

impl Mark {
    fn of(blob: Blob, image: &Plane) -> Mark {
        let pixels = || blob.runs.iter().flat_map(|run| (run.start..run.end).map(|x| (x as usize, run.y as usize)));
        let ink = |x: usize, y: usize| if x < image.width && y < image.height { image.row(y)[x] } else { 0 };
        let mut inks: Vec<u8> = pixels().map(|(x, y)| ink(x, y)).collect();
        let nearly_darkest = inks.len() * 9 / 10;
        let darkness = *inks.select_nth_unstable(nearly_darkest).1;
        let is_core = |x: usize, y: usize| ink(x, y) >= darkness / 2;
        let core = || pixels().filter(|&(x, y)| is_core(x, y));
        let sides: usize = core().map(|(x, y)| usize::from(!is_core(x + 1, y)) + usize::from(!is_core(x, y + 1))).sum();
        let area = core().count() as f32;
        Mark {
            core: Rect::around(core().map(|(x, y)| Rect::new(x as f32, y as f32, x as f32 + 1.0, y as f32 + 1.0)))
                .unwrap_or_default(),
            // A slanting outline has more sides of pixels than it has length.
            pen: 1.25 * area / sides.max(1) as f32,
            darkness: darkness.into(),
            area,
            blob,
        }
    }

    fn is_stroke(&self) -> bool {
        self.core.length() > (4.0 * self.pen).max(6.0)
    }

    fn touches_edge_of(&self, image: &Plane) -> bool {
        let Rect { left, top, right, bottom } = self.blob.rect;
        left < 1.0 || top < 1.0 || right >= image.width as f32 || bottom >= image.height as f32
    }

    /// Small boxes along it, since one box round the paper's edge would hold everything.
    fn places(&self) -> impl Iterator<Item = Rect> {
        self.blob
            .runs
            .iter()
            .step_by(4)
            .map(|run| Rect::new(run.start as f32, run.y as f32, run.end as f32, run.y as f32 + 1.0))
    }
}

/// `image` must be [`crate::paper::without_paper`].
pub fn writing(image: &Plane) -> Result<Writing, InkError> {
    let grain = median(image.pixels.iter().step_by(7).map(|&ink| f32::from(ink))).unwrap_or_default();
    let fringe = (24.0 + 3.0 * grain).min(100.0);
    let mut marks: Vec<Mark> = blobs(image, fringe as u8)
        .into_iter()
        .filter(|blob| blob.area() > 2.0)
        .map(|blob| Mark::of(blob, image))
        .collect();
    marks.retain(|mark| mark.darkness >= FAINTEST.max(1.3 * fringe));

    let mut strokes: Vec<&Mark> = marks.iter().filter(|mark| mark.is_stroke()).collect();
    strokes.sort_by(|a, b| b.darkness.total_cmp(&a.darkness));
    let black = strokes.get(strokes.len() / 8).ok_or(InkError::Empty)?.darkness;
    let is_dark = |mark: &Mark| mark.darkness >= 0.5 * black;
    strokes.retain(|mark| is_dark(mark));
    let pen = median(strokes.iter().map(|mark| mark.pen)).unwrap_or(1.0);
    let unit = median(strokes.iter().map(|mark| mark.core.length())).unwrap_or(1.0);
    marks.retain(|mark| mark.area > 0.3 * pen * pen);
    if marks.len() > MOST_STROKES {
        return Err(InkError::TooMany { count: marks.len(), limit: MOST_STROKES });
    }

    let is_blot = |mark: &Mark| {
        let is_margin =
            mark.core.length() > 8.0 * unit && mark.pen > if mark.touches_edge_of(image) { 2.0 } else { 3.0 } * pen;
        is_margin || (mark.pen > 3.0 * pen && !mark.is_stroke())
    };
    // What is left of ruled lines is faint too, but straight.
    let is_curved = |mark: &Mark| mark.is_stroke() && mark.core.width().min(mark.core.height()) > 0.25 * unit;
    let is_lighter_pen = |mark: &Mark| mark.darkness >= LEGIBLE && is_curved(mark);
    let letters = marks
        .iter()
        .filter(|mark| !is_blot(mark) && mark.core.length() >= 0.2 * unit && (is_dark(mark) || is_lighter_pen(mark)));
    let reaches: Vec<(Rect, f32)> = letters.map(|mark| (mark.core.grown(3.0 * unit, unit), mark.darkness)).collect();
    // No formula has more dots than letters, but dotted paper has.
    let is_dot = |mark: &Mark| mark.core.length() < 0.2 * unit;
    let is_dotted = marks.iter().filter(|mark| is_dot(mark)).count() > reaches.len().max(MOST_DOTS);
    let is_written = |mark: &Mark| {
        let is_near_its_like = |&(reach, darkness): &(Rect, f32)| {
            reach.holds_centre_of(mark.core)
                && mark.darkness >= darkness * if is_dotted && is_dot(mark) { 0.9 } else { 0.5 }
        };
        !is_blot(mark) && reaches.iter().any(is_near_its_like)
    };

    let too_faint = marks.iter().filter(|mark| is_curved(mark) && !is_blot(mark) && !is_written(mark));
    let illegible = Rect::around(too_faint.clone().map(|mark| mark.core)).filter(|_| too_faint.count() >= 2);
    let mut writing =
        Writing { image: Plane::blank(image.width, image.height), unit, pen, unsure: Vec::new(), illegible };
    for mark in &marks {
        let has_faint_part = mark.blob.rect.width() + mark.blob.rect.height()
            > mark.core.width() + mark.core.height() + 0.3 * unit + 3.0 * pen;
        if !is_written(mark) {
            writing.unsure.extend(mark.places());
            continue;
        }
        writing.unsure.extend((has_faint_part || !is_dark(mark)).then_some(mark.blob.rect));
        for run in &mark.blob.runs {
            let row = run.y as usize * image.width;
            for at in row + run.start as usize..row + run.end as usize {
                writing.image.pixels[at] = (f32::from(image.pixels[at]) * 255.0 / mark.darkness) as u8;
            }
        }
    }
    Ok(writing)
}
