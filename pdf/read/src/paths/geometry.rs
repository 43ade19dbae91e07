//! Names a shape by its geometry alone, so that it is all one whether it was stroked or filled, in one piece or many.
//! Tolerances are in ems.

use kurbo::{Line, Point};
use mathlift_symbols::Rect;

use super::shape::{Shape, THICKEST_RULE, distance};
use crate::drawing::point;

/// How far a point of a stroke may be from the stroke's ideal line.
const OFF_LINE: f32 = 0.13;

/// Points along the edges of a shape.
pub struct Geometry {
    points: Vec<(f32, f32)>,
    bounds: Rect,
    em: f32,
}

/// The ways in which a stroke may bow to one side.
#[derive(Clone, Copy)]
enum Bow {
    Round,
    Angled,
    Curly,
}

impl Geometry {
    pub fn of(shape: &Shape, em: f32) -> Geometry {
        Geometry::with(shape.points().into_iter().map(|at| (at.x as f32, at.y as f32)).collect(), em)
    }

    fn with(points: Vec<(f32, f32)>, em: f32) -> Geometry {
        let bounds = Rect::around(points.iter().map(|&(x, y)| Rect::new(x, y, x, y))).unwrap_or_default();
        Geometry { points, bounds, em }
    }

    fn transposed(&self) -> Geometry {
        Geometry::with(self.points.iter().map(|&(x, y)| (y, x)).collect(), self.em)
    }

    /// The box of the points that pass the test.
    fn part(&self, test: impl Fn(f32, f32) -> bool) -> Option<Rect> {
        Rect::around(self.points.iter().filter(|&&(x, y)| test(x, y)).map(|&(x, y)| Rect::new(x, y, x, y)))
    }

    /// The box of the points at a share of the way down.
    fn slice(&self, share: f32) -> Option<Rect> {
        let (level, reach) = (self.bounds.top + share * self.bounds.height(), 0.02 * self.bounds.height());
        self.part(|_, y| (y - level).abs() <= reach)
    }

    fn all(&self, test: impl Fn(f32, f32) -> bool) -> bool {
        self.points.iter().all(|&(x, y)| test(x, y))
    }

    /// Whether its left half mirrors its right, at each height.
    fn is_mirrored(&self) -> bool {
        let mut slices = (0..=20_u8).filter_map(|step| self.slice(f32::from(step) / 20.0));
        slices.all(|slice| (slice.centre_x() - self.bounds.centre_x()).abs() < 0.12 * self.bounds.width())
    }

    fn is_on(&self, line: Line, x: f32, y: f32) -> bool {
        distance(line, point(x, y)) < OFF_LINE * self.em
    }

    /// A hook, a fall to the foot, and a rise to the top, where a bar may follow. Gives the place where the radicand starts.
    pub fn radical(&self) -> Option<f32> {
        let (Rect { left, top, right, bottom }, em) = (self.bounds, self.em);
        let foot = self.part(|_, y| y > bottom - 0.02 * em)?;
        let corner = self.part(|_, y| y < top + 0.07 * em)?.left;
        let rise = Line::new(point(foot.centre_x(), bottom), point(corner, top));
        let hook = self.part(|x, y| x < foot.centre_x() && !self.is_on(rise, x, y))?;
        let is_bar = |x: f32, y: f32| y < top + OFF_LINE * em || (x > right - 0.1 * em && y < top + 0.3 * em);
        // A round bracket has a foot and a top too, but bows away between them.
        let is_straight =
            self.points.iter().any(|&(x, y)| rise.midpoint().distance(point(x, y)) < f64::from(0.06 * em));
        let is_radical = bottom - top > 0.45 * em
            && foot.width() < 0.2 * em
            && is_straight
            && (0.1 * em..0.8 * em).contains(&(foot.centre_x() - left))
            && (-0.1 * em..0.8 * em).contains(&(corner - foot.centre_x()))
            && (top + 0.2 * (bottom - top)..bottom - 0.15 * em).contains(&hook.top)
            && self.all(|x, y| x < foot.centre_x() || self.is_on(rise, x, y) || is_bar(x, y));
        is_radical.then_some(corner.midpoint(foot.centre_x()).max(corner - 0.2 * em))
    }

