//! The files that a document was read from: naming them, and finding them again.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use mathlift_document::Source;
use sha2::{Digest, Sha256};

pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn sha256_of(bytes: &[u8]) -> String {
    hexadecimal(&Sha256::digest(bytes))
}

pub fn sha256(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hexadecimal(&hasher.finalize())),
            count => hasher.update(&buffer[..count]),
        }
    }
}

/// The way from `folder` to `file`, as a saved document gives it.
pub fn path_from(folder: &Path, file: &Path) -> io::Result<String> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let relative = pathdiff::diff_paths(&file, folder.canonicalize()?).unwrap_or(file);
    Ok(relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

/// Finds each source where the document says that it is, seen from `folder`, or else at `moved_to`.
pub fn locate(sources: &[Source], folder: &Path, moved_to: Option<&Path>) -> Result<Vec<PathBuf>> {
    let locate_one = |source: &Source| {
        let recorded = folder.join(&source.path);
        let path = match moved_to {
            Some(moved_to) if moved_to.is_dir() => moved_to.join(recorded.file_name().unwrap_or_default()),
            Some(moved_to) => moved_to.to_path_buf(),
            None => recorded,
        };
        if !path.is_file() {
            bail!("the scan {} is not there; say where it is with --source", path.display());
        }
        if sha256(&path)? != source.sha256 {
            bail!("{} is not the scan that was read, or has changed; give the original with --source", path.display());
        }
        Ok(path)
    };
    sources.iter().map(locate_one).collect()
}
