//! Why the series of a traced chart may be wrong.

use mathlift_document::SceneKind;
use mathlift_symbols::median;

use super::Contents;
use super::plotted::{MOST_SERIES, Plotted};
use crate::labels::Label;
use crate::line::{Colour, Line, is_pale};
use crate::plane::*;

impl Contents<'_> {
    pub(super) fn tracing_doubt(&self, plotted: &[Plotted]) -> Option<&'static str> {
        let (measure, plot) = (self.marks.measure, self.frame.plot);
        let inner = plot.grown(-0.5 * measure.em, -0.5 * measure.em);
        let loose: f32 = self
            .marks
            .lines
            .iter()
            .filter(|line| !line.pen.is_dashed && inner.holds_centre_of(line.rect()))
            .map(Line::length)
            .sum();
        let curves: Vec<&Line> = plotted.iter().flat_map(|one| &one.lines).collect();
        let meet = |a: &Line, b: &Line| {
            simplified(&a.points, 0.3).windows(2).any(|pair| {
                (0..8).any(|step| {
                    distance_to_line(&b.points, between(pair[0], pair[1], step as f32 / 7.0)) < 0.5 * measure.em
                })
            })
        };
        let are_tangled = curves.len() > MOST_SERIES
            || curves.iter().enumerate().any(|(at, a)| {
                curves[..at]
                    .iter()
                    .any(|b| measure.are_one_colour(a.pen.colour, b.pen.colour) && (meet(a, b) || meet(b, a)))
            });
        let clouds: Vec<Colour> =
            plotted.iter().filter(|one| one.lines.is_empty() && !one.dots.is_empty()).map(Plotted::colour).collect();
        let are_alike = clouds
            .iter()
            .enumerate()
            .any(|(at, own)| clouds[..at].iter().any(|other| measure.are_one_colour(*own, *other)));
        let sizes = || plotted.iter().flat_map(|one| &one.dots).map(|dot| dot.size);
        let is_blotted =
            median(sizes()).is_some_and(|usual| sizes().any(|size| !(0.7 * usual..1.35 * usual).contains(&size)));
        let is_unread = |label: &Label| inner.holds_centre_of(label.rect) && crate::labels::is_doubted(&label.content);
        let is_short = |one: &Plotted| {
            !one.lines.is_empty()
                && one.lines.iter().map(|line| line.rect().length()).sum::<f32>() < 0.3 * plot.length()
        };
        let signs = [
            (loose > 2.0 * measure.em || self.marks.labels.iter().any(is_unread), "ink in the chart is unexplained"),
            (are_tangled, "curves of one colour meet"),
            (are_alike, "points of one colour are in several series"),
            (
                is_blotted
                    || (!curves.is_empty() && plotted.iter().any(|one| one.lines.is_empty() && one.bars.is_empty())),
                "points may have run together",
            ),
            (plotted.iter().any(|one| one.lines.len() > 1 || is_short(one)), "a curve may be incomplete"),
            (
                self.scene.kind == SceneKind::Graph && self.marks.areas.iter().any(|area| !is_pale(area.colour)),
                "a shaded area may hide a curve",
            ),
            (self.scene.kind == SceneKind::BarChart && !curves.is_empty(), "a line may be the side of a bar"),
        ];
        signs.into_iter().find(|(is_there, _)| *is_there).map(|(_, reason)| reason)
    }
}