    /// A bar that starts at the top of a stroke, straight or bowed. Gives the place where the stroke ends.
    pub fn long_division(&self) -> Option<f32> {
        let (Rect { top, right, .. }, em) = (self.bounds, self.em);
        let stroke = self.part(|_, y| y > top + OFF_LINE * em)?;
        (stroke.width() < 0.45 * em
            && stroke.left - self.bounds.left < 0.25 * em
            && (0.6 * em..2.0 * em).contains(&stroke.height())
            && right - stroke.right > 0.4 * em)
            .then_some(stroke.right)
    }

    /// A tall, narrow stroke whose upper half mirrors its lower. Also says whether it bows to the left.
    fn bow(&self) -> Option<(Bow, bool)> {
        let Geometry { bounds, em, .. } = *self;
        let offset = |share: f32| {
            let [upper, lower] = [self.slice(share)?, self.slice(1.0 - share)?];
            let is_one_stroke =
                upper.width().max(lower.width()) < 0.25 * em + 0.1 * bounds.width() || !(0.1..0.45).contains(&share);
            let is_mirrored = (upper.centre_x() - lower.centre_x()).abs() < 0.2 * bounds.width();
            (is_one_stroke && is_mirrored).then_some(upper.centre_x())
        };
        let [end, high, quarter, low, middle] = [0.0, 0.15, 0.25, 0.35, 0.5].map(offset);
        let (end, middle) = (end?, middle?);
        let [high, quarter, low] = [high?, quarter?, low?].map(|x| (x - end) / (middle - end));
        let bow = match quarter {
            _ if (middle - end).abs() < 0.4 * bounds.width() => return None,
            0.2..0.8 if (low - high).abs() < 0.15 && low < 0.75 => Bow::Curly,
            0.4..0.58 if high < quarter && quarter < low => Bow::Angled,
            0.58..1.0 if high < quarter && quarter < low && low < 1.05 => Bow::Round,
            _ => return None,
        };
        Some((bow, middle < end))
    }

    /// A stem with an arm at one end or at both.
    fn bracket(&self) -> Option<char> {
        let (Rect { left, top, right, bottom }, arm) = (self.bounds, OFF_LINE * self.em);
        let stem = self.part(|_, y| y > top + arm && y < bottom - arm).filter(|stem| stem.width() < arm)?;
        let has_arm = |end: f32| {
            self.part(|_, y| (y - end).abs() <= arm).is_some_and(|part| part.width() > stem.width() + 0.08 * self.em)
        };
        let forms = match (stem.left - left < 0.03 * self.em, right - stem.right < 0.03 * self.em) {
            (true, false) => ['[', '⌈', '⌊'],
            (false, true) => [']', '⌉', '⌋'],
            _ => return None,
        };
        match (has_arm(top), has_arm(bottom)) {
            (true, true) => Some(forms[0]),
            (true, false) => Some(forms[1]),
            (false, true) => Some(forms[2]),
            (false, false) => None,
        }
    }

    pub fn fence(&self) -> Option<char> {
        let (width, height) = (self.bounds.width(), self.bounds.height());
        if width > (0.48 * height).min(1.2 * self.em) {
            return None;
        }
        let bowed = self.bow().filter(|_| width > 0.08 * self.em).map(|(bow, is_to_left)| match (bow, is_to_left) {
            (Bow::Round, true) => '(',
            (Bow::Round, false) => ')',
            (Bow::Angled, true) => '⟨',
            (Bow::Angled, false) => '⟩',
            (Bow::Curly, true) => '{',
            (Bow::Curly, false) => '}',
        });
        let is_straight = || {
            let middles = [0.03, 0.25, 0.5, 0.75, 0.97].map(|share| self.slice(share).map_or(f32::NAN, Rect::centre_x));
            width < THICKEST_RULE * self.em
                && middles.iter().all(|x| (x - self.bounds.centre_x()).abs() < 0.02 * self.em)
        };
        if is_straight() { Some('|') } else { self.bracket().or(bowed) }
    }

