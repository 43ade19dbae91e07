//! The signs that a code’s own table lacks.

use super::mathcat::MathCat;
use crate::glossary::Glossary;

/// Where a code turns for a sign that its own table lacks.
pub struct Signs<'a> {
    pub mathcat: &'a mut MathCat,
    pub glossary: &'a mut Glossary,
}
