//! Writes out a tree with a hand's shapes, as loosely as people do.

use fastrand::Rng;
use mathlift_ink::Class;
use mathlift_ink::stroke::{Stroke, extent};
use mathlift_ink::tree::{Children, Relation, Tree};
use mathlift_symbols::{Rect, Role};

use super::hands::Hand;
use super::written::{Written, fit, move_points};
use crate::chance::Chance;

/// How far symbols reach above and below the middle of a small letter, where a digit is 1 high.
const REACH: [(&str, f32, f32); 15] = [
    ("acemnorsuvwxzαπσωετ", 0.33, 0.33),
    ("gpqyγμρη", 0.33, 0.8),
    ("fjβϕψ", 0.65, 0.7),
    ("it", 0.58, 0.33),
    ("()[]{}|/", 0.8, 0.62),
    ("+×÷*<>∪∩∈⊂∠", 0.42, 0.28),
    ("±∓≠≤≥∉⊥", 0.52, 0.38),
    ("=≈≡→←⇒∞", 0.27, 0.15),
    (":", 0.3, 0.28),
    (";", 0.25, 0.6),
    (",", -0.18, 0.58),
    ("∘", 0.28, 0.2),
    ("′", 0.5, 0.15),
    ("∑∏", 0.95, 0.75),
    ("∫", 1.35, 1.15),
];

pub fn write(tree: Tree, hand: Hand, rng: &mut Rng) -> Written {
    let mut pen = Pen {
        children: tree.children(),
        symbols: vec![Vec::new(); tree.links.len()],
        habits: Class::all().map(|_| rng.around_zero(0.1).exp()).collect(),
        spacing: rng.between(0.1, 0.5),
        script_size: rng.between(0.45, 0.85),
        looseness: rng.between(0.5, 1.4),
        tree: &tree,
        hand,
        rng,
    };
    tree.roots().for_each(|root| drop(pen.row(root, 1.0)));
    Written { symbols: pen.symbols, tree }
}

struct Pen<'a, 'b> {
    tree: &'a Tree,
    children: Vec<Children>,
    symbols: Vec<Vec<Stroke>>,
    hand: Hand<'b>,
    rng: &'a mut Rng,
    /// How large this writer makes each symbol.
    habits: Vec<f32>,
    spacing: f32,
    script_size: f32,
    looseness: f32,
}

/// Symbols that have been placed together, with the middle of their line at y = 0.
type SymbolGroup = Vec<usize>;

impl Pen<'_, '_> {
    fn rect(&self, part: &[usize]) -> Rect {
        extent(part.iter().flat_map(|&symbol| &self.symbols[symbol]))
    }

    fn shift(&mut self, part: &[usize], across: f32, down: f32) {
        part.iter().for_each(|&symbol| move_points(&mut self.symbols[symbol], |[x, y]| [x + across, y + down]));
    }

    fn slip(&mut self, size: f32) -> f32 {
        self.rng.around_zero(size * self.looseness)
    }

    fn row(&mut self, first: usize, size: f32) -> SymbolGroup {
        let line: Vec<usize> =
            std::iter::successors(Some(first), |&at| self.children[at][Relation::Next as usize]).collect();
        let mut bodies: Vec<SymbolGroup> = line.iter().map(|&symbol| self.body(symbol, size)).collect();
        self.grow_fences(&line, &bodies, size);
        let (mut edge, mut level, mut was_spaced) = (0.0, 0.0, false);
        for (&symbol, body) in line.iter().zip(&mut bodies) {
            self.add_scripts(symbol, body, size);
            let role = self.tree.classes[symbol].character().map(Role::of);
            let is_spaced = matches!(role, Some(Role::Binary | Role::Relation | Role::Large) | None);
            let gap = self.spacing * if is_spaced || was_spaced { 1.35 } else { 0.7 } * self.slip(0.4).exp() - 0.04;
            let (rect, slip) = (self.rect(body), self.slip(0.06 * size));
            level += self.slip(0.04 * size);
            // What follows a superscript may start under it.
            let overhang = (rect.right - self.rect(&[symbol]).right).min(0.3 * size) * self.rng.f32().powi(2);
            self.shift(body, edge + gap * size - rect.left, level + slip);
            (edge, was_spaced) = (edge + gap * size + rect.width() - overhang, is_spaced);
        }
        bodies.concat()
    }

