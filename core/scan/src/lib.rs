//! Finds and reads the glyphs in a page image.

mod adapt;
mod blobs;
mod candidates;
mod clusters;
mod convolution;
pub mod features;
pub mod finder;
mod finder_network;
mod flatten;
mod halftone;
mod ink_coverage;
mod lighting;
mod model;
mod plane;
pub mod reader;
mod recognise;
mod rules;
mod shape_descriptor;
mod straighten;
mod text_lines;
mod type_size;
mod vote;

pub use adapt::adapt;
pub use blobs::{Blob, blobs};
pub use clusters::{Cluster, Sorter};
pub use lighting::without_tint;
pub use model::{ModelError, one_thread};
pub use plane::Plane;
pub use recognise::{Recogniser, Scan};
pub use shape_descriptor::ShapeDescriptor;
