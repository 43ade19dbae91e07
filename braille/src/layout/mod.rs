//! Sets passages in lines, pages and volumes.

mod front;
mod lines;
mod pages;
mod spatial;
mod strips;
mod tables;
mod volumes;

pub use self::spatial::bands;
use self::strips::Strips;
use self::volumes::Book;
use mathlift_document::Diagnostic;

use crate::Settings;
use crate::glossary::Glossary;
use crate::piece::{BraillePiece, Kind, Print};
use crate::transcribe::{Margins, Role, Transcriber};

/// A document in braille pages.
pub struct Edition {
    pub volumes: Vec<Volume>,
    /// What to tell whoever runs the program.
    pub messages: Vec<Diagnostic>,
}

pub struct Volume {
    /// The transcriber's pages, any contents, and the text. Each starts on a fresh sheet.
    pub sections: Vec<Vec<Page>>,
}

pub struct Page {
    pub lines: Vec<Line>,
}

#[derive(Clone, Default)]
pub struct Line {
    /// ASCII braille, with no blank at its end.
    pub cells: String,
    /// The print of what starts on this line, each with whether a blank comes before it.
    pub print: Vec<(Print, bool)>,
}

impl Volume {
    /// How many pages it has, with the blank backs that end sections.
    pub fn length(&self, settings: &Settings) -> usize {
        let sides = if settings.is_interpoint { 2 } else { 1 };
        self.sections.iter().map(|section| section.len().next_multiple_of(sides)).sum()
    }
}

impl Line {
    fn bare(cells: &str) -> Line {
        Line { cells: cells.to_string(), print: Vec::new() }
    }

    fn centre(&mut self, width: usize) {
        if !self.cells.is_empty() {
            self.cells.insert_str(0, &" ".repeat(width.saturating_sub(self.cells.len()) / 2));
        }
    }
}

pub fn edition(transcriber: &mut Transcriber, name: &str) -> Edition {
    let (title, is_printed) = transcriber.title(name);
    let passages = transcriber.text();
    let first = passages.iter().find(|passage| !passage.pieces().is_empty());
    let starts_with_title = is_printed && first.is_some_and(|first| first.role == Role::Title);
    let text = Strips::of(passages, transcriber);
    let volumes = Book { transcriber, text, title, starts_with_title }.volumes();
    Edition { volumes, messages: std::mem::take(&mut transcriber.messages) }
}

pub fn one_line(pieces: &[BraillePiece]) -> String {
    lines::line(pieces, 0, pieces.len(), 0).cells
}

/// The lines of a flow that has all the room it wants.
pub fn unlimited(pieces: Vec<BraillePiece>) -> Vec<String> {
    let bands = bands(&pieces, Margins::default(), usize::MAX / 2, &mut Glossary::default());
    bands.into_iter().flatten().map(|line| line.cells).collect()
}

fn leaves_nemeth_open(pieces: &[BraillePiece], was_open: bool) -> bool {
    let switch = pieces.iter().rfind(|piece| matches!(piece.kind, Kind::Opener | Kind::Closer));
    switch.map_or(was_open, |switch| switch.kind == Kind::Opener)
}
