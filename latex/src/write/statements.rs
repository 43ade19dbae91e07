//! Writes theorems, proofs and abstracts.

use mathlift_document::{Inline, Statement, StatementKind};
use mathlift_notation::latex_text;

use super::runs::after;
use super::tex::{Context, Need, Tex};
use super::theorems::{Environment, parts};

impl<'a> Tex<'a> {
    pub(super) fn statement(&mut self, id: Option<&str>, statement: &'a Statement) {
        let (word, number, length) = parts(statement);
        let (start, rest) = (&statement.label[..length], after(&statement.label, length));
        let (name, counter) = match statement.kind {
            StatementKind::Abstract => {
                if word != "Abstract" {
                    self.line(&format!("\\renewcommand{{\\abstractname}}{{{}}}", latex_text(&word)));
                }
                ("abstract".to_string(), None)
            }
            StatementKind::Proof => ("proof".to_string(), None),
            _ => {
                let is_its = |known: &&Environment| known.word == word && known.counter.is_some() == number.is_some();
                self.theorems
                    .environments
                    .iter()
                    .find(is_its)
                    .map(|found| (found.name.clone(), found.counter.clone()))
                    .unwrap_or_default()
            }
        };
        if statement.kind != StatementKind::Abstract {
            self.needs.insert(Need::Theorems);
        }
        if let Some((counter, number)) = counter.zip(number.as_ref()) {
            let steering = self.counters.step_to(&counter, number);
            self.line(&steering);
        }
        let (is_proof, is_italic) = (statement.kind == StatementKind::Proof, statement.kind == StatementKind::Theorem);
        self.environment(&name, |tex| {
            match statement.kind {
                StatementKind::Proof if word != "Proof" || number.is_some() || !rest.is_empty() => {
                    tex.option(|tex| tex.unstyled(&statement.label))
                }
                StatementKind::Abstract => tex.guarded(|tex| tex.unstyled(rest)),
                _ if !rest.is_empty() => tex.option(|tex| tex.note_of_label(rest)),
                _ => {}
            }
            match number.filter(|_| !is_proof && statement.kind != StatementKind::Abstract) {
                Some(number) => tex.label(id, &number),
                None => tex.anchor(id),
            }
            tex.doubts_of(start);
            tex.new_line();
            tex.within(Context { is_proof: is_proof && tex.theorems.has_end_marks, is_italic, ..tex.context }, |tex| {
                tex.guarded(|tex| tex.blocks(&statement.blocks))
            });
        });
    }

    /// Without the brackets and the stop that amsthm adds.
    fn note_of_label(&mut self, rest: &'a [Inline]) {
        let start = self.out.len();
        self.unstyled(rest);
        let note = self.out.split_off(start);
        let note = note.trim_end_matches(['.', ':']);
        self.out += note.strip_prefix('(').and_then(|note| note.strip_suffix(')')).unwrap_or(note);
    }
}
