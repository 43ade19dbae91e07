//! Writes ZIP archives, and the files that make one an EPUB.

mod archive;
pub mod epub;

pub use archive::Archive;
