//! From symbols with their levels to a tree. A slip is noted, and what can be read of the rest is kept as it stands.

use std::iter::Peekable;
use std::vec::IntoIter;

use mathlift_document::{Enclosure, FractionLine, Math};
use mathlift_symbols::Role;

use super::token::{Kind, Token};
use crate::formula::{DEEPEST_NESTING, NO_FRACTION_LINE, OPEN_FRACTION, OPEN_ROOT, STRAY_END, Slip};
use crate::row::{Row, Side, modified, open_fraction, open_radical};

const NO_TERMINATOR: Slip = "The end of something that is marked, boxed or struck out is not shown";
const NO_START: Slip = "It is not shown where a bar, dot or limit starts";
const NO_FRACTION_START: Slip = "A fraction line stands outside any fraction";
const WRONG_LEVEL: Slip = "A root ends before the exponent or subscript in it has ended";

const LONG_EXPONENT: Slip = "The exponent runs on to the end, which may not be meant";

pub fn parse(tokens: Vec<Token>) -> (Math, Option<Slip>) {
    let mut parser = Parser { tokens: tokens.into_iter().peekable(), slip: None, depth: 0, wanted: Wanted::default() };
    (parser.row("", Within::Other), parser.slip)
}

struct Parser<'a> {
    tokens: Peekable<IntoIter<Token<'a>>>,
    slip: Option<Slip>,
    depth: usize,
    wanted: Wanted,
}

/// The indicators that the open structures wait for.
#[derive(Clone, Copy, Default)]
struct Wanted {
    line: bool,
    close: bool,
    termination: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// Only what ends it shows whether this is a modifier, a radical's index or the lower half of a binomial.
    Modifier {
        may_be_index: bool,
        may_be_binomial: bool,
    },
    Other,
}

/// The places in a row where a modified expression may start, and whether one surely does.
type Starts = Vec<(usize, bool)>;

impl<'a> Parser<'a> {
    fn note(&mut self, slip: Slip) {
        self.slip.get_or_insert(slip);
    }

    fn take(&mut self, kind: &Kind) -> Option<Token<'a>> {
        self.tokens.next_if(|token| token.kind == *kind)
    }

    fn row_until(&mut self, level: &'a str, within: Within, wanted: Wanted) -> Math {
        let outer = std::mem::replace(&mut self.wanted, wanted);
        let row = self.row(level, within);
        self.wanted = outer;
        row
    }

    fn row(&mut self, level: &'a str, within: Within) -> Math {
        if self.depth == DEEPEST_NESTING {
            self.tokens.by_ref().for_each(drop);
            return Math::Gap;
        }
        self.depth += 1;
        let (mut row, mut starts) = (Row::default(), Starts::new());
        while let Some(token) = self.tokens.peek() {
            if !token.is_within(level) || ends_row(token, level, &row, &starts, within, self.wanted) {
                break;
            }
            if token.follows_blank {
                row.blank();
            }
            match token.level.get(..level.len() + 1) {
                Some(inner) => {
                    let script = self.row(inner, Within::Other);
                    let is_power_of_letter =
                        inner == "^" && matches!(row.last(), Some(Math::Identifier(..) | Math::Fenced { .. }));
                    if is_power_of_letter
                        && runs_on(&script)
                        && self.tokens.peek().is_none_or(|next| next.follows_blank)
                    {
                        self.note(LONG_EXPONENT);
                    }
                    row.script(if inner.ends_with('^') { Side::Above } else { Side::Below }, script);
                }
                None => self.symbol(level, &mut row, &mut starts),
            }
            while starts.pop_if(|(at, _)| *at > row.len()).is_some() {}
        }
        self.depth -= 1;
        row.finish()
    }

    fn symbol(&mut self, level: &'a str, row: &mut Row, starts: &mut Starts) {
        let Some(token) = self.tokens.next() else { return };
        match token.kind {
            Kind::Item(item) => row.push(item),
            Kind::Sign(sign) => {
                row.sign(sign);
                // A start inside brackets that have just closed is no start.
                while starts.pop_if(|(at, _)| *at >= row.len()).is_some() {}
            }
            Kind::NegatedSign(sign) => row.negated_sign(sign),
            Kind::Multipurpose { is_sure } => {
                row.seal();
                starts.push((row.len(), is_sure));
            }
            Kind::FractionOpen => row.extend(self.fraction(level)),
            Kind::Radical => row.extend(self.radical(level, None)),
            Kind::Modifier(side) => self.modifiers(level, side, row, starts),
            Kind::Bar(side) => {
                let base = row.take_last_character().into();
                row.push(Math::Accent { base, mark: if side == Side::Above { '¯' } else { '_' } });
            }
            Kind::Enclosure(by @ Enclosure::LongDivision) => {
                row.push(Math::Enclosed { body: self.row(level, Within::Other).into(), by });
            }
            Kind::Enclosure(by) => {
                let body = self.row_until(level, Within::Other, Wanted { termination: true, ..self.wanted }).into();
                self.terminate(level, NO_TERMINATOR);
                row.push(Math::Enclosed { body, by });
            }
            Kind::FractionLine => {
                self.note(NO_FRACTION_START);
                row.sign('/');
            }
            Kind::FractionClose | Kind::Termination => {
                self.note(STRAY_END);
                row.push(Math::Gap);
            }
        }
    }

    fn terminate(&mut self, level: &str, slip: Slip) -> bool {
        let termination = self.take(&Kind::Termination);
        match &termination {
            Some(token) if token.is_on(level) => {}
            Some(_) => self.note(WRONG_LEVEL),
            None => self.note(slip),
        }
        termination.is_some()
    }

    fn fraction(&mut self, level: &'a str) -> Math {
        let above = self.row_until(level, Within::Other, Wanted { line: true, close: true, ..self.wanted });
        if self.take(&Kind::FractionLine).is_none() {
            let is_closed = self.take(&Kind::FractionClose).is_some();
            let items = above.items();
            // A diagonal line has the cells of a slash (13.2.2).
            if let Some(at) = items.iter().position(|item| *item == Math::Operator('/')).filter(|_| is_closed) {
                let [above, below] = [&items[..at], &items[at + 1..]].map(|part| Math::row(part.to_vec()).into());
                return Math::Fraction { above, below, line: Some(FractionLine::Slanted) };
            }
            self.note(NO_FRACTION_LINE);
            return Math::Row([&[Math::Gap], items].concat());
        }
        let below = self.row_until(level, Within::Other, Wanted { close: true, ..self.wanted });
        if self.take(&Kind::FractionClose).is_none() {
            self.note(OPEN_FRACTION);
            return open_fraction(above, below);
        }
        Math::fraction(above, below)
    }

    fn radical(&mut self, level: &'a str, index: Option<Math>) -> Math {
        let radicand = self.row_until(level, Within::Other, Wanted { termination: true, ..self.wanted });
        let is_bare = radicand.items().is_empty() && self.tokens.peek().is_none();
        if !is_bare && self.terminate(level, OPEN_ROOT) {
            return Math::Radical { radicand: radicand.into(), index: index.map(Box::new) };
        }
        open_radical(index, radicand)
    }

    /// What follows a directly-over or directly-under indicator (15.2.1, 15.6, 16.2).
    fn modifiers(&mut self, level: &'a str, first: Side, row: &mut Row, starts: &mut Starts) {
        let (mut sides, mut side) = ([Vec::new(), Vec::new()], Some(first));
        while let Some(now) = side {
            let is_first = sides.iter().all(Vec::is_empty);
            let bracket = row.open_bracket().filter(|_| is_first && now == Side::Below);
            let may_be_index = is_first && now == Side::Above;
            let within = Within::Modifier { may_be_index, may_be_binomial: bracket.is_some() };
            let modifier = self.row_until(level, within, Wanted { termination: true, ..self.wanted });
            if may_be_index && self.take(&Kind::Radical).is_some() {
                return row.extend(self.radical(level, Some(modifier)));
            }
            if let Some(bracket) = bracket.filter(|_| self.tokens.peek().is_some_and(is_closing)) {
                let above = row.split_off(bracket + 1).into();
                return row.push(Math::Fraction { above, below: modifier.into(), line: None });
            }
            sides[now as usize].push(modifier);
            side = [Side::Below, Side::Above].into_iter().find(|side| self.take(&Kind::Modifier(*side)).is_some());
        }
        self.terminate(level, NO_TERMINATOR);
        let base = match start(row, starts) {
            Some(start) => row.split_off(start),
            None => {
                self.note(NO_START);
                row.take_last()
            }
        };
        row.push(modified(base, sides));
    }
}

