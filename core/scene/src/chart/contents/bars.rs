//! The series that are bars, or boxes with whiskers.

use mathlift_document::{Numbering, Rect, SceneKind, Shape, ShapeKind};

use super::Contents;
use super::plotted::Plotted;
use crate::chart::boxes::{self, Bar};
use crate::chart::skyline;
use crate::labels::Label;
use crate::line::{Colour, Measure, contrast, saturation};
use crate::plane::*;
use crate::rules::Rule;

impl Contents<'_> {
    pub(super) fn take_whiskered(&mut self) -> Vec<Plotted> {
        let measure = self.marks.measure;
        for axis in (0..2).filter(|&axis| self.scale(axis).is_some()).collect::<Vec<_>>() {
            let found = boxes::take_whiskered(axis, &mut self.rules, &mut self.marks.areas, measure);
            let plotted = |own: boxes::Whiskered| {
                let (em, row) = (measure.em, span(own.rect, 1 - axis));
                let outliers = self
                    .marks
                    .dots
                    .extract_if(.., |dot| (row[0]..row[1]).contains(&dot.at[1 - axis]))
                    .map(|dot| dot.shape());
                let body =
                    Shape { kind: ShapeKind::Polygon, points: outline(own.rect)[..4].to_vec(), ..Shape::default() };
                let shapes = [body]
                    .into_iter()
                    .chain(own.rules.iter().map(|rule| rule.line().shape(measure)))
                    .chain(outliers)
                    .collect();
                let is_beside = |label: &Label| {
                    label.letters() > 0 && span_gap(span(label.rect, 1 - axis), row) < 0.0 && self.scene.axes.len() == 1
                };
                let name =
                    self.marks.labels.iter().position(|label| is_beside(label) && label.rect.height() < 3.0 * em);
                Plotted { shapes, name: name.map(|at| self.marks.labels.remove(at)), ..Plotted::default() }
            };
            let plotted: Vec<Plotted> = found.into_iter().map(plotted).collect();
            if !plotted.is_empty() {
                self.scene.kind = SceneKind::BoxPlot;
                return plotted;
            }
        }
        Vec::new()
    }

    pub(super) fn take_bars(&mut self) -> Vec<Plotted> {
        let found = [1, 0].into_iter().find_map(|axis| Some((axis, self.take_pictured_bars(axis)?)));
        let found = found.or_else(|| [1, 0].into_iter().find_map(|axis| Some((axis, self.take_drawn_bars(axis)?))));
        let Some((axis, mut bars)) = found else { return Vec::new() };
        bars.sort_by(|a, b| centre(a.rect)[1 - axis].total_cmp(&centre(b.rect)[1 - axis]));
        let names =
            self.scene.axes.iter().find(|own| own.numbering == Numbering::Categories).map(|own| own.ticks.len());
        if names.is_some_and(|names| bars.len() % names != 0) {
            self.doubt = Some("the bars and their names are not as many");
        }
        self.scene.kind = SceneKind::BarChart;
        let measure = self.marks.measure;
        if measure.is_traced() {
            if names.is_none() && self.scale(1 - axis).is_none() {
                self.doubt = self.doubt.or(Some("the bars have no names"));
            }
            // What a picture leaves of their outlines, and of the axis between them.
            let base = self.frame.axes[1 - axis].map(|line| line.rect());
            let boxes: Vec<Rect> = bars.iter().map(|bar| bar.rect).chain(base).collect();
            let is_on_bar = |at: &Point| boxes.iter().any(|rect| distance_to_box(*at, *rect) < 0.3 * measure.em);
            self.marks.lines.retain(|line| !line.points.iter().all(is_on_bar));
            self.marks.dots.retain(|dot| !is_on_bar(&dot.at));
            self.rules.retain(|rule| !rule.ends().iter().all(is_on_bar));
        }
        in_series(bars, axis, names, measure)
    }

    fn take_pictured_bars(&mut self, axis: usize) -> Option<Vec<Bar>> {
        let (em, picture) = (self.marks.measure.em, self.marks.picture.as_ref()?);
        let (plot, zero) = (self.frame.inside(em), self.scale(axis)?.position(0.0));
        let [low, high] = span(plot, axis);
        let base = if (low - 0.3 * em..high + 0.3 * em).contains(&zero) { zero } else { [low, high][axis] };
        let bars = skyline::bars(picture, axis, base, plot, em)?;
        let is_of_bar = |rect: Rect| bars.iter().any(|bar| bar.rect.grown(0.3 * em, 0.3 * em).shared_area(rect) > 0.0);
        self.marks.areas.retain(|area| !is_of_bar(bounds(&area.points)));
        Some(bars)
    }

    fn take_drawn_bars(&mut self, axis: usize) -> Option<Vec<Bar>> {
        let (measure, frame, zero) = (self.marks.measure, self.frame, self.scale(axis)?.position(0.0));
        let bases: Vec<f32> =
            [zero, span(frame.plot, axis)[axis]].into_iter().chain(frame.axes[1 - axis].map(|line| line.at)).collect();
        let is_edge =
            |rule: &&Rule| span(frame.plot, 1 - rule.along).iter().any(|edge| (edge - rule.at).abs() < measure.em);
        let walls: Vec<Rule> = frame.axes.iter().flatten().chain(frame.grid.iter().filter(is_edge)).copied().collect();
        let bars = boxes::take_bars(axis, &bases, &walls, &mut self.rules, &mut self.marks.areas, measure);
        if measure.is_traced() && !bars.is_empty() {
            self.doubt = self.doubt.or(Some("the bars do not show plainly"));
        }
        Some(bars).filter(|bars| !bars.is_empty())
    }
}

/// Bars that stand in like groups, one to a name, go by their places. Others go by colour, unless each has its own.
fn in_series(bars: Vec<Bar>, axis: usize, names: Option<usize>, measure: Measure) -> Vec<Plotted> {
    let mut colours: Vec<Colour> = Vec::new();
    let mut of_colour = |bar: &Bar| {
        // A picture blurs colours more than greys.
        let blur = if measure.is_traced() { 16 + saturation(bar.colour) / 4 } else { 4 };
        colours.iter().position(|own| contrast(*own, bar.colour) < blur).unwrap_or_else(|| {
            colours.push(bar.colour);
            colours.len() - 1
        })
    };
    let mut numbers: Vec<usize> = bars.iter().map(&mut of_colour).collect();
    let is_stacked = |pair: &[Bar]| centre(pair[1].rect)[1 - axis] < span(pair[0].rect, 1 - axis)[1];
    match names {
        Some(names) if bars.len().is_multiple_of(names) && !bars.windows(2).any(is_stacked) => {
            numbers = (0..bars.len()).map(|at| at % (bars.len() / names)).collect();
        }
        _ if colours.len() == bars.len() || names.is_some_and(|names| bars.len() <= names) => numbers.fill(0),
        _ => {}
    }
    let mut plotted: Vec<Plotted> = Vec::new();
    for (bar, number) in bars.into_iter().zip(numbers) {
        plotted.resize_with(plotted.len().max(number + 1), Plotted::default);
        plotted[number].bars.push(bar);
    }
    plotted
}
