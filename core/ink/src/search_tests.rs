//! The searches, with made-up opinions in place of the network's.

use fastrand::Rng;
use mathlift_document::Math;
use mathlift_notation::latex;
use mathlift_symbols::Rect;

use crate::Class;
use crate::grouping::partitions;
use crate::math::math;
use crate::naming::named_trees;
use crate::network::{Edge, Opinion};
use crate::structure::trees;
use crate::tree::Relation::{self, *};
use crate::tree::{Link, Tree};

/// A symbol and its parent, which for the first is itself.
type Placed = (&'static str, usize, Relation);

/// Each mark has all the others for neighbours.
fn opinions(count: usize, mut edge: impl FnMut(usize, usize) -> ([f32; 8], f32)) -> Vec<Opinion> {
    let opinion = |mark: usize| {
        let neighbours = [mark].into_iter().chain((0..count).filter(|&other| other != mark));
        let edges = neighbours.map(|neighbour| (neighbour, edge(mark, neighbour)));
        let edges = edges.map(|(neighbour, (parent, unity))| Edge { neighbour, parent, unity }).collect();
        Opinion { classes: vec![-5.0; Class::all().len()], whole: 0.0, children: [0.0; 8], edges }
    };
    (0..count).map(opinion).collect()
}

fn in_a_row(count: usize) -> Vec<Rect> {
    (0..count).map(|at| Rect::centred(at as f32, 0.0, 0.8, 1.0)).collect()
}

fn written(symbols: &[Placed]) -> (String, f32) {
    let link = |(at, &(_, parent, relation)): (usize, &Placed)| (parent != at).then_some((parent, relation));
    let classes = symbols.iter().map(|symbol| Class::named(symbol.0).unwrap()).collect();
    let tree = Tree { classes, links: symbols.iter().enumerate().map(link).collect() };
    let (math, soundness) = math(&tree, &in_a_row(symbols.len())).unwrap();
    (latex(&math), soundness)
}

#[test]
fn a_chain_of_bonds_is_cut_where_the_whole_gains_most() {
    let unity = |a: usize, b: usize| [[0.0, 2.0, -5.0], [2.0, 0.0, 1.0], [-5.0, 1.0, 0.0]][a][b];
    let found = partitions(&opinions(3, |a, b| ([0.0; 8], unity(a, b))), 2);
    assert_eq!([&found[0].1, &found[1].1], [&[vec![0, 1], vec![2]], &[vec![0], vec![1, 2]]]);
}

#[test]
fn two_symbols_cannot_both_follow_one() {
    let next = |a: usize, b: usize| [[0.0, -20.0, -20.0], [-0.1, -20.0, -20.0], [-0.2, -1.0, -20.0]][a][b];
    let parents = |a, b| std::array::from_fn(|relation| if relation == Next as usize { next(a, b) } else { -30.0 });
    assert_eq!(trees(&opinions(3, |a, b| (parents(a, b), 0.0)), 1)[0].1, [None, Some((0, Next)), Some((1, Next))]);
}

#[test]
fn whatever_the_network_thinks_no_stroke_or_symbol_is_lost() {
    let mut random = Rng::with_seed(1);
    let count_of = |text: String| text.chars().filter(char::is_ascii_digit).count();
    for _ in 0..300 {
        let count = random.usize(1..14);
        let mut marks =
            opinions(count, |_, _| (std::array::from_fn(|_| -9.0 * random.f32()), 16.0 * random.f32() - 10.0));
        for (_, partition) in partitions(&marks, 6) {
            let mut strokes = partition.concat();
            strokes.sort();
            assert_eq!(strokes, Vec::from_iter(0..count));
        }
        marks.iter_mut().for_each(|mark| mark.classes[random.usize(..10)] = 0.0);
        for (_, links) in trees(&marks, 3) {
            let tree = named_trees(&marks, links, 1).remove(0).1;
            let names = tree.classes.iter().map(|class| class.name()).collect();
            assert_eq!(count_of(math(&tree, &in_a_row(count)).unwrap().0.symbols()), count_of(names), "{tree:?}");
        }
    }
}

#[test]
fn trees_become_the_formulas_that_print_gives() {
    let cases: [(&[Placed], &str); 6] = [
        (&[("1", 0, Next), (".", 0, Next), ("5", 1, Next), ("∘", 2, Above)], r"1.5^{\circ}"),
        (&[("l", 0, Next), ("n", 0, Next), ("x", 1, Next), ("′", 2, Above)], r"\ln x'"),
        (&[("(", 0, Next), ("a", 0, Next), (")", 1, Next), ("2", 2, Above)], "(a)^2"),
        (&[("∑", 0, Next), ("k", 0, Below), ("v", 0, Next), ("→", 2, Accent)], r"\sum_k\vec{v}"),
        (&[("√", 0, Next), ("3", 0, Index), ("y", 0, Radicand)], r"\sqrt[3]{y}"),
        (&[("−", 0, Next), ("sin", 0, Numerator), ("θ", 1, Next), ("2", 0, Denominator)], r"\frac{\sin\theta}{2}"),
    ];
    for (symbols, wanted) in cases {
        assert_eq!(written(symbols), (wanted.to_string(), 1.0));
    }
}

#[test]
fn a_broken_formula_is_never_sure() {
    assert_eq!(written(&[("−", 0, Next), ("1", 0, Numerator)]).1, 0.0);
    assert_eq!(written(&[("a", 0, Next), ("b", 1, Next)]), ("ab".to_string(), 0.0));
    assert!(written(&[("(", 0, Next), ("a", 0, Next)]).1 < 0.85);
}

#[test]
fn a_tower_of_scripts_is_refused() {
    let links: Vec<Link> = (0..999_usize).map(|at| Some((at.checked_sub(1)?, Above))).collect();
    let tree = Tree { classes: vec![Class::named("x").unwrap(); 999], links };
    assert_eq!(math(&tree, &in_a_row(999)), None::<(Math, f32)>);
}
