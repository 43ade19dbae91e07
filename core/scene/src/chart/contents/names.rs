//! The names of series.

use super::Contents;
use super::plotted::{MOST_DOTS, MOST_SERIES, Plotted};
use crate::chart::key::{Entry, Sample};
use crate::labels::{number, text};
use crate::line::contrast;
use crate::marks::Dot;
use crate::plane::*;
use crate::sketch::is_closed;

/// In ems: a curve's name stands no further from it.
const FARTHEST_NAME: f32 = 1.5;

impl Contents<'_> {
    /// By the printed key, or by a label that stands beside one curve alone.
    pub(super) fn name(&mut self, plotted: &mut [Plotted], key: Vec<Entry>) {
        let measure = self.marks.measure;
        for Entry { sample, rect, name } in key {
            let unlikeness = |one: &&mut Plotted| {
                let (colour, form) = match (sample, one.lines.first(), one.dots.first()) {
                    (Sample::Line(pen), Some(line), _) => (
                        pen.colour,
                        f32::from(pen.is_dashed != line.pen.is_dashed) * 30.0
                            + 10.0 * (pen.width - line.pen.width).abs(),
                    ),
                    (Sample::Dot(dot), _, Some(own)) => {
                        (dot.colour, f32::from(dot.form != own.form || dot.is_open != own.is_open) * 30.0)
                    }
                    (Sample::Line(pen), ..) => (pen.colour, 35.0),
                    (Sample::Dot(Dot { colour, .. }) | Sample::Area(colour), ..) => {
                        (colour, f32::from(one.bars.is_empty()) * 35.0)
                    }
                };
                f32::from(contrast(colour, one.colour())) + form
            };
            let mut free: Vec<&mut Plotted> = plotted.iter_mut().filter(|one| one.name.is_none()).collect();
            free.sort_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)));
            let is_close_call = matches!(&free[..], [one, other, ..] if unlikeness(other) - unlikeness(one) < 3.0 + 40.0 * measure.blur && one.lines.iter().zip(&other.lines).all(|(a, b)| a.rect().overlap_x(b.rect()) > measure.em));
            match free.into_iter().next().filter(|one| unlikeness(one) < 70.0 && !is_close_call) {
                Some(one) => (one.name, one.sample) = (Some(name), Some(rect)),
                None => {
                    self.doubt = self.doubt.or(Some("the key names a series that was not found"));
                    self.marks.labels.push(name);
                }
            }
        }
        let dots: Vec<Point> = plotted.iter().flat_map(|one| &one.dots).map(|dot| dot.at).take(MOST_DOTS).collect();
        let mut at = 0;
        while let Some(label) = self.marks.labels.get(at).filter(|_| plotted.len() <= MOST_SERIES) {
            let away: Vec<f32> = plotted.iter().map(|one| one.distance(label.rect)).collect();
            let is_clear =
                |own: usize| (0..away.len()).all(|other| other == own || away[other] > 1.5 * away[own] + 1.0);
            let names_point =
                dots.iter().any(|&dot| distance_to_box(dot, label.rect) < 0.9 * measure.em) && label.letters() < 2;
            let is_name = label.letters() > 0
                && !names_point
                && !text(&label.content).contains(',')
                && number(&label.content).is_none()
                && text(&label.content) != "O";
            let is_open =
                |own: &usize| plotted[*own].name.is_none() && !is_closed(&plotted[*own].lines[0].points, measure.slack);
            match least(0..away.len(), FARTHEST_NAME * measure.em, |own| away[*own])
                .filter(|own| is_name && is_clear(*own) && is_open(own))
            {
                Some(own) => plotted[own].name = Some(self.marks.labels.remove(at)),
                None => at += 1,
            }
        }
    }
}
