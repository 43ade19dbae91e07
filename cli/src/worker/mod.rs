//! Conversions run in a process of their own, so that a page which hangs or crashes it costs only itself.

mod protocol;
mod saving;
mod supervise;
mod work;

pub use protocol::Event;
pub use saving::read_and_save;
pub use supervise::Supervisor;
pub use work::work;
