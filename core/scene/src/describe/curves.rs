//! Describes what is drawn on two axes: curves, points, bars, dashed lines and shading.

use mathlift_document::{Formula, Inline, Math, Shape, ShapeKind, ShapeRole};

use crate::labels::{em, numeral, signed};
use crate::landmarks::{has_corners, on_grid, turns};
use crate::phrases::{Phrases, Sentences, count};
use crate::plane::*;
use crate::reader::Reader;

/// A description tells of no more curves, and of no more places on each; the table has the rest.
const MOST_CURVES: usize = 8;
const MOST_PLACES: usize = 7;
/// In points: a dot so near to an end is on it, and a point so near to an axis too.
const NEAR: f32 = 4.0;

pub struct Teller<'a> {
    reader: &'a Reader<'a>,
    phrases: Phrases,
    em: f32,
}

impl<'a> Teller<'a> {
    pub fn new(reader: &'a Reader<'a>, phrases: Phrases) -> Teller<'a> {
        Teller { reader, phrases, em: em(reader.scene.labels.iter().filter_map(|label| label.rect)) }
    }

    fn say(&self, english: &'static str, parts: &[&[Inline]]) -> Vec<Inline> {
        self.phrases.say(english, parts)
    }

    pub fn all(&self) -> Sentences {
        let scene = self.reader.scene;
        let drawn =
            || scene.shapes.iter().filter(|shape| !shape.points.is_empty() && shape.kind != ShapeKind::GridLine);
        let mut said = Vec::new();
        for (at, series) in scene.series.iter().enumerate().take(MOST_CURVES) {
            said.extend(self.subject(&self.reader.shapes_of(at), &series.name, series.summarised));
        }
        let loose: Vec<&Shape> =
            drawn().filter(|shape| shape.series.is_none() && shape.role == ShapeRole::Subject).collect();
        let (dots, others): (Vec<&Shape>, Vec<&Shape>) =
            loose.into_iter().partition(|shape| shape.kind == ShapeKind::Point);
        let (areas, curves): (Vec<&Shape>, Vec<&Shape>) = others.into_iter().partition(|shape| shape.is_filled);
        if curves.len() > MOST_CURVES {
            said.push(self.say("Lines and curves: {}.", &[&count(curves.len())]));
        } else {
            said.extend(curves.iter().flat_map(|curve| self.curve(curve, &self.name_of(curve), &dots)));
        }
        said.extend(self.points(&dots, &[], None));
        said.extend(
            drawn()
                .filter(|shape| shape.role == ShapeRole::Guide && shape.is_dashed)
                .filter_map(|line| self.dashed(line))
                .take(MOST_CURVES),
        );
        said.extend(areas.iter().take(MOST_CURVES).map(|area| self.shading(area)));
        said
    }

    fn name_of(&self, shape: &Shape) -> Vec<Inline> {
        let scene = self.reader.scene;
        let is_named = |at: usize| scene.shapes.get(at).is_some_and(|own| std::ptr::eq(own, shape));
        let is_name = |content: &[Inline]| {
            crate::labels::number(content).is_none()
                && !crate::labels::text(content).contains(',')
                && crate::labels::text(content) != "O"
        };
        let mut labels =
            scene.labels.iter().filter(|label| label.shape.is_some_and(is_named) && is_name(&label.content));
        labels.next().map(|label| label.content.clone()).unwrap_or_default()
    }

    fn subject(&self, shapes: &[&Shape], name: &[Inline], summarised: Option<usize>) -> Sentences {
        let (dots, pieces): (Vec<&Shape>, Vec<&Shape>) =
            shapes.iter().partition(|shape| shape.kind == ShapeKind::Point);
        if pieces.is_empty() {
            return self.points(&dots, name, summarised);
        }
        if pieces.iter().all(|piece| piece.is_filled) {
            return vec![self.say("{}: {}.", &[&self.named(self.say("Bars", &[]), name), &count(pieces.len())])];
        }
        let mut said: Sentences = (pieces.len() > 1)
            .then(|| self.say("One graph is drawn in {} pieces.", &[&count(pieces.len())]))
            .into_iter()
            .collect();
        said.extend(pieces.iter().take(MOST_CURVES).flat_map(|piece| self.curve(piece, name, &dots)));
        let is_inner = |dot: &&&Shape| {
            pieces.iter().flat_map(|piece| ends(&piece.points)).all(|end| distance(end, dot.points[0]) > NEAR)
        };
        let inner: Vec<&Shape> = dots.iter().filter(is_inner).copied().collect();
        said.extend(self.points(&inner, &[], None));
        said.extend(
            summarised.map(|all| self.say("It has {} points, and the table gives only its outline.", &[&count(all)])),
        );
        said
    }

    fn named(&self, thing: Vec<Inline>, name: &[Inline]) -> Vec<Inline> {
        if name.is_empty() { thing } else { self.say("{} labelled {}", &[&thing, name]) }
    }

    fn label_near(&self, at: Point) -> Option<&[Inline]> {
        let labels = self
            .reader
            .scene
            .labels
            .iter()
            .filter(|label| !label.is_title)
            .filter_map(|label| Some((label.rect?, &label.content[..])));
        let ticks =
            self.reader.scene.axes.iter().flat_map(|axis| &axis.ticks).filter(|_| self.reader.values(at).is_none());
        let numbers = ticks.filter_map(|tick| Some((crate::labels::place(&tick.label)?, &tick.label[..])));
        least(labels.chain(numbers), self.em, |(rect, _)| distance_to_box(at, *rect)).map(|(_, content)| content)
    }

    /// By its values, or on a sketch by its label or its quadrant.
    fn place(&self, at: Point) -> Vec<Inline> {
        if let Some([x, y]) = self.reader.values(at) {
            if self.reader.is_named(0) || self.reader.is_named(1) {
                return self.say("({}, {})", &[&Inline::words(&x), &Inline::words(&y)]);
            }
            let pair = [signed(&x).items(), &[Math::Operator(',')], signed(&y).items()].concat();
            return vec![Inline::Formula(Formula::from(Math::fenced('(', Math::Row(pair), ')')))];
        }
        // A lone number is that of a place on an axis, however near it stands to another.
        let is_on_axis =
            (0..2).any(|axis| self.reader.axis_line(axis).is_none_or(|line| (at[1 - axis] - line).abs() < NEAR));
        if let Some(label) = self.label_near(at).filter(|label| is_on_axis || crate::labels::number(label).is_none()) {
            return self.say("the place marked {}", &[label]);
        }
        let side = |axis: usize| {
            self.reader
                .axis_line(1 - axis)
                .map_or(1, |line| usize::from(at[axis] > line - NEAR / 2.0) + usize::from(at[axis] > line + NEAR / 2.0))
        };
        let places = [
            ["the upper left", "a place straight above the origin", "the upper right"],
            ["a place straight left of the origin", "the origin", "a place straight right of the origin"],
            ["the lower left", "a place straight below the origin", "the lower right"],
        ];
        self.say(places[side(1)][side(0)], &[])
    }

    fn end(&self, at: Point, has_head: bool, dots: &[&Shape]) -> Vec<Inline> {
        match least(dots, NEAR, |dot| distance(dot.points[0], at)) {
            Some(dot) => self.say(
                if dot.is_filled { "a solid dot at {}" } else { "an open dot at {}" },
                &[&self.place(dot.points[0])],
            ),
            None if has_head => self.say("an arrow at {}", &[&self.place(at)]),
            None => self.place(at),
        }
    }

    fn curve(&self, shape: &Shape, name: &[Inline], dots: &[&Shape]) -> Sentences {
        let (points, is_straight) = (course(shape), has_corners(shape));
        if matches!(shape.kind, ShapeKind::Polygon | ShapeKind::Ellipse) {
            return vec![self.closed(shape, name)];
        }
        let things = match (is_straight, points.len()) {
            (true, 2) => ["A straight line", "A dashed straight line"],
            (true, _) => ["A line in straight parts", "A dashed line in straight parts"],
            _ => ["A curve", "A dashed curve"],
        };
        let thing = self.named(self.say(things[usize::from(shape.is_dashed)], &[]), name);
        let [from, mut to] = [0, 1].map(|end| self.end(ends(&points)[end], shape.heads()[end], dots));
        let [first, last] = ends(&points);
        // On a sketch, two ends that are far apart may have only their quadrant for a name.
        if from == to && last[0] - first[0] > 2.0 * self.em && self.reader.values(last).is_none() {
            to = self.say("{}, further to the right", &[&to]);
        }
        let mut said = vec![self.say("{} runs from {} to {}.", &[&thing, &from, &to])];
        let turning: Vec<Point> = match is_straight {
            true => points[1.min(points.len() - 1)..points.len() - 1].to_vec(),
            false => turns(&points, 1, true).iter().map(|turn| turn.at).collect(),
        };
        let stops: Vec<Point> =
            [points[0]].into_iter().chain(turning.iter().copied()).chain([points[points.len() - 1]]).collect();
        let step = |(at, pair): (usize, &[Point])| {
            let verbs = match pair[1][1] - pair[0][1] {
                ..-1.0 => ["rises to {}", "rises"],
                1.0.. => ["falls to {}", "falls"],
                _ => ["stays level to {}", "stays level"],
            };
            self.say(verbs[usize::from(at == turning.len())], &[&self.place(pair[1])])
        };
        if turning.len() > MOST_PLACES {
            let [top, bottom] = [1.0, -1.0]
                .map(|sign| self.place(least(stops.iter().copied(), f32::MAX, |at| sign * at[1]).unwrap_or_default()));
            said.push(self.say(
                "It turns {} times, and is highest at {} and lowest at {}.",
                &[&count(turning.len()), &top, &bottom],
            ));
        } else if !turning.is_empty() || (self.reader.values(points[0]).is_none() && bounds(&points).width() > NEAR) {
            said.push(
                self.say("On its way it {}.", &[&self.phrases.list(stops.windows(2).enumerate().map(step).collect())]),
            );
        }
        said.extend(
            turns(&points, 0, !is_straight)
                .iter()
                .take(2)
                .filter(|_| !is_straight)
                .map(|turn| self.say("It turns back at {}.", &[&self.place(turn.at)])),
        );
        said.extend((0..2).filter_map(|axis| self.meetings(axis, &points, &stops)));
        said
    }

    /// Where a curve crosses or touches an axis, but for its ends.
    fn meetings(&self, axis: usize, points: &[Point], stops: &[Point]) -> Option<Vec<Inline>> {
        let level = self.reader.axis_line(axis).filter(|_| !self.reader.is_named(0))?;
        let touching =
            stops[1..stops.len() - 1].iter().copied().filter(|at| (at[1 - axis] - level).abs() < 1.0 && axis == 0);
        let mut places: Vec<Point> = touching.collect();
        let touches = places.clone();
        let is_apart = |at: &Point| {
            touches.iter().all(|own| distance(*own, *at) > 3.0 * NEAR)
                && ends(points).iter().all(|end| distance(*end, *at) > NEAR / 2.0)
        };
        places.extend(
            crossings(points, 1 - axis, level)
                .map(|place| point_at(points, place))
                .filter(is_apart)
                .map(|at| if axis == 1 { on_grid(at, points, self.reader) } else { at }),
        );
        places.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
        places.dedup_by(|a, b| distance(*a, *b) < NEAR / 2.0);
        let sentence = ["It meets the horizontal axis at {}.", "It meets the vertical axis at {}."][axis];
        (1..=MOST_PLACES)
            .contains(&places.len())
            .then(|| self.say(sentence, &[&self.phrases.list(places.iter().map(|&at| self.place(at)).collect())]))
    }

    fn extent(&self, points: &[Point]) -> Vec<Inline> {
        let extreme = |(axis, sign): (usize, f32)| {
            self.place(least(points.iter().copied(), f32::MAX, |at| sign * at[axis]).unwrap_or_default())
        };
        let [left, top, right, bottom] = [(0, 1.0), (1, 1.0), (0, -1.0), (1, -1.0)].map(extreme);
        self.say("{} on the left, {} at the top, {} on the right and {} at the bottom", &[&left, &top, &right, &bottom])
    }

    fn corners(&self, shape: &Shape) -> Vec<Inline> {
        let corner = |&at: &Point| match self.label_near(at).filter(|_| self.reader.values(at).is_some()) {
            Some(label) => self.named(self.place(at), label),
            None => self.place(at),
        };
        self.phrases.list(shape.points.iter().map(corner).collect())
    }

    fn closed(&self, shape: &Shape, name: &[Inline]) -> Vec<Inline> {
        match has_corners(shape) {
            true => self.say(
                "{} has corners at {}.",
                &[&self.named(self.say("A shape with straight sides", &[]), name), &self.corners(shape)],
            ),
            false => self.say(
                "{} reaches {}.",
                &[&self.named(self.say("A closed curve", &[]), name), &self.extent(&course(shape))],
            ),
        }
    }

    fn shading(&self, area: &Shape) -> Vec<Inline> {
        match has_corners(area) {
            true => self.say("{} has corners at {}.", &[&self.say("A shaded region", &[]), &self.corners(area)]),
            false => self.say("{} reaches {}.", &[&self.say("A shaded region", &[]), &self.extent(&course(area))]),
        }
    }

    fn points(&self, dots: &[&Shape], name: &[Inline], summarised: Option<usize>) -> Sentences {
        let dot = |dot: &&Shape| {
            let own = self.end(dot.points[0], false, &[dot]);
            self.label_near(dot.points[0])
                .filter(|_| self.reader.values(dot.points[0]).is_some())
                .map_or(own.clone(), |label| self.named(own, label))
        };
        let thing = self.named(self.say("Points", &[]), name);
        let mut said = match dots.len() {
            0 => Vec::new(),
            1..=MOST_PLACES => vec![self.say("{}: {}.", &[&thing, &self.phrases.list(dots.iter().map(dot).collect())])],
            shown => {
                let points: Vec<Point> = dots.iter().map(|dot| dot.points[0]).collect();
                vec![
                    self.say("{}: {}.", &[&thing, &count(summarised.unwrap_or(shown))]),
                    self.say("They reach {}.", &[&self.extent(&points)]),
                ]
            }
        };
        said.extend(summarised.map(|_| {
            self.say("They are too many to list, so the table gives the middle of each upright band of them.", &[])
        }));
        said
    }

    fn dashed(&self, line: &Shape) -> Option<Vec<Inline>> {
        let rect = bounds(&line.points);
        let across = usize::from(rect.width() > rect.height());
        let [low, high] = span(self.reader.plot, 1 - across);
        if rect.length() < 0.7 * (high - low) {
            let [from, to] = ends(&line.points).map(|end| self.place(end));
            return (rect.length() > 2.0 * self.em)
                .then(|| self.say("{} runs from {} to {}.", &[&self.say("A dashed straight line", &[]), &from, &to]));
        }
        let thing = self
            .named(self.say(["A dashed vertical line", "A dashed horizontal line"][across], &[]), &self.name_of(line));
        let meeting = point_on(across, centre(rect)[across], self.reader.axis_line(across).unwrap_or(low));
        let place = self
            .reader
            .value(across, centre(rect)[across])
            .map_or_else(|| self.place(meeting), |value| vec![numeral(&value)]);
        Some(self.say("{} is at {}.", &[&thing, &place]))
    }
}
