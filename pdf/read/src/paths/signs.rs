//! The shapes that are symbols of the text: each is named by its geometry, and must stand where that symbol would.
//! Distances are in ems.

use kurbo::Line;
use mathlift_symbols::{Glyph, RULE, Rect, Role};

use super::geometry::Geometry;
use super::nearby_type::NearbyType;
use super::shape::{Path, Shape, distance, is_level_line};
use crate::drawing::point;

/// How far a fence may be from what it encloses. The rules of a table keep further from its entries.
const FENCE_GAP: f32 = 0.45;
/// A taller bar is a fence only if it has a partner.
const TALLEST_LONE_BAR: f32 = 3.2;
/// No symbol is taller.
pub const TALLEST_SIGN: f32 = 14.0;
/// How far an accent may be from its letters, and a relation from its operands.
const ACCENT_GAP: f32 = 0.42;
const RELATION_GAP: f32 = 0.9;
/// How far a bullet may be from its item.
const BULLET_GAP: f32 = 3.0;
/// The most room that a ring or a box leaves around what it singles out.
const PADDING: f32 = 0.9;

/// A fence is at least this share of its type's size tall, and a radical without a bar is taller.
const LOWEST_FENCE: f32 = 0.78;
const LOWEST_BARE_RADICAL: f32 = 0.85;
/// The pieces of a radical's bar lie so close, and the whole is at least so long.
const BAR_SEAM: f32 = 0.1;
const SHORTEST_BAR: f32 = 0.4;
/// The largest dot, and the sides of a square that ends a proof.
const LARGEST_DOT: f32 = 0.3;
const SQUARE_SIDES: std::ops::Range<f32> = 0.3..0.8;
/// A level strike runs so far above the baseline, give or take the second figure; a slanted one passes so near the
/// middle of each glyph.
const STRIKE_HEIGHT: (f32, f32) = (0.3, 0.16);
const SLANTED_REACH: f32 = 0.45;

/// A symbol that is drawn as paths.
pub struct Sign {
    pub character: char,
    pub rect: Rect,
    pub certainty: f32,
    pub marks: Vec<usize>,
}

impl Sign {
    pub fn of(character: char, shape: &Shape) -> Sign {
        Sign { character, rect: shape.rect, certainty: 1.0, marks: shape.marks() }
    }
}

/// A sign whose bar starts at `corner`, and the bar.
fn with_bar(character: char, shape: &Shape, corner: f32, bar: Rect, marks: Vec<usize>) -> [Sign; 2] {
    let sign = Sign { rect: Rect { right: corner.min(shape.rect.right), ..shape.rect }, ..Sign::of(character, shape) };
    [sign, Sign { character: RULE, rect: bar, certainty: 1.0, marks }]
}

fn own_bar(shape: &Shape, corner: f32, em: f32) -> Rect {
    Rect::new(corner.min(shape.rect.right), shape.rect.top, shape.rect.right, shape.rect.top + 0.05 * em)
}

/// The radical sign and its bar. Any of `level_lines` that carry the bar on are taken.
pub fn radical(
    shape: &Shape,
    level_lines: &mut Vec<Path>,
    is_filled: impl Fn(Rect) -> bool,
    em: f32,
) -> Option<[Sign; 2]> {
    // A sign in a heading is larger all over, whereas a tall one is only stretched.
    let corner = [em, 1.6 * em, 0.7 * em].into_iter().find_map(|em| Geometry::of(shape, em).radical())?;
    let (mut bar, mut parts) = (own_bar(shape, corner, em), Vec::new());
    let goes_on = |line: Rect, bar: Rect| {
        (line.centre_y() - bar.centre_y()).abs() < BAR_SEAM * em
            && (bar.left - BAR_SEAM * em..bar.right + BAR_SEAM * em).contains(&line.left)
            && is_level_line(line, em)
    };
    while let Some(at) = (0..level_lines.len()).find(|at| !parts.contains(at) && goes_on(level_lines[*at].rect(), bar))
    {
        bar.right = bar.right.max(level_lines[at].rect().right);
        parts.push(at);
    }
    if bar.width() < SHORTEST_BAR * em
        || !is_filled(Rect { top: bar.bottom + 0.05 * em, bottom: shape.rect.bottom, ..bar })
    {
        return None;
    }
    parts.sort_unstable();
    let marks = parts.into_iter().rev().map(|at| level_lines.swap_remove(at).drawn.mark.number).collect();
    let [mut sign, bar] = with_bar('√', shape, corner, bar, marks);
    // Its foot may dip into the bar of a fraction, which is no part of the radicand.
    sign.rect.bottom -= 0.1 * em;
    Some([sign, bar])
}

