//! Tables that are ruled all through. The rules alone give the cells, so these may be empty or hold several lines.

use std::ops::Range;

use mathlift_document::{Block, Cell, Table};
use mathlift_formula::Item;
use mathlift_symbols::{Face, Glyph, RULE, Rect, Sheet, box_index, median};

use super::cells::is_numeric;
use super::draft::{Found, resize_scripts};
use super::rules::is_stroke_of;
use crate::figures::figure;
use crate::inlines::inlines;
use crate::line::{Line, items_of};
use crate::original::Original;

/// Rules nearer than this many ems meet, and parallel ones that are nearer than `DOUBLE` are one.
const SLACK: f32 = 0.18;
const DOUBLE: f32 = 0.55;
const OVERSHOOT: f32 = 0.8;
/// A rule that is further off, in ems, is not of the same table.
const FARTHEST_RULE: f32 = 2.2;
const SURE_GLYPH: f32 = 0.7;
/// More squares are graph paper.
const MOST_SQUARES: usize = 1200;

/// Rules that cross or meet, both level and upright.
pub struct Lattice {
    pub rect: Rect,
    rules: Vec<Rect>,
    /// The edges of its columns and of its rows.
    xs: Vec<f32>,
    ys: Vec<f32>,
    em: f32,
}

pub enum Verdict {
    Table(Found),
    /// Graph paper, or the frame of a chart.
    Drawing,
    /// Its rules do not show all its cells.
    Open,
}

struct Room<'a> {
    rows: Range<usize>,
    columns: Range<usize>,
    rect: Rect,
    glyphs: Vec<&'a Glyph>,
}

fn is_level(rule: &Rect) -> bool {
    rule.width() > rule.height()
}

pub fn lattices(lines: &[Rect], em: f32) -> Vec<Lattice> {
    let lattice = |group: Vec<usize>| {
        let rules: Vec<Rect> = group.into_iter().map(|at| lines[at]).collect();
        let rect = Rect::around(rules.iter().copied())?;
        let edges = |ends: [f32; 2], own: &mut dyn Iterator<Item = f32>| {
            let mut edges: Vec<f32> = own.collect();
            // Where a side is open, the rules across it mark its place. They may also overshoot a little.
            let open_ends: Vec<f32> =
                ends.into_iter().filter(|end| edges.iter().all(|edge| (edge - end).abs() > OVERSHOOT * em)).collect();
            edges.extend(open_ends);
            edges.sort_by(f32::total_cmp);
            edges.dedup_by(|edge, last| *edge - *last < DOUBLE * em);
            edges
        };
        let xs = edges(
            [rect.left, rect.right],
            &mut rules.iter().filter(|rule| !is_level(rule)).map(|rule| rule.centre_x()),
        );
        let ys =
            edges([rect.top, rect.bottom], &mut rules.iter().filter(|rule| is_level(rule)).map(|rule| rule.centre_y()));
        (xs.len() > 2 && ys.len() > 2).then_some(Lattice { rect, rules, xs, ys, em })
    };
    let meet = |a: Rect, b: Rect| {
        let is_double = is_level(&a) && is_level(&b) && a.overlap_x(b) > 0.9 * a.width().max(b.width());
        is_double || a.overlap_x(b).min(a.overlap_y(b)) > -SLACK * em
    };
    box_index::groups(lines, 0.7 * DOUBLE * em, |a, b| meet(lines[a], lines[b]))
        .into_iter()
        .filter_map(lattice)
        .collect()
}

impl Lattice {
    fn area(&self, rows: &Range<usize>, columns: &Range<usize>) -> Rect {
        Rect::new(self.xs[columns.start], self.ys[rows.start], self.xs[columns.end], self.ys[rows.end])
    }

