//! The series that are curves.

use mathlift_document::{Rect, SceneKind};

use super::Contents;
use super::plotted::{MOST_SERIES, Plotted};
use crate::chart::follow::follow;
use crate::landmarks::{Landmark, turns};
use crate::line::Line;
use crate::marks::Dot;
use crate::plane::*;
use crate::sketch::is_closed;

/// In ems: a shorter line is a mark and no curve.
const SHORTEST_CURVE: f32 = 1.0;
/// In ems across: how far short of the frame a dashed curve may seem to end.
const LAST_DASH: f32 = 1.2;
/// In ems: how far short of it a tick may make a solid one seem to end.
const LAST_TICK: f32 = 0.7;
/// So many dots are more than the ends of some pieces.
const FEWEST_MARKERS: usize = 5;

impl Contents<'_> {
    /// `pieces` are the lines of a picture before they were joined.
    pub(super) fn take_curves(&mut self, pieces: Vec<Line>) -> Vec<Plotted> {
        let (measure, plot) = (self.marks.measure, self.frame.plot);
        let (em, labels, dots, areas) = (measure.em, &self.marks.labels, &self.marks.dots, &self.marks.areas);
        let has_bars = self.scene.kind == SceneKind::BarChart;
        let is_curve = |line: &mut Line| {
            let rect = line.rect();
            let ends_on_dot = || line.ends().iter().any(|&end| dots.iter().any(|dot| distance(dot.at, end) < dot.size));
            let is_ruled = rect.width().min(rect.height()) < 2.0 * measure.slack;
            let is_guide = line.pen.is_dashed && is_ruled;
            // The side of a bar may run on into a tick, and parts of a key may be left over.
            let is_of_bars =
                has_bars && (is_ruled || is_closed(&line.points, measure.slack) || rect.length() < 0.3 * plot.length());
            let leads = |end: usize| {
                !line.heads[end]
                    && labels
                        .iter()
                        .any(|label| label.letters() > 0 && distance_to_box(line.ends()[end], label.rect) < 0.8 * em)
            };
            let is_leader = rect.length() < 0.3 * plot.length() && (0..2).any(|end| leads(end) && line.heads[1 - end]);
            let is_rim = || {
                is_closed(&line.points, measure.slack)
                    && areas.iter().any(|area| bounds(&area.points).likeness(rect) > 0.95 && area.points.len() > 8)
            };
            let is_long = rect.length() > 1.6 * SHORTEST_CURVE * em
                || (rect.length() > 0.6 * SHORTEST_CURVE * em && ends_on_dot());
            is_long
                && !is_guide
                && !is_of_bars
                && !is_leader
                && plot.grown(0.3 * em, 0.3 * em).holds_centre_of(rect)
                && rect.length() < 1.3 * plot.length()
                && !is_rim()
        };
        let curves: Vec<Line> = self
            .marks
            .lines
            .extract_if(.., is_curve)
            .flat_map(|line| if measure.is_traced() { parted_at_edge(line, plot, em) } else { vec![line] })
            .collect();
        let curves = self.followed(&curves, pieces).unwrap_or(curves);
        let mut plotted: Vec<Plotted> = Vec::new();
        for mut line in curves {
            let [first, last] = line.ends();
            if measure.is_traced() {
                finish_ends(&mut line, &self.marks.dots, self.frame.inside(em), measure.em);
            }
            if first[0] > last[0] + measure.slack || (first[0] > last[0] - measure.slack && first[1] < last[1]) {
                line.reverse();
            }
            // A program may draw one curve twice.
            let is_same = |one: &Plotted| {
                one.lines[0].rect().likeness(line.rect()) > 0.98
                    && one.lines[0].pen.colour == line.pen.colour
                    && (one.lines[0].length() - line.length()).abs() < 1.0
                    && distance(one.lines[0].points[0], line.points[0]) < 1.0
            };
            if plotted.len() > 10 * MOST_SERIES || !plotted.iter().any(is_same) {
                plotted.push(Plotted { lines: vec![line], ..Plotted::default() });
            }
        }
        plotted
    }

    /// Where the curves of a picture run side by side or are dashed, they are followed again through all its ink.
    fn followed(&mut self, curves: &[Line], mut pieces: Vec<Line>) -> Option<Vec<Line>> {
        let (measure, plot) = (self.marks.measure, self.frame.plot);
        let is_beside =
            |at: usize| curves[..at].iter().any(|other| other.rect().overlap_x(curves[at].rect()) > 2.0 * measure.em);
        let is_hard = (0..curves.len()).any(|at| curves[at].pen.is_dashed || is_beside(at));
        // Among markers, what seems an arrowhead or a small loop is one of them.
        let has_markers = self.marks.dots.len() >= FEWEST_MARKERS;
        let is_plain = |curve: &Line| match is_closed(&curve.points, measure.slack) {
            true => has_markers && curve.rect().length() < 3.0 * measure.em,
            false => has_markers || curve.heads == [false; 2],
        };
        if !(measure.is_traced() && is_hard && curves.iter().all(is_plain)) {
            return None;
        }
        // The key has been taken from the joined lines.
        let is_left = |piece: &Line| {
            let middle = walked(piece.points.iter().copied(), piece.length() / 2.0);
            let is_on = |line: &Line| distance_to_line(&line.points, middle) < 0.3 * measure.em;
            plot.contains(middle[0], middle[1]) && curves.iter().chain(&self.marks.lines).any(is_on)
        };
        pieces.retain(is_left);
        let series = follow(&pieces, &Vec::from_iter(curves), &self.marks.dots, plot, measure)?;
        let is_explained =
            |at: &Point| series.iter().any(|line| distance_to_line(&line.points, *at) < 0.4 * measure.em);
        self.marks.lines.extend_from_slice(curves);
        self.marks
            .lines
            .retain(|line| 5 * line.points.iter().filter(|at| is_explained(at)).count() < 4 * line.points.len());
        Some(series)
    }
}

