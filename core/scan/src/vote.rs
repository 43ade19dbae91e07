//! A second reading of the places that the first is unsure of, at another scale, and the vote between the two.

use mathlift_symbols::{Glyph, Rect};

use crate::candidates::Candidates;
use crate::opinion::MarkReading;

const UNSURE: f32 = 0.9;
/// The most of a page that is read again, in square ems.
const BUDGET: f32 = 420.0;
/// In ems: how much is read around a doubt, and how much of that counts.
const SURROUNDINGS: (f32, f32) = (2.6, 1.1);
const MARGIN: (f32, f32) = (1.5, 0.5);

/// Each area to read again, with the part of it in which the second reading counts.
pub fn areas(readings: &[MarkReading], em: f32) -> Vec<(Rect, Rect)> {
    let is_unsure = |reading: &&MarkReading| {
        reading.nothing + reading.unknown < 0.9
            && reading.glyph.certainty * reading.glyph.face_certainty.max(1.0 - reading.glyph.math) < UNSURE
    };
    let mut unsure: Vec<&Glyph> = readings
        .iter()
        .filter(is_unsure)
        .map(|reading| &reading.glyph)
        .filter(|glyph| glyph.rect.width().max(glyph.rect.height()) < 4.0 * em)
        .collect();
    // Formulas come first, since sense repairs prose.
    unsure.sort_by(|a, b| (a.certainty - a.math).total_cmp(&(b.certainty - b.math)));
    let mut areas: Vec<Rect> = Vec::new();
    for glyph in unsure {
        let mut area = glyph.rect.grown(SURROUNDINGS.0 * em, SURROUNDINGS.1 * em);
        while let Some(at) = areas.iter().position(|other| other.union(area).area() < other.area() + area.area()) {
            area = area.union(areas.swap_remove(at));
        }
        areas.push(area);
        if areas.iter().map(|area| area.area()).sum::<f32>() > BUDGET * em * em {
            break;
        }
    }
    areas.into_iter().map(|area| (area, area.grown(-MARGIN.0 * em, -MARGIN.1 * em))).collect()
}

fn worth(reading: &MarkReading) -> f32 {
    reading.glyph.certainty
}

/// Takes a second reading of `core` into the first.
pub fn merge(first: &mut Vec<MarkReading>, mut second: Vec<MarkReading>, core: Rect, em: f32) {
    let likeness = |a: &MarkReading, b: &MarkReading| {
        a.glyph.rect.grown(0.04 * em, 0.04 * em).likeness(b.glyph.rect.grown(0.04 * em, 0.04 * em))
    };
    let is_inside = |reading: &MarkReading| core.union(reading.glyph.rect) == core;
    let mut alone: Vec<usize> = Vec::new();
    for (at, own) in first.iter_mut().enumerate().filter(|(_, own)| own.glyph.rect.shared_area(core) > 0.0) {
        let best = (0..second.len()).max_by(|&a, &b| likeness(own, &second[a]).total_cmp(&likeness(own, &second[b])));
        match best.filter(|&best| likeness(own, &second[best]) > 0.62).map(|best| second.swap_remove(best)) {
            Some(other) if is_inside(own) => average(own, &other, 0.5),
            None if is_inside(own) => alone.push(at),
            _ => {}
        }
    }
    second.retain(|other| is_inside(other) && other.is_glyph());

    // Where the two cut the ink differently, the surer cutting stands, and keeps a doubt.
    let overlaps = |a: &MarkReading, b: &MarkReading| {
        a.glyph.rect.shared_area(b.glyph.rect) > 0.4 * a.glyph.rect.area().min(b.glyph.rect.area())
    };
    let mut beaten = Vec::new();
    for &at in &alone {
        let rivals = second.iter().filter(|other| overlaps(&first[at], other)).map(worth).reduce(f32::min);
        match rivals {
            Some(rival) if rival > worth(&first[at]) + 0.1 => beaten.push(at),
            Some(rival) => first[at].glyph.certainty *= 1.0 - 0.4 * rival,
            None => first[at].glyph.certainty *= 0.9,
        }
    }
    beaten.into_iter().rev().for_each(|at| drop(first.remove(at)));
    second.retain(|other| {
        worth(other) > 0.5
            && !first.iter().any(|own| own.is_glyph() && overlaps(own, other) && likeness(own, other) > 0.25)
    });
    first.extend(second.into_iter().map(|mut other| {
        other.glyph.certainty *= 0.8;
        other.state.clear();
        other
    }));
}

/// Gives `other` this share of the say.
pub fn average(own: &mut MarkReading, other: &MarkReading, share: f32) {
    let (glyph, second) = (&mut own.glyph, &other.glyph);
    let mut candidates = Candidates::of(glyph);
    candidates.add(&Candidates::of(second), share / (1.0 - share));
    let before = glyph.character;
    candidates.settle(glyph);
    let takes_face = glyph.character == second.character
        && (glyph.character != before || second.face_certainty > glyph.face_certainty);
    let agreement = if glyph.character != before || glyph.character != second.character {
        if takes_face { second.face_certainty } else { glyph.face_certainty }
    } else if crate::opinion::meaning(glyph.face) == crate::opinion::meaning(second.face) {
        glyph.face_certainty + share * (second.face_certainty - glyph.face_certainty)
    } else {
        (1.0 + (glyph.face_certainty - second.face_certainty).abs()) / 2.0
    };
    (glyph.face, glyph.face_certainty) = (if takes_face { second.face } else { glyph.face }, agreement);
    own.nothing += share * (other.nothing - own.nothing);
    own.unknown += share * (other.unknown - own.unknown);
    let share = if before == second.character { share } else { f32::from(glyph.character == second.character) };
    let pairs = [
        (&mut glyph.baseline, second.baseline),
        (&mut glyph.size, second.size),
        (&mut glyph.small, second.small),
        (&mut glyph.math, second.math),
        (&mut glyph.word_start, second.word_start),
    ];
    pairs.into_iter().for_each(|(own, other)| *own += share * (other - *own));
}
