//! Two documents that have one of everything between them, for testing writers.

use crate::{Document, xml};

/// The saved form of [`document`], in version 1.
pub const XML: &str = include_str!("sample.xml");

/// A paper.
pub fn document() -> Document {
    xml::load(XML).expect("the sample is valid, as a test shows")
}

/// The saved form of [`school`].
pub const SCHOOL_XML: &str = include_str!("school.xml");

/// A worksheet, with all that version 2 adds.
pub fn school() -> Document {
    xml::load(SCHOOL_XML).expect("the sample is valid, as a test shows")
}
