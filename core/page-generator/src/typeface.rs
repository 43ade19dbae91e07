//! The rough measures of type. The model sees runs and not letters, so no real font is needed.

use mathlift_symbols::Face;

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Serif,
    Sans,
    Typewriter,
}

#[derive(Clone, Copy)]
pub struct Type {
    pub family: Family,
    pub face: Face,
    pub size: f32,
    /// Against the width of Times.
    pub stretch: f32,
}

/// In ems.
pub const SIDE_BEARING: f32 = 0.03;

impl Type {
    pub fn scaled(self, factor: f32) -> Type {
        Type { size: self.size * factor, ..self }
    }

    pub fn in_face(self, face: Face) -> Type {
        Type { face, ..self }
    }

    pub fn advance(self, character: char) -> f32 {
        let ems = match character {
            _ if self.family == Family::Typewriter => return 0.6 * self.size,
            ' ' | '.' | ',' | '|' => 0.25,
            'i' | 'j' | 'l' | 't' | ':' | ';' | '/' => 0.28,
            'f' | 'r' | 'I' | '-' | '(' | ')' | '[' | ']' | '{' | '•' => 0.34,
            'a' | 'c' | 'e' | 's' | 'z' => 0.44,
            'm' | 'w' | '∑' => 0.75,
            'M' | 'W' => 0.9,
            'A'..='Z' => 0.68,
            '=' | '+' | '−' | '<' | '×' | '≤' => 0.57,
            _ => 0.5,
        };
        ems * self.size * self.stretch
    }

    /// The top and the bottom of the ink, in ems from the baseline.
    pub fn reach(character: char) -> (f32, f32) {
        match character {
            '.' => (-0.1, 0.0),
            ',' => (-0.1, 0.14),
            '-' | '−' => (-0.28, -0.22),
            '_' => (0.08, 0.12),
            '=' | '•' => (-0.39, -0.12),
            '+' | '×' | '<' => (-0.5, 0.0),
            'g' | 'p' | 'q' | 'y' => (-0.46, 0.22),
            '(' | ')' | '[' | ']' | '{' | 'j' | '|' | '∫' | '∑' | '√' => (-0.7, 0.2),
            'a' | 'c' | 'e' | 'm' | 'n' | 'o' | 'r' | 's' | 'u' | 'v' | 'w' | 'x' | 'z' | ':' => (-0.46, 0.0),
            _ => (-0.68, 0.0),
        }
    }
}
