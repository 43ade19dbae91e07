//! The symbols of a formula, once their cells have been told apart.

use mathlift_document::{Enclosure, Math};

use crate::row::Side;

pub struct Token<'a> {
    pub kind: Kind,
    /// The cells of its level's indicator. They are empty on the baseline.
    pub level: &'a str,
    pub follows_blank: bool,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Item(Math),
    Sign(char),
    NegatedSign(char),
    /// Dot 5. Where nothing else explains it, it surely opens a modified expression (24.1).
    Multipurpose {
        is_sure: bool,
    },
    FractionOpen,
    FractionLine,
    FractionClose,
    Radical,
    /// The directly-over indicator is also that of a radical's index, and the directly-under one parts a binomial.
    Modifier(Side),
    /// The contracted form, on one letter or digit (15.2.2).
    Bar(Side),
    Enclosure(Enclosure),
    Termination,
}

/// What a symbol is to its neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Class {
    /// The start, or something that opens.
    #[default]
    Opening,
    Letter,
    /// A word or an abbreviation, after which punctuation has no indicator (8.3.2).
    Word,
    Numeral,
    /// An ellipsis or a long dash.
    Omission,
    OtherValue,
    Function,
    Shape,
    Operation,
    Comparison,
    Punctuation,
}

impl Class {
    pub fn is_value(self) -> bool {
        matches!(self, Class::Letter | Class::Word | Class::Numeral | Class::Omission | Class::OtherValue)
    }
}

impl Token<'_> {
    /// Whether it is on that level, or in a script of something there.
    pub fn is_within(&self, level: &str) -> bool {
        // The base line is the usual case, and `memcmp` is slow on an empty string.
        level.is_empty() || self.level.starts_with(level)
    }

    pub fn is_on(&self, level: &str) -> bool {
        self.level.len() == level.len() && self.is_within(level)
    }
}
