//! Groups strokes into symbols, by cutting a spanning tree of them (after Matsakis and Viola, 1999).

use std::collections::BTreeMap;

use crate::network::{Opinion, log_sum};
use crate::ranked::{Scored, combinations, keep_best};
use crate::sets::Sets;

/// The strokes of each symbol.
pub type Partition = Vec<Vec<usize>>;

/// Beyond these odds, for or against, an edge is settled.
const SETTLED: f32 = 6.0;
/// Of the edges in one tree, every way of cutting so many is tried.
const MOST_OPEN: usize = 7;
const MARGIN: f32 = 7.0;
/// Under 1, since the bonds within a symbol tell much the same.
const BOND_WEIGHT: f32 = 0.7;

/// Two strokes, and the odds that they are of one symbol.
type Bond = (usize, usize, f32);

/// At most `count`, the likeliest first. `strokes` are the opinions of single strokes.
pub fn partitions(strokes: &[Opinion], count: usize) -> Vec<Scored<Partition>> {
    let bonds = bonds(strokes);
    let mut forest = Sets::new(strokes.len());
    let branches: Vec<Bond> =
        bonds.iter().copied().filter(|&(a, b, odds)| odds > -SETTLED && forest.join(a, b)).collect();
    let trees = forest.into_lists();
    let mut places = vec![(0, 0); strokes.len()];
    for (tree, members) in trees.iter().enumerate() {
        members.iter().enumerate().for_each(|(at, &stroke)| places[stroke] = (tree, at));
    }
    let by_tree = |bonds: &[Bond]| {
        let mut lists = vec![Vec::new(); trees.len()];
        for &(a, b, odds) in bonds.iter().filter(|bond| places[bond.0].0 == places[bond.1].0) {
            lists[places[a].0].push((places[a].1, places[b].1, odds));
        }
        lists
    };
    let options: Vec<Vec<Scored<Partition>>> = (trees.iter().zip(by_tree(&branches)).zip(by_tree(&bonds)))
        .map(|((members, branches), bonds)| cuts(members, branches, &bonds, count))
        .collect();
    combinations(&options, count, MARGIN).into_iter().map(|(score, parts)| (score, parts.concat())).collect()
}

/// Strongest first, with the mean of what each stroke thinks.
fn bonds(strokes: &[Opinion]) -> Vec<Bond> {
    let mut votes: BTreeMap<(usize, usize), f32> = BTreeMap::new();
    for (stroke, opinion) in strokes.iter().enumerate() {
        for edge in &opinion.edges[1..] {
            let pair = (stroke.min(edge.neighbour), stroke.max(edge.neighbour));
            votes.entry(pair).and_modify(|odds| *odds = (*odds + edge.unity) / 2.0).or_insert(edge.unity);
        }
    }
    let mut bonds: Vec<Bond> = votes.into_iter().map(|((a, b), odds)| (a, b, odds)).collect();
    bonds.sort_by(|a, b| b.2.total_cmp(&a.2));
    bonds
}

/// The best partitions of one tree. Its branches and bonds count within `members`.
fn cuts(members: &[usize], mut branches: Vec<Bond>, bonds: &[Bond], count: usize) -> Vec<Scored<Partition>> {
    branches.sort_by(|a, b| a.2.abs().total_cmp(&b.2.abs()));
    let open = branches.iter().take(MOST_OPEN).take_while(|branch| branch.2.abs() < SETTLED).count();
    let cut = |kept: usize| {
        let mut symbols = Sets::new(members.len());
        for (at, &(a, b, odds)) in branches.iter().enumerate() {
            if (at < open && kept >> at & 1 == 1) || (at >= open && odds > 0.0) {
                symbols.join(a, b);
            }
        }
        let score =
            bonds.iter().filter(|bond| symbols.first(bond.0) == symbols.first(bond.1)).map(|bond| bond.2).sum::<f32>();
        (score * BOND_WEIGHT, symbols)
    };
    let mut all: Vec<Scored<Sets>> = (0..1 << open).map(cut).collect();
    let total = log_sum(all.iter().map(|(score, _)| *score));
    keep_best(&mut all, count, MARGIN);
    let strokes = |list: Vec<usize>| list.into_iter().map(|at| members[at]).collect();
    all.into_iter()
        .map(|(score, symbols)| (score - total, symbols.into_lists().into_iter().map(strokes).collect()))
        .collect()
}
