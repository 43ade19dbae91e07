//! Finds the documents in a tree of folders, and gives each a name of its own.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use mathlift_files::{sha256, sha256_of, with_slashes};
use mathlift_pipeline::{Diagnostic, Kind, holds_pages, is_single_image, natural_order};
use walkdir::{DirEntry, WalkDir};

/// The stem of the report, which no document may take.
pub const REPORT: &str = "mathlift-report";

pub struct Survey {
    pub works: Vec<Work>,
    /// Files of kinds that are not converted.
    pub passed_over: Vec<String>,
    pub faults: Vec<Diagnostic>,
}

/// One document.
pub struct Work {
    /// Its path in the tree. That of a book of images is its folder's, and ends in a slash.
    pub name: String,
    pub files: Vec<PathBuf>,
    /// From the root of either tree.
    pub folder: PathBuf,
    pub stem: String,
    /// Its stem if no other file has the same.
    pub short_stem: String,
    pub bytes: u64,
    /// Of the files' names, lengths and dates.
    pub stamp: String,
}

impl Work {
    /// The same on every machine, and whatever else the tree holds.
    pub fn key(&self) -> u64 {
        u64::from_str_radix(&sha256_of(format!("{}\n{}", self.name, self.stem).as_bytes())[..16], 16)
            .unwrap_or_default()
    }

    pub fn hash(&self) -> io::Result<String> {
        let hashes = self.files.iter().map(|file| Ok(file_name(file) + &sha256(file)?));
        Ok(sha256_of(hashes.collect::<io::Result<String>>()?.as_bytes()))
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[derive(Default)]
struct FolderFiles {
    images: Vec<PathBuf>,
    others: Vec<PathBuf>,
}

pub fn survey(root: &Path, output: &Path, joins_images: bool, takes_typed: bool) -> Survey {
    let mut survey = Survey { works: Vec::new(), passed_over: Vec::new(), faults: Vec::new() };
    let mut folders: BTreeMap<PathBuf, FolderFiles> = BTreeMap::new();
    let inside = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_path_buf();
    let is_wanted =
        |entry: &DirEntry| entry.depth() == 0 || !(file_name(entry.path()).starts_with('.') || entry.path() == output);
    let walk = WalkDir::new(root).follow_links(true).sort_by(|a, b| natural_order(a.path(), b.path()));
    for entry in walk.into_iter().filter_entry(is_wanted) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            Err(error) => {
                let cause =
                    error.io_error().map_or("it is a link to a folder that holds it".to_string(), io::Error::to_string);
                let place = with_slashes(&inside(error.path().unwrap_or(root)));
                survey
                    .faults
                    .push(Diagnostic::new(format!("Cannot look into {place}: {cause}")).in_file(place.as_ref()));
                continue;
            }
        };
        let is_typed = || matches!(Kind::of(&path), Ok(Kind::Typed(_) | Kind::Office(_) | Kind::Braille));
        if !(holds_pages(&path) || (takes_typed && is_typed())) {
            survey.passed_over.push(with_slashes(&inside(&path)));
            continue;
        }
        let found = folders.entry(inside(&path).with_file_name("")).or_default();
        if joins_images && is_single_image(&path) { &mut found.images } else { &mut found.others }.push(path);
    }
    for (folder, found) in folders {
        survey.works.extend(works(root, &folder.components().collect::<PathBuf>(), found));
    }
    survey
}

fn works(root: &Path, folder: &Path, mut found: FolderFiles) -> Vec<Work> {
    if found.images.len() == 1 {
        found.others.append(&mut found.images);
    }
    // Each has a stem, and a longer one for when another has the same.
    let file = |path: PathBuf| {
        let stems = [path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), file_name(&path)];
        (with_slashes(&folder.join(file_name(&path))), stems, vec![path])
    };
    let title = file_name(&root.join(folder));
    let book = (
        with_slashes(if folder == "" { ".".as_ref() } else { folder }) + "/",
        [title.clone(), format!("{title}.pages")],
        found.images,
    );
    let named: Vec<_> =
        found.others.into_iter().map(file).chain(Some(book).filter(|(.., images)| !images.is_empty())).collect();

    // Some disks do not tell case apart.
    let mut uses = HashMap::from([(REPORT.to_string(), 1)]);
    named.iter().for_each(|(_, [stem, _], _)| *uses.entry(stem.to_lowercase()).or_default() += 1);
    let mut taken = HashSet::new();
    let work = |(name, [short, long], files): (String, [String; 2], Vec<PathBuf>)| {
        let mut stem = if uses[&short.to_lowercase()] == 1 { short.clone() } else { long };
        while !taken.insert(stem.to_lowercase()) {
            stem.push('+');
        }
        let facts: Vec<_> = files
            .iter()
            .map(|file| (file_name(file), file.metadata().ok().map(|found| (found.len(), found.modified().ok()))))
            .collect();
        let bytes = facts.iter().filter_map(|(_, found)| Some(found.as_ref()?.0)).sum();
        Work {
            name,
            files,
            folder: folder.to_path_buf(),
            stem,
            short_stem: short,
            bytes,
            stamp: sha256_of(format!("{facts:?}").as_bytes()),
        }
    };
    named.into_iter().map(work).collect()
}
