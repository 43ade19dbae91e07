//! Finds the best spanning trees over symbols, in which no symbol has two children in one relation.
//!
//! That condition rules out Edmonds' algorithm, so it is a beam search, which links the surest symbols first.

use crate::network::{Opinion, log_chance};
use crate::ranked::{Scored, keep_best};
use crate::sets::Sets;
use crate::tree::{Link, Relation};

const BEAM: usize = 24;
const MARGIN: f32 = 12.0;
/// Edges are eliminated before the search if they are this far behind a symbol's best.
const WEAK: f32 = 11.0;
const MOST_EDGES: usize = 6;
/// What it costs to leave a second symbol without a parent.
const LOOSE_END: f32 = 12.0;
/// The weight of whether a parent expects a child, against the child's own choice.
const EXPECTATION: f32 = 0.25;

#[derive(Clone)]
struct Forest {
    links: Vec<Link>,
    /// A bit for each relation in which a symbol has a child.
    taken: Vec<u8>,
    trees: Sets,
    has_root: bool,
}

impl Forest {
    /// `None` if the link is ruled out.
    fn cost(&mut self, child: usize, link: Link) -> Option<f32> {
        let Some((parent, relation)) = link else { return Some(if self.has_root { LOOSE_END } else { 0.0 }) };
        (self.taken[parent] >> relation as u8 & 1 == 0 && self.trees.first(parent) != self.trees.first(child))
            .then_some(0.0)
    }

    fn with(mut self, child: usize, link: Link) -> Forest {
        self.links[child] = link;
        self.has_root |= link.is_none();
        if let Some((parent, relation)) = link {
            self.taken[parent] |= 1 << relation as u8;
            self.trees.join(parent, child);
        }
        self
    }
}

/// A symbol's strong edges, best first. Having no parent is always among them.
pub fn strong_edges(symbol: &Opinion) -> Vec<Scored<Link>> {
    let mut edges: Vec<Scored<Link>> = (symbol.edges[1..].iter())
        .flat_map(|edge| {
            Relation::ALL.map(|relation| (edge.parent[relation as usize], Some((edge.neighbour, relation))))
        })
        .collect();
    keep_best(&mut edges, MOST_EDGES, WEAK);
    let root = symbol.edges[0].parent[Relation::Next as usize].max(-2.0 * WEAK);
    edges.insert(edges.partition_point(|edge| edge.0 > root), (root, None));
    edges
}

/// At most `count`, the likeliest first.
pub fn trees(symbols: &[Opinion], count: usize) -> Vec<Scored<Vec<Link>>> {
    let mut choices: Vec<(usize, Vec<Scored<Link>>)> = symbols.iter().map(strong_edges).enumerate().collect();
    choices.sort_by(|a, b| b.1[0].0.total_cmp(&a.1[0].0));
    let gain =
        |link: Link| link.map_or(0.0, |(parent, relation)| EXPECTATION * symbols[parent].children[relation as usize]);
    let childless: f32 =
        symbols.iter().flat_map(|symbol| symbol.children).map(|odds| EXPECTATION * log_chance(-odds)).sum();

    let size = symbols.len();
    let empty = Forest { links: vec![None; size], taken: vec![0; size], trees: Sets::new(size), has_root: false };
    let mut beam = vec![(childless, empty)];
    for (child, edges) in choices {
        let mut steps: Vec<Scored<(usize, Link)>> = Vec::new();
        for (at, (score, forest)) in beam.iter_mut().enumerate() {
            let step = |&(chance, link): &Scored<Link>| {
                Some((*score + chance + gain(link) - forest.cost(child, link)?, (at, link)))
            };
            steps.extend(edges.iter().filter_map(step));
        }
        keep_best(&mut steps, BEAM, MARGIN);
        beam = steps.into_iter().map(|(score, (at, link))| (score, beam[at].1.clone().with(child, link))).collect();
    }
    beam.into_iter().take(count).map(|(score, forest)| (score, forest.links)).collect()
}
