//! A formula in spoken words, and the MathCAT engine behind it.

pub mod engine;
mod spoken;
mod wording;
mod wordings;

pub use spoken::{Spoken, written};
pub use wording::{Detail, Phrasing, SpeechStyle, speaks, spoken, symbol_name, wording};
pub use wordings::Wordings;
