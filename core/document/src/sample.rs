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

/// A document of these blocks, given in the saved form. It has the print pages 1 and 2.
pub fn with_body(blocks: &str) -> Document {
    xml::load(&include_str!("sample_frame.xml").replace("BLOCKS", blocks)).expect("a test gives valid blocks")
}

/// A document's blocks, in the saved form, with plain words as bare text.
pub fn body(document: &Document) -> String {
    let saved = xml::save(document);
    let inside = saved.split_once("<body>").and_then(|(_, rest)| rest.rsplit_once("</body>"));
    let mut runs = inside.map_or("", |(blocks, _)| blocks).trim().split("<w>");
    let first = runs.next().unwrap_or_default().to_string();
    runs.fold(first, |done, run| done + &run.replacen("</w>", "", 1))
}
