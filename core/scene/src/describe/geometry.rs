//! Points, sides, circles and angles, with what is written and marked on them. Nothing is measured or concluded.

use mathlift_document::{Inline, Rect, Scene, Shape, ShapeKind};

use crate::labels::{em, text};
use crate::landmarks::has_corners;
use crate::phrases::{Phrases, Sentences, count};
use crate::plane::*;

/// In ems: a mark of an angle or of equal sides is no larger, and a name stands no further from its point.
const LARGEST_MARK: f32 = 1.5;
const LARGEST_ARC: f32 = 4.0;
const FARTHEST_NAME: f32 = 1.3;
/// In ems: points so near are one.
const SAME_POINT: f32 = 0.3;
/// With more sides it is a drawing of some thing.
const MOST_SIDES: usize = 30;
const MOST_MEASURES: usize = 10;
const MOST_UNNAMED: usize = 3;

type Side = [Point; 2];

struct Diagram<'a> {
    phrases: Phrases,
    em: f32,
    sides: Vec<Side>,
    names: Vec<(Point, &'a [Inline])>,
}

/// The flag is set where they leave much of the figure untold.
pub fn sentences(scene: &Scene, phrases: Phrases) -> (Sentences, bool) {
    let em = em(scene.labels.iter().filter_map(|label| label.rect));
    let drawn = scene.shapes.iter().filter(|shape| !shape.points.is_empty());
    let (dots, lines): (Vec<&Shape>, Vec<&Shape>) = drawn.partition(|shape| shape.kind == ShapeKind::Point);
    let is_mark = |shape: &&Shape| {
        bounds(&shape.points).length() < if shape.kind == ShapeKind::Curve { LARGEST_ARC } else { LARGEST_MARK } * em
    };
    let (marks, lines): (Vec<&Shape>, Vec<&Shape>) = lines.into_iter().partition(is_mark);
    let (straight, curved): (Vec<&Shape>, Vec<&Shape>) = lines.into_iter().partition(|shape| has_corners(shape));
    let (circles, curves): (Vec<&Shape>, Vec<&Shape>) =
        curved.into_iter().partition(|shape| shape.kind == ShapeKind::Ellipse);
    let mut diagram = Diagram { phrases, em, sides: Vec::new(), names: Vec::new() };
    for points in straight.iter().take(MOST_SIDES + 1).map(|shape| course(shape)) {
        points.windows(2).for_each(|pair| diagram.add_side([pair[0], pair[1]]));
    }
    if diagram.sides.len() > MOST_SIDES
        || curves.len() > 3
        || marks.len() > MOST_SIDES
        || diagram.sides.len() + circles.len() == 0
    {
        return Default::default();
    }
    let measures = diagram.name_points(scene, &dots, &circles);
    let closed: Vec<&&Shape> = straight.iter().filter(|shape| shape.kind == ShapeKind::Polygon).collect();
    let is_measure = |content: &[Inline]| {
        let own = text(content);
        (own.contains(|sign: char| sign.is_ascii_digit()) || own.chars().count() == 1)
            && own.chars().filter(|sign| sign.is_alphabetic()).count() <= 3
    };
    let is_measured = measures.iter().any(|(_, content)| is_measure(content))
        && measures.iter().all(|(_, content)| text(content).len() < 20);
    if measures.len() > MOST_MEASURES {
        return Default::default();
    }
    if diagram.names.len() < 2
        && !((is_measured || scene.labels.is_empty())
            && (1..=2).contains(&(closed.len() + circles.len()))
            && curves.is_empty()
            && diagram.sides.len() <= MOST_SIDES / 2)
    {
        return Default::default();
    }
    let mut said = vec![phrases.say("A diagram.", &[])];
    said.extend(circles.iter().map(|circle| diagram.circle(circle)));
    said.extend(closed.iter().map(|shape| diagram.polygon(shape)));
    let (named, unnamed) = diagram.other_lines(&closed, &straight);
    if diagram.names.len() < 2 && unnamed > MOST_UNNAMED {
        return Default::default();
    }
    said.extend(named);
    said.extend((unnamed > 0).then(|| phrases.say("Other straight lines: {}.", &[&count(unnamed)])));
    said.extend((!curves.is_empty()).then(|| phrases.say("Other curves: {}.", &[&count(curves.len())])));
    let of_marks = diagram.marks(&marks);
    let is_partial = unnamed > 1
        || !curves.is_empty()
        || marks.len() > 3 * of_marks.len()
        || !measures.iter().all(|(_, content)| is_measure(content));
    said.extend(of_marks);
    said.extend(measures.iter().filter_map(|&(rect, content)| diagram.measure(rect, content, &marks)));
    (said, is_partial)
}

