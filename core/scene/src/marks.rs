//! Sorts paths into lines, areas and dots, and puts arrowheads on their lines.

use std::collections::HashMap;

use std::rc::Rc;

use mathlift_document::{Inline, Math, Rect, Shape, ShapeKind};
use mathlift_symbols::BoxIndex;

use crate::labels::{Label, number, place, text};
use crate::line::{Colour, Line, Measure, Pen, is_pale, shape};
use crate::plane::*;
use crate::sketch::{Paint, Path, Picture, Sketch, is_closed};

/// In ems: the largest dot, the largest arrowhead, and the widest patch that is a stroke.
const LARGEST_DOT: f32 = 1.25;
const LARGEST_HEAD: f32 = 1.8;
const WIDEST_STROKE: f32 = 0.24;
/// Characters that plotting programs use as points.
const MARKERS: &str = "•∙●○◦∘■□▲△▼▽◆◇⋄∗*+×";
const DASHES: [char; 4] = ['−', '–', '—', '-'];
/// The form of an upright cross. Those of outlined markers are less.
pub const CROSS: u8 = 10;
/// A longer line is thinned to the lowest and highest of each run of its points.
pub const MOST_POINTS: usize = 3000;

#[derive(Clone)]
pub struct Area {
    /// It ends where it starts.
    pub points: Vec<Point>,
    pub colour: Colour,
}

#[derive(Clone, Copy)]
pub struct Dot {
    pub at: Point,
    pub size: f32,
    pub is_open: bool,
    pub colour: Colour,
    /// Tells round ones (0) from those of other shapes.
    pub form: u8,
}

#[derive(Clone)]
pub struct Marks {
    pub picture: Option<Rc<Picture>>,
    pub lines: Vec<Line>,
    pub areas: Vec<Area>,
    pub dots: Vec<Dot>,
    pub labels: Vec<Label>,
    pub measure: Measure,
    /// How many points the longest line had, if it was thinned.
    pub thinned_from: Option<usize>,
}

/// A small closed mark: a dot or an arrowhead.
struct Spot {
    points: Vec<Point>,
    rect: Rect,
    fill: Option<Colour>,
    rim: Option<Colour>,
}

impl Area {
    /// Its box, if it fills that.
    pub fn as_box(&self) -> Option<Rect> {
        Some(bounds(&self.points)).filter(|rect| area(&self.points) > 0.9 * rect.area())
    }

    /// How far it reaches in coordinate number `axis`, where the other is `across`.
    pub fn section(&self, axis: usize, across: f32) -> Option<[f32; 2]> {
        let ends = crossings(&self.points, 1 - axis, across).map(|place| point_at(&self.points, place)[axis]);
        ends.map(|end| [end; 2]).reduce(|all, own| [all[0].min(own[0]), all[1].max(own[1])])
    }

    pub fn shape(&self, measure: Measure) -> Shape {
        let outline = shape(&self.points, measure);
        let kind = if outline.kind == ShapeKind::Ellipse { outline.kind } else { ShapeKind::Polygon };
        Shape { kind, is_filled: !is_pale(self.colour), ..outline }
    }
}

impl Dot {
    pub fn shape(&self) -> Shape {
        Shape { kind: ShapeKind::Point, points: vec![self.at], is_filled: !self.is_open, ..Shape::default() }
    }
}

impl Marks {
    pub fn of(sketch: Sketch) -> Marks {
        let measure = Measure { em: sketch.em(), slack: sketch.slack(), blur: sketch.blur };
        let is_marker = |label: &Label| text(&label.content).chars().all(|sign| MARKERS.contains(sign));
        let mut labels = sketch.labels;
        labels.iter_mut().for_each(|label| free_sign(label, &sketch.paths));
        labels.retain(|label| !is_drawn_sign(label, &sketch.paths, measure.em));
        let (markers, labels): (Vec<Label>, Vec<Label>) = labels.into_iter().partition(is_marker);
        let (lines, areas, dots) = Default::default();
        let mut marks = Marks { picture: sketch.picture, lines, areas, dots, labels, measure, thinned_from: None };
        marks.labels.iter_mut().for_each(|label| free_sample(label, &sketch.paths, measure.em));
        marks.labels.iter_mut().for_each(free_tick);

        let boxes: Vec<Rect> = marks.labels.iter().map(|label| label.rect.grown(0.8, 0.8)).collect();
        let (index, mut spots) = (BoxIndex::of(boxes.iter().copied()), Vec::new());
        for path in sketch.paths {
            // Outlined letters, and the bars of fractions and roots, have been read as type.
            let rect = bounds(&path.points);
            if !index.meeting(rect).into_iter().any(|label| holds(boxes[label], rect)) {
                marks.add(path, &mut spots);
            }
        }
        marks.thin_long_lines();
        marks.take_crosses();
        marks.take_open_heads();
        marks.place_spots(spots);
        marks.add_markers(markers);
        marks
    }

