//! `mathlift review`: serves the proofreading page to this machine's browser.

mod arrange;
mod census;
mod clusters;
mod desk;
mod edits;
mod guard;
mod pad;
mod preview;
mod print;
mod prose;
mod region;
mod server;
mod session;
pub mod spot;
pub mod store;
mod view;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use mathlift_document::xml;

use crate::draft::{self, folder_of};
use crate::input::Input;
use crate::input::scan_file::Kind;
use crate::options::{self, ReadingOptions};
use crate::report::{self, Ticker};
use crate::sources;
use desk::Desk;
use print::Print;
use session::Session;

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
    options.reading.start_threads()?;
    let cannot = || format!("{} cannot be reviewed", options.file.display());
    let path = saved_document(&options).with_context(cannot)?;
    let session = Session::open(&path).with_context(cannot)?;
    let (path, folder) = (session.store.path.clone(), folder_of(&session.store.path));

    let mut export = vec![path.clone().into(), "--out".into(), options.out.unwrap_or(folder.clone()).into()];
    export.extend(options.source.iter().flat_map(|source| ["--source".into(), source.into()]));
    export.extend(options.export);
    let braille = options::parse(&export).unwrap_or_else(|error| error.exit()).formats.braille_settings();

    let profile = options.reading.profile.clone().unwrap_or(path.with_extension("profile"));
    // The census reads the pages that the document has, and with what has been confirmed so far.
    let reading =
        ReadingOptions { pages: Vec::new(), profile: profile.exists().then(|| profile.clone()), ..options.reading };
    let print = Print::of(&session.document, folder, options.source, reading).into();
    server::serve(Desk { session, print, profile, braille, census: None, counting: None }, &export, !options.no_browser)
}

/// Reads a scan, unless that has been done.
fn saved_document(options: &ReviewOptions) -> Result<PathBuf> {
    let (file, folder) = (&options.file, options.out.clone().unwrap_or(".".into()));
    if !file.is_dir() && matches!(Kind::of(file)?, Kind::Xml) {
        return Ok(file.clone());
    }
    let input = Input::open(std::slice::from_ref(file), options.reading.password.as_deref())?;
    let path = folder.join(format!("{}.xml", crate::convert::stem(file)));
    if path.exists() {
        let hashes = if let Input::Scans(files) = &input {
            files.iter().map(|file| sources::sha256(file)).collect::<Result<_, _>>()?
        } else {
            Vec::new()
        };
        let is_of_it = store::load(&path)?.sources.into_iter().map(|source| source.sha256).eq(hashes.clone());
        ensure!(
            is_of_it && !hashes.is_empty(),
            "{} is in the way; review that file, or choose another folder with --out",
            path.display()
        );
        report::say(&format!("Carrying on with {}", path.display()));
        return Ok(path);
    }
    std::fs::create_dir_all(&folder)?;
    let read = input.read(&options.reading, &folder, &Ticker::new(&file.display().to_string()))?;
    read.faults.iter().for_each(|fault| report::warn(fault));
    draft::write_whole(&path, xml::save(&read.document).as_bytes())?;
    report::say(&format!("Wrote {}: {}.", path.display(), report::summary(&read.document)));
    Ok(path)
}
