//! Finds a table's columns, and which of them each fragment spans.

use std::ops::Range;

use super::fragments::Fragment;
use super::rules::Rules;

type Column = (f32, f32);

pub fn find(fragments: &mut Vec<Fragment>, rules: &Rules, em: f32) -> Vec<Column> {
    let mut columns = merged(of_narrow(fragments), fragments, rules);
    *fragments = fragments.iter().flat_map(|fragment| cut_at_gutters(fragment, &columns, em)).collect();
    columns = merged(of_narrow(fragments), fragments, rules);
    for fragment in fragments.iter_mut() {
        fragment.columns = overlapped(fragment, &columns);
    }
    for at in 0..fragments.len() {
        fragments[at].columns = widened(at, fragments, &columns, rules, em);
    }
    columns
}

/// The stretches that hold the fragments which lie over no gap in another line.
fn of_narrow(fragments: &[Fragment]) -> Vec<Column> {
    let gaps: Vec<(usize, Column)> = fragments
        .windows(2)
        .filter(|pair| pair[0].line == pair[1].line)
        .map(|pair| (pair[0].line, (pair[0].rect.right, pair[1].rect.left)))
        .collect();
    let bridged = |fragment: &Fragment, (left, right): Column| fragment.rect.left < left && fragment.rect.right > right;
    // A gap that most lines bridge is a wide blank inside a cell.
    let is_gutter = |&&(_, gap): &&(usize, Column)| {
        let alike = gaps.iter().filter(|(_, other)| other.0 < gap.1 && other.1 > gap.0).count();
        2 * alike >= fragments.iter().filter(|fragment| bridged(fragment, gap)).count()
    };
    let gutters: Vec<Column> = gaps.iter().filter(is_gutter).map(|(_, gap)| *gap).collect();
    let mut narrow: Vec<&Fragment> =
        fragments.iter().filter(|fragment| !gutters.iter().any(|&gap| bridged(fragment, gap))).collect();
    // Full lines go first, so that a heading which only touches two columns does not join them.
    let fullness = |line: usize| fragments.iter().filter(|fragment| fragment.line == line).count();
    narrow.sort_by_cached_key(|fragment| std::cmp::Reverse(fullness(fragment.line)));
    let mut columns: Vec<Column> = Vec::new();
    for fragment in narrow {
        let (left, right) = (fragment.rect.left, fragment.rect.right);
        let touched: Vec<usize> =
            (0..columns.len()).filter(|&at| columns[at].0 < right && columns[at].1 > left).collect();
        match touched[..] {
            [] => columns.push((left, right)),
            [at] => columns[at] = (columns[at].0.min(left), columns[at].1.max(right)),
            _ => {}
        }
    }
    columns.sort_by(|a, b| a.0.total_cmp(&b.0));
    columns
}

/// Neighbours that no line fills both of are one column, differently aligned, or one is a heading over two.
fn merged(mut columns: Vec<Column>, fragments: &[Fragment], rules: &Rules) -> Vec<Column> {
    let lines_in = |column: Column| -> Vec<usize> {
        let inside =
            fragments.iter().filter(|fragment| fragment.rect.left >= column.0 && fragment.rect.right <= column.1);
        inside.map(|fragment| fragment.line).collect()
    };
    let is_apart = |left: Column, right: Column| {
        let others = lines_in(right);
        lines_in(left).iter().any(|line| others.contains(line))
            || rules.upright.iter().any(|rule| (left.1..right.0).contains(&rule.centre_x()))
    };
    let mut at = 1;
    while at < columns.len() {
        let (left, own, next) = (columns[at - 1], columns[at], columns.get(at + 1).copied());
        let is_between = next.is_some_and(|next| !is_apart(own, next) && is_apart(left, next));
        if is_apart(left, own)
            || (lines_in(left).len().min(lines_in(own).len()) > 1
                && !is_between
                && own.0 - left.1 > 0.0
                && has_own_lines(left, fragments))
        {
            at += 1;
        } else if is_between {
            columns.remove(at);
        } else {
            columns.splice(at - 1..=at, [(left.0, left.1.max(own.1))]);
        }
    }
    columns
}

/// Whether a column's cells are each centred on several rows, and so share a line with none.
fn has_own_lines(column: Column, fragments: &[Fragment]) -> bool {
    let inside =
        || fragments.iter().filter(|fragment| fragment.rect.left >= column.0 && fragment.rect.right <= column.1);
    let is_between_rows = |fragment: &Fragment| {
        let is_near = |other: &&Fragment| {
            other.line != fragment.line && other.rect.overlap_y(fragment.rect) > -0.1 * fragment.rect.height()
        };
        fragments.iter().filter(is_near).count() >= 2
    };
    2 * inside().filter(|fragment| is_between_rows(fragment)).count() > inside().count()
}

