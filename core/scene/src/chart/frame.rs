//! Finds the lines of a chart's frame among its rules: axes, grid and ticks.

use mathlift_document::Rect;
use mathlift_symbols::median;

use super::numbers::{LONGEST_TICK, Numbers};
use crate::labels::{Label, number};
use crate::line::{Measure, darkness, saturation};
use crate::marks::remove;
use crate::plane::*;
use crate::rules::Rule;

/// In ems.
const SHORTEST_AXIS: f32 = 3.5;
/// In ems: how near to the end of its axis a letter stands, and to its axis a number.
pub const BESIDE: f32 = 1.5;
/// So many like lines make a grid.
const FEWEST_IN_GRID: usize = 3;

/// In each pair, the first is of the horizontal axis.
#[derive(Default)]
pub struct Frame {
    pub axes: [Option<Rule>; 2],
    /// Whether each axis has a sign of being one: an arrowhead, a letter, ticks or numbers, or weight in a grid.
    pub is_marked: [bool; 2],
    /// Lines through zero, where the axes run along the edge.
    pub zero_lines: Vec<Rule>,
    /// With the box round the chart.
    pub grid: Vec<Rule>,
    pub ticks: [Vec<Rule>; 2],
    /// Round all of these and the numbered stretch, but for the ticks.
    pub plot: Rect,
}

impl Frame {
    /// The plot without the ticks that its lines run on into at the corners.
    pub fn inside(&self, em: f32) -> Rect {
        let side = |axis: usize, edge: f32| {
            let lines = self.axes.iter().flatten().chain(&self.grid).filter(|rule| rule.along != axis);
            least(lines.map(|rule| rule.at), 0.7 * em, |at| (at - edge).abs()).unwrap_or(edge)
        };
        let Rect { left, top, right, bottom } = self.plot;
        Rect::new(side(0, left), side(1, top), side(0, right), side(1, bottom))
    }
}

struct Finder<'a> {
    rules: &'a [Rule],
    labels: &'a [Label],
    numbers: &'a [Option<Numbers>; 2],
    measure: Measure,
}

/// Takes the frame's lines out of `rules`.
pub fn take(rules: &mut Vec<Rule>, labels: &[Label], numbers: &[Option<Numbers>; 2], measure: Measure) -> Frame {
    let finder = Finder { rules, labels, numbers, measure };
    let (mut frame, mut is_taken) = (Frame::default(), vec![false; rules.len()]);
    let grids = [0, 1].map(|axis| finder.grid(axis));
    for (axis, grid) in grids.iter().enumerate() {
        if let Some((evidence, at)) = finder.axis(axis, grid) {
            (frame.axes[axis], frame.is_marked[axis], is_taken[at]) = (Some(rules[at]), evidence >= 1.0, true);
        }
    }
    let numbered = (0..2).filter_map(|axis| {
        let across = centre(labels[numbers[axis].as_ref()?.members[0].label].rect)[1 - axis];
        Some(bounds(&finder.numbered_span(axis)?.map(|end| point_on(axis, end, across))))
            .filter(|_| frame.axes[axis].is_none() && grids[axis].is_empty())
    });
    let drawn = grids.iter().flatten().map(|&at| &rules[at]).chain(frame.axes.iter().flatten()).map(Rule::rect);
    frame.plot = Rect::around(drawn.chain(numbered)).unwrap_or_default();
    for at in 0..rules.len() {
        let rule = rules[at];
        if is_taken[at] {
            continue;
        } else if finder.is_zero_line(&rule, &frame, &grids[rule.along]) {
            frame.zero_lines.push(rule);
        } else if grids[rule.along].contains(&at)
            || finder.is_edge(&rule, &frame)
            || finder.is_grid_piece(&rule, &grids)
        {
            frame.grid.push(rule);
        } else if !frame.axes[rule.along].is_some_and(|axis| finder.repeats(&rule, &axis)) {
            continue;
        }
        is_taken[at] = true;
    }
    for axis in 0..2 {
        let is_edge = |rule: &&Rule| span(frame.plot, 1 - axis).iter().any(|edge| (edge - rule.at).abs() < measure.em);
        let carriers: Vec<&Rule> =
            frame.grid.iter().filter(is_edge).chain(&frame.axes[axis]).filter(|rule| rule.along == axis).collect();
        for at in 0..rules.len() {
            let is_chief = frame.axes[axis].is_some_and(|own| finder.is_tick(&rules[at], &own));
            let is_numbered = rules[at].along != axis
                && rules[at].length() < measure.em
                && finder.is_at_number(&rules[at])
                && !holds(frame.plot.grown(-measure.em, -measure.em), rules[at].rect());
            if !is_taken[at] && (is_numbered || carriers.iter().any(|carrier| finder.is_tick(&rules[at], carrier))) {
                frame.ticks[axis].extend((is_chief || frame.axes[axis].is_none()).then_some(rules[at]));
                is_taken[at] = true;
            }
        }
    }
    remove(rules, &is_taken);
    frame
}

