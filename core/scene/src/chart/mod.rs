//! Figures with axes: graphs, bar charts, box and dot plots, and number lines.

mod axes;
mod boxes;
mod contents;
mod follow;
mod frame;
mod key;
mod numbers;
mod skyline;

use mathlift_document::{Axis, Numbering, Rect, Scene, SceneKind, SceneLabel, Shape, ShapeKind, ShapeRole};

use crate::labels::text;
use crate::line::{Line, Measure, Pen, darkness};
use crate::marks::{Area, Marks};
use crate::plane::*;
use crate::rules::{self, Rule};
use crate::scale::Scale;
use axes::Scaler;
use contents::Contents;
use frame::Frame;

/// The scene and why it may be wrong, or else the marks as they were.
#[expect(clippy::result_large_err, reason = "the marks are handed back once a figure, and a scene is as large")]
pub fn read(mut marks: Marks) -> Result<(Scene, Option<&'static str>), Marks> {
    let measure = marks.measure;
    let (mut rules, others) = rules::take(&marks.lines, &marks.labels, measure);
    rules.extend(sides_of_ground(&marks, &rules));
    let carriers: Vec<Rule> = rules.iter().copied().chain(foot_of_bars(&marks)).collect();
    let mut numbers = [0, 1].map(|axis| numbers::find(axis, &marks.labels, &carriers, measure));
    // The numbers of one axis are, each by itself, a row or column of the other.
    for axis in 0..2 {
        if let [Some(own), Some(other)] = [&numbers[axis], &numbers[1 - axis]]
            && own.members.len() < other.members.len().min(3)
        {
            let is_claimed = |at: usize| other.members.iter().chain(&other.strays).any(|one| one.label == at);
            let mut free = marks.labels.clone();
            free.iter_mut().enumerate().filter(|(at, _)| is_claimed(*at)).for_each(|(_, label)| label.content.clear());
            numbers[axis] = numbers::find(axis, &free, &carriers, measure);
        }
    }
    // Dark bars hide the axis that they stand on.
    let is_hidden = |foot: &Rule| {
        numbers[1].as_ref().is_some_and(|own| own.members.len() > 2)
            && rules.iter().all(|rule| {
                rule.along != 0 || (rule.at - foot.at).abs() > measure.em || rule.length() < 0.8 * foot.length()
            })
    };
    let hidden_axis = foot_of_bars(&marks).filter(is_hidden);
    rules.extend(hidden_axis);
    let all_rules = rules.clone();
    let mut frame = frame::take(&mut rules, &marks.labels, &numbers, measure);
    let is_numbered = numbers.each_ref().map(|own| own.as_ref().is_some_and(|own| own.members.len() > 2));
    let is_lone = |axis: usize| {
        let has_numbers = numbers[axis].as_ref().is_some_and(|own| own.are_on_marks && own.members.len() > 1);
        let is_crossed =
            frame.axes[1 - axis].zip(frame.axes[axis]).is_some_and(|(other, own)| other.meets(&own, measure.em));
        let is_ruled = frame.ticks[axis].len() > 2 && frame.axes[axis].is_some_and(|own| own.heads == [true; 2]);
        ((has_numbers && frame.ticks[axis].len() > 1) || is_ruled)
            && frame.axes[axis].is_some()
            && !is_numbered[1 - axis]
            && !is_crossed
            && hidden_axis.is_none()
            && (axis == 0 || frame.grid.is_empty())
    };
    let lone = (0..2).find(|&axis| is_lone(axis));
    let meet = matches!(frame.axes, [Some(x), Some(y)] if x.meets(&y, measure.em));
    let cross = meet && frame.is_marked == [true; 2];
    let is_on_marks =
        (0..2).any(|axis| is_numbered[axis] && numbers[axis].as_ref().is_some_and(|own| own.are_on_marks));
    if let Some(axis) = lone {
        frame = frame.alone(axis, &all_rules, &mut rules, measure);
    } else if !(cross
        || is_on_marks
        || (is_numbered.contains(&true) && (meet || hidden_axis.is_some()))
        || is_numbered == [true; 2])
    {
        return Err(marks);
    }

    let untouched = (!is_numbered.contains(&true)).then(|| marks.clone());
    if measure.is_traced() {
        take_blunt_heads(&mut frame, &mut marks);
    }
    let labels = std::mem::take(&mut marks.labels).into_iter().map(Some).collect();
    let mut scaler = Scaler { frame: &frame, labels, measure, doubt: None };
    let wanted = (0..2).filter(|&axis| lone.is_none_or(|lone| lone == axis));
    let mut axes: Vec<(usize, Axis)> =
        wanted.map(|axis| (axis, scaler.axis(axis, numbers[axis].as_ref(), lone.is_none()))).collect();
    axes.iter_mut().rev().for_each(|(axis, own)| own.title = scaler.title(*axis));
    // With no scale, only arrowheads or the usual letters tell axes from the lines of a diagram.
    let is_axis = |(axis, own): &(usize, Axis)| {
        frame.axes[*axis].is_some_and(|line| line.heads[1 - axis])
            || ["x", "y", "t", "f(x)"].contains(&&text(&own.title)[..])
    };
    if let Some(marks) =
        untouched.filter(|_| axes.iter().all(|(_, own)| Scale::of(own).is_none()) && !axes.iter().all(is_axis))
    {
        return Err(marks);
    }
    let heading = scaler.heading();
    let Scaler { labels, mut doubt, .. } = scaler;
    (marks.labels, marks.lines) = (labels.into_iter().flatten().collect(), others);

    let mut scene = Scene { kind: SceneKind::Graph, shapes: frame.shapes(measure), ..Scene::default() };
    let zigzags: Vec<Line> = frame.axes.iter().flatten().flat_map(|line| take_zigzags(&mut marks, line)).collect();
    scene.shapes.extend(zigzags.iter().map(|line| Shape { role: ShapeRole::Axis, ..line.shape(measure) }));
    for (axis, own) in &mut axes {
        let extent = |line: &Line, axis: usize| span(line.rect(), axis)[1] - span(line.rect(), axis)[0];
        own.is_broken |= zigzags.iter().any(|line| extent(line, *axis) > 0.8 * extent(line, 1 - *axis));
    }
    scene.axes = axes.into_iter().map(|(_, axis)| axis).collect();
    let is = |numbering| scene.axes.iter().any(|axis| axis.numbering == numbering && Scale::of(axis).is_some());
    if is(Numbering::Counted) && is(Numbering::Printed) {
        doubt = Some("only one axis has numbers");
    }
    if has_second_scale(&marks, &all_rules) {
        doubt = Some("there are more than two scales");
    }
    scene.labels.extend(heading.map(|label| SceneLabel {
        content: label.content,
        rect: Some(label.rect),
        is_title: true,
        shape: None,
    }));
    let mut contents = Contents { scene, marks, rules, frame: &frame, doubt };
    contents.sort(lone);
    Ok((contents.scene, contents.doubt))
}

