//! Reads the subset of LaTeX that `docs/typed-input.md` states. Anything else leaves a gap that names its line.

mod bibtex;
mod blanks;
mod citations;
mod commands;
mod conditions;
mod displays;
mod embedded;
mod environments;
mod exam;
mod input;
mod lists;
mod macros;
mod numbering;
mod own;
mod preamble;
mod reader;
mod tables;
mod tokens;
mod unseen;
mod words;

use mathlift_document::Document;
use mathlift_document::import::{self, Folder};

pub use embedded::{Formulas, is_whole_environment};
use reader::Reader;

/// `stem` is the name of the file without its ending, which BibTeX's output shares.
pub fn read(source: &str, stem: &str, folder: &Folder) -> Result<Document, String> {
    let run = |before: Option<Reader>| {
        let mut reader = Reader::new(source, Some(folder));
        reader.stem = stem.to_string();
        if let Some(before) = before {
            (reader.known, reader.known_citations, reader.known_tally) =
                (before.numbering.labels, before.citations, before.tally);
        }
        let blocks = reader.document();
        (reader, blocks)
    };
    // As with LaTeX itself, a first run learns the labels, and with BibTeX a second learns those of the entries.
    let (mut reader, mut blocks) = run(None);
    for _ in 0..usize::from(reader.looks_ahead.get()) + usize::from(reader.has_bibtex) {
        if reader.fault().is_none() {
            (reader, blocks) = run(Some(reader));
        }
    }
    reader.fault().map_or(Ok(()), Err)?;
    own::place_notes(&mut blocks);
    let language = reader.facts.language.or_else(|| preamble::language_of_comment(source));
    let mut document = Document { pages: reader.pages, blocks, ..Document::default() };
    document.facts.language = language;
    import::settle(&mut document);
    Ok(document)
}