/// The commonest slip is to leave out the baseline indicator after a square or a cube. That breaks no rule, and so is
/// read as it is written.
fn runs_on(exponent: &Math) -> bool {
    matches!(exponent.items(), [Math::Number(power), Math::Operator('+' | '−'), _, ..] if power == "2" || power == "3")
}

fn is_closing(token: &Token) -> bool {
    matches!(token.kind, Kind::Sign(sign) if Role::of(sign) == Role::Close)
}

fn ends_row(token: &Token, level: &str, row: &Row, starts: &Starts, within: Within, wanted: Wanted) -> bool {
    let is_own = token.is_on(level);
    match (&token.kind, within) {
        (Kind::FractionLine, _) => wanted.line,
        (Kind::FractionClose, _) => wanted.close,
        (Kind::Termination, _) => wanted.termination,
        (Kind::Radical, Within::Modifier { may_be_index, .. }) => is_own && may_be_index && row.ends_in_operand(),
        (Kind::Modifier(side), Within::Modifier { .. }) if is_own => {
            let is_index = *side == Side::Above && token.follows_blank;
            let is_binomial = *side == Side::Below && row.open_bracket().is_some();
            let has_start = starts.iter().rev().take(DEEPEST_NESTING).any(|(at, is_sure)| *is_sure && *at < row.len());
            !is_index && !is_binomial && !has_start
        }
        (_, Within::Modifier { may_be_binomial: true, .. }) => {
            is_own && is_closing(token) && !row.is_empty() && row.open_bracket().is_none()
        }
        _ => false,
    }
}

/// Takes the start of the expression that is being modified. A baseline indicator may serve as one, but hardly before
/// an operation.
fn start(row: &Row, starts: &mut Starts) -> Option<usize> {
    while starts.pop_if(|(at, _)| *at >= row.len()).is_some() {}
    let nearest = || starts.iter().enumerate().rev().take(DEEPEST_NESTING);
    let is_likely = |at: usize| !matches!(row.item(at), Some(Math::Operator(_))) || at + 1 == row.len();
    let (chosen, _) = nearest()
        .find(|(_, (_, is_sure))| *is_sure)
        .or_else(|| nearest().find(|(_, (at, _))| is_likely(*at)))
        .or_else(|| nearest().next())?;
    starts.split_off(chosen).first().map(|(at, _)| *at)
}
