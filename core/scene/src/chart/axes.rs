//! Gives each axis its scale and its title: from its numbers, its names, or the squares of its grid.

use mathlift_document::{Axis, Direction, Inline, Numbering, Rect, Tick};
use mathlift_symbols::median;

use super::frame::{BESIDE, Frame};
use super::numbers::{Numbered, Numbers};
use crate::labels::{Label, is_doubted, number, numeral, text};
use crate::line::Measure;
use crate::plane::*;
use crate::scale::{Scale, written};

/// In ems: how far from the chart its titles may stand.
const FARTHEST_TITLE: f32 = 8.0;

pub struct Scaler<'a> {
    pub frame: &'a Frame,
    /// Each is taken out when its use is known.
    pub labels: Vec<Option<Label>>,
    pub measure: Measure,
    /// Why the scales may be wrong.
    pub doubt: Option<&'static str>,
}

impl Scaler<'_> {
    pub fn axis(&mut self, axis: usize, numbers: Option<&Numbers>, may_count: bool) -> Axis {
        let direction = [Direction::Horizontal, Direction::Vertical][axis];
        let found = numbers.and_then(|numbers| self.numbered(axis, numbers)).or_else(|| self.named(axis));
        let found = found.or_else(|| self.counted(axis).filter(|_| may_count));
        Axis { direction, ..found.unwrap_or_default() }
    }

    fn left(&self) -> impl Iterator<Item = (usize, &Label)> {
        self.labels.iter().enumerate().filter_map(|(at, label)| Some((at, label.as_ref()?)))
    }

    fn take(&mut self, label: usize) -> Vec<Inline> {
        self.labels[label].take().map(|label| label.content).unwrap_or_default()
    }

    /// Where the other axis crosses this one.
    fn origin(&self, axis: usize) -> Option<f32> {
        self.frame.axes[1 - axis].filter(|_| self.frame.is_marked[1 - axis]).map(|other| other.at)
    }

    /// The positions of its grid lines, or else of its ticks.
    fn marks(&self, axis: usize) -> Vec<f32> {
        let grid: Vec<f32> = self.frame.grid.iter().filter(|rule| rule.along != axis).map(|rule| rule.at).collect();
        let ticks = self.frame.ticks[axis].iter().map(|tick| tick.at);
        let own: Vec<f32> = if grid.len() > 2 { grid } else { ticks.collect() };
        distinct(own.into_iter().chain(self.origin(axis)), 2.0 * self.measure.slack)
    }

    fn numbered(&mut self, axis: usize, numbers: &Numbers) -> Option<Axis> {
        let tick = |one: &Numbered| Tick { position: one.position, value: one.value, label: Vec::new() };
        let ticks = numbers.members.iter().map(tick).collect();
        let mut own =
            Axis { is_logarithmic: numbers.is_logarithmic, is_broken: numbers.is_broken, ticks, ..Axis::default() };
        if numbers.members.len() < 3 {
            self.confirm(axis, numbers, &mut own)?;
        }
        let is_sure = |one: &&Numbered| self.labels[one.label].as_ref().is_none_or(|label| !is_doubted(&label.content));
        if numbers.members.iter().filter(is_sure).count() < numbers.members.len().min(2)
            || 2 * numbers.strays.len() > numbers.members.len() + 1
        {
            self.doubt = Some("the numbers of an axis are unsure");
        }
        if self.measure.is_traced() && (numbers.members.len() < 3 || numbers.is_broken) {
            self.doubt = Some("an axis has few numbers that agree");
        }
        for (at, one) in numbers.members.iter().enumerate() {
            own.ticks[at].label = self.take(one.label);
        }
        self.adopt_strays(axis, numbers, &mut own);
        own.ticks.sort_by(|a, b| a.position.total_cmp(&b.position));
        if let Some((factor, offset)) = self.factor_and_offset(axis) {
            own.ticks.iter_mut().for_each(|tick| tick.value = tick.value * factor + offset);
        }
        Some(own)
    }

    /// One or two numbers make a scale only with the origin or a grid to agree with; a sketch has such numbers too.
    fn confirm(&mut self, axis: usize, numbers: &Numbers, own: &mut Axis) -> Option<()> {
        let (first, line) = (numbers.members[0], self.frame.axes[axis]);
        let row = span(self.labels[first.label].as_ref()?.rect, 1 - axis);
        let beside = [line.map(|line| line.at), Some(span(self.frame.plot, 1 - axis)[1 - axis])];
        beside.into_iter().flatten().find(|&at| span_gap([at; 2], row) < BESIDE * self.measure.em)?;
        let is_marked_out = self.marks(axis).len() > 3;
        match (Scale::of(own), self.origin(axis)) {
            (Some(scale), Some(origin)) if (scale.position(0.0) - origin).abs() < 2.0 * self.measure.slack => {}
            (Some(_), _) if is_marked_out || line.is_none_or(|line| line.heads == [false; 2]) => {}
            (None, Some(origin))
                if is_marked_out
                    && first.value * f64::from(first.position - origin) * [1.0, -1.0][axis] > 1.0e-9
                    && (first.position - origin).abs() > 0.4 * self.measure.em =>
            {
                own.ticks.push(Tick { position: origin, ..Tick::default() })
            }
            _ => return None,
        }
        Some(())
    }

    /// A number that stands off its mark is still a tick's. In a picture, one that does not fit was misread.
    fn adopt_strays(&mut self, axis: usize, numbers: &Numbers, own: &mut Axis) {
        let Some(scale) = Scale::of(own) else { return };
        let (marks, [first, last]) = (self.marks(axis), [0, own.ticks.len() - 1].map(|at| own.ticks[at].position));
        for stray in &numbers.strays {
            let (position, mark) = (
                scale.position(stray.value),
                least(&marks, 0.4 * self.measure.em, |mark| (*mark - stray.position).abs()),
            );
            if own.ticks.iter().any(|tick| (tick.position - stray.position).abs() < 0.6 * self.measure.em)
                || self.labels[stray.label].is_none()
            {
                continue;
            } else if (position - stray.position).abs() < self.measure.em {
                own.ticks.push(Tick { position, value: stray.value, label: self.take(stray.label) });
            } else if stray.value == 0.0 && !(first..=last).contains(&stray.position) {
                own.is_broken |= !own.is_logarithmic
                    && self
                        .origin(axis)
                        .is_some_and(|origin| (origin - stray.position).abs() < BESIDE * self.measure.em);
            } else if let Some(&position) = mark.filter(|_| self.measure.is_traced() && numbers.members.len() > 2) {
                let value = scale.reading(position);
                let mut label = numeral(&written(value));
                if let (Some(reading), Some(read)) =
                    (label.reading_mut(), self.take(stray.label).iter().find_map(Inline::reading))
                {
                    (reading.places, reading.doubt) = (read.places.clone(), Some(Default::default()));
                }
                own.ticks.push(Tick { position, value, label: vec![label] });
            } else if mark.is_some() {
                self.doubt = Some("a number does not fit its axis");
            }
        }
    }

    /// Such as "×10^4", "1e6" or "+2e3", at the end of an axis.
    fn factor_and_offset(&mut self, axis: usize) -> Option<(f64, f64)> {
        let plot = self.frame.plot;
        let corner = if axis == 0 { [plot.right, plot.bottom] } else { [plot.left, plot.top] };
        let offset = |label: &Label| {
            let own = text(&label.content).replace('−', "-");
            own.parse::<f64>().ok().filter(|_| own.starts_with(['+', '-']) && own.contains('e'))
        };
        let is_power = |label: &Label| {
            let own = text(&label.content);
            own.starts_with("1e") || (own.starts_with(['×', '⋅', '·', 'x']) && own.contains("10^"))
        };
        let is_outside = |label: &Label| {
            span_gap(span(label.rect, 1 - axis), span(plot, 1 - axis)) > -0.2 * self.measure.em || axis == 1
        };
        let near = self.left().map(|(_, label)| label).filter(|label| is_outside(label));
        let near = near.filter(|label| is_power(label) || offset(label).is_some());
        let label = least(near, 3.0 * self.measure.em, |label| distance_to_box(corner, label.rect))?;
        let found = offset(label).map(|offset| (1.0, offset)).or(number(&label.content).map(|factor| (factor, 0.0)));
        if found.is_none() || self.measure.is_traced() {
            self.doubt = Some("an axis has a factor or an offset");
        }
        found
    }

    /// How far a label stands outside the chart, under it or to its left.
    fn outside(&self, axis: usize, rect: Rect) -> f32 {
        if axis == 0 { rect.top - self.frame.plot.bottom } else { self.frame.plot.left - rect.right }
    }

    /// Names in a row under the chart, or in a column to its left.
    fn named(&mut self, axis: usize) -> Option<Axis> {
        let (em, plot) = (self.measure.em, span(self.frame.plot, axis));
        let is_beside = |(_, label): &(usize, &Label)| {
            (-0.5 * em..2.5 * em).contains(&self.outside(axis, label.rect))
                && span_gap(span(label.rect, axis), plot) < -0.2 * em
        };
        let mut row: Vec<(usize, &Label)> = self.left().filter(is_beside).collect();
        let nearest = row.iter().map(|(_, label)| self.outside(axis, label.rect)).fold(f32::MAX, f32::min);
        row.retain(|(_, label)| self.outside(axis, label.rect) < nearest + 0.8 * em);
        row.sort_by(|a, b| centre(a.1.rect)[axis].total_cmp(&centre(b.1.rect)[axis]));
        let positions: Vec<f32> = row.iter().map(|(_, label)| centre(label.rect)[axis]).collect();
        let gaps: Vec<f32> = positions.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let usual = median(gaps.iter().copied())?;
        let is_arrowed = self.frame.axes[axis].is_some_and(|line| line.heads[1 - axis]);
        if gaps.iter().any(|gap| *gap < 0.5 * usual)
            || usual * row.len() as f32 * 2.0 < plot[1] - plot[0]
            || (is_arrowed && row.len() < 3)
        {
            return None;
        }
        let is_misread =
            self.measure.is_traced() && row.iter().any(|(_, label)| is_doubted(&label.content) || label.letters() == 0);
        let marks = distinct(self.frame.ticks[axis].iter().map(|tick| tick.at), self.measure.slack);
        let positions = if marks.len() == row.len() { marks } else { positions };
        let labels: Vec<usize> = row.into_iter().map(|(at, _)| at).collect();
        if is_misread || gaps.iter().any(|gap| *gap > 1.6 * usual) {
            self.doubt = Some("the names along an axis are unsure");
        }
        let tick = |((order, label), position): ((u16, usize), f32)| Tick {
            position,
            value: order.into(),
            label: self.take(label),
        };
        let ticks = (1..).zip(labels).zip(positions).map(tick).collect();
        Some(Axis { numbering: Numbering::Categories, ticks, ..Axis::default() })
    }

    fn counted(&mut self, axis: usize) -> Option<Axis> {
        let (marks, origin) = (self.marks(axis), self.origin(axis)?);
        let step = median(marks.windows(2).map(|pair| pair[1] - pair[0])).filter(|_| marks.len() > 3)?;
        let first = marks.iter().position(|mark| (mark - origin).abs() <= 2.0 * self.measure.slack)?;
        let mut ticks = vec![Tick { position: origin, ..Tick::default() }];
        for side in [marks[first + 1..].to_vec(), marks[..first].iter().rev().copied().collect()] {
            let mut last = ticks[0].clone();
            for position in side {
                let squares = (position - last.position) / step;
                if (squares - squares.round()).abs() < 0.15 && squares.round() != 0.0 {
                    last = Tick {
                        position,
                        value: last.value + f64::from(squares.round()) * [1.0, -1.0][axis],
                        label: Vec::new(),
                    };
                    ticks.push(last.clone());
                }
            }
        }
        if 5 * ticks.len() < 4 * marks.len() {
            return None;
        }
        let line = self.frame.axes[axis]?;
        let is_beside = |(_, label): (usize, &Label)| {
            let is_near = span_gap([line.at; 2], span(label.rect, 1 - axis)) < self.measure.em;
            let is_at_end = [line.ends()[1 - axis], point_on(axis, origin, line.at)]
                .iter()
                .any(|&end| distance_to_box(end, label.rect) < BESIDE * self.measure.em);
            is_near && !is_at_end && (label.letters() == 0 || (self.measure.is_traced() && is_doubted(&label.content)))
        };
        if self.left().any(is_beside) {
            self.doubt = Some("an axis has numbers that make no scale");
        }
        ticks.sort_by(|a, b| a.position.total_cmp(&b.position));
        Some(Axis { numbering: Numbering::Counted, ticks, ..Axis::default() })
    }

    /// The words beyond its numbers, or else the letter at its end.
    pub fn title(&mut self, axis: usize) -> Vec<Inline> {
        let (em, [low, high]) = (self.measure.em, span(self.frame.plot, axis));
        let is_beyond = |(_, label): &(usize, &Label)| {
            let is_central = (centre(label.rect)[axis] - (low + high) / 2.0).abs() < 0.2 * (high - low);
            label.letters() > 0 && is_central && self.outside(axis, label.rect) > 0.3 * em && !is_choice(label)
        };
        if let Some((first, _)) =
            least(self.left().filter(is_beyond), FARTHEST_TITLE * em, |(_, label)| self.outside(axis, label.rect))
        {
            return self.with_next_lines(first, 1 - axis).content;
        }
        let Some(end) = self.frame.axes[axis].map(|line| line.ends()[1 - axis]) else { return Vec::new() };
        let is_boxed = self.frame.axes[axis].is_some_and(|line| !line.heads[1 - axis]) && !self.frame.grid.is_empty();
        let is_short = |(_, label): &(usize, &Label)| {
            label.letters() > 0
                && text(&label.content) != "O"
                && ((label.letters() <= 3 && !is_boxed) || distance_to_box(centre(label.rect), self.frame.plot) > 0.0)
                && (axis == 0 || label.rect.width() < 0.5 * self.frame.plot.width())
        };
        let letter = least(self.left().filter(is_short), BESIDE * em, |(_, label)| distance_to_box(end, label.rect));
        letter.map(|(at, _)| at).map(|at| self.take(at)).unwrap_or_default()
    }

    /// The words over the chart.
    pub fn heading(&mut self) -> Option<Label> {
        let (em, plot) = (self.measure.em, self.frame.plot);
        let is_over = |(_, label): &(usize, &Label)| {
            label.letters() > 3
                && label.rect.bottom < plot.top
                && (label.rect.centre_x() - plot.centre_x()).abs() < 0.25 * plot.width()
        };
        let (first, _) = least(self.left().filter(is_over), f32::MAX, |(_, label)| label.rect.top)
            .filter(|(_, label)| plot.top - label.rect.bottom < FARTHEST_TITLE * em)?;
        Some(self.with_next_lines(first, 1))
    }

    /// Takes a label with those that are stacked on it along coordinate number `across`.
    fn with_next_lines(&mut self, first: usize, across: usize) -> Label {
        let (mut lines, em): (Vec<Label>, f32) = (self.labels[first].take().into_iter().collect(), self.measure.em);
        loop {
            let is_next = |(_, label): &(usize, &Label)| {
                let is_stacked = |line: &Label| {
                    span_gap(span(line.rect, across), span(label.rect, across)) < 0.7 * em
                        && (centre(line.rect)[1 - across] - centre(label.rect)[1 - across]).abs() < em
                };
                label.letters() > 3 && lines.iter().any(is_stacked)
            };
            let Some((next, _)) = self.left().find(is_next) else { break };
            lines.extend(self.labels[next].take());
        }
        lines.sort_by(|a, b| centre(a.rect)[across].total_cmp(&centre(b.rect)[across]));
        let mut whole = lines.remove(0);
        lines.into_iter().for_each(|line| whole.append(line));
        whole
    }
}

/// Such as "(a)" or "D", which names the figure and not an axis.
fn is_choice(label: &Label) -> bool {
    let own = text(&label.content);
    label.letters() == 1 && (own.ends_with([')', '.']) || matches!(&own[..], "A" | "B" | "C" | "D"))
}
