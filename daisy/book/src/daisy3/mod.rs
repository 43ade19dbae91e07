//! DAISY 3 (ANSI/NISO Z39.86-2005) with its MathML extension.

mod dtbook;
mod edition;
mod ncx;
mod package;
mod resources;
mod smil;

use mathlift_document::WriteError;

use self::edition::{Daisy3, FALLBACK, NCX, PACKAGE, RESOURCES, TEXT};
use crate::audio::{Audio, section_starts};
use crate::book::Book;
use crate::files::{Files, part};
use crate::names::STYLE_SHEET;
use crate::text::styles;

pub fn write(book: &Book, audio: Option<&Audio>, files: &mut Files) -> Result<(), WriteError> {
    let edition = Daisy3 { book, audio };
    let starts = section_starts(book, audio);
    files.add(TEXT, edition.dtbook())?;
    files.add(STYLE_SHEET, styles(book))?;
    for (index, section) in book.sections.iter().enumerate() {
        files.add(&part(index, "smil"), edition.smil(section, starts[index]..starts[index + 1]))?;
    }
    files.add(NCX, edition.ncx())?;
    files.add(RESOURCES, edition.resources())?;
    if !book.formulas.is_empty() {
        files.add(FALLBACK, include_str!("fallback.xslt"))?;
    }
    let package = edition.package(files.names(), starts[book.sections.len()]);
    files.add(PACKAGE, package)
}
