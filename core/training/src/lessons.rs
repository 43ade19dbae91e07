//! A generated page as the inputs and wanted outputs of each model. `models.py` reads the same layout.

use fastrand::Rng;
use mathlift_scan::features::Features;
use mathlift_scan::finder::{CELL, EDGE_UNIT, EM, MAPS, Mark, MarkKind};
use mathlift_scan::reader::UNKNOWN_SIGN;
use mathlift_symbols::{Face, RULE, Rect};

use crate::chance::Chance;
use crate::drawn_signs::CIRCLED;
use crate::font_files::SCHOOL_SIGNS;
use crate::page::Page;
use crate::press::{Canvas, Printed};
use crate::specimen;

/// Arrays of little-endian numbers.
pub type Lesson = Vec<Vec<u8>>;

/// The label that training skips.
pub const UNKNOWN: i32 = -1;

/// The classes that the generated pages have. One that `classes.txt` lacks is not taught.
pub fn classes() -> Vec<char> {
    let mut known = specimen::CHARACTERS.clone();
    known.extend(SCHOOL_SIGNS.chars().chain(CIRCLED.chars()));
    ['\u{fffd}', RULE].into_iter().chain(known).chain([UNKNOWN_SIGN]).collect()
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn integers(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// The image and the maps.
pub fn for_finder(page: &Page) -> Lesson {
    let cells_per_em = EM / CELL as f32;
    let [mut wide, mut tall] = [(); 2].map(|()| Canvas::new(page.extent, cells_per_em));
    let (width, cells) = (wide.width, wide.values.len());
    let mut maps = vec![0.0; MAPS * cells];
    for glyph in &page.glyphs {
        match glyph.label.kind {
            MarkKind::Wide => wide.fill(&glyph.contours, 1.0),
            MarkKind::Tall => tall.fill(&glyph.contours, 1.0),
            MarkKind::Compact => mark_centre(glyph.rect.scaled(cells_per_em), &mut maps, width, cells),
        }
    }
    for (map, canvas) in [(1, &wide), (2, &tall)] {
        for (target, coverage) in maps[map * cells..].iter_mut().zip(&canvas.values) {
            *target = (coverage * 5.0).min(1.0);
        }
    }
    vec![page.scan.resampled(page.scan.extent(), width * CELL, wide.height * CELL).pixels, floats(&maps)]
}

fn mark_centre(rect: Rect, maps: &mut [f32], width: usize, cells: usize) {
    let [spread_x, spread_y] = [rect.width(), rect.height()].map(|side| (0.13 * side).clamp(0.7, 1.6));
    let near = |centre: f32, limit: usize| (centre - 4.0) as usize..((centre + 5.0) as usize).min(limit);
    for row in near(rect.centre_y(), cells / width) {
        for column in near(rect.centre_x(), width) {
            let (x, y, at) = (column as f32 + 0.5, row as f32 + 0.5, row * width + column);
            let distance = ((x - rect.centre_x()) / spread_x).powi(2) + ((y - rect.centre_y()) / spread_y).powi(2);
            let heat = (-0.5 * distance).exp();
            if heat > maps[at] {
                maps[at] = heat;
                for (side, edge) in [x - rect.left, y - rect.top, rect.right - x, rect.bottom - y].iter().enumerate() {
                    maps[(3 + side) * cells + at] = edge * CELL as f32 / EDGE_UNIT;
                }
            }
        }
    }
}

/// Marks in ems, each with the glyph that it stands for, if any.
pub type Matches<'a> = Vec<(Mark, Option<&'a Printed>)>;

/// The true marks, with the kinds of slip that the finder makes.
pub fn imitated_marks<'a>(page: &'a Page, rng: &mut Rng) -> Matches<'a> {
    let mut matches = Vec::new();
    let mark = |rect: Rect, kind: MarkKind| Mark { rect, kind, strength: 1.0 };
    let error = rng.between(0.004, 0.016);
    for (index, glyph) in page.glyphs.iter().enumerate() {
        let (rect, kind) = (glyph.rect, glyph.label.kind);
        let [left, top, right, bottom] = [(); 4].map(|()| match kind {
            MarkKind::Compact => rng.around_zero(error),
            _ => rng.between(-0.015, 0.055),
        });
        let (left, top) = (rect.left - left, rect.top - top);
        let found = Rect::new(left, top, (rect.right + right).max(left + 0.02), (rect.bottom + bottom).max(top + 0.02));
        matches.push((mark(found, kind), Some(glyph)));
        if kind == MarkKind::Compact && rect.width() > 0.3 && rng.chance(0.008) {
            let next = page.glyphs.get(index + 1).filter(|next| next.rect.overlap_x(rect).abs() < 0.1);
            let (share, side) = (rng.between(0.3, 0.55) * rect.width(), rng.bool());
            let double = match next.filter(|next| next.rect.overlap_y(rect) > 0.2 && rng.chance(0.3)) {
                Some(next) => rect.union(next.rect),
                None if side => Rect { right: rect.left + share, ..rect },
                None => Rect { left: rect.right - share, ..rect },
            };
            matches.push((mark(double, kind), None));
        }
    }
    for &stray in &page.strays {
        if rng.chance(0.4) && page.scan.ink_in(stray.scaled(page.em)) > 0.0 {
            let kind = if stray.height() > 1.0 { MarkKind::Tall } else { MarkKind::Compact };
            matches.push((mark(stray.grown(0.01, 0.01), kind), None));
        }
    }
    matches
}

