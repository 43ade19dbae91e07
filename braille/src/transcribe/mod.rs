//! Turns a document into passages of braille. Nothing here depends on the size of the page.

mod blocks;
mod displays;
mod explanations;
mod formulas;
mod inlines;
mod passage;
mod print_pages;
mod switches;
mod tables;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use mathlift_document::plain::Feature;
use mathlift_document::{BlockKind, Diagnostic, Document, Inline, Item};

use self::inlines::Manner;
pub use self::passage::{Body, BraillePassage, Entry, Margins, Role, Table};
pub use self::switches::{CLOSER, OPENER};
use crate::glossary::{self, Glossary};
use crate::liblouis::Liblouis;
use crate::math::MathTranslator;
use crate::piece::{BraillePiece, Joint, Kind, Print, append};
use crate::prose::Prose;
use crate::{CELLS, LINES, Settings};

pub const NOTE_OPENER: &str = "@.<";
pub const NOTE_CLOSER: &str = "@.>";

/// What a [`Transcriber`] takes.
pub fn plain(document: &Document) -> Cow<'_, Document> {
    document.plain(&[Feature::Instructions, Feature::WorkingSpace])
}

pub struct Transcriber<'a> {
    pub document: &'a Document,
    pub settings: &'a Settings,
    pub glossary: Glossary,
    /// What to tell whoever runs the program.
    pub messages: Vec<Diagnostic>,
    prose: Prose,
    math: MathTranslator,
    passages: Vec<BraillePassage>,
    /// The heading levels in use, in order.
    levels: Vec<u8>,
    page_labels: Vec<String>,
    footnotes: HashMap<&'a str, &'a Item>,
    /// The footnotes that wait for the end of the print page, and the ids of all that were ever among them.
    waiting_notes: Vec<&'a Item>,
    placed_notes: HashSet<&'a str>,
    /// Print pages that began where a page change cannot be shown, such as in a table.
    waiting_pages: Vec<usize>,
    fault: Option<Diagnostic>,
}

impl<'a> Transcriber<'a> {
    /// Does `work`, and with a liblouis table does it again until that has been asked for every word.
    pub fn run<T>(
        document: &'a Document,
        settings: &'a Settings,
        work: impl Fn(&mut Transcriber<'a>) -> T,
    ) -> Result<T, Diagnostic> {
        if !CELLS.contains(&settings.cells) || !LINES.contains(&settings.lines) {
            let ((narrowest, widest), (shortest, longest)) = (CELLS.into_inner(), LINES.into_inner());
            return Err(Diagnostic::new(format!(
                "a page must have {narrowest} to {widest} cells and {shortest} to {longest} lines"
            )));
        }
        let is_english =
            document.language().split('-').next().is_some_and(|language| language.eq_ignore_ascii_case("en"));
        let is_contracted = settings.is_contracted && is_english && settings.text_table.is_none();
        let mut prose = match &settings.text_table {
            Some(table) => Prose::Liblouis(Liblouis::new(table)),
            None => Prose::Ueb { is_contracted },
        };
        let mut math = MathTranslator::new(settings.math_code, is_contracted);
        loop {
            let mut transcriber = Transcriber::new(document, settings, prose, math);
            if !is_english && settings.text_table.is_none() {
                let language = document.language();
                let message = format!("the language is {language}, so the prose is uncontracted UEB");
                transcriber.messages.push(Diagnostic::hinted(message, "--text-table takes a liblouis table"));
            }
            let result = work(&mut transcriber);
            transcriber.fault.map_or(Ok(()), Err)?;
            (prose, math) = (transcriber.prose, transcriber.math);
            let is_done = match &mut prose {
                Prose::Liblouis(table) => !table.fetch()?,
                Prose::Ueb { .. } => true,
            };
            if is_done {
                return Ok(result);
            }
        }
    }

    fn new(document: &'a Document, settings: &'a Settings, prose: Prose, math: MathTranslator) -> Transcriber<'a> {
        let (mut levels, mut footnotes) = (Vec::new(), HashMap::new());
        for block in document.all_blocks() {
            match (&block.kind, &block.id) {
                (BlockKind::Heading { level, .. }, _) if !levels.contains(level) => levels.push(*level),
                (BlockKind::Footnote(note), Some(id)) => drop(footnotes.insert(id.as_str(), note)),
                _ => {}
            }
        }
        levels.sort_unstable();
        Transcriber {
            document,
            settings,
            glossary: Glossary::default(),
            messages: Vec::new(),
            prose,
            math,
            passages: Vec::new(),
            levels,
            page_labels: print_pages::labels(document),
            footnotes,
            waiting_notes: Vec::new(),
            placed_notes: HashSet::new(),
            waiting_pages: Vec::new(),
            fault: None,
        }
    }

    /// The whole text, from its first block to its last footnote.
    pub fn text(&mut self) -> Vec<BraillePassage> {
        self.blocks(&self.document.blocks, blocks::Frame::BODY);
        self.place_footnotes();
        switches::insert_in_text(std::mem::take(&mut self.passages))
    }

    pub fn is_contracted(&self) -> bool {
        matches!(self.prose, Prose::Ueb { is_contracted: true })
    }

    /// A passage that takes with it whatever its making added to the glossary.
    pub fn passage(&mut self, role: Role, margins: Margins, body: Body) -> BraillePassage {
        let legend = std::mem::take(&mut self.glossary.needed).into_iter().collect();
        BraillePassage { role, margins, body, legend, depth: 0, has_blank_before: false, has_blank_after: false }
    }

    fn push(&mut self, role: Role, margins: Margins, body: Body) -> &mut BraillePassage {
        let passage = self.passage(role, margins, body);
        self.passages.push_mut(passage)
    }

    /// Inlines that stand by themselves, with their own switch indicators.
    pub fn phrase(&mut self, content: &[Inline]) -> Vec<BraillePiece> {
        let mut pieces = self.pieces(content, Manner::default());
        switches::insert(&mut [&mut pieces]);
        pieces
    }

    /// Words of our own.
    pub fn added(&mut self, text: &str) -> Vec<BraillePiece> {
        let mut pieces = self.pieces(&Inline::words(text), Manner::default());
        pieces.iter_mut().for_each(BraillePiece::disown);
        pieces
    }

    /// Words of our own, between the indicators of a transcriber's note (F12).
    pub fn note(&mut self, text: &str) -> Vec<BraillePiece> {
        let words = self.added(text);
        self.enclose(words)
    }

    fn enclose(&mut self, words: Vec<BraillePiece>) -> Vec<BraillePiece> {
        self.glossary.needed.extend([
            glossary::Entry::Indicator {
                order: 3,
                cells: NOTE_OPENER,
                meaning: "Opening transcriber's note indicator",
            },
            glossary::Entry::Indicator {
                order: 4,
                cells: NOTE_CLOSER,
                meaning: "Closing transcriber's note indicator",
            },
        ]);
        let indicator = |cells, print: &str| {
            vec![BraillePiece {
                print: Some(Print::Added(print.into())),
                ..BraillePiece::new(cells, Kind::Text, Joint::Word, true)
            }]
        };
        let mut pieces = indicator(NOTE_OPENER, "[");
        append(&mut pieces, words, Joint::Tight, false);
        append(&mut pieces, indicator(NOTE_CLOSER, "]"), Joint::Tight, false);
        pieces
    }
}
