//! Reads handwritten formulas.
//!
//! 1. [`inkml::read`] takes strokes from a pen's file, and [`strokes_in`] finds them in an image.
//! 2. A [`Reader`] groups strokes into symbols, links those into trees, and ranks the formulas that they give.
//!
//! The networks' weights have terms of their own, and are in the crate `mathlift-ink-weights`.

mod alphabet;
mod blots;
pub mod draw;
pub mod features;
mod grouping;
pub mod inkml;
mod lines;
mod math;
mod naming;
mod neighbours;
mod network;
mod paper;
mod photo;
mod ranked;
mod reader;
mod reading;
mod ruling;
#[cfg(test)]
mod search_tests;
mod sets;
mod sheet;
mod skeleton;
mod slope;
mod straight_lines;
pub mod stroke;
mod structure;
pub mod trace;
mod trace_data;
pub mod tree;
mod weighing;

pub use alphabet::Class;
pub use features::Origin;
pub use photo::{Traced, strokes_in};
pub use reader::Reader;
pub use reading::InkReading;
pub use sheet::InkSheet;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum InkError {
    #[error("there is no handwriting in it")]
    Empty,
    #[error("the ink is only single points, with no stroke to read")]
    OnlyDots,
    #[error("there are {count} strokes, and the limit is {limit}")]
    TooMany { count: usize, limit: usize },
    #[error("it is larger than 16 MB, the limit for InkML")]
    TooLarge,
    #[error("its strokes spread over more than 5000 letters, or are too long for handwriting")]
    Scattered,
    #[error("it is not valid InkML: {0}")]
    Malformed(String),
    #[error("its parts nest deeper than those of any formula")]
    TooDeep,
    #[error("the handwriting model failed: {0}")]
    Model(String),
}

impl InkError {
    fn of_model(cause: impl std::fmt::Display) -> InkError {
        InkError::Model(cause.to_string())
    }
}
