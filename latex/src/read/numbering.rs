//! LaTeX's counters and labels.

use std::collections::HashMap;

use mathlift_document::import::counted;

#[derive(Clone)]
pub struct Counter {
    pub value: i64,
    pub within: Option<String>,
    /// As for [`counted`].
    pub scheme: char,
}

/// Something that `\ref` can name.
#[derive(Clone, Default)]
pub struct Target {
    pub id: String,
    pub number: String,
    /// What `\autoref` calls it.
    pub word: String,
}

#[derive(Default)]
pub struct Numbering {
    counters: HashMap<String, Counter>,
    /// What was numbered last.
    pub current: Target,
    pub labels: HashMap<String, Target>,
    targets: usize,
}

impl Numbering {
    pub fn counter(&mut self, name: &str) -> &mut Counter {
        self.counters.entry(name.to_string()).or_insert(Counter { value: 0, within: None, scheme: '1' })
    }

    pub fn has(&self, name: &str) -> bool {
        self.counters.contains_key(name)
    }

    /// The counter, and then those that it counts within.
    fn chain<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        const LONGEST: usize = 8;
        std::iter::successors(Some(name), |name| self.counters.get(*name)?.within.as_deref()).take(LONGEST)
    }

    pub fn shown(&self, name: &str) -> String {
        let mut parts: Vec<String> = self
            .chain(name)
            .map(|name| {
                self.counters.get(name).map_or("0".to_string(), |counter| counted(counter.value, counter.scheme))
            })
            .collect();
        parts.reverse();
        parts.join(".")
    }

    /// Counts one more, and gives its number.
    pub fn step(&mut self, name: &str) -> String {
        let inner: Vec<String> = self
            .counters
            .keys()
            .filter(|other| self.chain(other).skip(1).any(|outer| outer == name))
            .cloned()
            .collect();
        inner.iter().for_each(|inner| self.counter(inner).value = 0);
        self.counter(name).value = self.counter(name).value.saturating_add(1);
        self.shown(name)
    }

    /// Makes a new thing the one that `\label` names, and gives its id.
    pub fn begin(&mut self, word: &str, number: &str) -> String {
        self.targets += 1;
        let id = mathlift_document::import::id_from(&format!("{}-{}", word.to_lowercase(), self.targets));
        self.current = Target { id: id.clone(), number: number.to_string(), word: word.to_string() };
        id
    }
}
