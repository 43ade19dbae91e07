//! Where a glyph stands in a formula, as a scan's parser judges it.

use crate::Rect;

/// What a glyph is to the one that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    /// More ink of the same glyph, such as the rest of a broken bar.
    Piece,
    Numerator,
    Denominator,
    Radicand,
    /// Of a root.
    Index,
    /// The bar of a root.
    Vinculum,
    /// What an accent, an overline or a brace marks.
    Accented,
    Subscript,
    Superscript,
    LowerLimit,
    UpperLimit,
    LeftSubscript,
    LeftSuperscript,
}

impl Part {
    pub const ALL: [Part; 13] = {
        use Part::*;
        [
            Piece,
            Numerator,
            Denominator,
            Radicand,
            Index,
            Vinculum,
            Accented,
            Subscript,
            Superscript,
            LowerLimit,
            UpperLimit,
            LeftSubscript,
            LeftSuperscript,
        ]
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// The box of the glyph that holds it, and as what. `None` if it stands on the line itself.
    pub holder: Option<(Rect, Part)>,
    /// The chance that this is right.
    pub certainty: f32,
}
