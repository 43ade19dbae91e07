//! Reads HTML, XHTML and DTBook, with MathML or with TeX as MathJax takes it, and Markdown by way of HTML.

mod book;
mod elements;
mod files;
mod labels;
mod links;
mod lists;
mod math;
mod nodes;
mod own;
mod parse;
mod pictures;
mod reader;
mod ruled;
mod sheet;
mod tables;
mod text;

use mathlift_document::import::{self, Folder};
use mathlift_document::{BlockKind, Document, Facts, Inline};

pub use book::Book;
pub use files::{Files, Recognise};

/// The name of a page that is read by itself.
const PAGE: &str = "";

pub fn read(source: &str, folder: &Folder) -> Result<Document, String> {
    let mut book = Book::new(folder, &[PAGE.to_string()], Facts::default());
    book.read(PAGE, source)?;
    book.finish(|blocks| import::find_title(blocks))
}

pub fn read_markdown(source: &str, folder: &Folder) -> Result<Document, String> {
    let (page, facts) = mathlift_latex::markdown_as_html(source)?;
    let title = facts.title.as_deref().map(Inline::words);
    let mut book = Book::new(folder, &[PAGE.to_string()], facts);
    book.read_from_markdown(&page)?;
    book.finish(|blocks| match title {
        Some(title) => blocks.insert(0, BlockKind::Title(title).into()),
        None => import::find_title(blocks),
    })
}
