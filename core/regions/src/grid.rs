//! A coarse raster of the paper, on which any number of boxes are compared in time linear in that number.

use std::collections::VecDeque;
use std::ops::Range;

use mathlift_symbols::Rect;

/// In ems. Strokes in cells that touch are taken as one shape.
const CELL: f32 = 0.4;
const MOST_CELLS_ACROSS: f32 = 300.0;

/// The way from one box to another, across and down.
pub fn gap(a: Rect, b: Rect) -> f32 {
    (-a.overlap_x(b)).max(0.0) + (-a.overlap_y(b)).max(0.0)
}

#[derive(Clone, Copy)]
pub struct Grid {
    paper: Rect,
    cell: f32,
    columns: usize,
    rows: usize,
}

/// For each corner of a cell, the sum of what lies above and left of it.
pub struct Sums(Grid, Vec<f32>);

/// A number for some of the cells.
pub struct Patches(Grid, Vec<Option<u32>>);

impl Grid {
    pub fn over(paper: Rect, em: f32) -> Grid {
        let cell = (CELL * em).max(paper.length() / MOST_CELLS_ACROSS).max(f32::MIN_POSITIVE);
        let count = |length: f32| (length / cell).min(MOST_CELLS_ACROSS) as usize + 1;
        Grid { paper, cell, columns: count(paper.width()), rows: count(paper.height()) }
    }

    fn cell_at(&self, x: f32, y: f32) -> (usize, usize) {
        let along = |offset: f32, count: usize| ((offset / self.cell) as usize).min(count - 1);
        (along(x - self.paper.left, self.columns), along(y - self.paper.top, self.rows))
    }

    fn spans(&self, rect: Rect) -> (Range<usize>, Range<usize>) {
        let ((left, top), (right, bottom)) = (self.cell_at(rect.left, rect.top), self.cell_at(rect.right, rect.bottom));
        (left..right.max(left) + 1, top..bottom.max(top) + 1)
    }

    fn index_of(&self, rect: Rect) -> usize {
        let (column, row) = self.cell_at(rect.centre_x(), rect.centre_y());
        row * self.columns + column
    }

    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let (column, row, columns) = (at % self.columns, at / self.columns, self.columns);
        let sides = [column > 0, column + 1 < columns, row > 0, row + 1 < self.rows];
        sides
            .into_iter()
            .zip([-1, 1, -(columns as isize), columns as isize])
            .filter(|(is_on_paper, _)| *is_on_paper)
            .map(move |(_, step)| at.wrapping_add_signed(step))
    }

    fn accumulated(self, mut corners: Vec<f32>) -> Sums {
        let width = self.columns + 1;
        for row in 0..=self.rows {
            let mut along = 0.0;
            for at in row * width..(row + 1) * width {
                along += corners[at];
                corners[at] = along + if row > 0 { corners[at - width] } else { 0.0 };
            }
        }
        Sums(self, corners)
    }

    /// Each amount lies at the centre of its box.
    pub fn sums(self, amounts: impl Iterator<Item = (Rect, f32)>) -> Sums {
        let mut corners = vec![0.0; (self.columns + 1) * (self.rows + 1)];
        for (rect, amount) in amounts {
            let (column, row) = self.cell_at(rect.centre_x(), rect.centre_y());
            corners[(row + 1) * (self.columns + 1) + column + 1] += amount;
        }
        self.accumulated(corners)
    }

    /// Numbers each connected patch that the boxes cover.
    pub fn patches(self, boxes: &[Rect]) -> Patches {
        let width = self.columns + 1;
        let mut corners = vec![0.0; width * (self.rows + 1)];
        for (columns, rows) in boxes.iter().map(|&rect| self.spans(rect)) {
            for (row, sign) in [(rows.start, 1.0), (rows.end, -1.0)] {
                corners[row * width + columns.start] += sign;
                corners[row * width + columns.end] -= sign;
            }
        }
        let Sums(_, cover) = self.accumulated(corners);
        let is_covered = |at: usize| cover[at + at / self.columns] > 0.5;
        let mut cells = vec![None; self.columns * self.rows];
        for start in (0..cells.len()).filter(|&start| is_covered(start)) {
            let mut waiting = vec![start];
            while let Some(at) = waiting.pop() {
                if cells[at].is_none() && is_covered(at) {
                    cells[at] = Some(start as u32);
                    waiting.extend(self.neighbours(at));
                }
            }
        }
        Patches(self, cells)
    }

    /// Gives every cell the number of the nearest of the boxes. Of those that overlap, the last counts.
    pub fn nearest(self, boxes: impl Iterator<Item = (usize, Rect)>) -> Patches {
        let mut cells = vec![None; self.columns * self.rows];
        for (number, rect) in boxes {
            let (columns, rows) = self.spans(rect);
            rows.for_each(|row| cells[row * self.columns..][columns.clone()].fill(Some(number as u32)));
        }
        let mut waiting: VecDeque<usize> = (0..cells.len()).filter(|&at| cells[at].is_some()).collect();
        while let Some(at) = waiting.pop_front() {
            for next in self.neighbours(at) {
                if cells[next].is_none() {
                    cells[next] = cells[at];
                    waiting.push_back(next);
                }
            }
        }
        Patches(self, cells)
    }
}

impl Sums {
    pub fn within(&self, rect: Rect) -> f32 {
        let (columns, rows) = self.0.spans(rect);
        let corner = |column: usize, row: usize| self.1[row * (self.0.columns + 1) + column];
        let total = corner(columns.end, rows.end) - corner(columns.start, rows.end) - corner(columns.end, rows.start)
            + corner(columns.start, rows.start);
        total.max(0.0)
    }
}

impl Patches {
    /// The number at the centre of a box.
    pub fn at(&self, rect: Rect) -> Option<usize> {
        self.1[self.0.index_of(rect)].map(|number| number as usize)
    }
}
