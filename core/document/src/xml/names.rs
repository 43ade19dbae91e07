//! What the values of enumerations are called in the saved form.

use crate::{Alignment, BrailleBreak, Face, ImageFormat, StatementKind};

pub trait Named: Copy + PartialEq + 'static {
    const NAMES: &[(Self, &str)];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(value, _)| *value == self).map_or("", |(_, name)| name)
    }

    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, known)| *known == name).map(|(value, _)| *value)
    }
}

impl Named for Face {
    const NAMES: &[(Self, &str)] = &[
        (Face::Roman, "roman"),
        (Face::Italic, "italic"),
        (Face::Bold, "bold"),
        (Face::BoldItalic, "bold-italic"),
        (Face::SmallCaps, "small-caps"),
        (Face::Sans, "sans"),
        (Face::Typewriter, "typewriter"),
        (Face::Script, "script"),
        (Face::Fraktur, "fraktur"),
        (Face::Blackboard, "blackboard"),
    ];
}

impl Named for StatementKind {
    const NAMES: &[(Self, &str)] = &[
        (StatementKind::Abstract, "abstract"),
        (StatementKind::Theorem, "theorem"),
        (StatementKind::Definition, "definition"),
        (StatementKind::Example, "example"),
        (StatementKind::Exercise, "exercise"),
        (StatementKind::Remark, "remark"),
        (StatementKind::Proof, "proof"),
    ];
}

impl Named for BrailleBreak {
    const NAMES: &[(Self, &str)] =
        &[(BrailleBreak::Line, "line"), (BrailleBreak::Page, "page"), (BrailleBreak::Volume, "volume")];
}

impl Named for Alignment {
    const NAMES: &[(Self, &str)] = &[(Alignment::Centre, "centre"), (Alignment::Left, "left")];
}

impl Named for ImageFormat {
    const NAMES: &[(Self, &str)] = &[(ImageFormat::Png, "png"), (ImageFormat::Jpeg, "jpeg")];
}

/// In the order of [`crate::Style`]'s fields.
pub const STYLES: [&str; 5] = ["italic", "bold", "small-caps", "underlined", "code"];
