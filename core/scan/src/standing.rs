//! From the relations between neighbours to the holder of each mark.
//!
//! A mark names its holder, or a fellow on its left whose holder it shares. All those ways to one holder add up.

use mathlift_symbols::{Part, Rect};

use crate::surroundings::NEAR;

/// "A fellow", or of a mark itself "on the line"; and then those of [`Part::ALL`].
pub const RELATIONS: usize = 1 + Part::ALL.len();
/// A way to a holder that is less likely than this is not followed.
const FAINTEST: f32 = 1e-4;

/// Marks are known by their number. No holder means the line itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub holder: Option<(usize, Part)>,
    pub chance: f32,
}

/// `relations` has, for each mark, the chance of each relation to each of its `near` marks.
pub fn verdicts(boxes: &[Rect], near: &[[usize; NEAR]], relations: &[Vec<f32>]) -> Vec<Verdict> {
    let ways = |own: usize| {
        let all = relations[own].iter().enumerate().filter(|(_, chance)| **chance >= FAINTEST);
        all.map(move |(at, &chance)| {
            (near[own][at / RELATIONS], (at % RELATIONS).checked_sub(1).map(|part| Part::ALL[part]), chance)
        })
    };
    let piece_of = |own: usize| {
        let pieces = || ways(own).filter(|(_, part, _)| *part == Some(Part::Piece));
        let likeliest = pieces().max_by(|a, b| a.2.total_cmp(&b.2))?;
        (pieces().map(|way| way.2).sum::<f32>() > 0.5).then_some(likeliest.0)
    };
    let wholes: Vec<usize> = (0..boxes.len())
        .map(|own| std::iter::successors(Some(own), |&at| piece_of(at)).take(NEAR).last().unwrap_or(own))
        .collect();

    let mut across: Vec<usize> = (0..boxes.len()).collect();
    across.sort_by(|&a, &b| boxes[a].centre_x().total_cmp(&boxes[b].centre_x()));
    let mut chances: Vec<Vec<Verdict>> = vec![Vec::new(); boxes.len()];
    for own in across {
        let mut sums: Vec<Verdict> = Vec::new();
        let mut add =
            |holder: Option<(usize, Part)>, chance: f32| match sums.iter_mut().find(|sum| sum.holder == holder) {
                Some(sum) => sum.chance += chance,
                None => sums.extend((chance >= FAINTEST).then_some(Verdict { holder, chance })),
            };
        for (other, part, chance) in ways(own) {
            match part {
                Some(part) => add(Some((wholes[other], part)), chance),
                None if other == own => add(None, chance),
                None => chances[other].iter().for_each(|fellow| add(fellow.holder, chance * fellow.chance)),
            }
        }
        sums.retain(|sum| sum.holder.is_none_or(|(holder, _)| holder != own));
        chances[own] = sums;
    }
    let likeliest = |sums: Vec<Verdict>| sums.into_iter().max_by(|a, b| a.chance.total_cmp(&b.chance));
    chances.into_iter().map(|sums| likeliest(sums).unwrap_or(Verdict { holder: None, chance: 0.0 })).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Marks in a row, each a neighbour of all. A way is another mark, a relation and a chance.
    fn holders(ways: &[&[(usize, Option<Part>, f32)]]) -> Vec<(Option<(usize, Part)>, u8)> {
        let boxes: Vec<Rect> = (0..ways.len()).map(|at| Rect::centred(at as f32, 0.0, 0.5, 0.5)).collect();
        let near = vec![std::array::from_fn(|slot| slot % ways.len()); ways.len()];
        let mut relations = vec![vec![0.0; NEAR * RELATIONS]; ways.len()];
        for (own, &(other, part, chance)) in
            ways.iter().enumerate().flat_map(|(own, ways)| ways.iter().map(move |way| (own, way)))
        {
            relations[own][other * RELATIONS + part.map_or(0, |part| part as usize + 1)] = chance;
        }
        verdicts(&boxes, &near, &relations)
            .iter()
            .map(|verdict| (verdict.holder, (verdict.chance * 100.0).round() as u8))
            .collect()
    }

    #[test]
    fn the_ways_to_one_holder_add_up() {
        let raised = Some(Part::Superscript);
        let found =
            holders(&[&[(0, None, 1.0)], &[(0, raised, 1.0)], &[(0, raised, 0.3), (1, None, 0.3), (0, None, 0.4)]]);
        assert_eq!(found, [(None, 100), (Some((0, Part::Superscript)), 100), (Some((0, Part::Superscript)), 60)]);
    }

    #[test]
    fn what_a_piece_of_a_bar_holds_the_bar_holds() {
        let found = holders(&[&[(0, None, 1.0)], &[(0, Some(Part::Piece), 0.9)], &[(1, Some(Part::Numerator), 1.0)]]);
        assert_eq!(found[1..], [(Some((0, Part::Piece)), 90), (Some((0, Part::Numerator)), 100)]);
    }
}
