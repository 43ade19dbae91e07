//! The folder of a book, and the list of what has been put in it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use mathlift_document::{Diagnostic, WriteError};

pub struct Files {
    root: PathBuf,
    /// From the root to where the content lies: nothing, or a folder's name and a slash.
    folder: &'static str,
    /// In the order of writing.
    names: Vec<String>,
}

impl Files {
    pub fn create(root: PathBuf, folder: &'static str) -> Result<Files, WriteError> {
        fs::create_dir_all(root.join(folder)).map_err(disk_fault)?;
        Ok(Files { root, folder, names: Vec::new() })
    }

    /// Lists a file that the caller will write, and says where.
    pub fn reserve(&mut self, name: &str) -> PathBuf {
        self.names.push(name.to_string());
        self.root.join(self.folder).join(name)
    }

    pub fn add(&mut self, name: &str, content: impl AsRef<[u8]>) -> Result<(), WriteError> {
        fs::write(self.reserve(name), content).map_err(disk_fault)
    }

    /// Adds a file that is no part of the content, by its path from the root.
    pub fn add_outside(&self, name: &str, content: &str) -> Result<(), WriteError> {
        let path = self.root.join(name);
        fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, content)).map_err(disk_fault)
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn root(&self) -> &Path {
        &self.root
    }
}

pub fn disk_fault(error: io::Error) -> WriteError {
    let way_out = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "make room on the disk"
        }
        _ => "check the disk",
    };
    let hint = format!("{way_out}, or choose another folder with --out");
    Diagnostic::hinted(format!("the book cannot be saved: {error}"), hint).into()
}

/// The name of a section's file. Players that know no better play files in the order of their names.
pub fn part(section: usize, extension: &str) -> String {
    format!("part-{:04}.{extension}", section + 1)
}
