//! `mathlift review`: serves the proofreading page to this machine's browser.

mod guard;
mod handler;
mod pad;
mod preview;
mod server;
mod view;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use mathlift_document::xml;
use mathlift_edit::{Session, store};
use mathlift_files::{folder_of, sha256, write_whole};
use mathlift_pipeline::proofread::Print;
use mathlift_pipeline::{Diagnostic, Input, Kind, ReadSettings, Task};

use crate::options::{self, ReadingOptions};
use crate::report::{self, Ticker};
use crate::watchdog::Unsupervised;
use handler::RequestHandler;

#[derive(Args)]
pub struct ReviewOptions {
    /// A saved document, or a scan. A scan is read once, and saved as STEM.xml.
    file: PathBuf,

    /// The folder for a scan's saved document, and for exports. The default is the saved document's, or the current one.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Where the scan behind a saved document is now: the file, or the folder that holds it.
    #[arg(long, value_name = "PATH")]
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
    let reading = options.reading.start(Unsupervised)?;
    let cannot = || format!("{} cannot be reviewed", options.file.display());
    let path = saved_document(&options, &reading).with_context(cannot)?;
    let session = Session::open(&path).with_context(cannot)?;
    let (path, folder) = (session.store.path.clone(), folder_of(&session.store.path));

    let mut export = vec![path.clone().into(), "--out".into(), options.out.unwrap_or(folder.clone()).into()];
    export.extend(options.source.iter().flat_map(|source| ["--source".into(), source.into()]));
    export.extend(options.export);
    let braille = options::parse(&export).unwrap_or_else(|error| error.exit()).writing().braille;

    let profile = options.reading.profile.clone().unwrap_or(path.with_extension("profile"));
    // Clustering reads the pages that the document has, and with what has been confirmed so far.
    let reading = ReadSettings { pages: Vec::new(), profile: profile.exists().then(|| profile.clone()), ..reading };
    let print = Print::of(&session.document, folder, options.source, reading).into();
    let handler = RequestHandler { session, print, profile, braille, clustering: None, sorting: None };
    server::serve(handler, &export, !options.no_browser)
}

/// Reads a scan, unless that has been done.
fn saved_document(options: &ReviewOptions, reading: &ReadSettings) -> Result<PathBuf> {
    let (file, folder) = (&options.file, options.out.clone().unwrap_or(".".into()));
    if !file.is_dir() && matches!(Kind::of(file)?, Kind::Xml) {
        return Ok(file.clone());
    }
    let input = Input::open(std::slice::from_ref(file), reading)?;
    let path = folder.join(format!("{}.xml", Task::of(file).stem));
    if path.exists() {
        let hashes = if let Input::Scans { files, .. } = &input {
            files.iter().map(|file| sha256(file)).collect::<Result<_, _>>()?
        } else {
            Vec::new()
        };
        let is_of_it = store::load(&path)?.sources.into_iter().map(|source| source.sha256).eq(hashes.clone());
        ensure!(
            is_of_it && !hashes.is_empty(),
            Diagnostic::hinted(
                format!("{} is in the way", path.display()),
                "review that file, or choose another folder with --out"
            )
        );
        report::say(format!("Carrying on with {}", path.display()));
        return Ok(path);
    }
    std::fs::create_dir_all(&folder)?;
    let read = input.read(reading, &folder, &Ticker::new(&file.display().to_string()))?;
    read.notes.iter().chain(&read.faults).for_each(report::warn);
    write_whole(&path, xml::save(&read.document).as_bytes())?;
    report::say(format!("Wrote {}: {}.", path.display(), report::summary(&read.document)));
    Ok(path)
}
