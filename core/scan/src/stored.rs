//! A scan as bytes, exactly, so that a page need not be read twice. Only the same program reads them back.

use mathlift_symbols::{Face, Glyph, Part, Rect, SetAside, SetAsideReason, Sheet, Standing};

use crate::flatten::Warp;
use crate::straighten::Turn;
use crate::{Plane, Scan, ShapeDescriptor};

/// A page with any other is read again.
const REASONS: [SetAsideReason; 9] = {
    use SetAsideReason::*;
    [HiddenText, Comment, Watermark, Furniture, Ornament, Rule, Background, Noise, Removed]
};

pub trait Stored: Sized {
    fn store(&self, bytes: &mut Vec<u8>);
    /// Takes its own from the start of `bytes`.
    fn restore(bytes: &mut &[u8]) -> Option<Self>;
}

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl Stored for $kind {
            fn store(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }

            fn restore(bytes: &mut &[u8]) -> Option<Self> {
                let (own, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(Self::from_le_bytes(*own))
            }
        }
    )*};
}

/// For a type that is one of some values.
macro_rules! codes {
    ($($kind:ty: $to_code:expr, $from_code:expr;)*) => {$(
        impl Stored for $kind {
            fn store(&self, bytes: &mut Vec<u8>) {
                ($to_code)(*self).store(bytes);
            }

            fn restore(bytes: &mut &[u8]) -> Option<Self> {
                ($from_code)(usize::restore(bytes)?)
            }
        }
    )*};
}

/// A field that is left out here does not compile.
macro_rules! records {
    ($($kind:ident { $($field:ident),* })*) => {$(
        impl Stored for $kind {
            fn store(&self, bytes: &mut Vec<u8>) {
                $(self.$field.store(bytes);)*
            }

            fn restore(bytes: &mut &[u8]) -> Option<Self> {
                Some($kind { $($field: Stored::restore(bytes)?),* })
            }
        }
    )*};
}

numbers!(u8, usize, f32);

codes! {
    bool: usize::from, |code| Some(code == 1);
    char: |own| own as usize, |code| char::from_u32(u32::try_from(code).ok()?);
    Face: |own| own as usize, |code| Face::ALL.into_iter().find(|&face| face as usize == code);
    Part: |own| own as usize, |code| Part::ALL.get(code).copied();
    SetAsideReason: |own| own as usize, |code| REASONS.into_iter().find(|&reason| reason as usize == code);
}

records! {
    Rect { left, top, right, bottom }
    Glyph {
        character, face, rect, baseline, size, small, math, is_program_text, is_struck, word_start, certainty,
        face_certainty, candidates, standing
    }
    Standing { holder, certainty }
    SetAside { rect, reason }
    Sheet { glyphs, drawings, lines, frames, bubbles, unexplained, unreadable, set_aside, em, extent }
    Plane { width, height, pixels }
    ShapeDescriptor { darkness, spread }
    Warp { area, sag, shear }
    Turn { sin, cos, before, after }
    Scan { sheet, image, skew, shapes, warp, left, turn, reduction }
}

fn store_all<T: Stored>(items: &[T], bytes: &mut Vec<u8>) {
    items.len().store(bytes);
    items.iter().for_each(|item| item.store(bytes));
}

impl<T: Stored> Stored for Vec<T> {
    fn store(&self, bytes: &mut Vec<u8>) {
        store_all(self, bytes);
    }

    fn restore(bytes: &mut &[u8]) -> Option<Self> {
        (0..usize::restore(bytes)?).map(|_| T::restore(bytes)).collect()
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn store(&self, bytes: &mut Vec<u8>) {
        store_all(self, bytes);
    }

    fn restore(bytes: &mut &[u8]) -> Option<Self> {
        Vec::restore(bytes)?.try_into().ok()
    }
}

impl<T: Stored> Stored for Option<T> {
    fn store(&self, bytes: &mut Vec<u8>) {
        store_all(self.as_slice(), bytes);
    }

    fn restore(bytes: &mut &[u8]) -> Option<Self> {
        Some(Vec::restore(bytes)?.pop())
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn store(&self, bytes: &mut Vec<u8>) {
        self.0.store(bytes);
        self.1.store(bytes);
    }

    fn restore(bytes: &mut &[u8]) -> Option<Self> {
        Some((A::restore(bytes)?, B::restore(bytes)?))
    }
}
