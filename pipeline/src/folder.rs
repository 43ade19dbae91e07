//! Puts finished output in its place, whole or not at all, and over nothing that someone would miss.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mathlift_document::Diagnostic;
use mathlift_edit::store;
use mathlift_files::{Draft, RECORDS, sha256, sweep};

/// Each file's path from the output folder, with its hash.
type Hashes = BTreeSet<(PathBuf, String)>;

pub struct OutputFolder {
    pub path: PathBuf,
    force: bool,
    inputs: Vec<PathBuf>,
}

impl OutputFolder {
    pub fn create(path: &Path, force: bool, inputs: &[PathBuf]) -> Result<OutputFolder> {
        fs::create_dir_all(path).with_context(|| format!("the folder {} cannot be made", path.display()))?;
        sweep(path);
        let inputs = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        Ok(OutputFolder { path: path.to_path_buf(), force, inputs })
    }

    pub fn draft(&self) -> Result<Draft> {
        Draft::beside(&self.path).with_context(|| format!("the folder {} cannot be written to", self.path.display()))
    }

    /// Refuses now, before long work, if `name` is there and could not be replaced.
    pub fn check_early(&self, name: &str) -> Result<()> {
        self.check(Path::new(name), &self.recorded(name))
    }

    /// Moves what `draft` holds into place, and takes away what the last run under `name` left over.
    pub fn publish(&self, name: &str, draft: &Path) -> Result<Vec<PathBuf>> {
        let (recorded, fresh) = (self.recorded(name), hashes(draft, Path::new(""))?);
        let entries = top_entries(&fresh);
        for entry in &entries {
            self.check(entry, &recorded)?;
        }
        let is_stale = |entry: &PathBuf| {
            !entries.contains(entry) && self.is_untouched(entry, &recorded) && !self.holds_input(entry)
        };
        let stale: Vec<PathBuf> = top_entries(&recorded).into_iter().filter(is_stale).collect();

        for (path, _) in &fresh {
            fs::File::options().append(true).open(draft.join(path))?.sync_all()?;
        }
        let bin = self.draft()?;
        let record = |hashes: &Hashes| {
            let lines: String = hashes.iter().map(|(path, hash)| format!("{hash} {}\n", path.display())).collect();
            bin.put(&self.record_path(name), lines.as_bytes())
        };
        // Wherever the program is stopped, both the old files and the new are known as its own.
        record(&(&recorded | &fresh))?;
        for entry in stale.iter().chain(&entries) {
            let (target, new) = (self.path.join(entry), draft.join(entry));
            // One file takes another's place in a single step; a folder has to be moved away first.
            if target.exists() && !(target.is_file() && new.is_file()) {
                fs::rename(&target, bin.path().join(entry))?;
            }
            if new.exists() {
                fs::rename(new, &target).with_context(|| format!("{} cannot be written", target.display()))?;
            }
        }
        record(&fresh)?;
        Ok(entries.iter().map(|entry| self.path.join(entry)).collect())
    }

    fn record_path(&self, name: &str) -> PathBuf {
        self.path.join(RECORDS).join(format!("{name}.sha256"))
    }

    fn recorded(&self, name: &str) -> Hashes {
        let text = fs::read_to_string(self.record_path(name)).unwrap_or_default();
        text.lines()
            .filter_map(|line| line.split_once(' '))
            .map(|(hash, path)| (path.into(), hash.to_string()))
            .collect()
    }

    fn holds_input(&self, entry: &Path) -> bool {
        self.path
            .join(entry)
            .canonicalize()
            .is_ok_and(|target| self.inputs.iter().any(|input| input.starts_with(&target)))
    }

    fn is_untouched(&self, entry: &Path, recorded: &Hashes) -> bool {
        hashes(&self.path, entry).is_ok_and(|now| now.is_subset(recorded))
    }

    fn check(&self, entry: &Path, recorded: &Hashes) -> Result<()> {
        let target = self.path.join(entry);
        let refuse = |cause: &str, way_out: &str| {
            let hint = format!("{way_out}choose another folder with --out");
            bail!(Diagnostic::hinted(format!("{} {cause}", target.display()), hint).in_file(&target))
        };
        if !target.exists() {
            Ok(())
        } else if self.holds_input(entry) {
            refuse("is an input, and is never overwritten", "")
        } else if store::is_in_review(&target) {
            refuse("is open in mathlift review", "convert that file, or ")
        } else if store::holds_corrections(&target) {
            refuse("holds corrections, and is never overwritten", "convert that file, or ")
        } else if self.force || self.is_untouched(entry, recorded) {
            Ok(())
        } else if top_entries(recorded).iter().any(|known| known == entry) {
            refuse("has been edited", "replace it with --force, or ")
        } else {
            refuse("was not written by mathlift", "replace it with --force, or ")
        }
    }
}

fn hashes(root: &Path, entry: &Path) -> io::Result<Hashes> {
    let path = root.join(entry);
    if !path.is_dir() {
        return Ok([(entry.to_path_buf(), sha256(&path)?)].into());
    }
    let mut found = Hashes::new();
    for child in fs::read_dir(path)? {
        found.extend(hashes(root, &entry.join(child?.file_name()))?);
    }
    Ok(found)
}

fn top_entries(hashes: &Hashes) -> Vec<PathBuf> {
    let is_plain = |part: &std::path::Component| matches!(part, std::path::Component::Normal(_));
    let firsts = hashes.iter().filter_map(|(path, _)| path.components().next()).filter(is_plain);
    let mut entries: Vec<PathBuf> = firsts.map(|part| part.as_os_str().into()).collect();
    entries.dedup();
    entries
}