/// A radical sign without a bar is like a tick, but is taller and stands tight against its radicand.
pub fn bare_radical(shape: &Shape, geometry: &Geometry, nearby: &NearbyType, em: f32) -> Option<Sign> {
    let (_, radicand) = nearby.beside(shape.rect, 0.25 * em)[1]?;
    (is_tall_for_radical(shape.rect, radicand.size) && geometry.radical().is_some()).then(|| Sign::of('√', shape))
}

pub fn is_tall_for_radical(rect: Rect, size: f32) -> bool {
    rect.height() > (LOWEST_BARE_RADICAL * size).max(1.3 * rect.width())
}

pub fn long_division(shape: &Shape, geometry: &Geometry, nearby: &NearbyType, em: f32) -> Option<[Sign; 2]> {
    let corner = geometry.long_division()?;
    let stroke = Rect { right: corner, ..shape.rect };
    let has_terms = nearby
        .beside(stroke, RELATION_GAP * em)
        .iter()
        .all(|term| term.is_some_and(|(_, glyph)| !glyph.character.is_ascii_punctuation() || glyph.character == ')'));
    has_terms.then(|| with_bar('⟌', shape, corner, own_bar(shape, corner, em), Vec::new()))
}

/// `has_partner` says whether another shape is level with this.
pub fn fence(
    shape: &Shape,
    geometry: &Geometry,
    nearby: &NearbyType,
    has_partner: impl Fn() -> bool,
    em: f32,
) -> Option<Sign> {
    let (character, rect) = (geometry.fence().filter(|_| !shape.is_dashed())?, shape.rect);
    // Brackets do not rule tables, so they may stand further off, beyond a fraction's bar or another fence.
    let reach = if character == '|' && !has_partner() {
        FENCE_GAP
    } else if character == '|' {
        1.2 * FENCE_GAP
    } else {
        RELATION_GAP
    };
    let [left, right] = nearby.beside(rect, reach * em);
    let inner = match Role::of(character) {
        Role::Open => [right, None],
        Role::Close => [left, None],
        _ => [left, right],
    };
    let is_enclosed = |glyph: &Glyph| {
        rect.height() > LOWEST_FENCE * glyph.size
            && rect.grown(em, 0.0).overlap_y(glyph.rect) > 0.7 * glyph.rect.height()
            && !glyph.rect.grown(-0.25 * glyph.rect.width(), em).holds_centre_of(rect)
    };
    let is_rule = character == '|' && rect.height() > TALLEST_LONE_BAR * em && !has_partner();
    (!is_rule && inner.into_iter().flatten().any(|(_, glyph)| is_enclosed(glyph))).then(|| Sign::of(character, shape))
}

/// An arrow, an arc, a hat or a brace that spans the letters under it or over it.
pub fn accent(shape: &Shape, geometry: &Geometry, nearby: &NearbyType, em: f32) -> Option<Sign> {
    let (character, rect) = (geometry.arrow().or_else(|| geometry.wide_accent())?, shape.rect);
    let reach = if Role::of(character) == Role::Brace { RELATION_GAP } else { ACCENT_GAP } * em;
    let facing = match character {
        '⏟' => Rect { top: rect.top - reach, bottom: rect.top, ..rect },
        _ => Rect { top: rect.bottom, bottom: rect.bottom + reach, ..rect },
    };
    let spanned = nearby.meeting(facing).map(|(_, glyph)| glyph.rect).filter(|glyph| {
        glyph.overlap_x(rect) > 0.5 * glyph.width().min(rect.width()) && !rect.grown(em, 0.0).holds_centre_of(*glyph)
    });
    let is_spanned = Rect::around(spanned).is_some_and(|base| base.width() > 0.7 * rect.width() - 0.3 * em);
    is_spanned.then(|| Sign::of(if character == '→' { '⃗' } else { character }, shape))
}

/// An arrow in a line of text.
pub fn arrow(shape: &Shape, geometry: &Geometry, nearby: &NearbyType, em: f32) -> Option<Sign> {
    let character = geometry.arrow()?;
    let is_on_axis =
        |(_, glyph): (usize, &Glyph)| (0.1..0.5).contains(&((glyph.baseline - shape.rect.centre_y()) / glyph.size));
    let operands = nearby
        .beside(shape.rect.grown(0.0, 0.3 * em), RELATION_GAP * em)
        .into_iter()
        .flatten()
        .filter(|&operand| is_on_axis(operand));
    let fewest = if shape.rect.width() < 2.0 * em { 1 } else { 2 };
    (operands.count() >= fewest).then(|| Sign::of(character, shape))
}

