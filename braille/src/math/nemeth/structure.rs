//! Scripts, fractions, radicals, modified expressions and fences.

use mathlift_document::{Enclosure, Math, plain};

use super::pen::{Blank, Class};
use super::{Nemeth, Place, complexity, line_cells};
use crate::glossary::UNREAD;
use crate::math::parts::{self, ItemRole, LINEAR_ARRAY, LONG_DASH, Matrix};
use crate::piece::{Joint, Rank};

impl Nemeth<'_, '_> {
    pub fn node(&mut self, math: &Math) {
        if let Some(matrix) = Matrix::of(math).filter(|_| !self.is_linear) {
            return match (matrix.open, &matrix.rows[..], matrix.close) {
                (Some(open), [row], Some(close)) if matrix.work.is_none() => self.row_matrix(open, row, close),
                _ => self.matrix(&matrix),
            };
        }
        if self.cancelled(math) || self.cancellation(math) {
            return;
        }
        match math {
            Math::Identifier(name, face) => self.identifier(name, *face),
            Math::Number(digits) => self.number(digits),
            Math::Operator(sign) => self.operator(*sign, ItemRole::of(math), false, false),
            Math::Function(name) => self.name(name, Class::Letter),
            Math::Text(words) => self.words(words),
            Math::Gap => self.operator(UNREAD, ItemRole::Operand, false, false),
            Math::Space => {}
            Math::Row(_) => self.row(math, Place::Inside),
            Math::Scripts { base, below, above } => self.scripts(base, below.as_deref(), above.as_deref()),
            Math::Prescripts { base, below, above } => self.prescripts(base, below.as_deref(), above.as_deref()),
            Math::Limits { .. } | Math::Accent { .. } => self.modified(math),
            Math::Fraction { above, below, line: Some(line) } => {
                let order = ",".repeat(complexity(math) - 1);
                self.fraction(above, below, ["?", line_cells(*line), "#"].map(|cell| format!("{order}{cell}")));
            }
            Math::Fraction { above, below, line: None } => {
                self.inner(above, Place::Inside);
                self.pen.offer_rank(Rank::FractionLine);
                self.pen.put("%", Class::Other);
                self.inner(below, Place::Inside);
            }
            Math::Radical { radicand, index } => self.radical(radicand, index.as_deref()),
            Math::Fenced { open, body, close } => {
                open.iter().for_each(|&fence| self.fence(fence));
                self.inner(body, Place::Enclosed(open.unwrap_or('(')));
                if *open == Some('{') && body.items().is_empty() {
                    self.pen.space(Blank::Returns);
                }
                close.iter().for_each(|&fence| self.fence(fence));
            }
            Math::Table { rows, .. } => {
                self.signs.glossary.note(LINEAR_ARRAY);
                self.inner(&parts::along_the_line(rows), Place::Inside);
            }
            Math::Enclosed { body, by } => self.enclosed(body, *by),
            Math::Spatial(work) => self.node(&work.table()),
            Math::Blank(_) => plain::replaced(),
        }
    }

    /// A box or circle is a shape with its interior modified.
    fn enclosed(&mut self, body: &Math, by: Enclosure) {
        let (open, class, close) = match by {
            Enclosure::Box => ("$R_$", Class::BeforeNumeral, "]"),
            Enclosure::Circle => ("$C_$", Class::BeforeNumeral, "]"),
            Enclosure::Strike => ("[", Class::Other, "]"),
            Enclosure::LongDivision => ("O", Class::Other, ""),
        };
        self.pen.put(open, class);
        self.inner(body, Place::Inside);
        if !close.is_empty() {
            self.pen.put(close, Class::Other);
        }
    }

    fn script(&mut self, indicator: char, script: &Math) {
        self.pen.level.push(indicator);
        self.inner(script, Place::Inside);
        self.pen.level.pop();
        self.pen.by_way_of = None;
    }

