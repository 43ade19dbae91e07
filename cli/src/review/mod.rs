//! `mathlift review`: the whole job in this machine's browser.

mod book;
mod desk;
mod files;
mod guard;
mod server;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use mathlift_edit::store;
use mathlift_files::sha256;
use mathlift_pipeline::{Diagnostic, Input, Kind, ReadSettings, Task};

use crate::options::{self, ReadingOptions};
use crate::report;
use crate::watchdog::Unsupervised;
use crate::worker::read_and_save;
use desk::{Desk, Setup};

#[derive(Args)]
pub struct ReviewOptions {
    /// A saved document, the folder that a batch wrote, or anything that `convert` reads, which is read once and saved
    /// as STEM.xml. Without one, a start page opens.
    file: Option<PathBuf>,

    /// The folder for what is read and made. The default is a saved document's own, the current one for a scan,
    /// and mathlift among your documents for the start page.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Where the scan behind a saved document is now: the file, or the folder that holds it.
    #[arg(long, value_name = "PATH", requires = "file")]
    source: Option<PathBuf>,

    /// Only print the address.
    #[arg(long)]
    no_browser: bool,

    #[command(flatten)]
    reading: ReadingOptions,

    /// Options of `mathlift convert` for the exports and the braille that is shown.
    #[arg(last = true, value_name = "EXPORT OPTION")]
    export: Vec<OsString>,
}

pub fn run(options: ReviewOptions) -> Result<()> {
    let ReviewOptions { file, out, source, no_browser, reading, export } = options;
    options::parse([OsString::from("FILE")].iter().chain(&export)).unwrap_or_else(|error| error.exit());
    let (settings, folder) = (reading.start(Unsupervised)?, out.clone().unwrap_or(".".into()));
    let mut desk =
        Desk::new(Setup { reading: settings.clone(), read_arguments: reading.arguments(), export }, out.clone());
    if let Some(file) = file {
        let open = |desk: &mut Desk| match desk::report_in(&file) {
            Some(report) => desk.take_report(&report),
            None => desk.start_with(&saved_document(&file, &folder, &settings, &reading)?, out, source),
        };
        open(&mut desk).with_context(|| format!("{} cannot be reviewed", file.display()))?;
    }
    server::serve(desk, !no_browser)
}

/// Reads a scan into `folder`, unless that has been done.
fn saved_document(file: &Path, folder: &Path, settings: &ReadSettings, reading: &ReadingOptions) -> Result<PathBuf> {
    if !file.is_dir() && matches!(Kind::of(file)?, Kind::Xml) {
        return Ok(file.into());
    }
    let input = Input::open(&[file.into()], settings)?;
    let path = folder.join(format!("{}.xml", Task::of(file).stem));
    if path.exists() {
        let hashes = if let Input::Scans { files, .. } = &input {
            files.iter().map(|file| sha256(file)).collect::<Result<_, _>>()?
        } else {
            Vec::new()
        };
        ensure!(
            !hashes.is_empty() && store::sources(&path)?.into_iter().map(|source| source.sha256).eq(hashes),
            Diagnostic::hinted(
                format!("{} is in the way", path.display()),
                "review that file, or choose another folder with --out"
            )
        );
        report::say(format!("Carrying on with {}", path.display()));
        return Ok(path);
    }
    read_and_save(file, folder, reading)?;
    report::say(format!("Wrote {}: {}.", path.display(), report::summary(&store::load(&path)?)));
    Ok(path)
}
