//! EPUB 3 with MathML and media overlays.

mod navigation;
mod overlay;
mod package;

use std::fs;

use mathlift_document::WriteError;
use quick_xml::escape::escape;

use crate::archive::MIMETYPE;
use crate::audio::Audio;
use crate::book::Book;
use crate::files::{Files, disk_fault, part};
use crate::markup::{DECLARATION, STYLE_SHEET};
use crate::xhtml::{self, Xhtml};

/// Where the content lies in the archive.
pub const FOLDER: &str = "EPUB/";
const PACKAGE: &str = "book.opf";
const NAVIGATION: &str = "nav.xhtml";
const NAMESPACE: &str = "http://www.idpf.org/2007/ops";

pub fn write(book: &Book, audio: Option<&Audio>, files: &mut Files) -> Result<(), WriteError> {
    let markup = Xhtml { book, is_epub: true };
    for (index, section) in book.sections.iter().enumerate() {
        files.add(
            &part(index, "xhtml"),
            page(book, &book.text(section.heading.phrases.clone()), &markup.section(section)),
        )?;
        if let Some(audio) = audio {
            files.add(&part(index, "smil"), overlay::overlay(book, index, audio))?;
        }
    }
    files.add(STYLE_SHEET.0, STYLE_SHEET.1)?;
    files.add(NAVIGATION, page(book, book.terms.contents, &navigation::lists(book)))?;
    let package = package::package(book, audio, files.names());
    files.add(PACKAGE, package)?;

    let container = format!(
        "{DECLARATION}<container xmlns=\"urn:oasis:names:tc:opendocument:xmlns:container\" version=\"1.0\">\n\
         <rootfiles>\n\
         <rootfile full-path=\"{FOLDER}{PACKAGE}\" media-type=\"application/oebps-package+xml\"/>\n\
         </rootfiles>\n</container>\n"
    );
    fs::write(files.root().join(MIMETYPE), "application/epub+zip")
        .and_then(|()| fs::create_dir(files.root().join("META-INF")))
        .and_then(|()| fs::write(files.root().join("META-INF/container.xml"), container))
        .map_err(disk_fault)
}

fn page(book: &Book, title: &str, body: &str) -> String {
    let language = &book.catalogue.language;
    format!(
        "{DECLARATION}<!DOCTYPE html>\n<html xmlns=\"{}\" xmlns:epub=\"{NAMESPACE}\" xml:lang=\"{language}\" \
         lang=\"{language}\">\n\
         <head>\n<title>{}</title>\n<link rel=\"stylesheet\" type=\"text/css\" href=\"{}\"/>\n</head>\n\
         <body>\n{body}</body>\n</html>\n",
        xhtml::NAMESPACE,
        escape(title),
        STYLE_SHEET.0,
    )
}
