//! What is translated as one.

use mathlift_document::Style;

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