    fn add(&mut self, Path { points, paint, colour, arrowheads }: Path, spots: &mut Vec<Spot>) {
        let (em, rect) = (self.measure.em, bounds(&points));
        let is_compact = rect.length() < LARGEST_HEAD * em && rect.width().min(rect.height()) > 0.28 * rect.length();
        match paint {
            Paint::Fill => {
                let thickness = 2.0 * area(&points) / length(&points).max(1e-6);
                let is_plain_box = points.len() <= 6 && area(&points) > 0.95 * rect.area();
                if is_compact && !(is_plain_box && rect.width().min(rect.height()) < 0.8 * rect.length()) {
                    add_spot(Spot { points, rect, fill: Some(colour), rim: None }, spots);
                } else if thickness < WIDEST_STROKE * em && length(&points) > 8.0 * thickness {
                    let pen = Pen { width: thickness, colour, is_dashed: false };
                    self.lines.extend(middle(&points, thickness).map(|points| Line { points, pen, heads: [false; 2] }));
                } else if points.len() > 3 {
                    self.areas.push(Area { points, colour });
                }
            }
            Paint::Stroke { width, .. } if rect.length() < 0.2 * width => {
                self.dots.push(Dot { at: centre(rect), size: width, is_open: false, colour, form: 0 })
            }
            Paint::Stroke { .. } if is_compact && is_closed(&points, 0.1 * rect.length()) => {
                add_spot(Spot { points, rect, fill: None, rim: Some(colour) }, spots)
            }
            Paint::Stroke { width, is_dashed } if points.len() > 1 => {
                let pen = Pen { width, colour, is_dashed };
                let continues = |last: &&mut Line| {
                    last.pen == pen
                        && distance(last.ends()[1], points[0]) < 0.02
                        && !is_closed(&last.points[..last.points.len().min(6)], 0.01)
                };
                let Some(last) = self.lines.last_mut().filter(continues) else {
                    return self.lines.push(Line { points, pen, heads: arrowheads });
                };
                last.points.extend(&points[1..]);
                last.heads[1] = arrowheads[1];
                // A PDF's boxes come side by side.
                if let Some(rect) =
                    Some(&last.points).filter(|own| own.len() == 5 && own[0] == own[4]).map(|own| bounds(own))
                    && rect.length() < LARGEST_DOT * em
                    && rect.width().min(rect.height()) > 0.8 * rect.length()
                    && let Some(Line { points, .. }) = self.lines.pop()
                {
                    add_spot(Spot { points, rect, fill: None, rim: Some(colour) }, spots);
                }
            }
            Paint::Stroke { .. } => {}
        }
    }

    fn thin_long_lines(&mut self) {
        for line in self.lines.iter_mut().filter(|line| line.points.len() > MOST_POINTS) {
            self.thinned_from = self.thinned_from.max(Some(line.points.len()));
            let extremes = |run: &[Point]| {
                let by_height = |a: &usize, b: &usize| run[*a][1].total_cmp(&run[*b][1]);
                let [low, high] = [(0..run.len()).min_by(by_height), (0..run.len()).max_by(by_height)];
                [low.min(high), low.max(high)].map(|at| run[at.unwrap_or(0)])
            };
            let [first, last] = line.ends();
            let inner = line.points.chunks((2 * line.points.len()).div_ceil(MOST_POINTS)).flat_map(extremes);
            line.points = [first].into_iter().chain(inner).chain([last]).collect();
            line.points.dedup();
        }
    }

