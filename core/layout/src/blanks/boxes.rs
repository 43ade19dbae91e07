//! Boxes to write in.

use mathlift_formula::BLANK_BOX;
use mathlift_symbols::{BoxIndex, Glyph, RULE, Rect, Role, box_index};

use super::survey::Survey;

/// In ems. An empty box that is taller is for working.
const TALLEST_ANSWER: f32 = 6.5;
const SMALLEST: f32 = 0.6;
/// As a share of the page's width.
const MARGIN: f32 = 0.13;
/// How far a stroke may be from the side of a box and be part of it, in ems.
const SIDE: f32 = 0.25;
/// In ems, the side of a round corner.
const LARGEST_CORNER: f32 = 2.0;
/// With more lines than this a page is a chart.
const MOST_LINES: usize = 2000;

pub fn find(survey: &mut Survey) {
    squares(survey);
    let (sheet, em) = (survey.sheet, survey.sheet.em);
    let boxes = outlines(survey);
    let drawings = BoxIndex::of(sheet.drawings.iter().copied());
    let is_in_figure = |rect: Rect| {
        let is_around_page = |drawing: Rect| drawing.area() > 0.4 * sheet.extent.area() && drawing.area() > rect.area();
        let mut near = drawings.meeting(rect.grown(0.8 * em, 0.8 * em)).into_iter().map(|at| sheet.drawings[at]);
        near.any(|drawing| {
            !is_around_page(drawing) && !boxes.iter().any(|other| is_part_of_outline(drawing, *other, em))
        })
    };
    for &rect in boxes.iter().filter(|&&rect| !is_in_figure(rect)) {
        let inner = rect.grown(-SIDE * em, -SIDE * em);
        if survey.blanks.iter().any(|blank| rect.holds_centre_of(blank.rect)) {
            continue;
        }
        let prompt: Vec<&Glyph> = survey.type_in(inner).filter(|glyph| inner.holds_centre_of(glyph.rect)).collect();
        let found = if prompt.is_empty() { survey.empty_box(rect) } else { survey.prompted_box(rect, &prompt) };
        let is_room =
            prompt.is_empty() && rect.height() > TALLEST_ANSWER * em && rect.width() > 0.5 * sheet.extent.width();
        if found.is_none() && !is_room {
            continue;
        }
        // In a scan, the sides of a box are also read as bars and rules.
        for at in survey.index.meeting(rect) {
            let glyph = sheet.glyphs[at].rect;
            if !inner.holds_centre_of(glyph) && rect.grown(0.1 * em, 0.1 * em).holds_centre_of(glyph) {
                survey.is_taken[at] = true;
                survey.sides.push(glyph);
            }
        }
        survey.cleared.push(rect.grown(SIDE * em, SIDE * em));
        survey.rooms.extend(is_room.then_some(rect));
        survey.blanks.extend(found);
    }
}

/// The rectangles that straight strokes close, with no stroke across them.
fn outlines(survey: &Survey) -> Vec<Rect> {
    let (sheet, em) = (survey.sheet, survey.sheet.em);
    if sheet.lines.len() > MOST_LINES {
        return Vec::new();
    }
    // A scan breaks thin lines, and some of their pieces are read as bars.
    let is_piece = |glyph: &&Glyph| {
        glyph.certainty < 1.0 && [RULE, '|'].contains(&glyph.character) && glyph.rect.length() > 1.5 * em
    };
    let pieces: Vec<Rect> = sheet.glyphs.iter().filter(is_piece).map(|glyph| glyph.rect).collect();
    let slack = if pieces.is_empty() { 0.1 } else { 0.6 } * em;
    let strokes = [&sheet.lines[..], &pieces].concat();
    let outline = |group: Vec<usize>| {
        let own = || group.iter().map(|&at| strokes[at]);
        let rect = Rect::around(own()).filter(|rect| rect.width().min(rect.height()) > SMALLEST * em)?;
        let Rect { left, top, right, bottom } = rect;
        let is_drawn = |side: Rect| {
            let along = |stroke: Rect| stroke.overlap_x(side).max(stroke.overlap_y(side));
            let band = side.grown(SIDE * em, SIDE * em);
            own().filter(|stroke| band.union(*stroke) == band).map(along).sum::<f32>() > 0.6 * side.length()
        };
        let sides = [
            Rect { right: left, ..rect },
            Rect { left: right, ..rect },
            Rect { bottom: top, ..rect },
            Rect { top: bottom, ..rect },
        ];
        let inner = rect.grown(-SIDE * em, -SIDE * em);
        let divides = |stroke: Rect| inner.holds_centre_of(stroke) && inner.union(stroke) != inner;
        (sides.into_iter().all(is_drawn) && !own().any(divides)).then_some(rect)
    };
    box_index::groups(&strokes, slack, |_, _| true).into_iter().filter_map(outline).collect()
}

