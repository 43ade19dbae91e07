//! Puts a new edition's files in the place of the old one's, so that a kill never leaves the two side by side.

use std::io;
use std::path::{Path, PathBuf};

use crate::in_use::rename;

#[derive(Debug, PartialEq)]
enum Move<'a> {
    Out(&'a Path),
    /// In one step, over whatever has that name.
    In(&'a Path),
}

/// Moves `entries` from `draft` into `folder`, and takes `stale` away. What they replace ends up in `bin` or `draft`.
pub fn replace_together(
    folder: &Path,
    stale: &[PathBuf],
    draft: &Path,
    entries: &[PathBuf],
    bin: &Path,
) -> io::Result<()> {
    // Until something new is in place, a failure can be undone.
    let mut taken_out = Vec::new();
    for step in moves(stale, entries) {
        let (Move::Out(entry) | Move::In(entry)) = step;
        let (target, new, old) = (folder.join(entry), draft.join(entry), bin.join(entry));
        let mut take_out = || rename(&target, &old).map(|()| taken_out.push(entry));
        let moved = match step {
            Move::Out(_) if target.exists() => take_out(),
            Move::Out(_) => Ok(()),
            Move::In(_) if !target.exists() || (target.is_file() && new.is_file()) => rename(&new, &target),
            // Some disks cannot exchange two names, and there the folder is gone for a moment.
            Move::In(_) => exchange(&new, &target).or_else(|_| take_out().and_then(|()| rename(&new, &target))),
        };
        if let Err(error) = moved {
            taken_out.iter().rev().for_each(|entry| drop(rename(&bin.join(entry), &folder.join(entry))));
            return Err(io::Error::new(error.kind(), format!("{} cannot be written: {error}", target.display())));
        }
        if matches!(step, Move::In(_)) {
            taken_out.clear();
        }
    }
    Ok(())
}

/// The last entry is replaced in one step, when the other old ones have gone and before the other new ones come.
/// So something is always there, and the first volume is there only with all the rest.
fn moves<'a>(stale: &'a [PathBuf], entries: &'a [PathBuf]) -> Vec<Move<'a>> {
    let others = entries.split_last().map_or(&[][..], |(_, others)| others);
    let out = others.iter().chain(stale).map(|entry| Move::Out(entry));
    out.chain(entries.iter().rev().map(|entry| Move::In(entry))).collect()
}

#[cfg(any(target_os = "linux", target_vendor = "apple"))]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::fs;

    use super::*;

    #[test]
    fn wherever_it_stops_all_volumes_are_of_one_edition() {
        let volumes = ["v1", "v2", "v3", "v4"].map(PathBuf::from);
        let mut editions: BTreeMap<&Path, &str> = volumes.iter().map(|name| (&**name, "old")).collect();
        for step in moves(&volumes[3..], &volumes[..3]) {
            match step {
                Move::Out(name) => editions.remove(name),
                Move::In(name) => editions.insert(name, "new"),
            };
            assert_eq!(BTreeSet::from_iter(editions.values()).len(), 1, "{editions:?}");
            assert!(!editions.contains_key(&*volumes[0]) || editions.len() == 3);
        }
        assert_eq!(Vec::from_iter(editions.into_values()), ["new"; 3]);
    }

    #[test]
    fn a_volume_that_cannot_be_replaced_leaves_the_old_edition_whole() {
        let [folder, draft, bin] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let volumes = ["v1", "v2", "v3"].map(PathBuf::from);
        volumes.iter().for_each(|name| fs::write(folder.path().join(name), "old").unwrap());
        assert!(replace_together(folder.path(), &[], draft.path(), &volumes, bin.path()).is_err());
        assert!(volumes.iter().all(|name| fs::read(folder.path().join(name)).unwrap() == b"old"));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_folder_is_never_missing_while_it_is_replaced() {
        let [folder, draft, bin] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        fs::create_dir(folder.path().join("book")).unwrap();
        fs::create_dir(draft.path().join("book")).unwrap();
        fs::write(draft.path().join("book/new"), "").unwrap();
        replace_together(folder.path(), &[], draft.path(), &["book".into()], bin.path()).unwrap();
        // Only an exchange leaves the old folder where the new one was.
        assert!(folder.path().join("book/new").exists() && draft.path().join("book").exists());
    }
}
