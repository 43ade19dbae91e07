//! Numbers that take several items: money, times, mixed numbers and recurring decimals.

use mathlift_document::{Math, Meant};

use super::parser::Parser;
use crate::items::{CURRENCIES, in_parentheses, integer, is_one_of};
use crate::{Sense, Term};

impl<'a> Parser<'a, '_> {
    pub fn amount(&mut self) -> Option<Term<'a>> {
        let start = self.at;
        let has_currency =
            matches!(self.rest(), [sign, Math::Number(_) | Math::Blank(_), ..] if is_one_of(sign, CURRENCIES));
        if has_currency {
            self.advance(1);
        } else if !matches!(self.rest()[0], Math::Number(_)) {
            return None;
        }
        let number = self.number();
        if let [sign, after @ ..] = self.rest()
            && !has_currency
            && is_one_of(sign, CURRENCIES)
            && !matches!(after.first(), Some(Math::Number(_)))
        {
            self.advance(1);
        } else if !has_currency {
            return Some(number);
        }
        Some(self.since(start, Sense::Money, vec![number]))
    }

    fn number(&mut self) -> Term<'a> {
        let start = self.at;
        let may_be_mixed = self.clues.may_guess() && !self.clues.means(Meant::Product);
        match self.rest() {
            [Math::Number(_), Math::Operator(':'), Math::Number(_), after @ ..] if self.has_times => {
                let length = if matches!(after, [Math::Operator(':'), Math::Number(_), ..]) { 5 } else { 3 };
                let parts = self.rest()[..length].iter().step_by(2).map(|number| self.node(number)).collect();
                self.advance(length);
                self.since(start, Sense::Time, parts)
            }
            [whole, Math::Fraction { above, below, line: Some(_) }, ..]
                if may_be_mixed && [whole, above, below].into_iter().all(|number| integer(number).is_some()) =>
            {
                let parts = vec![self.take(), self.take()];
                self.since(start, Sense::Mixed, parts)
            }
            [Math::Number(text), after @ ..] if text.contains(['.', ',']) && repeating(text, after) > 0 => {
                self.advance(1 + repeating(text, after));
                self.since(start, Sense::Recurring, Vec::new())
            }
            _ => self.take(),
        }
    }
}

/// How many items after the decimal `text` are its repeating digits: under a bar, from one dot to another, or in brackets.
fn repeating(text: &str, after: &[Math]) -> usize {
    let is_under =
        |item: &Math, wanted| matches!(item, Math::Accent { base, mark } if *mark == wanted && integer(base).is_some());
    match after {
        [barred, ..] if is_under(barred, '¯') => after.iter().take_while(|item| is_under(item, '¯')).count(),
        [dotted, ..] if is_under(dotted, '˙') => {
            let digits = after.iter().take_while(|item| is_under(item, '˙') || integer(item).is_some()).count();
            after[..digits].iter().rposition(|item| is_under(item, '˙')).map_or(0, |last| last + 1)
        }
        [group, ..] if text.ends_with(['.', ',']) => {
            usize::from(matches!(in_parentheses(group), Some([Math::Number(_)])))
        }
        _ => 0,
    }
}
