//! A document cut into phrases, the units in which text and audio are kept together.

mod blocks;
mod catalogue;
mod sentences;
mod terms;

use std::collections::HashMap;
use std::ops::Range;

use mathlift_document::{Diagnostic, Document, Formula, Image, Style};
use mathlift_speech::{Phrasing, Spoken, speaks, spoken, written};
use rayon::prelude::*;

pub use catalogue::Catalogue;
pub use terms::Terms;

pub struct Book<'a> {
    pub catalogue: Catalogue,
    pub terms: &'static Terms,
    /// The first is headed by the title.
    pub sections: Vec<Section>,
    /// In reading order, and then the labels. Everything else refers to them by their place here.
    pub phrases: Vec<Phrase<'a>>,
    /// How many phrases at the start stand for a title and authors that are not printed there.
    pub added_phrases: usize,
    /// Phrases outside the text, with which a DAISY 3 player names its controls.
    pub labels: HashMap<&'static str, usize>,
    pub utterances: Vec<Utterance>,
    /// Each different formula once.
    pub formulas: Vec<Expression<'a>>,
    pub figures: Vec<&'a Image>,
    pub theorems: Vec<Landmark>,
    pub equations: Vec<Landmark>,
    /// The section and kind of each group that can be linked to.
    pub targets: HashMap<String, (usize, Kind)>,
    pub has_doubts: bool,
    pub has_undescribed_figure: bool,
}

/// From one heading to the next: one file of audio, and one of synchronisation.
pub struct Section {
    /// From 1, and never more than one deeper than the section before.
    pub level: usize,
    pub heading: Group,
    pub nodes: Vec<Node>,
    pub phrases: Range<usize>,
}

pub enum Node {
    Group(Group),
    Phrase(usize),
    /// Blanks and punctuation between phrases.
    Silent(Vec<Run>),
}

pub struct Group {
    /// The document's own, or one with `_` in it, which the document's never have.
    pub id: String,
    pub kind: Kind,
    pub nodes: Vec<Node>,
    pub phrases: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading,
    Authors,
    Paragraph,
    Sentence,
    /// One row of a display.
    Equation,
    /// Blocks that belong together, with a class.
    Division(&'static str),
    List,
    Item,
    Table,
    TableCaption,
    Row,
    Cell {
        is_header: bool,
        columns: u16,
        rows: u16,
    },
    Figure,
    FigureCaption,
    Note,
    /// Words to the reader that are not the author's.
    ProducerNote,
    Code,
}

pub struct Phrase<'a> {
    pub content: Content<'a>,
    pub speech: Vec<Spoken>,
}

pub enum Content<'a> {
    Text(Vec<Run>),
    /// `words_at` is where in the phrase's speech the formula's own words go.
    Formula {
        index: usize,
        link: Option<String>,
        words_at: usize,
    },
    Page {
        label: String,
        kind: PageKind,
    },
    NoteMark {
        mark: &'a str,
        target: Option<&'a str>,
    },
    Figure {
        index: usize,
        description: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    pub text: String,
    pub style: Style,
    pub link: Option<String>,
    /// Not the author's words.
    pub is_generated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    Front,
    Normal(u32),
    Special,
}

impl PageKind {
    pub fn name(self) -> &'static str {
        match self {
            PageKind::Front => "front",
            PageKind::Normal(_) => "normal",
            PageKind::Special => "special",
        }
    }
}

pub struct Expression<'a> {
    pub formula: &'a Formula,
    pub is_display: bool,
    /// For a synthesiser in the player.
    pub alternative: String,
}

/// Phrases that are spoken in one go, so that a sentence flows through its formulas.
pub struct Utterance {
    pub phrases: Range<usize>,
    /// The milliseconds of silence that follow.
    pub pause: u32,
}

/// A place that the reader can jump to, and the phrases that name it.
pub struct Landmark {
    pub target: usize,
    pub label: Range<usize>,
}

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

    /// The number of the section that holds a phrase. Labels come after the last.
    pub fn section_of(&self, phrase: usize) -> usize {
        self.sections.partition_point(|section| section.phrases.end <= phrase)
    }

    pub fn depth(&self) -> usize {
        self.sections.iter().map(|section| section.level).max().unwrap_or(1)
    }

    /// Each page's phrase, label and kind.
    pub fn pages(&self) -> impl Iterator<Item = (usize, &str, PageKind)> {
        self.phrases.iter().enumerate().filter_map(|(at, phrase)| match &phrase.content {
            Content::Page { label, kind } => Some((at, label.as_str(), *kind)),
            _ => None,
        })
    }

    pub fn highest_page(&self) -> u32 {
        self.pages().map(|(.., kind)| if let PageKind::Normal(number) = kind { number } else { 0 }).max().unwrap_or(0)
    }

    /// Plain text for a table of contents, with formulas in words.
    pub fn text(&self, phrases: Range<usize>) -> String {
        let text = |phrase: &Phrase| match &phrase.content {
            Content::Text(runs) => runs.iter().map(|run| run.text.as_str()).collect(),
            Content::Formula { index, .. } => format!(" {} ", self.formulas[*index].alternative),
            Content::Page { .. } | Content::NoteMark { .. } | Content::Figure { .. } => " ".to_string(),
        };
        self.phrases[phrases]
            .iter()
            .map(text)
            .collect::<Vec<_>>()
            .join(" ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// What the user should know of the book's language.
    pub fn notes(&self) -> Vec<Diagnostic> {
        let language = &self.catalogue.language;
        let formulas = (!speaks(language) && !self.formulas.is_empty())
            .then(|| format!("formulas are worded in English, as there are no rules for the language {language}."));
        let terms = (self.terms.language != self.catalogue.bare_language())
            .then(|| format!("added words such as \"page\" and \"unsure\" are in English, not in {language}."));
        formulas.into_iter().chain(terms).map(Diagnostic::new).collect()
    }

    pub fn note_on_voice(&self, voice_language: &str) -> Option<Diagnostic> {
        let language = self.catalogue.bare_language();
        (voice_language != language).then(|| {
            let mismatch = format!("the book is in {language} but the voice speaks {voice_language}");
            Diagnostic::hinted(mismatch, "see --language and --voice")
        })
    }
}
