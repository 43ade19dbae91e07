//! CommonMark with tables, footnotes, and formulas between dollar signs.

mod delimiters;
mod read;
mod write;

pub use read::read;
pub use write::MarkdownWriter;
