//! A document cut into phrases, the units in which text and audio are kept together.

mod blocks;
mod catalogue;
mod figures;
mod model;
mod school;
mod sentences;
mod terms;

use mathlift_document::Document;
use mathlift_document::plain::Feature;
use mathlift_speech::{Phrasing, Spoken, spoken, written};
use rayon::prelude::*;

pub use model::{
    Book, Content, Expression, Group, Kind, LandmarkList, Node, Origin, PageKind, Run, Section, Utterance,
};

/// What a book is made from must have no other features. Doubts, room for working and struck words keep their plain
/// forms, as remarks, so that a player with its own voice says them too.
pub const NATIVE: [Feature; 8] = [
    Feature::Instructions,
    Feature::Exercises,
    Feature::Containers,
    Feature::CellBlocks,
    Feature::Pictures,
    Feature::Levels,
    Feature::RichNotes,
    Feature::Scenes,
];

impl<'a> Book<'a> {
    /// `name` serves as the title of a document that has none.
    pub fn new(document: &'a Document, name: &str, phrasing: Phrasing, has_labels: bool) -> Book<'a> {
        let mut book = blocks::cut(document, name, has_labels);
        book.add_formula_words(phrasing);
        book
    }

    fn add_formula_words(&mut self, phrasing: Phrasing) {
        let language = &self.catalogue.language;
        let words: Vec<Vec<Spoken>> =
            self.formulas.par_iter().map(|each| spoken(each.formula, language, phrasing)).collect();
        for (expression, words) in self.formulas.iter_mut().zip(&words) {
            // Synthesisers take a lone "a" for the article. A real capital is told apart by the word before it.
            let unmistakable =
                |item: &Spoken| if *item == Spoken::Letter('a') { Spoken::Letter('A') } else { item.clone() };
            expression.alternative = written(&words.iter().map(unmistakable).collect::<Vec<_>>());
        }
        for phrase in &mut self.phrases {
            let Content::Formula { index, words_at, .. } = phrase.content else { continue };
            // A formula with pauses inside needs one after it, or the prose seems to be its last term.
            let has_pauses = words[index].iter().any(|item| matches!(item, Spoken::Pause(Spoken::SHORT_PAUSE..)));
            let pause = has_pauses.then_some(Spoken::Pause(Spoken::SHORT_PAUSE));
            phrase.speech.splice(words_at..words_at, words[index].iter().cloned().chain(pause));
        }
    }
}
