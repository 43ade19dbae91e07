//! Gathers strokes, and the lettering around them, into figures.

use mathlift_document::{BlockKind, Figure, Gap, Inline};
use mathlift_symbols::{Glyph, RULE, Rect, Role};

use crate::inlines::inlines;
use crate::line::Line;
use crate::original::Original;
use crate::runs::Run;

/// Strokes and labels nearer than this many ems are of one figure.
const NEAR: f32 = 1.1;
/// A drawing that is fuller of type than this is a frame or the rules of a table.
const FULLEST: f32 = 0.11;

pub struct Region<'a> {
    pub rect: Rect,
    /// Around its drawings alone.
    strokes: Rect,
    pub lettering: Vec<&'a Glyph>,
}

/// Takes the lettering of the figures out of `runs`.
pub fn gather<'a>(drawings: &[Rect], runs: &mut Vec<Run<'a>>, em: f32) -> Vec<Region<'a>> {
    let mut regions: Vec<Region> = Vec::new();
    for &rect in drawings.iter().filter(|&&rect| !is_decoration(rect, runs, em)) {
        add(&mut regions, Region { rect, strokes: rect, lettering: Vec::new() }, em);
    }
    let text: Vec<Rect> = runs.iter().filter(|run| run.prose_letters() >= 25).map(|run| run.rect).collect();
    let column = Rect::around(text.iter().copied()).filter(|_| text.len() >= 6);
    loop {
        let belongs = |run: &Run, region: &Region| {
            let is_inside =
                region.strokes.holds_centre_of(run.rect) && region.strokes.overlap_x(run.rect) > 0.8 * run.rect.width();
            let is_level = region.rect.overlap_y(run.rect) > 0.5 * run.rect.height();
            let reach = if is_level { 2.5 * em } else { NEAR * em };
            // What lies out in the margin takes nothing from the column.
            let is_apart = column.is_some_and(|column| {
                column.overlap_x(region.strokes) < em && column.overlap_x(run.rect) > 0.5 * run.rect.width()
            });
            is_inside
                || (!is_apart
                    && region.rect.grown(reach, NEAR * em).shared_area(run.rect) > 0.0
                    && !is_text(run, &text, em))
        };
        let found = runs
            .iter()
            .enumerate()
            .find_map(|(at, run)| Some((at, regions.iter().position(|region| belongs(run, region))?)));
        let Some((run, region)) = found else {
            // What says nothing, and is smaller than a word or is a small mark out in the margin, is an ornament.
            let body = Rect::around(text.iter().copied()).or(Rect::around(runs.iter().map(|run| run.rect)));
            regions.retain(|region| {
                let is_outside =
                    body.is_some_and(|body| body.overlap_x(region.rect) < -em && body.overlap_y(region.rect) < 0.0);
                !region.lettering.is_empty()
                    || region.rect.width().max(region.rect.height()) > if is_outside { 7.0 } else { 1.5 } * em
            });
            return regions;
        };
        let (run, mut region) = (runs.swap_remove(run), regions.swap_remove(region));
        region.rect = region.rect.union(run.rect);
        region.lettering.extend(run.glyphs);
        add(&mut regions, region, em);
    }
}

fn add<'a>(regions: &mut Vec<Region<'a>>, mut new: Region<'a>, em: f32) {
    while let Some(at) =
        regions.iter().position(|old| old.rect.grown(2.0 * NEAR * em, NEAR * em).shared_area(new.rect) > 0.0)
    {
        let old = regions.swap_remove(at);
        (new.rect, new.strokes) = (new.rect.union(old.rect), new.strokes.union(old.strokes));
        new.lettering.extend(old.lettering);
    }
    regions.push(new);
}

/// A frame, a table's rules, or a stroke through or beside the text.
fn is_decoration(drawing: Rect, runs: &[Run], em: f32) -> bool {
    let glyphs =
        runs.iter().flat_map(|run| &run.glyphs).filter(|glyph| glyph.character != RULE && glyph.certainty > 0.8);
    let inside: Vec<f32> =
        glyphs.filter(|glyph| drawing.holds_centre_of(glyph.rect)).map(|glyph| glyph.rect.area()).collect();
    let crosses_text =
        runs.iter().any(|run| run.prose_letters() >= 25 && run.rect.grown(0.0, 0.2 * em).shared_area(drawing) > 0.0);
    let is_hairline =
        drawing.width() < (0.1 * drawing.height()).clamp(0.17 * em, 0.7 * em) || drawing.height() < 0.2 * em;
    is_hairline || crosses_text || (inside.len() >= 12 && inside.iter().sum::<f32>() > FULLEST * drawing.area())
}

/// A line of a paragraph, or a caption.
fn is_text(run: &Run, text: &[Rect], em: f32) -> bool {
    let is_next_line = |line: &Rect| {
        (line.left - run.rect.left).abs() < 3.0 * em
            && line.overlap_y(run.rect) > if run.prose_letters() > 6 { -1.6 } else { -0.6 } * em
    };
    run.prose_letters() >= 18 || run.is_caption() || (run.prose_letters() >= 3 && text.iter().any(is_next_line))
}

pub fn figure(rect: Rect, lines: &[Line], em: f32, original: &dyn Original) -> BlockKind {
    let place = Some(original.place(rect));
    let Some(image) = original.picture(rect.grown(0.3 * em, 0.3 * em)) else {
        return BlockKind::Gap(Gap { reason: "a figure could not be copied".to_string(), place });
    };
    // Only labels are kept, and each by itself; the rest is the drawing's own dots and strokes.
    let mut lettering = Vec::new();
    for line in lines {
        for label in line.items.chunk_by(|a, b| a.gap_to(b) < 0.8) {
            let is_telling = |item: &mathlift_formula::Item| {
                item.character().is_none_or(char::is_alphanumeric)
                    && item.role() != Some(Role::Accent)
                    && item.confidence.certainty > 0.8
            };
            if original.is_exact() || label.iter().any(is_telling) {
                lettering.extend((!lettering.is_empty()).then_some(Inline::Space));
                lettering.extend(inlines(label, original));
            }
        }
    }
    BlockKind::Figure(Figure { lettering, ..Figure::new(image, place) })
}
