//! Random choices, from the thread's seeded generator.

pub fn chance(share: f32) -> bool {
    fastrand::f32() < share
}

pub fn within(least: f32, most: f32) -> f32 {
    least + (most - least) * fastrand::f32()
}

/// Both ends are included.
pub fn count(fewest: usize, most: usize) -> usize {
    fastrand::usize(fewest..=most.max(fewest))
}

pub fn pick<T: Copy>(choices: &[T]) -> T {
    choices[fastrand::usize(..choices.len())]
}

pub fn one_of(characters: &str) -> char {
    characters.chars().nth(fastrand::usize(..characters.chars().count())).unwrap_or(' ')
}

pub fn weighted<T: Copy>(choices: &[(f32, T)]) -> T {
    let mut left = within(0.0, choices.iter().map(|(weight, _)| weight).sum());
    let is_reached = |(weight, _): &&(f32, T)| {
        left -= weight;
        left < 0.0
    };
    choices.iter().find(is_reached).unwrap_or(&choices[0]).1
}