/// Pairs the finder's own marks, in pixels, with the glyphs that they fit best.
pub fn matched_marks(page: &Page, found: Vec<Mark>) -> Matches<'_> {
    let mut matches: Matches =
        found.into_iter().map(|mark| (Mark { rect: mark.rect.scaled(1.0 / page.em), ..mark }, None)).collect();
    let mut pairs = Vec::new();
    for (index, (mark, _)) in matches.iter().enumerate() {
        for (glyph_index, glyph) in page.glyphs.iter().enumerate() {
            let likeness = mark.rect.grown(0.04, 0.04).likeness(glyph.rect.grown(0.04, 0.04));
            pairs.extend((likeness > 0.4).then_some((likeness, index, glyph_index)));
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut is_taken = vec![false; page.glyphs.len()];
    for (_, index, glyph_index) in pairs {
        if matches[index].1.is_none() && !std::mem::replace(&mut is_taken[glyph_index], true) {
            matches[index].1 = Some(&page.glyphs[glyph_index]);
        }
    }
    // However the finder cuts up an unknown sign, each piece is one.
    for (mark, glyph) in matches.iter_mut().filter(|(_, glyph)| glyph.is_none()) {
        let is_under =
            |glyph: &&Printed| glyph.label.character == UNKNOWN_SIGN && glyph.rect.holds_centre_of(mark.rect);
        *glyph = page.glyphs.iter().find(is_under);
    }
    matches
}

/// The features, then the labels (class, face, math, level, word start) and places (baseline, size).
/// Class 0 is "not a glyph".
pub fn for_reader(page: &Page, matches: &Matches, classes: &[char]) -> Lesson {
    let marks: Vec<Mark> = matches.iter().map(|&(mark, _)| Mark { rect: mark.rect.scaled(page.em), ..mark }).collect();
    let features = Features::of(&page.scan, page.em, &marks);
    let (mut labels, mut places) = (Vec::new(), Vec::new());
    for (mark, glyph) in matches {
        let Some(Printed { label, .. }) = glyph else {
            labels.extend([0, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN]);
            places.extend([0.0, 0.0]);
            continue;
        };
        let number = |position: Option<usize>| position.map_or(UNKNOWN, |position| position as i32);
        labels.extend([
            number(classes.iter().position(|&class| class == label.character)),
            number(Face::ALL.iter().position(|&face| face == label.face && label.character.is_alphanumeric())),
            label.is_math.into(),
            label.level.into(),
            label.starts_word.map_or(UNKNOWN, i32::from),
        ]);
        // From the middle of a tall mark, since its lower edge may be any distance down.
        let from = if mark.kind == MarkKind::Tall { mark.rect.centre_y() } else { mark.rect.bottom };
        places.extend([label.baseline - from, label.size.ln()]);
    }
    let Features { patches, measures, links, offsets } = features;
    vec![patches, floats(&measures), integers(&links), floats(&offsets), integers(&labels), floats(&places)]
}
