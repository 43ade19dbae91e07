//! Sorts a page's paths into the rules of formulas, small signs, frames and drawings.

use mathlift_symbols::{Face, Glyph, RULE, Rect};

/// No rule of a formula is thicker, in ems.
const THICKEST_RULE: f32 = 0.17;
/// With more lines than this a page is a chart, and they are not compared with one another.
const MOST_LINES: usize = 3000;

#[derive(Default)]
pub struct Paths {
    pub rules: Vec<Rect>,
    /// Squares and bullets.
    pub signs: Vec<Glyph>,
    pub drawings: Vec<Rect>,
    pub lines: Vec<Rect>,
    pub frames: Vec<Rect>,
}

fn glyph(character: char, rect: Rect, em: f32) -> Glyph {
    let baseline = if "─¯•".contains(character) { rect.centre_y() + 0.25 * em } else { rect.bottom };
    let (face, candidates, math) = (Face::Roman, Vec::new(), if "─¯".contains(character) { 0.5 } else { 0.02 });
    Glyph {
        character,
        face,
        rect,
        baseline,
        size: em,
        small: 0.0,
        math,
        is_program_text: false,
        is_struck: false,
        word_start: 1.0,
        certainty: 1.0,
        face_certainty: 1.0,
        candidates,
    }
}

/// `type_boxes` are those of the page's glyphs.
pub fn sort(paths: Vec<Rect>, tints: &[Rect], type_boxes: &[Rect], em: f32) -> Paths {
    let is_line = |rect: &Rect| rect.width().min(rect.height()) < THICKEST_RULE * em;
    let (mut lines, mut shapes): (Vec<Rect>, Vec<Rect>) = paths.into_iter().partition(is_line);
    let mut sorted = Paths::default();
    if lines.len() + shapes.len() < MOST_LINES {
        let is_behind_text = |shape: &mut Rect| {
            shape.height() < 3.0 * em
                && tints.contains(shape)
                && type_boxes.iter().any(|&rect| shape.holds_centre_of(rect))
        };
        let (level, upright): (Vec<Rect>, Vec<Rect>) = lines.iter().partition(|line| line.width() > line.height());
        sorted.lines = [joined(level, 0.03 * em), joined(upright, 0.03 * em)].concat();
        sorted.lines.retain(|line| is_line(line) && line.width().max(line.height()) > 0.5 * em);
        // The tints of a table's row lie side by side, and those of its empty cells have no text.
        let mut behind: Vec<Rect> = shapes.extract_if(.., is_behind_text).collect();
        let is_beside = |shape: &mut Rect| {
            behind.iter().any(|tint| (tint.top - shape.top).abs() + (tint.bottom - shape.bottom).abs() < 0.1 * em)
        };
        let beside: Vec<Rect> = shapes.extract_if(.., is_beside).collect();
        behind.extend(beside);
        sorted.frames = joined(behind, 0.03 * em);
    }
    // An arrow's head goes with its shaft.
    if lines.len() + shapes.len() < MOST_LINES {
        let is_head = |shape: &mut Rect| {
            shape.width().max(shape.height()) < em
                && lines.iter().any(|line| line.grown(0.05 * em, 0.05 * em).shared_area(*shape) > 0.0)
        };
        let heads: Vec<Rect> = shapes.extract_if(.., is_head).collect();
        lines.extend(heads);
    }
    let groups = if lines.len() > MOST_LINES { vec![lines] } else { touching(lines, 0.03 * em) };
    for group in groups {
        let Some(whole) = Rect::around(group.iter().copied()) else { continue };
        let is_square = group.len() == 4
            && whole.width().max(whole.height()) < 1.1 * em
            && !type_boxes.iter().any(|&rect| whole.holds_centre_of(rect));
        match whole.height() < THICKEST_RULE * em {
            true => sorted.rules.extend((whole.width() > 0.12 * em).then_some(whole)),
            false if is_square => sorted.signs.push(glyph('□', whole, em)),
            false if is_frame(whole, type_boxes) => sorted.frames.push(whole),
            false => sorted.drawings.push(whole),
        }
    }
    for &shape in &shapes {
        let is_alone = || {
            shapes.len() < 200
                && shapes.iter().all(|&other| {
                    other == shape
                        || other.grown(0.3 * em, 0.3 * em).shared_area(shape) == 0.0
                        || other.width() > 10.0 * em
                })
        };
        let is_sign = (0.7..1.4).contains(&(shape.width() / shape.height())) && shape.width() < 0.8 * em && is_alone();
        match is_sign {
            true => sorted.signs.push(glyph(if shape.width() < 0.45 * em { '•' } else { '■' }, shape, em)),
            false if shape.width().min(shape.height()) >= 0.6 * em && is_frame(shape, type_boxes) => {
                sorted.frames.push(shape)
            }
            false => sorted.drawings.push(shape),
        }
    }
    sorted
}

/// An overline hugs what is under it, and has no numerator close above.
pub fn rule(rect: Rect, type_boxes: &[Rect], em: f32) -> Glyph {
    let facing = || type_boxes.iter().filter(|other| (rect.left..rect.right).contains(&other.centre_x()));
    let below = facing().map(|other| other.top - rect.bottom).filter(|gap| *gap >= 0.0).fold(f32::MAX, f32::min);
    let above = facing().map(|other| rect.top - other.bottom).filter(|gap| *gap >= 0.0).fold(f32::MAX, f32::min);
    glyph(if below < 0.16 * em && above > 0.25 * em { '¯' } else { RULE }, rect, em)
}

/// A box or a tint around text.
fn is_frame(rect: Rect, type_boxes: &[Rect]) -> bool {
    let inside = type_boxes.iter().filter(|&&glyph| rect.holds_centre_of(glyph));
    let (count, area) = inside.fold((0, 0.0), |(count, area), glyph| (count + 1, area + glyph.area()));
    (count >= 3 && area > 0.1 * rect.area()) || (count >= 12 && area > 0.045 * rect.area()) || count >= 250
}

/// One box for each set of boxes that lie within `slack` of one another.
pub fn joined(boxes: Vec<Rect>, slack: f32) -> Vec<Rect> {
    touching(boxes, slack).into_iter().filter_map(Rect::around).collect()
}

fn touching(mut lines: Vec<Rect>, slack: f32) -> Vec<Vec<Rect>> {
    let mut groups = Vec::new();
    while let Some(first) = lines.pop() {
        let (mut group, mut next) = (vec![first], 0);
        while let Some(member) = group.get(next).map(|member| member.grown(slack, slack)) {
            group.extend(
                lines.extract_if(.., |other| member.overlap_x(*other) >= 0.0 && member.overlap_y(*other) >= 0.0),
            );
            next += 1;
        }
        groups.push(group);
    }
    groups
}
