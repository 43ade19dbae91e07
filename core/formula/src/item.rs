//! The things that stand side by side in a line.

use mathlift_document::{BlankShape, Math};
use mathlift_symbols::{Face, Glyph, Rect, Role};

use crate::confidence::Confidence;

/// The height of fraction bars and of the middle of fences, in ems above the baseline.
pub const AXIS: f32 = 0.25;
/// Type smaller than this share of another's size is of a lower rank.
pub const SMALLER: f32 = 0.87;

/// The characters of a line to write an answer on, and of a box to write one in.
pub const BLANK_LINE: char = '＿';
pub const BLANK_BOX: char = '⬚';

/// The chance that an item is mathematics, once its neighbours have claimed it.
const CLAIMED: f32 = 0.9;

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Glyph(char, Face),
    Built(Math),
}

/// A glyph, or a structure of glyphs, with its scripts. The measures are those of [`Glyph`].
#[derive(Clone, Debug)]
pub struct Item {
    pub body: Body,
    /// Around the body and its scripts.
    pub rect: Rect,
    /// The box of its glyph, by which the ledger of ink knows it.
    pub mark: Rect,
    /// Those of the other glyphs in its body.
    pub inner_marks: Vec<Rect>,
    pub baseline: f32,
    pub size: f32,
    pub small: f32,
    pub math: f32,
    /// It is text whatever its character, as in a program or a label.
    pub is_literal: bool,
    pub is_struck: bool,
    pub word_start: f32,
    pub is_underlined: bool,
    /// A learned parser has said where it stands, and the rules leave it there.
    pub is_placed: bool,
    /// Of the body, leaving its face aside.
    pub confidence: Confidence,
    pub face_certainty: f32,
    /// Below and above, on the right.
    pub scripts: [Vec<Item>; 2],
    /// Below and above, on the left.
    pub prescripts: [Vec<Item>; 2],
}

impl From<&Glyph> for Item {
    fn from(glyph: &Glyph) -> Item {
        Item {
            body: Body::Glyph(glyph.character, glyph.face),
            rect: glyph.rect,
            mark: glyph.rect,
            inner_marks: Vec::new(),
            baseline: glyph.baseline,
            size: glyph.size,
            small: glyph.small,
            math: glyph.math,
            is_literal: glyph.is_program_text,
            is_struck: glyph.is_struck,
            word_start: glyph.word_start,
            is_underlined: false,
            is_placed: glyph.standing.is_some(),
            confidence: Confidence::of(glyph),
            face_certainty: glyph.face_certainty,
            scripts: Default::default(),
            prescripts: Default::default(),
        }
    }
}

impl Item {
    /// A structure that stands on its line as `self` does.
    pub(crate) fn built(&self, math: Math, rect: Rect, confidence: Confidence) -> Item {
        let (scripts, prescripts) = Default::default();
        let (baseline, size, small, word_start) = (self.baseline, self.size, self.small, self.word_start);
        let (body, is_underlined, face_certainty) = (Body::Built(math), false, 1.0);
        Item {
            body,
            rect,
            mark: self.mark,
            inner_marks: Vec::new(),
            baseline,
            size,
            small,
            math: 1.0,
            is_literal: false,
            is_struck: false,
            word_start,
            is_underlined,
            is_placed: self.is_placed,
            confidence,
            face_certainty,
            scripts,
            prescripts,
        }
    }

    /// Adds the boxes of all the ink that it is made of, with its scripts.
    pub fn add_marks_to(&self, marks: &mut Vec<Rect>) {
        // A structure that was built elsewhere stands for all the ink in its box.
        marks.push(if self.character().is_none() && self.inner_marks.is_empty() { self.rect } else { self.mark });
        marks.extend(&self.inner_marks);
        self.scripts.iter().chain(&self.prescripts).flatten().for_each(|script| script.add_marks_to(marks));
    }

