//! The chance that something scanned is rightly read, learned from what the readers' own chances have been worth.

use std::sync::LazyLock;

/// A constant, and then what [`crate::Confidence::evidence`] lists.
pub type Evidence = [f32; 6];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Formula,
    /// A word of prose with a digit in it.
    Number,
    Word,
}

impl Subject {
    pub fn of_word(text: &str) -> Subject {
        if text.contains(|sign: char| sign.is_ascii_digit()) { Subject::Number } else { Subject::Word }
    }
}

/// A line for each subject, as `core/training/calibrate.py` writes it.
static WEIGHTS: LazyLock<Vec<Vec<f32>>> = LazyLock::new(|| {
    let numbers = |line: &str| line.split(' ').filter_map(|weight| weight.parse().ok()).collect();
    include_str!("doubt_weights.txt").lines().map(numbers).collect()
});

pub fn chance(subject: Subject, evidence: Evidence) -> f32 {
    let odds: f32 = WEIGHTS[subject as usize].iter().zip(evidence).map(|(weight, value)| weight * value).sum();
    1.0 / (1.0 + (-odds).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_readers_are_surer_of_is_likelier() {
        for subject in [Subject::Formula, Subject::Number, Subject::Word] {
            let [unsure, sure] = [0.0, 7.0].map(|odds| chance(subject, [1.0, odds, 0.0, 0.0, 1.5, 0.0]));
            assert!(unsure < 0.85 && sure > 0.97, "{subject:?}: {unsure} {sure}");
        }
    }
}
