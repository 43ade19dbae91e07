//! Panels: tinted or dark boxes that text is printed on. Each is made paper, with its text dark, so that it can be read.

use std::ops::Range;

use mathlift_symbols::{Rect, median};

use crate::blobs::{Blob, INK, blobs};
use crate::lighting::{histogram, percentile};
use crate::{Plane, text_lines, type_size};

/// The page is searched in this many cells along its longer side. Lines and type are thinner than a cell.
const CELLS: usize = 550;
const SMALLEST_CELL: usize = 4;
/// In cells, across and down: less than the smallest word needs.
const SMALLEST: (f32, f32) = (12.0, 5.0);
/// In steps of darkness: a tint differs from paper by the first, and text from its ground by the second.
const FAINTEST_TINT: u8 = 10;
const LEAST_CONTRAST: u8 = 60;
/// At least this share of a panel lies within so many steps of one tone, which no photograph does.
const PLAIN: (f32, usize) = (0.5, 16);
/// The share of a panel's width at which it has its usual height; the rest is corners.
const SQUARENESS: f32 = 0.75;
const FEWEST_LETTERS: usize = 5;
/// In pixels: the edge of a panel is blurred, and would be read as a line.
const RIM: isize = 2;

/// Gives the boxes of the panels, as they would be if they were level.
pub fn whiten(page: &mut Plane) -> Vec<Rect> {
    let cell = (page.width.max(page.height) / CELLS).max(SMALLEST_CELL);
    let paper = percentile(&histogram(page.pixels.iter().step_by(7).copied()), 0.3) as u8;
    let (mut found, mut palest) = (Vec::new(), palest_of_cells(page, cell));
    for least in [INK, paper.saturating_add(FAINTEST_TINT)] {
        let is_large = |area: &&Blob| area.rect.width() >= SMALLEST.0 && area.rect.height() >= SMALLEST.1;
        let before = found.len();
        for area in blobs(&palest, least).iter().filter(is_large) {
            // A shadow is a tint that runs off the page.
            let is_inside = area.rect.grown(1.0, 1.0).union(palest.extent()) == palest.extent();
            let paper = if paper < INK { paper } else { 0 };
            found.extend(Panel::of(area, cell).and_then(|panel| panel.whiten(page, paper, is_inside)));
        }
        if found.len() > before {
            palest = palest_of_cells(page, cell);
        }
    }
    found
}

/// The least darkness in each cell, after averaging pairs of pixels to calm the grain.
fn palest_of_cells(page: &Plane, cell: usize) -> Plane {
    let (width, height) = (page.width / cell, page.height / cell);
    let mut cells = Plane { width, height, pixels: vec![u8::MAX; width * height] };
    for y in 0..height * cell {
        let row = &mut cells.pixels[y / cell * width..][..width];
        for (palest, pixels) in row.iter_mut().zip(page.row(y).chunks_exact(cell)) {
            *palest = pixels.chunks_exact(2).map(|pair| pair[0].midpoint(pair[1])).fold(*palest, u8::min);
        }
    }
    cells
}

/// Lengths are in pixels.
struct Panel {
    rect: Rect,
    cell: usize,
    /// The rows that it has in each column of cells.
    spans: Vec<Range<usize>>,
    /// Its height, leaving skew aside.
    height: f32,
}

impl Panel {
    fn of(area: &Blob, cell: usize) -> Option<Panel> {
        let mut spans = vec![0..0; area.rect.width() as usize];
        for run in &area.runs {
            let (top, left) = (run.y as usize * cell, area.rect.left as usize);
            for span in &mut spans[run.start as usize - left..run.end as usize - left] {
                *span = if span.end == 0 { top } else { span.start }..top + cell;
            }
        }
        let height = median(spans.iter().map(|span| span.len() as f32))?;
        let usual =
            spans.iter().filter(|span| (span.len() as f32 - height).abs() <= 0.1 * height + cell as f32).count();
        let is_square = usual as f32 >= SQUARENESS * spans.len() as f32;
        is_square.then_some(Panel { rect: area.rect.scaled(cell as f32), cell, spans, height })
    }

