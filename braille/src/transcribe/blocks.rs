//! Blocks, with the margins and blank lines of *Braille Formats* (F2 to F6, F12, F13).

use mathlift_document::plain::{self, Terms};
use mathlift_document::{Block, BlockKind, Figure, Inline, Item, Statement, StatementKind, Style, plain_text};

use super::inlines::{Run, Span};
use super::passage::{Body, BraillePassage, Margins, Role};
use super::transcriber::{InlineSettings, Transcriber};

/// Where the blocks being written stand.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Of a new paragraph.
    pub margins: Margins,
    pub depth: usize,
    pub drops_italic: bool,
}

impl Frame {
    pub const BODY: Frame = Frame { margins: Margins { first: 2, runover: 0 }, depth: 0, drops_italic: false };

    /// Inside a list item with this runover margin.
    fn item(self, runover: usize) -> Frame {
        Frame { margins: Margins { first: runover + 2, runover }, depth: self.depth + 1, ..self }
    }
}

/// Cell 5, running over in cell 3.
const INSTRUCTIONS: Margins = Margins { first: 4, runover: 2 };
const PLAIN: InlineSettings =
    InlineSettings { drops_emphasis: true, drops_italic: false, may_split: false, is_all_math: false };

impl<'a> Transcriber<'a> {
    pub(super) fn blocks(&mut self, blocks: &'a [Block], frame: Frame) {
        for block in blocks {
            let start = self.passages.len();
            self.block(block, frame);
            self.passages[start..].iter_mut().for_each(|passage| passage.depth = passage.depth.max(frame.depth));
            for page in std::mem::take(&mut self.waiting_pages) {
                self.print_page(page);
            }
        }
    }

    fn block(&mut self, block: &'a Block, frame: Frame) {
        if !matches!(block.kind, BlockKind::Paragraph { .. } | BlockKind::Statement(_) | BlockKind::List(_)) {
            block.own_content().into_iter().for_each(|content| self.await_footnotes(content));
        }
        match &block.kind {
            BlockKind::Title(content) => self.heading(content, Role::Title, Margins::default()),
            BlockKind::Authors(content) => self.heading(content, Role::Centred, Margins::default()),
            BlockKind::Heading { level, content } => {
                let rank = 1 + self.levels.iter().take_while(|known| *known < level).count();
                let below_centred = rank.saturating_sub(self.levels.len().saturating_sub(2).max(1));
                let margin = if below_centred == 0 { 0 } else { 2 + 2 * below_centred };
                self.heading(content, Role::Heading { rank, is_centred: margin == 0 }, Margins::blocked(margin));
            }
            BlockKind::Paragraph { continues, content } => {
                let margins = if *continues { Margins::blocked(frame.margins.runover) } else { frame.margins };
                self.paragraph(content, Role::Paragraph, margins, frame);
            }
            BlockKind::Display(rows) => self.display(rows, frame),
            BlockKind::List(items) | BlockKind::Bibliography(items) => self.set_off(frame.depth == 0, |this| {
                let runover = if frame.depth == 0 { 2 * nesting(block) } else { frame.margins.runover };
                items.iter().for_each(|item| this.item(&item.label, &item.blocks, runover, frame));
            }),
            BlockKind::Statement(statement) => self.set_off(true, |this| this.statement(statement, block, frame)),
            BlockKind::Table(table) => self.table(table),
            BlockKind::Figure(figure) => self.figure(figure),
            BlockKind::Footnote(note) => {
                if block.id.as_deref().is_none_or(|id| self.placed_notes.insert(id)) {
                    self.waiting_notes.push(note);
                }
            }
            BlockKind::Code { text, .. } => {
                self.set_off(true, |this| text.lines().for_each(|line| this.code_line(line)))
            }
            BlockKind::PageBreak(page) => self.print_page(*page),
            BlockKind::Gap(gap) => self.push_note(&format!("Missing: {}", gap.reason)),
            BlockKind::TranscriberNote(note) => self.push_note(&plain_text(note)),
            BlockKind::BrailleBreak(kind) => drop(self.push(Role::Other, Margins::default(), Body::Break(*kind))),
            BlockKind::Instructions(content) => {
                let start = self.passages.len();
                self.paragraph(content, Role::Paragraph, INSTRUCTIONS, frame);
                self.passages[start..].iter_mut().take(1).for_each(|first| first.has_blank_before = true);
            }
            BlockKind::WorkingSpace(_) => self.push_note(Terms::of(self.document.language()).working_space),
            _ => plain::replaced(),
        }
    }

