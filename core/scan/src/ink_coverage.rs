//! Accounts for the ink of a page: every piece becomes a glyph, a drawing or noise.

use mathlift_symbols::{Glyph, RULE, Rect, Role};

use crate::Plane;
use crate::blobs::Blob;
use crate::finder::{Mark, MarkKind};
use crate::reader::MarkReading;

/// No glyph that is found by its centre is longer, in ems.
const LONGEST_GLYPH: f32 = 2.6;

/// Which pixels lie under some box.
struct Cover(Plane);

impl Cover {
    fn of(boxes: impl Iterator<Item = Rect>, page: &Plane, em: f32) -> Cover {
        let mut cover = Plane::blank(page.width, page.height);
        for rect in boxes {
            let (columns, rows) = page.spans(rect.grown(0.05 * em, 0.05 * em));
            rows.for_each(|y| cover.pixels[y * page.width..][columns.clone()].fill(1));
        }
        Cover(cover)
    }

    /// The share of a blob that is not covered.
    fn missed(&self, blob: &Blob) -> f32 {
        let pixels = blob.runs.iter().flat_map(|run| &self.0.row(run.y as usize)[run.start as usize..run.end as usize]);
        pixels.filter(|&&is_covered| is_covered == 0).count() as f32 / blob.area()
    }
}

/// Marks for the pieces of ink that the finder passed over, so that the reader judges them too.
pub fn overlooked(blobs: &[Blob], marks: &[Mark], page: &Plane, em: f32) -> Vec<Mark> {
    let cover = Cover::of(marks.iter().map(|mark| mark.rect), page, em);
    let is_overlooked = |blob: &&Blob| {
        // The box of a bracket in the line above may reach over an accent.
        let is_missed = |share: f32| {
            share > 0.7
                || (share > 0.2
                    && !marks
                        .iter()
                        .any(|mark| mark.rect.shared_area(blob.rect) > 0.25 * blob.rect.area().min(mark.rect.area())))
        };
        blob.area() >= (0.08 * em).powi(2) && blob.rect.length() < LONGEST_GLYPH * em && is_missed(cover.missed(blob))
    };
    let mark = |blob: &Blob| {
        let kind = if blob.rect.height() > 1.6 * em { MarkKind::Tall } else { MarkKind::Compact };
        Mark { rect: blob.rect, kind, strength: 0.0 }
    };
    blobs.iter().filter(is_overlooked).map(mark).collect()
}

/// The glyphs and the drawings.
pub fn settle(blobs: &[Blob], readings: Vec<MarkReading>, page: &Plane, em: f32) -> (Vec<Glyph>, Vec<Rect>) {
    let (mut kept, refused): (Vec<MarkReading>, Vec<MarkReading>) =
        readings.into_iter().partition(|reading| reading.nothing < 0.5);
    let (marks, refused): (Vec<MarkReading>, Vec<MarkReading>) =
        refused.into_iter().partition(|reading| could_be_accent(reading, &kept, em));
    kept.extend(marks);
    drop_second_readings(&mut kept, em);
    let cover = Cover::of(kept.iter().map(|reading| reading.glyph.rect), page, em);
    let mut drawings = Vec::new();
    let mut doubtful = Vec::new();
    for blob in blobs.iter().filter(|blob| blob.rect.length() > 0.3 * em) {
        let missed = cover.missed(blob);
        if blob.rect.length() < LONGEST_GLYPH * em {
            if missed > 0.7 {
                // Ink as large as a letter is never dropped: it keeps its best reading, in doubt.
                let own = refused.iter().position(|reading| reading.glyph.rect.likeness(blob.rect) > 0.4);
                doubtful.extend(own);
                let reach = blob.rect.grown(0.1 * em, 0.3 * em);
                let beside =
                    kept.iter_mut().filter(|reading| own.is_none() && reading.glyph.rect.shared_area(reach) > 0.0);
                beside.for_each(|reading| reading.glyph.certainty = reading.glyph.certainty.min(0.6));
            } else if missed * blob.area() > 0.012 * em * em {
                let beside = kept.iter_mut().filter(|reading| reading.glyph.rect.shared_area(blob.rect) > 0.0);
                beside.for_each(|reading| reading.glyph.certainty = reading.glyph.certainty.min(0.6));
            }
            continue;
        }
        let on_blob: Vec<usize> = (0..kept.len()).filter(|&at| lies_on(kept[at].glyph.rect, blob)).collect();
        let parts: Vec<&MarkReading> = on_blob.iter().map(|&at| &kept[at]).collect();
        if missed > 0.25 || is_diagram(&parts, em) {
            // Letters may touch a frame or a pen stroke; only what is of a piece with it goes.
            for &at in on_blob.iter().rev() {
                if !(kept[at].glyph.character.is_alphabetic() && kept[at].glyph.certainty > 0.9) {
                    kept.swap_remove(at);
                }
            }
            drawings.push(blob.rect);
        }
    }
    let rescued = refused.into_iter().enumerate().filter(|(at, _)| doubtful.contains(at)).map(|(_, reading)| reading);
    (kept.into_iter().chain(rescued).map(|reading| reading.glyph).collect(), drawings)
}

