//! DAISY 3 (ANSI/NISO Z39.86-2005) with its MathML extension.

mod dtbook;
mod ncx;
mod package;
mod resources;
mod smil;

use std::ops::Range;

use mathlift_document::WriteError;
use quick_xml::escape::escape;

use crate::audio::{Audio, section_starts};
use crate::book::{Book, Group, Kind};
use crate::files::{Files, part};
use crate::markup::{DECLARATION, STYLE_SHEET};

const TEXT: &str = "book.xml";
const NCX: &str = "book.ncx";
const RESOURCES: &str = "book.res";
const PACKAGE: &str = "book.opf";
const FALLBACK: &str = "fallback.xslt";

/// What a listener may switch off: the test's id, and the structure that it stands for.
const SKIPPABLE: [(&str, &str); 3] = [("pagenum", "PAGE_NUMBER"), ("note", "NOTE"), ("noteref", "NOTE_REFERENCE")];

struct Daisy3<'a> {
    book: &'a Book<'a>,
    audio: Option<&'a Audio>,
}

pub fn write(book: &Book, audio: Option<&Audio>, files: &mut Files) -> Result<(), WriteError> {
    let edition = Daisy3 { book, audio };
    let starts = section_starts(book, audio);
    files.add(TEXT, edition.dtbook())?;
    files.add(STYLE_SHEET.0, STYLE_SHEET.1)?;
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

impl Daisy3<'_> {
    /// A name as text, and as audio for players that have no synthesiser.
    fn label(&self, text: &str, phrases: Range<usize>) -> String {
        let audio = self.audio.map(|audio| audio.clip(phrases).element());
        format!("<text>{}</text>{}", escape(text), audio.unwrap_or_default())
    }

    fn term_label(&self, term: &str) -> String {
        let phrase = self.book.labels[term];
        self.label(term, phrase..phrase + 1)
    }

    /// A place in the SMIL file that plays a phrase.
    fn smil_link(&self, phrase: usize, id: &str) -> String {
        format!("{}#{id}", part(self.book.section_of(phrase), "smil"))
    }
}

/// The class and id of a group's `seq`, if a listener can escape from it.
fn escapable(group: &Group) -> Option<(&'static str, String)> {
    let class = match group.kind {
        Kind::Table => "table",
        Kind::List => "list",
        Kind::Note => "note",
        _ => return None,
    };
    (!group.phrases.is_empty()).then(|| (class, format!("s_{}", group.id)))
}

fn prologue(root: &str, name: &str, version: &str) -> String {
    format!(
        "{DECLARATION}<!DOCTYPE {root} PUBLIC \"-//NISO//DTD {name} {version}//EN\" \
         \"http://www.daisy.org/z3986/2005/{name}-{version}.dtd\">\n"
    )
}
