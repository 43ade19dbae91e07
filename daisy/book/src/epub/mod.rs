//! EPUB 3 with MathML and media overlays.

mod navigation;
mod overlay;
mod package;

use mathlift_document::WriteError;
use mathlift_markup::{Markup, Xml};
use mathlift_package::epub::container;
use mathlift_xhtml::{Flavour, style_sheet};

use crate::audio::Audio;
use crate::book::Book;
use crate::files::{Files, part};
use crate::names::STYLE_SHEET;
use crate::text::styles;
use crate::xhtml::Xhtml;

/// Where the content lies in the archive.
pub const FOLDER: &str = "EPUB/";
const PACKAGE: &str = "book.opf";

pub fn write(book: &Book, audio: Option<&Audio>, files: &mut Files) -> Result<(), WriteError> {
    let text = Xhtml { book, flavour: Flavour::Epub };
    for (index, section) in book.sections.iter().enumerate() {
        let title = book.text(section.heading.phrases.clone());
        files.add(&part(index, "xhtml"), page(book, &title, |out| text.section(out, section)))?;
        if let Some(audio) = audio {
            files.add(&part(index, "smil"), overlay::overlay(book, index, audio))?;
        }
    }
    files.add(STYLE_SHEET, styles(book))?;
    files.add(navigation::FILE, page(book, book.terms.contents, |out| navigation::lists(out, book)))?;
    let package = package::package(book, audio, files.names());
    files.add(PACKAGE, package)?;
    container(&format!("{FOLDER}{PACKAGE}")).iter().try_for_each(|(name, content)| files.add_outside(name, content))
}

fn page(book: &Book, title: &str, body: impl FnOnce(&mut Xml)) -> String {
    Flavour::Epub.page(&book.catalogue.language, title, |out| out.empty(style_sheet(STYLE_SHEET)), body)
}
