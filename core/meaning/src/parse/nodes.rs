//! What one item is by itself.

use mathlift_document::{Face, Math};

use super::parser::Parser;
use crate::clues::Within;
use crate::items::{PRIMES, in_parentheses, is_digits, is_one_of, is_operand, letter, nucleus};
use crate::{Sense, Term};

impl<'a> Parser<'a, '_> {
    pub fn node(&self, item: &'a Math) -> Term<'a> {
        let value = |part: &'a Math| self.inner(part.items(), Within::Value);
        let around = |base: &'a Math, below, above| {
            vec![self.node(base), self.optional(below, Within::Index), self.optional(above, Within::Index)]
        };
        let (sense, parts) = match item {
            Math::Identifier(text, _) if text.chars().count() == 1 || is_digits(text) => (Sense::Letter, Vec::new()),
            Math::Identifier(..) | Math::Function(_) => (Sense::Name, Vec::new()),
            Math::Number(_) => (Sense::Numeral, Vec::new()),
            Math::Operator(_) => (Sense::Sign, Vec::new()),
            Math::Text(words) if !words.trim().is_empty() => (Sense::Words, Vec::new()),
            Math::Text(_) | Math::Space => (Sense::Space, Vec::new()),
            Math::Gap => (Sense::Gap, Vec::new()),
            Math::Blank(_) => (Sense::Blank, Vec::new()),
            Math::Row(items) => return self.inner(items, Within::Value),
            Math::Scripts { base, below, above } => return self.scripted(item, base, below, above),
            Math::Prescripts { base, below, above } => (Sense::Prescripts, around(base, below, above)),
            Math::Limits { base, below, above } => (Sense::Limits, around(base, below, above)),
            Math::Fraction { above, below, line } => {
                let sense = match line {
                    None => Sense::Stack,
                    Some(_) if self.clues.may_guess() && is_leibniz(above.items(), below.items()) => Sense::Leibniz,
                    Some(_) => Sense::Fraction,
                };
                (sense, vec![value(above), value(below)])
            }
            Math::Radical { radicand, index } => {
                (Sense::Root, vec![value(radicand), self.optional(index, Within::Value)])
            }
            Math::Accent { base, mark } => (self.accent(base, *mark), vec![value(base)]),
            Math::Enclosed { body, .. } => (Sense::Enclosed, vec![self.inner(body.items(), Within::Line)]),
            Math::Fenced { open, body, close } => self.fenced(*open, body, *close),
            Math::Table { .. } | Math::Spatial(_) => self.table(item),
        };
        Term::of(sense, item, parts)
    }

    fn scripted(
        &self,
        item: &'a Math,
        base: &'a Math,
        below: &'a Option<Box<Math>>,
        above: &'a Option<Box<Math>>,
    ) -> Term<'a> {
        if let Math::Fenced { open, body, close } = base
            && self.clues.may_guess()
            && below.is_some()
            && (matches!((open, close), (None, Some('|')))
                || (matches!((open, close), (Some('[') | None, Some(']'))) && above.is_some()))
        {
            let parts = vec![
                self.inner(body.items(), Within::Value),
                self.optional(below, Within::Index),
                self.optional(above, Within::Index),
            ];
            return Term::of(Sense::Evaluation, item, parts);
        }
        let mut term = self.node(base);
        if let Some(below) = below {
            term = Term::of(Sense::Index, item, vec![term, self.inner(below.items(), Within::Index)]);
        }
        let raised = above.as_deref().map_or(&[][..], Math::items);
        let (primes, raised) = raised.split_at(raised.iter().take_while(|sign| is_one_of(sign, PRIMES)).count());
        if !primes.is_empty() {
            term = Term::of(
                Sense::Primed,
                item,
                vec![term, Term { sense: Sense::Sign, print: primes, parts: Vec::new() }],
            );
        }
        if !raised.is_empty() {
            let sense = if is_operand(base) && !term.is_empty() && is_exponent(base, raised) {
                Sense::Power
            } else {
                Sense::Superscript
            };
            term = Term::of(sense, item, vec![term, self.inner(raised, Within::Value)]);
        }
        term
    }

    fn accent(&self, base: &Math, mark: char) -> Sense {
        let points = match base.items() {
            [Math::Function(name) | Math::Identifier(name, _)]
                if name.bytes().all(|letter| letter.is_ascii_uppercase()) =>
            {
                name.len()
            }
            items if items.iter().all(is_point) => items.len(),
            _ => 0,
        };
        match (mark, points) {
            _ if !self.clues.may_guess() => Sense::Accent,
            ('¯', 2) => Sense::Segment,
            ('↔', 2) => Sense::Line,
            ('⌢', 2 | 3) => Sense::Arc,
            ('→', 2) => match self.clues.context.has_rays() {
                Some(true) => Sense::Ray,
                Some(false) => Sense::Vector,
                None => Sense::Accent,
            },
            ('→', _) if matches!(nucleus(base), Math::Identifier(..) | Math::Number(_)) => Sense::Vector,
            _ => Sense::Accent,
        }
    }
}

/// A capital, with any primes or index.
pub fn is_point(item: &Math) -> bool {
    let has_power = matches!(item, Math::Scripts { above: Some(above), .. } if !above.items().iter().all(|sign| is_one_of(sign, PRIMES)));
    letter(nucleus(item)).is_some_and(|letter| letter.is_ascii_uppercase()) && !has_power
}

/// Signs, words and labels are raised too, and so are the T of a transpose and the c of a complement.
fn is_exponent(base: &Math, raised: &[Math]) -> bool {
    let is_capital = letter(nucleus(base)).is_some_and(char::is_uppercase) || matches!(base, Math::Fenced { .. });
    match raised {
        [only] if is_capital && matches!(letter(only), Some('T' | 'C')) => false,
        [only] if letter(base).is_some_and(char::is_uppercase) && letter(only) == Some('c') => false,
        [Math::Identifier(name, Face::Roman) | Math::Function(name) | Math::Text(name)] => {
            name.trim().chars().count() == 1
        }
        [only] if in_parentheses(only).is_some_and(|inside| inside.len() == 1) => matches!(base, Math::Number(_)),
        [.., last] => is_operand(last) || is_one_of(last, "!…⋯?%°"),
        [] => false,
    }
}

/// Whether these are the two halves of d/dt, d²y/dx² or ∂²u/∂x∂y.
fn is_leibniz(above: &[Math], below: &[Math]) -> bool {
    let is_d = |item: &Math| matches!(item, Math::Identifier(sign, _) if sign == "d" || sign == "∂");
    let is_differential = |pair: &[Math]| matches!(pair, [d, variable] if is_d(d) && letter(nucleus(variable)).is_some_and(|name| name != 'd'));
    matches!(above, [first, rest @ ..] if is_d(nucleus(first)) && rest.iter().all(is_operand)
        && below.first().is_some_and(|d| nucleus(d).symbols() == nucleus(first).symbols()))
        && below.chunks(2).all(is_differential)
}
