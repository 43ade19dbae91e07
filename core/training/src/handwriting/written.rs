//! A handwritten formula whose reading is known.

use mathlift_ink::stroke::{Point, Stroke, extent};
use mathlift_ink::tree::{Relation, Tree};
use mathlift_symbols::Rect;

/// A letter is about 1 high.
#[derive(Clone, Default)]
pub struct Written {
    /// The strokes of each symbol of the tree.
    pub symbols: Vec<Vec<Stroke>>,
    pub tree: Tree,
}

impl Written {
    pub fn rect(&self) -> Rect {
        extent(self.symbols.iter().flatten())
    }

    pub fn map(&mut self, map: impl Fn(Point) -> Point) {
        self.symbols.iter_mut().for_each(|symbol| move_points(symbol, &map));
    }

    /// Adds a formula that is no part of this one.
    pub fn append(&mut self, other: Written) {
        let count = self.symbols.len();
        self.symbols.extend(other.symbols);
        self.tree.classes.extend(other.tree.classes);
        self.tree
            .links
            .extend(other.tree.links.iter().map(|link| link.map(|(parent, relation)| (parent + count, relation))));
    }
}

pub fn move_points(strokes: &mut [Stroke], map: impl Fn(Point) -> Point) {
    strokes.iter_mut().flat_map(|stroke| &mut stroke.0).for_each(|point| *point = map(*point));
}

/// Stretches the strokes to fill `target`.
pub fn fit(strokes: &mut [Stroke], target: Rect) {
    let from = extent(&*strokes);
    let share = |offset: f32, side: f32| if side > 1e-4 { offset / side } else { 0.0 };
    move_points(strokes, |[x, y]| {
        [
            target.centre_x() + share(x - from.centre_x(), from.width()) * target.width(),
            target.centre_y() + share(y - from.centre_y(), from.height()) * target.height(),
        ]
    });
}

/// The first and last symbols on the line of a part of a tree that is being built.
#[derive(Clone, Copy)]
pub struct Span {
    first: usize,
    last: usize,
}

impl Span {
    pub fn of(symbol: usize) -> Span {
        Span { first: symbol, last: symbol }
    }

    pub fn with(self, relation: Relation, part: Span, tree: &mut Tree) -> Span {
        tree.links[part.first] = Some((self.last, relation));
        self
    }

    pub fn row(spans: Vec<Span>, tree: &mut Tree) -> Option<Span> {
        spans.into_iter().reduce(|row, next| Span { last: next.last, ..row.with(Relation::Next, next, tree) })
    }
}
