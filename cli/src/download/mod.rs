//! Fetches Piper voices from Hugging Face. Nothing is used unless its hash is right.

mod hub;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use mathlift_files::hexadecimal;
use mathlift_pipeline::{DEFAULT_VOICE, Diagnostic, Progress, VoiceStore};
use md5::Md5;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::report;
use hub::{MEGABYTE, REPOSITORY, Transfer};

/// The tag that the default voice's hashes are of.
const DEFAULT_REVISION: &str = "v1.0.0";
/// New voices appear here. A mirror may hold nothing else, so it is tried where a revision is refused.
const BRANCH: &str = "main";
const DEFAULT_FOLDER: &str = "en/en_US/ljspeech/medium";
const DEFAULT_FILES: [(&str, u64, &str); 2] = [
    ("onnx.json", 4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ("onnx", 63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
];

/// The repository's list of voices, with the size and MD5 hash of each file.
const CATALOGUE: &str = "voices.json";

/// The user's cache folder, which is filled on demand.
pub struct VoiceCache;

impl VoiceStore for VoiceCache {
    fn model(&self, name: &str, progress: &dyn Progress) -> Result<PathBuf, Diagnostic> {
        Ok(voice(name, &cache()?.join("voices"), progress)?)
    }

    fn speech_folder(&self) -> Result<PathBuf, Diagnostic> {
        Ok(cache()?.join("speech"))
    }
}

fn cache() -> Result<PathBuf, Diagnostic> {
    let chosen = std::env::var_os("MATHLIFT_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(dirs::cache_dir()?.join("mathlift")))
        .ok_or_else(|| Diagnostic::hinted("there is no folder for voices", "set MATHLIFT_CACHE to one"))
}

struct RemoteFile {
    /// In the repository.
    path: String,
    /// The one that its hash is of, if that is known.
    revision: Option<String>,
    size: u64,
    /// SHA-256 or MD5, in hexadecimal.
    hash: String,
}

impl RemoteFile {
    fn matches(&self, bytes: &[u8]) -> bool {
        let digest = if self.hash.len() == 64 { Sha256::digest(bytes).to_vec() } else { Md5::digest(bytes).to_vec() };
        hexadecimal(&digest) == self.hash
    }
}

/// The path of the voice's model in `folder`, with its settings beside it. A damaged copy is fetched again.
fn voice(name: &str, folder: &Path, progress: &dyn Progress) -> Result<PathBuf> {
    let way_out = |error: anyhow::Error| {
        anyhow!(Diagnostic::hinted(
            format!("the voice {name} could not be downloaded from {}: {error:#}", hub::address()),
            "try again when online, give a Piper .onnx file with --voice PATH, use --voice espeak:en, \
             or leave out the audio with --no-audio"
        ))
    };
    let model = folder.join(format!("{name}.onnx"));
    let targets = [model.with_added_extension("json"), model.clone()];
    let is_kept = |(file, target): &(&RemoteFile, &PathBuf)| fs::read(target).is_ok_and(|bytes| file.matches(&bytes));
    let known = known_files(name, folder);
    if known.as_ref().is_some_and(|files| files.iter().zip(&targets).all(|pair| is_kept(&pair))) {
        return Ok(model);
    }
    let files = match known {
        Some(files) if name == DEFAULT_VOICE => files,
        // The list that was kept may be of an older revision than the files now are.
        _ => {
            let (catalogue, commit) = fresh_catalogue(folder).map_err(way_out)?;
            listed_files(name, &catalogue, commit).ok_or_else(|| {
                let hint = format!("the voices are listed at huggingface.co/{REPOSITORY}");
                Diagnostic::hinted(format!("{name} is neither a file nor a Piper voice"), hint)
            })?
        }
    };
    for (file, target) in files.iter().zip(&targets).filter(|pair| !is_kept(pair)) {
        let (is_model, megabytes) = (*target == model, file.size.div_ceil(MEGABYTE));
        if is_model {
            report::warn(format!("Downloading the voice {name}, {megabytes} MB, to {}", folder.display()));
            progress.start("Downloading megabytes of the voice", megabytes);
        }
        let part = target.with_added_extension("part");
        keep(&checked(file, &part, if is_model { progress } else { &() }).map_err(way_out)?, target)?;
    }
    Ok(model)
}

/// Goes on from what an earlier run left in `part`. If that spoils the whole, it starts again.
fn checked(file: &RemoteFile, part: &Path, progress: &dyn Progress) -> Result<Vec<u8>> {
    let mut start = fs::read(part).ok().filter(|bytes| (bytes.len() as u64) < file.size).unwrap_or_default();
    let revisions: Vec<String> = file.revision.iter().cloned().chain([BRANCH.into()]).collect();
    loop {
        let is_resumed = !start.is_empty();
        let transfer = Transfer::new(std::mem::take(&mut start), Some(part), progress);
        let (bytes, _) = transfer.finish(&revisions, &file.path)?;
        let _ = fs::remove_file(part);
        if file.matches(&bytes) {
            return Ok(bytes);
        }
        ensure!(is_resumed, "what arrived is damaged, as its hash is wrong");
    }
}

/// The settings and the model, as far as they can be told with no network.
fn known_files(name: &str, folder: &Path) -> Option<[RemoteFile; 2]> {
    if name != DEFAULT_VOICE {
        return listed_files(name, &serde_json::from_slice(&fs::read(folder.join(CATALOGUE)).ok()?).ok()?, None);
    }
    Some(DEFAULT_FILES.map(|(ending, size, hash)| RemoteFile {
        path: format!("{DEFAULT_FOLDER}/{name}.{ending}"),
        revision: Some(DEFAULT_REVISION.into()),
        size,
        hash: hash.into(),
    }))
}

fn listed_files(name: &str, catalogue: &Value, commit: Option<String>) -> Option<[RemoteFile; 2]> {
    let file = |ending: &str| {
        let (path, facts) = catalogue[name]["files"].as_object()?.iter().find(|(path, _)| path.ends_with(ending))?;
        Some(RemoteFile {
            path: path.clone(),
            revision: commit.clone(),
            size: facts["size_bytes"].as_u64()?,
            hash: facts["md5_digest"].as_str()?.into(),
        })
    };
    Some([file(".onnx.json")?, file(".onnx")?])
}

/// With the commit that it is of.
fn fresh_catalogue(folder: &Path) -> Result<(Value, Option<String>)> {
    let (bytes, commit) = Transfer::new(Vec::new(), None, &()).finish(&[BRANCH.into()], CATALOGUE)?;
    let catalogue = serde_json::from_slice(&bytes).context("the list of voices is damaged")?;
    keep(&bytes, &folder.join(CATALOGUE))?;
    Ok((catalogue, commit))
}

fn keep(bytes: &[u8], target: &Path) -> Result<()> {
    let folder = target.parent().unwrap_or(target);
    let write = || {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(target).map(drop).map_err(|refusal| refusal.error)
    };
    write().map_err(|error| {
        let cause = format!("the voice cannot be kept in {}: {error}", folder.display());
        anyhow!(Diagnostic::hinted(cause, "make room there, or set MATHLIFT_CACHE to another folder"))
    })
}