    /// Short strokes with one middle are a point. One upright cross alone is where two axes' ticks meet.
    fn take_crosses(&mut self) {
        let mut by_middle: HashMap<[i32; 2], Vec<usize>> = HashMap::new();
        for (number, line) in self.lines.iter().enumerate() {
            if line.points.len() == 2 && line.length() < 1.4 * LARGEST_DOT * self.measure.em {
                by_middle.entry(centre(line.rect()).map(|part| (part * 2.0 + 0.13) as i32)).or_default().push(number);
            }
        }
        let way = |number: usize| outward(&self.lines[number].points, 1, 1.0);
        let crosses = |group: &Vec<usize>| group.iter().any(|&other| cross(way(group[0]), way(other)).abs() > 0.7);
        let mut groups: Vec<Vec<usize>> = by_middle.into_values().filter(crosses).collect();
        let is_upright = |group: &[usize]| group.iter().all(|&number| (way(number)[0] * way(number)[1]).abs() < 0.1);
        groups.sort();
        let may_be_ticks = groups.iter().filter(|group| is_upright(group)).count() == 1;
        groups.retain(|group| !(may_be_ticks && is_upright(group)));
        let mut is_taken = vec![false; self.lines.len()];
        for group in &groups {
            let (line, form) = (&self.lines[group[0]], if is_upright(group) { CROSS } else { CROSS + 1 });
            let (at, size) = (centre(line.rect()), line.length());
            self.dots.push(Dot { at, size, is_open: false, colour: line.pen.colour, form });
            group.iter().for_each(|&number| is_taken[number] = true);
        }
        remove(&mut self.lines, &is_taken);
    }

    /// Each end is numbered twice its line's number, plus 1 for the last.
    fn index_of_ends(&self) -> BoxIndex {
        let boxes: Vec<Rect> = self.lines.iter().flat_map(Line::ends).map(|end| bounds(&[end])).collect();
        BoxIndex::of(boxes.into_iter())
    }

    /// Those that are drawn as a V.
    fn take_open_heads(&mut self) {
        let (em, index, mut is_taken) = (self.measure.em, self.index_of_ends(), vec![false; self.lines.len()]);
        for (number, is_taken) in is_taken.iter_mut().enumerate() {
            let own = &self.lines[number];
            if own.points.len() < 3 || own.rect().length() > LARGEST_HEAD * em {
                continue;
            }
            let (tip, barbs, size) = (walked(own.points.iter().copied(), own.length() / 2.0), own.ends(), own.length());
            let way = heading(between(barbs[0], barbs[1], 0.5), tip);
            let is_shaft = |&end: &usize| {
                let line = &self.lines[end / 2];
                line.length() > size && dot(outward(&line.points, end % 2, 0.3 * em), way) > 0.85
            };
            let near = index.meeting(bounds(&[tip]).grown(0.25 * em, 0.25 * em));
            if let Some(end) = near.into_iter().find(is_shaft).filter(|_| turn(barbs[0], tip, barbs[1]) > 50.0) {
                (self.lines[end / 2].heads[end % 2], *is_taken) = (true, true);
            }
        }
        remove(&mut self.lines, &is_taken);
    }

    fn place_spots(&mut self, spots: Vec<Spot>) {
        let (em, index) = (self.measure.em, self.index_of_ends());
        for spot in spots {
            let head = |end: usize| Some((end, spot.tip(&self.lines[end / 2], end % 2, em)?));
            let near = index.meeting(spot.rect.grown(0.2 * em, 0.2 * em)).into_iter().filter_map(head);
            let heaviest = least(near, f32::MAX, |(end, tip)| {
                distance(self.lines[end / 2].ends()[end % 2], *tip) + f32::from(self.lines[end / 2].heads[end % 2]) * em
                    - 10.0 * self.lines[end / 2].pen.weight().min(1.0)
            });
            if let Some((end, tip)) = heaviest {
                extend_to(&mut self.lines[end / 2], end % 2, tip);
            } else if spot.rect.length() > LARGEST_DOT * em {
                let pen = |colour| Pen { width: 0.5, colour, is_dashed: false };
                self.areas.extend(spot.fill.map(|colour| Area { points: spot.points.clone(), colour }));
                self.lines.extend(spot.rim.map(|rim| Line { points: spot.points, pen: pen(rim), heads: [false; 2] }));
            } else {
                self.dots.extend(spot.dot(self.measure));
            }
        }
    }