    fn part(&mut self, parent: usize, relation: Relation, size: f32) -> Option<(SymbolGroup, Rect)> {
        let size = (size * self.slip(0.08).exp()).max(0.33);
        let part = self.row(self.children[parent][relation as usize]?, size);
        let rect = self.rect(&part);
        Some((part, rect))
    }

    fn glyph(&mut self, symbol: usize, size: f32) {
        let class = self.tree.classes[symbol];
        let mut strokes = self.hand.write(class, self.rng);
        let (rect, size) = (extent(&strokes), size * self.habits[class.0] * self.slip(0.08).exp());
        let aspect = (rect.width() + 0.01) / (rect.height() + 0.01);
        let (above, below) = match class.name() {
            "cos" => (0.33, 0.33),
            "sin" | "tan" => (0.58, 0.33),
            "log" => (0.7, 0.75),
            _ => REACH.iter().find(|reach| class.is_one_of(reach.0)).map_or((0.68, 0.34), |reach| (reach.1, reach.2)),
        };
        let sized = |length: f32, level: f32| {
            let scale = length * size / (aspect.max(1.0));
            Rect::centred(0.0, level * size, scale * aspect, scale)
        };
        let target = match class.name() {
            "." => sized(self.rng.between(0.01, 0.15), 0.28),
            "⋅" => sized(self.rng.between(0.01, 0.15), -0.08),
            "…" => sized(self.rng.between(0.8, 1.6), self.rng.between(-0.1, 0.3)),
            "−" | "∼" | "ˆ" => sized(self.rng.between(0.4, 0.85), -0.06),
            _ => {
                let height = (above + below) * size;
                let widest =
                    if class.character().is_some() && !class.is_one_of("→←⇒∑∞") { 1.25 } else { 3.0 };
                Rect::centred(0.0, (below - above) / 2.0 * size, (height * aspect).min(widest * size), height)
            }
        };
        fit(&mut strokes, target);
        self.symbols[symbol] = strokes;
    }

    /// A symbol with all that it holds, but for scripts.
    fn body(&mut self, symbol: usize, size: f32) -> SymbolGroup {
        self.glyph(symbol, size);
        let (own, mut body) = (self.rect(&[symbol]), vec![symbol]);
        let smaller = size * self.rng.between(0.7, 1.0);
        let halves = [Relation::Numerator, Relation::Denominator].map(|relation| self.part(symbol, relation, smaller));
        if let [Some((above, upper)), Some((below, lower))] = halves {
            let width =
                upper.width().max(lower.width()) * self.rng.between(0.9, 1.15) + size * self.rng.between(0.05, 0.7);
            let bar = Rect::centred(0.0, own.centre_y(), width, own.height().min(0.2 * size));
            fit(&mut self.symbols[symbol], bar);
            for (part, rect, rise, side) in
                [(above, upper, bar.top - upper.bottom, -1.0), (below, lower, bar.bottom - lower.top, 1.0)]
            {
                let across = self.slip(0.08 * size + 0.15 * (width - rect.width()).abs()) - rect.centre_x();
                let gap = self.rng.between(0.03, 0.5) * size;
                self.shift(&part, across, rise + side * gap);
                body.extend(part);
            }
        }
        if let Some((inside, rect)) = self.part(symbol, Relation::Radicand, 0.9 * size) {
            let sign = self.cover(symbol, rect, size);
            body.extend(inside);
            if let Some((index, rect)) = self.part(symbol, Relation::Index, 0.5 * size) {
                let (right, bottom) = (
                    sign.left + self.rng.between(0.15, 0.45) * size,
                    sign.top + self.rng.between(0.1, 0.45) * sign.height(),
                );
                self.shift(&index, right - rect.right, bottom - rect.bottom);
                body.extend(index);
            }
        }
        if let Some((accent, rect)) = self.part(symbol, Relation::Accent, size) {
            let (across, gap) = (self.slip(0.1 * size), self.rng.between(0.1, 0.4) * size);
            self.shift(&accent, own.centre_x() - rect.centre_x() + across, own.top - gap - rect.bottom);
            body.extend(accent);
        }
        body
    }

