//! Tells dirt, scratches and scribbles from the print of a scanned page.

use mathlift_symbols::{Glyph, RULE, Rect, Role, SetAside, SetAsideReason};

use crate::line::Line;
use crate::runs::Run;

/// Only so many full lines of prose show where the margins are.
const FEWEST_LINES: usize = 6;

/// Dirt is mostly read as one of these.
fn is_slight(glyph: &Glyph) -> bool {
    ".,⋅˙‘’′`´-:;∙¨\"ı".contains(glyph.character)
}

/// A scratch, a fold or a hair is read as one of these, which mean nothing by themselves.
fn is_stray(glyph: &Glyph) -> bool {
    let is_short_rule = glyph.character == RULE && glyph.rect.width() < 2.2 * glyph.size;
    is_slight(glyph)
        || is_short_rule
        || "−–—¯|/\\".contains(glyph.character)
        || Role::of(glyph.character) == Role::Accent
}

fn all(run: &Run, test: impl Fn(&Glyph) -> bool) -> bool {
    run.glyphs.iter().all(|glyph| test(glyph))
}

/// The mean certainty of the glyphs that dirt does not imitate.
fn quality(run: &Run) -> f32 {
    let telling = || run.glyphs.iter().filter(|glyph| !is_stray(glyph));
    telling().map(|glyph| glyph.certainty).sum::<f32>() / telling().count().max(1) as f32
}

fn boxes(runs: &[Run], test: impl Fn(&Run) -> bool) -> Vec<Rect> {
    runs.iter().filter(|run| test(run)).map(|run| run.rect).collect()
}

/// A line of nothing but strokes says nothing, whatever it stands beside.
pub fn is_scratch(line: &Line) -> bool {
    line.items
        .iter()
        .all(|item| !item.has_scripts() && (item.is_one_of("−–—|/\\") || item.role() == Some(Role::Accent)))
}

/// Takes away specks and strokes that stand by themselves, and unsure marks out in the margins.
pub fn take_noise(runs: &mut Vec<Run>, em: f32) -> Vec<SetAside> {
    let sure = boxes(runs, |run| !all(run, |glyph| glyph.certainty <= 0.9 || is_slight(glyph)));
    let solid = boxes(runs, |run| !all(run, is_stray));
    let text = Rect::around(boxes(runs, |run| run.glyphs.len() >= 8 && quality(run) > 0.8));
    let legible = Rect::around(boxes(runs, |run| run.glyphs.len() >= 3 && quality(run) > 0.9));
    let is_full = runs.iter().filter(|run| run.prose_letters() >= 30).count() >= FEWEST_LINES;
    let is_print = |run: &Run| {
        let is_near = |others: &[Rect], across: f32, down: f32| {
            others
                .iter()
                .any(|&rect| rect != run.rect && rect.grown(across * em, down * em).shared_area(run.rect) > 0.0)
        };
        // An accent or a bar stands clear of what it belongs to.
        let is_mark =
            |glyph: &Glyph| [RULE, '¯', '−'].contains(&glyph.character) || Role::of(glyph.character) == Role::Accent;
        let is_over_something =
            || solid.iter().any(|rect| rect.overlap_x(run.rect) > 0.0 && rect.overlap_y(run.rect) > -0.45 * em);
        if all(run, |glyph| glyph.character == RULE && !is_stray(glyph)) || (all(run, is_mark) && is_over_something()) {
            return true;
        }
        let is_beside_text = text.is_some_and(|text| run.rect.overlap_x(text) < if is_full { 0.0 } else { -0.5 * em });
        let is_beyond_text = is_full && legible.is_some_and(|legible| run.rect.overlap_y(legible) < -1.5 * em);
        let is_streak =
            |glyph: &Glyph| glyph.rect.height() > 3.0 * glyph.rect.width() && !glyph.character.is_ascii_digit();
        let is_sliver = all(run, |glyph| is_slight(glyph) || glyph.certainty < 0.9 || is_streak(glyph));
        let is_scrawl = is_full && quality(run) < 0.8;
        let is_at_edge = text.is_some_and(|text| run.rect.overlap_x(text.grown(-2.0 * em, 0.0)) < 0.0);
        let is_blot = is_scrawl && is_at_edge && run.glyphs.len() <= 2 && !is_near(&sure, 2.5, 0.0);
        if is_blot || (is_beside_text && (is_sliver || is_scrawl)) || (is_beyond_text && is_scrawl) {
            return false;
        }
        let is_certain = all(run, |glyph| glyph.certainty > 0.9);
        if all(run, is_slight) {
            return (run.glyphs.len() >= 3 && is_certain) || is_near(&sure, 1.0, 0.3);
        }
        // A dash may be a cell of a table, with the other cells level with it.
        !all(run, is_stray) || is_near(&solid, 1.2, 0.2) || (is_certain && is_near(&solid, 12.0, 0.0))
    };
    runs.extract_if(.., |run| !is_print(run))
        .map(|run| SetAside { rect: run.rect, reason: SetAsideReason::Noise })
        .collect()
}
