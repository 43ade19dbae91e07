//! Fetches Piper voices from Hugging Face. Nothing is used, or kept, unless its hash is right.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use mathlift_files::hexadecimal;
use mathlift_pipeline::{DEFAULT_VOICE, Diagnostic, Progress, VoiceStore};
use md5::Md5;
use serde_json::Value;
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::report;

const DEFAULT_FOLDER: &str = "en/en_US/ljspeech/medium";
const DEFAULT_FILES: [(&str, u64, &str); 2] = [
    ("onnx.json", 4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
    ("onnx", 63_531_379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
];

const REPOSITORY: &str = "rhasspy/piper-voices";
/// The repository's list of voices, with the size and MD5 hash of each file.
const CATALOGUE: &str = "voices.json";
const MEGABYTE: u64 = 1_000_000;
/// A download is held in memory until it is checked. The largest voices are about a third of this.
const LARGEST_FILE: u64 = 400 * MEGABYTE;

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
            format!("the voice {name} could not be downloaded from {}: {error:#}", hub()),
            "try again when online, give a Piper .onnx file with --voice PATH, use --voice espeak:en, \
             or leave out the audio with --no-audio"
        ))
    };
    let files = match name {
        DEFAULT_VOICE => DEFAULT_FILES.map(|(ending, size, hash)| RemoteFile {
            path: format!("{DEFAULT_FOLDER}/{name}.{ending}"),
            size,
            hash: hash.into(),
        }),
        _ => listed_files(name, folder).map_err(way_out)?.ok_or_else(|| {
            let hint = format!("the voices are listed at huggingface.co/{REPOSITORY}");
            Diagnostic::hinted(format!("{name} is neither a file nor a Piper voice"), hint)
        })?,
    };
    let model = folder.join(format!("{name}.onnx"));
    for (file, target) in files.iter().zip([&model.with_added_extension("json"), &model]) {
        if fs::read(target).is_ok_and(|bytes| file.matches(&bytes)) {
            continue;
        }
        if *target == model {
            report::warn(format!(
                "Downloading the voice {name}, {} MB, to {}",
                file.size.div_ceil(MEGABYTE),
                folder.display()
            ));
            progress.start("Downloading megabytes of the voice", file.size.div_ceil(MEGABYTE));
        }
        let bytes = fetch(&file.path, if *target == model { progress } else { &() }).map_err(way_out)?;
        if !file.matches(&bytes) {
            return Err(way_out(anyhow!("what arrived is damaged, as its hash is wrong")));
        }
        keep(&bytes, target)?;
    }
    Ok(model)
}

/// The settings and the model. The list is fetched again only for a voice that the kept one lacks.
fn listed_files(name: &str, folder: &Path) -> Result<Option<[RemoteFile; 2]>> {
    let find = |catalogue: &Value| {
        let file = |ending: &str| {
            let (path, facts) =
                catalogue[name]["files"].as_object()?.iter().find(|(path, _)| path.ends_with(ending))?;
            Some(RemoteFile {
                path: path.clone(),
                size: facts["size_bytes"].as_u64()?,
                hash: facts["md5_digest"].as_str()?.into(),
            })
        };
        Some([file(".onnx.json")?, file(".onnx")?])
    };
    let kept = fs::read(folder.join(CATALOGUE)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    if let Some(files) = kept.as_ref().and_then(find) {
        return Ok(Some(files));
    }
    let bytes = fetch(CATALOGUE, &())?;
    let catalogue = serde_json::from_slice(&bytes).context("the list of voices is damaged")?;
    keep(&bytes, &folder.join(CATALOGUE))?;
    Ok(find(&catalogue))
}

/// Hugging Face, or the mirror that its own tools would use.
fn hub() -> String {
    let mirror = std::env::var("HF_ENDPOINT").ok().filter(|address| !address.is_empty());
    mirror.map_or("https://huggingface.co".into(), |address| address.trim_end_matches('/').into())
}

fn fetch(path: &str, progress: &dyn Progress) -> Result<Vec<u8>> {
    #[allow(
        deprecated,
        reason = "voices are public, so they need no post-quantum secrecy, and ring is a far smaller build"
    )]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls =
        TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).unversioned_rustls_crypto_provider(cryptography);
    let agent = ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_per_read(Some(Duration::from_secs(120)))
        .build()
        .new_agent();
    let mut body = agent.get(format!("{}/{REPOSITORY}/resolve/main/{path}", hub())).call()?.into_body().into_reader();
    let mut bytes = Vec::new();
    while body.by_ref().take(MEGABYTE).read_to_end(&mut bytes)? > 0 {
        ensure!(bytes.len() as u64 <= LARGEST_FILE, "it is too large to be a voice");
        progress.advance(1);
    }
    Ok(bytes)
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
