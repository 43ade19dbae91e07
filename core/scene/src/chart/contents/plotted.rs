//! A series while it is gathered.

use mathlift_document::{Rect, Shape};

use crate::chart::boxes::Bar;
use crate::labels::Label;
use crate::line::{Colour, Line};
use crate::marks::{Dot, Marks};
use crate::plane::*;
use crate::sketch::is_closed;

/// A scene keeps no more of a series' points.
pub const MOST_DOTS: usize = 1000;
/// More curves are a picture of a family or a field, and their tables would help nobody.
pub const MOST_SERIES: usize = 12;

/// One series, before it is known whether it can be read.
#[derive(Default)]
pub struct Plotted {
    pub lines: Vec<Line>,
    pub dots: Vec<Dot>,
    pub bars: Vec<Bar>,
    pub shapes: Vec<Shape>,
    pub name: Option<Label>,
    /// Where its sample stands in the printed key.
    pub sample: Option<Rect>,
}

impl Plotted {
    pub fn colour(&self) -> Colour {
        let of_line = self.lines.first().map(|line| line.pen.colour);
        of_line
            .or(self.dots.first().map(|dot| dot.colour))
            .or(self.bars.first().map(|bar| bar.colour))
            .unwrap_or_default()
    }

    pub fn distance(&self, rect: Rect) -> f32 {
        let away = |line: &Line| distance_to_box(nearest_on(&line.points, centre(rect)), rect);
        self.lines.iter().map(away).fold(f32::MAX, f32::min)
    }
}

/// Curves of one pen that stand side by side are the pieces of one, with any stray points of its colour.
pub fn in_pieces(mut plotted: Vec<Plotted>, marks: &Marks) -> Vec<Plotted> {
    let measure = marks.measure;
    let mut done: Vec<Plotted> = Vec::new();
    let is_piece = |one: &Plotted| one.lines.iter().all(|line| !is_closed(&line.points, measure.slack));
    for one in plotted.drain(..) {
        let takes = |whole: &&mut Plotted| {
            let Some(pen) = whole.lines.first().map(|line| line.pen) else { return false };
            let is_beside = |line: &Line| {
                measure.are_one_colour(pen.colour, line.pen.colour)
                    && pen.is_dashed == line.pen.is_dashed
                    && line.rect().width() > measure.slack
                    && whole.lines.iter().all(|own| own.rect().overlap_x(line.rect()) < 0.5 * measure.em)
            };
            !one.lines.is_empty()
                && one.lines.iter().all(is_beside)
                && is_piece(&one)
                && is_piece(whole)
                && (whole.name.is_none() || one.name.is_none())
        };
        match done.iter_mut().take(MOST_SERIES).find(takes) {
            Some(whole) => {
                whole.lines.extend(one.lines);
                whole.lines.sort_by(|a, b| a.rect().left.total_cmp(&b.rect().left));
                whole.dots.extend(one.dots);
                (whole.name, whole.sample) = (whole.name.take().or(one.name), whole.sample.or(one.sample));
            }
            None => done.push(one),
        }
    }
    done
}
