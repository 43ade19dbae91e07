//! Joins the pieces of a line: those that touch, its dashes, and those that a label or another line parts.

use mathlift_symbols::BoxIndex;

use crate::labels::Label;
use crate::line::{Line, Measure};
use crate::plane::*;
use crate::sketch::is_closed;

/// In ems: the longest dash, the widest gap between dashes, and the widest that something else may hide.
pub const LONGEST_DASH: f32 = 1.6;
const WIDEST_GAP: f32 = 1.0;
const WIDEST_COVER: f32 = 3.5;
/// In degrees: how far a line may turn across a gap.
const SHARPEST_TURN: f32 = 32.0;
/// A line with so many gaps, for each of which it has no more than a few ems of ink, is dashed.
const FEWEST_GAPS: usize = 3;

/// Line `n` has the ends `2n` and `2n + 1`.
type End = usize;

pub fn joined(lines: Vec<Line>, labels: &[Label], measure: Measure) -> Vec<Line> {
    let mut partners: Vec<Option<End>> = vec![None; 2 * lines.len()];
    for (_, a, b) in choices(&lines, labels, measure) {
        if partners[a].is_none() && partners[b].is_none() {
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
    }
    let mut lines: Vec<Option<Line>> = lines.into_iter().map(Some).collect();
    let (free, in_rings): (Vec<End>, Vec<End>) = (0..partners.len()).partition(|&end| partners[end].is_none());
    let mut done = Vec::new();
    for start in free.into_iter().chain(in_rings) {
        let (mut chain, mut next) = (Vec::new(), Some(start));
        while let Some((end, mut line)) = next.and_then(|end| Some((end, lines[end / 2].take()?))) {
            if end % 2 == 1 {
                line.reverse();
            }
            chain.push(line);
            next = partners[end ^ 1];
        }
        done.extend(whole(chain, next == Some(start), measure));
    }
    done
}

fn whole(chain: Vec<Line>, is_ring: bool, measure: Measure) -> Option<Line> {
    let mut pen = least(&chain, f32::MAX, |line| -line.length())?.pen;
    let heads = [chain[0].heads[0], chain[chain.len() - 1].heads[1]];
    let gaps = chain.windows(2).filter(|pair| distance(pair[0].ends()[1], pair[1].ends()[0]) > measure.slack).count();
    let mut points: Vec<Point> = Vec::new();
    for line in chain {
        let reach = |own: &[Point], end: usize| {
            [moved(ends(own)[end], outward(own, end, 0.7 * measure.em), -1.0), ends(own)[end]]
        };
        let is_corner = |tip: &Point| {
            [ends(&points)[1], line.points[0]].iter().all(|&end| distance(end, *tip) < WIDEST_GAP * measure.em)
                && dot(outward(&points, 1, 0.7 * measure.em), outward(&line.points, 0, 0.7 * measure.em)) > -0.6
        };
        let corner = (points.len() > 1 && measure.is_traced())
            .then(|| meeting(reach(&points, 1), reach(&line.points, 0)))
            .flatten()
            .filter(is_corner);
        points.extend(corner);
        let way =
            points.last().filter(|_| measure.is_traced()).map(|&end| (end, outward(&points, 1, 0.7 * measure.em)));
        let goes_on = way.is_some_and(|(_, way)| dot(way, outward(&line.points, 0, 0.7 * measure.em)) < -0.6);
        let is_behind = |at: &Point| goes_on && way.is_some_and(|(end, way)| dot(minus(*at, end), way) < 0.0);
        points.extend(line.points.iter().copied().skip_while(is_behind).collect::<Vec<_>>());
    }
    points.extend(is_ring.then_some(points[0]));
    let is_sample =
        gaps > 0 && length(&points) < 3.0 * LONGEST_DASH * measure.em && bounds(&points).height() < measure.slack;
    pen.is_dashed |=
        (gaps >= FEWEST_GAPS || is_sample) && length(&points) < 2.0 * LONGEST_DASH * measure.em * (gaps + 1) as f32;
    Some(Line { points, pen, heads })
}

/// Pairs of ends that may continue each other, the likeliest first.
fn choices(lines: &[Line], labels: &[Label], measure: Measure) -> Vec<(f32, End, End)> {
    let Measure { em, slack, .. } = measure;
    let at = |end: End| lines[end / 2].ends()[end % 2];
    let lengths: Vec<f32> = lines.iter().map(Line::length).collect();
    let ways: Vec<Point> = (0..2 * lines.len()).map(|end| outward(&lines[end / 2].points, end % 2, 0.7 * em)).collect();
    let is_free: Vec<bool> =
        lines.iter().flat_map(|line| line.heads.map(|head| !head && !is_closed(&line.points, slack))).collect();
    let index = BoxIndex::of((0..2 * lines.len()).map(|end| bounds(&[at(end)])));
    let mut choices = Vec::new();
    for a in (0..2 * lines.len()).filter(|&end| is_free[end]) {
        let pen = lines[a / 2].pen;
        let is_alike = |&b: &End| {
            let other = lines[b / 2].pen;
            // A short piece shows its pen poorly in a picture.
            let is_short = measure.is_traced() && lengths[a / 2].min(lengths[b / 2]) < LONGEST_DASH * em;
            let is_same =
                measure.are_one_pen(pen, other) || (is_short && measure.are_one_colour(pen.colour, other.colour));
            b / 2 != a / 2 && is_free[b] && is_same
        };
        let reach = WIDEST_COVER * em;
        let near: Vec<End> = index.meeting(bounds(&[at(a)]).grown(reach, reach)).into_iter().filter(is_alike).collect();
        let touch = slack + if measure.is_traced() { pen.width } else { 0.0 };
        let touching = near.iter().filter(|&&b| distance(at(a), at(b)) <= touch).count();
        for b in near.into_iter().filter(|&b| b > a) {
            let (gap, bend) = (distance(at(a), at(b)), 180.0 - angle(ways[a], ways[b]));
            let across = heading(at(a), at(b));
            let swerve = angle(ways[a], across).max(180.0 - angle(ways[b], across));
            let is_covered =
                || labels.iter().any(|label| distance_to_box(between(at(a), at(b), 0.5), label.rect) < 0.2 * em);
            let are_dashes = lengths[a / 2].max(lengths[b / 2]) < LONGEST_DASH * em && gap < WIDEST_GAP * em;
            let is_hidden = measure.is_traced() && gap < lengths[a / 2].min(lengths[b / 2]).max(WIDEST_GAP * em);
            // Where a curve grazes a grid line, its two sides are traced past each other.
            let overlap = || {
                [[a, b], [b, a]].iter().all(|&[own, other]| distance_to_line(&lines[other / 2].points, at(own)) < touch)
            };
            if measure.is_traced()
                && gap > touch
                && gap < 2.0 * em
                && bend < 1.5 * SHARPEST_TURN
                && swerve > 120.0
                && overlap()
            {
                choices.push((1.0, a, b));
            } else if gap <= touch && (bend < SHARPEST_TURN || (touching == 1 && bend < 172.0)) {
                choices.push((bend / 90.0, a, b));
            } else if gap > touch && swerve < SHARPEST_TURN && (is_hidden || are_dashes || is_covered()) {
                choices.push((0.2 + swerve / 45.0 + gap / em, a, b));
            } else if gap > touch && are_dashes && measure.is_traced() && swerve < 75.0 && gap < 0.6 * em {
                choices.push((3.0 + swerve / 45.0 + gap / em, a, b));
            } else if measure.is_traced()
                && gap < LONGEST_DASH * em
                && ways[a][0] * ways[b][0] < 0.0
                && across[0] * ways[a][0] > -0.2
                && lengths[a / 2].max(lengths[b / 2]) > LONGEST_DASH * em
            {
                // A marker, or the gap between dashes, hides the corner of a line chart.
                let corner = meeting([at(a), moved(at(a), ways[a], 1.0)], [at(b), moved(at(b), ways[b], 1.0)]);
                choices.extend(
                    corner
                        .filter(|&corner| distance(corner, at(a)).max(distance(corner, at(b))) < WIDEST_GAP * em)
                        .map(|_| (3.5 + gap / em, a, b)),
                );
            }
        }
    }
    choices.sort_by(|a, b| a.0.total_cmp(&b.0));
    choices
}
