//! LaTeX and Markdown, written as an author would type them, and read.

mod figures;
mod markdown;
mod read;
mod write;

pub use markdown::{MarkdownWriter, read as read_markdown};
pub use read::read as read_latex;
pub use write::LatexWriter;
