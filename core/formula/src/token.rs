//! One node of a row.

use mathlift_document::Math;

/// A node with its scripts still apart, since a closing fence hands them on to the whole group.
pub struct Token {
    pub math: Math,
    pub scripts: [Option<Math>; 2],
    pub prescripts: [Option<Math>; 2],
}

impl Token {
    pub fn plain(math: Math) -> Token {
        Token { math, scripts: [None, None], prescripts: [None, None] }
    }

    /// A prime that was typed on the line is a script all the same. Says whether `next` was one.
    pub fn take_primes(&mut self, next: &Token) -> bool {
        let count = match next.math {
            _ if next.scripts != [None, None] || !matches!(self.math, Math::Identifier(..)) => return false,
            Math::Operator('′') => 1,
            Math::Operator('″') => 2,
            _ => return false,
        };
        let earlier = self.scripts[1].iter().flat_map(Math::items).cloned();
        self.scripts[1] = Some(Math::row(earlier.chain(std::iter::repeat_n(Math::Operator('′'), count)).collect()));
        true
    }

    pub fn finished(self) -> Math {
        let math = match self.prescripts {
            [None, None] => self.math,
            [below, above] => {
                Math::Prescripts { base: self.math.into(), below: below.map(Box::new), above: above.map(Box::new) }
            }
        };
        match self.scripts {
            [None, None] => math,
            [below, above] => Math::scripts(math, below, above),
        }
    }
}