/// Such as "A", "P′" or "F1".
fn is_point_name(content: &[Inline]) -> bool {
    let name = text(content);
    name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.chars().skip(1).all(|sign| sign.is_ascii_digit() || "′’'^".contains(sign))
        && name.chars().count() <= 3
}

fn crossing(one: Side, other: Side) -> Option<Point> {
    meeting(one, other).filter(|&at| [one, other].iter().all(|[a, b]| distance_to_segment(*a, *b, at) < 0.05))
}

impl<'a> Diagram<'a> {
    fn say(&self, english: &'static str, parts: &[&[Inline]]) -> Vec<Inline> {
        self.phrases.say(english, parts)
    }

    fn is_on(&self, [a, b]: Side, at: Point) -> bool {
        distance_to_segment(a, b, at) < SAME_POINT * self.em
    }

    fn add_side(&mut self, side: Side) {
        if distance(side[0], side[1]) > self.em
            && !self.sides.iter().any(|own| side.iter().all(|&end| self.is_on(*own, end)))
        {
            self.sides.push(side);
        }
    }

    /// Gives back the labels that name no point.
    fn name_points(&mut self, scene: &'a Scene, dots: &[&Shape], circles: &[&Shape]) -> Vec<(Rect, &'a [Inline])> {
        let crossings = self
            .sides
            .iter()
            .enumerate()
            .flat_map(|(at, one)| self.sides[..at].iter().filter_map(|other| crossing(*one, *other)));
        let points: Vec<Point> = dots
            .iter()
            .map(|dot| dot.points[0])
            .chain(self.sides.iter().flatten().copied())
            .chain(crossings)
            .chain(circles.iter().map(|circle| centre(bounds(&circle.points))))
            .collect();
        let mut labels: Vec<(Rect, &[Inline])> =
            scene.labels.iter().filter_map(|label| Some((label.rect?, &label.content[..]))).collect();
        let away = |rect: Rect| points.iter().map(|&at| distance_to_box(at, rect)).fold(f32::MAX, f32::min);
        labels.sort_by(|a, b| away(a.0).total_cmp(&away(b.0)));
        labels.retain(|&(rect, content)| {
            let nearest = least(points.iter().copied(), FARTHEST_NAME * self.em, |at| distance_to_box(*at, rect));
            let point = nearest.filter(|&at| is_point_name(content) && self.name(at).is_none());
            self.names.extend(point.map(|at| (at, content)));
            point.is_none()
        });
        self.names.sort_by_key(|(_, name)| text(name));
        labels
    }

