//! A document with one of everything, for testing writers.

use crate::{Document, xml};

/// The saved form of [`document`].
pub const XML: &str = include_str!("sample.xml");

pub fn document() -> Document {
    xml::load(XML).expect("the sample is valid, as a test shows")
}
