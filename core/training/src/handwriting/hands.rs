//! Writers' shapes for each symbol: real ones, and for symbols that the data lacks, ones made from their parts.

use std::collections::BTreeMap;

use fastrand::Rng;
use mathlift_ink::Class;
use mathlift_ink::stroke::{Point, Stroke, extent};
use mathlift_symbols::Rect;

use super::written::{Written, fit, move_points};
use crate::chance::Chance;

type Shape = Vec<Stroke>;

pub struct Hands {
    /// For each class, with the number of the writer, in order of that.
    shapes: Vec<Vec<(usize, Shape)>>,
    /// The lines of `made_up.txt` for each class, without the symbol.
    recipes: Vec<Vec<&'static str>>,
}

impl Hands {
    pub fn of(formulas: &[(Written, usize)]) -> Hands {
        let mut hands =
            Hands { shapes: vec![Vec::new(); Class::all().len()], recipes: vec![Vec::new(); Class::all().len()] };
        for (formula, writer) in formulas {
            for (class, shape) in formula.tree.classes.iter().zip(&formula.symbols) {
                hands.shapes[class.0].push((*writer, shape.clone()));
            }
        }
        hands.shapes.iter_mut().for_each(|shapes| shapes.sort_by_key(|(writer, _)| *writer));
        for (name, recipe) in include_str!("made_up.txt").lines().filter_map(|line| line.split_once(' ')) {
            Class::named(name).into_iter().for_each(|class| hands.recipes[class.0].push(recipe));
        }
        hands
    }
}

/// One person writing one formula, who keeps to one way of writing each symbol.
pub struct Hand<'a> {
    hands: &'a Hands,
    writer: usize,
    stand_ins: BTreeMap<Class, usize>,
}

impl<'a> Hand<'a> {
    pub fn new(hands: &'a Hands, writer: usize) -> Hand<'a> {
        Hand { hands, writer, stand_ins: BTreeMap::new() }
    }

    pub fn write(&mut self, class: Class, rng: &mut Rng) -> Shape {
        let (shapes, recipes) = (&self.hands.shapes[class.0], &self.hands.recipes[class.0]);
        if !recipes.is_empty() && rng.usize(..shapes.len() + 20) < 20 {
            return self.follow(rng.pick::<&str>(recipes), rng);
        }
        let by = |writer: usize| {
            &shapes[shapes.partition_point(|shape| shape.0 < writer)..shapes.partition_point(|shape| shape.0 <= writer)]
        };
        let own_or_other = if by(self.writer).is_empty() { rng.pick(shapes).0 } else { self.writer };
        let writer = *self.stand_ins.entry(class).or_insert(own_or_other);
        rng.pick(by(writer)).1.clone()
    }

    fn follow(&mut self, recipe: &str, rng: &mut Rng) -> Shape {
        let (aspect, parts) = recipe.split_once(' ').expect("a recipe has parts");
        let mut shape = Shape::new();
        for part in parts.split(" ; ") {
            let words: Vec<&str> = part.split(' ').collect();
            let loosely = |word: &&str| Some(word.parse::<f32>().ok()? + rng.around_zero(0.03));
            let numbers: Vec<f32> = words[1..].iter().filter_map(loosely).collect();
            let Some(source) = Class::named(words[0]) else {
                shape.push(curve(numbers.as_chunks().0));
                continue;
            };
            let mut strokes = self.write(source, rng);
            move_points(&mut strokes, |[x, y]| match words[1] {
                "mirror" => [-x, y],
                "flip" => [x, -y],
                "left" => [y, -x],
                "right" => [-y, x],
                _ => [x, y],
            });
            fit(&mut strokes, Rect::new(numbers[0], numbers[1], numbers[2], numbers[3]));
            shape.extend(strokes);
        }
        let aspect = aspect.parse::<f32>().expect("a recipe starts with a number") * rng.around_zero(0.15).exp();
        let height = extent(&shape).height().max(0.1);
        move_points(&mut shape, |[x, y]| [x * aspect / height, y / height]);
        shape
    }
}

/// A Catmull-Rom spline.
fn curve(knots: &[Point]) -> Stroke {
    let knot = |at: usize| knots[at.saturating_sub(1).min(knots.len() - 1)];
    let point = |step: usize| {
        let t = (step % 6) as f32 / 6.0;
        [0, 1].map(|axis| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|ahead| knot(step / 6 + ahead)[axis]);
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        })
    };
    Stroke((0..=6 * (knots.len() - 1)).map(point).collect())
}
