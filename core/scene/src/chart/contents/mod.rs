//! Sorts what a chart's frame holds into series.

mod bars;
mod curves;
mod dots;
mod doubt;
mod names;
mod plotted;

use mathlift_document::{Numbering, Rect, Scene, SceneKind, SceneLabel, Series, Shape, ShapeKind, ShapeRole};

use self::plotted::{MOST_DOTS, MOST_SERIES, Plotted, in_pieces};
use super::boxes::Bar;
use super::frame::Frame;
use super::key;
use crate::join::joined;
use crate::line::{Line, contrast};
use crate::marks::{Dot, Marks};
use crate::palette::Palette;
use crate::plane::*;
use crate::rules::Rule;
use crate::scale::Scale;
use crate::sketch::is_closed;

/// With more lines than this that are neither series nor frame, a description may mislead.
const MOST_UNTOLD: usize = 2;

pub struct Contents<'a> {
    pub scene: Scene,
    pub marks: Marks,
    /// Those that are not the frame's.
    pub rules: Vec<Rule>,
    pub frame: &'a Frame,
    pub doubt: Option<&'static str>,
}

impl Contents<'_> {
    /// `lone` is the coordinate of the axis, if there is only one.
    pub fn sort(&mut self, lone: Option<usize>) {
        let (measure, plot) = (self.marks.measure, self.frame.plot);
        let is_ground = |rect: Rect| lone.is_none() && rect.shared_area(plot) > 0.85 * plot.area();
        self.marks.areas.retain(|area| !area.as_box().is_some_and(is_ground));
        let mut plotted = self.take_whiskered();
        if plotted.is_empty() && lone.is_none() {
            plotted = self.take_bars();
        }
        self.marks.lines.extend(self.rules.iter().map(Rule::line));
        self.marks.lines.retain(|line| contrast(line.pen.colour, [255; 3]) > 12);
        let pieces = if measure.is_traced() { self.marks.lines.clone() } else { Vec::new() };
        self.marks.lines = joined(std::mem::take(&mut self.marks.lines), &self.marks.labels, measure);
        let key = if lone.is_none() { key::take(&mut self.marks, plot) } else { Vec::new() };
        match (lone, self.scene.kind) {
            (_, SceneKind::BoxPlot) => {}
            (Some(axis), _) => plotted.extend(self.take_stacked_dots(axis)),
            (None, _) => {
                plotted.extend(self.take_curves(pieces));
                self.take_dots(&mut plotted, &key);
            }
        }
        self.name(&mut plotted, key);
        let mut plotted = in_pieces(plotted, &self.marks);
        if measure.is_traced() {
            self.doubt = self.doubt.or(self.tracing_doubt(&plotted));
        }
        let has_values =
            |axis: &mathlift_document::Axis| Scale::of(axis).is_some() || axis.numbering == Numbering::Categories;
        let can_read = match self.scene.kind {
            SceneKind::BoxPlot | SceneKind::BarChart => self.scene.axes.iter().any(|axis| Scale::of(axis).is_some()),
            _ => self.scene.axes.iter().all(has_values) && self.scene.axes.iter().any(|axis| Scale::of(axis).is_some()),
        };
        let can_read = can_read && plotted.len() <= MOST_SERIES;
        let is_crowded_sketch =
            !can_read && (plotted.len() > MOST_UNTOLD + 1 || self.marks.labels.len() > 3 * MOST_UNTOLD);
        let mut palette = Palette::new(measure);
        self.enter_areas(&mut palette);
        plotted.sort_by_key(|one| one.bars.is_empty());
        plotted.into_iter().for_each(|one| self.enter(one, can_read, &mut palette));
        let is_number_line = self.scene.kind == SceneKind::NumberLine;
        let is_stretch = |line: &Line| {
            let is_near = line.ends().iter().all(|&end| distance_to_box(end, plot) < 3.0 * measure.em)
                && !is_closed(&line.points, measure.slack);
            is_number_line && is_near && (line.length() > 1.5 * measure.em || line.heads != [false; 2])
        };
        let role = |line: &Line| if is_stretch(line) { ShapeRole::Subject } else { ShapeRole::Guide };
        self.scene.shapes.extend(self.marks.lines.iter().map(|line| Shape { role: role(line), ..line.shape(measure) }));
        let untold = self.marks.lines.iter().filter(|line| !is_stretch(line) && !line.pen.is_dashed).count();
        if (lone.is_some() && untold > MOST_UNTOLD) || (is_crowded_sketch && lone.is_none()) {
            self.doubt = self.doubt.or(Some("more is drawn than can be told"));
        }
        self.scene.shapes.extend(self.marks.dots.iter().take(MOST_DOTS).map(Dot::shape));
        let labels = std::mem::take(&mut self.marks.labels).into_iter();
        self.scene.labels.extend(labels.map(|label| SceneLabel {
            content: label.content,
            rect: Some(label.rect),
            ..SceneLabel::default()
        }));
    }

    fn scale(&self, axis: usize) -> Option<Scale> {
        self.scene.axes.iter().find(|own| own.direction as usize == axis).and_then(Scale::of)
    }

    fn enter_areas(&mut self, palette: &mut Palette) {
        let em = self.marks.measure.em;
        for area in self
            .marks
            .areas
            .iter()
            .filter(|area| contrast(area.colour, [255; 3]) > 8 && bounds(&area.points).length() > em)
        {
            let shape = area.shape(self.marks.measure);
            self.scene.shapes.push(Shape { is_filled: true, colour: palette.of_area(area.colour), ..shape });
        }
    }

    fn enter(&mut self, mut one: Plotted, can_read: bool, palette: &mut Palette) {
        let (measure, count) = (self.marks.measure, one.dots.len());
        let form = if one.lines.is_empty() { one.dots.first().map_or(0, |dot| dot.form) } else { 0 };
        let colour =
            if one.bars.is_empty() { palette.of_line(one.colour(), form) } else { palette.of_area(one.colour()) };
        if count > MOST_DOTS {
            let extreme =
                |(axis, sign): (usize, f32)| least(one.dots.iter().copied(), f32::MAX, |dot| sign * dot.at[axis]);
            let extremes = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].into_iter().filter_map(extreme);
            one.dots = one.dots.iter().copied().step_by(count.div_ceil(MOST_DOTS)).chain(extremes).collect();
        }
        let bar = |bar: &Bar| Shape {
            kind: ShapeKind::Polygon,
            points: outline(bar.rect)[..4].to_vec(),
            is_filled: true,
            ..Shape::default()
        };
        let lines = one.lines.iter().map(|line| line.shape(measure));
        let mut shapes: Vec<Shape> =
            lines.chain(one.bars.iter().map(bar)).chain(one.dots.iter().map(Dot::shape)).chain(one.shapes).collect();
        if let Some(rect) = one.sample.filter(|_| !can_read) {
            let points = vec![[rect.left, rect.centre_y()], [rect.right, rect.centre_y()]];
            shapes.push(Shape { role: ShapeRole::Key, points, ..shapes[0].clone() });
        }
        let series = can_read.then_some(self.scene.series.len());
        self.scene.shapes.extend(shapes.into_iter().map(|shape| Shape { colour, series, ..shape }));
        if can_read {
            let is_long = one.lines.iter().any(|line| line.points.len() > crate::marks::MOST_POINTS / 2);
            let summarised = (count > MOST_DOTS).then_some(count).or(self.marks.thinned_from.filter(|_| is_long));
            self.scene.series.push(Series {
                name: one.name.map(|name| name.content).unwrap_or_default(),
                values: Vec::new(),
                summarised,
            });
        } else {
            self.marks.labels.extend(one.name);
        }
    }
}
