//! Reads bars straight off a picture's pixels, since its tracing loses dark ones and joins those of like greys.

use mathlift_document::Rect;
use mathlift_symbols::median;

use super::boxes::Bar;
use crate::line::{Colour, contrast};
use crate::plane::*;
use crate::sketch::Picture;

/// A bar differs at least so much from the ground, and within itself by less than the second figure.
const FAINTEST: u8 = 22;
const GRAIN: u8 = 14;
/// In ems: the thickest axis, outline or grid line, with its blur.
const THICKEST_LINE: f32 = 0.22;
/// In ems: how uneven the end of a bar may be.
const UNEVEN: f32 = 0.09;
/// In ems. Narrower steps are those of a shaded slope.
const NARROWEST: f32 = 0.7;
/// So great a share of the ink that stands on the base must be in bars, and of those bars must be of one width.
const MOST: f32 = 0.75;

/// A strip of a bar, or several side by side.
#[derive(Clone, Copy)]
struct Column {
    across: [f32; 2],
    /// From the base, in the picture's own direction.
    length: f32,
    colour: Colour,
    /// Another colour goes on where its own ends.
    is_stacked: bool,
}

fn usual(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|part| median(colours.iter().map(|colour| f32::from(colour[part]))).unwrap_or(255.0) as u8)
}

fn steps([from, to]: [f32; 2], step: f32) -> impl Iterator<Item = f32> + Clone {
    (0..((to - from) / step) as u16).map(move |at| from + f32::from(at) * step)
}

impl Column {
    fn width(&self) -> f32 {
        self.across[1] - self.across[0]
    }

    fn is_like(&self, other: &Column, em: f32) -> bool {
        (self.length - other.length).abs() < UNEVEN * em && contrast(self.colour, other.colour) < GRAIN
    }
}

/// The filled bars that are long in coordinate number `axis` and stand on `base`. `None` where they are stacked, or
/// are not plainly bars.
pub fn bars(picture: &Picture, axis: usize, base: f32, plot: Rect, em: f32) -> Option<Vec<Bar>> {
    let (step, line, ends) = (picture.pixel, THICKEST_LINE * em, span(plot, axis));
    let places = steps(span(plot, 1 - axis), step);
    let far = ends[1 - axis] + [-2.0, 2.0][axis] * line;
    let ground = usual(&Vec::from_iter(places.clone().map(|across| picture.at(point_on(axis, far, across)))));
    let column = |across: f32, reach: f32| {
        let at = |length: f32| picture.at(point_on(axis, base + length.copysign(reach), across));
        let colour = usual(&Vec::from_iter(steps([line, 2.0 * line], step).map(at)));
        let depth = Some(contrast(colour, ground)).filter(|depth| *depth >= FAINTEST && reach.abs() > em)?;
        let (mut own, mut inked) = (line, line);
        for length in steps([line, reach.abs()], step) {
            match at(length) {
                _ if length - inked > line => break,
                seen if contrast(seen, ground) < depth / 2 => {}
                seen if contrast(seen, colour) < 2 * GRAIN && length - own < 2.0 * line => {
                    (own, inked) = (length, length)
                }
                _ => inked = length,
            }
        }
        // An outline is drawn half outside its bar.
        let length = (own + inked + step) / 2.0;
        Some(Column {
            across: [across, across + step],
            length: length.copysign(reach),
            colour,
            is_stacked: inked - own > 3.0 * line,
        })
    };
    let columns: Vec<Column> =
        places.filter_map(|across| ends.into_iter().find_map(|end| column(across, end - base))).collect();
    let found = of_one_width(joined(&columns, em), em)?;
    let covered: f32 = found.iter().map(Column::width).sum();
    let bar = |own: &Column| Bar {
        rect: bounds(&[point_on(axis, base, own.across[0]), point_on(axis, base + own.length, own.across[1])]),
        colour: own.colour,
    };
    (covered > MOST * columns.len() as f32 * step && !found.iter().any(|own| own.is_stacked))
        .then(|| found.iter().map(bar).collect())
}