impl Finder<'_> {
    fn numbered_span(&self, axis: usize) -> Option<[f32; 2]> {
        let members = &self.numbers[axis].as_ref()?.members;
        (members.len() > 2).then(|| [members[0].position, members[members.len() - 1].position])
    }

    fn is_at_number(&self, rule: &Rule) -> bool {
        let mut members = self.numbers[1 - rule.along].iter().flat_map(|numbers| &numbers.members);
        members.any(|one| (one.position - rule.at).abs() < self.measure.slack)
    }

    /// The numbers of the rules that are long enough to be an axis or a grid line.
    fn long(&self, axis: usize) -> Vec<usize> {
        let own = || (0..self.rules.len()).filter(move |&at| self.rules[at].along == axis);
        let longest = own().map(|at| self.rules[at].length()).fold(0.0, f32::max);
        let least = self.numbered_span(axis).map_or(0.5 * longest, |[first, last]| 0.75 * (last - first));
        own().filter(|&at| self.rules[at].length() >= least.max(SHORTEST_AXIS * self.measure.em)).collect()
    }

    /// Lines of one pen and one length.
    fn grid(&self, axis: usize) -> Vec<usize> {
        let long = self.long(axis);
        let are_alike = |a: &Rule, b: &Rule| {
            let slack = self.measure.em.max(0.04 * a.length());
            self.measure.are_one_pen(a.pen, b.pen) && (0..2).all(|end| (a.span[end] - b.span[end]).abs() < slack)
        };
        let is_in_grid = |&at: &usize| {
            let rule = &self.rules[at];
            let like = distinct(
                long.iter()
                    .map(|&other| &self.rules[other])
                    .filter(|other| are_alike(rule, other))
                    .map(|other| other.at),
                self.measure.slack,
            );
            let is_faint = darkness(rule.pen.colour) < 0.5 && saturation(rule.pen.colour) < 30;
            rule.heads == [false; 2] && (like.len() >= FEWEST_IN_GRID || (is_faint && self.is_at_number(rule)))
        };
        long.iter().copied().filter(is_in_grid).collect()
    }

    fn is_tick(&self, rule: &Rule, axis: &Rule) -> bool {
        rule.length() < LONGEST_TICK * self.measure.em
            && rule.meets(axis, self.measure.slack + axis.pen.width / 2.0)
            && rule.heads == [false; 2]
            && (self.measure.are_one_colour(rule.pen.colour, axis.pen.colour) || saturation(rule.pen.colour) < 30)
    }

    /// The likeliest axis, with the weight of its evidence.
    fn axis(&self, axis: usize, grid: &[usize]) -> Option<(f32, usize)> {
        let em = self.measure.em;
        let of_grid = |measure: fn(&Rule) -> f32| median(grid.iter().map(|&at| measure(&self.rules[at])));
        let (grid_weight, grid_length) = (of_grid(|rule| rule.pen.weight()), of_grid(Rule::length));
        let evidence = |rule: &Rule| {
            let is_letter = |label: &Label| {
                let is_at_end = distance_to_box(rule.ends()[1 - axis], label.rect) < BESIDE * em;
                is_at_end
                    && (1..=3).contains(&label.letters())
                    && span_gap([rule.at; 2], span(label.rect, 1 - axis)) < em
                    && number(&label.content).is_none()
            };
            let row = self.numbers[axis]
                .as_ref()
                .map(|numbers| span(self.labels[numbers.members[numbers.members.len() / 2].label].rect, 1 - axis));
            let ticks = self.rules.iter().filter(|other| self.is_tick(other, rule)).count();
            // A stretch of a number line is drawn heavily over it.
            let is_under = |other: &Rule| {
                other.along == axis
                    && (other.at - rule.at).abs() < self.measure.slack
                    && other.pen.width < 0.7 * rule.pen.width
                    && other.length() > 0.85 * rule.length()
            };
            let signs = [
                (2.0, rule.heads[1 - axis]),
                (
                    1.5,
                    self.labels.iter().any(is_letter)
                        && !(grid_weight.is_some_and(|weight| rule.pen.weight() < 1.2 * weight)
                            && grid_length.is_some_and(|length| rule.length() < length + 0.4 * em)),
                ),
                (1.5, ticks >= 3),
                (1.0, grid_weight.is_some_and(|weight| rule.pen.weight() > 1.3 * weight)),
                (1.0, grid_length.is_some_and(|length| rule.length() > length + 0.6 * em)),
                (-3.0, saturation(rule.pen.colour) > 60),
                (-1.0, rule.pen.is_dashed),
                (-2.5, grid.is_empty() && self.rules.iter().any(is_under)),
            ];
            let nearness = row.map_or(0.0, |row| (2.5 - 0.6 * span_gap([rule.at; 2], row).abs() / em).max(0.0));
            nearness + signs.iter().filter(|(_, is_there)| *is_there).map(|(weight, _)| weight).sum::<f32>()
        };
        // Where nothing else tells, an axis is the thinner line, and the lower or the left one.
        let cost = |(evidence, at): &(f32, usize)| {
            let rule = &self.rules[*at];
            0.05 * rule.pen.width - evidence + rule.at * if axis == 0 { -1e-3 } else { 1e-3 }
        };
        let candidates = self.long(axis).into_iter().map(|at| (evidence(&self.rules[at]), at));
        least(candidates.filter(|(evidence, _)| *evidence > -0.5), f32::MAX, cost)
    }

    fn spans_plot(&self, rule: &Rule, frame: &Frame) -> bool {
        let [low, high] = span(frame.plot, rule.along);
        rule.length() > (0.85 * (high - low)).max(SHORTEST_AXIS * self.measure.em)
    }

    fn is_zero_line(&self, rule: &Rule, frame: &Frame, grid: &[usize]) -> bool {
        let mut members = self.numbers[1 - rule.along].iter().flat_map(|numbers| &numbers.members);
        let is_grid =
            grid.iter().filter(|&&at| self.measure.are_one_pen(self.rules[at].pen, rule.pen)).count() > FEWEST_IN_GRID;
        members.any(|one| one.value == 0.0 && (one.position - rule.at).abs() < self.measure.slack)
            && self.spans_plot(rule, frame)
            && saturation(rule.pen.colour) < 30
            && !is_grid
            && frame.axes[rule.along].is_none_or(|axis| (axis.at - rule.at).abs() > self.measure.em)
    }

    /// A side of the box round the chart.
    fn is_edge(&self, rule: &Rule, frame: &Frame) -> bool {
        let is_outermost =
            span(frame.plot, 1 - rule.along).iter().any(|edge| (edge - rule.at).abs() < 0.6 * self.measure.em);
        let is_outside = span_gap([rule.at; 2], span(frame.plot, 1 - rule.along)) > 0.0;
        (is_outermost || is_outside)
            && self.spans_plot(rule, frame)
            && rule.heads == [false; 2]
            && saturation(rule.pen.colour) < 30
    }

    /// A grid line that bars, a label or a key hide in part.
    fn is_grid_piece(&self, rule: &Rule, grids: &[Vec<usize>; 2]) -> bool {
        let has_pen = |at: &usize| self.measure.are_one_pen(self.rules[*at].pen, rule.pen);
        let own = grids[rule.along].iter().filter(|at| has_pen(at)).count();
        let is_grid_pen = own + grids[1 - rule.along].iter().filter(|at| has_pen(at)).count() > FEWEST_IN_GRID;
        let is_faint = darkness(rule.pen.colour) < 0.45 && saturation(rule.pen.colour) < 30;
        rule.heads == [false; 2]
            && rule.length() > LONGEST_TICK * self.measure.em
            && ((is_grid_pen && (is_faint || rule.pen.width < 0.6)) || (is_faint && self.is_at_number(rule)))
    }

    /// An axis that is drawn twice, or over its grid line.
    fn repeats(&self, rule: &Rule, axis: &Rule) -> bool {
        (rule.at - axis.at).abs() < self.measure.slack
            && rule.pen.weight() <= 1.2 * axis.pen.weight()
            && rule.length() > 0.8 * axis.length()
    }
}
