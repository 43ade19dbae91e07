//! What a PDF says about its own structure.

use mathlift_document::Place;

#[derive(Default)]
pub struct Guides {
    pub headings: Vec<HeadingHint>,
    pub links: Vec<GivenLink>,
}

/// An entry of an outline, or text that is tagged as a heading.
pub struct HeadingHint {
    pub title: String,
    pub level: u8,
    pub page: usize,
}

pub struct GivenLink {
    pub from: Place,
    /// The top left corner of its box is the spot that the link leads to.
    pub to: Place,
}
