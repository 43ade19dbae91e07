//! Writes files whole or not at all, and tells them apart by their hashes.

mod draft;
mod hash;
mod in_use;
mod paths;
mod replace;

pub use draft::{Draft, RECORDS, folder_of, lock_file, sweep, write_whole};
pub use hash::{hexadecimal, sha256, sha256_of};
pub use in_use::is_in_use;
pub use paths::{canonical, with_slashes};
pub use replace::replace_together;
