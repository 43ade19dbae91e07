//! Makes MathML of items.

use mathlift_document::BlankShape;
use mathlift_markup::Tag;
use mathlift_symbols::Role;

use crate::element::Element;
use crate::item::{Grid, GridRow, Item, Scripts};
use crate::tokens::{Token, blank_element, tokens};

/// Word holds no more columns in one matrix, so a wider one is several side by side.
const WIDEST_MATRIX: usize = 64;

/// A line as it is put together.
#[derive(Default)]
struct Row {
    elements: Vec<Element>,
    /// Each with the place of the element that it stands before.
    prescripts: Vec<(usize, Scripts)>,
    /// Those after the last element, which a script may yet follow.
    primes: Vec<Item>,
    ends_in_base: bool,
}

pub fn row(items: Vec<Item>) -> Element {
    // A script is high already.
    if !items.is_empty() && items.iter().all(|item| item.character().is_some_and(|sign| "'′″‴".contains(sign))) {
        return Element::new("mrow", items.iter().filter_map(Item::character).map(Element::sign).collect::<Vec<_>>());
    }
    let mut row = Row::default();
    let is_operand = |item: &Item| item.character().is_some_and(char::is_alphanumeric);
    let (mut items, mut follows_operand) = (joined_grids(items).into_iter().peekable(), false);
    while let Some(item) = items.next() {
        let is_after_operand = std::mem::replace(&mut follows_operand, is_operand(&item));
        match item {
            Item::Character(first, look) => {
                let mut characters = vec![first];
                while let Some(next) = items.next_if(|next| matches!(next, Item::Character(_, own) if *own == look)) {
                    follows_operand = is_operand(&next);
                    characters.extend(next.character());
                }
                let neighbours = [is_after_operand, items.peek().is_some_and(is_operand)];
                tokens(&characters, look, neighbours).into_iter().for_each(|token| row.add(token));
            }
            Item::Boundary => {}
            Item::Element(element) => row.add(Token::Base(element)),
            Item::Scripts(scripts) => row.attach(scripts),
            Item::Prescripts(scripts) => row.prescripts.push((row.elements.len(), scripts)),
            Item::Lines(lines) => {
                let rows = lines.into_iter().map(|line| GridRow::of(vec![line])).collect();
                row.add(Token::Base(table(Grid { rows, alignment: Some("left"), ..Grid::default() })))
            }
            Item::Grid(grid) => row.add(Token::Base(table(grid))),
        }
    }
    row.finish()
}

impl Row {
    fn add(&mut self, token: Token) {
        if !matches!(token, Token::Prime(_)) {
            self.attach(Scripts::default());
        }
        match token {
            Token::Prime(prime) => return self.primes.push(Item::sign(prime)),
            Token::Space => {
                self.ends_in_base = false;
                return self.elements.push(Element::space());
            }
            Token::Accent(mark) => {
                let base = self.take_base();
                self.elements.push(accented(base, mark));
            }
            Token::Base(element) => self.elements.push(element),
        }
        self.ends_in_base = true;
    }

    fn take_base(&mut self) -> Element {
        self.elements.pop_if(|_| self.ends_in_base).unwrap_or_else(Element::nothing)
    }

    fn attach(&mut self, Scripts { below, mut above }: Scripts) {
        above.splice(..0, self.primes.drain(..));
        if below.is_empty() && above.is_empty() {
            return;
        }
        let base = self.take_base();
        self.elements.push(Element::new("msubsup", [base, script(below), script(above)]));
        self.ends_in_base = true;
    }

    fn finish(mut self) -> Element {
        self.attach(Scripts::default());
        for (at, Scripts { below, above }) in self.prescripts.into_iter().rev() {
            if at >= self.elements.len() {
                self.elements.push(Element::nothing());
            }
            let place = &mut self.elements[at];
            let base = std::mem::replace(place, Element::nothing());
            *place =
                Element::new("mmultiscripts", [base, Element::new("mprescripts", []), script(below), script(above)]);
        }
        match <[Element; 1]>::try_from(self.elements) {
            Ok([only]) => only,
            Err(elements) => Element::new("mrow", elements),
        }
    }
}

/// People fill an unwanted slot with a space.
pub fn script(mut items: Vec<Item>) -> Element {
    if items.iter().all(Item::is_blank) {
        return Element::nothing();
    }
    let primes = items.iter().take_while(|item| item.character().is_some_and(|sign| "'′″‴".contains(sign))).count();
    match items.split_off(primes) {
        rest if primes == 0 => row(rest),
        rest => Element::new("mrow", [row(items), row(rest)]),
    }
}

/// `mark` is a combining character, or one that stands by itself.
pub fn accented(base: Element, mark: char) -> Element {
    match mark {
        '\u{335}'..='\u{338}' => base.enclosed("updiagonalstrike"),
        '\u{33f}' => base.over(Element::sign('¯')).over(Element::sign('¯')),
        '\u{331}' | '\u{332}' => base.under(Element::sign('_')),
        '\u{323}' => base.under(Element::sign('˙')),
        '\u{330}' => base.under(Element::sign('˜')),
        '\u{311}' | '\u{361}' => base.over(Element::sign('⌢')),
        '\u{20d0}' => base.over(Element::sign('↼')),
        '\u{20d1}' => base.over(Element::sign('⇀')),
        _ => base.over(Element::sign(mark)),
    }
}