    /// Its pixels, and those up to `reach` away. A negative reach leaves out its rim.
    fn pixels(&self, page: &Plane, reach: isize) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        let (left, limit, side) = (self.rect.left as usize, page.height, reach.unsigned_abs());
        let grown =
            move |span: Range<usize>| span.start.saturating_add_signed(-reach)..span.end.saturating_add_signed(reach);
        let columns = grown(left..self.rect.right as usize);
        (columns.start..columns.end.min(page.width)).flat_map(move |x| {
            let [first, last] = [x.saturating_sub(side), x + side].map(|x| x.saturating_sub(left) / self.cell);
            let near = self.spans[first.min(self.spans.len() - 1)..].iter().take(last + 1 - first).cloned();
            let joint = near.reduce(|a, b| match reach < 0 {
                true => a.start.max(b.start)..a.end.min(b.end),
                false => a.start.min(b.start)..a.end.max(b.end),
            });
            let rows = grown(joint.unwrap_or_default());
            (rows.start..rows.end.min(limit)).map(move |y| (x, y))
        })
    }

    /// Does nothing unless it is of one tone and holds text.
    fn whiten(&self, page: &mut Plane, paper: u8, may_be_tint: bool) -> Option<Rect> {
        let tones = histogram(self.pixels(page, 0).map(|(x, y)| page.row(y)[x]));
        let count = |range: Range<usize>| tones[range.start.min(256)..range.end.min(256)].iter().sum::<u64>() as f32;
        let (ground, contrast) = (percentile(&tones, 0.5), usize::from(LEAST_CONTRAST));
        let is_plain = count(ground.saturating_sub(PLAIN.1)..ground + PLAIN.1) >= PLAIN.0 * count(0..256);
        let is_reversed = count(0..ground.saturating_sub(contrast)) > count(ground + contrast..256);
        if !is_plain || ground < usize::from(paper.saturating_add(FAINTEST_TINT)) || !(is_reversed || may_be_tint) {
            return None;
        }
        let ink = if is_reversed { percentile(&tones, 0.01).min(ground.saturating_sub(contrast)) } else { 255 };
        let darkness = |tone: u8| ((f32::from(tone) - ground as f32) / (ink as f32 - ground as f32)).clamp(0.0, 1.0);

        let (left, top) = (self.rect.left as usize, self.rect.top as usize);
        let mut text = Plane::blank(self.rect.width() as usize, self.rect.height() as usize);
        for (x, y) in self.pixels(page, -RIM) {
            text.pixels[(y - top) * text.width + x - left] = (255.0 * darkness(page.row(y)[x])) as u8;
        }
        // Letters may be nearly as tall as the panel, which those of a page are not.
        let room = text.extent().grown(4.0 * self.height, 0.0);
        let marks = blobs(&text, if is_reversed { INK } else { INK / 2 });
        // The holes of black shapes are not text, but the scattered numbers of a tinted table are.
        let has_letters = type_size::letters(&marks, room).is_some_and(|(letters, _)| letters.len() >= FEWEST_LETTERS);
        if !(has_letters && (!is_reversed || text_lines::is_text(&marks, room))) {
            return None;
        }
        let on_paper = |darkness: f32| paper + (darkness * f32::from(255 - paper)) as u8;
        for (x, y) in self.pixels(page, self.cell as isize + RIM) {
            let pixel = &mut page.pixels[y * page.width + x];
            // The paper round a dark panel would turn black.
            *pixel = if is_reversed { paper } else { on_paper(darkness(*pixel)) };
        }
        for (x, y) in self.pixels(page, 0).filter(|_| is_reversed) {
            page.pixels[y * page.width + x] = on_paper(f32::from(text.row(y - top)[x - left]) / 255.0);
        }
        Some(Rect::centred(self.rect.centre_x(), self.rect.centre_y(), self.rect.width(), self.height))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_page::{letters, page, paint};

    const PANEL: Rect = Rect { left: 100.0, top: 100.0, right: 400.0, bottom: 148.0 };

    fn with_panel(ground: u8, text: u8, count: usize) -> Plane {
        let mut page = page(&[]);
        paint(&mut page, PANEL, ground);
        letters(count, 120.0, 116.0).into_iter().for_each(|letter| paint(&mut page, letter, text));
        page
    }

    #[test]
    fn text_on_a_dark_or_tinted_panel_becomes_black_on_white() {
        for (ground, text) in [(255, 0), (140, 0), (140, 255), (40, 255)] {
            let mut read = with_panel(ground, text, 12);
            assert_eq!(whiten(&mut read), [PANEL], "{text} on {ground}");
            assert!(read == page(&letters(12, 120.0, 116.0)), "{text} on {ground}");
        }
    }

    #[test]
    fn a_dark_shape_without_text_is_left_alone() {
        let mut read = with_panel(255, 0, 2);
        assert_eq!(whiten(&mut read), []);
        assert!(read == with_panel(255, 0, 2));
    }
}
