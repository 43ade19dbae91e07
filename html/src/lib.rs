//! Writes one self-contained HTML file with MathML Core, and reads HTML with MathML.

mod read;
mod write;

pub use read::read;
pub use write::HtmlWriter;
