//! Documents that someone typed: Markdown, LaTeX, HTML, plain text, and books in EPUB or DTBook.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use mathlift_daisy_read::Packing;
use mathlift_document::import::{self, Folder, LARGEST_FILE};
use mathlift_document::{Diagnostic, Document};
use mathlift_typed::Algebra;

use super::notation::Notation;
use super::pasted;
use crate::sources;

/// `folder` is where the outputs are to go.
pub(crate) fn read(notation: Notation, path: &Path, folder: &Path) -> Result<(Document, Option<Diagnostic>)> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (mut document, recognised) = match notation {
        Notation::Latex => from_text(path, |source, folder| mathlift_latex::read_latex(source, &stem, folder)),
        Notation::Html => from_text(path, mathlift_html::read),
        Notation::Markdown => from_text(path, mathlift_html::read_markdown),
        Notation::PlainText => from_text(path, |source, _| Ok(mathlift_typed::read_plain_text(source))),
        Notation::Epub | Notation::ZippedBook => from_book(path, Packing::Archive),
        Notation::UnpackedBook => from_book(path, Packing::Folder),
    }?;
    finish(&mut document, Algebra::WithScripts, path, folder)?;
    Ok((document, pasted::note(recognised, path)))
}

/// Also gives how many pictures were recognised.
fn from_book(path: &Path, packing: Packing) -> Result<(Document, usize)> {
    let (count, known) = (Cell::new(0), RefCell::new(HashMap::new()));
    let recognise = |picture: &[u8]| {
        let formula = known.borrow_mut().entry(picture.to_vec()).or_insert_with(|| pasted::formula(picture)).clone();
        formula.inspect(|_| count.set(count.get() + 1))
    };
    let mut book = mathlift_daisy_read::read(path, packing, &recognise)?;
    // What is a picture in one of our books has been judged already.
    let others = if book.is_own { 0 } else { pasted::recognise(&mut book.document) };
    Ok((book.document, count.get() + others))
}

fn from_text(path: &Path, read: impl FnOnce(&str, &Folder) -> Result<Document, String>) -> Result<(Document, usize)> {
    ensure!(path.metadata()?.len() <= LARGEST_FILE, "it is larger than 64 MB");
    let source = import::decoded(&std::fs::read(path)?).ok_or_else(|| {
        let cause = "it is not in UTF-8, nor in an encoding that it declares";
        Diagnostic::hinted(cause, "save it as UTF-8, and convert it again")
    })?;
    Ok((read(&source, &Folder::of(path)?).map_err(|fault| anyhow!(fault))?, 0))
}

/// What follows the reading of any typed file: its blanks, algebra, exercises, links and language are found.
pub(crate) fn finish(document: &mut Document, algebra: Algebra, path: &Path, folder: &Path) -> Result<()> {
    ensure!(!document.blocks.is_empty(), "it holds no text");
    document.facts.language = document.facts.language.take().or_else(|| mathlift_structure::language(document));
    mathlift_typed::interpret(document, algebra);
    mathlift_structure::structure_typed(document);
    // A block that was only a mark of ours may have had an id.
    import::settle(document);
    mathlift_structure::link(document, &[]);
    sources::add_source(document, path, folder)
}