    /// Whether rules run along most of `edge`, which has no width or no height.
    fn is_ruled(&self, edge: Rect) -> bool {
        let near = edge.grown(DOUBLE * self.em, DOUBLE * self.em);
        let along = |rule: &Rect| match (is_level(&edge), is_level(rule)) {
            (true, true) if near.overlap_y(*rule) > 0.0 => rule.overlap_x(edge).max(0.0),
            (false, false) if near.overlap_x(*rule) > 0.0 => rule.overlap_y(edge).max(0.0),
            _ => 0.0,
        };
        self.rules.iter().map(along).sum::<f32>() > 0.6 * edge.length()
    }

    /// The boxes that the rules close, from the top left. There are none if any is not a rectangle.
    fn rooms<'a>(&self) -> Option<Vec<Room<'a>>> {
        let (height, width) = (self.ys.len() - 1, self.xs.len() - 1);
        let has_wall = |row: usize, column: usize| self.is_ruled(self.area(&(row..row + 1), &(column..column)));
        let has_floor = |row: usize, column: usize| self.is_ruled(self.area(&(row..row), &(column..column + 1)));
        let (mut rooms, mut is_taken) = (Vec::new(), vec![false; width * height]);
        for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
            if is_taken[row * width + column] {
                continue;
            }
            let columns = column..(column + 1..width).find(|&next| has_wall(row, next)).unwrap_or(width);
            let rows = row..(row + 1..height).find(|&next| has_floor(next, column)).unwrap_or(height);
            for (inner_row, inner) in rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column))) {
                let is_divided =
                    (inner > column && has_wall(inner_row, inner)) || (inner_row > row && has_floor(inner_row, inner));
                if is_divided || std::mem::replace(&mut is_taken[inner_row * width + inner], true) {
                    return None;
                }
            }
            rooms.push(Room { rect: self.area(&rows, &columns), rows, columns, glyphs: Vec::new() });
        }
        Some(rooms)
    }

    /// Whether its table goes on past a small gap in its uprights, or to a like rule beyond a row of type.
    fn is_part_of_more(&self, glyphs: &[&Glyph], lines: &[Rect]) -> bool {
        let goes_on_to = |rule: &Rect| {
            let (top, bottom) = (rule.bottom.min(self.rect.bottom), rule.top.max(self.rect.top));
            let between = Rect { top, bottom, ..self.rect };
            (rule.left - self.rect.left).abs().max((rule.right - self.rect.right).abs()) < DOUBLE * self.em
                && (0.0..FARTHEST_RULE * self.em).contains(&-rule.overlap_y(self.rect))
                && glyphs.iter().any(|glyph| between.holds_centre_of(glyph.rect))
        };
        let is_in_line = |line: &Rect| {
            let goes_on = |own: &Rect| {
                !is_level(own) && own.overlap_x(*line) > 0.0 && (0.0..DOUBLE * self.em).contains(&-own.overlap_y(*line))
            };
            !is_level(line) && !self.rect.holds_centre_of(*line) && self.rules.iter().any(goes_on)
        };
        lines.iter().any(|line| goes_on_to(line) || is_in_line(line))
    }

    /// Whether its level rules only stick out past its last column.
    fn overshoots(&self, rooms: &[Room]) -> bool {
        let (height, width) = (self.ys.len() - 1, self.xs.len() - 1);
        !self.is_ruled(self.area(&(0..height), &(width..width)))
            && rooms.iter().all(|room| room.columns.start + 1 < width || room.glyphs.is_empty())
    }

    pub fn read(&self, glyphs: &[&Glyph], sheet: &Sheet, original: &dyn Original) -> Verdict {
        let (em, squares) = (self.em, (self.xs.len() - 1) * (self.ys.len() - 1));
        if squares > MOST_SQUARES {
            return Verdict::Drawing;
        }
        let own = glyphs
            .iter()
            .filter(|glyph| self.rect.holds_centre_of(glyph.rect) && !is_stroke_of(glyph, &self.rules, em));
        // In a scan, the shadows and corners of rules are read as unsure glyphs.
        let is_on_rule = |glyph: &Glyph| {
            self.rules.iter().any(|rule| rule.grown(0.04 * em, 0.04 * em).shared_area(glyph.rect) > 0.0)
        };
        let own = own.filter(|glyph| glyph.certainty > SURE_GLYPH || !is_on_rule(glyph));
        let mut own: Vec<Glyph> = own.map(|&glyph| glyph.clone()).collect();
        let size =
            median(own.iter().filter(|glyph| glyph.character.is_alphanumeric()).map(|glyph| glyph.size)).unwrap_or(em);
        resize_scripts(&mut own, size, em);
        let Some(mut rooms) = self.rooms() else {
            let letters = own.iter().filter(|glyph| glyph.character.is_alphanumeric()).count();
            return if 2 * letters < squares { Verdict::Drawing } else { Verdict::Open };
        };
        let mut astride = 0;
        for glyph in &own {
            if let Some(room) = rooms.iter_mut().find(|room| room.rect.holds_centre_of(glyph.rect)) {
                astride +=
                    usize::from(glyph.character != RULE && room.rect.shared_area(glyph.rect) < 0.8 * glyph.rect.area());
                room.glyphs.push(glyph);
            }
        }
        // The rules themselves are a drawing too.
        let is_picture = |drawing: &Rect| {
            drawing.width().min(drawing.height()) > em
                && self.rect.shared_area(*drawing) > 0.5 * drawing.area()
                && drawing.likeness(self.rect) < 0.8
        };
        let is_tint = |drawing: &Rect| {
            let is_on = |edges: &[f32], at: f32| edges.iter().any(|edge| (edge - at).abs() < 0.3 * em);
            is_on(&self.xs, drawing.left)
                && is_on(&self.xs, drawing.right)
                && is_on(&self.ys, drawing.top)
                && is_on(&self.ys, drawing.bottom)
        };
        let pictures: Vec<Rect> =
            sheet.drawings.iter().copied().filter(|drawing| is_picture(drawing) && !is_tint(drawing)).collect();
        let has_curve = pictures
            .iter()
            .any(|picture| rooms.iter().all(|room| room.rect.shared_area(*picture) < 0.9 * picture.area()));
        let is_filled = |room: &Room| room.glyphs.iter().any(|glyph| glyph.character.is_alphanumeric());
        let is_headed = |edge: fn(&Room) -> bool| {
            let (filled, all) = (
                rooms.iter().filter(|room| edge(room) && is_filled(room)).count(),
                rooms.iter().filter(|room| edge(room)).count(),
            );
            filled > 1 && 3 * filled >= 2 * (all - 1)
        };
        let has_heads = is_headed(|room| room.rows.start == 0) || is_headed(|room| room.columns.start == 0);
        let filled = rooms.iter().filter(|room| is_filled(room)).count();
        if rooms.len() > 8 && ((has_curve && 2 * filled < rooms.len()) || (!has_heads && 3 * filled < rooms.len())) {
            return Verdict::Drawing;
        }
        let is_large =
            self.rect.area() > 1000.0 * em * em && rooms.iter().any(|room| room.rect.area() > 0.6 * self.rect.area());
        let is_misfit =
            10 * astride > own.len() || self.overshoots(&rooms) || self.is_part_of_more(glyphs, &sheet.lines);
        if has_curve || !has_heads || is_large || is_misfit {
            return Verdict::Open;
        }

        let read = |room: &Room| {
            let picture = Rect::around(pictures.iter().copied().filter(|picture| room.rect.holds_centre_of(*picture)));
            let (lettering, text): (Vec<&Glyph>, Vec<&Glyph>) = room.glyphs.iter().partition(|glyph| {
                picture.is_some_and(|picture| picture.grown(em, 0.5 * em).holds_centre_of(glyph.rect))
            });
            let rect = Rect::around(picture.into_iter().chain(lettering.iter().map(|glyph| glyph.rect)));
            (
                Line::all_of(text, size).0,
                rect.map(|rect| Block::from(figure(rect, &Line::all_of(lettering, size).0, size, original))),
            )
        };
        let contents: Vec<(Vec<Line>, Option<Block>)> = rooms.iter().map(read).collect();
        if (0..self.ys.len()).any(|row| {
            holds_several_rows(
                rooms
                    .iter()
                    .zip(&contents)
                    .filter(|(room, _)| room.rows.start == row)
                    .map(|(_, (lines, _))| &lines[..])
                    .collect(),
            )
        }) {
            return Verdict::Open;
        }
        let contents = contents.into_iter().map(|(lines, picture)| (items_of(lines), picture)).collect();
        Verdict::Table(Found { rect: self.rect, table: self.table(&rooms, contents, original) })
    }

    fn table(&self, rooms: &[Room], contents: Vec<(Vec<Item>, Option<Block>)>, original: &dyn Original) -> Table {
        let numeric_share = |test: &dyn Fn(&Room) -> bool| {
            let cells = || rooms.iter().zip(&contents).filter(|(room, (items, _))| test(room) && !items.is_empty());
            cells().filter(|(_, (items, _))| is_numeric(items)).count() as f32 / cells().count().max(1) as f32
        };
        let is_bold = |test: &dyn Fn(&Room) -> bool| {
            let items = rooms.iter().zip(&contents).filter(|(room, _)| test(room)).flat_map(|(_, (items, _))| items);
            items.filter(|item| item.is_letter() || item.is_digit()).all(|item| item.face().is_some_and(Face::is_bold))
        };
        let is_top = |room: &Room| room.rows.start == 0 && room.columns.start > 0;
        let has_top = numeric_share(&is_top) < 0.5 || is_bold(&is_top);
        // A heading over several columns has theirs under it.
        let tiers = rooms
            .iter()
            .filter(|room| room.rows.start == 0)
            .map(|room| room.rows.end + usize::from(room.columns.len() > 1 && room.columns.start > 0));
        let header_rows = if has_top { tiers.max().unwrap_or(1).min(self.ys.len() - 2) } else { 0 };
        let is_stub = |room: &Room| room.columns.start == 0 && room.rows.start >= header_rows;
        let is_data = |room: &Room| room.columns.start > 0 && room.rows.start >= header_rows;
        let has_stub = is_bold(&is_stub) || (numeric_share(&is_stub) < 0.5 && numeric_share(&is_data) > 0.5);

        let mut rows: Vec<Vec<Cell>> = vec![Vec::new(); self.ys.len() - 1];
        for (room, (items, picture)) in rooms.iter().zip(contents) {
            rows[room.rows.start].push(Cell {
                is_header: !items.is_empty() && (room.rows.start < header_rows || (has_stub && is_stub(room))),
                columns: room.columns.len() as u16,
                rows: room.rows.len() as u16,
                content: inlines(&items, original),
                blocks: picture.into_iter().collect(),
            });
        }
        Table { caption: Vec::new(), rows }
    }
}

/// Whether the cells between two rules are columns of entries, and not each one entry that runs over several lines.
fn holds_several_rows(cells: Vec<&[Line]>) -> bool {
    let is_entry = |line: &Line| is_numeric(&line.items) || line.math_share() > 0.5;
    let is_stack = |lines: &[Line]| lines.len() > 1 && lines.iter().filter(|line| is_entry(line)).count() > 1;
    let has_gutter = |lines: &[Line]| {
        lines.iter().any(|line| line.items.windows(2).any(|pair| pair[0].gap_to(&pair[1]) > 0.9 && is_entry(line)))
    };
    let least = cells.iter().map(|lines| lines.len()).min().unwrap_or(0);
    let has_tall_neighbour = cells.iter().filter(|lines| lines.len() > 1).count() > 1;
    cells.iter().any(|lines| has_gutter(lines) || (is_stack(lines) && (has_tall_neighbour || lines.len() > 3)))
        || (least > 2 && cells.iter().all(|lines| lines.len() == least))
}
