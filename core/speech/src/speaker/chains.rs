//! Operands in a row, with signs between them or side by side.

use mathlift_document::{Enclosure, Math};
use mathlift_meaning::{Sense, Term};

use super::phrases::{LONG, SHORT, Speaker, Speech, is_short, is_token};

impl Speaker<'_> {
    /// A whole formula, or one line of it. A stop at its end is the sentence's.
    pub(super) fn line(&mut self, term: &Term) -> Speech {
        match (term.sense, &term.parts[..]) {
            (Sense::Sequence, [rest @ .., last, stop])
                if matches!(stop.sign(), Some('.' | ',' | ';')) && last.sign() != Some('.') =>
            {
                self.joined(Sense::Sequence, &term.parts[..=rest.len()], true)
            }
            _ => self.say_at(term, true),
        }
    }

    pub(super) fn chain(&mut self, term: &Term, is_last: bool) -> Speech {
        self.joined(term.sense, &term.parts, is_last)
    }

    fn joined(&mut self, sense: Sense, parts: &[Term], is_last: bool) -> Speech {
        let mut speech = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            let neighbours = [at.checked_sub(1), Some(at + 1)].map(|at| parts.get(at?));
            let is_lone = neighbours.iter().all(Option::is_none);
            let are_sides = matches!(sense, Sense::Sequence | Sense::Relation);
            let words = match (sense, part.sign()) {
                (_, Some(sign)) if part.sense == Sense::Sign && !is_lone => self.joint(sense, sign, neighbours),
                (Sense::Reaction, _) if part.sense == Sense::Limits => self.arrow_with_conditions(part),
                _ => self.say_at(part, is_last && (are_sides || at + 1 == parts.len())),
            };
            speech.extend(words);
            let is_long_side = sense == Sense::Relation && !is_short(part) && part.sense != Sense::Factors;
            speech.extend(is_long_side.then_some(SHORT));
        }
        speech
    }

    fn joint(&self, within: Sense, sign: char, [before, after]: [Option<&Term>; 2]) -> Speech {
        let context = self.meaning.context();
        let is_vector = |operand: Option<&Term>| operand.is_some_and(is_vector);
        match (within, sign) {
            (Sense::Signed, '−') if self.has("negative") => self.word("negative"),
            (Sense::Ratio, '∶') => self.word("ratio"),
            (Sense::Product, '⋅') if before.is_some_and(|before| before.sense == Sense::Substance) => {
                self.word(if self.has("dot") { "dot" } else { "point" })
            }
            (Sense::Product, ':') => self.sign('÷'),
            (Sense::Product, '⋅') if is_vector(before) && is_vector(after) && self.has("dot") => self.word("dot"),
            (Sense::Product, '×') if is_vector(before) && is_vector(after) && self.has("cross") => self.word("cross"),
            // Where a document has both signs, the rarer is told apart.
            (Sense::Product, '×') => {
                self.word(if context.count('⋅') > context.count('×') { "other-times" } else { "times" })
            }
            (Sense::Product, '⋅') => {
                self.word(if context.count('×') >= context.count('⋅').max(1) { "other-times" } else { "times" })
            }
            (Sense::Product, '/') if after.is_some_and(|after| after.sense == Sense::Units) => self.word("per"),
            (Sense::Product, '/') if context.count('÷') > 0 && self.has("slash") => self.word("slash"),
            (Sense::Reaction, _) => self.arrow(sign),
            // Without the pause, two numerals and a comma would be a decimal.
            (Sense::Sequence, ',') => {
                let follows_digit =
                    before.and_then(|before| before.print.last()).is_some_and(|last| matches!(last, Math::Number(_)));
                [follows_digit.then_some(SHORT).into_iter().collect(), self.word("comma"), vec![SHORT]].concat()
            }
            (Sense::Sequence, ';') => [vec![SHORT], self.sign(sign), vec![LONG]].concat(),
            (Sense::Sequence, _) => [vec![SHORT], self.sign(sign), vec![SHORT]].concat(),
            _ => self.sign(sign),
        }
    }

    pub(super) fn factors(&mut self, parts: &[Term], is_last: bool) -> Speech {
        let is_quantified = parts.first().is_some_and(|first| matches!(first.sign(), Some('∀' | '∃' | '∄')));
        if let Some(amount) = self.sexagesimal(parts).or_else(|| self.millions(parts)) {
            return amount;
        }
        let mut speech = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            match at.checked_sub(1).map(|before| &parts[before]) {
                Some(before) if !is_quantified && self.needs_times(before, part) => speech.extend(self.word("times")),
                Some(before) if !is_token(before) && before.sense != Sense::Power => speech.push(SHORT),
                _ => {}
            }
            speech.extend(self.say_at(part, is_last && at + 1 == parts.len()));
        }
        speech
    }

    /// "2 x y" needs no word, but "2 times the square root of 3" does. No product is claimed of what is no number.
    fn needs_times(&self, before: &Term, next: &Term) -> bool {
        use Sense::*;
        let is_value = |term: &Term| match term.base().sense {
            Sign | Words | Name | Blank | Gap | Space | Empty | Substance | Quantity | Units | Degrees
            | Differential | Lines => false,
            Enclosed => !matches!(term.base().print, [Math::Enclosed { by: Enclosure::LongDivision, .. }]),
            Group => !matches!(term.base().parts[0].print.first(), Some(Math::Function(name)) if name == "mod"),
            _ => true,
        };
        let is_letter = |term: &Term| match term.sense {
            Accent | Vector => is_token(&term.parts[0]),
            _ => term.base().sense == Letter,
        };
        let is_coefficient = match (before.sense, &before.parts[..]) {
            (Fraction, [above, below]) => self.common_fraction(above, below).is_some(),
            (sense, _) => matches!(sense, Numeral | Mixed) || is_letter(before),
        };
        let is_plain =
            is_letter(next) || (matches!(next.sense, Application | Beside) && next.parts[0].base().sense != Group);
        // A line under some digits does not part them from the rest of their numeral.
        let is_marked =
            |term: &Term| matches!(term.print, [Math::Accent { base, mark: '_' }] if matches!(**base, Math::Number(_)));
        let is_one_numeral = (is_marked(before) || is_marked(next))
            && [before, next].iter().all(|own| own.sense == Numeral || is_marked(own));
        is_value(before) && is_value(next) && !(is_coefficient && is_plain) && !is_one_numeral
    }
}

fn is_vector(term: &Term) -> bool {
    match (term.base().sense, term.base().print) {
        (Sense::Vector, _) => true,
        (Sense::Letter, [Math::Identifier(letter, face)]) => face.is_bold() || letter == "∇",
        (Sense::Group | Sense::Sum | Sense::Factors | Sense::Signed | Sense::Product, _) => {
            term.base().parts.last().is_some_and(is_vector)
        }
        _ => false,
    }
}