    /// An arc, a hat or a brace that lies over or under a stretch of a line.
    pub fn wide_accent(&self) -> Option<char> {
        let is_flat = (0.08 * self.em..0.8 * self.em).contains(&self.bounds.height())
            && self.bounds.width() > 1.5 * self.bounds.height();
        match self.transposed().bow().filter(|_| is_flat)? {
            (Bow::Round, true) => Some('⌢'),
            (Bow::Angled, true) => Some('ˆ'),
            (Bow::Curly, true) => Some('⏞'),
            (Bow::Curly, false) => Some('⏟'),
            _ => None,
        }
    }

    /// A level shaft with a head at one end or at both.
    pub fn arrow(&self) -> Option<char> {
        let (Geometry { bounds, em, .. }, along) = (self, self.transposed());
        let length = bounds.width();
        let shaft = [0.2, 0.35, 0.5, 0.65, 0.8].into_iter().filter_map(|share| along.slice(share));
        let shaft = shaft.min_by(|a, b| a.width().total_cmp(&b.width()))?;
        let reach = (0.7 * em).min(0.5 * length);
        let has_head = |tip: f32| {
            let spread = |reach: f32| self.part(|x, _| (x - tip).abs() <= reach).map_or(0.0, Rect::height);
            spread(reach) > shaft.width() + 0.1 * em && spread(0.02 * em) < 0.6 * spread(reach)
        };
        let is_shaft = |x: f32, y: f32| {
            (y - shaft.centre_x()).abs() < 0.5 * THICKEST_RULE * em || (x - bounds.left).min(bounds.right - x) <= reach
        };
        let is_arrow = length > 0.35 * em
            && bounds.height() < (0.8 * em).min(0.85 * length)
            && shaft.width() < THICKEST_RULE * em
            && (shaft.centre_x() - bounds.centre_y()).abs() < 0.15 * bounds.height()
            && self.all(is_shaft)
            && along.is_mirrored();
        match (is_arrow, has_head(bounds.left), has_head(bounds.right)) {
            (true, true, true) => Some('↔'),
            (true, true, false) => Some('←'),
            (true, false, true) => Some('→'),
            _ => None,
        }
    }

    /// The one or two diagonals of its box, if it is nothing else.
    pub fn diagonals(&self) -> Vec<Line> {
        let Rect { left, top, right, bottom } = self.bounds;
        let both =
            [Line::new(point(left, bottom), point(right, top)), Line::new(point(left, top), point(right, bottom))];
        let has_end =
            |end: Point| self.points.iter().any(|&(x, y)| end.distance(point(x, y)) < f64::from(OFF_LINE * self.em));
        let drawn: Vec<Line> = both.into_iter().filter(|line| has_end(line.p0) && has_end(line.p1)).collect();
        let is_slanted = self.bounds.width().min(self.bounds.height()) > THICKEST_RULE * self.em;
        if is_slanted && self.all(|x, y| drawn.iter().any(|&line| self.is_on(line, x, y))) { drawn } else { Vec::new() }
    }

    pub fn is_circle(&self) -> bool {
        let (bounds, radius) = (self.bounds, self.bounds.length() / 2.0);
        let is_on_rim =
            |x: f32, y: f32| (0.8..1.08).contains(&((x - bounds.centre_x()).hypot(y - bounds.centre_y()) / radius));
        bounds.width().min(bounds.height()) > 1.7 * radius && self.all(is_on_rim)
    }

    /// Whether it goes all round `inside`, and keeps out of it.
    pub fn surrounds(&self, inside: Rect) -> bool {
        let (x, y, core) =
            (inside.centre_x(), inside.centre_y(), inside.grown(-0.2 * inside.width(), -0.2 * inside.height()));
        let reach = 0.02 * self.bounds.length();
        let [row, column] = [self.part(|_, own| (own - y).abs() < reach), self.part(|own, _| (own - x).abs() < reach)];
        row.is_some_and(|row| row.left < core.left && row.right > core.right)
            && column.is_some_and(|column| column.top < core.top && column.bottom > core.bottom)
            && self.all(|x, y| !core.contains(x, y))
    }
}
