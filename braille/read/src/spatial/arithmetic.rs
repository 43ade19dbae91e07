//! Finds sums, products and long divisions by their rules (Nemeth 25.3 to 25.7; GTM 4). Several may stand side by side.

use std::ops::Range;

use super::columns::{self, Piece, rule};
use crate::formula::Context;
use crate::labels::label;
use crate::line::Line;
use crate::signs::{Code, upper_digit};

/// How far a row may stick out past its rule, in cells.
const OVERHANG: usize = 3;
/// In lines. No braille page is longer.
const TALLEST: usize = 100;

pub fn read(lines: &mut [Line], context: &mut Context) {
    // Problems that share lines are read together, and no later one starts above `floor`.
    let (mut beside, mut floor): (Vec<Problem>, usize) = (Vec::new(), 0);
    for at in 0..=lines.len() {
        if let Some(end) = beside.iter().map(|problem| problem.rows.end).max().filter(|end| *end <= at) {
            replace(std::mem::take(&mut beside), lines, context);
            floor = end;
        }
        let mut last: Option<(Range<usize>, &str)> = None;
        for (columns, cells) in lines.get(at).into_iter().flat_map(Line::sequences) {
            // The groups of a long numeral are parted by single blanks.
            let is_digits = last
                .replace((columns.clone(), cells))
                .is_some_and(|(before, cells)| before.end + 1 == columns.start && cells.contains('#'));
            let is_known = beside.iter().any(|problem| problem.rows.end > at && overlap(&problem.span, &columns));
            let above =
                beside.iter().filter(|problem| overlap(&problem.span, &columns)).map(|problem| problem.rows.end).max();
            if let Some(code) = rule(cells).filter(|_| !is_digits && !is_known) {
                beside.extend(Problem { code, rows: at..at + 1, span: columns }.grown(lines, above.unwrap_or(floor)));
            }
        }
    }
}

struct Problem {
    code: Code,
    rows: Range<usize>,
    /// The columns of its rules.
    span: Range<usize>,
}

impl Problem {
    /// From its first rule to all its rows, if it has any. It starts no higher than `floor`.
    fn grown(mut self, lines: &[Line], floor: usize) -> Option<Problem> {
        let first = self.rows.start;
        let is_division = lines[first.saturating_sub(1).max(floor)..].iter().take(3).any(|line| self.divides(line));
        let has_carries_first = lines[first].columns(self.span.clone()).starts_with('<');
        while self.rows.start > floor && self.rows.len() < TALLEST && self.holds(&lines[self.rows.start - 1]) {
            // The turn of a page stands for the blank line over a sum that has its two numbers.
            if lines[self.rows.start].starts_page && self.rows.start + 1 < first {
                break;
            }
            self.rows.start -= 1;
            if self.is_labelled(&lines[self.rows.start]) {
                break;
            }
        }
        // After its last rule a sum has one line, the answer.
        let mut follows_rule = true;
        for (at, line) in lines.iter().enumerate().skip(first + 1).take(TALLEST) {
            let may_have_label = at == first + 1 && (is_division || has_carries_first);
            let ruled = line
                .sequences()
                .find(|(columns, cells)| overlap(&self.span, columns) && rule(cells) == Some(self.code));
            match &ruled {
                Some((columns, _)) => self.span = self.span.start.min(columns.start)..self.span.end.max(columns.end),
                None if !self.holds(line) || (self.is_labelled(line) && !may_have_label) => break,
                None => {}
            }
            if ruled.is_some() || is_division || follows_rule {
                self.rows.end = at + 1;
            }
            follows_rule = ruled.is_some();
        }
        (self.rows.start < first || (is_division && self.rows.end > first + 1)).then_some(self)
    }

    fn divides(&self, line: &Line) -> bool {
        columns::division_sign(&line.cells, self.span.start, self.code).is_some()
    }

    /// Whether the last thing before its columns on this line is the number of an exercise.
    fn is_labelled(&self, line: &Line) -> bool {
        let before = line.sequences().take_while(|(columns, _)| columns.start <= self.span.start);
        before
            .filter(|(columns, cells)| columns.end <= self.span.start || label(cells).is_some())
            .filter(|(_, cells)| !is_sign(cells))
            .last()
            .is_some_and(|(_, cells)| label(cells).is_some())
    }

    /// Whether what a line has over or under the rules could be part of a calculation.
    fn holds(&self, line: &Line) -> bool {
        let fits = |(columns, cells): (Range<usize>, &str)| {
            let starts_well = columns.start + OVERHANG >= self.span.start || self.divides(line);
            starts_well && columns.end <= self.span.end + OVERHANG && is_figures(cells, self.code)
        };
        let mut own = line
            .sequences()
            .filter(|(columns, cells)| overlap(&self.span, columns) && label(cells).is_none())
            .peekable();
        own.peek().is_some() && own.all(fits)
    }
}

