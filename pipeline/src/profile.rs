//! A profile's file.

use std::path::Path;

use anyhow::{Context, Result};
use mathlift_document::Diagnostic;
use mathlift_document::import::decoded;
pub use mathlift_profile::Profile;

pub fn load(path: &Path) -> Result<Profile, Diagnostic> {
    let read = || Profile::parse(&decoded(&std::fs::read(path)?).context("it is not in UTF-8")?);
    read().map_err(|error| {
        Diagnostic::from(error).within(format!("the profile {} cannot be read", path.display())).in_file(path)
    })
}

pub fn save(profile: &Profile, path: &Path) -> Result<()> {
    mathlift_files::write_whole(path, profile.text()?.as_bytes())
        .with_context(|| format!("{} cannot be written", path.display()))
}
