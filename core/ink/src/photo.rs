//! Finds the strokes in a scan or photograph of handwriting.

use mathlift_scan::{Blob, Plane, blobs, full_contrast, without_tint};
use mathlift_symbols::{Rect, median};

use crate::reader::MOST_STROKES;
use crate::stroke::{Stroke, usual_size};
use crate::trace::trace;
use crate::{InkError, ruling};

/// Larger images are reduced first, since no pen is that fine.
const MOST_PIXELS: f32 = 8e6;
/// Strokes are traced with letters about this many pixels large, as in training.
const LETTER: f32 = 36.0;
const FINEST_PEN: f32 = 2.0;
/// Ink is this dark at least, and somewhere it reaches the second darkness.
const INK: u8 = 100;
const CORE: u8 = 140;
/// Strokes are traced within this darkness.
const EDGE: u8 = 115;

pub struct Traced {
    /// In the image's pixels.
    pub strokes: Vec<Stroke>,
    /// The chance that nothing written was taken for a ruled line or a blot.
    pub certainty: f32,
}

pub fn strokes_in(mut image: Plane) -> Result<Traced, InkError> {
    let width = image.width as f32;
    if image.extent().area() > MOST_PIXELS {
        image = scaled(&image, (MOST_PIXELS / image.extent().area()).sqrt());
    }
    let mut image = without_tint(dark_on_light(image));
    let has_heavy_rules = ruling::remove(&mut image);
    let mut image = full_contrast(image);
    let (writing, others) = sort_out(&image)?;
    let unit = usual_size(writing.iter().map(|blob| blob.rect));
    let has_blot = others.iter().any(|blob| blob.rect.length() > 0.5 * unit && !touches_edge(blob, &image));
    for run in others.iter().flat_map(|blob| &blob.runs) {
        image.pixels[run.y as usize * image.width..][run.start as usize..run.end as usize].fill(0);
    }

    let Some(pen) = median(writing.iter().map(pen_width)) else { return Err(InkError::Empty) };
    let largest = (2.0 * MOST_PIXELS / image.extent().area()).sqrt().min(4.0);
    let image = scaled(&image, (LETTER / unit).max(FINEST_PEN / pen).min(largest));
    let back = |point: [f32; 2]| point.map(|length| length * width / image.width as f32);
    Ok(Traced {
        strokes: trace(&image, EDGE).iter().map(|stroke| stroke.mapped(back)).collect(),
        certainty: if has_heavy_rules || has_blot { 0.7 } else { 1.0 },
    })
}

fn scaled(image: &Plane, factor: f32) -> Plane {
    let [width, height] = [image.width, image.height].map(|side| ((side as f32 * factor).round() as usize).max(1));
    image.resampled(image.extent(), width, height)
}

/// Turns chalk on a board, or a screen in dark mode, into ink on paper.
fn dark_on_light(mut image: Plane) -> Plane {
    let mut tones: Vec<u8> = image.pixels.iter().copied().step_by(1 + image.pixels.len() / 50_000).collect();
    tones.sort_unstable();
    let [lightest, usual, darkest] = [1, 500, 999].map(|share| i32::from(tones[tones.len() * share / 1000]));
    if usual > 150 && usual - lightest > 2 * (darkest - usual) {
        image.pixels.iter_mut().for_each(|ink| *ink = 255 - *ink);
    }
    image
}

/// Twice the area over the outline, which is counted in the pixels' sides.
fn pen_width(blob: &Blob) -> f32 {
    let mut shared = 0;
    for (at, run) in blob.runs.iter().enumerate() {
        let below =
            &blob.runs[at..][blob.runs[at..].partition_point(|other| (other.y, other.end) <= (run.y + 1, run.start))..];
        let touching = below.iter().take_while(|other| other.y == run.y + 1 && other.start < run.end);
        shared += touching.map(|other| other.end.min(run.end) - other.start.max(run.start)).sum::<u32>();
    }
    1.25 * blob.area() / (blob.runs.len() as f32 + blob.area() - shared as f32)
}

fn touches_edge(blob: &Blob, image: &Plane) -> bool {
    let Rect { left, top, right, bottom } = blob.rect;
    left < 1.0 || top < 1.0 || right >= image.width as f32 || bottom >= image.height as f32
}

/// The writing, and then the stains, specks, shadows and edges of the paper.
fn sort_out(image: &Plane) -> Result<(Vec<Blob>, Vec<Blob>), InkError> {
    let is_dark = |blob: &Blob| {
        blob.runs
            .iter()
            .any(|run| image.row(run.y as usize)[run.start as usize..run.end as usize].iter().any(|&ink| ink >= CORE))
    };
    let all = blobs(image, INK);
    // Only marks that are longer than they are thick tell how wide the pen is.
    let strokes = || all.iter().filter(|blob| is_dark(blob) && blob.rect.length() > (4.0 * pen_width(blob)).max(6.0));
    let pen = median(strokes().map(pen_width)).unwrap_or(f32::MAX / 8.0);
    let unit = usual_size(strokes().map(|blob| blob.rect));
    let is_writing = |blob: &Blob| {
        let is_margin = touches_edge(blob, image) && blob.rect.length() > 8.0 * unit && pen_width(blob) > 2.0 * pen;
        let is_blot = pen_width(blob) > 4.0 * pen;
        (is_dark(blob) || blob.rect.length() > 0.3 * unit) && blob.area() > 0.3 * pen * pen && !is_margin && !is_blot
    };
    let (mut writing, mut others): (Vec<Blob>, Vec<Blob>) = all.into_iter().partition(is_writing);
    if writing.len() > MOST_STROKES {
        return Err(InkError::TooMany { count: writing.len(), limit: MOST_STROKES });
    }
    // A dot is writing only near some.
    let reaches: Vec<Rect> = writing
        .iter()
        .filter(|blob| blob.rect.length() >= 0.2 * unit)
        .map(|blob| blob.rect.grown(3.0 * unit, unit))
        .collect();
    others.extend(writing.extract_if(.., |blob| !reaches.iter().any(|reach| reach.holds_centre_of(blob.rect))));
    Ok((writing, others))
}
