//! Reads the subset of LaTeX that `docs/typed-input.md` states. Anything else leaves a gap that names its line.

mod commands;
mod displays;
mod environments;
mod input;
mod lists;
mod macros;
mod numbering;
mod reader;
mod tables;
mod tokens;
mod words;

use mathlift_document::import::{self, Folder};
use mathlift_document::{Block, Document};

use reader::Reader;

pub fn read(source: &str, folder: &Folder) -> Result<Document, String> {
    // As with LaTeX itself, a first run learns the labels.
    let mut first = Reader::new(source, 1, folder);
    first.document();
    let mut reader = Reader::new(source, 1, folder);
    reader.known = first.numbering.labels;
    let blocks = reader.document();
    if reader.input.is_exhausted() {
        return Err(format!("a macro on {} expands without end", reader.place()));
    }
    let mut document = Document { facts: reader.facts, blocks, ..Document::default() };
    import::settle(&mut document);
    Ok(document)
}

/// The blocks for what stands between `$$` and `$$`, from the given line of another kind of document.
pub fn display(source: &str, line: usize, folder: &Folder) -> Vec<Block> {
    let is_whole = displays::ENVIRONMENTS.iter().any(|name| {
        source
            .trim_start()
            .strip_prefix("\\begin{")
            .is_some_and(|rest| rest.starts_with(&format!("{name}}}")) || rest.starts_with(&format!("{name}*")))
    });
    let mut reader =
        Reader::new(&if is_whole { source.to_string() } else { format!("\\[{source}\n\\]") }, line as u32, folder);
    reader.counts_equations = false;
    reader.document()
}