    /// Fits a radical sign round `inside`, stretching its bar more than its hook.
    fn cover(&mut self, symbol: usize, inside: Rect, size: f32) -> Rect {
        let (old, strokes) = (self.rect(&[symbol]), &mut self.symbols[symbol]);
        let low = strokes.iter().flat_map(|stroke| &stroke.0).filter(|point| point[1] > old.top + 0.3 * old.height());
        let corner = low
            .map(|point| point[0])
            .fold(old.left, f32::max)
            .clamp(old.left + 0.05 * old.width(), old.right - 0.3 * old.width());
        let [hook, gap, top, right, bottom] = [(0.4, 0.9), (0.05, 0.35), (0.25, 0.6), (-0.15, 0.4), (-0.1, 0.25)]
            .map(|(low, high)| self.rng.between(low, high) * size);
        let new = Rect::new(
            inside.left - gap - hook,
            inside.top - top,
            (inside.right + right).max(inside.left),
            inside.bottom + bottom,
        );
        move_points(strokes, |[x, y]| {
            let along = if x < corner {
                hook * (x - old.left) / (corner - old.left)
            } else {
                hook + (new.width() - hook) * (x - corner) / (old.right - corner)
            };
            [new.left + along, new.top + (y - old.top) / old.height() * new.height()]
        });
        new
    }

    fn grow_fences(&mut self, line: &[usize], bodies: &[SymbolGroup], size: f32) {
        let mut openings = Vec::new();
        for (at, &symbol) in line.iter().enumerate() {
            if self.tree.classes[symbol].is_one_of("([{") {
                openings.push(at);
            } else if let Some(open) = openings.pop_if(|_| self.tree.classes[symbol].is_one_of(")]}")) {
                let whole = self.rect(&bodies[open..=at].concat());
                for fence in [line[open], symbol] {
                    let height = whole.height() * self.rng.between(0.8, 1.15);
                    let old = self.rect(&[fence]);
                    let width = old.width() * (height / size / 1.4).sqrt();
                    fit(&mut self.symbols[fence], Rect::centred(0.0, whole.centre_y(), width, height));
                }
            }
        }
    }

    fn add_scripts(&mut self, symbol: usize, body: &mut SymbolGroup, size: f32) {
        let (class, base) = (self.tree.classes[symbol], self.rect(body));
        let stacking = match class.name() {
            "∑" | "∏" | "lim" => 0.85,
            "∫" => 0.4,
            _ => 0.0,
        };
        let is_stacked = self.rng.chance(stacking);
        for (relation, side) in [(Relation::Below, 1.0), (Relation::Above, -1.0)] {
            let Some((script, rect)) = self.part(symbol, relation, size * self.script_size) else { continue };
            let edge = if side > 0.0 { base.bottom } else { base.top };
            let (across, down) = if is_stacked {
                let near = if side > 0.0 { rect.top } else { rect.bottom };
                (
                    base.centre_x() - rect.centre_x() + self.slip(0.2 * size),
                    edge - near + side * self.rng.between(0.08, 0.5) * size,
                )
            } else {
                // A subscript hangs from the line, not from a descender.
                let edge = if side > 0.0 && class.character().is_some_and(char::is_alphabetic) {
                    edge.min(0.5 * size)
                } else {
                    edge
                };
                let overgrowth = (rect.height() - size * self.script_size).max(0.0) * 0.4;
                let beyond = self.rng.between(-0.08, if side > 0.0 { 0.3 } else { 0.42 }) * size + overgrowth;
                (
                    base.right - rect.left + self.rng.between(-0.05, 0.6) * self.spacing * size,
                    edge + side * beyond - rect.centre_y(),
                )
            };
            self.shift(&script, across, down);
            body.extend(script);
        }
    }
}
