//! Makes a tree of symbols into a formula. Numbers, names and fences are found by the parser that print has.

use mathlift_document::Math;
use mathlift_formula::{Body, Confidence, Item, formula};
use mathlift_symbols::{Face, Rect};

use crate::naming::ACCENTS;
use crate::stroke::usual_size;
use crate::tree::{Children, Relation, Step, Tree};

/// Parts and brackets nest no deeper, because writers recurse.
const DEEPEST: usize = 24;
/// A blank of so many letters parts one expression from the next.
const WIDE_BLANK: f32 = 3.0;

/// With the chance that a formula of this form is rightly read. `None` if it nests too deep.
pub fn math(tree: &Tree, boxes: &[Rect]) -> Option<(Math, f32)> {
    if depth(tree) > DEEPEST {
        return None;
    }
    let builder = Builder { tree, children: tree.children(), boxes, unit: usual_size(boxes.iter().copied()) };
    let mut roots: Vec<usize> = tree.roots().collect();
    roots.sort_by(|&a, &b| boxes[a].left.total_cmp(&boxes[b].left));
    let (math, confidence) = formula(&builder.row(&roots).0);
    let is_broken = roots.len() > 1 || math.any(&|part| *part == Math::Gap);
    Some((math, if is_broken { 0.0 } else { confidence.certainty }))
}

fn depth(tree: &Tree) -> usize {
    let (mut parts, mut brackets, mut deepest) = (0, 0_usize, 0);
    for step in tree.walk() {
        match step {
            Step::Open(_) => parts += 1,
            Step::Close => parts -= 1,
            Step::Symbol(symbol) if tree.classes[symbol].is_one_of("([{") => brackets += 1,
            Step::Symbol(symbol) if tree.classes[symbol].is_one_of(")]}") => brackets = brackets.saturating_sub(1),
            Step::Symbol(_) => {}
        }
        deepest = deepest.max(parts + brackets);
    }
    deepest
}

struct Builder<'a> {
    tree: &'a Tree,
    children: Vec<Children>,
    boxes: &'a [Rect],
    unit: f32,
}

impl Builder<'_> {
    /// The lines that start at `firsts` as one row of even type, and how far right their ink goes.
    fn row(&self, firsts: &[usize]) -> (Vec<Item>, f32) {
        let line =
            |&first: &usize| std::iter::successors(Some(first), |&at| self.children[at][Relation::Next as usize]);
        let (mut items, mut edge): (Vec<Item>, f32) = (Vec::new(), f32::MIN);
        for symbol in firsts.iter().flat_map(line) {
            let (mut item, right) = self.item(symbol);
            let is_apart = self.boxes[symbol].left - edge > WIDE_BLANK * self.unit;
            let left = items.last().map_or(0.0, |last| last.rect.right + f32::from(is_apart));
            item.rect = item.rect.moved(left, 0.0);
            // The parser takes two italic letters as a product, which this pair hardly ever is.
            if let Some(first) = items.pop_if(|last| last.is_one_of("l") && !last.has_scripts() && item.is_one_of("n"))
            {
                (item.body, item.rect) = (Body::Built(Math::Function("ln".into())), item.rect.union(first.rect));
            }
            items.push(item);
            edge = edge.max(right);
        }
        (items, edge)
    }

    fn item(&self, symbol: usize) -> (Item, f32) {
        let (class, mut right, mut confidence) =
            (self.tree.classes[symbol], self.boxes[symbol].right, Confidence::SURE);
        let [accent, numerator, denominator, index, radicand, below, above] = std::array::from_fn(|relation| {
            let (items, edge) = self.row(self.children[symbol][relation].as_slice());
            right = right.max(edge);
            items
        });
        let mut part = |items: &[Item]| {
            let (math, own) = (!items.is_empty()).then(|| formula(items))?;
            confidence.include(&own);
            Some(math)
        };
        let mut body = class.character().map_or(Body::Built(Math::Function(class.name().into())), |character| {
            Body::Glyph(character, if character.is_ascii_alphabetic() { Face::Italic } else { Face::Roman })
        });
        let has_root = class.is_one_of("√") || !radicand.is_empty() || !index.is_empty();
        let mut built = Vec::new();
        if !numerator.is_empty() || !denominator.is_empty() {
            built.push(Math::fraction(part(&numerator).unwrap_or(Math::Gap), part(&denominator).unwrap_or(Math::Gap)));
        }
        if has_root {
            built.push(Math::Radical {
                radicand: part(&radicand).unwrap_or(Math::Gap).into(),
                index: part(&index).map(Box::new),
            });
        }
        if !built.is_empty() {
            body = Body::Built(Math::row(built));
        }
        let alone = |body: Body| formula(&[even(body)]).0;
        if let Some(first) = accent.first() {
            let mark =
                ACCENTS.iter().find(|(sign, _)| first.is_one_of(sign) && accent.len() == 1 && !first.has_scripts());
            body = Body::Built(match mark {
                Some(&(_, mark)) => Math::Accent { base: alone(body).into(), mark },
                None => Math::limits(alone(body), None, part(&accent)),
            });
        }
        let mut scripts = [below, above];
        if (class.is_one_of("∑∏") || class.name() == "lim") && scripts.iter().any(|script| !script.is_empty()) {
            let [below, above] = std::mem::take(&mut scripts).map(|script| part(&script));
            body = Body::Built(Math::limits(alone(body), below, above));
        }
        (Item { scripts, confidence, ..even(body) }, right)
    }
}

/// As type of size 1 at the start of a line.
fn even(body: Body) -> Item {
    Item {
        is_literal: false,
        is_struck: false,
        body,
        rect: Rect::new(0.0, -0.7, 0.5, 0.0),
        mark: Rect::default(),
        inner_marks: Vec::new(),
        baseline: 0.0,
        size: 1.0,
        small: 0.0,
        math: 1.0,
        word_start: 0.0,
        is_underlined: false,
        is_placed: true,
        confidence: Confidence::SURE,
        face_certainty: 1.0,
        scripts: Default::default(),
        prescripts: Default::default(),
    }
}
