//! Packs a book's folder into one ZIP file.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use mathlift_document::WriteError;
use mathlift_package::Archive;
use mathlift_package::epub::MIMETYPE;

use crate::files::{Files, disk_fault};

/// The folder is used up, file by file, so that a long book is not on the disk twice.
pub fn pack(files: Files, target: &Path) -> Result<(), WriteError> {
    let pack = || {
        let mut names = names_under(files.root(), "")?;
        names.sort_by_key(|name| (name != MIMETYPE, name.clone()));
        let mut archive = Archive::create(target)?;
        for name in names {
            archive.add(&name, File::open(files.root().join(&name))?)?;
            fs::remove_file(files.root().join(&name))?;
        }
        archive.finish()?;
        fs::remove_dir_all(files.root())
    };
    pack().map_err(disk_fault)
}

fn names_under(root: &Path, folder: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(root.join(folder))? {
        let name = format!("{folder}{}", entry?.file_name().to_string_lossy());
        names.extend(if root.join(&name).is_dir() { names_under(root, &format!("{name}/"))? } else { vec![name] });
    }
    Ok(names)
}