    /// Makes it part of a formula, on the evidence of its neighbours.
    pub fn take_as_math(&mut self) {
        (self.math, self.is_literal) = (self.math.max(CLAIMED), false);
    }

    pub fn take_as_text(&mut self) {
        (self.math, self.is_literal) = (0.0, true);
    }

    pub fn character(&self) -> Option<char> {
        match self.body {
            Body::Glyph(character, _) => Some(character),
            Body::Built(_) => None,
        }
    }

    pub fn face(&self) -> Option<Face> {
        match self.body {
            Body::Glyph(_, face) => Some(face),
            Body::Built(_) => None,
        }
    }

    pub fn is_one_of(&self, characters: &str) -> bool {
        self.character().is_some_and(|character| characters.contains(character))
    }

    pub fn role(&self) -> Option<Role> {
        self.character().map(Role::of)
    }

    /// A letter of a Latin alphabet, such as words are made of.
    pub fn is_letter(&self) -> bool {
        self.character().is_some_and(|letter| letter.is_alphabetic() && (letter < 'ȷ' || ('ﬀ'..='ﬄ').contains(&letter)))
    }

    /// A place for an answer.
    pub fn blank_shape(&self) -> Option<BlankShape> {
        match self.character()? {
            BLANK_LINE => Some(BlankShape::Line),
            BLANK_BOX => Some(BlankShape::Box),
            _ => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.blank_shape().is_some()
    }

    pub fn is_digit(&self) -> bool {
        self.role() == Some(Role::Digit)
    }

    pub fn has_scripts(&self) -> bool {
        self.scripts.iter().any(|script| !script.is_empty())
    }

    pub fn has_prescripts(&self) -> bool {
        self.prescripts.iter().any(|script| !script.is_empty())
    }

    pub fn is_small(&self) -> bool {
        self.small >= 0.5
    }

    /// The blank from this item to one on its right, in ems.
    pub fn gap_to(&self, next: &Item) -> f32 {
        (next.rect.left - self.rect.right) / self.size.max(next.size)
    }

    /// The ink, and the room that the type takes however little ink it has.
    pub(crate) fn room(&self) -> Rect {
        self.rect.union(Rect {
            top: self.baseline - 0.68 * self.size,
            bottom: self.baseline + 0.18 * self.size,
            ..self.rect
        })
    }

    /// Whether `script` could be a superscript of this, pushed high by what is under it or on it.
    pub(crate) fn could_lift(&self, script: &Item) -> bool {
        let rise = (self.baseline - script.baseline) / self.size;
        script.size * SMALLER < self.size && (-0.2..0.45).contains(&self.gap_to(script)) && (0.25..0.8).contains(&rise)
    }

    /// Whether the two could be in one row, as equals or as base and script.
    pub(crate) fn goes_with(&self, other: &Item) -> bool {
        // Of two that are about equal, the left one would be the base.
        let is_base = if (SMALLER..1.0 / SMALLER).contains(&(self.size / other.size)) {
            self.rect.left < other.rect.left
        } else {
            self.size > other.size
        };
        let (larger, smaller) = if is_base { (self, other) } else { (other, self) };
        let room = larger.room().grown(0.0, 0.2 * larger.size);
        // The smallest type has scripts of its own size.
        let is_next = self.is_small() && other.is_small() && self.rect.overlap_x(other.rect).abs() < 0.25 * larger.size;
        let could_be_script =
            is_next || smaller.size < SMALLER * larger.size || (smaller.is_small() && !larger.is_small());
        (self.baseline - other.baseline).abs() < 0.2 * larger.size
            || (could_be_script && (room.top..room.bottom).contains(&smaller.rect.centre_y()))
    }
}

pub fn extent<'a>(items: impl IntoIterator<Item = &'a Item>) -> Rect {
    Rect::around(items.into_iter().map(|item| item.rect)).unwrap_or_default()
}

pub fn sort_across(items: &mut [Item]) {
    items.sort_by(|a, b| a.rect.centre_x().total_cmp(&b.rect.centre_x()));
}
