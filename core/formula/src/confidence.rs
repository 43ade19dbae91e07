//! How sure a reading is.

use mathlift_document::{Alternative, Doubt};
use mathlift_symbols::Glyph;

/// The most alternatives that a doubt lists.
const MOST_ALTERNATIVES: usize = 5;
const FAINTEST_ALTERNATIVE: f32 = 0.02;

#[derive(Clone, Debug, PartialEq)]
pub struct Confidence {
    /// The chance that all of it is right.
    pub certainty: f32,
    /// What was read, what it may be instead, and the chance of that.
    alternatives: Vec<(char, Option<char>, f32)>,
}

impl Confidence {
    pub const SURE: Confidence = Confidence { certainty: 1.0, alternatives: Vec::new() };

    pub fn of(glyph: &Glyph) -> Confidence {
        let alternatives =
            glyph.candidates.iter().map(|&(instead, chance)| (glyph.character, instead, chance)).collect();
        Confidence { certainty: glyph.certainty, alternatives }
    }

    /// What else the glyphs may be, with the chance of each.
    pub fn candidates(&self) -> impl Iterator<Item = (Option<char>, f32)> {
        self.alternatives.iter().map(|&(_, instead, chance)| (instead, chance))
    }

    /// Allows for one more thing that has to be right.
    pub fn depend_on(&mut self, chance: f32) {
        self.certainty *= chance;
    }

    pub fn include(&mut self, other: &Confidence) {
        self.depend_on(other.certainty);
        self.alternatives.extend(&other.alternatives);
    }

    /// A doubt, unless the reading is at least as certain as `enough`.
    pub fn doubt(mut self, enough: f32) -> Option<Doubt> {
        if self.certainty >= enough {
            return None;
        }
        self.alternatives.retain(|(.., chance)| *chance >= FAINTEST_ALTERNATIVE);
        self.alternatives.sort_by(|a, b| b.2.total_cmp(&a.2));
        let alternative = |&(read, instead, _): &(char, Option<char>, f32)| Alternative {
            read: read.to_string(),
            instead: instead.map(String::from).unwrap_or_default(),
            place: None,
        };
        let alternatives = self.alternatives.iter().take(MOST_ALTERNATIVES).map(alternative).collect();
        Some(Doubt { certainty: (self.certainty * 100.0) as u8, alternatives })
    }
}
