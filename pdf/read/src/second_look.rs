//! Reads marks from a picture of them among their neighbours, as on a scanned page.

use std::collections::BTreeMap;

use kurbo::BezPath;
use mathlift_scan::ModelError;
use mathlift_scan::reader::Reader;
use mathlift_symbols::{Glyph, Rect};

use crate::drawing::DrawnGlyph;
use crate::raster::{self, EM_PIXELS, FILLED, Painted};
use crate::type_piece::TypePiece;
use mathlift_symbols::box_index::BoxIndex;

/// In ems: how much of the surroundings is shown, to each side and above and below.
const CONTEXT: (f32, f32) = (3.0, 0.4);
/// In pixels. Text that would need a larger picture is read more coarsely.
const LONGEST_SIDE: f32 = 4000.0;
/// In ems: a baseline this near a neighbour's is the same.
const SAME_BASELINE: f32 = 0.08;

/// The ink of one glyph that is to be read.
pub struct Subject<'a> {
    pub rect: Rect,
    pub outlines: Vec<Painted<'a>>,
    pub marks: Vec<usize>,
}

/// The means of reading any part of one page.
pub struct Cutting<'a> {
    reader: &'a Reader,
    glyphs: &'a [DrawnGlyph],
    index: std::cell::OnceCell<BoxIndex>,
}

impl<'a> Cutting<'a> {
    pub fn new(reader: &'a Reader, glyphs: &'a [DrawnGlyph]) -> Cutting<'a> {
        Cutting { reader, glyphs, index: Default::default() }
    }

    /// One glyph for each subject, in the page's lengths. `em` is the size of their type.
    pub fn read(&self, subjects: &[Subject], em: f32) -> Result<Vec<Glyph>, ModelError> {
        let Some(own) = Rect::around(subjects.iter().map(|subject| subject.rect)) else { return Ok(Vec::new()) };
        let index = self.index.get_or_init(|| BoxIndex::of(self.glyphs.iter().map(|glyph| glyph.mark.rect)));
        let near = index.meeting(own.grown(CONTEXT.0 * em, CONTEXT.1 * em)).into_iter().map(|at| &self.glyphs[at]);
        let near: Vec<&DrawnGlyph> =
            near.filter(|glyph| !subjects.iter().any(|subject| subject.marks.contains(&glyph.mark.number))).collect();
        let boxes: Vec<Rect> =
            subjects.iter().map(|subject| subject.rect).chain(near.iter().map(|glyph| glyph.mark.rect)).collect();
        let area = Rect::around(boxes.iter().copied()).unwrap_or(own).grown(0.5 * em, 0.5 * em);
        let scale = (EM_PIXELS / em).min(LONGEST_SIDE / area.length());

        let around: Vec<BezPath> = near.iter().map(|glyph| glyph.transform * &glyph.design.outline).collect();
        let outlines = subjects.iter().flat_map(|subject| subject.outlines.iter().copied());
        let plane = raster::painted(outlines.chain(around.iter().map(|outline| (outline, FILLED))), area, [scale; 2]);
        let in_pixels = |rect: Rect| rect.moved(-area.left, -area.top).scaled(scale);
        let readings =
            self.reader.read(&plane, em * scale, boxes.iter().map(|&rect| raster::found(in_pixels(rect))).collect())?;

        let on_page = |subject: &Subject| {
            let reading = readings.iter().find(|reading| reading.glyph.rect == in_pixels(subject.rect))?;
            let baseline = reading.glyph.baseline / scale + area.top;
            let mut known = near.iter().map(|glyph| glyph.transform.translation().y as f32);
            Some(Glyph {
                rect: subject.rect,
                baseline: known.find(|known| (known - baseline).abs() < SAME_BASELINE * em).unwrap_or(baseline),
                size: reading.glyph.size / scale,
                ..reading.glyph.clone()
            })
        };
        Ok(subjects.iter().filter_map(on_page).collect())
    }
}

/// Reads among their neighbours the glyphs that nothing names but a shape, if that shape leaves a doubt. All the
/// pieces of one design share the outcome.
pub fn reconsider(pieces: &mut [TypePiece], cutting: &Cutting) -> Result<(), ModelError> {
    const SURE_ALONE: f32 = 0.95;
    /// Only their company tells these apart.
    const AMBIGUOUS: &str = "lI1O0";
    const MOST_LOOKS: usize = 3;
    let mut by_design: BTreeMap<u128, Vec<usize>> = BTreeMap::new();
    for (at, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.is_by_shape) {
        let drawn = &cutting.glyphs[piece.parts[0]];
        if piece.glyph.rect == drawn.mark.rect && (piece.glyph.certainty < SURE_ALONE || piece.is_one_of(AMBIGUOUS)) {
            by_design.entry(drawn.design.key).or_default().push(at);
        }
    }
    for places in by_design.into_values() {
        let mut readings = Vec::new();
        for piece in places.iter().step_by(places.len().div_ceil(MOST_LOOKS)).map(|&at| &pieces[at]) {
            let path = cutting.glyphs[piece.parts[0]].to_path();
            let subject =
                Subject { rect: path.mark.rect, outlines: vec![(&path.outline, FILLED)], marks: piece.marks.clone() };
            readings.extend(cutting.read(&[subject], piece.glyph.size)?);
        }
        let alone = pieces[places[0]].glyph.clone();
        let chance = |glyph: &Glyph, character: char| match glyph.character == character {
            true => glyph.certainty,
            false => {
                glyph.candidates.iter().find(|(other, _)| *other == Some(character)).map_or(0.0, |(_, chance)| *chance)
            }
        };
        let mean = |character: char| {
            readings.iter().map(|glyph| chance(glyph, character)).sum::<f32>() / readings.len() as f32
        };
        let is_open = |character: &char| alone.certainty < SURE_ALONE || AMBIGUOUS.contains(*character);
        let choices = readings.iter().chain([&alone]).map(|glyph| glyph.character).filter(is_open);
        let Some(best) = choices.max_by(|&a, &b| mean(a).total_cmp(&mean(b))) else { continue };
        // The two looks are at the same ink, so where they agree they are no surer than the surer, and where they
        // differ over more than a look-alike, neither is sure.
        let certainty = match best == alone.character {
            true if alone.certainty < SURE_ALONE => mean(best).max(alone.certainty),
            false if alone.certainty < SURE_ALONE => mean(best) * (1.0 - alone.certainty / 2.0),
            _ => mean(best),
        };
        for at in places {
            let glyph = &mut pieces[at].glyph;
            if best != alone.character {
                glyph.candidates = vec![(Some(alone.character), 1.0 - certainty)];
            }
            (glyph.character, glyph.certainty) = (best, certainty);
        }
    }
    Ok(())
}
