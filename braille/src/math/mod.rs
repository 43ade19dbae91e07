//! Formulas, as pieces that know where they may be divided.
//!
//! Nemeth and UEB are written from the tree by our own rules, because a runover needs to know the level and the
//! indicators in force. MathCAT gives their rarer signs, and the whole of the other codes.

mod columns;
mod mathcat;
mod nemeth;
mod parts;
mod school;
mod signs;
mod technical;

use mathlift_document::Math;
use mathlift_meaning::Meaning;

pub use parts::{ItemRole, flat, is_system, rows, usual_greek};
pub use technical::TERMINATOR as GRADE_1_TERMINATOR;

use self::mathcat::Rejected;
use self::signs::Signs;
use crate::MathCode;
use crate::glossary::Glossary;
use crate::piece::BraillePiece;

pub struct MathTranslator {
    code: MathCode,
    is_contracted: bool,
    mathcat: mathcat::MathCat,
}

impl MathTranslator {
    pub fn new(code: MathCode, is_contracted: bool) -> MathTranslator {
        MathTranslator { code, is_contracted, mathcat: mathcat::MathCat::new(code) }
    }

    /// `math` is part or all of what `meaning` has settled. A matrix becomes one piece that holds its entries, unless
    /// `is_linear`.
    pub fn translate(
        &mut self,
        math: &Math,
        meaning: &Meaning,
        is_linear: bool,
        glossary: &mut Glossary,
    ) -> Result<Vec<BraillePiece>, Rejected> {
        let math = &*school::in_signs(math, self.code);
        let mut signs = Signs { meaning, mathcat: &mut self.mathcat, glossary };
        match self.code {
            MathCode::Nemeth => Ok(nemeth::translate(math, is_linear, &mut signs)),
            MathCode::Ueb => Ok(technical::translate(math, is_linear, self.is_contracted, &mut signs)),
            _ => self.mathcat.translate(math, meaning, is_linear, glossary),
        }
    }
}
