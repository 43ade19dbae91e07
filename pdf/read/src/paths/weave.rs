//! Puts drawn symbols among the type where a font's glyph would have come, so that later steps treat them alike.

use mathlift_symbols::{Glyph, Rect, Role};

use super::nearby_type::NearbyType;
use super::signs::Sign;
use crate::type_piece::{PageType, TypePiece};

/// In ems: how far a sign may be from the glyph whose line it joins.
const REACH: f32 = 3.0;

/// The glyph that a sign goes next to, and whether it goes after it.
fn host<'a>(sign: &Sign, nearby: &NearbyType<'a>, em: f32) -> Option<((usize, &'a Glyph), bool)> {
    if is_accent(sign, nearby, em) {
        let distance = |glyph: &Glyph| (glyph.rect.left - sign.rect.left).abs() - glyph.rect.overlap_y(sign.rect);
        let is_base = |glyph: &Glyph| (glyph.rect.centre_y() > sign.rect.centre_y()) != (sign.character == '⏟');
        let near = nearby.meeting(sign.rect.grown(0.0, em)).filter(|(_, glyph)| is_base(glyph));
        return near.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))).map(|base| (base, true));
    }
    let [left, right] =
        nearby.beside(sign.rect.grown(0.0, (0.25 * em - sign.rect.height() / 2.0).max(0.0)), REACH * em);
    let gap = |side: Option<(usize, &Glyph)>| side.map_or(f32::MAX, |(_, glyph)| -glyph.rect.overlap_x(sign.rect));
    let follows = match Role::of(sign.character) {
        Role::Open | Role::Radical => right.is_none(),
        Role::Close => left.is_some(),
        _ => gap(left) < gap(right),
    };
    Some((if follows { left } else { right }?, follows))
}

fn is_accent(sign: &Sign, nearby: &NearbyType, em: f32) -> bool {
    let under = Rect { top: sign.rect.bottom, bottom: sign.rect.bottom + 0.3 * em, ..sign.rect };
    matches!(Role::of(sign.character), Role::Accent | Role::Brace)
        || sign.character == '⌢'
        || ("←↔".contains(sign.character) && nearby.meeting(under).next().is_some())
}

/// The size of the largest type that the sign could be of: a fence may stand next to a script, or be in one.
fn size(sign: &Sign, host: &Glyph, nearby: &NearbyType, em: f32) -> f32 {
    let near = nearby.meeting(sign.rect.grown(1.5 * em, 0.0)).map(|(_, glyph)| glyph);
    let fitting = near.filter(|glyph| glyph.character.is_alphanumeric() && glyph.size < 1.25 * sign.rect.length());
    fitting.map(|glyph| glyph.size).fold(host.size, f32::max)
}

pub fn weave(signs: Vec<Sign>, page_type: &mut PageType, em: f32) {
    let nearby = NearbyType::of(page_type.glyphs());
    let mut placed = Vec::new();
    for sign in signs {
        let host = host(&sign, &nearby, em);
        let size = host.map_or(em, |((_, glyph), _)| size(&sign, glyph, &nearby, em));
        let is_centred = matches!(
            Role::of(sign.character),
            Role::Open | Role::Close | Role::Bar | Role::Relation | Role::Large | Role::Radical
        );
        let on_axis = sign.rect.centre_y() + 0.25 * size;
        let is_accent = is_accent(&sign, &nearby, em);
        let baseline = match host {
            Some(((_, host), _)) if is_accent || !is_centred || (host.baseline - on_axis).abs() < 0.15 * size => {
                host.baseline
            }
            _ => on_axis,
        };
        let mut piece = TypePiece::drawn(sign.character, sign.rect, baseline, size, sign.marks);
        piece.glyph.certainty = sign.certainty;
        piece.is_math_font = !"•◦■".contains(sign.character);
        if is_accent {
            piece.end = piece.start;
        }
        match host.filter(|((number, _), _)| *number < page_type.set.len()) {
            Some(((number, _), follows)) => placed.push((2 * number + if follows { 2 } else { 0 }, follows, piece)),
            None => placed.push((usize::MAX, false, piece)),
        }
    }
    let mut all: Vec<_> =
        page_type.set.drain(..).enumerate().map(|(number, piece)| (2 * number + 1, false, piece)).collect();
    all.extend(placed);
    all.sort_by(|a, b| (a.0, !a.1).cmp(&(b.0, !b.1)).then(a.2.start.total_cmp(&b.2.start)));
    for (place, _, mut piece) in all {
        if place == usize::MAX {
            piece.glyph.math = if piece.is_math_font { 0.9 } else { 0.02 };
            page_type.recognised.push(piece);
        } else {
            page_type.set.push(piece);
        }
    }
}
