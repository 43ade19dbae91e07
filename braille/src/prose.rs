//! The translator for everything that is not mathematics.

use mathlift_document::Style;

use crate::glossary::Glossary;
use crate::liblouis::Liblouis;
use crate::ueb;

/// Print with no blank in it.
#[derive(Clone, Default)]
pub struct Fragment {
    pub runs: Vec<(String, Style)>,
    /// Whether a formula or other ready-made braille touches it.
    pub follows_braille: bool,
    pub precedes_braille: bool,
    /// Whether it must have no contractions, like computer code.
    pub is_spelled: bool,
}

impl Fragment {
    pub fn text(&self) -> String {
        self.runs.iter().map(|(text, _)| text.as_str()).collect()
    }
}

pub enum Prose {
    Ueb { is_contracted: bool },
    Liblouis(Liblouis),
}

impl Prose {
    pub fn translate(&mut self, fragments: &[Fragment], glossary: &mut Glossary) -> Vec<String> {
        let mut define = |print| glossary.define(print, false);
        match self {
            Prose::Ueb { is_contracted } => ueb::translate(fragments, *is_contracted, &mut define),
            Prose::Liblouis(table) => {
                fragments.iter().map(|fragment| table.cells(&fragment.text(), &mut define)).collect()
            }
        }
    }
}
