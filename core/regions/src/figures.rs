//! Gathers strokes, and the labels round them, into figures.

use std::collections::HashSet;

use mathlift_symbols::Rect;

use crate::clusters::clusters;
use crate::diagrams;
use crate::grid::gap;
use crate::kind::Kind;
use crate::node::Form;
use crate::survey::Survey;
use crate::wording::Count;

/// To lose a figure is worse than to keep an ornament, so a shape that is this many ems each way needs a smaller chance.
const LARGE: f32 = 4.0;
const LEAST_CHANCE_IF_LARGE: f32 = 0.15;
/// No picture that takes this much of the paper is left out as an ornament.
const SHARE_OF_PAPER: f32 = 0.08;
/// In glyphs. The label of an axis is no longer.
const LONGEST_LABEL: usize = 16;
/// Type that lies in a figure, or is short and within an em of it, is its label at this chance.
const LEAST_CHANCE_INSIDE: f32 = 0.1;
/// In ems. Labels that the model ties to no stroke go with a figure so near, and otherwise back to the text.
const NEAR: f32 = 1.5;

/// In ems. Parts that are further apart may have text between them.
const WIDEST_GAP: f32 = 3.5;

/// A line of text that is so long parts the figures over and under it.
const FEWEST_GLYPHS_OF_PROSE: usize = 8;

/// Takes the nodes of each figure out of `free`, which is sorted.
pub fn take(survey: &Survey, free: &mut Vec<usize>) -> Vec<Vec<usize>> {
    let is_of_figure = |&node: &usize| {
        let (rect, chance) = (survey.nodes[node].rect, survey.chance(node, &[Kind::Figure]));
        let is_at_least =
            |side: f32| survey.nodes[node].form == Form::Shape && rect.width().min(rect.height()) > side * survey.em;
        let is_picture = || {
            is_at_least(LARGE)
                && !survey.is_frame(node)
                && survey.chance(node, &[Kind::Table, Kind::Body]) < 0.5
                && rect.area() > SHARE_OF_PAPER * survey.paper.area()
        };
        chance > if is_at_least(LARGE) { LEAST_CHANCE_IF_LARGE } else { 0.5 } || is_picture()
    };
    let members: Vec<usize> = free.iter().copied().filter(is_of_figure).collect();
    let is_near = |[a, b]: [usize; 2]| gap(survey.nodes[a].rect, survey.nodes[b].rect) < WIDEST_GAP * survey.em;
    let is_prose = |&node: &usize| {
        survey.nodes[node].glyphs.len() >= FEWEST_GLYPHS_OF_PROSE && survey.chance(node, &[Kind::Body]) > 0.9
    };
    let prose: Vec<Rect> = free.iter().copied().filter(is_prose).map(|node| survey.nodes[node].rect).collect();
    let is_parted = |[a, b]: [Rect; 2]| {
        let lies_between = |line: &Rect| {
            (a.bottom.min(b.bottom)..a.top.max(b.top)).contains(&line.centre_y())
                && line.overlap_x(a).min(line.overlap_x(b)) > 0.0
        };
        prose.iter().any(lies_between)
    };
    let near_ties = survey
        .ties
        .iter()
        .filter(|tie| tie.ends.iter().all(|end| members.binary_search(end).is_ok()) && is_near(tie.ends));
    let near_ties = near_ties.filter(|tie| !is_parted(tie.ends.map(|end| survey.nodes[end].rect)));
    let groups = clusters(survey.nodes.len(), &members, near_ties.map(|tie| (tie.ends, tie.figure)));
    let (drawn, labels): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|group| group.iter().any(|&node| !survey.is_type(node)));
    let mut drawn: Vec<Vec<usize>> = drawn.into_iter().filter(|group| !is_typeset(survey, group)).collect();
    let claimed: HashSet<usize> = drawn.iter().chain(&labels).flatten().copied().collect();
    drawn.extend(diagrams::find(
        survey,
        &free.iter().copied().filter(|node| !claimed.contains(node)).collect::<Vec<_>>(),
    ));
    let mut figures = made_whole(survey, drawn);
    for group in labels {
        let rect = survey.around(&group);
        if let Some((_, figure)) = figures.iter_mut().find(|(area, _)| gap(*area, rect) < NEAR * survey.em) {
            figure.extend(group);
        }
    }
    let mut is_taken = vec![false; survey.nodes.len()];
    figures.iter().flat_map(|(_, figure)| figure).for_each(|&node| is_taken[node] = true);
    free.retain(|&node| {
        let (rect, slack) = (survey.nodes[node].rect, 0.3 * survey.em);
        let may_be_label =
            !survey.is_type(node) || survey.chance(node, &[Kind::Figure, Kind::Ornament]) > LEAST_CHANCE_INSIDE;
        let is_short = survey.is_type(node)
            && survey.nodes[node].glyphs.len() <= LONGEST_LABEL
            && Count::of(&survey.nodes[node].glyphs).is_none();
        let may_stand_outside = is_short && survey.chance(node, &[Kind::Figure]) > LEAST_CHANCE_INSIDE;
        let holds = |area: Rect| {
            area.grown(slack, slack).union(rect) == area.grown(slack, slack)
                || (may_stand_outside && gap(area, rect) < survey.em)
        };
        match figures.iter_mut().find(|(area, _)| !is_taken[node] && may_be_label && holds(*area)) {
            Some((_, figure)) => figure.push(node),
            None => return !is_taken[node],
        }
        false
    });
    figures.into_iter().map(|(_, figure)| figure).collect()
}

