//! Follows the series of a traced chart from left to right. Joining pieces end to end goes astray where curves cross,
//! hide each other or are dashed. Here each series is the best whole way through the ink.

use mathlift_document::Rect;

use crate::join::LONGEST_DASH;
use crate::line::{Line, Measure, Pen, contrast};
use crate::marks::Dot;
use crate::plane::*;

/// In ems: how far apart ink is sampled, and how far from a stretch it may lie.
const STEP: f32 = 0.16;
const REACH: f32 = 0.17;
/// In ems: the longest blank within a straight stretch, and at either end of one.
const LONGEST_BLANK: f32 = 2.6;
const LONGEST_END_BLANK: f32 = 1.0;
/// The cosine of the most that ink may lean from a stretch and be a part of it.
const ALIGNED: f32 = 0.88;
/// In degrees: the turns between the bend of a smooth curve and a sure corner.
const BENDS: std::ops::Range<f32> = 6.0..20.0;
/// In ems of width gained: the cost of a corner, its cost on each side where the ink goes straight on, and a marker's worth.
const CORNER_COST: f32 = 0.15;
const SWERVE_COST: f32 = 1.5;
const MARKER_WORTH: f32 = 0.4;
/// A series adds at least this share of the chart's width, and all of them explain this share of the ink.
const LEAST_WIDTH: f32 = 0.25;
const LEAST_EXPLAINED: f32 = 0.86;
/// With more corners and ends, it is no simple chart.
const MOST_STOPS: usize = 600;

/// A short length of traced line.
struct Ink {
    at: Point,
    way: Point,
    pen: Pen,
    is_used: bool,
}

/// A place where a series may turn.
#[derive(Clone, Copy)]
struct Stop {
    at: Point,
    marker: Option<Dot>,
}

/// A straight way from one stop to another on its right.
struct Stretch {
    stops: [usize; 2],
    way: Point,
    /// The ink that runs along it, and how many of its steps lie on bare paper.
    inks: Vec<usize>,
    blanks: usize,
    /// The ink that goes straight on before its start, and past its end.
    beyond: [Option<usize>; 2],
}

struct Field<'a> {
    inks: Vec<Ink>,
    /// The inks that are within reach of each square of a grid.
    squares: foldhash::HashMap<[i32; 2], Vec<usize>>,
    dots: &'a [Dot],
    measure: Measure,
}

/// `pieces` are the lines as they were traced, and `curves` what joining made of them. `None` unless no more series than
/// those explain nearly all the ink.
pub fn follow(pieces: &[Line], curves: &[&Line], dots: &[Dot], plot: Rect, measure: Measure) -> Option<Vec<Line>> {
    let stops = Some(stops(pieces, curves, dots, measure)).filter(|stops| stops.len() <= MOST_STOPS)?;
    let mut field = Field::of(pieces, dots, measure);
    let pairs = (0..stops.len()).flat_map(|to| (0..to).map(move |from| [from, to]));
    let stretches: Vec<Stretch> = pairs.filter_map(|pair| field.stretch(pair, &stops)).collect();
    let mut pens: Vec<Pen> = Vec::new();
    for pen in curves.iter().map(|curve| curve.pen) {
        let is_known = pens.iter().any(|own| own.is_dashed == pen.is_dashed && own.colour == pen.colour);
        pens.extend((!is_known).then_some(pen));
    }
    let mut series = Vec::new();
    loop {
        let ways = pens.iter().map(|&pen| (field.best_way(pen, &stretches, &stops), pen));
        let best = least(ways, -LEAST_WIDTH * plot.width(), |((worth, _), _)| -worth);
        let Some(((_, way), pen)) = best else { break };
        let points: Vec<Point> = way.into_iter().map(|stop| stops[stop].at).collect();
        field.use_up(&points, pen);
        series.push(Line { points, pen, heads: [false; 2] });
        if series.len() > curves.len() {
            return None;
        }
    }
    let is_explained = |ink: &&Ink| {
        ink.is_used || series.iter().any(|line| distance_to_line(&line.points, ink.at) < 2.5 * REACH * measure.em)
    };
    let explained = field.inks.iter().filter(is_explained).count() as f32;
    (explained > LEAST_EXPLAINED * field.inks.len() as f32).then_some(series)
}

