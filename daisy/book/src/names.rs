//! The names and ids that all editions share.

pub const STYLE_SHEET: &str = "book.css";
pub const GENERATOR: &str = concat!("mathlift ", env!("CARGO_PKG_VERSION"));
pub const NARRATOR: &str = "Synthetic speech";

/// The id of a phrase's element in the text.
pub fn text_id(phrase: usize) -> String {
    format!("t_{phrase}")
}

/// The id of the `par` that plays a phrase.
pub fn par_id(phrase: usize) -> String {
    format!("p_{phrase}")
}

/// The id of the SMIL `text` element that shows a phrase.
pub fn smil_text_id(phrase: usize) -> String {
    format!("x_{phrase}")
}
