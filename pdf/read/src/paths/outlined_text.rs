//! Reads text that was turned to outlines, from a picture of it among the type around it.

use mathlift_scan::ModelError;
use mathlift_symbols::{Glyph, Rect, median};

use super::geometry::Geometry;
use super::shape::{Path, Shape, is_thin};
use super::signs::is_tall_for_radical;
use crate::second_look::{Cutting, Subject};
use crate::type_piece::TypePiece;
use mathlift_symbols::box_index::groups;

/// In ems: the largest glyph, and the widest blanks within a stretch of text, across and down.
const LARGEST_GLYPH: f32 = 4.5;
const WIDEST_BLANK: f32 = 1.2;
const WIDEST_LEADING: f32 = 0.5;
/// A longer stretch is read only if this many of its glyphs are legible, since hatching has thousands of patches.
const SAMPLE: usize = 24;
/// In ems: the pieces that a tall fence is stacked from are each about as tall as a line.
const LOWEST_FENCE_PIECE: f32 = 0.9;
/// The strokes of a letter are thinner than this share of its longer side.
const STOUTEST: f32 = 0.27;
/// A stretch is text if this share of its glyphs read so surely.
const LEGIBLE_SHARE: f32 = 0.7;
const LEGIBLE: f32 = 0.6;
/// A reading so sure is not checked against the shape's geometry.
const SURE: f32 = 0.9;
/// The reader will give some name to any scrawl, so a glyph with no others beside it is never surer than this.
const ALONE: f32 = 0.8;

/// A patch with strokes, as opposed to a box or a blot.
pub fn is_letter_like(path: &Path, em: f32) -> bool {
    let rect = path.rect();
    path.drawn.is_filled()
        && (0.25 * em..LARGEST_GLYPH * em).contains(&rect.length())
        && !path.drawn.is_box()
        && path.thickness() < STOUTEST * rect.length()
}

/// Its patches are small and of one colour, and any stroke only thickens one of them.
fn may_be_text(shape: &Shape, em: f32) -> bool {
    const MOST_TOUCHING: usize = 24;
    let fits = |path: &Path| match path.drawn.is_filled() {
        true => path.rect().length() < if is_thin(path.rect(), em) { 1.2 } else { LARGEST_GLYPH } * em,
        false => shape.paths.iter().any(|patch| {
            patch.drawn.is_filled()
                && patch.rect().grown(0.1 * em, 0.1 * em).shared_area(path.rect()) > 0.95 * path.rect().area()
        }),
    };
    shape.paths.len() <= MOST_TOUCHING && shape.has_one_colour() && shape.paths.iter().all(fits)
}

/// The patches of one glyph, such as "i", "=" or "%", are painted in one go.
fn glyphs<'a>(paths: &[&'a Path], em: f32) -> Vec<Subject<'a>> {
    let boxes: Vec<Rect> = paths.iter().map(|path| path.rect()).collect();
    let are_one = |a: usize, b: usize| {
        let (one, other, a, b) = (&paths[a].drawn, &paths[b].drawn, boxes[a], boxes[b]);
        let is_within = a.shared_area(b) > 0.5 * a.area().min(b.area());
        let is_stacked = a.overlap_x(b) > 0.5 * a.width().min(b.width())
            && a.height().min(b.height()) < 0.25 * em
            && a.union(b).height() < 1.1 * em;
        let is_piece = |rect: Rect| rect.height() > LOWEST_FENCE_PIECE * em && 2.0 * rect.width() < rect.height();
        let is_fence =
            is_piece(a) && is_piece(b) && a.overlap_y(b) >= 0.0 && a.overlap_x(b) > 0.9 * a.width().min(b.width());
        match one.is_filled() && other.is_filled() {
            true if is_fence => true,
            true => a.likeness(b) > 0.8 || (one.first_part == other.first_part && (is_within || is_stacked)),
            false => a.shared_area(b) > 0.9 * a.area().min(b.area()),
        }
    };
    let subject = |group: Vec<usize>| Subject {
        rect: Rect::around(group.iter().map(|&at| boxes[at])).unwrap_or_default(),
        outlines: group.iter().filter(|&&at| paths[at].drawn.is_filled()).map(|&at| paths[at].painted()).collect(),
        marks: group.iter().map(|&at| paths[at].drawn.mark.number).collect(),
    };
    groups(&boxes, 0.35 * em, are_one).into_iter().map(subject).collect()
}

