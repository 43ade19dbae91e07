//! The marks that the readers are shown of a generated page, and the glyph that each stands for.

use fastrand::Rng;
use mathlift_scan::finder::{Finder, Mark, MarkKind};
use mathlift_scan::reader::UNKNOWN_SIGN;
use mathlift_scan::{INK, blobs, pieces};
use mathlift_symbols::Rect;

use crate::chance::Chance;
use crate::page::Page;
use crate::press::Printed;

/// In ems. Boxes are compared with this margin, or a dot that is a little off would match nothing.
const SLACK: f32 = 0.04;

/// What a mark is. Glyphs are known by their place in the page's list, and marks by theirs.
#[derive(Clone, Copy, PartialEq)]
pub enum Truth {
    Nothing,
    Glyph(usize),
    /// More ink of the glyph that another mark stands for.
    PieceOf(usize),
}

/// Marks in ems, each with what it is.
pub type Matches = Vec<(Mark, Truth)>;

/// Marks of the three kinds that recognition meets. `found` is the share of pages on which the finder is run.
pub fn of(page: &Page, finder: &Finder, found: f32, rng: &mut Rng) -> Matches {
    let in_ems = |marks: Vec<Mark>| {
        marks.into_iter().map(|mark| Mark { rect: mark.rect.scaled(1.0 / page.em), ..mark }).collect::<Vec<_>>()
    };
    if rng.chance(found) {
        with_pieces(page, matched(page, in_ems(finder.find(&page.scan, page.scan.extent(), page.em)), 0.4))
    } else if page.em >= 24.0 && rng.chance(0.28) {
        whole_only(page, matched(page, in_ems(pieces::marks(&blobs(&page.scan, INK), page.em)), 0.62))
    } else {
        with_pieces(page, matched(page, imitated(page, rng), 0.4))
    }
}

fn likeness(a: Rect, b: Rect) -> f32 {
    a.grown(SLACK, SLACK).likeness(b.grown(SLACK, SLACK))
}

fn lies_in(inner: Rect, outer: Rect) -> bool {
    outer.grown(2.0 * SLACK, 2.0 * SLACK).shared_area(inner) > 0.75 * inner.area()
}

/// The true marks, with the kinds of slip that the finder makes.
fn imitated(page: &Page, rng: &mut Rng) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mark = |rect: Rect, kind: MarkKind| Mark { rect, kind, strength: 1.0 };
    let (error, slips) = (rng.between(0.003, 0.016), *rng.pick(&[0.0, 0.004, 0.012]));
    for (index, glyph) in page.glyphs.iter().enumerate() {
        let (rect, kind) = (glyph.rect, glyph.label.kind);
        let [left, top, right, bottom] = [(); 4].map(|()| match kind {
            MarkKind::Compact => rng.around_zero(error),
            _ => rng.between(-0.015, 0.055),
        });
        let (left, top) = (rect.left - left, rect.top - top);
        let found = Rect::new(left, top, (rect.right + right).max(left + 0.02), (rect.bottom + bottom).max(top + 0.02));
        if kind != MarkKind::Compact && rect.length() > 1.2 && rng.chance(8.0 * slips) {
            marks.extend(broken(found, rng).map(|piece| mark(piece, kind)));
            continue;
        }
        marks.extend((!rng.chance(0.1 * slips)).then_some(mark(found, kind)));
        if kind == MarkKind::Compact && rect.width() > 0.3 && rng.chance(slips) {
            let next = page.glyphs.get(index + 1).filter(|next| next.rect.overlap_x(rect).abs() < 0.1);
            let (share, side) = (rng.between(0.3, 0.7) * rect.width(), rng.bool());
            let double = match next.filter(|next| next.rect.overlap_y(rect) > 0.2 && rng.chance(0.3)) {
                Some(next) => rect.union(next.rect),
                None if side => Rect { right: rect.left + share, ..rect },
                None => Rect { left: rect.right - share, ..rect },
            };
            marks.push(mark(double, kind));
        }
    }
    for &stray in &page.strays {
        if rng.chance(0.5) && page.scan.ink_in(stray.scaled(page.em)) > 0.0 {
            marks.push(mark(
                stray.grown(0.01, 0.01),
                if stray.height() > 1.0 { MarkKind::Tall } else { MarkKind::Compact },
            ));
        }
    }
    marks
}

