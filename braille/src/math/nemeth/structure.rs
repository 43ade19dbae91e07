//! Scripts, fractions, radicals, modified expressions, fences and matrices.

use mathlift_document::{Enclosure, Math, plain};

use super::pen::Class;
use super::{Nemeth, Place, write};
use crate::glossary::UNREAD;
use crate::math::parts::{self, ItemRole, LINEAR_ARRAY, Matrix};
use crate::piece::{Array, Joint, Rank};

impl Nemeth<'_, '_> {
    pub fn node(&mut self, math: &Math) {
        if let Some(matrix) = Matrix::of(math).filter(|_| !self.is_linear) {
            return self.matrix(&matrix);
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
            Math::Fraction { above, below, ruled: true } => {
                let order = ",".repeat(complexity(math) - 1);
                self.fraction(above, below, ["?", "/", "#"].map(|cell| format!("{order}{cell}")));
            }
            Math::Fraction { above, below, ruled: false } => {
                self.inner(above, Place::Inside);
                self.pen.offer_rank(Rank::FractionLine);
                self.pen.put("%", Class::Other);
                self.inner(below, Place::Inside);
            }
            Math::Radical { radicand, index } => self.radical(radicand, index.as_deref()),
            Math::Fenced { open, body, close } => {
                open.iter().for_each(|&fence| self.fence(fence));
                self.inner(body, Place::Enclosed(open.unwrap_or('(')));
                close.iter().for_each(|&fence| self.fence(fence));
            }
            Math::Table { rows, .. } => {
                self.signs.glossary.note(LINEAR_ARRAY);
                self.inner(&parts::along_the_line(rows), Place::Inside);
            }
            Math::Enclosed { body, by } => self.enclosed(body, *by),
            Math::Blank(_) | Math::Spatial(_) => plain::replaced(),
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
        let (mut under, mut over) = (Vec::new(), Vec::new());
        let base = modifiers(math, &mut under, &mut over);
        let bar = [Math::Operator('¯')];
        let is_single =
            matches!(base.items(), [Math::Identifier(text, _) | Math::Number(text)] if text.chars().count() == 1);
        if *base == Math::Operator('?') && under == bar && over.is_empty() {
            return self.node(base);
        }
        if parts::is_barred(math) && ItemRole::of(math) == ItemRole::Comparison {
            let stack = over.iter().rev().chain([base]).chain(&under);
            let cells: String =
                stack.flat_map(|sign| sign.symbols().chars().collect::<Vec<_>>()).map(|sign| self.sign(sign)).collect();
            return self.pen.put(&cells, Class::Comparison);
        }
        if is_single && [&under[..], &over[..]].concat() == bar {
            self.node(base);
            let class = if self.pen.last == Class::Letter { Class::Letter } else { Class::Other };
            return self.pen.put(if over.is_empty() { "%:" } else { ":" }, class);
        }
        self.pen.put("\"", Class::Modified);
        match base {
            // The short form is only for an arrow that stands by itself.
            Math::Operator('→') => self.pen.put("$33O", Class::Other),
            _ => self.inner(base, Place::Inside),
        }
        for (indicator, side) in [("%", under), ("<", over)] {
            for (order, modifier) in side.iter().enumerate() {
                self.pen.offer(Joint::Weak);
                self.pen.put(&indicator.repeat(order + 1), Class::Other);
                self.inner(modifier, Place::Inside);
            }
        }
        self.pen.put("]", Class::Other);
    }

    fn matrix(&mut self, matrix: &Matrix) {
        let [open, close] = [matrix.open, matrix.close].map(|fence| match fence.map(|fence| self.fence_cells(fence)) {
            Some(bars) if bars == "\\\\" => ",\\,\\".to_string(),
            Some(cells) if cells.ends_with(['(', ')', '\\']) => {
                format!("{},{}", &cells[..cells.len() - 1], &cells[cells.len() - 1..])
            }
            other => other.unwrap_or_default(),
        });
        let mut entry = |entry: &Math| write(entry, Place::Inside, true, self.signs);
        let rows = matrix.rows.iter().map(|row| row.iter().map(&mut entry).collect()).collect();
        self.pen.put("", Class::Other);
        if let Some(piece) = self.pen.pieces.last_mut() {
            piece.array = Some(Array { open, close, rows, ..Array::default() }.into());
        }
    }
}

/// 1 for a simple fraction, 2 for a complex one, and so on. Fractions in scripts do not count.
fn complexity(math: &Math) -> usize {
    let deepest = |parts: Vec<&Math>| parts.into_iter().map(complexity).max().unwrap_or(0);
    match math {
        Math::Fraction { ruled: true, .. } => 1 + deepest(math.children()),
        Math::Scripts { base, .. } | Math::Prescripts { base, .. } => complexity(base),
        _ => deepest(math.children()),
    }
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
        Math::Accent { base, mark } => {
            let base = modifiers(base, under, over);
            let side = if "_⏟".contains(*mark) { under } else { over };
            side.push(Math::Operator(if *mark == '_' { '¯' } else { *mark }));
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
