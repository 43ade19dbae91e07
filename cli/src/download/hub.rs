//! Gets one file from Hugging Face, through broken connections and limits on the rate.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use mathlift_pipeline::Progress;
use ureq::http::HeaderMap;
use ureq::tls::{RootCerts, TlsConfig};

use crate::report::{counted, warn};

pub const REPOSITORY: &str = "rhasspy/piper-voices";
pub const MEGABYTE: u64 = 1_000_000;
/// A download is held in memory until it is checked. The largest voices are about a third of this.
const LARGEST_FILE: u64 = 400 * MEGABYTE;
/// In a row, with nothing gained. Each waits twice as long as the last.
const MOST_RETRIES: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_millis(300);
/// Hugging Face counts requests in windows of five minutes.
const LONGEST_WAIT_SECONDS: u64 = 300;

/// Hugging Face, or the mirror that its own tools would use.
pub fn address() -> String {
    let mirror = std::env::var("HF_ENDPOINT").ok().filter(|address| !address.is_empty());
    mirror.map_or("https://huggingface.co".into(), |address| address.trim_end_matches('/').into())
}

enum Setback {
    /// It may go better soon: after so many seconds, if the host says.
    Passing(anyhow::Error, Option<u64>),
    Lasting(anyhow::Error),
}

pub struct Transfer<'a> {
    bytes: Vec<u8>,
    /// A file that gets what has come, for a later run to go on from.
    part: Option<&'a Path>,
    progress: &'a dyn Progress,
    megabytes_told: u64,
    commit: Option<String>,
}

impl<'a> Transfer<'a> {
    /// `bytes` are the start of the file.
    pub fn new(bytes: Vec<u8>, part: Option<&'a Path>, progress: &'a dyn Progress) -> Transfer<'a> {
        Transfer { bytes, part, progress, megabytes_told: 0, commit: None }
    }

    /// The whole file, from the first of the revisions that gives it, and the commit that the host says it is of.
    pub fn finish(mut self, revisions: &[String], path: &str) -> Result<(Vec<u8>, Option<String>)> {
        let mut outcome = Ok(());
        for revision in revisions {
            outcome = self.persist(&format!("{}/{REPOSITORY}/resolve/{revision}/{path}", address()));
            // No other revision mends the network.
            if !outcome.as_ref().is_err_and(|error| error.is::<Refusal>()) {
                break;
            }
        }
        outcome.map(|()| (self.bytes, self.commit))
    }

    fn persist(&mut self, url: &str) -> Result<()> {
        let (mut retries, mut furthest) = (0, self.bytes.len());
        loop {
            let (error, asked_wait) = match self.attempt(url) {
                Ok(()) => return Ok(()),
                Err(Setback::Lasting(error)) => return Err(error),
                Err(Setback::Passing(error, asked_wait)) => (error, asked_wait),
            };
            if self.bytes.len() > furthest {
                (retries, furthest) = (0, self.bytes.len());
            }
            if retries == MOST_RETRIES {
                return Err(error);
            }
            if let Some(seconds) = asked_wait {
                let request = format!("{} asks for a wait of {}", address(), counted(seconds as usize, "second"));
                anyhow::ensure!(seconds <= LONGEST_WAIT_SECONDS, request);
                warn(format!("Waiting, because {request}."));
            }
            std::thread::sleep(asked_wait.map_or(FIRST_WAIT * 2_u32.pow(retries), Duration::from_secs));
            retries += 1;
        }
    }

    fn attempt(&mut self, url: &str) -> Result<(), Setback> {
        let mut request = agent().get(url);
        if !self.bytes.is_empty() {
            request = request.header("Range", format!("bytes={}-", self.bytes.len()));
        }
        let response = request.call().map_err(|error| match error {
            // A machine that is offline, or behind a silent firewall, should hear so soon.
            ureq::Error::Timeout(_) if self.bytes.is_empty() => Setback::Lasting(error.into()),
            _ => Setback::Passing(error.into(), None),
        })?;
        let status = response.status();
        match status.as_u16() {
            // The host sends it all, whatever was asked.
            200 => self.bytes.clear(),
            206 => {}
            // Nothing lies past what has come, and its hash will tell whether that is so.
            416 => return Ok(()),
            408 | 429 => return Err(Setback::Passing(anyhow!("it answers {status}"), asked_wait(response.headers()))),
            500.. => return Err(Setback::Passing(Refusal(status).into(), retry_after(response.headers()))),
            _ => return Err(Setback::Lasting(Refusal(status).into())),
        }
        let commit = response.headers().get("X-Repo-Commit").and_then(|commit| commit.to_str().ok());
        self.commit = commit.filter(|commit| commit.bytes().all(|digit| digit.is_ascii_hexdigit())).map(String::from);
        let mut body = response.into_body().into_reader();
        loop {
            let before = self.bytes.len();
            let read = body.by_ref().take(MEGABYTE).read_to_end(&mut self.bytes);
            self.note_arrival(before);
            match read {
                Ok(0) => return Ok(()),
                Ok(_) if self.bytes.len() as u64 <= LARGEST_FILE => {}
                Ok(_) => return Err(Setback::Lasting(anyhow!("it is too large to be a voice"))),
                Err(error) => return Err(Setback::Passing(error.into(), None)),
            }
        }
    }

    fn note_arrival(&mut self, offset: usize) {
        let megabytes = self.bytes.len() as u64 / MEGABYTE;
        if let Some(part) = self.part.filter(|_| megabytes > 0) {
            // Without it a later run only takes longer.
            let _ = write_from(part, &self.bytes, offset);
        }
        self.progress.advance(megabytes.saturating_sub(self.megabytes_told));
        self.megabytes_told = self.megabytes_told.max(megabytes);
    }
}

/// The host was reached, and did not give the file.
#[derive(Debug)]
struct Refusal(ureq::http::StatusCode);

impl std::fmt::Display for Refusal {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "it answers {}", self.0)
    }
}

impl std::error::Error for Refusal {}

/// Bytes go to their own offsets, so two runs that fetch the same file do not spoil it.
fn write_from(part: &Path, bytes: &[u8], offset: usize) -> io::Result<()> {
    fs::create_dir_all(part.with_file_name(""))?;
    let mut file = File::options().write(true).create(true).truncate(false).open(part)?;
    let start = file.metadata()?.len().min(offset as u64);
    file.seek(SeekFrom::Start(start))?;
    file.write_all(&bytes[start as usize..])
}

fn retry_after(headers: &HeaderMap) -> Option<u64> {
    headers.get("Retry-After")?.to_str().ok()?.trim().parse().ok()
}

/// In seconds. Hugging Face gives it as in `RateLimit: "resolvers";r=0;t=55`.
fn asked_wait(headers: &HeaderMap) -> Option<u64> {
    retry_after(headers).or_else(|| {
        let mut parameters = headers.get("RateLimit")?.to_str().ok()?.split([';', ',']);
        parameters.find_map(|parameter| parameter.trim().strip_prefix("t=")?.parse().ok())
    })
}

fn agent() -> ureq::Agent {
    #[allow(
        deprecated,
        reason = "voices are public, so they need no post-quantum secrecy, and ring is a far smaller build"
    )]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls =
        TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).unversioned_rustls_crypto_provider(cryptography);
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .http_status_as_error(false)
        .timeout_connect(Some(Duration::from_secs(20)))
        .timeout_per_read(Some(Duration::from_secs(120)))
        .build()
        .new_agent()
}
