//! Sums in columns and long divisions. They are found before fractions are, which their rules would pass for.

use mathlift_document::{Enclosure, Math, Spatial, SpatialKind, SpatialRow};
use mathlift_formula::{BLANK_BOX, BLANK_LINE, Body, Confidence, Item, formula};
use mathlift_symbols::{BoxIndex, Glyph, RULE, Rect};

const SIGNS: &str = "+−–-×x";
const BRACKETS: &str = ")⟌";
/// In ems: the longest rule, the step from one row to the next, and how far a digit may be off its column.
const LONGEST_RULE: f32 = 12.0;
const FARTHEST_ROW: f32 = 1.9;
const COLUMN_SLACK: f32 = 0.2;
const MOST_ROWS: usize = 24;

fn is_rule(glyph: &Glyph) -> bool {
    [RULE, '¯'].contains(&glyph.character)
}

fn is_digit(glyph: &Glyph) -> bool {
    glyph.character.is_ascii_digit() || [BLANK_BOX, BLANK_LINE, '□'].contains(&glyph.character)
}

struct Page<'a> {
    glyphs: &'a [&'a Glyph],
    index: BoxIndex,
    em: f32,
}

/// The numbers of some glyphs, from the left.
type Row = Vec<usize>;

/// Rows of digits, and the rules among them.
#[derive(Default)]
struct Work {
    rows: Vec<Row>,
    rules: Vec<usize>,
    bracket: Option<usize>,
}

/// Makes an item of each piece of work, and takes its glyphs out of `glyphs`.
pub fn take_arithmetic(glyphs: &mut Vec<&Glyph>, em: f32) -> Vec<Item> {
    let mut rules: Vec<usize> =
        (0..glyphs.len()).filter(|&at| is_rule(glyphs[at]) && glyphs[at].rect.width() < LONGEST_RULE * em).collect();
    if rules.is_empty() {
        return Vec::new();
    }
    rules.sort_by(|&a, &b| glyphs[a].rect.top.total_cmp(&glyphs[b].rect.top));
    let page = Page { glyphs, index: BoxIndex::of(glyphs.iter().map(|glyph| glyph.rect)), em };
    let (mut items, mut is_taken) = (Vec::new(), vec![false; glyphs.len()]);
    for rule in rules {
        let work = (!is_taken[rule]).then(|| page.division(rule).or_else(|| page.sum(rule))).flatten();
        if let Some(work) = work.filter(|work| work.members().all(|at| !is_taken[at])) {
            work.members().for_each(|at| is_taken[at] = true);
            items.push(page.item(&work));
        }
    }
    let mut is_taken = is_taken.into_iter();
    glyphs.retain(|_| is_taken.next() == Some(false));
    items
}

impl Work {
    fn members(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flatten().chain(&self.rules).chain(&self.bracket).copied()
    }
}