    /// Leaves a blank line on each side of what `write` adds.
    pub(super) fn set_off(&mut self, is_wanted: bool, write: impl FnOnce(&mut Self)) {
        let start = self.passages.len();
        write(self);
        if let [first, ..] = &mut self.passages[start..] {
            first.has_blank_before |= is_wanted;
        }
        if let [.., last] = &mut self.passages[start..] {
            last.has_blank_after |= is_wanted;
        }
    }

    fn heading(&mut self, content: &[Inline], role: Role, margins: Margins) {
        // Where print has no pages, notes come before the next heading.
        if self.document.pages.is_empty() && matches!(role, Role::Heading { .. }) {
            self.place_footnotes();
        }
        let pieces = self.pieces(content, PLAIN);
        let heading = self.passage(role, margins, Body::Flow(pieces));
        for page in std::mem::take(&mut self.waiting_pages) {
            self.print_page(page);
        }
        let is_under_heading = self
            .passages
            .last()
            .is_some_and(|last| matches!(last.role, Role::Heading { .. }) && last.margins < margins);
        self.passages.push(BraillePassage {
            has_blank_before: !is_under_heading,
            has_blank_after: heading.is_centred(),
            ..heading
        });
    }

    fn paragraph(&mut self, content: &[Inline], mut role: Role, mut margins: Margins, frame: Frame) {
        let manner = InlineSettings { drops_italic: frame.drops_italic, may_split: true, ..InlineSettings::default() };
        // Each print page's notes come at its end, so each page's part is written by itself.
        for part in content.split_inclusive(|inline| matches!(inline, Inline::PageBreak(_))) {
            self.await_footnotes(part);
            for span in self.spans(part, manner) {
                let is_text = !matches!(span, Span::PrintPage(_));
                self.push_span(span, role, margins, frame);
                if is_text {
                    (role, margins) = (Role::Paragraph, Margins::blocked(margins.runover));
                }
            }
        }
    }

    pub(super) fn push_span(&mut self, span: Span, role: Role, margins: Margins, frame: Frame) {
        match span {
            Span::Flow(pieces) => self.push(role, margins, Body::Flow(pieces)).depth = frame.depth,
            Span::Spatial(pieces) => {
                let passage = self.passage(Role::Spatial, self.display_margins(frame), Body::Flow(pieces));
                self.passages.push(BraillePassage { depth: frame.depth, ..passage.set_off() });
            }
            Span::PrintPage(page) => self.print_page(page),
        }
    }

    /// Blocks whose first paragraph begins with a label.
    fn labelled(&mut self, label: &[Inline], blocks: &'a [Block], role: Role, margins: Margins, frame: Frame) {
        let (first, rest) = match blocks {
            [Block { kind: BlockKind::Paragraph { content, .. }, .. }, rest @ ..] => (&content[..], rest),
            _ => (&[][..], blocks),
        };
        self.paragraph(&[label, &[Inline::Space], first].concat(), role, margins, frame);
        self.blocks(rest, frame);
    }

    fn item(&mut self, label: &[Inline], blocks: &'a [Block], runover: usize, frame: Frame) {
        self.labelled(label, blocks, Role::Item, Margins { first: 2 * frame.depth, runover }, frame.item(runover));
    }

