//! The series that are bars, or boxes with whiskers.

use mathlift_document::{Numbering, Rect, SceneKind, Shape, ShapeKind};

use super::Contents;
use super::plotted::Plotted;
use crate::chart::boxes::{self, Bar};
use crate::labels::Label;
use crate::line::{contrast, saturation};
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

    /// One series for each colour, unless every bar has its own.
    pub(super) fn take_bars(&mut self) -> Vec<Plotted> {
        let measure = self.marks.measure;
        let attempt = |axis: usize| {
            let zero = self.scale(axis)?.position(0.0);
            let bases: Vec<f32> = [zero, span(self.frame.plot, axis)[axis]]
                .into_iter()
                .chain(self.frame.axes[1 - axis].map(|line| line.at))
                .collect();
            Some((axis, bases))
        };
        let is_edge =
            |rule: &&Rule| span(self.frame.plot, 1 - rule.along).iter().any(|edge| (edge - rule.at).abs() < measure.em);
        let walls: Vec<Rule> =
            self.frame.axes.iter().flatten().chain(self.frame.grid.iter().filter(is_edge)).copied().collect();
        for (axis, bases) in [1, 0].into_iter().filter_map(attempt).collect::<Vec<_>>() {
            let mut bars = boxes::take_bars(axis, &bases, &walls, &mut self.rules, &mut self.marks.areas, measure);
            bars.sort_by(|a, b| centre(a.rect)[1 - axis].total_cmp(&centre(b.rect)[1 - axis]));
            let (count, mut plotted) = (bars.len(), Vec::<Plotted>::new());
            for bar in bars {
                // A picture blurs colours more than greys.
                let blur = if measure.is_traced() { 16 + saturation(bar.colour) / 4 } else { 4 };
                match plotted.iter_mut().find(|one| contrast(one.colour(), bar.colour) < blur) {
                    Some(one) => one.bars.push(bar),
                    None => plotted.push(Plotted { bars: vec![bar], ..Plotted::default() }),
                }
            }
            let names =
                self.scene.axes.iter().find(|own| own.numbering == Numbering::Categories).map(|own| own.ticks.len());
            if plotted.len() == count || names.is_some_and(|names| count <= names) {
                let mut bars: Vec<Bar> = plotted.into_iter().flat_map(|one| one.bars).collect();
                bars.sort_by(|a, b| centre(a.rect)[1 - axis].total_cmp(&centre(b.rect)[1 - axis]));
                plotted = vec![Plotted { bars, ..Plotted::default() }];
            }
            if count > 0 {
                if names.is_some_and(|names| count % names != 0) {
                    self.doubt = Some("the bars and their names are not as many");
                }
                self.scene.kind = SceneKind::BarChart;
                let boxes: Vec<Rect> = plotted
                    .iter()
                    .flat_map(|one| &one.bars)
                    .map(|bar| bar.rect.grown(0.25 * measure.em, 0.25 * measure.em))
                    .collect();
                // What a picture leaves of their outlines.
                let is_on_bar =
                    |at: &Point| boxes.iter().any(|rect| rect.contains(at[0], at[1])) && measure.is_traced();
                self.marks.lines.retain(|line| !line.points.iter().all(is_on_bar));
                self.marks.dots.retain(|dot| !is_on_bar(&dot.at));
                return plotted;
            }
        }
        Vec::new()
    }
}
