//! What each label and citation prints, and which labels are needed.

use std::collections::{HashMap, HashSet};

use mathlift_document::{Inline, plain_text};

#[derive(Default)]
pub struct References {
    /// What `\ref` prints for each id.
    pub numbers: HashMap<String, String>,
    /// What `\cite` prints between its brackets.
    pub keys: HashMap<String, String>,
    /// The ids that need a `\label`.
    pub used: HashSet<String>,
}

impl References {
    /// The same numbers, before any has been referred to.
    pub fn unused(self) -> References {
        References { used: HashSet::new(), ..self }
    }

    pub fn add_key(&mut self, id: &str, key: &str) {
        self.keys.insert(id.to_string(), key.to_string());
    }

    pub fn is_used(&self, id: Option<&str>) -> bool {
        id.is_some_and(|id| self.used.contains(id))
    }

    pub fn cited<'a>(&self, inline: &'a Inline) -> Option<&'a str> {
        let Inline::Link { target, content } = inline else { return None };
        let text = plain_text(content);
        self.keys.get(target).filter(|key| **key == text || format!("[{key}]") == text).map(|_| target.as_str())
    }
}
