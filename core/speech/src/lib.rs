//! A formula in spoken words, and the MathCAT engine behind it.

pub mod engine;
mod wording;

pub use wording::wording;
