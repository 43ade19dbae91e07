//! The type that stands around a shape, which says what part the shape plays.

use mathlift_symbols::{Glyph, Rect};

use mathlift_symbols::box_index::BoxIndex;

pub struct NearbyType<'a> {
    glyphs: Vec<&'a Glyph>,
    index: BoxIndex,
}

impl<'a> NearbyType<'a> {
    pub fn of(glyphs: impl IntoIterator<Item = &'a Glyph>) -> NearbyType<'a> {
        let glyphs: Vec<&Glyph> = glyphs.into_iter().collect();
        NearbyType { index: BoxIndex::of(glyphs.iter().map(|glyph| glyph.rect)), glyphs }
    }

    /// The glyphs whose boxes meet `area`, each with its number.
    pub fn meeting(&self, area: Rect) -> impl Iterator<Item = (usize, &'a Glyph)> {
        self.index.meeting(area).into_iter().map(|number| (number, self.glyphs[number]))
    }

    /// The glyphs whose middles lie in `area`.
    pub fn inside(&self, area: Rect) -> impl Iterator<Item = (usize, &'a Glyph)> {
        self.meeting(area).filter(move |(_, glyph)| area.holds_centre_of(glyph.rect))
    }

    /// The nearest glyph on the left and on the right that is level with `rect`, and no further off than `reach`.
    pub fn beside(&self, rect: Rect, reach: f32) -> [Option<(usize, &'a Glyph)>; 2] {
        [-1.0, 1.0].map(|side: f32| {
            let is_on_side = |glyph: &Glyph| {
                side * (glyph.rect.centre_x() - rect.centre_x()) > 0.0
                    && glyph.rect.overlap_y(rect) >= 0.3 * glyph.rect.height().min(rect.height())
            };
            let distance = |glyph: &Glyph| if side < 0.0 { -glyph.rect.right } else { glyph.rect.left };
            let near = self.meeting(rect.grown(reach, 0.0)).filter(|(_, glyph)| is_on_side(glyph));
            near.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
        })
    }
}