/// Crowded cells have less between them than parts cells elsewhere, but it falls in a gutter.
fn cut_at_gutters<'a>(fragment: &Fragment<'a>, columns: &[Column], em: f32) -> Vec<Fragment<'a>> {
    let is_cut = |left: &mathlift_formula::Item, right: &mathlift_formula::Item| {
        let is_gutter =
            |pair: &[Column]| left.rect.right < pair[1].0 + 0.2 * em && right.rect.left > pair[0].1 - 0.2 * em;
        left.gap_to(right) > 0.5 && columns.windows(2).any(is_gutter)
    };
    fragment.items.chunk_by(|left, right| !is_cut(left, right)).map(|items| fragment.with(items)).collect()
}

/// One that lies in a gutter takes the columns on both sides.
fn overlapped(fragment: &Fragment, columns: &[Column]) -> Range<usize> {
    let start = columns.iter().take_while(|column| column.1 <= fragment.rect.left).count();
    let end = columns.iter().take_while(|column| column.0 < fragment.rect.right).count();
    if start < end { start..end } else { start.saturating_sub(1)..(end + 1).min(columns.len()) }
}

/// A heading spans as many free columns as the rules around it, or its being centred, show.
fn widened(at: usize, fragments: &[Fragment], columns: &[Column], rules: &Rules, em: f32) -> Range<usize> {
    let (own, rect) = (fragments[at].columns.clone(), fragments[at].rect);
    let is_level = |other: &&Fragment| {
        other.rect.overlap_y(rect) > 0.3 * rect.height().min(other.rect.height()) && other.rect != rect
    };
    let (before, after): (Vec<&Fragment>, Vec<&Fragment>) =
        fragments.iter().filter(is_level).partition(|other| other.rect.left < rect.left);
    let walls = || {
        rules
            .upright
            .iter()
            .filter(|rule| (rule.top..rule.bottom).contains(&rect.centre_y()))
            .map(|rule| rule.centre_x())
    };
    let middle = |column: usize| (columns[column].0 + columns[column].1) / 2.0;
    let is_open = |column: usize| !walls().any(|wall| (wall < middle(column)) != (wall < rect.centre_x()));
    let first = before.iter().map(|other| other.columns.end).max().unwrap_or(0).min(own.start);
    let end = after.iter().map(|other| other.columns.start).min().unwrap_or(columns.len()).max(own.end);
    let free = (first..own.start).find(|&column| is_open(column)).unwrap_or(own.start)
        ..(own.end..end).rfind(|&column| is_open(column)).map_or(own.end, |last| last + 1);

    let whole = columns[columns.len() - 1].1 - columns[0].0;
    let is_under = |rule: &&mathlift_symbols::Rect| {
        (0.0..1.1 * em).contains(&(rule.top - fragments[at].baseline))
            && rule.overlap_x(rect) > 0.5 * rect.width()
            && rule.width() < 0.95 * whole
    };
    if let Some(rule) = rules
        .level
        .iter()
        .find(is_under)
        .filter(|rule| !before.iter().chain(&after).any(|other| rule.overlap_x(other.rect) > 0.0))
    {
        let mut under = free.clone().filter(|&column| (rule.left..rule.right).contains(&middle(column)));
        if let Some(first) = under.next() {
            return first.min(own.start)..(under.next_back().unwrap_or(first) + 1).max(own.end);
        }
    }
    let miss = |span: &Range<usize>| ((columns[span.start].0 + columns[span.end - 1].1) / 2.0 - rect.centre_x()).abs();
    let is_aligned = own.len() == 1 && {
        let fellows = fragments.iter().filter(|other| other.columns == own && other.rect != rect);
        let is_flush = |other: &Fragment| {
            [other.rect.left - rect.left, other.rect.right - rect.right, other.rect.centre_x() - rect.centre_x()]
                .iter()
                .any(|step| step.abs() < 0.15 * em)
        };
        fellows.clone().any(is_flush)
    };
    // Rules that other lines have, and this one lacks, were left out for a span.
    let is_walled = |column: usize| {
        rules.upright.iter().any(|rule| (columns[column - 1].1..columns[column].0).contains(&rule.centre_x()))
    };
    if free.len() > 1 && walls().next().is_some() && (free.start + 1..free.end).all(is_walled) {
        return free;
    }
    let spans = (free.start..=own.start).flat_map(|start| (own.end..=free.end).map(move |end| start..end));
    let is_alone = before.is_empty() && after.is_empty();
    let cost = |span: &Range<usize>| {
        miss(span) - if is_alone && span.len() == columns.len() { 0.6 * em } else { 0.02 * em * span.len() as f32 }
    };
    let best = spans.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(own.clone());
    if !is_aligned && miss(&best) < 1.2 * em { best } else { own }
}
