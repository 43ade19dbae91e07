//! Meets PDF/UA and PDF/A where that leaves the pages as they look, and claims only what is met.

mod audit;
mod colour;
mod facts;
pub mod faults;
mod fonts;
mod srgb;
mod xmp;

use lopdf::{Object, Stream, dictionary};
use mathlift_document::{Diagnostic, Document};

pub use colour::profile_channels;
pub use faults::{Fault, Faults};
pub use fonts::{GlyphUse, as_text, audit_font};

use crate::book::Book;
use crate::objects::text;
use crate::settings::Profile;

/// `name` serves as the title of a document that has none.
pub fn declare(book: &mut Book, document: &Document, name: &str) {
    colour::set_output_intent(book);
    audit::all(book);
    let (claims, notes) = book.faults.claims(book.profile);
    book.notes.extend(notes.into_iter().map(Diagnostic::new));

    let facts = facts::Facts::gather(book, document, name);
    let packet = xmp::packet(&facts.properties, &claims, book.profile);
    let metadata = Stream::new(dictionary! { "Type" => "Metadata", "Subtype" => "XML" }, packet.into_bytes());
    book.catalog.set("Metadata", book.pdf.add_object(metadata));
    // PDF/A-4 allows the facts only in the metadata stream.
    if book.profile == Profile::Ua1 {
        let info = book.pdf.add_object(facts.info);
        book.pdf.trailer.set("Info", info);
    }
    book.catalog.set("Lang", text(&facts.language));
    let preferences = book.view(&book.catalog).child("ViewerPreferences");
    let mut preferences = preferences.map(|preferences| preferences.entries.clone()).unwrap_or_default();
    preferences.set("DisplayDocTitle", Object::Boolean(true));
    book.catalog.set("ViewerPreferences", preferences);
}