    fn add_markers(&mut self, markers: Vec<Label>) {
        for label in markers {
            let signs = text(&label.content);
            let is_drawn = self.dots.iter().take(MOST_POINTS).any(|dot| label.rect.contains(dot.at[0], dot.at[1]));
            match signs.chars().collect::<Vec<_>>()[..] {
                _ if is_drawn => {}
                [sign] if !"+×∗*".contains(sign) || self.labels.len() > 6 => self.dots.push(Dot {
                    at: centre(label.rect),
                    size: label.rect.length(),
                    is_open: "○◦∘□△▽◇".contains(sign),
                    colour: [0; 3],
                    form: MARKERS.find(sign).unwrap_or(0) as u8,
                }),
                _ => self.labels.push(label),
            }
        }
    }
}

/// The sample of a line in a key may have been read as a minus sign before its name. No minus sign is so long.
fn free_sample(label: &mut Label, paths: &[Path], em: f32) {
    let is_sample = |rect: &Rect| {
        (rect.left - label.rect.left).abs() < 0.2 * em
            && rect.width() > 1.3 * em
            && rect.height() < 0.2 * em
            && label.rect.holds_centre_of(*rect)
    };
    if text(&label.content).starts_with(DASHES)
        && let Some(sample) = paths.iter().take(MOST_POINTS).map(|path| bounds(&path.points)).find(is_sample)
        && let Some(Inline::Formula(formula)) = label.content.first_mut()
        && let [Math::Operator('−'), rest @ ..] = formula.math.items()
    {
        (formula.math, label.rect.left) = (Math::row(rest.to_vec()), sample.right + 0.3 * em);
    }
}

fn is_marker_sign(sign: char) -> bool {
    ('■'..='◿').contains(&sign) || "•∙∘⋄".contains(sign)
}

/// A sample in a key may have been read as a bullet or a dash, and as the first word of its name.
fn free_sign(label: &mut Label, paths: &[Path]) {
    if let [first, Inline::Space, rest @ ..] = &label.content[..]
        && text(std::slice::from_ref(first)).chars().all(|sign| is_marker_sign(sign) || DASHES.contains(&sign))
        && let Some((own, others)) = place(std::slice::from_ref(first)).zip(place(rest))
        && number(rest).is_none()
        && paths.iter().take(MOST_POINTS).any(|path| holds(own.grown(0.8, 0.8), bounds(&path.points)))
    {
        *label = Label { content: rest.to_vec(), rect: others };
    }
}

/// A tick that follows a label may have been read as a dash.
fn free_tick(label: &mut Label) {
    if let [.., Inline::Space, last] = &label.content[..]
        && text(std::slice::from_ref(last)).chars().all(|sign| DASHES.contains(&sign))
    {
        label.content.truncate(label.content.len() - 2);
        label.rect = place(&label.content).unwrap_or(label.rect);
    }
}

/// Lines of the drawing may have been read as a marker, a dash, or a root or a bracket with nothing in it.
fn is_drawn_sign(label: &Label, paths: &[Path], em: f32) -> bool {
    let (signs, rect) = (text(&label.content), label.rect.grown(0.8, 0.8));
    let may_be_lines = signs.chars().all(|sign| DASHES.contains(&sign))
        || ((rect.length() > 2.0 * em || signs.contains(is_marker_sign)) && !signs.contains(char::is_alphanumeric));
    may_be_lines && paths.iter().take(MOST_POINTS).any(|path| holds(rect, bounds(&path.points)))
}

pub fn remove<T>(items: &mut Vec<T>, is_taken: &[bool]) {
    let mut is_taken = is_taken.iter();
    items.retain(|_| is_taken.next() != Some(&true));
}

/// A fill and its rim, or a disc and the white one on it, are one mark.
fn add_spot(spot: Spot, spots: &mut Vec<Spot>) {
    let is_same = |last: &&mut Spot| distance(centre(last.rect), centre(spot.rect)) < 0.1 * spot.rect.length();
    match spots.last_mut().filter(is_same) {
        Some(last) if spot.fill.is_some_and(is_pale) => (last.rim, last.fill) = (last.rim.or(last.fill), spot.fill),
        Some(last) => (last.fill, last.rim) = (spot.fill.or(last.fill), spot.rim.or(last.rim)),
        None => spots.push(spot),
    }
}

