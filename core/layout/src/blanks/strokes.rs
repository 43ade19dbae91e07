//! Lines to write on: ruled, dotted, or typed as underscores.

use mathlift_formula::BLANK_LINE;
use mathlift_symbols::{BoxIndex, Glyph, RULE, Rect, Role, box_index};

use super::survey::Survey;

/// In ems. Anything shorter is a dash, or an underscore in a name.
const SHORTEST: f32 = 0.95;
const SHORTEST_DRAWN: f32 = 1.3;
/// Fewer dots are an ellipsis.
const FEWEST_DOTS: usize = 8;
/// From one ruled line to the next, in ems.
const WIDEST_RULING: f32 = 4.0;
/// A line by itself that is longer, in ems, is for working and not for an answer.
const LONGEST_ANSWER: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum Make {
    Drawn,
    Underscores,
    Dots,
}

struct Stroke {
    rect: Rect,
    make: Make,
    glyphs: Vec<usize>,
}

fn make_of(glyph: &Glyph) -> Option<Make> {
    match glyph.character {
        RULE | '¯' => Some(Make::Drawn),
        '_' => Some(Make::Underscores),
        '.' | '…' | '⋅' => Some(Make::Dots),
        _ => None,
    }
}

fn strokes(survey: &Survey) -> Vec<Stroke> {
    let (glyphs, em) = (&survey.sheet.glyphs, survey.sheet.em);
    let pieces: Vec<(usize, Make)> =
        glyphs.iter().enumerate().filter_map(|(at, glyph)| Some((at, make_of(glyph)?))).collect();
    let boxes: Vec<Rect> = pieces.iter().map(|&(at, _)| glyphs[at].rect).collect();
    let are_linked = |a: usize, b: usize| {
        let reach = if pieces[a].1 == Make::Dots { 0.45 } else { 0.15 };
        pieces[a].1 == pieces[b].1
            && (boxes[a].centre_y() - boxes[b].centre_y()).abs() < 0.12 * em
            && boxes[a].overlap_x(boxes[b]) > -reach * em
    };
    let stroke = |group: Vec<usize>| {
        let (rect, make) = (Rect::around(group.iter().map(|&at| boxes[at]))?, pieces[group[0]].1);
        let own: Vec<usize> = group.iter().map(|&at| pieces[at].0).collect();
        let dots: usize = own.iter().map(|&at| if glyphs[at].character == '…' { 3 } else { 1 }).sum();
        let is_long = match make {
            Make::Dots => dots >= FEWEST_DOTS,
            Make::Underscores => rect.width() > SHORTEST * em && own.len() > 1,
            Make::Drawn => rect.width() > if own.len() > 1 { SHORTEST } else { SHORTEST_DRAWN } * em,
        };
        let make = if make == Make::Drawn && own.len() > 2 { Make::Underscores } else { make };
        is_long.then_some(Stroke { rect, make, glyphs: own })
    };
    box_index::groups(&boxes, 0.45 * em, are_linked).into_iter().filter_map(stroke).collect()
}

pub fn find(survey: &mut Survey) {
    let (mut strokes, em) = (strokes(survey), survey.sheet.em);
    let set_taken = |survey: &mut Survey, stroke: &Stroke, is_taken| {
        stroke.glyphs.iter().for_each(|&at| survey.is_taken[at] = is_taken)
    };
    // Strokes are not one another's neighbours.
    strokes.iter().for_each(|stroke| set_taken(survey, stroke, true));
    let uprights: Vec<Rect> = survey.sheet.lines.iter().copied().filter(|line| line.height() > line.width()).collect();
    let uprights = BoxIndex::of(uprights.into_iter());
    strokes.sort_by(|a, b| a.rect.top.total_cmp(&b.rect.top));

    let (mut stacks, mut others): (Vec<Vec<Stroke>>, Vec<Stroke>) = Default::default();
    for stroke in strokes {
        let is_ruling =
            stroke.make == Make::Drawn && !uprights.meeting(stroke.rect.grown(0.3 * em, 0.3 * em)).is_empty();
        match (!is_ruling).then(|| survey.part_played_by(&stroke)) {
            Some(Played::Blank(blank)) => survey.add_blank(&stroke, blank),
            Some(Played::Alone) => match stacks.iter_mut().rev().take(8).find(|stack| survey.is_next(stack, &stroke)) {
                Some(stack) => stack.push(stroke),
                None => stacks.push(vec![stroke]),
            },
            _ => others.push(stroke),
        }
    }
    for stack in stacks {
        let (first, rect) = (&stack[0], Rect::around(stack.iter().map(|stroke| stroke.rect)).unwrap_or_default());
        let is_clear = |above: f32, below: f32| {
            survey
                .type_in(Rect { top: rect.top - above * em, bottom: rect.bottom + below * em, ..rect })
                .next()
                .is_none()
        };
        let is_on_drawing = survey.sheet.drawings.iter().any(|drawing| {
            drawing.height() > em
                && drawing.overlap_x(rect) > 0.0
                && drawing.overlap_y(rect) > -em
                && drawing.width() < 1.1 * rect.width()
                && !stack
                    .iter()
                    .any(|stroke| drawing.holds_centre_of(stroke.rect) && drawing.width() > 0.9 * stroke.rect.width())
        });
        // A row of dots close between two equations stands for more of them.
        let is_for_writing = match first.make {
            Make::Drawn => stack.len() > 2 || (stack.len() == 2 && is_clear(1.0, 0.6)),
            Make::Underscores => true,
            Make::Dots => stack.len() > 2 || is_clear(1.2, 0.0) || is_clear(0.0, 1.5),
        };
        let is_answer_line = stack.len() == 1
            && rect.width() < LONGEST_ANSWER * em
            && (is_for_writing
                || (rect.left > survey.sheet.extent.centre_x() + 3.0 * em
                    && rect.width() > 3.0 * em
                    && is_clear(1.5, 1.0)));
        if is_on_drawing || !(is_answer_line || is_for_writing) {
            others.extend(stack);
        } else if is_answer_line {
            survey.add_blank(first, survey.line_blank(rect, rect.top, [None, None]));
        } else {
            survey.cleared.push(rect.grown(0.3 * em, 0.3 * em));
            survey.rooms.push(Rect { top: rect.top - 0.5 * em, ..rect });
        }
    }
    others.iter().for_each(|stroke| set_taken(survey, stroke, false));
}

