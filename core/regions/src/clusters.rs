//! Greedy additive edge contraction (Keuper and others, 2015): two groups join while the votes between them add up to
//! more than nothing, the strongest first. So one wrong vote neither joins two columns nor parts one.

use std::collections::{BTreeMap, BinaryHeap};

/// Votes are counted in whole hundredths, so that the order of adding them does not matter.
const PARTS: f32 = 100.0;

/// Groups `members`, which are numbers under `nodes`. Votes about anything else are passed over.
pub fn clusters(nodes: usize, members: &[usize], votes: impl Iterator<Item = ([usize; 2], f32)>) -> Vec<Vec<usize>> {
    let mut groups = vec![Vec::new(); nodes];
    members.iter().for_each(|&member| groups[member].push(member));
    let mut sums: Vec<BTreeMap<usize, i64>> = vec![BTreeMap::new(); nodes];
    for ([a, b], vote) in votes.filter(|([a, b], _)| a != b && !groups[*a].is_empty() && !groups[*b].is_empty()) {
        *sums[a].entry(b).or_default() += (PARTS * vote) as i64;
        *sums[b].entry(a).or_default() += (PARTS * vote) as i64;
    }
    let mut strongest: BinaryHeap<(i64, usize, usize)> =
        members.iter().flat_map(|&a| sums[a].range(a..).map(move |(&b, &sum)| (sum, a, b))).collect();
    while let Some((sum, a, b)) = strongest.pop().filter(|(sum, ..)| *sum > 0) {
        if sums[a].get(&b) != Some(&sum) {
            continue;
        }
        let (kept, gone) = if sums[a].len() < sums[b].len() { (b, a) } else { (a, b) };
        for (other, vote) in std::mem::take(&mut sums[gone]) {
            sums[other].remove(&gone);
            if other != kept {
                let sum = vote + sums[kept].get(&other).unwrap_or(&0);
                sums[kept].insert(other, sum);
                sums[other].insert(kept, sum);
                strongest.push((sum, kept, other));
            }
        }
        let mut joined = std::mem::take(&mut groups[gone]);
        groups[kept].append(&mut joined);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(members: &[usize], votes: &[([usize; 2], f32)]) -> Vec<Vec<usize>> {
        let mut groups = clusters(6, members, votes.iter().copied());
        groups.iter_mut().for_each(|group| group.sort());
        groups.sort();
        groups
    }

    #[test]
    fn one_vote_for_joining_is_outweighed() {
        let votes = [([0, 1], 5.0), ([2, 3], 5.0), ([0, 2], 2.0), ([1, 3], -4.0)];
        assert_eq!(sorted(&[0, 1, 2, 3], &votes), [[0, 1], [2, 3]]);
    }

    #[test]
    fn what_is_no_member_joins_nothing() {
        assert_eq!(sorted(&[0, 2], &[([0, 1], 5.0), ([1, 2], 5.0)]), [[0], [2]]);
    }
}