impl Spot {
    /// Its tip, if it is the arrowhead at one end of a line: it is widest at the back, and comes to a point.
    fn tip(&self, line: &Line, end: usize, em: f32) -> Option<Point> {
        let (way, middle) = (outward(&line.points, end, 0.5 * em), centre(self.rect));
        let tip = least(self.points.iter().copied(), f32::MAX, |at| -dot(minus(*at, middle), way))?;
        let back = |at: Point| dot(minus(tip, at), way);
        let side = |at: Point| cross(way, minus(at, tip));
        let [left, right] = [1.0, -1.0].map(|sign| least(self.points.iter().copied(), 0.0, |at| sign * side(*at)));
        let (left, right, depth) = (left?, right?, self.points.iter().map(|&at| back(at)).fold(0.0, f32::max));
        let is_pointed =
            back(left) + back(right) > 1.3 * depth && area(&self.points) < 0.7 * depth * distance(left, right);
        let is_even = side(left).abs().min(side(right).abs()) > 0.2 * side(left).abs().max(side(right).abs());
        let is_on_end = side(line.ends()[end]).abs() < 0.3 * self.rect.length();
        (is_pointed && is_even && is_on_end && line.length() > depth).then_some(tip)
    }

    fn dot(&self, measure: Measure) -> Option<Dot> {
        let fill = self.fill.filter(|fill| !is_pale(*fill));
        let form = match area(&self.points) / self.rect.area() {
            ..0.66 if measure.is_traced() => 3,
            ..0.87 if measure.is_traced() => 0,
            _ if measure.is_traced() => 1,
            ..0.6 => simplified(&self.points, 0.1 * self.rect.length()).len().min(9) as u8,
            0.9.. => 1,
            _ => 0,
        };
        let colour = fill.or(self.rim).filter(|colour| !is_pale(*colour))?;
        Some(Dot { at: centre(self.rect), size: self.rect.length(), is_open: fill.is_none(), colour, form })
    }
}

/// A level or upright line stays so.
fn extend_to(line: &mut Line, end: usize, mut tip: Point) {
    let [first, last] = line.ends();
    (0..2)
        .filter(|&axis| {
            (first[axis] - last[axis]).abs() < 0.3 && span(line.rect(), axis)[1] - span(line.rect(), axis)[0] < 0.3
        })
        .for_each(|axis| tip[axis] = first[axis]);
    if dot(minus(tip, line.ends()[end]), outward(&line.points, end, 2.0)) > 0.3 {
        let is_straight_on = |inner: Point, old: Point| {
            distance_to_segment(inner, tip, old) < 0.5 && distance(inner, old) > 2.0 * distance(old, tip)
        };
        if end == 0 {
            line.points.reverse();
        }
        if matches!(line.points[..], [.., inner, old] if is_straight_on(inner, old)) {
            line.points.pop();
        }
        line.points.push(tip);
        if end == 0 {
            line.points.reverse();
        }
    }
    line.heads[end] = true;
}

/// The line down the middle of a thin patch, between the two places where its outline turns back.
fn middle(outline: &[Point], thickness: f32) -> Option<Vec<Point>> {
    /// No curve needs more samples of its outline.
    const SAMPLES: usize = 400;
    let rect = bounds(outline);
    if area(outline) > 0.8 * rect.area() || rect.width().min(rect.height()) <= 2.5 * thickness {
        let along = usize::from(rect.height() > rect.width());
        return Some(span(rect, along).map(|end| point_on(along, end, centre(rect)[1 - along])).to_vec());
    }
    let count = ((length(outline) / thickness.max(0.3)) as usize).clamp(16, SAMPLES);
    let step = length(outline) / count as f32;
    let samples: Vec<Point> = (0..count).map(|at| walked(outline.iter().copied(), at as f32 * step)).collect();
    let fold = |tip: usize| {
        let pair = |far: usize| distance(samples[(tip + far) % count], samples[(tip + count - far) % count]);
        (1..count / 2).step_by(1 + count / 24).map(pair).sum::<f32>()
    };
    let tip = least(0..count / 2, f32::MAX, |tip| fold(*tip))?;
    let side = |range: std::ops::RangeInclusive<usize>| range.map(|at| samples[(tip + at) % count]).collect::<Vec<_>>();
    let other = side(count / 2..=count);
    Some(side(0..=count / 2).into_iter().map(|at| between(at, nearest_on(&other, at), 0.5)).collect())
}
