//! Writes files whole or not at all, and tells them apart by their hashes.

mod draft;
mod hash;
mod replace;

pub use draft::{Draft, RECORDS, folder_of, lock_file, sweep, write_whole};
pub use hash::{hexadecimal, sha256, sha256_of};
pub use replace::replace_together;
