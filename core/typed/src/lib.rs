//! What typed documents of every format spell as text: blanks, algebra, notes, captions, and the marks of our own writers.

mod algebra;
mod blanks;
mod captions;
mod notes;
mod own;
mod plain_text;
mod touching;
mod underlined_signs;
mod wide_spaces;

use mathlift_document::Document;

pub use algebra::Algebra;
pub use notes::is_note_sign;
pub use own::{marks_doubt, opens_note};
pub use plain_text::read_plain_text;

/// A reader gives each thing that one of our writers has added as an `Inline::Remark`, without its brackets.
pub fn interpret(document: &mut Document, algebra: Algebra) {
    wide_spaces::settle(document);
    own::restore(document);
    captions::attach(&mut document.blocks);
    blanks::find(document);
    let unmarked_notes = notes::find(document);
    underlined_signs::respell(document);
    touching::join(document);
    algebra::lift(document, algebra, &unmarked_notes);
    wide_spaces::narrow(document);
}
