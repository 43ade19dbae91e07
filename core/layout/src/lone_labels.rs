//! Marks down the right of a page and labels under graphs look like columns of their own, but mean nothing apart
//! from what they stand beside.

use mathlift_labels::{Marker, names_marks};
use mathlift_regions::{Region, Run};
use mathlift_symbols::Rect;

use crate::runs::runs;

/// In ems. A taller region with a lone label is a column of formulas, and that is the number of one.
const TALLEST_CHOICES: f32 = 25.0;
/// With more letters in a run it is prose.
const MOST_LETTERS: usize = 12;

fn is_label(run: &Run) -> bool {
    let text: String = run.glyphs.iter().map(|glyph| glyph.character).collect();
    let text = text.replace('[', "(").replace(']', ")");
    names_marks(&text) || Marker::counted(&text).is_some_and(|marker| marker.is_in_brackets())
}

/// Whether a region has labels that stand alone in their lines, and no prose.
fn has_lone_labels(region: &Region, em: f32) -> bool {
    let runs = runs(region.glyphs.iter().copied(), em);
    let (labels, others): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|run| is_label(run));
    let is_alone = |label: &&Run| others.iter().all(|other| other.rect.overlap_y(label.rect) <= 0.0);
    (labels.len() >= others.len() || region.rect.height() < TALLEST_CHOICES * em)
        && others.iter().all(|run| run.prose_letters() < MOST_LETTERS)
        && labels.iter().any(is_alone)
}

fn absorb<'a>(host: &mut Region<'a>, mut other: Region<'a>) {
    host.rect = host.rect.union(other.rect);
    host.glyphs.append(&mut other.glyphs);
    host.figures.append(&mut other.figures);
    host.insets.append(&mut other.insets);
    host.close_call = None;
}

/// Joins each region of such labels to the one beside it.
pub fn rejoin(regions: &mut Vec<Region>, em: f32) {
    for region in regions.iter_mut() {
        let insets: Vec<Region> = region.insets.extract_if(.., |inset| has_lone_labels(inset, em)).collect();
        insets.into_iter().for_each(|inset| absorb(region, inset));
    }
    let mut at = 0;
    while at < regions.len() {
        let own = regions[at].rect;
        let is_beside = |other: Rect| other.overlap_y(own) > -em && other.overlap_x(own) < 0.5 * own.width();
        // Marks close what is on their left.
        let distance = |other: Rect| -other.overlap_x(own) + if other.left > own.left { own.left } else { 0.0 };
        let beside = (0..regions.len()).filter(|&other| other != at && is_beside(regions[other].rect));
        let host = beside.min_by(|&a, &b| distance(regions[a].rect).total_cmp(&distance(regions[b].rect)));
        match host.filter(|_| has_lone_labels(&regions[at], em)) {
            Some(host) => {
                let later = regions.remove(at.max(host));
                absorb(&mut regions[at.min(host)], later);
                at = at.min(host);
            }
            None => at += 1,
        }
    }
}
