//! The best few of many ways to make a row of independent choices.

/// A score is the natural logarithm of a chance, give or take a constant.
pub type Scored<T> = (f32, T);

/// Keeps at most `count`, best first, and none that is more than `margin` behind.
pub fn keep_best<T>(all: &mut Vec<Scored<T>>, count: usize, margin: f32) {
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    all.truncate(count.min(all.partition_point(|(score, _)| *score >= all[0].0 - margin).max(1)));
}

/// A dynamic programme that takes one option from each list. The lists must be sorted, best first.
pub fn combinations<T: Clone>(lists: &[Vec<Scored<T>>], count: usize, margin: f32) -> Vec<Scored<Vec<T>>> {
    // Each holds only where it departs from the first options, which keeps long rows cheap.
    let mut best: Vec<Scored<Vec<(usize, usize)>>> = vec![(0.0, Vec::new())];
    for (list, options) in lists.iter().enumerate() {
        for at in 0..best.len() {
            for (option, (score, _)) in options.iter().enumerate().skip(1) {
                best.push((best[at].0 + score - options[0].0, [&best[at].1[..], &[(list, option)]].concat()));
            }
        }
        keep_best(&mut best, count, margin);
    }
    let spelled_out = |(_, departures): Scored<Vec<(usize, usize)>>| {
        let mut taken: Vec<&Scored<T>> = lists.iter().map(|options| &options[0]).collect();
        departures.into_iter().for_each(|(list, option)| taken[list] = &lists[list][option]);
        (taken.iter().map(|option| option.0).sum(), taken.iter().map(|option| option.1.clone()).collect())
    };
    best.into_iter().map(spelled_out).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn combinations_are_the_best_of_all() {
        let lists = [vec![(0.0, 'a'), (-1.0, 'b')], vec![(-0.5, 'c')], vec![(0.0, 'd'), (-0.25, 'e'), (-3.0, 'f')]];
        let spelled = |count, margin| -> Vec<(f32, String)> {
            combinations(&lists, count, margin)
                .into_iter()
                .map(|(score, row)| (score, String::from_iter(row)))
                .collect()
        };
        assert_eq!(spelled(3, 9.0), [(-0.5, "acd".into()), (-0.75, "ace".into()), (-1.5, "bcd".into())]);
        assert_eq!(spelled(9, 9.0).len(), 6);
        assert_eq!(spelled(9, 0.5).len(), 2);
    }
}
