//! Finding a sign by its cells.

use std::collections::HashMap;
use std::sync::LazyLock;

use mathlift_braille_tables::{self as tables, cells};
use mathlift_symbols::Role;

/// The two codes for mathematics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Code {
    Nemeth,
    #[default]
    Ueb,
}

pub struct Signs {
    /// For each first cell, the longest symbols first.
    by_first_cell: Vec<Vec<(&'static str, char)>>,
    by_sign: HashMap<char, &'static str>,
}

/// Other ways that the codes allow of writing a sign, and signs that are to be read in preference to their namesakes.
const ALSO_NEMETH: &str = "→$33O →$3O ←$[3 ↔$[3O ⇒$7O ⇐$[7 ⇔$[7O ∼@,: (,( ),) [@,( ]@,) {.,( }.,) |,\\ ∎@$QED";
const ALSO_UEB: &str = "<@< >@> —,- …''' ∎@$QED";

static NEMETH: LazyLock<Signs> = LazyLock::new(|| Signs::new(ALSO_NEMETH, tables::NEMETH));
static UEB: LazyLock<Signs> = LazyLock::new(|| Signs::new(ALSO_UEB, tables::UEB));

impl Signs {
    pub fn of(code: Code) -> &'static Signs {
        match code {
            Code::Nemeth => &NEMETH,
            Code::Ueb => &UEB,
        }
    }

    fn new(also: &'static str, table: &'static str) -> Signs {
        let mut by_first_cell = vec![Vec::new(); 128];
        for (sign, cells) in cells::entries(also).chain(cells::entries(table)) {
            by_first_cell[usize::from(cells.as_bytes()[0])].push((cells, sign));
        }
        for symbols in &mut by_first_cell {
            symbols.sort_by_key(|(cells, _)| std::cmp::Reverse(cells.len()));
        }
        Signs { by_first_cell, by_sign: cells::table(table) }
    }

    /// Every symbol that `cells` start with, the longest first, and its sign.
    pub fn starting<'a>(&'a self, cells: &'a str) -> impl Iterator<Item = (&'static str, char)> + 'a {
        let symbols = cells.bytes().next().and_then(|first| self.by_first_cell.get(usize::from(first)));
        // Most differ in their second cell, which is found sooner than `starts_with` is called.
        let second = cells.as_bytes().get(1);
        let fits = move |symbol: &str| match symbol.as_bytes().get(1) {
            None => true,
            own => own == second && cells.starts_with(symbol),
        };
        symbols.into_iter().flatten().copied().filter(move |(symbol, _)| fits(symbol))
    }

    /// The sign that is read for the cells of this one.
    pub fn namesake(&self, sign: char) -> char {
        self.by_sign.get(&sign).and_then(|cells| self.starting(cells).next()).map_or(sign, |(_, first)| first)
    }
}

pub fn is_comparison(sign: char) -> bool {
    match Role::of(sign) {
        Role::Relation => sign != ':',
        Role::Ordinary => {
            matches!(sign, '←'..='⇿' | '∈'..='∍' | '∶' | '∷' | '≁'..='⊋' | '⊲' | '⊳' | '⋜' | '⋝' | '⟂' | '⩞'..='⫺')
        }
        _ => false,
    }
}

pub fn is_operation(sign: char) -> bool {
    sign == '/' || Role::of(sign) == Role::Binary
}

pub fn is_greek(letter: char) -> bool {
    ('Α'..='ω').contains(&letter)
}

/// The small Greek letter that a cell stands for, after either code's indicator.
pub fn greek(cell: u8) -> Option<char> {
    ('α'..='ω').find(|letter| cells::greek(*letter) == Some(char::from(cell)))
}

/// The digit that UEB writes with this cell.
pub fn upper_digit(cell: u8) -> Option<char> {
    ('0'..='9').find(|digit| cells::upper_digit(*digit) == char::from(cell))
}