/// Whether the strokes of a group are a mere hairline or symbol, or are as full of type as a table or a framed formula.
/// To copy those as a picture would take their words from the reader.
fn is_typeset(survey: &Survey, group: &[usize]) -> bool {
    /// In ems. A number line is thicker, with its ticks.
    const HAIRLINE: f32 = 0.3;
    const SYMBOL: f32 = 2.2;
    const FULLEST: f32 = 0.09;
    const FEWEST_GLYPHS: usize = 8;
    let shapes: Vec<usize> = group.iter().copied().filter(|&node| !survey.is_type(node)).collect();
    let area = survey.around(&shapes);
    let near = survey.nodes.iter().filter(|node| node.rect.shared_area(area) > 0.0).flat_map(|node| &node.glyphs);
    let legible = near
        .filter(|glyph| glyph.character.is_alphanumeric() && glyph.certainty > 0.8 && area.holds_centre_of(glyph.rect));
    let (glyphs, ink) = legible.fold((0, 0.0), |(glyphs, ink), glyph| (glyphs + 1, ink + glyph.rect.area()));
    area.width() < HAIRLINE * survey.em
        || area.length() < SYMBOL * survey.em
        || (glyphs >= FEWEST_GLYPHS && ink > FULLEST * area.area())
}

/// A figure is copied as a box, so one that lies largely in another is a part of it. So is a scale close under it.
fn made_whole(survey: &Survey, groups: Vec<Vec<usize>>) -> Vec<(Rect, Vec<usize>)> {
    const SHARED: f32 = 0.3;
    /// In ems.
    const TALLEST_SCALE: f32 = 3.5;
    let are_one = |a: Rect, b: Rect| {
        let is_stacked = a.overlap_x(b) > 0.8 * a.width().min(b.width()) && a.overlap_y(b) > -survey.em;
        a.shared_area(b) > SHARED * a.area().min(b.area())
            || (is_stacked && a.height().min(b.height()) < TALLEST_SCALE * survey.em)
    };
    let mut figures: Vec<(Rect, Vec<usize>)> = Vec::new();
    for mut group in groups {
        let mut rect = survey.around(&group);
        while let Some(at) = figures.iter().position(|(other, _)| are_one(*other, rect)) {
            let (other, nodes) = figures.swap_remove(at);
            rect = rect.union(other);
            group.extend(nodes);
        }
        figures.push((rect, group));
    }
    figures
}
