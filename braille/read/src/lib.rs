//! Reads braille into a document: contracted or uncontracted UEB, with its mathematics in Nemeth or in UEB.
//!
//! It is a parser written from the codes, and shares only tables with the writer, so that it can check the writer too.
//! It never corrects mathematics. A formula whose braille breaks the rules is kept as far as it can be read, in doubt.

mod blocks;
mod check;
mod extents;
mod file;
mod formula;
mod front;
mod labels;
mod legend;
mod line;
mod names;
mod nemeth;
mod pages;
mod passages;
mod row;
mod sequences;
mod signs;
mod spatial;
mod switches;
mod text;
mod tokens;
mod ueb;

use mathlift_document::{Aspect, Diagnostic, Document, LayoutDoubt};

pub use check::Edition;
pub use file::{LARGEST_FILE, is_unicode_braille};
use formula::Context;
use front::Grade;
pub use legend::Legend;
pub use signs::Code;

/// Returns the document, and what its reader should be told. `is_word` knows English, which helps to tell words from
/// mathematics where the braille does not.
pub fn read(bytes: &[u8], is_word: &dyn Fn(&str) -> bool) -> Result<(Document, Vec<Diagnostic>), Diagnostic> {
    let book = pages::book(&file::decode(bytes)?);
    let (grade, is_foreign) = (front::grade(&book.lines, is_word), front::is_foreign(&book.lines));
    let is_contracted = grade != Grade::Uncontracted;
    let legend = front::legend(book.transcribers_lines.iter().chain(&book.lines), is_contracted);
    let mut context = Context { legend: &legend, is_contracted, arrangements: Vec::new() };

    let mut lines = spatial::tables(book.lines);
    spatial::arrangements(&mut lines, &mut context);
    let mut tokens = tokens::tokens(&lines);
    let is_unswitched = switches::settle(&mut tokens, &context, is_word);
    sequences::join_continued(&mut tokens);
    sequences::read(&mut tokens, &lines, grade, &context, is_word);
    let mut document = blocks::document(&passages::passages(&tokens, &lines), &tokens, &lines, &context);

    if document.blocks.is_empty() {
        return Err(Diagnostic::new("it holds no text"));
    }
    if is_foreign {
        let doubt = LayoutDoubt { about: Aspect::Content, certainty: 0 };
        document.blocks.iter_mut().for_each(|block| block.doubt = Some(doubt));
    }
    let notes = [
        (is_foreign, "The braille does not look like UEB, which is all that mathlift reads, so all of it is in doubt"),
        (is_unswitched, "Some Nemeth has no switch indicators round it, and was told from the words by its cells"),
        (!book.transcribers_lines.is_empty(), "The transcriber's own pages, whose numbers start with t, are left out"),
    ];
    Ok((document, notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| Diagnostic::new(note)).collect()))
}
