//! Corrects a document, and keeps the corrections on disk.
//!
//! An [`Edit`] at a [`NodePath`] becomes [`Step`]s, each of which splices the outermost blocks and has an inverse.
//! A [`Session`] applies them, logs them through the [`store`], and undoes them.

mod arrange;
pub mod doubts;
mod edits;
mod links;
pub mod node;
pub mod prose;
pub mod region;
pub mod respell;
mod session;
mod step;
pub mod store;

pub use edits::Edit;
pub use node::{NodePath, all_units};
pub use session::{Direction, Session, Summary, Turn};
pub use step::{Step, replacing};