/// Two curves that end side by side at the edge of a chart may have been traced as one.
fn parted_at_edge(line: Line, plot: Rect, em: f32) -> Vec<Line> {
    let is_at_edge = |turn: &Landmark| span(plot, 0).iter().any(|edge| (edge - turn.at[0]).abs() < 0.6 * em);
    let cut = turns(&line.points, 0, false).into_iter().find(is_at_edge).map(|turn| turn.place as usize);
    match cut.filter(|&cut| cut > 0 && cut + 1 < line.points.len() && !is_closed(&line.points, em)) {
        Some(cut) => [&line.points[..=cut], &line.points[cut..]]
            .map(|points| Line { points: points.to_vec(), pen: line.pen, heads: [false; 2] })
            .to_vec(),
        None => vec![line],
    }
}

/// A traced line stops short of a ring or of the frame, or runs on into a tick.
fn finish_ends(line: &mut Line, dots: &[Dot], plot: Rect, em: f32) {
    if line.heads == [false; 2] && holds(plot.grown(em, em), line.rect()) {
        let inside = pieces(&line.points, |a, b| shares_inside(a, b, plot.grown(0.1 * em, 0.1 * em)));
        if let Ok([points]) = <[_; 1]>::try_from(inside) {
            line.points = points;
        }
    }
    for end in (0..2).filter(|&end| !line.heads[end]) {
        let at = ends(&line.points)[end];
        if let Some(dot) =
            least(dots.iter().filter(|dot| distance(dot.at, at) < dot.size), f32::MAX, |dot| distance(dot.at, at))
        {
            let last = line.points.len() - 1;
            line.points[end * last] = dot.at;
        } else {
            let way = outward(&line.points, end, em);
            let onward =
                moved(at, way, if line.pen.is_dashed { LAST_DASH / way[0].abs().max(0.5) } else { LAST_TICK } * em);
            let reach = shares_inside(at, onward, plot).map(|[_, share]| share).filter(|share| *share < 1.0);
            reach.into_iter().for_each(|share| line.points.insert(end * line.points.len(), between(at, onward, share)));
        }
    }
}
