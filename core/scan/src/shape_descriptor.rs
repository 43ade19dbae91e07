//! A glyph's shape in a form that can be compared with others of the same document.

use mathlift_symbols::Rect;

use crate::Plane;

pub const SIDE: usize = 16;
/// Shapes whose spreads differ by a greater ratio are of different sizes of type.
const SAME_SIZE: f32 = 1.09;

/// The ink about its centre of mass, scaled by its spread. Both are found to a fraction of a pixel, which a box is not.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeDescriptor {
    pub darkness: [u8; SIDE * SIDE],
    /// The root of the ink's mean square distance from its centre, in ems.
    pub spread: f32,
}

impl ShapeDescriptor {
    pub fn of(page: &Plane, rect: Rect, em: f32) -> ShapeDescriptor {
        let (columns, rows) = page.spans(rect.grown(0.02 * em, 0.02 * em));
        let pixels: Vec<u8> = rows.clone().flat_map(|y| &page.row(y)[columns.clone()]).copied().collect();
        let own = Plane { width: columns.len(), height: rows.len(), pixels };
        let ink = || {
            own.pixels
                .iter()
                .enumerate()
                .filter(|(_, dark)| **dark > 0)
                .map(|(at, &dark)| ((at % own.width) as f32 + 0.5, (at / own.width) as f32 + 0.5, f32::from(dark)))
        };
        let (x, y, mass) = ink().fold((0.0, 0.0, 0.0), |(x, y, mass), (own_x, own_y, dark)| {
            (x + own_x * dark, y + own_y * dark, mass + dark)
        });
        if mass == 0.0 {
            return ShapeDescriptor { darkness: [0; SIDE * SIDE], spread: 0.0 };
        }
        let (x, y) = (x / mass, y / mass);
        let spread =
            (ink().map(|(own_x, own_y, dark)| ((own_x - x).powi(2) + (own_y - y).powi(2)) * dark).sum::<f32>() / mass
                + 0.2)
                .sqrt();
        let picture = own.resampled(Rect::centred(x, y, 4.0 * spread, 4.0 * spread), SIDE, SIDE);
        ShapeDescriptor { darkness: std::array::from_fn(|at| picture.pixels[at]), spread: spread / em }
    }

    /// From 0 for equal shapes to 1 for shapes with nothing in common. Heavier inking counts for little.
    pub fn distance(&self, other: &ShapeDescriptor) -> f32 {
        if self.spread > SAME_SIZE * other.spread || other.spread > SAME_SIZE * self.spread {
            return 1.0;
        }
        let dot = |a: &ShapeDescriptor, b: &ShapeDescriptor| {
            a.darkness.iter().zip(&b.darkness).map(|(&a, &b)| u32::from(a) * u32::from(b)).sum::<u32>() as f32
        };
        1.0 - dot(self, other) / (dot(self, self) * dot(other, other)).sqrt().max(1.0)
    }
}