/// The size of the type, going by its taller letters.
fn type_size(subjects: &[Subject], em: f32) -> f32 {
    const CAPITAL_HEIGHT: f32 = 0.7;
    /// Fences are more slender, and may be of any height; signs such as "=" are flatter.
    const SLENDERNESS: std::ops::Range<f32> = 0.7..2.6;
    let letters = subjects
        .iter()
        .map(|subject| subject.rect)
        .filter(|rect| SLENDERNESS.contains(&(rect.height() / rect.width())));
    let middle = median(letters.clone().map(Rect::height)).unwrap_or(CAPITAL_HEIGHT * em);
    let taller = letters.map(Rect::height).filter(|&height| height >= middle);
    let size = median(taller).unwrap_or(middle) / CAPITAL_HEIGHT;
    if subjects.len() < 3 || (0.7 * em..1.35 * em).contains(&size) { em } else { size }
}

fn is_legible(readings: &[Glyph]) -> bool {
    readings.iter().filter(|glyph| glyph.certainty > LEGIBLE).count() as f32 >= LEGIBLE_SHARE * readings.len() as f32
}

/// Takes the shapes that are text out of `shapes`.
pub fn take(shapes: &mut Vec<Shape>, cutting: &Cutting, em: f32) -> Result<Vec<TypePiece>, ModelError> {
    let candidates: Vec<&Shape> = shapes.iter().filter(|shape| may_be_text(shape, em)).collect();
    let boxes: Vec<Rect> = candidates.iter().map(|shape| shape.rect).collect();
    let mut pieces = Vec::new();
    for stretch in groups(&boxes, WIDEST_BLANK * em, |a, b| boxes[a].overlap_y(boxes[b]) > -WIDEST_LEADING * em) {
        let paths: Vec<&Path> = stretch.iter().flat_map(|&at| &candidates[at].paths).collect();
        if !paths.iter().any(|path| is_letter_like(path, em)) {
            continue;
        }
        let subjects = glyphs(&paths, em);
        let size = type_size(&subjects, em);
        if subjects.len() > 2 * SAMPLE && !is_legible(&cutting.read(&subjects[..SAMPLE], size)?) {
            continue;
        }
        let readings = cutting.read(&subjects, size)?;
        if !is_legible(&readings) {
            continue;
        }
        let most = if subjects.len() == 1 { ALONE } else { 1.0 };
        for (subject, mut glyph) in subjects.into_iter().zip(readings) {
            let is_unsure = glyph.certainty < SURE;
            glyph.certainty = glyph.certainty.min(most);
            // The reader hardly knows a radical sign without its bar.
            let is_radical = |shape: &Shape| {
                shape.rect == subject.rect
                    && is_tall_for_radical(shape.rect, size)
                    && Geometry::of(shape, size).radical().is_some()
            };
            if is_unsure && stretch.iter().any(|&at| is_radical(candidates[at])) {
                (glyph.character, glyph.certainty, glyph.math, glyph.candidates) = ('√', 1.0, 1.0, Vec::new());
            }
            pieces.push(TypePiece::recognised(glyph, subject.marks));
        }
    }
    let read: std::collections::HashSet<usize> = pieces.iter().flat_map(|piece| &piece.marks).copied().collect();
    shapes.retain(|shape| !read.contains(&shape.paths[0].drawn.mark.number));
    Ok(pieces)
}