    fn scripts(&mut self, base: &Math, below: Option<&Math>, above: Option<&Math>) {
        self.node(base);
        let (primes, above) = parts::split_primes(above);
        primes.iter().for_each(|prime| self.node(prime));
        let is_staggered = matches!(base, Math::Scripts { .. }) && !is_primed(base);
        self.pen.by_way_of = is_staggered.then(|| self.pen.level.clone());
        match below.map(|below| (below, parts::number(below))) {
            Some((_, Some(digits))) if self.pen.is_on_baseline() && takes_numeric_subscript(base) => {
                self.pen.put(digits, Class::Subscript);
            }
            Some((below, _)) => {
                self.pen.offer_rank(Rank::Level);
                self.script(';', below);
            }
            None => {}
        }
        if !above.is_empty() {
            self.pen.offer_rank(Rank::Level);
            self.script('^', &Math::Row(above.to_vec()));
        }
        self.pen.by_way_of = None;
    }

    fn prescripts(&mut self, base: &Math, below: Option<&Math>, above: Option<&Math>) {
        let is_operation = self
            .pen
            .pieces
            .last()
            .is_some_and(|last| ["@*", "*", "(", "?", "/", ">"].contains(&last.cells.trim_start_matches('"')));
        self.pen.by_way_of = (self.pen.touches_value() && !is_operation && self.pen.is_on_baseline()).then(String::new);
        below.iter().for_each(|below| self.script(';', below));
        above.iter().for_each(|above| self.script('^', above));
        self.node(base);
    }

    /// `signs` are the opening indicator, the line and the closing indicator.
    pub fn fraction(&mut self, above: &Math, below: &Math, [open, line, close]: [String; 3]) {
        self.pen.put(&open, Class::Other);
        self.pen.depth = self.pen.depth.saturating_add(1);
        self.inner(above, Place::Inside);
        self.pen.offer_rank(Rank::FractionLine);
        self.pen.put(&line, Class::Other);
        self.inner(below, Place::Inside);
        self.pen.depth = self.pen.depth.saturating_sub(1);
        self.pen.put(&close, Class::Other);
    }

    fn radical(&mut self, radicand: &Math, index: Option<&Math>) {
        let order = ".".repeat(self.radicals);
        match index {
            Some(index) => {
                self.pen.put(&format!("{order}<"), Class::Other);
                self.inner(index, Place::Inside);
                self.pen.put(">", Class::Other);
            }
            None => self.pen.put(&format!("{order}>"), Class::Other),
        }
        self.radicals += 1;
        self.inner(radicand, Place::Inside);
        self.radicals -= 1;
        self.pen.put(&format!("{order}]"), Class::Other);
    }

    fn modified(&mut self, math: &Math) {
        if let Some((side, name)) = upper_or_lower(math) {
            self.pen.put(side, Class::Other);
            return self.node(name);
        }
        let (mut under, mut over) = (Vec::new(), Vec::new());
        let base = modifiers(math, &mut under, &mut over);
        let bar = [Math::Operator('¯')];
        let is_single =
            matches!(base.items(), [Math::Identifier(text, _) | Math::Number(text)] if text.chars().count() == 1);
        if *base == Math::Operator('?') && under == bar && over.is_empty() {
            return self.node(base);
        }
        if matches!(base.items(), [] | [Math::Space | Math::Operator(LONG_DASH)])
            && over == [Math::Operator('?')]
            && under.is_empty()
        {
            return self.node(&over[0]);
        }
        if parts::is_barred(math) && ItemRole::of(math) == ItemRole::Comparison {
            let stack = over.iter().rev().chain([base]).chain(&under);
            let cells: String = stack
                .flat_map(|sign| sign.symbols().replace("¯¯", "=").chars().collect::<Vec<_>>())
                .map(|sign| self.sign(sign))
                .collect();
            return self.pen.put(&cells, Class::Comparison);
        }
        if is_single && [&under[..], &over[..]].concat() == bar {
            self.node(base);
            let class = if self.pen.last == Class::Letter { Class::Letter } else { Class::Other };
            return self.pen.put(if over.is_empty() { "%:" } else { ":" }, class);
        }
        self.pen.put("\"", Class::Modified);
        let was_held = std::mem::replace(&mut self.pen.is_held, true);
        match base {
            // The short form is only for an arrow that stands by itself.
            Math::Operator('→') => self.pen.put("$33O", Class::Other),
            _ => self.inner(base, Place::Inside),
        }
        for (indicator, side) in [("%", under), ("<", over)] {
            for (order, modifier) in side.iter().enumerate() {
                self.pen.offer(Joint::Weak);
                self.pen.put(&indicator.repeat(order + 1), Class::Other);
                match modifier {
                    Math::Operator('?') => self.pen.put("_8", Class::Other),
                    _ => self.inner(modifier, Place::Inside),
                }
            }
        }
        self.pen.put("]", Class::Other);
        self.pen.is_held = was_held;
    }
}