/// Whether a small mark stands before a line of text, with nothing before itself.
pub fn is_bullet(rect: Rect, nearby: &NearbyType, em: f32) -> bool {
    let [left, right] = nearby.beside(rect, BULLET_GAP * em);
    (0.55..1.5).contains(&(rect.width() / rect.height()))
        && left.is_none_or(|(_, glyph)| rect.left - glyph.rect.right > 1.5 * em)
        && right.is_some_and(|(_, glyph)| (0.15..0.85).contains(&(rect.height() / glyph.size)))
        && nearby.inside(rect).next().is_none()
}

/// A bullet, a product's dot, a dot over a digit, or the square that ends a proof.
pub fn spot(shape: &Shape, geometry: &Geometry, nearby: &NearbyType, em: f32) -> Option<Sign> {
    let (rect, is_round, fullness) = (shape.rect, geometry.is_circle(), shape.fullness());
    let is_solid = fullness > 0.45;
    if (is_solid || is_round) && is_bullet(rect, nearby, em) {
        return Some(Sign::of(if is_solid { '•' } else { '◦' }, shape));
    }
    let is_square = fullness > 0.95 && (0.6..1.4).contains(&(rect.width() / rect.height()));
    if is_square && SQUARE_SIDES.contains(&(rect.width() / em)) && nearby.inside(rect).next().is_none() {
        return Some(Sign::of('■', shape));
    }
    if !(is_round && is_solid && rect.length() < LARGEST_DOT * em) {
        return None;
    }
    let under = Rect { bottom: rect.bottom + 0.25 * em, ..rect };
    if nearby.meeting(under).any(|(_, glyph)| glyph.rect.top > rect.bottom && glyph.character.is_alphanumeric()) {
        return Some(Sign::of('˙', shape));
    }
    let [Some((_, left)), Some(_)] = nearby.beside(rect, FENCE_GAP * em) else { return None };
    Some(Sign::of(if left.baseline - rect.centre_y() < 0.13 * left.size { '.' } else { '⋅' }, shape))
}

/// Whether a box is drawn close around some type.
pub fn hugged(rect: Rect, nearby: &NearbyType, em: f32) -> Option<Rect> {
    let inside = Rect::around(nearby.inside(rect).map(|(_, glyph)| glyph.rect))?;
    let room = (rect.width() - inside.width()).max(rect.height() - inside.height()) / 2.0;
    (room < PADDING * em && rect.grown(0.1 * em, 0.1 * em).shared_area(inside) > 0.95 * inside.area()).then_some(inside)
}

/// The numbers of the glyphs that a stroke crosses out, if it does little else.
pub fn struck(stroke: Line, nearby: &NearbyType, em: f32) -> Vec<usize> {
    let rect = crate::drawing::rect(kurbo::Rect::from_points(stroke.p0, stroke.p1));
    let is_level = rect.height() == 0.0;
    let is_crossed = |glyph: &Glyph| {
        let middle = point(
            glyph.rect.centre_x(),
            if is_level { glyph.baseline - STRIKE_HEIGHT.0 * glyph.size } else { glyph.rect.centre_y() },
        );
        distance(stroke, middle) < if is_level { STRIKE_HEIGHT.1 } else { SLANTED_REACH } * glyph.size
            && (rect.left..rect.right).contains(&glyph.rect.centre_x())
    };
    let crossed: Vec<(usize, &Glyph)> =
        nearby.meeting(rect.grown(0.0, 0.4 * em)).filter(|(_, glyph)| is_crossed(glyph)).collect();
    // A fraction's bar lies at the same height as a strike, but between glyphs.
    let is_cut = |glyph: &Glyph| {
        let core = glyph.rect.grown(0.0, -0.15 * glyph.rect.height());
        let reach = if is_level { 0.5 * core.height() } else { 0.55 * core.length() };
        distance(stroke, point(core.centre_x(), core.centre_y())) < reach
            && (glyph.character.is_alphanumeric() || !is_level)
    };
    let width: f32 = crossed.iter().map(|(_, glyph)| glyph.rect.width()).sum();
    let is_strike = crossed.iter().any(|(_, glyph)| is_cut(glyph)) && width > 0.5 * rect.width() - 0.3 * em;
    crossed.into_iter().map(|(number, _)| number).filter(|_| is_strike).collect()
}