fn has_second_scale(marks: &Marks, rules: &[Rule]) -> bool {
    let found = (0..2).filter_map(|axis| numbers::find(axis, &marks.labels, rules, marks.measure));
    found.into_iter().any(|own| own.members.len() > 2 && own.are_on_marks)
}

/// The level line that several areas of a picture end on, or a wide one.
fn foot_of_bars(marks: &Marks) -> Option<Rule> {
    let (em, boxes) = (marks.measure.em, marks.areas.iter().map(|area| bounds(&area.points)));
    let lowest = boxes.clone().map(|rect| rect.bottom).reduce(f32::max).filter(|_| marks.measure.is_traced())?;
    let whole =
        Rect::around(boxes.filter(|rect| lowest - rect.bottom < 0.3 * em)).filter(|whole| whole.width() > 6.0 * em)?;
    let pen = Pen { width: 0.8, colour: [0; 3], is_dashed: false };
    Some(Rule { along: 0, at: lowest - 0.4, span: span(whole, 0), pen, heads: [false; 2] })
}

/// The left and lower edges of a tinted ground stand for axes where no lines are drawn.
fn sides_of_ground(marks: &Marks, rules: &[Rule]) -> Vec<Rule> {
    /// In ems.
    const SMALLEST: f32 = 6.0;
    let least = SMALLEST * marks.measure.em;
    let is_bare = marks.measure.is_traced() && rules.iter().all(|rule| rule.length() < least);
    let grounds = marks.areas.iter().filter(|area| is_bare && darkness(area.colour) < 0.2).filter_map(Area::as_box);
    let pen = Pen { width: 0.8, colour: [0; 3], is_dashed: false };
    let sides = |ground: Rect| {
        [(0, ground.bottom), (1, ground.left)].map(|(along, at)| Rule {
            along,
            at,
            span: span(ground, along),
            pen,
            heads: [false; 2],
        })
    };
    grounds.filter(|ground| ground.width().min(ground.height()) > least).take(1).flat_map(sides).collect()
}

