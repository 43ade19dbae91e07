//! Symbols as words.

use mathlift_document::import::Text;
use mathlift_document::{Blank, BlankShape, Inline, Level, Reading, Style, Word};

use super::symbol::{Indicator, Marked, Symbol};
use crate::file::dots;
use crate::row::Side;

/// Cells that mean nothing in a word are shown as dots, in doubt.
pub fn add(text: &mut Text, symbols: &[Marked]) {
    let mut level = Level::Baseline;
    for marked in symbols {
        let style = Style { level: std::mem::take(&mut level), ..marked.style };
        match &marked.symbol {
            Symbol::Indicator(Indicator::Script(side), _) => {
                level = if *side == Side::Above { Level::Raised } else { Level::Lowered };
            }
            Symbol::Sign('_') => text.push(Inline::Blank(Blank { shape: BlankShape::Line, place: None })),
            Symbol::Unknown(_) | Symbol::Indicator(..) | Symbol::StandIn(_) => {
                text.push(doubted(print(&marked.symbol), style))
            }
            // Inside a word it is a letter of another language.
            Symbol::Sign('∫') => text.push(doubted(dots("!"), style)),
            Symbol::Letters { print, .. } => text.add(print, style),
            symbol => text.add(&print(symbol), style),
        }
    }
}

fn doubted(text: String, style: Style) -> Inline {
    Inline::Word(Word { text, style, reading: Reading { doubt: Some(Box::default()), ..Reading::default() } })
}

pub fn print(symbol: &Symbol) -> String {
    match symbol {
        Symbol::Letters { print, .. } | Symbol::Number(print) => print.clone(),
        Symbol::Fraction(above, below) => format!("{above}/{below}"),
        // UEB's usual quotation marks do not say what shape print gives them (RUEB 7.6.1).
        Symbol::Sign('“' | '”') => "\"".to_string(),
        Symbol::Sign(sign) | Symbol::Note(sign) => sign.to_string(),
        Symbol::Indicator(_, cells) => dots(cells),
        Symbol::Mentioned(cells) | Symbol::StandIn(cells) | Symbol::Unknown(cells) => dots(cells),
        Symbol::Blank => " ".to_string(),
    }
}

pub fn plain(symbols: &[Marked]) -> String {
    symbols.iter().map(|marked| print(&marked.symbol)).collect()
}
