//! Theorem-like environments, declared as amsthm has them.

use std::collections::HashSet;

use mathlift_document::{Block, BlockKind, Document, Inline, Statement, StatementKind, plain_text};
use mathlift_labels::Label;
use mathlift_notation::latex_text;

use super::counters::Counters;
use super::runs::{END_MARKS, after};

pub struct Environment {
    pub name: String,
    pub word: String,
    pub kind: StatementKind,
    /// `None` if it is not numbered.
    pub counter: Option<String>,
    pub within: Option<&'static str>,
}

pub struct Theorems {
    pub environments: Vec<Environment>,
    /// Proofs are printed with a mark at their end.
    pub has_end_marks: bool,
    pub has_proofs: bool,
}

/// The word and number of a label, and where the rest of it starts. A label of another form is all word.
pub fn parts(statement: &Statement) -> (String, Option<String>, usize) {
    match Label::of(&statement.label) {
        Some(Label { word: Some(word), number, length, .. })
            if number.is_some() || is_note(after(&statement.label, length)) =>
        {
            (word, number, length)
        }
        _ if statement.label.iter().any(|inline| !matches!(inline, Inline::Word(_) | Inline::Space)) => {
            (String::new(), None, 0)
        }
        _ => (plain_text(&statement.label).trim_end_matches(['.', ':']).to_string(), None, statement.label.len()),
    }
}

pub fn is_note(rest: &[Inline]) -> bool {
    rest.is_empty() || plain_text(rest).starts_with('(')
}

pub fn has_end_mark(block: &Block) -> bool {
    match &block.kind {
        BlockKind::Paragraph { content, .. } => {
            matches!(content.last(), Some(Inline::Word(word)) if END_MARKS.contains(&word.text.as_str()))
        }
        _ => false,
    }
}

impl Theorems {
    pub fn of(document: &Document, counters: &mut Counters) -> Theorems {
        let statement = |block: &'_ Block| {
            if let BlockKind::Statement(statement) = &block.kind {
                Some((statement.kind, parts(statement), statement.blocks.last().is_some_and(has_end_mark)))
            } else {
                None
            }
        };
        let (proofs, mut all): (Vec<_>, Vec<_>) = document
            .all_blocks()
            .into_iter()
            .filter_map(statement)
            .partition(|(kind, ..)| *kind == StatementKind::Proof);
        all.retain(|(kind, ..)| *kind != StatementKind::Abstract);
        let numbers: Vec<&String> = all.iter().filter_map(|(_, (_, number, _), _)| number.as_ref()).collect();
        // Where each kind has its own count, numbers are met again and again.
        let is_shared = 10 * numbers.iter().collect::<HashSet<_>>().len() >= 9 * numbers.len();

        let mut environments: Vec<Environment> = Vec::new();
        for (kind, (word, number, _), _) in &all {
            if environments.iter().any(|known| known.word == *word && known.counter.is_some() == number.is_some()) {
                continue;
            }
            let keyword = mathlift_labels::Keyword::of(word).filter(|keyword| matches!(keyword.topic, mathlift_labels::Topic::Statement(own) if own != StatementKind::Abstract && own != StatementKind::Proof));
            let stem = keyword.map_or(
                "own".to_string() + &word.to_lowercase().replace(|letter: char| !letter.is_ascii_lowercase(), ""),
                |keyword| keyword.name.to_string(),
            );
            let mut names =
                (0..).map(|count| format!("{stem}{}{}", "x".repeat(count), if number.is_some() { "" } else { "*" }));
            let name = names.find(|name| environments.iter().all(|known| known.name != *name)).unwrap_or_default();
            let shared = environments.iter().find_map(|known| known.counter.clone()).filter(|_| is_shared);
            let own_numbers = all
                .iter()
                .filter(|(_, (other, ..), _)| is_shared || other == word)
                .filter_map(|(_, (_, number, _), _)| number.as_deref());
            let within = counters.division_of(own_numbers);
            if number.is_some() && shared.is_none() {
                counters.add(&name, within);
            }
            let counter = number.as_ref().map(|_| shared.unwrap_or(name.clone()));
            environments.push(Environment { name, word: word.clone(), kind: *kind, counter, within });
        }
        Theorems {
            environments,
            has_end_marks: proofs.iter().any(|(.., has_mark)| *has_mark),
            has_proofs: !proofs.is_empty(),
        }
    }

    pub fn preamble(&self) -> String {
        let (mut lines, mut current) = (String::new(), "plain");
        for Environment { name, word, kind, counter, within } in &self.environments {
            let style = match kind {
                StatementKind::Theorem => "plain",
                StatementKind::Remark => "remark",
                _ => "definition",
            };
            if std::mem::replace(&mut current, style) != style {
                lines += &format!("\\theoremstyle{{{style}}}\n");
            }
            let word = latex_text(word);
            lines += &match counter {
                None => format!("\\newtheorem*{{{name}}}{{{word}}}\n"),
                Some(counter) if counter != name => format!("\\newtheorem{{{name}}}[{counter}]{{{word}}}\n"),
                Some(_) => format!(
                    "\\newtheorem{{{name}}}{{{word}}}{}\n",
                    within.map(|within| format!("[{within}]")).unwrap_or_default()
                ),
            };
        }
        lines + if self.has_proofs && !self.has_end_marks { "\\renewcommand{\\qedsymbol}{}\n" } else { "" }
    }
}
