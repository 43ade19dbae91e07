//! Finds a table's rows, and which of them each fragment spans.

use std::ops::Range;

use mathlift_symbols::median;

use super::draft::Draft;
use super::fragments::Fragment;

pub struct Placed<'a> {
    /// One for each of its lines.
    pub fragments: Vec<&'a Fragment<'a>>,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// A row, by the baselines of its first and last lines.
pub type Row = (f32, f32);

pub struct Layout<'a> {
    pub cells: Vec<Placed<'a>>,
    pub rows: Vec<Row>,
}

impl Draft<'_> {
    /// Whether a rule runs between two baselines over the middle of a column.
    pub(super) fn is_ruled(&self, above: f32, below: f32, column: usize) -> bool {
        let x = (self.columns[column].0 + self.columns[column].1) / 2.0;
        self.rules.level.iter().any(|rule| {
            (above..below - 0.3 * self.em).contains(&rule.centre_y()) && (rule.left..rule.right).contains(&x)
        })
    }

    fn line_at(&self, baseline: f32) -> impl Iterator<Item = &Fragment<'_>> {
        self.fragments.iter().filter(move |fragment| (fragment.baseline - baseline).abs() < 0.3 * self.em)
    }
}

pub fn place<'a>(draft: &'a Draft<'a>) -> Layout<'a> {
    let rows = joined(baselines(draft), draft);
    let distance = |row: &Row, y: f32| (row.0 - y).max(y - row.1).max(0.0);
    let mut cells: Vec<Placed> = Vec::new();
    // Those on a row go first, and those between two take what is left.
    let (on_rows, between): (Vec<&Fragment>, Vec<&Fragment>) = draft
        .fragments
        .iter()
        .partition(|fragment| rows.iter().any(|row| distance(row, fragment.baseline) < 0.3 * draft.em));
    for fragment in on_rows.into_iter().chain(between) {
        let holder = |row: usize, cells: &[Placed]| {
            cells.iter().position(|cell| {
                cell.rows.start == row
                    && cell.columns.start < fragment.columns.end
                    && fragment.columns.start < cell.columns.end
            })
        };
        let cost = |&row: &usize| {
            let (y, own) = (fragment.baseline, rows[row]);
            let is_cut_off = draft.is_ruled(own.1.min(y), own.0.max(y), fragment.columns.start);
            let miss = distance(&own, y) / draft.em;
            miss + 5.0 * f32::from(is_cut_off) + if miss > 0.3 && holder(row, &cells).is_some() { 0.5 } else { 0.0 }
        };
        let Some(row) = (0..rows.len()).min_by(|a, b| cost(a).total_cmp(&cost(b))) else { continue };
        match holder(row, &cells) {
            Some(cell) => cells[cell].fragments.push(fragment),
            None => {
                cells.push(Placed { fragments: vec![fragment], rows: row..row + 1, columns: fragment.columns.clone() })
            }
        }
    }
    cells.sort_by_key(|cell| (cell.rows.start, cell.columns.start));
    for at in 0..cells.len() {
        cells[at].fragments.sort_by_key(|fragment| fragment.line);
        cells[at].rows = spanned(&cells[at], &cells, &rows, draft);
    }
    cells.sort_by_key(|cell| (cell.rows.start, cell.columns.start));
    Layout { cells, rows }
}

/// The baselines of the lines that are rows. A line midway between two is that of cells which span them.
fn baselines(draft: &Draft) -> Vec<f32> {
    let mut lines: Vec<&[Fragment]> = draft.fragments.chunk_by(|a, b| a.line == b.line).collect();
    let steps = (0..draft.columns.len()).flat_map(|column| {
        let own: Vec<f32> = draft
            .fragments
            .iter()
            .filter(|fragment| fragment.columns.contains(&column))
            .map(|fragment| fragment.baseline)
            .collect();
        own.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>()
    });
    let pitch = median(steps).unwrap_or(1.2 * draft.em).min(2.2 * draft.em);
    // Cells that span rows are mostly at the left, so a line that reaches further right is surer.
    lines.sort_by_key(|line| {
        std::cmp::Reverse(
            line.iter().map(|fragment| fragment.columns.len() * (8 + fragment.columns.start.min(3))).sum::<usize>(),
        )
    });
    // A heading over several columns and the headings under it are two rows, whatever stands midway beside them.
    let is_over = |upper: &[Fragment], lower: &[Fragment]| {
        let parts =
            |fragment: &Fragment| lower.iter().filter(|other| fragment.columns.contains(&other.columns.start)).count();
        let is_ruled = |column: usize| draft.is_ruled(upper[0].baseline, lower[0].baseline, column);
        let is_ruled_off =
            |fragment: &Fragment| parts(fragment) > 0 && is_ruled(fragment.columns.start) && !is_ruled(0);
        (0.5 * pitch..1.7 * pitch).contains(&(lower[0].baseline - upper[0].baseline))
            && upper.iter().any(|fragment| parts(fragment) > 1 || is_ruled_off(fragment))
    };
    let is_tier = |line: &[Fragment]| lines.iter().any(|other| is_over(line, other) || is_over(other, line));
    let (tiers, others): (Vec<&[Fragment]>, Vec<&[Fragment]>) = lines.iter().partition(|line| is_tier(line));
    let mut found: Vec<(f32, &[Fragment])> = Vec::new();
    for line in tiers.into_iter().chain(others) {
        let shares_column = |other: &[Fragment]| {
            line.iter()
                .any(|own| other.iter().any(|other| own.columns.clone().any(|column| other.columns.contains(&column))))
        };
        let is_clear = |&(baseline, other): &(f32, &[Fragment])| {
            (baseline - line[0].baseline).abs() > if shares_column(other) { 0.5 } else { 0.8 } * pitch
        };
        if found.iter().all(is_clear) {
            found.push((line[0].baseline, line));
        }
    }
    let mut found: Vec<f32> = found.into_iter().map(|(baseline, _)| baseline).collect();
    found.sort_by(f32::total_cmp);
    found
}