/// What a stroke is to the type around it.
enum Played {
    Blank(Glyph),
    /// There is no type on it or beside it.
    Alone,
    /// A fraction's bar, an underline, a leader or the like.
    Notation,
}

impl Survey<'_> {
    fn part_played_by(&self, stroke: &Stroke) -> Played {
        let (rect, em) = (stroke.rect, self.sheet.em);
        let has_type = |top: f32, bottom: f32| {
            let area =
                Rect { top: rect.top + top * em, bottom: rect.bottom + bottom * em, ..rect.grown(-0.2 * em, 0.0) };
            self.type_in(area).any(|glyph| (area.left..area.right).contains(&glyph.rect.centre_x()))
        };
        let start = Rect { right: rect.left, ..rect }.grown(0.2 * em, 0.2 * em);
        let is_vinculum = self.type_in(start).any(|glyph| Role::of(glyph.character) == Role::Radical);
        if is_vinculum || has_type(-0.55, 0.0) || (stroke.make == Make::Drawn && has_type(0.0, 0.22)) {
            return Played::Notation;
        }
        let reach = if stroke.make == Make::Drawn { 2.5 } else { 6.0 };
        let is_level = |baseline: f32| (-0.15..0.42).contains(&((rect.centre_y() - baseline) / em));
        let beside @ [left, right] = self.neighbours(rect, reach, is_level);
        // A note in the margin may be level with a ruled line.
        let is_close = |right: &&Glyph| rect.width() < LONGEST_ANSWER * em || right.rect.left - rect.right < em;
        let Some(baseline) = left.or(right.filter(is_close)).map(|glyph| glyph.baseline) else {
            return if stroke.make == Make::Drawn && has_type(0.0, 0.75) { Played::Notation } else { Played::Alone };
        };
        let is_one_of =
            |glyph: Option<&Glyph>, characters: &str| glyph.is_some_and(|glyph| characters.contains(glyph.character));
        let is_blank = match stroke.make {
            Make::Underscores => true,
            // A rule in the next column may chance to be level with a line of this one.
            Make::Drawn => {
                beside.iter().flatten().any(|glyph| glyph.rect.overlap_x(rect) > -0.9 * em)
                    || (is_one_of(left, "=:?).") && !has_type(0.0, 0.5))
            }
            Make::Dots => {
                let leads = left.is_some()
                    && right.is_some_and(|right| right.character.is_ascii_digit() || "(ivx".contains(right.character));
                let goes_on =
                    left.is_some_and(|left| Role::of(left.character) == Role::Binary || left.character == ',');
                let is_in_matrix = beside.iter().flatten().any(|glyph| glyph.rect.height() > 2.0 * em);
                is_one_of(left, "=") || !(leads || is_in_matrix || (goes_on && right.is_none()))
            }
        };
        if is_blank { Played::Blank(self.line_blank(rect, baseline, beside)) } else { Played::Notation }
    }

    /// It is as tall as the small letters that would be written on it.
    fn line_blank(&self, rect: Rect, baseline: f32, beside: [Option<&Glyph>; 2]) -> Glyph {
        self.blank(BLANK_LINE, Rect { top: baseline - 0.45 * self.sheet.em, ..rect }, baseline, beside)
    }

    fn add_blank(&mut self, stroke: &Stroke, blank: Glyph) {
        self.cleared.push(stroke.rect.grown(0.2 * self.sheet.em, 0.2 * self.sheet.em));
        self.blanks.push(blank);
    }

    fn is_next(&self, stack: &[Stroke], stroke: &Stroke) -> bool {
        let (last, em) = (stack[stack.len() - 1].rect, self.sheet.em);
        let between = Rect { top: last.bottom, bottom: stroke.rect.top, ..stroke.rect };
        last.overlap_x(stroke.rect) > 0.7 * last.width().max(stroke.rect.width())
            && (0.8 * em..WIDEST_RULING * em).contains(&between.height())
            && self.type_in(between).next().is_none()
    }
}
