//! Keeps a saved document on disk while it is corrected.
//!
//! Writing a whole book for each change would be slow, so changes are added to `NAME.xml.changes`, a line of JSON
//! each, and folded into the document at a quiet moment. Whatever loads the document applies them.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use mathlift_document::{Block, Document, Facts, import, xml};
use serde::{Deserialize, Serialize};

use crate::draft::{self, RECORDS, folder_of};
use crate::sources::sha256_of;

#[derive(Clone)]
pub enum Step {
    /// Among the outermost blocks.
    Splice {
        at: usize,
        remove: usize,
        blocks: Vec<Block>,
    },
    Facts(Facts),
    PageNumber(usize, Option<String>),
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    /// The changes after it apply to the file with this hash.
    Base(String),
    Change(Vec<StoredStep>),
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum StoredStep {
    Splice { at: usize, remove: usize, xml: String },
    Facts(String),
    PageNumber(usize, Option<String>),
}

impl Step {
    /// Returns the step that undoes it.
    pub fn apply(self, document: &mut Document) -> Result<Step> {
        document.is_corrected = true;
        Ok(match self {
            Step::Splice { at, remove, blocks } => {
                ensure!(at.saturating_add(remove) <= document.blocks.len(), "a change lies past the end");
                Step::Splice {
                    at,
                    remove: blocks.len(),
                    blocks: document.blocks.splice(at..at + remove, blocks).collect(),
                }
            }
            Step::Facts(facts) => Step::Facts(std::mem::replace(&mut document.facts, facts)),
            Step::PageNumber(page, number) => {
                let record = document.pages.get_mut(page).context("there is no such page")?;
                Step::PageNumber(page, std::mem::replace(&mut record.number, number))
            }
        })
    }

    /// As it will be when it is loaded, which also shows that it can be.
    pub fn reloaded(&self, pages: usize) -> Result<Step> {
        self.stored().loaded(pages)
    }

    fn stored(&self) -> StoredStep {
        match self.clone() {
            Step::Splice { at, remove, blocks } => {
                StoredStep::Splice { at, remove, xml: xml::save(&Document { blocks, ..Document::default() }) }
            }
            Step::Facts(facts) => StoredStep::Facts(xml::save(&Document { facts, ..Document::default() })),
            Step::PageNumber(page, number) => StoredStep::PageNumber(page, number),
        }
    }
}

impl StoredStep {
    fn loaded(self, pages: usize) -> Result<Step> {
        Ok(match self {
            StoredStep::Splice { at, remove, xml } => {
                Step::Splice { at, remove, blocks: xml::load_part(&xml, pages)?.blocks }
            }
            StoredStep::Facts(xml) => Step::Facts(xml::load(&xml)?.facts),
            StoredStep::PageNumber(page, number) => Step::PageNumber(page, number),
        })
    }
}

fn changes_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into()).with_added_extension("changes")
}

pub fn has_changes(path: &Path) -> bool {
    changes_path(path).exists()
}

fn lock_name(path: &Path) -> String {
    format!("{}.review", path.file_name().unwrap_or_default().display())
}

