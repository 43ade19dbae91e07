//! The glyphs that pieces are made of, and what they look like together.

use std::rc::Rc;

use kurbo::{Affine, BezPath};
use mathlift_scan::ModelError;

use crate::drawing::DrawnGlyph;
use crate::identity::Identities;
use crate::type_piece::TypePiece;

/// What the first `count` of some pieces make.
pub struct Whole {
    pub count: usize,
    pub character: char,
    pub certainty: f32,
}

impl Whole {
    pub fn sure(count: usize, character: char) -> Whole {
        Whole { count, character, certainty: 1.0 }
    }
}

/// In a table of entries parted by blanks, the character that follows `key`.
pub fn look_up(table: &str, key: &[char]) -> Option<char> {
    table.split(' ').find(|entry| entry.chars().zip(key).all(|(a, b)| a == *b))?.chars().nth(key.len())
}

/// In ems, with y downward.
pub fn outline(drawn: &[DrawnGlyph], pieces: &[&TypePiece]) -> BezPath {
    let origin = drawn[pieces[0].parts[0]].transform.translation();
    let to_ems = Affine::scale(1.0 / f64::from(pieces[0].glyph.size)) * Affine::translate(-origin);
    let parts = pieces.iter().flat_map(|piece| &piece.parts).map(|&part| &drawn[part]);
    parts.flat_map(|part| to_ems * part.transform * &part.design.outline).collect()
}

pub struct Parts<'a, 'r> {
    pub drawn: &'a [DrawnGlyph],
    pub identities: &'a mut Identities<'r>,
}

impl Parts<'_, '_> {
    pub fn same_font(&self, a: &TypePiece, b: &TypePiece) -> bool {
        Rc::ptr_eq(&self.drawn[a.parts[0]].design.font, &self.drawn[b.parts[0]].design.font)
    }

    pub fn by_shape(
        &mut self,
        pieces: &[&TypePiece],
        allowed: impl Fn(char) -> bool,
    ) -> Result<Option<(char, f32)>, ModelError> {
        let keys = pieces.iter().flat_map(|piece| &piece.parts).map(|&part| self.drawn[part].design.key).collect();
        let drawn = self.drawn;
        self.identities.of_compound(keys, || outline(drawn, pieces), allowed)
    }
}
