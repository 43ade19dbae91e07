//! Marks down the right of a page and labels under graphs look like columns of their own, but mean nothing apart
//! from what they stand beside.

use mathlift_labels::{Marker, names_marks};
use mathlift_regions::{Figure, Region, Run};
use mathlift_symbols::{Rect, Sheet};

use crate::runs::runs;

/// In ems. A taller region with a lone label is a column of formulas, and that is the number of one.
const TALLEST_CHOICES: f32 = 25.0;
/// In ems. Anything smaller is only a stroke of some figure.
const SMALLEST_CHOICE: f32 = 2.0;
/// With more letters in a run it is prose.
const MOST_LETTERS: usize = 12;

fn is_label(run: &Run) -> bool {
    let text: String = run.glyphs.iter().map(|glyph| glyph.character).collect();
    let text = text.replace('[', "(").replace(']', ")");
    names_marks(&text)
        || Marker::counted(&text)
            .is_some_and(|marker| marker.is_in_brackets() || (marker.counts_like('A') && !marker.is_bare()))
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

/// Whether an inset is one of several graphs to choose from, whatever text was taken in with it.
fn is_labelled_figure(inset: &Region, em: f32) -> bool {
    !inset.is_aside && !inset.figures.is_empty() && runs(inset.glyphs.iter().copied(), em).iter().any(is_label)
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
        let insets: Vec<Region> =
            region.insets.extract_if(.., |inset| has_lone_labels(inset, em) || is_labelled_figure(inset, em)).collect();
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

/// Graphs to choose from may stand so close that they were taken for one. The labels between them show otherwise.
pub fn part_figures(region: &mut Region, sheet: &Sheet) {
    if region.figures.is_empty() {
        return;
    }
    let text = |run: &Run| run.glyphs.iter().map(|glyph| glyph.character).collect::<String>();
    let mut labels = runs(region.glyphs.iter().copied(), sheet.em);
    labels.retain(|run| Marker::counted(&text(run)).is_some_and(|marker| !marker.is_bare()));
    // A label may part one figure across, and then one of its halves down.
    for label in labels.iter().chain(&labels) {
        let is_among = |figure: &Figure| figure.rect.grown(2.0 * sheet.em, sheet.em).holds_centre_of(label.rect);

        let axes: [fn(Rect) -> [f32; 2]; 2] = [|rect| [rect.left, rect.right], |rect| [rect.top, rect.bottom]];
        let mut near = region.figures.iter().enumerate().filter(|(_, figure)| is_among(figure));
        let parts_of = |figure| axes.into_iter().find_map(|span| cut(figure, label.rect, span, sheet));
        if let Some((at, parts)) = near.find_map(|(at, figure)| Some((at, parts_of(figure)?))) {
            region.figures.splice(at..=at, parts);
        }
    }
}

/// The parts of a figure before and after a label, if no stroke passes the label. `span` measures along one axis.
fn cut<'a>(figure: &Figure<'a>, label: Rect, span: fn(Rect) -> [f32; 2], sheet: &Sheet) -> Option<[Figure<'a>; 2]> {
    let middle = |rect: Rect| span(rect).iter().sum::<f32>() / 2.0;
    let strokes =
        sheet.drawings.iter().chain(&sheet.lines).copied().filter(|stroke| figure.rect.holds_centre_of(*stroke));
    let part = |is_before: bool| {
        let is_own = |rect: Rect| (middle(rect) < middle(label)) == is_before;
        let drawn = Rect::around(strokes.clone().filter(|stroke| is_own(*stroke)))?;
        let lettering: Vec<_> = figure.lettering.iter().copied().filter(|glyph| is_own(glyph.rect)).collect();
        let (rect, [start, end]) = (lettering.iter().map(|glyph| glyph.rect).fold(drawn, Rect::union), span(drawn));
        let is_whole = end - start > SMALLEST_CHOICE * sheet.em && !(start..end).contains(&middle(label));
        is_whole.then_some(Figure { rect, lettering, certainty: figure.certainty })
    };
    Some([part(true)?, part(false)?])
}