/// In a picture the arrowhead of an axis may pass for a dot.
fn take_blunt_heads(frame: &mut Frame, marks: &mut Marks) {
    let (em, crossed) = (marks.measure.em, [1, 0].map(|other| frame.axes[other].map(|line| line.at)));
    for (line, crossed) in
        frame.axes.iter_mut().zip(crossed).filter_map(|(line, crossed)| Some((line.as_mut()?, crossed)))
    {
        for end in (0..2).filter(|&end| crossed.is_none_or(|at| (line.span[end] - at).abs() > em)) {
            let tip = line.ends()[end];
            let is_head =
                |dot: &mut crate::marks::Dot| !dot.is_open && dot.form != 0 && distance(dot.at, tip) < 0.7 * em;
            line.heads[end] |= marks.dots.extract_if(.., is_head).count() > 0;
        }
    }
}

/// The signs of a break in an axis.
fn take_zigzags(marks: &mut Marks, axis: &Rule) -> Vec<Line> {
    let em = marks.measure.em;
    let near = axis.rect().grown(3.5 * em, 3.5 * em);
    let is_zigzag = |line: &mut Line| {
        let turns = || {
            simplified(&line.points, 0.08 * em)
                .windows(3)
                .filter(|three| turn(three[0], three[1], three[2]) > 60.0)
                .count()
        };
        holds(near, line.rect())
            && line.ends().iter().any(|&end| (end[1 - axis.along] - axis.at).abs() < 0.4 * em)
            && line.rect().length() < 3.5 * em
            && turns() > 1
    };
    marks.lines.extract_if(.., is_zigzag).collect()
}

impl Frame {
    /// With only one axis and its ticks. All else goes back to `rules`.
    fn alone(mut self, axis: usize, all: &[Rule], rules: &mut Vec<Rule>, measure: Measure) -> Frame {
        let mut alone = Frame { plot: self.axes[axis].map(|line| line.rect()).unwrap_or_default(), ..Frame::default() };
        (alone.axes[axis], alone.is_marked[axis]) = (self.axes[axis], true);
        alone.ticks[axis] = std::mem::take(&mut self.ticks[axis]);
        if self
            .grid
            .iter()
            .filter(|rule| rule.along != axis && rule.meets(&alone.axes[axis].unwrap_or(**rule), measure.em))
            .count()
            > 2
        {
            alone.grid = self.grid;
        }
        let own: Vec<Rect> =
            alone.axes.iter().flatten().chain(&alone.ticks[axis]).chain(&alone.grid).map(Rule::rect).collect();
        *rules = all.iter().copied().filter(|rule| !own.contains(&rule.rect())).collect();
        alone
    }

    fn shapes(&self, measure: Measure) -> Vec<Shape> {
        let of = |rule: &Rule, role| Shape { role, is_dashed: false, ..rule.line().shape(measure) };
        let grid = self.grid.iter().map(|rule| Shape { kind: ShapeKind::GridLine, ..of(rule, ShapeRole::Guide) });
        let axes = self.axes.iter().flatten().chain(&self.zero_lines).map(|rule| of(rule, ShapeRole::Axis));
        grid.chain(axes).chain(self.ticks.iter().flatten().map(|rule| of(rule, ShapeRole::Tick))).collect()
    }
}