impl Page<'_> {
    fn extent(&self, members: impl IntoIterator<Item = usize>) -> Rect {
        Rect::around(members.into_iter().map(|at| self.glyphs[at].rect)).unwrap_or_default()
    }

    /// The nearest row over `from` or under it, within `reach` ems, if it is a number that stands by itself.
    fn number_beside(&self, from: Rect, is_below: bool, reach: f32) -> Option<Row> {
        let (em, glyphs) = (self.em, self.glyphs);
        let band = match is_below {
            true => Rect { top: from.bottom, bottom: from.bottom + reach * em, ..from },
            false => Rect { top: from.top - reach * em, bottom: from.top, ..from },
        };
        let is_beyond = |at: &usize| {
            !is_rule(glyphs[*at])
                && (glyphs[*at].rect.centre_y() > from.centre_y()) == is_below
                && from.overlap_y(glyphs[*at].rect) < 0.1 * em
        };
        let distance = |at: &usize| -from.overlap_y(glyphs[*at].rect);
        let nearest = self
            .index
            .meeting(band)
            .into_iter()
            .filter(is_beyond)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let (baseline, size) = (glyphs[nearest].baseline, glyphs[nearest].size);
        let line = Rect { top: baseline - 0.6 * size, bottom: baseline, ..from.grown(0.45 * em, 0.0) };
        let mut row = self.index.meeting(line);
        row.retain(|&at| !is_rule(glyphs[at]) && (glyphs[at].baseline - baseline).abs() < 0.3 * size);
        row.sort_by(|&a, &b| glyphs[a].rect.left.total_cmp(&glyphs[b].rect.left));
        let is_figure = |&at: &usize| is_digit(glyphs[at]) || ".,$£€".contains(glyphs[at].character);
        // A label may stand a little way before it.
        let is_label_end = |pair: &[usize]| {
            ".)".contains(glyphs[pair[0]].character)
                && glyphs[pair[1]].rect.left - glyphs[pair[0]].rect.right > 0.35 * em
        };
        row.drain(..row.windows(2).position(is_label_end).map_or(0, |end| end + 1));
        let digits = &row[usize::from(SIGNS.contains(glyphs[*row.first()?].character))..];
        (digits.iter().all(is_figure) && digits.last().is_some_and(|&last| is_digit(glyphs[last]))).then_some(row)
    }

    /// Adds the rows and rules that follow under `band`.
    fn add_below(&self, work: &mut Work, mut band: Rect) {
        let em = self.em;
        while work.rows.len() < MOST_ROWS {
            let under = Rect { top: band.bottom + 0.01 * em, bottom: band.bottom + 0.6 * em, ..band };
            let is_own_rule = |&at: &usize| {
                is_rule(self.glyphs[at])
                    && self.glyphs[at].rect.width() < band.width() + em
                    && !work.rules.contains(&at)
            };
            let rect = if let Some(rule) = self.index.meeting(under).into_iter().find(is_own_rule) {
                work.rules.push(rule);
                self.glyphs[rule].rect
            } else if let Some(row) = self.number_beside(band, true, FARTHEST_ROW - 0.9) {
                work.rows.push(row.clone());
                self.extent(row)
            } else {
                return;
            };
            band = Rect { top: rect.top, bottom: rect.bottom, ..band };
        }
    }

    fn sum(&self, rule: usize) -> Option<Work> {
        let (bar, em) = (self.glyphs[rule].rect, self.em);
        // The sign may stand to the left of the rule.
        let above = |band: Rect| {
            let wide = self.number_beside(Rect { left: band.left - em, ..band }, false, FARTHEST_ROW - 0.9);
            wide.or_else(|| self.number_beside(band, false, FARTHEST_ROW - 0.9))
        };
        let (mut work, mut band) = (Work { rules: vec![rule], ..Work::default() }, bar);
        while let Some(row) = above(band).filter(|_| work.rows.len() < MOST_ROWS) {
            let rect = self.extent(row.iter().copied());
            // A denominator stands under a rule.
            let over = Rect { top: rect.top - 0.45 * em, bottom: rect.top, ..rect };
            if self.index.meeting(over).into_iter().any(|at| is_rule(self.glyphs[at])) {
                break;
            }
            band = Rect { top: rect.top, bottom: rect.bottom, ..bar };
            work.rows.insert(0, row);
        }
        let [.., upper, lower] = &work.rows[..] else { return None };
        let (first, last) = (self.extent(upper.iter().copied()), self.extent(lower.iter().copied()));
        let has_point = upper.iter().any(|&at| self.glyphs[at].character == '.');
        let is_aligned = (first.right - last.right).abs() < if has_point { 1.3 } else { 0.25 } * em;
        if !SIGNS.contains(self.glyphs[lower[0]].character)
            || !is_aligned
            || bar.width() > first.union(last).width() + 3.0 * em
        {
            return None;
        }
        self.add_below(&mut work, bar);
        Some(work)
    }

    fn division(&self, rule: usize) -> Option<Work> {
        let (bar, em) = (self.glyphs[rule].rect, self.em);
        let corner = Rect::new(bar.left - 0.3 * em, bar.top, bar.left + 0.3 * em, bar.bottom + 0.3 * em);
        let is_bracket = |&at: &usize| {
            let glyph = self.glyphs[at];
            BRACKETS.contains(glyph.character) && (glyph.rect.top - bar.top).abs() < 0.25 * em
        };
        let bracket = self.index.meeting(corner).into_iter().find(is_bracket)?;
        let side = self.glyphs[bracket].rect;
        let dividend = self.number_beside(Rect { left: side.right + 0.5 * em, ..bar }, true, 0.6)?;
        let (line, baseline) = (self.extent(dividend.iter().copied()), self.glyphs[dividend[0]].baseline);
        let mut row = self.index.meeting(Rect { left: side.left - 5.0 * em, right: side.left, ..line });
        row.retain(|&at| at != bracket && (self.glyphs[at].baseline - baseline).abs() < 0.3 * em);
        row.sort_by(|&a, &b| self.glyphs[b].rect.left.total_cmp(&self.glyphs[a].rect.left));
        let mut edge = side.left;
        let is_divisor = |&&at: &&usize| {
            let glyph = self.glyphs[at];
            let is_near = std::mem::replace(&mut edge, glyph.rect.left) - glyph.rect.right < 0.4 * em;
            is_near && (is_digit(glyph) || glyph.character == '.')
        };
        row.truncate(row.iter().take_while(is_divisor).count());
        row.first()?;
        let row: Row = row.into_iter().rev().chain(dividend).collect();
        let quotient = self.number_beside(bar, false, 0.6);
        let mut work =
            Work { rows: quotient.into_iter().chain([row]).collect(), rules: vec![rule], bracket: Some(bracket) };
        self.add_below(&mut work, Rect { left: side.left - 0.6 * em, ..line.union(bar) });
        Some(work)
    }

    fn item(&self, work: &Work) -> Item {
        let (glyphs, rect) = (self.glyphs, self.extent(work.members()));
        let mut confidence = Confidence::SURE;
        work.rows.iter().flatten().for_each(|&at| confidence.include(&Confidence::of(glyphs[at])));
        let bracket = work.bracket.map(|bracket| glyphs[bracket].rect);
        let math = match (&work.rows[..], bracket) {
            ([row], Some(bracket)) => {
                let (divisor, dividend) =
                    row.split_at(row.iter().take_while(|&&at| glyphs[at].rect.left < bracket.left).count());
                Math::Row(vec![
                    self.math(divisor),
                    Math::Enclosed { body: self.math(dividend).into(), by: Enclosure::LongDivision },
                ])
            }
            _ => Math::Spatial(self.spatial(work, bracket)),
        };
        // It stands on the line of the label before it, or else on that of its first full-sized row.
        let lead = work
            .rows
            .iter()
            .flatten()
            .map(|&at| glyphs[at])
            .find(|glyph| glyph.small < 0.5)
            .unwrap_or(glyphs[work.rules[0]]);
        let before =
            self.index.meeting(Rect { left: rect.left - 3.0 * self.em, right: rect.left - 0.1 * self.em, ..rect });
        let label = before.into_iter().map(|at| glyphs[at]).find(|glyph| ".)".contains(glyph.character));
        let baseline = label.unwrap_or(lead).baseline;
        Item {
            body: Body::Built(math),
            rect,
            baseline,
            small: 0.0,
            math: 1.0,
            word_start: 1.0,
            is_literal: false,
            confidence,
            ..Item::from(lead)
        }
    }

    fn math(&self, row: &[usize]) -> Math {
        let item = |&at: &usize| match self.glyphs[at].character {
            'x' => Item::from(&Glyph { character: '×', ..self.glyphs[at].clone() }),
            '□' => Item::from(&Glyph { character: BLANK_BOX, ..self.glyphs[at].clone() }),
            _ => Item::from(self.glyphs[at]),
        };
        formula(&row.iter().map(item).collect::<Vec<_>>()).0
    }

    fn spatial(&self, work: &Work, bracket: Option<Rect>) -> Spatial {
        let (glyphs, em) = (self.glyphs, self.em);
        let is_small =
            |row: &Row| row.iter().all(|&at| glyphs[at].size < 0.85 * glyphs[work.rows[work.rows.len() - 1][0]].size);
        let mut columns: Vec<f32> =
            work.rows.iter().filter(|row| !is_small(row)).flatten().map(|&at| glyphs[at].rect.centre_x()).collect();
        columns.sort_by(f32::total_cmp);
        columns.dedup_by(|x, last| *x - *last < COLUMN_SLACK * em);
        let row = |(number, row): (usize, &Row)| {
            let mut cells: Vec<Row> = vec![Vec::new(); columns.len()];
            for &at in row {
                let distance = |column: &usize| (columns[*column] - glyphs[at].rect.centre_x()).abs();
                cells[(0..columns.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)].push(at);
            }
            let between =
                glyphs[row[0]].baseline..work.rows.get(number + 1).map_or(f32::MAX, |next| glyphs[next[0]].baseline);
            let mut rules = work.rules.iter().skip(usize::from(bracket.is_some()));
            SpatialRow {
                cells: cells.iter().map(|cell| self.math(cell)).collect(),
                is_carries: is_small(row),
                has_rule_below: rules.any(|&rule| between.contains(&glyphs[rule].rect.bottom)),
            }
        };
        Spatial {
            kind: if bracket.is_some() { SpatialKind::LongDivision } else { SpatialKind::Arithmetic },
            rows: work.rows.iter().enumerate().map(row).collect(),
            bars: bracket
                .map(|bracket| columns.iter().take_while(|x| **x < bracket.left).count())
                .into_iter()
                .collect(),
        }
    }
}