/// Lines over which the text of cells runs on make one row.
fn joined(baselines: Vec<f32>, draft: &Draft) -> Vec<Row> {
    let is_ruled = |pair: &[f32]| (0..draft.columns.len()).any(|column| draft.is_ruled(pair[0], pair[1], column));
    let ruled = baselines.windows(2).filter(|pair| is_ruled(pair)).count();
    let is_every_row_ruled = ruled >= 3 && 5 * ruled >= 2 * baselines.len();
    let mut rows: Vec<Row> = Vec::new();
    for baseline in baselines {
        let runs_on = |row: &&mut Row| {
            let (line, above): (Vec<&Fragment>, Vec<&Fragment>) =
                (draft.line_at(baseline).collect(), draft.line_at(row.1).collect());
            let over = |fragment: &Fragment| above.iter().find(|other| other.columns == fragment.columns);
            let is_wrapped = |fragment: &&Fragment| {
                let column = draft.columns[fragment.columns.start];
                let has_words = |items: &[mathlift_formula::Item]| {
                    items.iter().filter(|item| item.is_letter() && item.math < 0.5).count() > 2
                };
                let goes_on = is_every_row_ruled
                    || fragment.items[0].character().is_some_and(|first| first.is_lowercase() || first == '(');
                goes_on
                    && over(fragment).is_some_and(|over| {
                        has_words(over.items)
                            && over.rect.width() > 0.6 * (column.1 - column.0)
                            && (is_every_row_ruled || over.items.len() > 14)
                    })
            };
            line.len() < draft.line_at(row.0).count() && !is_ruled(&[row.1, baseline]) && line.iter().all(is_wrapped)
        };
        match rows.last_mut().filter(runs_on) {
            Some(row) => row.1 = baseline,
            None => rows.push((baseline, baseline)),
        }
    }
    rows
}

/// The widest stretch of free rows, between rules, that a cell is centred on.
fn spanned(cell: &Placed, cells: &[Placed], rows: &[Row], draft: &Draft) -> Range<usize> {
    let (own, column) = (cell.rows.start, cell.columns.start);
    let is_free = |row: usize| {
        !cells.iter().any(|other| {
            other.rows.contains(&row) && other.columns.start < cell.columns.end && column < other.columns.end
        })
    };
    let is_open = |upper: usize| !draft.is_ruled(rows[upper].1, rows[upper + 1].0, column);
    let first = own - (0..own).rev().take_while(|&row| is_free(row) && is_open(row)).count();
    let last = own + (own + 1..rows.len()).take_while(|&row| is_free(row) && is_open(row - 1)).count();
    let middle = (cell.fragments[0].baseline + cell.fragments[cell.fragments.len() - 1].baseline) / 2.0;
    let miss = |top: usize, bottom: usize| ((rows[top].0 + rows[bottom].1) / 2.0 - middle).abs() / draft.em;

    let is_off_row = miss(own, own) > 0.3 && rows[own].0 == rows[own].1;
    let is_boxed = (first == 0 || !is_open(first - 1)) && (last + 1 == rows.len() || !is_open(last));
    let is_stub = column < 2 && column + 1 < draft.columns.len();
    // Where rules part the other columns' rows, their lack shows a span by itself.
    let lacks_rules = (first..last)
        .all(|row| (0..draft.columns.len()).any(|other| draft.is_ruled(rows[row].1, rows[row + 1].0, other)));
    if is_boxed && (is_off_row || lacks_rules || (is_stub && miss(first, last) < 1.0)) {
        return first..last + 1;
    }
    let bottom = (own..=last).min_by(|&a, &b| miss(first, a).total_cmp(&miss(first, b))).unwrap_or(own);
    if (is_off_row || is_stub) && miss(first, bottom) < 0.5 { first..bottom + 1 } else { own..own + 1 }
}
