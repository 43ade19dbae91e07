//! Finds a document's logical structure in a run of paragraphs, whether they came from a scan or a PDF.

mod bibliography;
mod captions;
mod contents;
mod headings;
mod house_style;
mod keyword;
mod label;
mod language;
mod levels;
mod links;
mod lists;
mod marker;
mod passage;
mod statements;
mod text;
mod title;

use mathlift_document::Block;

pub use captions::is_caption;
pub use house_style::{HeadingLook, HouseStyle};
pub use keyword::{Keyword, Topic};
pub use label::Label;
pub use language::language;
pub use levels::Manner;
pub use links::link;
pub use marker::take_marker;
pub use passage::{GivenLink, Guides, Look, Passage, Signpost};
pub use statements::{label_length, take_statement};

/// Nests the passages of a whole document, and tells how its headings are set. [`link`] comes next.
pub fn structure(
    mut passages: Vec<Passage>,
    signposts: &[Signpost],
    style: &HouseStyle,
) -> (Vec<Block>, Vec<HeadingLook>) {
    captions::attach(&mut passages);
    let passages = contents::gather(passages);
    let (passages, front) = title::find(passages, signposts);
    let (passages, headings) = headings::find(passages, front, signposts, style);
    let passages = bibliography::gather(passages);
    (lists::nest(statements::gather(passages)), headings)
}
