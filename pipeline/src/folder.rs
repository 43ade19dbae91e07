//! Puts finished output in its place, whole or not at all, and over nothing that someone would miss.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mathlift_document::Diagnostic;
use mathlift_edit::store;
use mathlift_files::{Draft, RECORDS, canonical, is_in_use, replace_together, sha256, sweep, with_slashes};

/// Each file's path from the output folder, with its hash.
type Hashes = BTreeSet<(PathBuf, String)>;

/// A line of a record, which says that the files were made from a corrected document.
const CORRECTED: &str = "corrected";
/// A line which says that they were not. That saves loading a saved document to see; old records have neither.
const AS_READ: &str = "as-read";

pub struct OutputFolder {
    pub path: PathBuf,
    force: bool,
    inputs: Vec<PathBuf>,
}

impl OutputFolder {
    pub fn create(path: &Path, force: bool, inputs: &[PathBuf]) -> Result<OutputFolder> {
        fs::create_dir_all(path).with_context(|| format!("the folder {} cannot be made", path.display()))?;
        sweep(path);
        let inputs = inputs.iter().filter_map(|input| canonical(input).ok()).collect();
        Ok(OutputFolder { path: path.to_path_buf(), force, inputs })
    }

    pub fn draft(&self) -> Result<Draft> {
        Draft::beside(&self.path).with_context(|| format!("the folder {} cannot be written to", self.path.display()))
    }

    /// Refuses now, before long work, if `name` is there and could not be replaced.
    pub fn check_early(&self, name: &str) -> Result<()> {
        self.check(Path::new(name), &self.recorded(name))
    }

    /// `saved` is the name of the document's saved form, whose corrections the output `name` may have been made from.
    pub fn check_no_corrections_lost(&self, name: &str, saved: &str) -> Result<()> {
        let mut entries = top_entries(&self.recorded(name)).into_iter().map(|entry| self.path.join(entry));
        let Some(target) = entries.find(|target| target.exists()).filter(|_| !self.force) else { return Ok(()) };
        let (saved_path, saved_record) = (self.path.join(saved), self.recorded(saved));
        let is_edited =
            !saved_record.is_empty() && saved_path.exists() && !self.is_untouched(saved.as_ref(), &saved_record);
        let cause = if self.is_from_corrections(name) {
            "was made from a corrected document, or from one that may be".to_string()
        } else if is_edited || self.holds_corrections(saved.as_ref(), &saved_record) {
            format!("may have been made from the corrections in {saved}")
        } else {
            return Ok(());
        };
        let hint = "convert that document, replace it with --force, or choose another folder with --out";
        bail!(Diagnostic::hinted(format!("{} {cause}", target.display()), hint).in_file(&target))
    }

    fn is_from_corrections(&self, name: &str) -> bool {
        self.record_says(name, CORRECTED)
    }

    fn record_says(&self, name: &str, word: &str) -> bool {
        fs::read_to_string(self.record_path(name)).is_ok_and(|text| text.lines().any(|line| line == word))
    }

    /// Moves what `draft` holds into place, and takes away what the last run under `name` left over.
    pub fn publish(&self, name: &str, draft: &Path, is_corrected: bool) -> Result<Vec<PathBuf>> {
        let (recorded, fresh) = (self.recorded(name), hashes(draft, Path::new(""))?);
        let entries = top_entries(&fresh);
        for entry in &entries {
            self.check(entry, &recorded)?;
        }
        let is_stale = |entry: &PathBuf| {
            let is_volume = self.path.join(entry).is_file();
            !entries.contains(entry) && (is_volume || self.is_untouched(entry, &recorded)) && !self.holds_input(entry)
        };
        let stale: Vec<PathBuf> = top_entries(&recorded).into_iter().filter(is_stale).collect();
        // An edited volume is neither lost nor left among those of another edition.
        stale.iter().try_for_each(|entry| self.check(entry, &recorded))?;

        let added = self.copy_added_files(&entries, &recorded, draft)?;
        for path in fresh.iter().map(|(path, _)| path).chain(&added) {
            fs::File::options().append(true).open(draft.join(path))?.sync_all()?;
        }
        let bin = self.draft()?;
        let record = |hashes: &Hashes, word: Option<&str>| {
            let lines = hashes.iter().map(|(path, hash)| format!("{hash} {}\n", with_slashes(path)));
            let lines: String = lines.chain(word.map(|word| format!("{word}\n"))).collect();
            bin.put(&self.record_path(name), lines.as_bytes())
        };
        // Wherever the program is stopped, both the old files and the new are known as its own.
        record(&(&recorded | &fresh), (is_corrected || self.is_from_corrections(name)).then_some(CORRECTED))?;
        replace_together(&self.path, &stale, draft, &entries, bin.path())?;
        record(&fresh, Some(if is_corrected { CORRECTED } else { AS_READ }))?;
        Ok(entries.iter().map(|entry| self.path.join(entry)).collect())
    }

    /// What someone has put into a folder that is being replaced goes into the new one too. Returns its paths.
    fn copy_added_files(&self, entries: &[PathBuf], recorded: &Hashes, draft: &Path) -> io::Result<Vec<PathBuf>> {
        let mut added = Vec::new();
        for entry in entries.iter().filter(|entry| self.path.join(entry).is_dir()) {
            for (path, hash) in hashes(&self.path, entry)?.difference(recorded) {
                let was_ours = recorded.iter().any(|(known, _)| known == path);
                if sha256(&draft.join(path)).is_ok_and(|new| was_ours || new == *hash) {
                    continue;
                }
                let mut kept = path.clone();
                while draft.join(&kept).exists() {
                    kept.add_extension("old");
                }
                fs::create_dir_all(draft.join(&kept).with_file_name(""))?;
                io::copy(&mut fs::File::open(self.path.join(path))?, &mut fs::File::create(draft.join(&kept))?)?;
                added.push(kept);
            }
        }
        Ok(added)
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
        canonical(&self.path.join(entry)).is_ok_and(|target| self.inputs.iter().any(|input| input.starts_with(&target)))
    }

    fn is_untouched(&self, entry: &Path, recorded: &Hashes) -> bool {
        hashes(&self.path, entry).is_ok_and(|now| now.is_subset(recorded))
    }

    fn holds_corrections(&self, entry: &Path, recorded: &Hashes) -> bool {
        let path = self.path.join(entry);
        let is_untouched = || self.is_untouched(entry, recorded);
        if self.record_says(&entry.to_string_lossy(), AS_READ) && !store::has_changes(&path) && is_untouched() {
            return false;
        }
        let is_saved = || entry.extension().is_some_and(|ending| ending == "xml") && store::load(&path).is_ok();
        if recorded.iter().any(|(known, _)| known == entry) && !is_untouched() && is_saved() {
            return true;
        }
        store::holds_corrections(&path) && !(is_untouched() && store::is_as_typed(&path))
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
        } else if is_in_use(&target) {
            refuse("is open in another program", "close it there, or ")
        } else if self.holds_corrections(entry, recorded) {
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

/// Whether a saved document is known to be just as mathlift read it. One may be corrected in any editor.
pub fn is_as_read(saved: &Path) -> bool {
    let folder = OutputFolder { path: saved.with_file_name(""), force: false, inputs: Vec::new() };
    let name = saved.file_name().unwrap_or_default().to_string_lossy();
    !folder.is_from_corrections(&name) && folder.is_untouched(name.as_ref().as_ref(), &folder.recorded(&name))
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
