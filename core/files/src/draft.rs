//! Files are made out of sight, and then moved into place in one step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::in_use::rename;

/// In an output folder: drafts, and records of what was written.
pub const RECORDS: &str = ".mathlift";
const PREFIX: &str = "draft-";

/// An empty folder, which is removed when this is dropped.
pub struct Draft {
    folder: TempDir,
    /// Held together with all other drafts there, so that a sweep knows when none is in use.
    _share: File,
}

impl Draft {
    /// On the same disk as `folder`.
    pub fn beside(folder: &Path) -> io::Result<Draft> {
        let share = lock_file(folder, "drafts")?;
        // On a disk without locks no sweep gets one either.
        let _ = share.lock_shared();
        Ok(Draft { folder: tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder.join(RECORDS))?, _share: share })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Gives `target` this content, whole or not at all, and through a cut in power.
    pub fn put(&self, target: &Path, content: &[u8]) -> io::Result<()> {
        let path = self.path().join(".whole");
        let mut file = File::create(&path)?;
        file.write_all(content)?;
        if let Ok(old) = target.metadata() {
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()?;
        drop(file);
        rename(&path, target)
    }
}

pub fn folder_of(file: &Path) -> PathBuf {
    file.parent().filter(|parent| *parent != "").unwrap_or(".".as_ref()).to_path_buf()
}

pub fn write_whole(target: &Path, content: &[u8]) -> io::Result<()> {
    Draft::beside(&folder_of(target))?.put(target, content)
}

/// An empty file among the folder's records, which is there only to be locked.
pub fn lock_file(folder: &Path, name: &str) -> io::Result<File> {
    fs::create_dir_all(folder.join(RECORDS))?;
    File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(folder.join(RECORDS).join(format!("{name}.lock")))
}

/// Removes the drafts of programs that were killed.
pub fn sweep(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder.join(RECORDS)) else { return };
    let drafts: Vec<_> =
        entries.flatten().filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)).collect();
    if !drafts.is_empty()
        && let Ok(lock) = lock_file(folder, "drafts")
        && lock.try_lock().is_ok()
    {
        drafts.iter().for_each(|draft| drop(fs::remove_dir_all(draft.path())));
    }
}