    fn statement(&mut self, statement: &'a Statement, block: &Block, mut frame: Frame) {
        // Italic on every word is only the style of the statement, which the blank lines already show.
        let mut content = statement
            .blocks
            .iter()
            .filter(|block| matches!(block.kind, BlockKind::Paragraph { .. }))
            .flat_map(Block::own_content)
            .flatten();
        let (mut italic, mut words) = (0, 0);
        content.by_ref().for_each(|inline| {
            if let Inline::Word(word) = inline
                && word.text.chars().any(char::is_alphabetic)
            {
                (italic, words) = (italic + usize::from(word.style.italic), words + 1);
            }
        });
        if italic >= 3 && 5 * italic >= 4 * words {
            frame.drops_italic = true;
            self.glossary.note("Where print sets a whole statement in italics, the italics are not shown.");
        }
        match statement.kind {
            StatementKind::Exercise if frame.depth == 0 => {
                self.item(&statement.label, &statement.blocks, 2 + 2 * nesting(block), frame)
            }
            _ => self.labelled(&statement.label, &statement.blocks, Role::Paragraph, frame.margins, frame),
        }
    }

    fn figure(&mut self, figure: &Figure) {
        self.caption(&figure.caption);
        let lettering = if figure.lettering.is_empty() { "" } else { " Its lettering follows." };
        match figure.alternative_text().as_deref().map(str::trim) {
            None if figure.lettering.is_empty() => self.push_note("Figure omitted"),
            None => self.push_note(&format!("Figure omitted.{lettering}")),
            Some(description) => self.push_note(&format!("Figure: {description}{lettering}")),
        }
        self.caption(&figure.lettering);
    }

    pub(super) fn caption(&mut self, content: &[Inline]) {
        let pieces = self.pieces(content, PLAIN);
        if !pieces.is_empty() {
            self.push(Role::Note, Margins::NOTE, Body::Flow(pieces));
        }
    }

    fn push_note(&mut self, text: &str) {
        let pieces = self.note(text);
        self.push(Role::Note, Margins::NOTE, Body::Flow(pieces));
    }

    /// Each step of indentation is kept as a cell. A blank after a blank is UEB's visible one.
    fn code_line(&mut self, line: &str) {
        let line = line.replace('\t', "    ");
        let text = line.trim();
        if text.is_empty() {
            self.passages.last_mut().into_iter().for_each(|last| last.has_blank_after = true);
            return;
        }
        let is_extra = |at: usize| text[at..].starts_with(' ') && text[..at].ends_with(' ');
        let shown: String = text.char_indices().map(|(at, print)| if is_extra(at) { '␣' } else { print }).collect();
        let mut run = Run::new(InlineSettings::default());
        self.words(&mut run, &shown, Style { code: true, ..Style::default() });
        let (pieces, first) = (self.flat(run), (line.len() - line.trim_start().len()).div_ceil(2));
        self.glossary.note("Computer code is uncontracted. One cell of indentation stands for two spaces, and a line that runs over goes four cells further in.");
        self.push(Role::Other, Margins { first, runover: first + 4 }, Body::Flow(pieces));
    }

    fn await_footnotes(&mut self, content: &[Inline]) {
        for inline in content {
            match inline {
                Inline::NoteMark { target: Some(id), .. } => {
                    let note = self.footnotes.get_key_value(id.as_str()).filter(|(id, _)| self.placed_notes.insert(id));
                    self.waiting_notes.extend(note.map(|(_, note)| *note));
                }
                Inline::Link { content, .. } => self.await_footnotes(content),
                _ => {}
            }
        }
    }

    pub(super) fn place_footnotes(&mut self) {
        while !self.waiting_notes.is_empty() {
            self.push(Role::Other, Margins::default(), Body::NoteRule);
            for Item { label, blocks, .. } in std::mem::take(&mut self.waiting_notes) {
                self.labelled(label, blocks, Role::Paragraph, Margins::ITEM, Frame { depth: 0, ..Frame::BODY.item(2) });
            }
        }
    }
}

/// How deep the lists in a block go.
fn nesting(block: &Block) -> usize {
    let is_list = matches!(block.kind, BlockKind::List(_) | BlockKind::Bibliography(_));
    usize::from(is_list) + block.children().into_iter().map(nesting).max().unwrap_or(0)
}