    fn name(&self, at: Point) -> Option<&'a [Inline]> {
        least(&self.names, 2.0 * SAME_POINT * self.em, |(own, _)| distance(*own, at)).map(|(_, name)| *name)
    }

    /// The named points along a side, in order.
    fn names_on(&self, side: Side) -> Vec<(Point, &'a [Inline])> {
        let mut names: Vec<_> = self.names.iter().copied().filter(|(at, _)| self.is_on(side, *at)).collect();
        names.sort_by(|a, b| distance(side[0], a.0).total_cmp(&distance(side[0], b.0)));
        if names.len() > 1 && text(names[0].1) > text(names[names.len() - 1].1) {
            names.reverse();
        }
        names
    }

    fn spelled(&self, names: &[&[Inline]]) -> Vec<Inline> {
        names.iter().fold(Vec::new(), |all, name| self.say("{}{}", &[&all, name]))
    }

    /// Where a point is in the whole.
    fn position(&self, at: Point) -> Vec<Inline> {
        let whole = bounds(&self.sides.iter().flatten().copied().collect::<Vec<_>>());
        let third = |axis: usize| {
            let [low, high] = span(whole, axis);
            ((3.0 * (at[axis] - low) / (high - low).max(1.0)) as usize).min(2)
        };
        let places = [
            ["at the top left", "at the top", "at the top right"],
            ["on the left", "in the middle", "on the right"],
            ["at the bottom left", "at the bottom", "at the bottom right"],
        ];
        self.say(places[third(1)][third(0)], &[])
    }

    /// The stretch of a side between the named points on either hand of a place.
    fn side_name(&self, side: Side, at: Point) -> Vec<Inline> {
        let (names, foot) = (self.names_on(side), nearest_on(&side, at));
        if let Some(pair) =
            least(names.windows(2), SAME_POINT * self.em * 2.0, |pair| distance_to_segment(pair[0].0, pair[1].0, foot))
        {
            return self.spelled(&[pair[0].1, pair[1].1]);
        }
        let way = heading(side[0], side[1]).map(f32::abs);
        let line = if way[1] < 0.03 {
            "the horizontal line {}"
        } else if way[0] < 0.03 {
            "the vertical line {}"
        } else {
            "the sloping line {}"
        };
        self.say(line, &[&self.position(between(side[0], side[1], 0.5))])
    }

    /// The corner that a place lies in, named by its two arms where those have names.
    fn angle_name(&self, inside: Point, reach: f32) -> Option<Vec<Inline>> {
        let meets = |at: &Point| self.sides.iter().filter(|side| self.is_on(**side, *at)).count() > 1;
        let crossings = self
            .sides
            .iter()
            .enumerate()
            .flat_map(|(at, one)| self.sides[..at].iter().filter_map(|other| crossing(*one, *other)));
        let corner = least(self.sides.iter().flatten().copied().filter(meets).chain(crossings), reach, |at| {
            distance(*at, inside)
        })?;
        let through = self.sides.iter().filter(|side| self.is_on(**side, corner));
        let arms: Vec<Point> = through.flatten().copied().filter(|&end| distance(end, corner) > self.em).collect();
        let bearing = |arm: &Point| {
            cross(minus(inside, corner), minus(*arm, corner)).atan2(dot(minus(inside, corner), minus(*arm, corner)))
        };
        let arm_name = |sign: f32| {
            let arm =
                least(arms.iter().copied(), f32::MAX, |arm| (sign * bearing(arm)).rem_euclid(std::f32::consts::TAU))?;
            let names = self.names_on([corner, arm]).into_iter().filter(|(at, _)| distance(*at, corner) > self.em);
            least(names, f32::MAX, |(at, _)| distance(*at, corner)).map(|(_, name)| name)
        };
        Some(match (arm_name(1.0), self.name(corner), arm_name(-1.0)) {
            (Some(one), Some(own), Some(other)) if text(one) <= text(other) => {
                self.say("angle {}", &[&self.spelled(&[one, own, other])])
            }
            (Some(one), Some(own), Some(other)) => self.say("angle {}", &[&self.spelled(&[other, own, one])]),
            (_, Some(own), _) => self.say("an angle at {}", &[own]),
            _ => self.say("an angle {}", &[&self.position(corner)]),
        })
    }

    fn circle(&self, shape: &Shape) -> Vec<Inline> {
        let (rect, rim) = (bounds(&shape.points), course(shape));
        let mut thing = self
            .say(if (rect.width() - rect.height()).abs() < 0.03 * rect.width() { "A circle" } else { "An oval" }, &[]);
        if shape.is_filled {
            thing = self.say("{}, shaded,", &[&thing]);
        }
        if let Some(name) = self.name(centre(rect)) {
            thing = self.say("{} round {}", &[&thing, name]);
        }
        let on_rim: Vec<Vec<Inline>> = self
            .names
            .iter()
            .filter(|(at, _)| distance_to_line(&rim, *at) < SAME_POINT * self.em)
            .map(|(_, name)| name.to_vec())
            .collect();
        if on_rim.is_empty() {
            self.say("{} is drawn.", &[&thing])
        } else {
            self.say("{} passes through {}.", &[&thing, &self.phrases.list(on_rim)])
        }
    }

    fn polygon(&self, shape: &Shape) -> Vec<Inline> {
        let mut thing = if shape.points.len() == 3 {
            self.say("A triangle", &[])
        } else {
            self.say("A shape with {} straight sides", &[&count(shape.points.len())])
        };
        if shape.is_filled {
            thing = self.say("{}, shaded,", &[&thing]);
        }
        let corner = |&at: &Point| Some(self.say("{} {}", &[self.name(at)?, &self.position(at)]));
        match shape.points.iter().map(corner).collect::<Option<Vec<_>>>() {
            Some(corners) => self.say("{} has the corners {}.", &[&thing, &self.phrases.list(corners)]),
            None => self.say("{} is drawn.", &[&thing]),
        }
    }

    /// With the number of those that have no names.
    fn other_lines(&self, closed: &[&&Shape], straight: &[&Shape]) -> (Sentences, usize) {
        let lies_on = |side: Side, shape: &Shape| {
            [0.25, 0.75]
                .iter()
                .all(|&share| distance_to_line(&course(shape), between(side[0], side[1], share)) < SAME_POINT * self.em)
        };
        let (mut said, mut unnamed) = (Vec::new(), 0);
        for &side in &self.sides {
            let (names, is_told) = (self.names_on(side), closed.iter().any(|shape| lies_on(side, shape)));
            let shape = straight.iter().find(|shape| lies_on(side, shape));
            let thing = match shape {
                Some(shape) if shape.is_dashed => "A dashed straight line",
                Some(shape) if shape.heads() != [false; 2] => "A straight line with an arrowhead",
                _ => "A straight line",
            };
            let thing = self.say(thing, &[]);
            match &names[..] {
                [(_, first), inner @ .., (_, last)] if !inner.is_empty() => {
                    let inner = self.phrases.list(inner.iter().map(|(_, name)| name.to_vec()).collect());
                    said.push(self.say("{} runs from {} through {} to {}.", &[&thing, first, &inner, last]))
                }
                _ if is_told => {}
                [(_, first), (_, last)] => said.push(self.say("{} joins {} and {}.", &[&thing, first, last])),
                _ => unnamed += 1,
            }
        }
        (said, unnamed)
    }

    fn marks(&self, marks: &[&Shape]) -> Sentences {
        let (mut said, mut ticked): (Sentences, Vec<(Vec<Inline>, usize)>) = (Vec::new(), Vec::new());
        for mark in marks {
            let points = course(mark);
            let middle = if mark.kind == ShapeKind::Polygon {
                centre(bounds(&points))
            } else {
                walked(points.iter().copied(), length(&points) / 2.0)
            };
            let is_square = has_corners(mark)
                && (3..=4).contains(&mark.points.len())
                && (turn(points[0], points[1], points[2]) - 90.0).abs() < 25.0;
            let crossed = self.sides.iter().find(|side| {
                mark.points.len() == 2
                    && self.is_on(**side, middle)
                    && crossing(**side, [points[0], points[1]]).is_some()
            });
            if let Some(name) = crossed.map(|side| self.side_name(*side, middle)) {
                match ticked.iter_mut().find(|(own, _)| *own == name) {
                    Some((_, ticks)) => *ticks += 1,
                    None => ticked.push((name, 1)),
                }
            } else if is_square
                && [points[0], points[2]]
                    .iter()
                    .all(|&end| mark.kind == ShapeKind::Polygon || self.sides.iter().any(|side| self.is_on(*side, end)))
            {
                said.extend(
                    self.angle_name(middle, 2.0 * self.em).map(|name| self.say("A small square marks {}.", &[&name])),
                );
            } else if mark.kind == ShapeKind::Curve
                && ends(&points).iter().all(|&end| self.sides.iter().any(|side| self.is_on(*side, end)))
            {
                said.extend(
                    self.angle_name(middle, LARGEST_ARC * self.em).map(|name| self.say("An arc marks {}.", &[&name])),
                );
            }
        }
        said.extend(ticked.iter().map(|(name, ticks)| self.say("Ticks across {}: {}.", &[name, &count(*ticks)])));
        said
    }

    fn measure(&self, rect: Rect, content: &[Inline], marks: &[&Shape]) -> Option<Vec<Inline>> {
        let at = centre(rect);
        let is_by_arc = marks.iter().any(|mark| {
            mark.kind == ShapeKind::Curve && distance_to_box(nearest_on(&mark.points, at), rect) < 0.7 * self.em
        });
        let is_length = text(content).ends_with('m') && text(content).contains(|sign: char| sign.is_ascii_digit());
        if (is_by_arc && !is_length) || text(content).contains(['°', '∘', 'θ', 'α', 'β', 'γ', 'φ']) {
            return self.angle_name(at, 5.0 * self.em).map(|name| self.say("{} is written in {}.", &[content, &name]));
        }
        let away = |side: &Side| distance_to_box(nearest_on(side, at), rect);
        let is_beside = |side: &Side| (0.12..0.88).contains(&share_along(side[0], side[1], at));
        let side = least(self.sides.iter().copied().filter(is_beside), FARTHEST_NAME * self.em, away);
        Some(match side {
            Some(side) => self.say("{} is written beside {}.", &[content, &self.side_name(side, at)]),
            None => self.say("{} is written {}.", &[content, &self.position(at)]),
        })
    }
}
