/// The kind of type that a glyph is set in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Face {
    #[default]
    Roman,
    Italic,
    Bold,
    BoldItalic,
    SmallCaps,
    Sans,
    Typewriter,
    Script,
    Fraktur,
    Blackboard,
}

impl Face {
    /// In the order that the glyph reader's outputs have.
    pub const ALL: [Face; 10] = [
        Face::Roman,
        Face::Italic,
        Face::Bold,
        Face::BoldItalic,
        Face::SmallCaps,
        Face::Sans,
        Face::Typewriter,
        Face::Script,
        Face::Fraktur,
        Face::Blackboard,
    ];

    pub fn is_bold(self) -> bool {
        matches!(self, Face::Bold | Face::BoldItalic)
    }

    pub fn is_italic(self) -> bool {
        matches!(self, Face::Italic | Face::BoldItalic)
    }

    /// Whether only mathematics is set in this face.
    pub fn is_mathematical(self) -> bool {
        matches!(self, Face::Script | Face::Fraktur | Face::Blackboard)
    }
}
