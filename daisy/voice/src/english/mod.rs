//! English from print to sounds, with no other program.

mod abbreviations;
mod guess;
mod numbers;
mod speller;
mod text;

pub use abbreviations::ends_sentence;
pub use speller::Speller;
pub use text::add_text;