pub fn is_in_review(path: &Path) -> bool {
    let lock = File::open(folder_of(path).join(RECORDS).join(lock_name(path) + ".lock"));
    lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

pub fn load(path: &Path) -> Result<Document> {
    // A review may fold its changes in between our reading them and the document.
    let (document, _) =
        load_with_hash(path).or_else(|error| if is_in_review(path) { load_with_hash(path) } else { Err(error) })?;
    Ok(document)
}

fn load_with_hash(path: &Path) -> Result<(Document, String)> {
    let changes_path = changes_path(path);
    let changes = match fs::read(&changes_path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
        other => other?,
    };
    let bytes = fs::read(path)?;
    let hash = sha256_of(&bytes);
    let mut document = xml::load(&import::decoded(&bytes).context("a saved document must be in UTF-8")?)?;
    let mut replay = || {
        // A last line without its end was cut short, and nobody was told that it was saved.
        let whole = changes.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n"));
        let lines = whole.map(serde_json::from_slice).collect::<Result<Vec<Line>, _>>()?;
        let start = lines.iter().rposition(|line| matches!(line, Line::Base(base) if *base == hash));
        ensure!(
            start.is_some() || lines.is_empty(),
            "the document has been edited since; undo that, or delete the changes"
        );
        for line in lines.into_iter().skip(start.unwrap_or(0)) {
            let Line::Change(steps) = line else { continue };
            for step in steps {
                step.loaded(document.pages.len())?.apply(&mut document)?;
            }
        }
        Ok(())
    };
    replay().with_context(|| format!("the corrections in {} cannot be applied", changes_path.display()))?;
    Ok((document, hash))
}

pub struct Store {
    pub path: PathBuf,
    hash: String,
    stamp: Option<(u64, SystemTime)>,
    changes: Option<File>,
    _lock: File,
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    path.metadata().ok().and_then(|found| Some((found.len(), found.modified().ok()?)))
}

impl Store {
    pub fn open(path: &Path) -> Result<(Store, Document)> {
        let path = path.canonicalize()?;
        let lock = draft::lock_file(&folder_of(&path), &lock_name(&path)).context("its folder cannot be written to")?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("it is open in another mathlift review; use that one, or end it");
        }
        let mut store = Store { path, hash: String::new(), stamp: None, changes: None, _lock: lock };
        let document = store.reload()?;
        if has_changes(&store.path) {
            // The last review was killed.
            let mut whole = fs::read(changes_path(&store.path))?;
            whole.truncate(whole.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1));
            File::options().write(true).open(changes_path(&store.path))?.set_len(whole.len() as u64)?;
            store.changes = Some(File::options().append(true).open(changes_path(&store.path))?);
            if whole.is_empty() {
                store.add(&Line::Base(store.hash.clone()))?;
            }
        }
        Ok((store, document))
    }

    pub fn reload(&mut self) -> Result<Document> {
        let stamp = stamp(&self.path);
        let (document, hash) = load_with_hash(&self.path)?;
        (self.stamp, self.hash) = (stamp, hash);
        Ok(document)
    }

    pub fn has_changes(&self) -> bool {
        self.changes.is_some()
    }

    pub fn was_edited_elsewhere(&self) -> bool {
        stamp(&self.path).is_some_and(|now| Some(now) != self.stamp)
    }

    /// They are on disk when this returns.
    pub fn record(&mut self, steps: &[Step]) -> Result<()> {
        if self.changes.is_none() {
            let (path, base) =
                (changes_path(&self.path), serde_json::to_string(&Line::Base(self.hash.clone()))? + "\n");
            draft::write_whole(&path, base.as_bytes())?;
            self.changes = Some(File::options().append(true).open(path)?);
        }
        self.add(&Line::Change(steps.iter().map(Step::stored).collect()))
    }

    fn add(&mut self, line: &Line) -> Result<()> {
        let file = self.changes.as_mut().context("no file of changes is open")?;
        let length = file.metadata()?.len();
        let written = file.write_all((serde_json::to_string(line)? + "\n").as_bytes()).and_then(|()| file.sync_all());
        Ok(written.inspect_err(|_| drop(file.set_len(length)))?)
    }

    /// Writes the whole document. Returns where an edit that was made elsewhere meanwhile has been put.
    pub fn fold_in(&mut self, document: &Document) -> Result<Option<PathBuf>> {
        if !self.has_changes() {
            return Ok(None);
        }
        let mut other = None;
        if self.was_edited_elsewhere() {
            let bytes = fs::read(&self.path)?;
            let hash = sha256_of(&bytes);
            other = (hash != self.hash).then(|| self.path.with_extension(format!("edited-{}.xml", &hash[..8])));
            other.iter().try_for_each(|path| draft::write_whole(path, &bytes))?;
        }
        let saved = xml::save(document);
        let hash = sha256_of(saved.as_bytes());
        self.add(&Line::Base(hash.clone()))?;
        draft::write_whole(&self.path, saved.as_bytes())?;
        (self.hash, self.stamp, self.changes) = (hash, stamp(&self.path), None);
        fs::remove_file(changes_path(&self.path))?;
        Ok(other)
    }
}