/// Like strips make a bar, across any line that runs through it. Bars that only a line parts meet in its middle.
fn joined(columns: &[Column], em: f32) -> Vec<Column> {
    let line = THICKEST_LINE * em;
    let runs = columns.chunk_by(|a, b| b.across[0] - a.across[1] < 0.5 * a.width() && a.is_like(b, em));
    let whole = |run: &[Column]| {
        let lengths = || run.iter().map(|one| one.length);
        let length = median(lengths())?;
        let colour = usual(&Vec::from_iter(run.iter().map(|one| one.colour)));
        let is_level = 4 * lengths().filter(|own| (own - length).abs() > UNEVEN * em).count() < run.len();
        let across = [run[0].across[0], run[run.len() - 1].across[1]];
        Some(Column { across, length, colour, ..run[run.len() / 2] }).filter(|own| is_level && own.width() > line)
    };
    let mut found: Vec<Column> = Vec::new();
    for mut next in runs.filter_map(whole) {
        match found.last_mut().filter(|last| next.across[0] - last.across[1] < 1.5 * line) {
            Some(last) if (last.length - next.length).abs() < 1.5 * UNEVEN * em => last.across[1] = next.across[1],
            Some(last) => {
                next.across[0] = (last.across[1] + next.across[0]) / 2.0;
                last.across[1] = next.across[0];
                found.push(next);
            }
            None => found.push(next),
        }
    }
    found
}

/// Neighbours of one length are parted again.
fn of_one_width(mut found: Vec<Column>, em: f32) -> Option<Vec<Column>> {
    let width = median(found.iter().map(Column::width)).filter(|width| *width > NARROWEST * em && found.len() > 1)?;
    found.retain(|own| own.width() > 0.5 * width);
    let count =
        |own: &Column| Some((own.width() / width).round()).filter(|count| (own.width() / width - count).abs() < 0.2);
    let fitting = found.iter().filter(|own| count(own).is_some()).count();
    let parted = |own: &Column| {
        let (own, count) = (*own, count(own).unwrap_or(1.0));
        let side = move |at: u16| own.across[0] + f32::from(at) * own.width() / count;
        (0..count as u16).map(move |at| Column { across: [side(at), side(at + 1)], ..own })
    };
    (fitting as f32 >= MOST * found.len() as f32).then(|| found.iter().flat_map(parted).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a plot 200 wide and 100 high, whose grey at each place across and up is given.
    fn read(grey: impl Fn(usize, usize) -> Option<u8>) -> Option<Vec<[i32; 3]>> {
        let pixels = (0..400 * 200).map(|at| [grey(at % 400 / 2, 99 - at / 800).unwrap_or(255); 3]).collect();
        let picture = Picture { pixels, width: 400, corner: [0.0; 2], pixel: 0.5 };
        let sides = |bar: Bar| [bar.rect.left, bar.rect.right, bar.rect.height()].map(|own| own.round() as i32);
        Some(bars(&picture, 1, 100.0, Rect::new(0.0, 0.0, 200.0, 100.0), 10.0)?.into_iter().map(sides).collect())
    }

    #[test]
    fn bars_of_one_grey_are_told_apart_under_a_grid() {
        let heights = [0, 30, 60, 60, 0, 45, 20, 0, 0, 0];
        let found = read(|x, y| if x == 110 || y == 40 { Some(200) } else { (y < heights[x / 20]).then_some(60) });
        assert_eq!(found.unwrap(), [[20, 40, 30], [40, 60, 60], [60, 80, 60], [100, 120, 45], [120, 140, 20]]);
    }

    #[test]
    fn a_shaded_slope_and_stacked_bars_are_left_to_the_tracing() {
        assert_eq!(read(|x, y| (3 * y < x).then_some(150)), None);
        assert_eq!(read(|x, y| (x / 20 % 2 == 1 && y < 60).then_some(if y < 30 { 40 } else { 130 })), None);
    }
}
