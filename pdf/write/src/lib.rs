//! Writes the source's own pages as a searchable, tagged, archival PDF.

mod book;
mod conformance;
mod content;
mod file;
mod hidden;
mod navigation;
mod objects;
mod picture;
mod result;
mod settings;
mod source;
mod structure;

use mathlift_document::{Diagnostic, Document, Job, NotingWriter};

use crate::book::Book;
use crate::result::Result;
pub use crate::settings::{FormulaText, MathmlCarrier, PdfWriter, Profile};
use crate::structure::Tree;

impl NotingWriter for PdfWriter {
    fn write_noting(&self, document: &Document, job: &Job) -> Result<Vec<Diagnostic>> {
        self.check()?;
        if document.pages.is_empty() {
            let hint = "use --to tex, and make a PDF with pdflatex";
            return Err(Diagnostic::hinted("the document has no print pages to show", hint).into());
        }
        let document = &*document.plain(&[]);
        let mut book = Book::create(&job.file("searchable.pdf"), self)?;
        source::gather(&mut book, document, job)?;

        let links = navigation::existing_links(&book);
        let mut tree = Tree::of(document, self, links, job.progress);
        content::tag_pages(&mut book, &mut tree, document, job.progress)?;
        navigation::add(&mut book, &mut tree, document);
        tree.save(&mut book)?;

        conformance::declare(&mut book, document, job.stem);
        book.finish()
    }
}
