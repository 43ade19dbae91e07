//! Tells a function's value from a product.

use mathlift_document::{Face, Math, Meant};
use mathlift_symbols::Role;

use super::classes::Class;
use super::parser::Parser;
use crate::clues::Within;
use crate::items::{PRIMES, in_parentheses, is_numeric, is_one_of, is_operand, letter, nucleus, role};
use crate::{Sense, Term};

/// A letter that stands bare so many times more often than it is applied is a variable.
const VARIABLE_LEAD: u32 = 10;

/// Whether it takes an argument even without brackets. Upright capitals are more often the points of a figure.
pub fn is_named_function(item: &Math) -> bool {
    matches!(nucleus(item), Math::Function(name) if name.contains(char::is_lowercase))
}

impl<'a> Parser<'a, '_> {
    /// The next item, with its argument if it is a function.
    pub fn applied(&mut self) -> Term<'a> {
        let (start, item) = (self.at, &self.rest()[0]);
        let head = self.take();
        let next = self.rest().first().filter(|_| !matches!(self.class(), Some(Class::Joint(_))));
        let bracket = next.and_then(|next| match nucleus(next) {
            Math::Fenced { open: Some(open @ ('(' | '[')), body, close: Some(_) }
                if !matches!(next, Math::Prescripts { .. }) =>
            {
                Some((*open, body.items()))
            }
            _ => None,
        });
        let is_operator = head.sense == Sense::Leibniz && head.parts[0].print.len() == 1;
        let sense = match bracket {
            Some((_, [Math::Table { .. } | Math::Fraction { line: None, .. }])) if !is_named_function(item) => {
                return head;
            }
            Some(_) if head.base().sense == Sense::Name || is_operator => Sense::Application,
            Some((open, inside)) => match self.applies(item, open, inside) {
                Some(true) => Sense::Application,
                Some(false) => return head,
                None => Sense::Beside,
            },
            None if is_named_function(item) || is_operator => {
                return match self.nested(Parser::bare_argument) {
                    Some(argument) => self.since(start, Sense::Application, vec![self.as_function(head), argument]),
                    None => self.as_function(head),
                };
            }
            None => return if self.is_function_letter(item) { self.as_function(head) } else { head },
        };
        let parts = match sense {
            Sense::Application => vec![self.as_function(head), self.argument(&self.rest()[0])],
            _ => vec![head, self.node(&self.rest()[0])],
        };
        self.advance(1);
        self.since(start, sense, parts)
    }

    fn bare_argument(&mut self) -> Option<Term<'a>> {
        let start = self.at;
        let is_negative = matches!(self.rest(), [Math::Operator('−'), next, ..] if is_operand(next));
        let mut parts = if is_negative { self.signs() } else { Vec::new() };
        parts.extend(self.factors(true));
        self.gathered(start, Sense::Signed, parts)
    }

    fn argument(&self, item: &'a Math) -> Term<'a> {
        match item {
            Math::Fenced { body, .. }
                if !matches!(**body, Math::Table { .. } | Math::Spatial(_) | Math::Fraction { line: None, .. }) =>
            {
                Term::of(Sense::Group, item, vec![self.inner(body.items(), Within::Argument)])
            }
            other => self.node(other),
        }
    }

    /// On a function, a raised −1 is the inverse, and an order in brackets a derivative.
    fn as_function(&self, mut head: Term<'a>) -> Term<'a> {
        if !matches!(head.sense, Sense::Power | Sense::Superscript)
            || !self.clues.may_guess()
            || self.clues.means(Meant::Power)
        {
            return head;
        }
        if is_minus_one(head.parts[1].print) {
            head.parts.truncate(1);
            head.sense = Sense::Inverse;
        } else if head.parts[1].sense == Sense::Group && matches!(in_parentheses(&head.parts[1].print[0]), Some([_])) {
            head.parts[1] = head.parts[1].parts.remove(0);
            head.sense = Sense::Derivative;
        }
        head
    }

    /// Whether this is a function even where it has no argument.
    fn is_function_letter(&self, item: &Math) -> bool {
        let is_known = |letter| {
            let uses = self.clues.context.uses(letter);
            letter == 'f' || uses.applied > uses.bare
        };
        self.clues.means(Meant::Inverse) || letter(nucleus(item)).is_some_and(is_known)
    }

    /// Whether `head` is applied to what stands in the bracket after it, or multiplies it. `None` if that is not known.
    fn applies(&self, head: &Math, open: char, inside: &[Math]) -> Option<bool> {
        let is_variable = |item: &Math| letter(nucleus(item)).is_some();
        let is_simple =
            |test: &dyn Fn(&Math) -> bool| matches!(inside, [only] | [Math::Operator('−'), only] if test(only));
        if let Some(combined) = in_parentheses(nucleus(head)) {
            // As (f + g)(x).
            let is_part = |item: &Math| match item {
                Math::Fraction { above, below, .. } => self.is_function_letter(above) || letter(below) == Some('f'),
                _ => {
                    role(item) == Some(Role::Binary)
                        || letter(nucleus(item)).is_some_and(|name| "fgh".contains(name))
                        || self.is_function_letter(item)
                }
            };
            return Some(!combined.is_empty() && combined.iter().all(is_part) && !self.clues.means(Meant::Product));
        }
        let named = if let Math::Accent { base, .. } = nucleus(head) { base } else { nucleus(head) };
        let Some(name) = letter(named) else { return Some(false) };
        if self.clues.means(Meant::Function) || self.clues.means(Meant::Inverse) || self.clues.means(Meant::Product) {
            return Some(!self.clues.means(Meant::Product));
        }
        let uses = self.clues.context.uses(name);
        let above = if let Math::Scripts { above: Some(above), .. } = head { above.items() } else { &[] };
        let is_derivative = matches!(above, [first, ..] if is_one_of(first, PRIMES) || in_parentheses(first).is_some());
        let has_power = !above.is_empty() && !is_derivative && !is_minus_one(above);
        let is_event = inside
            .iter()
            .any(|item| matches!(item, Math::Text(_)) || is_one_of(item, "|∩∪") || role(item) == Some(Role::Relation));
        let is_list = inside.iter().any(|item| is_one_of(item, ",;"));
        let is_inside = inside.iter().any(|item| {
            letter(nucleus(item)) == Some(name)
                && matches!(item, Math::Scripts { below: Some(_), .. })
                    == matches!(head, Math::Scripts { below: Some(_), .. })
        });
        match name {
            _ if !self.clues.may_guess() => None,
            'P' | 'E' if open == '[' || matches!(named, Math::Identifier(_, Face::Blackboard)) => Some(true),
            _ if open == '[' => (name != 'f' && name != 'g' && name.is_lowercase()).then_some(false),
            // A(2, 3) is a point, and C(5, 2) a count.
            _ if is_list && name.is_uppercase() && !inside.iter().any(is_variable) => None,
            // In "a (a ≠ 0)" the bracket is a remark.
            _ if is_event && !is_list && name.is_lowercase() && !"fgpn".contains(name) => None,
            _ if is_derivative || is_event || is_list => Some(true),
            'f' | 'g' => Some(true),
            'π' | 'e' | 'i' if uses.applied == 0 || !is_simple(&is_variable) => Some(false),
            _ if is_inside || (has_power && uses.applied <= uses.bare) => Some(false),
            _ if is_simple(&|only| is_variable(only) && !matches!(only, Math::Scripts { above: Some(_), .. })) => {
                Some(true)
            }
            _ if is_simple(&is_numeric) => {
                (uses.applied > 0 || !above.is_empty() || "hFGP".contains(name)).then_some(true)
            }
            _ if uses.applied > 0 && uses.applied >= uses.bare => Some(true),
            _ => (uses.bare > VARIABLE_LEAD * uses.applied).then_some(false),
        }
    }
}

fn is_minus_one(script: &[Math]) -> bool {
    matches!(script, [Math::Operator('−'), Math::Number(one)] if one == "1")
}
