//! From symbols to the tree of a formula (GTM 6 to 12).

use mathlift_document::{BlankShape, Enclosure, Face, Math};
use mathlift_symbols::Role;

use super::symbol::{Indicator, Marked, Symbol};
use crate::formula::{Context, DEEPEST_NESTING, NO_FRACTION_LINE, OPEN_FRACTION, OPEN_ROOT, Parsed, STRAY_END, Slip};
use crate::names;
use crate::row::{Row, Side, modified, open_fraction, open_radical};
use crate::signs::{is_comparison, is_greek};

const OPEN_GROUP: Slip = "The end of an exponent, subscript or other group is not marked";
const NO_ITEM: Slip = "An indicator has nothing to act on";
const SIGN_ALONE: Slip = "Only the sign is raised or lowered, and not what follows it";

pub fn parse(mut symbols: Vec<Marked>, context: &Context) -> Parsed {
    find_angle_brackets(&mut symbols);
    symbols.reverse();
    let mut parser = Parser { rest: symbols, context, slip: None, depth: 0, wanted: Vec::new() };
    let math = parser.row(&|_| false);
    Parsed::new(math, parser.slip)
}

/// An opening angle bracket has the cells of "less than". It touches what it holds, and something closes it.
fn find_angle_brackets(symbols: &mut [Marked]) {
    let (mut has_close, mut has_bar) = (false, false);
    for at in (0..symbols.len()).rev() {
        let follows_blank = at == 0 || symbols[at - 1].symbol == Symbol::Blank;
        let touches_next = symbols.get(at + 1).is_some_and(|next| next.symbol != Symbol::Blank);
        let follows_value = at > 0 && matches!(symbols[at - 1].symbol, Symbol::Letters { .. } | Symbol::Number(_));
        has_close |= symbols[at].is_sign(">") && !follows_blank;
        has_bar |= symbols[at].is_sign("|");
        if symbols[at].is_sign("<") && touches_next && (has_close || (has_bar && !follows_value)) {
            symbols[at].symbol = Symbol::Sign('⟨');
        }
    }
}

struct Parser<'a> {
    /// The next symbol is the last.
    rest: Vec<Marked>,
    context: &'a Context<'a>,
    slip: Option<Slip>,
    depth: usize,
    /// The indicators that the open structures wait for.
    wanted: Vec<Indicator>,
}

