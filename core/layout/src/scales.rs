//! A chart may be drawn too faintly to be found, or be only a box. The numbers along its two sides still tell where it is.

use mathlift_symbols::{BoxIndex, Glyph, Rect, Sheet, box_index};

/// A scale has at least so many numbers, and a page with more than the second figure is a table.
const FEWEST: usize = 3;
const MOST_NUMBERS: usize = 400;
/// In ems: the widest blank within a number, how far numbers may be out of line, and the steps from one to the next.
const WIDEST_BLANK: f32 = 0.3;
const OUT_OF_LINE: f32 = 0.4;
const STEPS: std::ops::Range<f32> = 1.0..9.0;
/// As a share of the first, how much the steps of one scale differ.
const UNEVEN: f32 = 0.15;
/// In ems: the least side of a chart, and how far under its lowest upright number the level ones stand.
const SMALLEST: f32 = 5.0;
const DROPS: std::ops::Range<f32> = 0.4..2.2;
/// The share of a chart that the letters of its key and labels may fill.
const MOST_LETTERED: f32 = 0.03;
/// Dashes and markers are read as letters and digits too, but less surely than this.
const SURE: f32 = 0.8;

#[derive(Clone, Copy)]
struct Number {
    rect: Rect,
    value: f32,
}

/// Round each chart that has numbers rising up its left side and along its foot.
pub fn charts(sheet: &Sheet) -> Vec<Rect> {
    let (mut numbers, em) = (numbers(sheet), sheet.em);
    if numbers.len() > MOST_NUMBERS {
        return Vec::new();
    }
    let rows = scales(&mut numbers, |rect| (rect.centre_x(), rect.centre_y()), em);
    let columns = scales(&mut numbers, |rect| (-rect.centre_y(), rect.right), em);
    let digits = BoxIndex::of(numbers.iter().map(|number| number.rect));
    let is_text = |plot: Rect| {
        let inside = sheet.glyphs.iter().filter(|glyph| {
            glyph.character.is_alphanumeric() && glyph.certainty > SURE && plot.holds_centre_of(glyph.rect)
        });
        inside.map(|glyph| glyph.rect.area()).sum::<f32>() > MOST_LETTERED * plot.area()
    };
    let chart = |column: &[Rect], row: &[Rect]| {
        let (side, foot) = (Rect::around(column.iter().copied())?, Rect::around(row.iter().copied())?);
        let (rise, step) = (column[0].centre_y() - column[1].centre_y(), row[1].centre_x() - row[0].centre_x());
        // The numbers at the corner may have run together.
        let is_corner = (DROPS.start * em..DROPS.end * em + rise).contains(&(foot.centre_y() - column[0].centre_y()))
            && (-em..em + 2.0 * step).contains(&(row[0].centre_x() - side.right));
        let plot = Rect::new(side.right, side.top, foot.right, foot.top);
        let is_table = digits.meeting(plot.grown(-em, -em)).len() >= column.len();
        (is_corner && plot.width().min(plot.height()) > SMALLEST * em && !is_table && !is_text(plot)).then(|| {
            let axes = sheet.lines.iter().filter(|line| line.shared_area(plot.grown(em, em)) > 0.6 * line.area());
            axes.fold(side.union(foot), |chart, axis| chart.union(*axis))
        })
    };
    columns.iter().filter_map(|column| rows.iter().find_map(|row| chart(column, row))).collect()
}

fn numbers(sheet: &Sheet) -> Vec<Number> {
    let is_numeral = |glyph: &&Glyph| {
        (glyph.character.is_ascii_digit() && glyph.certainty > SURE) || "−-.,".contains(glyph.character)
    };
    let mut glyphs: Vec<&Glyph> = sheet.glyphs.iter().filter(is_numeral).collect();
    glyphs.sort_by(|a, b| a.rect.left.total_cmp(&b.rect.left));
    let (boxes, reach) = (Vec::from_iter(glyphs.iter().map(|glyph| glyph.rect)), WIDEST_BLANK * sheet.em);
    let number = |mut members: Vec<usize>| {
        members.sort_unstable();
        let signs = members.iter().map(|&at| glyphs[at].character).filter(|sign| *sign != ',');
        let value = signs.map(|sign| if sign == '−' { '-' } else { sign }).collect::<String>();
        // A tick may have been read as a dash.
        members.truncate(members.len() - value.len() + value.trim_end_matches('-').len());
        let value = value.trim_end_matches('-').parse().ok()?;
        Some(Number { rect: Rect::around(members.iter().map(|&at| boxes[at]))?, value })
    };
    let are_joined = |a: usize, b: usize| boxes[a].overlap_y(boxes[b]) > 0.0;
    box_index::groups(&boxes, reach, are_joined).into_iter().filter_map(number).collect()
}

/// The runs of evenly spaced and rising numbers. `place` gives a box's position along a scale, and across it.
fn scales(numbers: &mut [Number], place: impl Fn(Rect) -> (f32, f32), em: f32) -> Vec<Vec<Rect>> {
    numbers.sort_by(|a, b| place(a.rect).0.total_cmp(&place(b.rect).0));
    let next = |at: usize| {
        let is_in_line =
            |&other: &usize| (place(numbers[other].rect).1 - place(numbers[at].rect).1).abs() < OUT_OF_LINE * em;
        let other =
            (at + 1..numbers.len()).find(is_in_line).filter(|&other| numbers[other].value > numbers[at].value)?;
        Some((other, place(numbers[other].rect).0 - place(numbers[at].rect).0))
    };
    let (mut scales, mut is_inside) = (Vec::new(), vec![false; numbers.len()]);
    for first in 0..numbers.len() {
        let Some((_, step)) = next(first).filter(|(_, step)| !is_inside[first] && STEPS.contains(&(step / em))) else {
            continue;
        };
        let even = |&at: &usize| next(at).filter(|(_, own)| (own - step).abs() < UNEVEN * step).map(|(other, _)| other);
        let members: Vec<usize> = std::iter::successors(Some(first), even).collect();
        let is_regular = |three: &[usize]| {
            let [a, b, c] = [0, 1, 2].map(|at| numbers[three[at]].value);
            (a + c - 2.0 * b).abs() < 0.01 * (c - a) || a * c == b * b
        };
        if members.len() >= FEWEST && members.windows(FEWEST).any(is_regular) {
            members.iter().for_each(|&at| is_inside[at] = true);
            scales.push(members.into_iter().map(|at| numbers[at].rect).collect());
        }
    }
    scales
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(digits: impl Iterator<Item = (u32, f32, f32)>) -> Vec<Rect> {
        let glyph = |(digit, x, y)| {
            Glyph::sure(char::from_digit(digit, 10).unwrap(), Rect::new(x, y - 7.0, x + 5.0, y), y, 10.0)
        };
        charts(&Sheet { glyphs: digits.map(glyph).collect(), em: 10.0, ..Sheet::default() })
    }

    #[test]
    fn two_scales_that_meet_are_a_chart_unless_numbers_fill_it() {
        let side = (0..5).map(|at| (at, 100.0, 300.0 - 30.0 * at as f32));
        let foot = (0..5).map(|at| (at, 110.0 + 40.0 * at as f32, 312.0));
        assert_eq!(found(side.clone().chain(foot.clone())), [Rect::new(100.0, 173.0, 275.0, 312.0)]);
        let cells = side.clone().flat_map(|(_, _, y)| [(7, 150.0, y), (3, 190.0, y)]);
        assert_eq!(found(side.chain(foot).chain(cells)), []);
    }
}
