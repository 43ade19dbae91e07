//! The symbols that can be read in handwriting.

use std::sync::LazyLock;

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("alphabet.txt").split_whitespace().collect());

/// A character, or a name such as "sin" that is often written without lifting the pen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class(pub usize);

impl Class {
    pub fn all() -> impl ExactSizeIterator<Item = Class> {
        (0..NAMES.len()).map(Class)
    }

    pub fn named(name: &str) -> Option<Class> {
        NAMES.iter().position(|known| *known == name).map(Class)
    }

    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }

    /// `None` for the name of a function.
    pub fn character(self) -> Option<char> {
        self.name().parse().ok()
    }

    pub fn is_one_of(self, characters: &str) -> bool {
        self.character().is_some_and(|character| characters.contains(character))
    }
}
