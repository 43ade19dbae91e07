//! Marks with their true parts, and patches of them that are put together into a page. Lengths are in points.

use mathlift_regions::Kind;
use mathlift_symbols::Rect;

use crate::typeface::{SIDE_BEARING, Type};

#[derive(Clone, Copy)]
pub enum Ink {
    Letter(Letter),
    /// A straight stroke that touches nothing.
    Rule,
    /// A straight stroke of a grid or a frame.
    Joined,
    /// Has no ink of its own: it lies round strokes that are joined.
    Ruling,
    Curve,
    Solid,
    Tint,
    Photograph,
    /// A line of type on its side.
    Turned,
}

#[derive(Clone, Copy)]
pub struct Letter {
    pub character: char,
    pub font: Type,
    /// From the bottom of its box down to its baseline.
    pub rise: f32,
    pub is_math: bool,
    pub is_small: bool,
}

/// Regions and figures have random numbers, and 0 until they are given one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Truth {
    pub kind: Kind,
    pub region: u32,
    pub figure: u32,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub ink: Ink,
    pub rect: Rect,
    pub truth: Truth,
}

/// Part of a line, with its baseline at 0, or a block, with its top at 0.
#[derive(Clone, Default)]
pub struct Patch {
    pub marks: Vec<Mark>,
    pub width: f32,
    pub top: f32,
    pub bottom: f32,
}

pub const HAIRLINE: f32 = 0.5;

impl Patch {
    pub fn blank(width: f32, height: f32) -> Patch {
        Patch { width, bottom: height, ..Patch::default() }
    }

    pub fn of(ink: Ink, width: f32, height: f32) -> Patch {
        let mut patch = Patch::default();
        patch.draw(ink, Rect::new(0.0, 0.0, width, height));
        patch
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.top
    }

    pub fn draw(&mut self, ink: Ink, rect: Rect) {
        self.marks.push(Mark { ink, rect, truth: Truth { kind: Kind::Body, region: 0, figure: 0 } });
        (self.width, self.top, self.bottom) =
            (self.width.max(rect.right), self.top.min(rect.top), self.bottom.max(rect.bottom));
    }

    pub fn level(&mut self, ink: Ink, left: f32, right: f32, y: f32) {
        self.draw(ink, Rect::new(left, y, right, y + HAIRLINE));
    }

    pub fn upright(&mut self, ink: Ink, x: f32, top: f32, bottom: f32) {
        self.draw(ink, Rect::new(x, top, x + HAIRLINE, bottom));
    }

    /// A frame divided into equal cells.
    pub fn grid(&mut self, rect: Rect, columns: usize, rows: usize) {
        for column in 0..=columns {
            self.upright(Ink::Joined, rect.left + rect.width() * column as f32 / columns as f32, rect.top, rect.bottom);
        }
        for row in 0..=rows {
            self.level(Ink::Joined, rect.left, rect.right, rect.top + rect.height() * row as f32 / rows as f32);
        }
        self.draw(Ink::Ruling, rect);
    }

    /// Puts the origin of `other` at the point.
    pub fn put(&mut self, other: Patch, x: f32, y: f32) {
        self.marks.extend(other.marks.into_iter().map(|mark| Mark { rect: mark.rect.moved(x, y), ..mark }));
        self.width = self.width.max(x + other.width);
        (self.top, self.bottom) = (self.top.min(y + other.top), self.bottom.max(y + other.bottom));
    }

    /// Puts the middle of `other` at the point.
    pub fn centre(&mut self, other: Patch, x: f32, y: f32) {
        let (left, origin) = (x - other.width / 2.0, y - (other.top + other.bottom) / 2.0);
        self.put(other, left, origin);
    }

    /// Adds to the end of a line.
    pub fn then(mut self, blank: f32, other: Patch) -> Patch {
        self.put(other, self.width + blank, 0.0);
        self
    }

    /// Adds to the foot of a block.
    pub fn add(&mut self, blank: f32, x: f32, other: Patch) {
        let y = self.bottom + blank - other.top;
        self.put(other, x, y);
    }

    /// As a block of this width; `lean` is 0 for the left, 0.5 for the middle and 1 for the right.
    pub fn within(self, width: f32, lean: f32) -> Patch {
        let mut block = Patch::blank(width, 0.0);
        block.add(0.0, lean * (width - self.width).max(0.0), self);
        block
    }

    /// Gives a kind to the marks that have none but the body's.
    pub fn being(mut self, kind: Kind) -> Patch {
        self.marks.iter_mut().filter(|mark| mark.truth.kind == Kind::Body).for_each(|mark| mark.truth.kind = kind);
        self
    }

    /// Makes one region of the marks that are in none.
    pub fn region(mut self) -> Patch {
        let number = fastrand::u32(1..1 << 24);
        self.marks.iter_mut().filter(|mark| mark.truth.region == 0).for_each(|mark| mark.truth.region = number);
        self
    }

    pub fn figure(mut self) -> Patch {
        let number = fastrand::u32(1..1 << 24);
        self.marks.iter_mut().for_each(|mark| mark.truth = Truth { kind: Kind::Figure, figure: number, ..mark.truth });
        self
    }
}

impl Type {
    pub fn set(self, text: &str) -> Patch {
        let (mut line, mut x) = (Patch::default(), 0.0);
        for character in text.chars() {
            let ((top, bottom), advance, bearing) =
                (Type::reach(character), self.advance(character), SIDE_BEARING * self.size);
            if character != ' ' {
                let letter =
                    Letter { character, font: self, rise: -bottom * self.size, is_math: false, is_small: false };
                line.draw(
                    Ink::Letter(letter),
                    Rect::new(x + bearing, top * self.size, x + advance - bearing, bottom * self.size),
                );
            }
            x += advance;
        }
        line.width = x;
        line
    }
}
