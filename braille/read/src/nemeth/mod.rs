//! The Nemeth Code of 2022, whose sections the comments cite. `lexer` finds the symbols and the level of each, and
//! `parser` builds the tree.

mod letters;
mod lexer;
mod numerals;
mod operators;
mod parser;
mod token;

pub use operators::starts_with_comparison;

use mathlift_document::Math;

use crate::formula::{Context, Parsed};
use lexer::Lexer;

/// `cells` may hold the line ends of a runover. `is_aligned` says that they stand in columns, where a numeral needs
/// no indicator.
pub fn read(cells: &str, is_aligned: bool, context: &Context) -> Parsed {
    let quoted = cells.strip_prefix(",8").and_then(|rest| rest.strip_suffix("_,0").or(rest.strip_suffix(",0")));
    if let Some(inside) = quoted.filter(|inside| !inside.is_empty() && !inside.starts_with(",8")) {
        let Parsed { math, slip } = read(inside, is_aligned, context);
        return Parsed {
            math: Math::Row([&[Math::Operator('‘')], math.items(), &[Math::Operator('’')]].concat()),
            slip,
        };
    }
    let mut lexer = Lexer::new(cells, is_aligned, context);
    while !lexer.rest.is_empty() {
        let is_read = lexer.blank()
            || lexer.stand_in()
            || lexer.defined_sign()
            || operators::comparison(&mut lexer)
            || numerals::numeral(&mut lexer)
            || operators::structure(&mut lexer)
            || letters::letters(&mut lexer)
            || operators::sign(&mut lexer)
            || lexer.level_indicator();
        if !is_read {
            lexer.unknown();
        }
    }
    let (math, slip) = parser::parse(lexer.tokens);
    Parsed::new(math, slip.or(lexer.slip))
}
