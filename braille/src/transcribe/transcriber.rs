//! The state of a transcription, and the words that it adds.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use mathlift_document::{Block, BlockKind, Diagnostic, Document, Inline, Math};
use mathlift_meaning::Context;

use super::either::is_number_or_formula;
use super::passage::{Body, BraillePassage, Margins, Role};
use super::{page_labels, switches};
use crate::check::Misreading;
use crate::glossary::Glossary;
use crate::liblouis::Liblouis;
use crate::math::MathTranslator;
use crate::piece::{BraillePiece, Joint, Kind, Print, append};
use crate::prose::Prose;
use crate::{CELLS, LINES, MathCode, Settings, ueb};

const NOTE_OPENER: &str = "@.<";

const NOTE_CLOSER: &str = "@.>";

/// How a run of inlines is to be written.
#[derive(Clone, Copy, Default)]
pub struct InlineSettings {
    pub drops_italic: bool,
    pub drops_emphasis: bool,
    /// Whether matrices and print page changes can have lines of their own.
    pub may_split: bool,
    /// Whether even a lone number or letter is in the mathematics code.
    pub is_all_math: bool,
    /// Whether its numbers only name things, so that none of its words is mathematics (§4.5.2).
    pub is_literal: bool,
    /// Whether a formula that ends it may go on in what comes next.
    pub leads_on: bool,
}

pub struct Transcriber<'a> {
    pub document: &'a Document,
    pub settings: &'a Settings,
    pub glossary: Glossary,
    /// What to tell whoever runs the program.
    pub messages: Vec<Diagnostic>,
    pub misreadings: Vec<Misreading>,
    /// The formulas that have read back as printed, by their lines of braille.
    pub(super) sound: HashMap<Vec<String>, Arc<Math>>,
    pub(super) context: Rc<Context>,
    pub(super) prose: Prose,
    pub(super) math: MathTranslator,
    pub(super) passages: Vec<BraillePassage>,
    /// The heading levels in use, in order.
    pub(super) levels: Vec<u8>,
    pub(super) page_labels: Vec<String>,
    /// The first print page after any front matter.
    pub(super) main_page: Option<usize>,
    /// How many figures so far have a scene with shapes.
    pub(super) graphics: usize,
    pub(super) footnotes: HashMap<&'a str, &'a Block>,
    /// The footnotes that wait for the end of the print page, and the ids of all that were ever among them.
    pub(super) waiting_notes: Vec<&'a Block>,
    pub(super) placed_notes: HashSet<&'a str>,
    /// Print pages that began where a page change cannot be shown, such as in a table.
    pub(super) waiting_pages: Vec<usize>,
    pub(super) fault: Option<Diagnostic>,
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
            None => Prose::Ueb(ueb::Translator::new(is_contracted)),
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
                Prose::Ueb(_) => true,
            };
            if is_done {
                return Ok(result);
            }
        }
    }

    pub(super) fn new(
        document: &'a Document,
        settings: &'a Settings,
        prose: Prose,
        math: MathTranslator,
    ) -> Transcriber<'a> {
        let (mut levels, mut footnotes) = (Vec::new(), HashMap::new());
        for block in document.all_blocks() {
            match (&block.kind, &block.id) {
                (BlockKind::Heading { level, .. }, _) if !levels.contains(level) => levels.push(*level),
                (BlockKind::Footnote(_), Some(id)) => drop(footnotes.insert(id.as_str(), block)),
                _ => {}
            }
        }
        levels.sort_unstable();
        Transcriber {
            document,
            settings,
            glossary: if settings.math_code == MathCode::Ueb { Glossary::of(document) } else { Glossary::default() },
            messages: Vec::new(),
            misreadings: Vec::new(),
            sound: HashMap::new(),
            context: Rc::new(Context::of(document)),
            prose,
            math,
            passages: Vec::new(),
            levels,
            page_labels: page_labels::labels(document),
            main_page: page_labels::first_of_main_text(document),
            graphics: 0,
            footnotes,
            waiting_notes: Vec::new(),
            placed_notes: HashSet::new(),
            waiting_pages: Vec::new(),
            fault: None,
        }
    }

    pub fn is_contracted(&self) -> bool {
        matches!(&self.prose, Prose::Ueb(translator) if translator.is_contracted)
    }

    pub fn is_nemeth(&self) -> bool {
        self.settings.math_code == MathCode::Nemeth
    }

    /// A passage that takes with it whatever its making added to the glossary.
    pub fn passage(&mut self, role: Role, margins: Margins, body: Body) -> BraillePassage {
        let legend = std::mem::take(&mut self.glossary.needed).into_iter().collect();
        BraillePassage { legend, ..BraillePassage::new(role, margins, body) }
    }

    pub(super) fn push(&mut self, role: Role, margins: Margins, body: Body) -> &mut BraillePassage {
        let passage = self.passage(role, margins, body);
        self.passages.push_mut(passage)
    }

    /// Inlines that stand by themselves, with their own switch indicators.
    fn phrase(&mut self, content: &[Inline]) -> Vec<BraillePiece> {
        let mut pieces = self.pieces(content, InlineSettings::default());
        switches::insert(&mut [&mut pieces]);
        pieces
    }

    /// A label of a figure. One that has no words is in the mathematics code, with no switch indicators (§6.6).
    pub fn figure_label(&mut self, content: &[Inline]) -> Vec<BraillePiece> {
        if !self.is_nemeth() || !is_number_or_formula(content) {
            return self.phrase(content);
        }
        let mut pieces = self
            .pieces(content, InlineSettings { drops_emphasis: true, is_all_math: true, ..InlineSettings::default() });
        if matches!(&pieces[..], [indicator, letter] if indicator.cells == ";" && letter.cells.starts_with(',')) {
            pieces.remove(0);
        }
        if pieces.iter().any(|piece| piece.kind != Kind::Math) {
            switches::insert(&mut [&mut pieces]);
        }
        pieces
    }

    /// Words of our own.
    pub fn added(&mut self, text: &str) -> Vec<BraillePiece> {
        let mut pieces =
            self.pieces(&Inline::words(text), InlineSettings { is_literal: true, ..InlineSettings::default() });
        pieces.iter_mut().for_each(BraillePiece::disown);
        pieces
    }

    /// Words of our own, between the indicators of a transcriber's note (F12).
    pub fn note(&mut self, text: &str) -> Vec<BraillePiece> {
        let words = self.added(text);
        self.enclose(words)
    }

    pub(super) fn enclose(&mut self, words: Vec<BraillePiece>) -> Vec<BraillePiece> {
        self.glossary.list(NOTE_OPENER, "Opening transcriber's note indicator");
        self.glossary.list(NOTE_CLOSER, "Closing transcriber's note indicator");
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
