//! Writes DOCX with heading styles and native equations, as Word, Duxbury and BrailleBlaster import it.

mod blocks;
mod inlines;
mod omml;
mod package;

use std::collections::{HashMap, HashSet};

use mathlift_document::plain::Feature;
use mathlift_document::{Block, BlockKind, Document, Image, Inline, Item, Job, WriteError, Writer};

/// The `docx` format.
pub struct WordWriter;

impl Writer for WordWriter {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        let document = &*document.plain(&[Feature::Levels, Feature::Strikes]);
        let targets = document
            .all_inlines()
            .into_iter()
            .filter_map(|inline| if let Inline::Link { target, .. } = inline { Some(target.as_str()) } else { None });
        let mut word = Word {
            document,
            out: String::new(),
            linked: targets.collect(),
            bookmarks: HashMap::new(),
            waiting: Vec::new(),
            notes: document.all_blocks().into_iter().filter_map(note).collect(),
            written_notes: Vec::new(),
            images: Vec::new(),
            indent: 0,
            is_in_note: false,
        };
        word.blocks(&document.blocks);
        package::write(&word, &job.file("docx"), job.stem)?;
        Ok(Vec::new())
    }
}

fn note(block: &Block) -> Option<(&str, &Item)> {
    if let BlockKind::Footnote(note) = &block.kind { Some((block.id.as_deref()?, note)) } else { None }
}

struct Word<'a> {
    document: &'a Document,
    out: String,
    /// The ids that links lead to.
    linked: HashSet<&'a str>,
    /// Word allows a bookmark's name only 40 letters, so each id gets a number.
    bookmarks: HashMap<&'a str, usize>,
    /// The ids for the next paragraph to carry.
    waiting: Vec<&'a str>,
    /// The footnotes that have not been written, by their ids.
    notes: HashMap<&'a str, &'a Item>,
    /// The paragraphs of each of Word's footnotes.
    written_notes: Vec<String>,
    images: Vec<&'a Image>,
    /// How many lists the text is inside.
    indent: usize,
    is_in_note: bool,
}

impl Word<'_> {
    fn element(&mut self, name: &str, attributes: &str, content: impl FnOnce(&mut Self)) {
        self.out.extend(["<", name, attributes, ">"]);
        content(self);
        self.out.extend(["</", name, ">"]);
    }
}
