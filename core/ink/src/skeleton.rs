//! Thins ink to lines one pixel wide, and cuts those into branches at their crossings.

use mathlift_scan::Plane;

use crate::stroke::Point;

/// With a blank border, so that each pixel of ink has all its neighbours.
struct Grid {
    is_ink: Vec<bool>,
    width: usize,
}

impl Grid {
    /// Round the pixel from the east, so that the even ones share a side with it.
    fn ring(&self, at: usize) -> [usize; 8] {
        let (above, below) = (at - self.width, at + self.width);
        [at + 1, above + 1, above, above - 1, at - 1, below - 1, below, below + 1]
    }

    /// Whether the pixel is no end of a line, and joins nothing that would part without it (Yokoi, 1975).
    fn is_spare(&self, at: usize) -> bool {
        let ink = self.ring(at).map(|at| self.is_ink[at]);
        let joins = [0, 2, 4, 6].into_iter().filter(|&side| !ink[side] && (ink[side + 1] || ink[(side + 2) % 8]));
        joins.count() == 1 && ink.iter().filter(|&&is_ink| is_ink).count() > 1
    }

    /// Peels from each side in turn (Rosenfeld, 1975). Only pixels at the edge are looked at.
    fn thin(&mut self, ink: &[usize]) {
        let mut edge: Vec<usize> =
            ink.iter().copied().filter(|&at| self.ring(at).iter().any(|&other| !self.is_ink[other])).collect();
        let mut round_of = vec![0_u16; self.is_ink.len()];
        for round in 1..=u16::MAX {
            let mut uncovered = Vec::new();
            for side in [2, 6, 0, 4] {
                let is_peeled = |&at: &usize| self.is_ink[at] && !self.is_ink[self.ring(at)[side]] && self.is_spare(at);
                let peeled: Vec<usize> = edge.iter().copied().filter(is_peeled).collect();
                peeled.iter().for_each(|&at| self.is_ink[at] = false);
                for at in peeled.iter().flat_map(|&at| self.ring(at)) {
                    if self.is_ink[at] && std::mem::replace(&mut round_of[at], round) != round {
                        uncovered.push(at);
                        edge.push(at);
                    }
                }
            }
            if uncovered.is_empty() {
                return;
            }
            edge = uncovered;
        }
    }

    /// A corner counts only where no way leads round it.
    fn linked(&self, at: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let ring = self.ring(at);
        let ink = ring.map(|at| self.is_ink[at]);
        (0..8)
            .filter(move |&way| ink[way] && (way % 2 == 0 || !(ink[way - 1] || ink[(way + 1) % 8])))
            .map(move |way| (way, ring[way]))
    }

    fn point(&self, at: usize) -> Point {
        [(at % self.width) as f32 - 0.5, (at / self.width) as f32 - 0.5]
    }
}

/// Each branch runs from an end or a crossing to the next, or round a ring. A dot has one point.
pub fn skeleton(image: &Plane, threshold: u8) -> Vec<Vec<Point>> {
    let width = image.width + 2;
    let mut grid = Grid { is_ink: vec![false; width * (image.height + 2)], width };
    let mut ink = Vec::new();
    for y in 0..image.height {
        let dark = image.row(y).iter().enumerate().filter(|(_, darkness)| **darkness >= threshold);
        ink.extend(dark.map(|(x, _)| (y + 1) * width + x + 1));
    }
    ink.iter().for_each(|&at| grid.is_ink[at] = true);
    grid.thin(&ink);
    ink.retain(|&at| grid.is_ink[at]);
    branches(&grid, &ink)
}

fn branches(grid: &Grid, ink: &[usize]) -> Vec<Vec<Point>> {
    let is_passage = |at: usize| grid.linked(at).count() == 2;
    // One bit for each way out of a pixel.
    let mut walked = vec![0_u8; grid.is_ink.len()];
    let mut branches = Vec::new();
    let (passages, knots): (Vec<usize>, Vec<usize>) = ink.iter().partition(|&&at| is_passage(at));
    for start in knots.into_iter().chain(passages) {
        if grid.linked(start).next().is_none() {
            branches.push(vec![grid.point(start)]);
        }
        loop {
            let (mut branch, mut at) = (vec![grid.point(start)], start);
            while let Some((way, next)) = grid.linked(at).find(|(way, _)| walked[at] & 1 << way == 0) {
                walked[at] |= 1 << way;
                walked[next] |= 1 << ((way + 4) % 8);
                branch.push(grid.point(next));
                at = next;
                if !is_passage(at) {
                    break;
                }
            }
            if branch.len() == 1 {
                break;
            }
            branches.push(branch);
        }
    }
    branches
}
