//! Paths as people know them, on every system.

use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// The whole path, without links, and without the `\\?\` that Windows puts before it.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    let path = match path.canonicalize() {
        // The drivers of some virtual drives cannot tell where a file is, nor can Wine if its path is long.
        Err(_) if cfg!(windows) && path.exists() => std::path::absolute(path)?,
        known => known?,
    };
    Ok(path.to_str().and_then(plain).map_or(path.clone(), PathBuf::from))
}

/// Long paths lose the prefix too, so that any two compare. The standard library adds it wherever it is needed.
fn plain(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    let on_drive = || (rest.get(1..3) == Some(r":\")).then(|| rest.to_string());
    rest.strip_prefix(r"UNC\").map(|share| format!(r"\\{share}")).or_else(on_drive)
}

/// As it is stored, so that every system can follow it.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_and_shares_lose_their_prefix() {
        assert_eq!(plain(r"\\?\C:\Books\a.pdf").unwrap(), r"C:\Books\a.pdf");
        assert_eq!(plain(r"\\?\UNC\school\maths\a.pdf").unwrap(), r"\\school\maths\a.pdf");
        assert_eq!([plain(r"\\?\Volume{1}\a.pdf"), plain("/home/a.pdf")], [None, None]);
    }
}
