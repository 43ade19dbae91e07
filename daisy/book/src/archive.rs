//! Packs a book's folder into one ZIP file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use mathlift_document::WriteError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use crate::files::{Files, disk_fault};

/// EPUB wants this entry first, and not compressed.
pub const MIMETYPE: &str = "mimetype";

/// The folder is used up, file by file, so that a long book is not on the disk twice.
pub fn pack(files: Files, target: &Path) -> Result<(), WriteError> {
    let pack = || {
        let mut names = names_under(files.root(), "")?;
        names.sort_by_key(|name| (name != MIMETYPE, name.clone()));
        let mut archive = ZipWriter::new(BufWriter::new(File::create(target)?));
        for name in names {
            let is_packed = name == MIMETYPE || [".mp3", ".png", ".jpg"].iter().any(|ending| name.ends_with(ending));
            let method = if is_packed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            archive.start_file(
                &name,
                SimpleFileOptions::default().compression_method(method).last_modified_time(DateTime::default()),
            )?;
            io::copy(&mut File::open(files.root().join(&name))?, &mut archive)?;
            fs::remove_file(files.root().join(&name))?;
        }
        archive.finish()?.flush()?;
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
