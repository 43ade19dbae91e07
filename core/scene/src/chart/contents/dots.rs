//! The series that are points, and the points that mark a curve.

use mathlift_document::SceneKind;

use super::Contents;
use super::plotted::{MOST_DOTS, MOST_SERIES, Plotted};
use crate::chart::key::{Entry, Sample};
use crate::labels::{Label, text};
use crate::line::{Line, contrast};
use crate::marks::{CROSS, Dot};
use crate::plane::*;

impl Contents<'_> {
    /// Dots that stand on the line belong to a number line, and stay among the marks.
    pub(super) fn take_stacked_dots(&mut self, axis: usize) -> Option<Plotted> {
        let (em, line) = (self.marks.measure.em, self.frame.axes[axis]?.at);
        let is_cross = |label: &Label| matches!(&text(&label.content)[..], "x" | "X" | "×") && label.rect.bottom < line;
        if self.marks.labels.iter().filter(|label| is_cross(label)).count() > 2 {
            let crosses = self.marks.labels.extract_if(.., |label| is_cross(label));
            self.marks.dots.extend(crosses.map(|label| Dot {
                at: centre(label.rect),
                size: em,
                is_open: false,
                colour: [0; 3],
                form: 0,
            }));
        }
        let dots = &self.marks.dots;
        let height = |dot: &Dot| (dot.at[1 - axis] - line).abs();
        let lowest = dots.iter().map(height).fold(f32::MAX, f32::min);
        let stands = |dot: &Dot| {
            dots.iter().any(|foot| (foot.at[axis] - dot.at[axis]).abs() < 0.3 * em && height(foot) < lowest + 0.3 * em)
        };
        let is_stacked = dots.len() > 2
            && dots.iter().any(|dot| height(dot) > lowest + 0.3 * em)
            && dots.iter().take(MOST_DOTS).all(stands);
        let has_lines = self.marks.lines.iter().any(|own| own.length() > 2.0 * em);
        self.scene.kind = if is_stacked && !has_lines { SceneKind::DotPlot } else { SceneKind::NumberLine };
        (self.scene.kind == SceneKind::DotPlot)
            .then(|| Plotted { dots: std::mem::take(&mut self.marks.dots), ..Plotted::default() })
    }

    /// A dot on a curve is a point of that, unless it is of a cloud that the curve only runs through.
    pub(super) fn take_dots(&mut self, plotted: &mut Vec<Plotted>, key: &[Entry]) {
        let (measure, plot) = (self.marks.measure, self.frame.plot);
        let is_inside = |dot: &mut Dot| distance_to_box(dot.at, plot) < 0.6 * measure.em;
        let mut clouds: Vec<Vec<Dot>> = Vec::new();
        let dots: Vec<Dot> = self.marks.dots.extract_if(.., is_inside).collect();
        let tells_open = dots.len() > 12;
        let samples: Vec<Dot> =
            key.iter().filter_map(|entry| if let Sample::Dot(dot) = entry.sample { Some(dot) } else { None }).collect();
        let is_dash = |dot: &Dot| {
            let mut dashed = plotted
                .iter()
                .flat_map(|one| &one.lines)
                .filter(|line| line.pen.is_dashed && dot.size < 0.6 * measure.em && !dot.is_open);
            measure.is_traced() && dashed.any(|line| distance_to_line(&line.points, dot.at) < measure.em)
        };
        for mut dot in dots.into_iter().filter(|dot| !is_dash(dot)) {
            // A picture shows a small marker poorly, so it is taken for the likest in the key, or told only by its hue.
            let unlikeness = |own: &&Dot| {
                f32::from(contrast(own.colour, dot.colour))
                    + 40.0 * f32::from(own.form != dot.form)
                    + 80.0 * f32::from(own.is_open != dot.is_open)
                    + 100.0 * (own.size / dot.size).ln().abs()
            };
            match least(&samples, f32::MAX, unlikeness).filter(|_| samples.len() > 1) {
                _ if !measure.is_traced() => {}
                Some(sample) => dot = Dot { at: dot.at, size: dot.size, ..*sample },
                None if dot.form < CROSS => dot.form = 0,
                None => {}
            }
            let is_keyed = |own: &Dot| {
                !measure.is_traced() || samples.len() < 2 || (own.colour, own.is_open) == (dot.colour, dot.is_open)
            };
            let is_like = |own: &Dot| {
                measure.are_one_colour(own.colour, dot.colour)
                    && own.form == dot.form
                    && (own.is_open == dot.is_open || !tells_open)
                    && is_keyed(own)
            };
            match clouds.iter().position(|cloud| is_like(&cloud[0])) {
                Some(at) => clouds[at].push(dot),
                None if clouds.len() < MOST_SERIES / 2 => clouds.push(vec![dot]),
                None => clouds[0].push(dot),
            }
        }
        // A picture shows the odd marker wrongly.
        let is_of_points = tells_open || (plotted.is_empty() && clouds.iter().any(|cloud| cloud.len() > 4));
        while let Some(odd) =
            clouds.iter().position(|cloud| cloud.len() < 3 && measure.is_traced() && is_of_points && clouds.len() > 1)
        {
            let odd = clouds.swap_remove(odd);
            let unlikeness = |cloud: &&mut Vec<Dot>| {
                f32::from(contrast(cloud[0].colour, odd[0].colour)) + f32::from(cloud[0].form != odd[0].form) * 30.0
            };
            least(&mut clouds, f32::MAX, unlikeness).into_iter().for_each(|cloud| cloud.extend(&odd));
            self.doubt = self.doubt.or(plotted.is_empty().then_some("a point is unlike the others"));
        }
        let curves = plotted.len().min(10 * MOST_SERIES);
        for mut cloud in clouds {
            let curve_of = |dot: &Dot| {
                let away = |&at: &usize| {
                    let away = plotted[at].distance(bounds(&[dot.at]));
                    if away > 0.6 * dot.size + measure.slack {
                        f32::MAX
                    } else {
                        away + f32::from(contrast(plotted[at].colour(), dot.colour))
                    }
                };
                least(0..curves, f32::MAX, away)
            };
            let homes: Vec<Option<usize>> = cloud.iter().take(MOST_DOTS).map(curve_of).collect();
            let ends_curve = |dot: &Dot| {
                plotted[..curves]
                    .iter()
                    .flat_map(|one| &one.lines)
                    .flat_map(Line::ends)
                    .any(|end| distance(end, dot.at) < dot.size)
            };
            let is_marking = 2 * homes.iter().flatten().count() >= homes.len()
                && homes.iter().filter(|home| home.is_none()).count() < 4;
            if cloud.len() <= MOST_DOTS && (is_marking || cloud.len() < 5 || cloud.iter().all(ends_curve)) {
                let mut homes = homes.into_iter();
                cloud.retain(|dot| homes.next().flatten().map(|at| plotted[at].dots.push(*dot)).is_none());
            }
            // Where a tick meets the frame or a curve, a picture has a blot.
            let is_blot = |dot: &Dot| {
                span(plot, 0).iter().any(|edge| (edge - dot.at[0]).abs() < 0.4 * measure.em)
                    && dot.size < 0.6 * measure.em
            };
            if measure.is_traced() && curves > 0 && cloud.iter().all(is_blot) {
                continue;
            }
            plotted.extend((!cloud.is_empty()).then(|| Plotted { dots: cloud, ..Plotted::default() }));
        }
    }
}
