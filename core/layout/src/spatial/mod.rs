//! Work whose columns and rules carry meaning.

mod arithmetic;
mod beside;
mod system;

pub use arithmetic::take_arithmetic;
pub use beside::{part_from_matrices, side_by_side};
pub use system::system;
