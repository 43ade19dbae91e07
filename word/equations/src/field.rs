//! EQ fields, in which Word set equations before it had an editor: `EQ \f(1,2)`.

use mathlift_document::Level;

use crate::element::Element;
use crate::equation::Equation;
use crate::item::{Grid, GridRow, ITALIC, Item, Scripts, push_character, push_script};
use crate::row::{fenced, fraction, framed, radical, row, with_limits};

/// Reading recurses.
const DEEPEST: usize = 40;
const MIRRORED: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];

/// `code` is what follows the word EQ, each character with the level that it is set at.
pub fn read(code: &[(char, Level)]) -> Equation {
    // Where the comma is the decimal sign, the semicolon parts the arguments.
    let has_semicolon = code.windows(2).any(|pair| pair[1].0 == ';' && pair[0].0 != '\\');
    let mut reader = Reader { rest: code, separator: if has_semicolon { ';' } else { ',' }, is_doubted: false };
    let items = reader.argument(0);
    Equation::new(items, reader.is_doubted)
}

struct Reader<'a> {
    rest: &'a [(char, Level)],
    separator: char,
    is_doubted: bool,
}

/// Such as `\up8` or `\lc\{`.
struct Setting {
    name: String,
    amount: i32,
    character: Option<char>,
}

struct Switch {
    letter: char,
    settings: Vec<Setting>,
    arguments: Vec<Vec<Item>>,
}

impl Reader<'_> {
    fn peek(&self, ahead: usize) -> Option<char> {
        self.rest.get(ahead).map(|(character, _)| *character)
    }

    fn next_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        let character = self.peek(0).filter(|character| is_wanted(*character))?;
        self.rest = &self.rest[1..];
        Some(character)
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.next_if(&is_wanted)).collect()
    }

    /// Up to the next separator or closing bracket of a switch, or at depth 0 to the end.
    fn argument(&mut self, depth: usize) -> Vec<Item> {
        let (mut items, mut open) = (Vec::new(), 0usize);
        while let [(character, level), rest @ ..] = self.rest {
            if depth > 0 && open == 0 && (*character == ')' || *character == self.separator) {
                break;
            }
            self.rest = rest;
            let mut own = Vec::new();
            let target = if *level == Level::Baseline { &mut items } else { &mut own };
            match character {
                '\\' => match self.next_if(|_| true) {
                    // A switch for the result's format.
                    Some('*') => drop((
                        self.take_while(char::is_whitespace),
                        self.take_while(|next| next != ' ' && next != '\\'),
                    )),
                    Some(letter) if letter.is_ascii_alphabetic() => self.switch(letter, depth, target),
                    escaped => escaped.into_iter().for_each(|escaped| push_character(target, escaped, ITALIC)),
                },
                _ => {
                    open = (open + usize::from(*character == '(')).saturating_sub(usize::from(*character == ')'));
                    push_character(target, *character, ITALIC)
                }
            }
            if !own.is_empty() {
                push_script(&mut items, own, *level == Level::Lowered);
            }
        }
        items
    }

    fn switch(&mut self, letter: char, depth: usize, items: &mut Vec<Item>) {
        let mut switch = Switch { letter: letter.to_ascii_lowercase(), settings: Vec::new(), arguments: Vec::new() };
        loop {
            self.take_while(char::is_whitespace);
            if !self.peek(1).is_some_and(|next| next.is_ascii_alphabetic())
                || self.next_if(|next| next == '\\').is_none()
            {
                break;
            }
            let name = self.take_while(|next| next.is_ascii_alphabetic()).to_lowercase();
            self.take_while(char::is_whitespace);
            let amount = self.take_while(|next| next.is_ascii_digit() || next == '-').parse().unwrap_or(0);
            let takes_character = ["lc", "rc", "bc", "fc", "vc"].contains(&&name[..]);
            let character = self.next_if(|next| takes_character && next == '\\').and_then(|_| self.next_if(|_| true));
            switch.settings.push(Setting { name, amount, character });
        }
        if depth == DEEPEST || self.next_if(|next| next == '(').is_none() {
            return items.push(Item::gap());
        }
        loop {
            switch.arguments.push(self.argument(depth + 1));
            match self.next_if(|_| true) {
                Some(')') => break,
                Some(_) => {}
                None => break self.is_doubted = true,
            }
        }
        self.is_doubted |= !switch.add_to(items, self.separator);
    }
}