/// The columns of line `at` that belong to each problem. What else is there stays in the text.
fn shares(problems: &[Problem], line: &Line, at: usize) -> Vec<Option<Range<usize>>> {
    let mut shares: Vec<Option<Range<usize>>> = vec![None; problems.len()];
    let mut sequences = line.sequences().peekable();
    while let Some((columns, cells)) = sequences.next() {
        let distance = |span: &Range<usize>| {
            (span.start + 1).saturating_sub(columns.end).max((columns.start + 1).saturating_sub(span.end))
        };
        let here = problems.iter().enumerate().filter(|(_, problem)| problem.rows.contains(&at));
        let Some((nearest, Problem { span, .. })) = here.min_by_key(|(_, problem)| distance(&problem.span)) else {
            break;
        };
        let is_divisor = sequences.peek().is_some_and(|(next, cells)| *cells == "_" && overlap(span, next));
        let is_remainder =
            cells.trim_start_matches([';', ',']).starts_with('R') && shares[nearest].is_some() && cells.len() > 1;
        let is_inside = overlap(span, &columns) && label(cells).is_none();
        if is_inside || (is_sign(cells) && distance(span) <= OVERHANG + 1) || is_divisor || is_remainder {
            shares[nearest] = Some(shares[nearest].as_ref().map_or(columns.start, |share| share.start)..columns.end);
        }
    }
    shares
}

fn replace(problems: Vec<Problem>, lines: &mut [Line], context: &mut Context) {
    let top = problems.iter().map(|problem| problem.rows.start).min().unwrap_or(0);
    let bottom = problems.iter().map(|problem| problem.rows.end).max().unwrap_or(0);
    let lines = &mut lines[top..bottom];
    let shares: Vec<_> = lines.iter().zip(top..).map(|(line, at)| shares(&problems, line, at)).collect();
    let mut sequences = Vec::new();
    for (at, Problem { code, span, rows }) in problems.iter().enumerate() {
        let piece = |row: usize| {
            let columns = shares[row - top][at].clone()?;
            Some(Piece { start: columns.start, cells: lines[row - top].columns(columns).to_string() })
        };
        let arrangement =
            columns::read(&rows.clone().filter_map(piece).collect::<Vec<_>>(), span.start, *code, context);
        sequences.push((span.start, context.stand_in(*code, arrangement, 0)));
    }
    for (line, shares) in lines.iter_mut().zip(shares) {
        shares.into_iter().flatten().for_each(|columns| line.erase(columns));
    }
    // The stand-ins go among the labels and other words that are left.
    let main = lines.iter().position(|line| !line.cells.is_empty()).unwrap_or(0);
    sequences.extend(lines[main].sequences().map(|(columns, cells)| (columns.start, cells.to_string())));
    sequences.sort_by_key(|(column, _)| *column);
    let indent = " ".repeat(if lines[main].cells.is_empty() { 2 } else { lines[main].indent().min(sequences[0].0) });
    // Exercises that stand side by side each get one of the lines that are now free.
    let free = lines[main + 1..].iter().take_while(|line| line.cells.is_empty()).count();
    let is_numbered = label(&sequences[0].1).is_some();
    let mut exercises = sequences.chunk_by(|_, (_, next)| !is_numbered || label(next).is_none());
    for (at, line) in lines[main..=main + free].iter_mut().enumerate() {
        let own = exercises.by_ref().take(if at == free { usize::MAX } else { 1 }).flatten();
        let cells = own.map(|(_, cells)| cells.as_str()).collect::<Vec<_>>().join(" ");
        if !cells.is_empty() {
            line.replace(&[(0..usize::MAX, format!("{indent}{cells}"))]);
        }
    }
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// One that may stand clear of the columns, or a numeric indicator that does.
fn is_sign(cells: &str) -> bool {
    ["+", "-", "@*", "\"6", "\"-", "\"8", "\"/", ""].contains(&cells.trim_end_matches('#').trim_end_matches("@S"))
}

/// Whether cells are figures, signs or short terms, and not words.
fn is_figures(cells: &str, code: Code) -> bool {
    const LONGEST_UNIT: usize = 3;
    let is_letter =
        |cell: char| cell.is_ascii_alphabetic() && (code == Code::Nemeth || upper_digit(cell as u8).is_none());
    let is_word = cells.split(|cell| !is_letter(cell)).any(|run| run.len() > LONGEST_UNIT);
    let starts_sentence =
        cells.strip_prefix(',').is_some_and(|rest| rest.bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2);
    let is_indicator = ["_%", "_:", "##", "#'"].contains(&cells) || cells.starts_with("\"\"=") || cells.contains("@.");
    !is_word && !starts_sentence && !is_indicator
}
