//! Files that are dropped on the start page together, and the documents that they make.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mathlift_files::{Draft, canonical, sweep};
use mathlift_pipeline::{Diagnostic, Kind, is_single_image, natural_order};
use sanitize_filename::is_sanitized;
use serde::Deserialize;

/// In bytes. A scanned book of a thousand pages is smaller.
pub const LARGEST_FILE: u64 = 500 << 20;
/// In a document's folder: what it was read from.
pub const SOURCES: &str = "source";

/// What the person says of the files.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sorting {
    /// Several pictures are the pages of one document.
    #[serde(default)]
    joins: bool,
    #[serde(default)]
    is_formula: bool,
    #[serde(default)]
    password: String,
}

impl Sorting {
    pub fn password(&self) -> Option<String> {
        Some(self.password.clone()).filter(|password| !password.is_empty())
    }

    /// Those that the command line has not `given`.
    pub fn arguments(&self, given: &[OsString]) -> Vec<OsString> {
        let password = self.password().map(|password| format!("--password={password}"));
        let name = |option: &str| option.split('=').next().map(String::from);
        let all = self.is_formula.then(|| "--formula".to_string()).into_iter().chain(password);
        all.filter(|own| given.iter().all(|other| name(&other.to_string_lossy()) != name(own)))
            .map(OsString::from)
            .collect()
    }
}

pub struct Shelved {
    pub saved: PathBuf,
    pub inputs: Vec<PathBuf>,
}

pub struct Tray {
    draft: Draft,
    shelf: PathBuf,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Tray {
    pub fn on(shelf: &Path) -> Result<Tray> {
        sweep(shelf);
        let draft =
            Draft::beside(shelf).with_context(|| format!("the folder {} cannot be written to", shelf.display()))?;
        Ok(Tray { draft, shelf: canonical(shelf)? })
    }

    /// `length` is what the browser says that it will send.
    pub fn take(&self, name: &str, length: Option<usize>, content: impl Read) -> Result<()> {
        let cause = format!("{name} is larger than {} MB", LARGEST_FILE >> 20);
        let too_large = Diagnostic::hinted(cause, "divide it, or give it to mathlift review on the command line");
        ensure!(length.is_none_or(|length| length as u64 <= LARGEST_FILE), too_large);
        let is_plain = |own: char| !own.is_control() && !"/\\:*?\"<>|".contains(own);
        let plain: String = name.chars().map(|own| if is_plain(own) { own } else { '_' }).collect();
        let plain = plain.trim_matches(['.', ' ']);
        // Windows keeps such names as con.pdf for its devices.
        let path = self.draft.path().join(if is_sanitized(plain) { plain.into() } else { format!("_{plain}") });
        let mut file = File::create_new(&path).with_context(|| format!("{name} cannot be kept, or was given twice"))?;
        let copy = || {
            let copied = io::copy(&mut content.take(LARGEST_FILE + 1), &mut file)?;
            ensure!(copied <= LARGEST_FILE, too_large);
            ensure!(length.is_none_or(|length| length as u64 == copied), "{name} did not arrive whole");
            Ok(())
        };
        let result = copy();
        drop(file);
        result.inspect_err(|_| drop(fs::remove_file(&path)))
    }

    /// Gives each document a folder on the shelf. Also returns a line for each file that is left out.
    pub fn sort(&self, how: &Sorting) -> Result<(Vec<Shelved>, Vec<String>)> {
        let mut paths = fs::read_dir(self.draft.path())?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort_by(|a, b| natural_order(a, b));
        let (mut typed, mut scans, mut others) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_saved = false;
        for path in paths {
            match Kind::of(&path) {
                Ok(Kind::Pdf | Kind::Images(_) | Kind::Ink) => scans.push(path),
                Ok(kind) => {
                    has_saved |= matches!(kind, Kind::Xml);
                    typed.push(path);
                }
                Err(cause) => others.push((format!("{} cannot be read: {cause:#}", name_of(&path)), path)),
            }
        }
        // Pictures that come with a typed document are its figures, and scans that come with a saved one are its print.
        let is_companion = |path: &PathBuf| has_saved || (!typed.is_empty() && is_single_image(path));
        let (mut companions, scans): (Vec<_>, Vec<_>) = scans.into_iter().partition(is_companion);
        let is_changes = |path: &Path| has_saved && path.extension().is_some_and(|ending| ending == "changes");
        let refusals = others.iter().filter(|(_, path)| !is_changes(path)).map(|(line, _)| line.clone()).collect();
        companions.extend(others.into_iter().map(|(_, path)| path));
        let (pages, whole): (Vec<_>, Vec<_>) = scans.into_iter().partition(|path| how.joins && is_single_image(path));
        let mut documents = Vec::new();
        for path in typed {
            documents.push(self.shelve(&[path], &companions)?);
        }
        for files in whole.chunks(1).chain((!pages.is_empty()).then_some(&pages[..])) {
            documents.push(self.shelve(files, &[])?);
        }
        Ok((documents, refusals))
    }

    fn shelve(&self, files: &[PathBuf], companions: &[PathBuf]) -> Result<Shelved> {
        let stem = files[0].file_stem().unwrap_or_default().to_string_lossy();
        let mut folder = self.shelf.join(&*stem);
        let mut number = 1;
        loop {
            number += 1;
            match fs::create_dir(&folder) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    folder = self.shelf.join(format!("{stem} {number}"))
                }
                other => break other?,
            }
        }
        let sources = folder.join(SOURCES);
        fs::create_dir(&sources)?;
        let inputs: Vec<PathBuf> = files.iter().map(|file| sources.join(name_of(file))).collect();
        files.iter().zip(&inputs).try_for_each(|(from, to)| fs::rename(from, to))?;
        companions.iter().try_for_each(|file| fs::copy(file, sources.join(name_of(file))).map(drop))?;
        Ok(Shelved { saved: folder.join(format!("{stem}.xml")), inputs })
    }
}