impl Switch {
    fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.name == name)
    }

    fn has(&self, name: &str) -> bool {
        self.setting(name).is_some()
    }

    fn character(&self, name: &str) -> Option<char> {
        self.setting(name)?.character.filter(|character| !character.is_whitespace())
    }

    /// Returns whether it is understood.
    fn add_to(mut self, items: &mut Vec<Item>, separator: char) -> bool {
        let mut arguments = std::mem::take(&mut self.arguments);
        let listed = |arguments: Vec<Vec<Item>>| arguments.join(&Item::sign(separator));
        let take = std::mem::take::<Vec<Item>>;
        match (self.letter, &mut arguments[..]) {
            ('f', [above, below]) => items.push(fraction(take(above), take(below), false)),
            ('r', [radicand]) => items.push(radical(take(radicand), Vec::new())),
            ('r', [index, radicand]) => items.push(radical(take(radicand), take(index))),
            ('s', [above, below]) => items.push(Item::Scripts(Scripts { below: take(below), above: take(above) })),
            ('s', [script]) if self.has("ai") || self.has("di") => items.append(script),
            ('s', [script]) => {
                let is_below = self
                    .setting("do")
                    .map_or(self.setting("up").is_some_and(|up| up.amount < 0), |down| down.amount >= 0);
                push_script(items, take(script), is_below)
            }
            ('i', [below, above, integrand]) => {
                let sign = if self.has("su") {
                    '∑'
                } else if self.has("pr") {
                    '∏'
                } else {
                    '∫'
                };
                let sign = self.character("fc").or(self.character("vc")).unwrap_or(sign);
                let limits = Scripts { below: take(below), above: take(above) };
                items.push(with_limits(Element::sign(sign), limits, sign != '∫' && !self.has("in")));
                items.append(integrand);
            }
            ('a', _) => {
                let columns = self.setting("co").map_or(1, |columns| columns.amount.max(1) as usize);
                let rows = arguments.chunks_mut(columns).map(|cells| GridRow::of(cells.iter_mut().map(take).collect()));
                items.push(Item::Grid(Grid {
                    rows: rows.collect(),
                    alignment: self.has("al").then_some("left"),
                    ..Grid::default()
                }));
            }
            ('b', _) => {
                let (open, close) = self.fences();
                items.extend(fenced(open, listed(arguments), close));
            }
            ('x', _) => {
                let sides = ["to", "bo", "le", "ri"].map(|side| self.has(side));
                items.push(framed(listed(arguments), if sides == [false; 4] { [true; 4] } else { sides }));
            }
            ('l', _) => items.extend(listed(arguments)),
            ('d', _) if self.has("li") => items.extend([Item::sign('_'), Item::sign('_')]),
            ('d', _) => items.extend(listed(arguments)),
            ('o', [only]) => items.append(only),
            ('o', [first, second]) => return overstruck(take(first), take(second), items),
            _ => {
                items.extend(listed(arguments).into_iter().chain([Item::gap()]));
                return false;
            }
        }
        true
    }

    fn fences(&self) -> (Option<char>, Option<char>) {
        let angled = |fence: Option<char>| {
            fence.map(|own| {
                if own == '<' {
                    '⟨'
                } else if own == '>' {
                    '⟩'
                } else {
                    own
                }
            })
        };
        let (open, close) = match self.character("bc") {
            Some(both) => (Some(both), Some(MIRRORED.iter().find(|pair| pair.0 == both).map_or(both, |pair| pair.1))),
            None if self.has("lc") || self.has("rc") => (self.character("lc"), self.character("rc")),
            None => (Some('('), Some(')')),
        };
        (angled(open), angled(close))
    }
}

/// Two things printed in one place. Returns whether what they make is known.
fn overstruck(first: Vec<Item>, second: Vec<Item>, items: &mut Vec<Item>) -> bool {
    let lone = |items: &[Item]| if let [only] = items { only.character() } else { None };
    let is_mark = |items: &[Item]| {
        matches!(items, [Item::Scripts(_)]) || lone(items).is_some_and(|sign| "/○◯□¯‾^ˆ~˜˙".contains(sign))
    };
    let (mut base, mut mark) = if is_mark(&first) && !is_mark(&second) { (second, first) } else { (first, second) };
    match (&mut base[..], lone(&mark), &mut mark[..]) {
        ([Item::Scripts(own)], _, [Item::Scripts(other)]) => {
            own.below.append(&mut other.below);
            own.above.append(&mut other.above);
            items.append(&mut base);
        }
        (_, _, [Item::Scripts(scripts)]) => items.push(with_limits(row(base), std::mem::take(scripts), true)),
        ([_], Some('/'), _) => {
            items.append(&mut base);
            push_character(items, '\u{338}', ITALIC);
        }
        (_, Some('/'), _) => items.push(Item::Element(row(base).enclosed("updiagonalstrike"))),
        (_, Some('○' | '◯'), _) => items.push(Item::Element(row(base).enclosed("circle"))),
        (_, Some('□'), _) => items.push(Item::Element(row(base).enclosed("box"))),
        (_, Some(accent @ ('¯' | '‾' | '^' | 'ˆ' | '~' | '˜' | '˙')), _) => {
            items.push(Item::Element(row(base).over(Element::sign(accent))))
        }
        _ => {
            items.extend(base.into_iter().chain(mark));
            return false;
        }
    }
    true
}