/// Cut across its longer side, with a gap.
fn broken(rect: Rect, rng: &mut Rng) -> [Rect; 2] {
    let (at, gap) = (rng.between(0.22, 0.78), rng.between(0.03, 0.09) * rect.length().min(3.0));
    let (x, y) = (rect.left + at * rect.width(), rect.top + at * rect.height());
    match rect.width() > rect.height() {
        true => [Rect { right: x - gap, ..rect }, Rect { left: x + gap, ..rect }],
        false => [Rect { bottom: y - gap, ..rect }, Rect { top: y + gap, ..rect }],
    }
}

/// Pairs marks with the glyphs that they fit best, and at least as well as `least`.
fn matched(page: &Page, marks: Vec<Mark>, least: f32) -> Matches {
    let mut pairs = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        let fits = page.glyphs.iter().map(|glyph| likeness(mark.rect, glyph.rect)).enumerate();
        pairs.extend(fits.filter(|(_, fit)| *fit > least).map(|(glyph, fit)| (fit, index, glyph)));
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut matches: Matches = marks.into_iter().map(|mark| (mark, Truth::Nothing)).collect();
    let mut is_taken = vec![false; page.glyphs.len()];
    for (_, index, glyph) in pairs {
        if matches[index].1 == Truth::Nothing && !std::mem::replace(&mut is_taken[glyph], true) {
            matches[index].1 = Truth::Glyph(glyph);
        }
    }
    // However an unknown sign is cut up, each piece is one.
    for (mark, truth) in matches.iter_mut().filter(|(_, truth)| *truth == Truth::Nothing) {
        let is_under = |glyph: &Printed| glyph.label.character == UNKNOWN_SIGN && glyph.rect.holds_centre_of(mark.rect);
        *truth = page.glyphs.iter().position(is_under).map_or(Truth::Nothing, Truth::Glyph);
    }
    matches
}

/// Where a glyph has several marks, the one that fits it well stands for it, or else the first.
fn with_pieces(page: &Page, mut matches: Matches) -> Matches {
    for (number, glyph) in page.glyphs.iter().enumerate().filter(|(_, glyph)| glyph.label.character != UNKNOWN_SIGN) {
        let is_own = |(mark, truth): &(Mark, Truth)| match truth {
            Truth::Nothing => {
                lies_in(mark.rect, glyph.rect) && mark.rect.length() > 0.15 * glyph.rect.length().min(2.0)
            }
            other => *other == Truth::Glyph(number),
        };
        let own: Vec<usize> = (0..matches.len()).filter(|&at| is_own(&matches[at])).collect();
        let whole = Rect::around(own.iter().map(|&at| matches[at].0.rect)).unwrap_or_default();
        if own.len() < 2 || likeness(whole, glyph.rect) < 0.5 {
            continue;
        }
        let rank = |at: &usize| match (matches[*at].0.rect, matches[*at].1) {
            (rect, Truth::Glyph(_)) if likeness(rect, glyph.rect) > 0.75 => f32::MIN,
            (rect, _) if glyph.rect.width() > 0.7 * glyph.rect.height() => rect.centre_x(),
            (rect, _) => rect.centre_y(),
        };
        let first = own.iter().copied().min_by(|a, b| rank(a).total_cmp(&rank(b))).unwrap_or_default();
        own.iter()
            .for_each(|&at| matches[at].1 = if at == first { Truth::Glyph(number) } else { Truth::PieceOf(first) });
    }
    matches
}

/// A piece of ink that holds a second glyph as well is neither.
fn whole_only(page: &Page, mut matches: Matches) -> Matches {
    let has_mark = |glyph: usize| matches.iter().any(|(_, truth)| *truth == Truth::Glyph(glyph));
    let lost: Vec<Rect> = (0..page.glyphs.len()).filter(|&at| !has_mark(at)).map(|at| page.glyphs[at].rect).collect();
    for (mark, truth) in &mut matches {
        if lost.iter().any(|&glyph| lies_in(glyph, mark.rect)) {
            *truth = Truth::Nothing;
        }
    }
    matches
}