/// Whether a drawing is a box's outline, or a corner of it.
fn is_part_of_outline(drawing: Rect, outline: Rect, em: f32) -> bool {
    let offsets = [
        drawing.left - outline.left,
        drawing.top - outline.top,
        outline.right - drawing.right,
        outline.bottom - drawing.bottom,
    ];
    // A curve may run from one side to another.
    let is_slight = drawing.width().min(drawing.height()) < LARGEST_CORNER * em;
    offsets.iter().all(|offset| *offset > -SIDE * em)
        && offsets.iter().filter(|offset| **offset < SIDE * em).count() > if is_slight { 1 } else { 3 }
}

/// A square that stands where a number would.
fn squares(survey: &mut Survey) {
    let (sheet, em) = (survey.sheet, survey.sheet.em);
    for (at, square) in sheet.glyphs.iter().enumerate().filter(|(_, glyph)| "□◻☐".contains(glyph.character)) {
        let beside @ [left, right] =
            survey.neighbours(square.rect, 0.9, |baseline| (baseline - square.baseline).abs() < 0.45 * em);
        let is_sign = |glyph: Option<&Glyph>| glyph.is_some_and(|glyph| "+−–-×÷=<>".contains(glyph.character));
        let is_digit = |glyph: Option<&Glyph>| glyph.is_some_and(|glyph| Role::of(glyph.character) == Role::Digit);
        // Before a letter or a bracket it is an operator.
        let is_operator = right.is_some_and(|right| {
            right.rect.left - square.rect.right < 0.25 * em
                && matches!(Role::of(right.character), Role::Letter | Role::Open)
        });
        if ((is_sign(left) || is_sign(right)) && !is_operator) || (is_digit(left) && is_digit(right)) {
            let baseline = left.or(right).map_or(square.baseline, |glyph| glyph.baseline);
            survey.blanks.push(survey.blank(BLANK_BOX, square.rect, baseline, beside));
            survey.is_taken[at] = true;
        }
    }
}

impl Survey<'_> {
    fn empty_box(&self, rect: Rect) -> Option<Glyph> {
        let em = self.sheet.em;
        let beside =
            self.neighbours(rect, 3.0, |baseline| (rect.top + 0.4 * em..rect.bottom + 0.3 * em).contains(&baseline));
        let baseline = beside.iter().flatten().map(|glyph| glyph.baseline).next();
        // A rectangle with lettering over or under it, and none in its line, is a drawing.
        let is_lettered = self.type_in(rect.grown(1.2 * em, 1.0 * em)).next().is_some();
        let is_small = rect.height() < 2.5 * em;
        let is_blank = rect.height() < TALLEST_ANSWER * em
            && (is_small
                || !is_lettered && rect.width() > 1.5 * rect.height()
                || beside[0].is_some_and(|left| "=:".contains(left.character)));
        // A small box by itself in the margin is the examiner's.
        let is_in_margin =
            baseline.is_none() && rect.left > self.sheet.extent.right - MARGIN * self.sheet.extent.width();
        (is_blank && !is_in_margin)
            .then(|| self.blank(BLANK_BOX, rect, baseline.unwrap_or(rect.centre_y() + 0.25 * em), beside))
    }

    /// A box that starts with a few words or half an equation, and leaves the rest to be written.
    fn prompted_box(&self, rect: Rect, prompt: &[&Glyph]) -> Option<Glyph> {
        let em = self.sheet.em;
        let last = prompt.iter().copied().max_by(|a, b| a.rect.right.total_cmp(&b.rect.right))?;
        let extent = Rect::around(prompt.iter().map(|glyph| glyph.rect))?;
        let free = Rect { left: extent.right + 0.4 * em, top: last.baseline - 0.7 * em, bottom: last.baseline, ..rect };
        let is_open =
            "=:≈".contains(last.character) && extent.height() < 3.0 * em && rect.height() < 2.0 * TALLEST_ANSWER * em;
        (is_open && free.width() > (3.0 * em).max(0.4 * rect.width()) && rect.height() > 2.0 * em)
            .then(|| self.blank(BLANK_BOX, free, last.baseline, [Some(last), None]))
    }
}
