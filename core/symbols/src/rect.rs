/// An upright box. The y axis points down, so `top <= bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    pub fn new(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
        Rect { left, top, right, bottom }
    }

    pub fn centred(x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect::new(x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0)
    }

    /// The smallest box that holds all of `boxes`.
    pub fn around(boxes: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        boxes.into_iter().reduce(Rect::union)
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    /// The longer side.
    pub fn length(self) -> f32 {
        self.width().max(self.height())
    }

    pub fn area(self) -> f32 {
        self.width() * self.height()
    }

    pub fn centre_x(self) -> f32 {
        (self.left + self.right) / 2.0
    }

    pub fn centre_y(self) -> f32 {
        (self.top + self.bottom) / 2.0
    }

    pub fn union(self, other: Rect) -> Rect {
        Rect::new(
            self.left.min(other.left),
            self.top.min(other.top),
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        )
    }

    /// How far the boxes overlap from left to right; a gap is negative.
    pub fn overlap_x(self, other: Rect) -> f32 {
        self.right.min(other.right) - self.left.max(other.left)
    }

    /// How far the boxes overlap from top to bottom; a gap is negative.
    pub fn overlap_y(self, other: Rect) -> f32 {
        self.bottom.min(other.bottom) - self.top.max(other.top)
    }

    pub fn shared_area(self, other: Rect) -> f32 {
        self.overlap_x(other).max(0.0) * self.overlap_y(other).max(0.0)
    }

    /// Shared area over joint area: 1 for equal boxes, 0 for boxes apart.
    pub fn likeness(self, other: Rect) -> f32 {
        let shared = self.shared_area(other);
        shared / (self.area() + other.area() - shared).max(f32::MIN_POSITIVE)
    }

    pub fn contains(self, x: f32, y: f32) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn holds_centre_of(self, other: Rect) -> bool {
        self.contains(other.centre_x(), other.centre_y())
    }

    pub fn grown(self, x: f32, y: f32) -> Rect {
        Rect::new(self.left - x, self.top - y, self.right + x, self.bottom + y)
    }

    pub fn moved(self, x: f32, y: f32) -> Rect {
        Rect::new(self.left + x, self.top + y, self.right + x, self.bottom + y)
    }

    pub fn scaled(self, factor: f32) -> Rect {
        Rect::new(self.left * factor, self.top * factor, self.right * factor, self.bottom * factor)
    }
}
