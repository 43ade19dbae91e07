//! Keeps a saved document on disk while it is corrected.
//!
//! Writing a whole book for each change would be slow, so changes are added to `NAME.xml.changes`, a line of JSON
//! each, and folded into the document at a quiet moment. Whatever loads the document applies them.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use mathlift_document::xml::{self, LoadError};
use mathlift_document::{Diagnostic, Document, Source, import};
use mathlift_files::{RECORDS, canonical, folder_of, lock_file, sha256_of, write_whole};
use serde::{Deserialize, Serialize};

use crate::facts;
use crate::step::{Step, StoredStep};

/// Of the file of changes. Each but the first says so in a line of its own, such as `{"version":2}`.
const VERSION: u64 = 2;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    Version(u64),
    /// The changes after it apply to the file with this hash.
    Base(String),
    Change(Vec<StoredStep>),
}

fn changes_path(path: &Path) -> PathBuf {
    canonical(path).unwrap_or(path.into()).with_added_extension("changes")
}

/// Windows lets no file be cut through a handle that appends.
fn cut_changes(path: &Path, length: u64) -> std::io::Result<()> {
    File::options().write(true).open(changes_path(path))?.set_len(length)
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

fn parse(line: &[u8]) -> Result<Line> {
    match serde_json::from_slice(line)? {
        Line::Version(version) if version > VERSION => {
            let cause = format!("they are in version {version} of the format, and this mathlift reads up to {VERSION}");
            bail!(Diagnostic::hinted(cause, "update mathlift"))
        }
        line => Ok(line),
    }
}

/// A saved document that no longer loads counts too: someone is in the middle of correcting it.
pub fn holds_corrections(path: &Path) -> bool {
    let text = path.extension().filter(|extension| *extension == "xml").and_then(|_| fs::read_to_string(path).ok());
    has_changes(path)
        || text.is_some_and(|text| {
            xml::load(&text).map_or(text.contains(xml::NAMESPACE), |document| document.holds_corrections())
        })
}

/// Whether it was read from a typed file and not reviewed since. Its descriptions and notes may then be that file's.
pub fn is_as_typed(path: &Path) -> bool {
    !has_changes(path) && load(path).is_ok_and(|document| !document.has_print() && !document.is_corrected)
}

fn load_with_hash(path: &Path) -> Result<(Document, String)> {
    let changes_path = changes_path(path);
    let changes = match fs::read(&changes_path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Vec::new(),
        other => other?,
    };
    let bytes = fs::read(path)?;
    let hash = sha256_of(&bytes);
    let mut document =
        xml::load(&import::decoded(&bytes).context("a saved document must be in UTF-8")?).map_err(|error| {
            let located = Diagnostic::new(error.to_string()).in_file(path);
            match error {
                LoadError::Invalid { line, .. } => located.on_line(line),
                LoadError::Malformed(cause) => located.on_line(cause.pos().row),
                _ => located,
            }
        })?;
    let mut replay = || {
        // A last line without its end was cut short, and nobody was told that it was saved.
        let whole = changes.split_inclusive(|byte| *byte == b'\n').filter(|line| line.ends_with(b"\n"));
        let lines = whole.map(parse).collect::<Result<Vec<Line>>>()?;
        let start = lines.iter().rposition(|line| matches!(line, Line::Base(base) if *base == hash));
        ensure!(
            start.is_some() || lines.is_empty(),
            Diagnostic::hinted("the document has been edited since", "undo that, or delete the changes")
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
    // A language's name would be taken for the tag of some other language.
    document.facts.language = document.facts.language.map(|own| facts::language_tag(&own).unwrap_or(own));
    Ok((document, hash))
}

pub struct Store {
    pub path: PathBuf,
    hash: String,
    stamp: Option<(u64, SystemTime)>,
    changes: Option<File>,
    /// Whether the open file of changes has been told our version.
    has_version: bool,
    _lock: File,
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    path.metadata().ok().and_then(|found| Some((found.len(), found.modified().ok()?)))
}

impl Store {
    pub fn open(path: &Path) -> Result<(Store, Document)> {
        let path = canonical(path)?;
        let lock = lock_file(&folder_of(&path), &lock_name(&path)).context("its folder cannot be written to")?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(Diagnostic::hinted("it is open in another mathlift review", "use that one, or end it"));
        }
        let mut store =
            Store { path, hash: String::new(), stamp: None, changes: None, has_version: false, _lock: lock };
        let document = store.reload()?;
        if has_changes(&store.path) {
            // The last review was killed.
            let mut whole = fs::read(changes_path(&store.path))?;
            whole.truncate(whole.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1));
            cut_changes(&store.path, whole.len() as u64)?;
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
            write_whole(&path, base.as_bytes())?;
            self.changes = Some(File::options().append(true).open(path)?);
        }
        if !self.has_version {
            self.add(&Line::Version(VERSION))?;
            self.has_version = true;
        }
        self.add(&Line::Change(steps.iter().map(Step::stored).collect()))
    }

    fn add(&mut self, line: &Line) -> Result<()> {
        let file = self.changes.as_mut().context("no file of changes is open")?;
        let length = file.metadata()?.len();
        let written = file.write_all((serde_json::to_string(line)? + "\n").as_bytes()).and_then(|()| file.sync_all());
        Ok(written.inspect_err(|_| drop(cut_changes(&self.path, length)))?)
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
            other.iter().try_for_each(|path| write_whole(path, &bytes))?;
        }
        let saved = xml::save(document);
        let hash = sha256_of(saved.as_bytes());
        self.add(&Line::Base(hash.clone()))?;
        write_whole(&self.path, saved.as_bytes())?;
        (self.hash, self.stamp, self.changes, self.has_version) = (hash, stamp(&self.path), None, false);
        fs::remove_file(changes_path(&self.path))?;
        Ok(other)
    }
}

/// The files that a saved document was read from. Where they stand before its body, that is not loaded.
pub fn sources(path: &Path) -> Result<Vec<Source>> {
    let text = fs::read_to_string(path).unwrap_or_default();
    let head = text.split_once("<body>").and_then(|(head, _)| xml::load(&format!("{head}<body/></document>")).ok());
    Ok(head.filter(|head| !head.sources.is_empty()).map_or_else(|| load(path), Ok)?.sources)
}