/// A part that is left empty is for the pupil to fill.
pub fn fraction(above: Vec<Item>, below: Vec<Item>, is_slanted: bool) -> Item {
    let part =
        |items: Vec<Item>| if items.iter().all(Item::is_blank) { blank_element(BlankShape::Line) } else { row(items) };
    Item::Element(Element::new(Tag::new("mfrac").with_if(is_slanted, "bevelled", true), [part(above), part(below)]))
}

/// A fraction on one line. It stays on one, unless that would hide how far its parts reach.
pub fn slashed(above: Vec<Item>, below: Vec<Item>) -> Vec<Item> {
    let is_sum = |items: &[Item]| {
        let mut signs = items.iter().skip(1).filter_map(Item::character);
        signs.any(|sign| sign == '-' || matches!(Role::of(sign), Role::Binary | Role::Relation))
    };
    if is_sum(&above) || is_sum(&below) {
        return vec![fraction(above, below, true)];
    }
    above.into_iter().chain([Item::sign('/')]).chain(below).collect()
}

pub fn radical(radicand: Vec<Item>, index: Vec<Item>) -> Item {
    Item::Element(Element::new("mroot", [row(radicand), script(index)]))
}

pub fn fenced(open: Option<char>, body: Vec<Item>, close: Option<char>) -> Vec<Item> {
    if open.is_none() && close.is_none() {
        return body;
    }
    let [open, close] = [open, close].map(|fence| match fence {
        Some('\u{2329}' | '\u{3008}') => "⟨".to_string(),
        Some('\u{232a}' | '\u{3009}') => "⟩".to_string(),
        Some('∥') => "‖".to_string(),
        Some('∣') => "|".to_string(),
        _ => fence.filter(|fence| !fence.is_control()).map(String::from).unwrap_or_default(),
    });
    vec![Item::Element(Element::new(Tag::new("mfenced").with("open", open).with("close", close), [row(body)]))]
}

/// A sum, an integral or the like, with its limits over and under it or else beside it.
pub fn with_limits(operator: Element, Scripts { below, above }: Scripts, is_stacked: bool) -> Item {
    Item::Element(Element::new(
        if is_stacked { "munderover" } else { "msubsup" },
        [operator, script(below), script(above)],
    ))
}

/// The sides are the top, bottom, left and right.
pub fn framed(body: Vec<Item>, sides: [bool; 4]) -> Item {
    let [top, bottom, left, right] = sides;
    if sides == [true; 4] {
        return Item::Element(row(body).enclosed("box"));
    }
    let mut base = row(fenced(left.then_some('|'), body, right.then_some('|')));
    for (_, side) in [(top, "top"), (bottom, "bottom")].into_iter().filter(|(is_drawn, _)| *is_drawn) {
        base = base.enclosed(side);
    }
    Item::Element(base)
}

/// An augmented matrix is typed as two with a bar between them.
fn joined_grids(items: Vec<Item>) -> Vec<Item> {
    let mut joined: Vec<Item> = Vec::new();
    for item in items {
        let Item::Grid(right) = item else {
            joined.push(item);
            continue;
        };
        let has_bar = joined.last().and_then(Item::character).is_some_and(|sign| "|│∣".contains(sign));
        let end = joined.len() - usize::from(has_bar);
        match joined[..end].last_mut() {
            Some(Item::Grid(left))
                if left.rows.len() == right.rows.len() && (has_bar || left.width() % WIDEST_MATRIX == 0) =>
            {
                let width = left.width();
                left.bars.extend(has_bar.then_some(width).into_iter().chain(right.bars.iter().map(|bar| bar + width)));
                for (row, more) in left.rows.iter_mut().zip(right.rows) {
                    row.cells.extend(more.cells);
                }
                joined.truncate(end);
            }
            _ => joined.push(Item::Grid(right)),
        }
    }
    joined
}

fn table(Grid { rows, alignment, bars, kind }: Grid) -> Element {
    let line = |GridRow { cells, is_carries, has_rule_below }| {
        let cell = |(column, cell): (usize, Vec<Item>)| {
            Element::new(Tag::new("mtd").with_if(bars.binary_search(&column).is_ok(), "class", "bar"), [script(cell)])
        };
        let classes =
            [(is_carries, "carries"), (has_rule_below, "ruled")].map(|(is_so, name)| if is_so { name } else { "" });
        let tag = Tag::new("mtr").with_if(is_carries || has_rule_below, "class", classes.join(" ").trim());
        Element::new(tag, cells.into_iter().enumerate().map(cell).collect::<Vec<_>>())
    };
    let tag = Tag::new("mtable").with_some("columnalign", alignment).with_some("class", kind);
    Element::new(tag, rows.into_iter().map(line).collect::<Vec<_>>())
}
