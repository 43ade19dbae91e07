//! The words by which mathematical writing names its parts, in four languages.

use std::collections::HashMap;
use std::sync::LazyLock;

use mathlift_document::StatementKind;

use crate::text::folded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Part,
    Chapter,
    Section,
    Appendix,
    Figure,
    Table,
    Equation,
    Footnote,
    /// Numbered, but not a block of its own: a step, a case, a page.
    Step,
    Contents,
    Bibliography,
    /// A heading that needs no number, such as "Preface".
    Matter,
    Statement(StatementKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword {
    /// In English and in lower case, such as "lemma".
    pub name: &'static str,
    pub topic: Topic,
}

static KEYWORDS: LazyLock<HashMap<&str, Keyword>> = LazyLock::new(|| {
    let mut keywords = HashMap::new();
    for line in include_str!("keywords.txt").lines() {
        let words: Vec<&str> = line.split(' ').collect();
        if let Some(topic) = Topic::named(words[0]) {
            keywords.extend(words[1..].iter().map(|&form| (form, Keyword { name: words[1], topic })));
        }
    }
    keywords
});

impl Keyword {
    /// Whatever its case, accents and punctuation, and in the plural too.
    pub fn of(word: &str) -> Option<Keyword> {
        if word.trim_start_matches('(').starts_with('§') {
            return KEYWORDS.get("§").copied();
        }
        let word = folded(word);
        let stems = ["s", "es", "e", "en", "n"].into_iter().filter_map(|ending| word.strip_suffix(ending));
        [word.as_str()]
            .into_iter()
            .chain(stems.filter(|stem| stem.len() > 3))
            .find_map(|form| KEYWORDS.get(form).copied())
    }
}

impl Topic {
    fn named(name: &str) -> Option<Topic> {
        Some(match name {
            "part" => Topic::Part,
            "chapter" => Topic::Chapter,
            "section" => Topic::Section,
            "appendix" => Topic::Appendix,
            "figure" => Topic::Figure,
            "table" => Topic::Table,
            "equation" => Topic::Equation,
            "footnote" => Topic::Footnote,
            "step" => Topic::Step,
            "contents" => Topic::Contents,
            "bibliography" => Topic::Bibliography,
            "matter" => Topic::Matter,
            "abstract" => Topic::Statement(StatementKind::Abstract),
            "theorem" => Topic::Statement(StatementKind::Theorem),
            "definition" => Topic::Statement(StatementKind::Definition),
            "example" => Topic::Statement(StatementKind::Example),
            "exercise" => Topic::Statement(StatementKind::Exercise),
            "remark" => Topic::Statement(StatementKind::Remark),
            "proof" => Topic::Statement(StatementKind::Proof),
            _ => return None,
        })
    }

    /// Whether it names a division of the document.
    pub fn is_division(self) -> bool {
        matches!(self, Topic::Part | Topic::Chapter | Topic::Section | Topic::Appendix)
    }
}