impl Parser<'_> {
    fn note(&mut self, slip: Slip) {
        self.slip.get_or_insert(slip);
    }

    fn indicator(&self) -> Option<Indicator> {
        self.rest
            .last()
            .and_then(|next| if let Symbol::Indicator(indicator, _) = next.symbol { Some(indicator) } else { None })
    }

    fn take(&mut self, indicator: Indicator) -> bool {
        self.indicator() == Some(indicator) && self.rest.pop().is_some()
    }

    fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.indicator().is_some_and(|next| self.wanted.contains(&next))
    }

    fn row(&mut self, is_whole: &dyn Fn(&Row) -> bool) -> Math {
        if self.depth == DEEPEST_NESTING {
            self.rest.clear();
            return Math::Gap;
        }
        self.depth += 1;
        let mut row = Row::default();
        while !self.is_at_end() && !is_whole(&row) {
            self.symbol(&mut row);
        }
        self.depth -= 1;
        row.finish()
    }

    fn row_until(&mut self, ends: &[Indicator]) -> Math {
        self.wanted.extend(ends);
        let row = self.row(&|_| false);
        self.wanted.truncate(self.wanted.len() - ends.len());
        row
    }

    /// What an indicator acts on: a number, a fraction, a root, a group, what brackets hold, or else one symbol (GTM 7.2).
    fn item(&mut self) -> Math {
        if self.is_at_end() || self.rest.last().is_some_and(|next| next.symbol == Symbol::Blank) {
            self.note(NO_ITEM);
            return Math::Gap;
        }
        self.part_first_letter();
        let is_bracket = self.rest.last().is_some_and(|next| next.is_sign("([{"));
        self.row(&|row| !row.is_empty() && (!is_bracket || row.open_bracket().is_none()))
    }

    fn part_first_letter(&mut self) {
        let Some(Marked { symbol: Symbol::Letters { print, .. }, style, face }) = self.rest.last_mut() else { return };
        if print.chars().nth(1).is_some() {
            let symbol = Symbol::Letters { print: print.remove(0).to_string(), contracted: None };
            let first = Marked { symbol, style: *style, face: *face };
            self.rest.push(first);
        }
    }

    fn symbol(&mut self, row: &mut Row) {
        let Some(Marked { symbol, face, .. }) = self.rest.pop() else { return };
        match symbol {
            Symbol::Letters { print, .. } if face == Face::Script && print == "l" => row.sign('ℓ'),
            Symbol::Letters { print, .. } if face != Face::Italic => {
                print.chars().for_each(|letter| row.push(Math::Identifier(letter.to_string(), face)));
            }
            Symbol::Letters { print, contracted } => {
                let is_unit =
                    row.follows_blank() && matches!(row.last(), Some(Math::Number(_) | Math::Fraction { .. }));
                let is_alone = (row.follows_blank() || row.is_empty())
                    && self.rest.last().is_some_and(|next| next.symbol == Symbol::Blank);
                let is_word = contracted.is_some() || is_unit || (is_alone && names::is_pronounceable(&print));
                let is_linking = is_alone && ["if", "of", "or", "in", "to", "is"].contains(&print.as_str());
                let letters: Vec<char> = print.chars().collect();
                for run in letters.chunk_by(|left, right| is_greek(*left) == is_greek(*right) || is_unit) {
                    let is_set_off = (is_word || is_linking) && run.len() == letters.len();
                    names::items(&String::from_iter(run), is_set_off).into_iter().for_each(|item| row.push(item));
                }
            }
            Symbol::Number(digits) if face != Face::Italic => row.push(Math::Identifier(digits, face)),
            Symbol::Number(digits) => row.push(Math::Number(digits)),
            Symbol::Fraction(above, below) => row.push(Math::fraction(Math::Number(above), Math::Number(below))),
            Symbol::Sign(sign) => self.sign(sign, row),
            Symbol::Indicator(indicator, _) => self.structure(indicator, row),
            Symbol::StandIn(cells) => {
                if let Some((_, arrangement)) = self.context.arrangement(&cells) {
                    self.slip = self.slip.or(arrangement.parsed.slip);
                    row.push(arrangement.parsed.math.clone());
                }
            }
            Symbol::Note(bracket) => row.push(Math::Text(bracket.to_string())),
            Symbol::Unknown(_) | Symbol::Mentioned(_) => row.push(Math::Gap),
            Symbol::Blank => row.blank(),
        }
    }

    fn sign(&mut self, sign: char, row: &mut Row) {
        let precedes_value = self.rest.last().is_some_and(|next| match next.symbol {
            Symbol::Sign(sign) => sign == '−' || matches!(Role::of(sign), Role::Open | Role::Ordinary) && sign != '/',
            Symbol::Indicator(..) => next.nesting() > 0,
            _ => next.symbol != Symbol::Blank,
        });
        let closes_angle = !row.follows_blank()
            && (row.has_open('⟨')
                || row.has_open('|')
                || (row.ends_in_operand()
                    && !precedes_value
                    && !self.rest.last().is_some_and(|next| next.symbol == Symbol::Blank)));
        let sign = match sign {
            '>' if closes_angle => '⟩',
            '~' => '∼',
            '*' => '∗',
            '\\' => '∖',
            '•' => '∙',
            '-' | '\'' | '—' => return row.push(Math::Text(sign.to_string())),
            other => other,
        };
        if (is_comparison(sign) || "|∃".contains(sign)) && self.take(Indicator::Stroke) {
            row.negated_sign(sign);
        } else {
            row.sign(sign);
        }
    }

    fn structure(&mut self, indicator: Indicator, row: &mut Row) {
        let math = match indicator {
            Indicator::Script(side) => {
                let script = self.item();
                let precedes_number = self.rest.last().is_some_and(|next| matches!(next.symbol, Symbol::Number(_)));
                if script == Math::Operator('−') && precedes_number && row.has_base() {
                    self.note(SIGN_ALONE);
                }
                return row.script(side, script);
            }
            Indicator::Directly(side) => {
                let base = self.previous(row);
                let mut sides = [Vec::new(), Vec::new()];
                sides[side as usize].push(self.item());
                modified(base, sides)
            }
            Indicator::Mark(mark) => Math::Accent { base: self.previous(row).into(), mark },
            Indicator::ArrowBelow => Math::limits(self.previous(row), Some(Math::Operator('→')), None),
            Indicator::Stroke => Math::Enclosed { body: self.previous(row).into(), by: Enclosure::Strike },
            Indicator::Stack => {
                Math::Fraction { above: self.previous(row).into(), below: self.item().into(), line: None }
            }
            Indicator::Enclosure(by) => Math::Enclosed { body: self.item().into(), by },
            Indicator::FractionOpen => return row.extend(self.fraction()),
            Indicator::RadicalOpen => return row.extend(self.radical()),
            Indicator::GroupOpen => {
                let group = self.row_until(&[Indicator::GroupClose]);
                if !self.take(Indicator::GroupClose) {
                    self.note(OPEN_GROUP);
                }
                group
            }
            // Outside a root, this cell is a space that print leaves for an answer (GTM 3.6).
            Indicator::RadicalClose if !row.ends_in_operand() || row.follows_blank() || !self.is_at_end() => {
                Math::Blank(BlankShape::Line)
            }
            Indicator::FractionLine => {
                self.note(STRAY_END);
                Math::Operator('/')
            }
            Indicator::FractionClose | Indicator::RadicalClose | Indicator::GroupClose => {
                self.note(STRAY_END);
                Math::Gap
            }
        };
        row.push(math);
    }

    /// The item that an indicator after it acts on.
    fn previous(&mut self, row: &mut Row) -> Math {
        match row.last() {
            None => self.note(NO_ITEM),
            Some(Math::Text(_)) => return row.take_last_character(),
            Some(_) => {}
        }
        row.take_last()
    }

    fn fraction(&mut self) -> Math {
        let above = self.row_until(&[Indicator::FractionLine, Indicator::FractionClose]);
        if !self.take(Indicator::FractionLine) {
            self.take(Indicator::FractionClose);
            self.note(NO_FRACTION_LINE);
            return Math::Row([&[Math::Gap], above.items()].concat());
        }
        let below = self.row_until(&[Indicator::FractionClose]);
        if !self.take(Indicator::FractionClose) {
            self.note(OPEN_FRACTION);
            return open_fraction(above, below);
        }
        Math::fraction(above, below)
    }

    fn radical(&mut self) -> Math {
        let index = self.take(Indicator::Script(Side::Above)).then(|| self.item());
        let radicand = self.row_until(&[Indicator::RadicalClose]);
        if !self.take(Indicator::RadicalClose) {
            self.note(OPEN_ROOT);
            return open_radical(index, radicand);
        }
        let is_left_empty = radicand.items().is_empty() && self.take(Indicator::RadicalClose);
        let radicand = if is_left_empty { Math::Blank(BlankShape::Line) } else { radicand };
        Math::Radical { radicand: radicand.into(), index: index.map(Box::new) }
    }
}