/// A stroke straight over a letter of a formula is too telling to be dropped as a hair. It stays, in doubt.
fn could_be_accent(reading: &MarkReading, kept: &[MarkReading], em: f32) -> bool {
    let own = &reading.glyph;
    let is_under = |other: &MarkReading| {
        let (base, gap) = (&other.glyph, other.glyph.rect.top - own.rect.bottom);
        base.math > 0.5
            && base.character.is_alphabetic()
            && base.rect.overlap_x(own.rect) > 0.2 * em
            && (0.0..0.3 * em).contains(&gap)
    };
    let is_taken = |other: &MarkReading| other.glyph.rect.shared_area(own.rect) > 0.3 * own.rect.area();
    reading.nothing < 0.98
        && ("˜ˆ¯⃗".contains(own.character) || own.character == RULE)
        && kept.iter().any(is_under)
        && !kept.iter().any(is_taken)
}

/// A bar may be found both by its centre and by its ink, and a fence both ways too. The surer reading stays.
fn drop_second_readings(readings: &mut Vec<MarkReading>, em: f32) {
    let is_thin =
        |reading: &MarkReading| reading.glyph.rect.height() < 0.22 * em && reading.glyph.rect.width() > 0.12 * em;
    let suspects: Vec<usize> = (0..readings.len())
        .filter(|&at| {
            is_thin(&readings[at]) || readings[at].kind == MarkKind::Tall || readings[at].glyph.character == '‖'
        })
        .collect();
    let mut is_second = vec![false; readings.len()];
    for &at in &suspects {
        let own = &readings[at];
        for (other_at, other) in readings.iter().enumerate().filter(|(other_at, _)| *other_at != at) {
            let (a, b) = (own.glyph.rect, other.glyph.rect);
            if a.shared_area(b) <= 0.0 || is_second[at] || is_second[other_at] {
                continue;
            }
            if is_thin(own)
                && is_thin(other)
                && a.overlap_x(b) > 0.6 * a.width().min(b.width())
                && a.overlap_y(b) > 0.4 * a.height().min(b.height())
            {
                let worth = |reading: &MarkReading| reading.glyph.certainty * reading.glyph.rect.width();
                is_second[if worth(own) < worth(other) { at } else { other_at }] = true;
            } else if own.glyph.character == '‖' && "|‖".contains(other.glyph.character) && a.holds_centre_of(b) {
                is_second[other_at] = true;
            } else if own.kind == MarkKind::Tall
                && a.shared_area(b) > 0.7 * b.area()
                && "|/⌊⌋⌈⌉()[]′".contains(other.glyph.character)
            {
                is_second[other_at] = own.glyph.character != '√' || b.centre_x() < a.right - 0.1 * em;
            }
        }
    }
    let mut is_second = is_second.into_iter();
    readings.retain(|_| !is_second.next().unwrap_or(false));
}

/// Whether most of the box's length has the blob's ink in it.
fn lies_on(rect: Rect, blob: &Blob) -> bool {
    if !blob.rect.grown(2.0, 2.0).holds_centre_of(rect) {
        return false;
    }
    let first = blob.runs.partition_point(|run| (run.y as f32) < rect.top - 1.0);
    let runs = blob.runs[first..].iter().take_while(|run| run.y as f32 <= rect.bottom);
    let inside = runs.map(|run| ((run.end as f32).min(rect.right) - (run.start as f32).max(rect.left)).max(0.0));
    inside.sum::<f32>() > 0.5 * rect.length()
}

/// Lines that meet other lines, or that have beads on them, are not notation.
fn is_diagram(parts: &[&MarkReading], em: f32) -> bool {
    if parts.iter().any(|part| matches!(Role::of(part.glyph.character), Role::Radical | Role::Brace)) {
        return false;
    }
    let is_line = |part: &&&MarkReading| part.kind != MarkKind::Compact && part.glyph.rect.length() > 1.2 * em;
    let (rules, uprights): (Vec<&&MarkReading>, Vec<&&MarkReading>) =
        parts.iter().filter(is_line).partition(|part| part.kind == MarkKind::Wide);
    let is_bead = |part: &&MarkReading| {
        "∘∙oO0⋄□".contains(part.glyph.character)
            && rules.iter().any(|rule| (rule.glyph.rect.centre_y() - part.glyph.rect.centre_y()).abs() < 0.1 * em)
    };
    let plain_rules = rules.iter().filter(|rule| rule.glyph.character == RULE).count();
    parts.iter().any(is_bead)
        || (plain_rules >= 2 && !uprights.is_empty())
        || (uprights.len() >= 2 && !rules.is_empty())
}

/// The scanner's black surround, or the shadow of a page's edge.
pub fn is_border(drawing: Rect, page: &Plane, em: f32) -> bool {
    let inner = page.extent().grown(-0.02 * page.width as f32, -0.02 * page.height as f32);
    let is_sliver = drawing.width() < 1.2 * em && drawing.height() > 12.0 * em;
    is_sliver || inner.union(drawing) != inner
}
