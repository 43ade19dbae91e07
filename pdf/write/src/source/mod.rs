//! Brings the document's pages, from whatever files they are in, into one PDF.

mod catalog;
mod pdf;
mod sparse;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use lopdf::{Object, dictionary};
use mathlift_decode::Format;
use mathlift_document::{Diagnostic, Document, Job, Page};

use crate::book::{Book, OutputPage};
use crate::picture;
use crate::result::Result;

pub fn gather(book: &mut Book, document: &Document, job: &Job) -> Result<()> {
    job.progress.start("Copying pages", document.pages.len() as u64);
    let mut sheets: Vec<Option<OutputPage>> = vec![None; document.pages.len()];
    for (source, path) in job.sources.iter().enumerate() {
        let (numbers, pages): (Vec<usize>, Vec<&Page>) =
            document.pages.iter().enumerate().filter(|(_, page)| page.source == source).unzip();
        if pages.is_empty() {
            continue;
        }
        let made = add_pages(book, path, &pages)
            .map_err(|error| Diagnostic::from(error).within(path.display()).in_file(path))?;
        numbers.into_iter().zip(made).for_each(|(number, sheet)| sheets[number] = Some(sheet));
        job.progress.advance(pages.len() as u64);
    }
    book.sheets = sheets.into_iter().collect::<Option<_>>().ok_or("a page of the document has no source file")?;

    let kids: Vec<Object> = book.sheets.iter().map(|sheet| sheet.id.into()).collect();
    let root = book.pdf.add_object(dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids });
    book.sheets.clone().iter().for_each(|sheet| book.set(sheet.id, "Parent", root));
    book.catalog = catalog::merged(book);
    book.catalog.set("Type", "Catalog");
    book.catalog.set("Pages", root);
    Ok(())
}

fn add_pages(book: &mut Book, path: &Path, pages: &[&Page]) -> Result<Vec<OutputPage>> {
    /// A PDF's header may come after some rubbish.
    const HEAD: u64 = 1024;
    let (file, mut head) = (File::open(path)?, Vec::new());
    book.modified = file.metadata()?.modified().unwrap_or(book.modified).max(book.modified);
    file.take(HEAD).read_to_end(&mut head)?;
    match Format::of(&head) {
        Some(format) => pages.iter().map(|page| picture::add_page(book, path, format, page)).collect(),
        None if memchr::memmem::find(&head, b"%PDF-").is_some() => pdf::add_pages(book, path, pages),
        None => Err(Diagnostic::hinted("it has no pages to show", "use --to tex, and make a PDF with pdflatex").into()),
    }
}
