//! Finds how a page is skewed, and turns it level.

use mathlift_symbols::Rect;

use crate::Plane;

/// In degrees either way.
const GREATEST_SKEW: f32 = 12.0;
/// With fewer letters, a chance alignment could pass for a line.
const FEWEST_LETTERS: usize = 25;

/// The angle, in degrees clockwise, at which the feet of the letters line up best.
pub fn skew(letters: &[Rect], em: f32) -> f32 {
    let Some(area) = Rect::around(letters.iter().copied()).filter(|_| letters.len() >= FEWEST_LETTERS) else {
        return 0.0;
    };
    let sharpness = |degrees: f32, bin: f32| {
        let slope = libm::tanf(degrees.to_radians());
        let mut bins = vec![0.0_f32; ((area.height() + area.width()) / bin) as usize + 3];
        for letter in letters {
            let at = (letter.bottom - area.top + area.width() / 2.0 - slope * (letter.centre_x() - area.left)) / bin;
            bins[at as usize] += 1.0 - at.fract();
            bins[at as usize + 1] += at.fract();
        }
        bins.windows(2).map(|pair| (pair[0] + pair[1]).powi(2)).sum::<f32>()
    };
    let best = |around: f32, step: f32, steps: i32, bin: f32| {
        let scored =
            (-steps..=steps).map(|count| around + count as f32 * step).map(|angle| (sharpness(angle, bin), angle));
        scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.abs().total_cmp(&a.1.abs()))).map_or(0.0, |(_, angle)| angle)
    };
    let rough = best(0.0, 0.2, (GREATEST_SKEW / 0.2) as i32, 0.12 * em);
    let angle = best(rough, 0.02, 12, (0.04 * em).max(1.0));
    // Turning blurs a little, which a drift of under a twentieth of an em is not worth.
    if (angle.to_radians() * area.width()).abs() < 0.05 * em { 0.0 } else { angle }
}

/// A turn about the middle of a page, onto a canvas that holds all of it.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub(crate) sin: f32,
    pub(crate) cos: f32,
    pub(crate) before: Rect,
    pub(crate) after: Rect,
}

impl Turn {
    /// The turn that levels lines which run `degrees` clockwise.
    pub fn undoing(degrees: f32, page: Rect) -> Turn {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        let side = |along: f32, across: f32| (along * cos.abs() + across * sin.abs()).round();
        let after = Rect::new(0.0, 0.0, side(page.width(), page.height()), side(page.height(), page.width()));
        Turn { sin, cos, before: page, after }
    }

    /// Where a point of the turned page was.
    pub fn origin_of(&self, x: f32, y: f32) -> (f32, f32) {
        let (x, y) = (x - self.after.centre_x(), y - self.after.centre_y());
        (self.before.centre_x() + x * self.cos - y * self.sin, self.before.centre_y() + x * self.sin + y * self.cos)
    }

    /// Where a point of the page goes.
    pub fn image_of(&self, x: f32, y: f32) -> (f32, f32) {
        let (x, y) = (x - self.before.centre_x(), y - self.before.centre_y());
        (self.after.centre_x() + x * self.cos + y * self.sin, self.after.centre_y() - x * self.sin + y * self.cos)
    }

    pub fn apply(&self, page: &Plane) -> Plane {
        page.remapped(self.after.width() as usize, self.after.height() as usize, |x, y| self.origin_of(x, y))
    }
}