/// From left to right.
fn stops(pieces: &[Line], curves: &[&Line], dots: &[Dot], measure: Measure) -> Vec<Stop> {
    let mut stops: Vec<Stop> = dots.iter().map(|&dot| Stop { at: dot.at, marker: Some(dot) }).collect();
    // Joining and sharpening have found the corners that thinning cut off.
    let corners = curves.iter().flat_map(|curve| crate::line::corners(&curve.points, measure)).flatten();
    let bends =
        curves.iter().copied().chain(pieces).flat_map(|line| simplified(&line.points, 0.5 * REACH * measure.em));
    for at in corners.chain(bends) {
        let is_near = |stop: &Stop| distance(stop.at, at) < stop.marker.map_or(STEP * measure.em, |dot| 0.6 * dot.size);
        if stops.len() <= MOST_STOPS && !stops.iter().any(is_near) {
            stops.push(Stop { at, marker: None });
        }
    }
    stops.sort_by(|a, b| a.at[0].total_cmp(&b.at[0]));
    stops
}

impl<'a> Field<'a> {
    fn of(pieces: &[Line], dots: &'a [Dot], measure: Measure) -> Field<'a> {
        let (mut field, step) =
            (Field { inks: Vec::new(), squares: Default::default(), dots, measure }, STEP * measure.em);
        for piece in pieces {
            let (length, point) = (piece.length(), |far: f32| walked(piece.points.iter().copied(), far.max(0.0)));
            let pen = Pen { is_dashed: piece.pen.is_dashed || length < LONGEST_DASH * measure.em, ..piece.pen };
            for far in (0..=(length / step) as usize).map(|count| count as f32 * step) {
                let (at, way) = (point(far), heading(point(far - 1.5 * step), point(far + 1.5 * step)));
                let [column, row] = field.square(at);
                for square in (-1..=1).flat_map(|x| (-1..=1).map(move |y| [column + x, row + y])) {
                    field.squares.entry(square).or_default().push(field.inks.len());
                }
                field.inks.push(Ink { at, way, pen, is_used: false });
            }
        }
        field
    }

    fn square(&self, at: Point) -> [i32; 2] {
        at.map(|part| (part / (REACH * self.measure.em)).floor() as i32)
    }

    fn near(&self, at: Point) -> impl Iterator<Item = usize> {
        let all = self.squares.get(&self.square(at)).into_iter().flatten().copied();
        all.filter(move |&ink| distance(self.inks[ink].at, at) < REACH * self.measure.em)
    }

    fn along(&self, at: Point, way: Point) -> Option<usize> {
        let aligned = self.near(at).filter(|&ink| dot(self.inks[ink].way, way).abs() > ALIGNED);
        least(aligned, f32::MAX, |&ink| distance(self.inks[ink].at, at))
    }

    fn stretch(&self, pair: [usize; 2], stops: &[Stop]) -> Option<Stretch> {
        let (em, [from, to]) = (self.measure.em, pair.map(|stop| stops[stop].at));
        let (way, steps) = (heading(from, to), (distance(from, to) / (STEP * em)).round().max(1.0) as usize);
        let (mut inks, mut blanks, mut blank) = (Vec::new(), 0, 0.0);
        for at in (0..steps).map(|step| between(from, to, (step as f32 + 0.5) / steps as f32)) {
            if let Some(ink) = self.along(at, way) {
                inks.push(ink);
                blank = 0.0;
            } else if self.dots.iter().all(|dot| distance(dot.at, at) > 0.7 * dot.size) {
                // What only crosses it hides it, but does not show that it goes on.
                (blanks, blank) = (blanks + usize::from(self.near(at).next().is_none()), blank + STEP);
                if blank > if inks.len() < 2 { LONGEST_END_BLANK } else { LONGEST_BLANK } {
                    return None;
                }
            }
        }
        let beyond = [(from, -em), (to, em)].map(|(end, outward)| {
            self.along(moved(end, way, 0.6 * outward), way).and(self.along(moved(end, way, outward), way))
        });
        (blank <= LONGEST_END_BLANK && way[0] > 0.02).then_some(Stretch { stops: pair, way, inks, blanks, beyond })
    }

    /// Counted by width, or the series that wandered most would be the best.
    fn worth(&self, stretch: &Stretch, pen: Pen) -> f32 {
        let of_ink = |&ink: &usize| match &self.inks[ink] {
            Ink { is_used: true, .. } => 0.0,
            ink if !self.measure.are_one_colour(ink.pen.colour, pen.colour) => -0.1,
            ink => match (pen.is_dashed, ink.pen.is_dashed) {
                (true, true) => 1.8,
                (false, false) => 1.0 - f32::from(contrast(ink.pen.colour, pen.colour)) / 255.0,
                _ => 0.3,
            },
        };
        let gained = stretch.inks.iter().map(of_ink).sum::<f32>() * (0.8 * stretch.way[0] + 0.2);
        STEP * self.measure.em * (gained - stretch.blanks as f32 * if pen.is_dashed { 0.12 } else { 0.6 })
    }

    /// Its worth, and its stops. `stretches` are in the order of their ends.
    fn best_way(&self, pen: Pen, stretches: &[Stretch], stops: &[Stop]) -> (f32, Vec<usize>) {
        let (em, is_own) = (self.measure.em, |colour| self.measure.are_one_colour(colour, pen.colour));
        let marker =
            |stop: usize| MARKER_WORTH * em * f32::from(stops[stop].marker.is_some_and(|dot| is_own(dot.colour)));
        let goes_on = |ink: Option<usize>| {
            f32::from(
                ink.map(|ink| self.inks[ink].pen)
                    .is_some_and(|own| is_own(own.colour) && own.is_dashed == pen.is_dashed),
            )
        };
        let turn_cost = |before: &Stretch, after: &Stretch| {
            let (turn, is_marked) = (angle(before.way, after.way), stops[after.stops[0]].marker.is_some());
            let swerve = SWERVE_COST
                * (goes_on(before.beyond[1]) + goes_on(after.beyond[0]))
                * if is_marked { 0.4 } else { 1.0 };
            em * (CORNER_COST * (0.3 + turn / 90.0)
                + swerve * ((turn - BENDS.start) / (BENDS.end - BENDS.start)).clamp(0.0, 1.0))
        };
        // For each stretch, the worth of the best way that ends with it, and the stretch before.
        let mut best: Vec<(f32, Option<usize>)> = Vec::with_capacity(stretches.len());
        let mut arriving: Vec<Vec<usize>> = vec![Vec::new(); stops.len()];
        for (number, own) in stretches.iter().enumerate() {
            let [from, to] = own.stops;
            let continued =
                arriving[from].iter().map(|&last| (best[last].0 - turn_cost(&stretches[last], own), Some(last)));
            let (worth, last) =
                least(continued.chain([(marker(from), None)]), f32::MAX, |way| -way.0).unwrap_or_default();
            best.push((worth + self.worth(own, pen) + marker(to), last));
            arriving[to].push(number);
        }
        let end = least(0..best.len(), f32::MAX, |&number| -best[number].0);
        let taken: Vec<usize> = std::iter::successors(end, |&number| best[number].1).collect();
        let start = taken.last().map(|&first| stretches[first].stops[0]);
        let way = start.into_iter().chain(taken.iter().rev().map(|&number| stretches[number].stops[1]));
        (end.map_or(0.0, |end| best[end].0), way.collect())
    }

    fn use_up(&mut self, points: &[Point], pen: Pen) {
        let measure = self.measure;
        for ink in self.inks.iter_mut().filter(|ink| measure.are_one_colour(ink.pen.colour, pen.colour)) {
            let is_on = |pair: &[Point]| {
                distance_to_segment(pair[0], pair[1], ink.at) < 1.3 * REACH * measure.em
                    && dot(heading(pair[0], pair[1]), ink.way).abs() > ALIGNED
            };
            ink.is_used |= points.windows(2).any(is_on);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MEASURE: Measure = Measure { em: 10.0, slack: 1.3, blur: 0.36 };

    fn followed(pieces: &[&[Point]]) -> Option<Vec<Vec<Point>>> {
        let pen = Pen { width: 1.0, colour: [0; 3], is_dashed: false };
        let pieces: Vec<Line> =
            pieces.iter().map(|own| Line { points: own.to_vec(), pen, heads: [false; 2] }).collect();
        let found = follow(&pieces, &Vec::from_iter(&pieces), &[], Rect::new(0.0, 0.0, 200.0, 100.0), MEASURE)?;
        Some(found.into_iter().map(|line| line.points).collect())
    }

    #[test]
    fn lines_that_were_traced_as_if_they_touched_are_found_to_cross() {
        let found =
            followed(&[&[[0.0, 0.0], [100.0, 50.0], [200.0, 0.0]], &[[0.0, 100.0], [100.0, 50.0], [200.0, 100.0]]]);
        let found = found.unwrap();
        assert!(found.len() == 2 && found.iter().all(|line| ends(line)[0][1] + ends(line)[1][1] == 100.0), "{found:?}");
    }

    #[test]
    fn a_jump_is_not_bridged() {
        let found = followed(&[&[[0.0, 20.0], [100.0, 20.0]], &[[101.0, 40.0], [200.0, 40.0]]]).unwrap();
        assert!(found.len() == 2 && found.iter().all(|line| bounds(line).height() == 0.0), "{found:?}");
    }
}