/// A bar on "lim" or on an integral is no modifier (§18.3, §23.12). Gives its cell, and what it is on.
fn upper_or_lower(math: &Math) -> Option<(&'static str, &Math)> {
    let Math::Accent { base, mark: mark @ ('¯' | '_') } = math else { return None };
    ["lim", "limit", "∫"].contains(&base.symbols().as_str()).then_some((if *mark == '¯' { "<" } else { "%" }, &**base))
}

fn is_primed(math: &Math) -> bool {
    matches!(math, Math::Scripts { below: None, above, .. } if parts::split_primes(above.as_deref()).1.is_empty())
}

/// Whether a number straight after this is understood as its subscript.
fn takes_numeric_subscript(base: &Math) -> bool {
    match base {
        Math::Identifier(name, _) => name.chars().all(char::is_alphabetic) && name.chars().count() <= 2,
        Math::Function(_) | Math::Operator('∑' | '∏') => true,
        Math::Scripts { base: inner, .. } => is_primed(base) && takes_numeric_subscript(inner),
        Math::Prescripts { base, .. } => takes_numeric_subscript(base),
        Math::Row(items) => items.last().is_some_and(takes_numeric_subscript),
        _ => false,
    }
}

/// Collects what is set under and over an expression, nearest first, and returns the expression.
fn modifiers<'a>(math: &'a Math, under: &mut Vec<Math>, over: &mut Vec<Math>) -> &'a Math {
    fn add(modifier: &Math, side: &mut Vec<Math>, is_over: bool) {
        match modifier {
            Math::Table { rows, .. } if is_over => side.extend(parts::rows(rows).into_iter().rev()),
            Math::Table { rows, .. } => side.extend(parts::rows(rows)),
            Math::Limits { base, below: Some(next), above: None } if !is_over => {
                side.extend([(**base).clone(), (**next).clone()])
            }
            Math::Limits { base, below: None, above: Some(next) } if is_over => {
                side.extend([(**base).clone(), (**next).clone()])
            }
            dots if dots.items().iter().all(|dot| *dot == Math::Operator('.')) => {
                side.push(Math::Row(vec![Math::Operator('˙'); dots.items().len()]));
            }
            other => side.push(other.clone()),
        }
    }
    match math {
        _ if upper_or_lower(math).is_some() => math,
        Math::Accent { base, mark } => {
            let base = modifiers(base, under, over);
            let side = if "_⏟".contains(*mark) { under } else { over };
            let mark = Math::Operator(if *mark == '_' { '¯' } else { *mark });
            match side.last_mut() {
                // Parallel bars are one modifier (§15.5).
                Some(bars) if mark == Math::Operator('¯') && bars.items().iter().all(|bar| *bar == mark) => {
                    *bars = Math::Row([bars.items(), &[mark]].concat())
                }
                _ => side.push(mark),
            }
            base
        }
        Math::Limits { base, below, above } => {
            let base = modifiers(base, under, over);
            below.iter().for_each(|below| add(below, under, false));
            above.iter().for_each(|above| add(above, over, true));
            base
        }
        other => other,
    }
}
