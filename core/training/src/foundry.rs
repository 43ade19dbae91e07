//! Recuts type, so that the models meet designs that no font on the computer has.

use fastrand::Rng;
use mathlift_symbols::Role;

use crate::chance::Chance;
use crate::typeface::Shape;

/// Changes a shape's proportions and bends it a little. `boldness` runs from 0 to 1.
pub fn recut(shape: &Shape, character: char, boldness: f32, rng: &mut Rng) -> Option<Shape> {
    let role = Role::of(character);
    // Letters must keep to the lines of their alphabet; signs came in all sizes.
    let freedom = boldness * if matches!(role, Role::Letter | Role::Digit) && character < 'Α' { 0.4 } else { 1.0 };
    let size = if matches!(role, Role::Relation | Role::Binary | Role::Large) {
        rng.around_zero(0.12 * freedom).exp()
    } else {
        1.0
    };
    let (wide, tall) = (size * rng.around_zero(0.14 * freedom).exp(), size * rng.around_zero(0.06 * freedom).exp());
    let slant = if role == Role::Letter || role == Role::Large { rng.around_zero(0.07 * freedom) } else { 0.0 };
    let waves = [(); 4].map(|()| (rng.around_zero(0.011 * boldness), rng.between(3.0, 9.0), rng.between(0.0, 6.3)));
    let wave = |which: usize, along: f32| waves[which].0 * (waves[which].1 * along + waves[which].2).sin();
    let anchor =
        if matches!(role, Role::Letter | Role::Digit | Role::Punctuation) { 0.0 } else { shape.ink.centre_y() };
    let moved = |&(x, y): &(f32, f32)| {
        let bent = (x + wave(0, x) + 0.6 * wave(1, y), y + wave(2, y) + 0.4 * wave(3, x));
        (bent.0 * wide - slant * (bent.1 + 0.3), anchor + (bent.1 - anchor) * tall)
    };
    let contours = shape.contours.iter().map(|contour| contour.iter().map(moved).collect()).collect();
    Shape::from_contours(contours, shape.advance * wide, shape.italic_correction)
}
