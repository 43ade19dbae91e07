//! `mathlift doubts`: what may have been misread, without a browser.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use mathlift_document::plain::Terms;
use mathlift_document::{Document, LayoutDoubt};
use mathlift_edit::NodePath;
use mathlift_edit::doubts::{Doubted, certainty, described, doubted};
use mathlift_edit::respell::choices;
use mathlift_edit::store;
use mathlift_pipeline::Input;
use serde::Serialize;

use crate::options::ReadingOptions;
use crate::report::{self, Ticker};
use crate::watchdog::Unsupervised;
use crate::worker::read_and_save;

#[derive(Args)]
pub struct DoubtsOptions {
    /// A saved document, or anything else that `convert` reads.
    file: PathBuf,

    /// Print a JSON array.
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: ReadingOptions,
}

#[derive(Serialize)]
struct Entry {
    /// As printed.
    page: Option<String>,
    kind: &'static str,
    text: String,
    /// In per cent.
    certainty: u8,
    alternatives: Vec<String>,
}

fn entries(document: &Document) -> Vec<Entry> {
    let of_layout = |page: Option<usize>, kind, doubt: LayoutDoubt| Entry {
        page: page.map(|page| document.page_label(page)),
        kind,
        text: Terms::of("en").block_doubt(doubt).to_string(),
        certainty: doubt.certainty,
        alternatives: Vec::new(),
    };
    let entry = |(_, own): (NodePath, Doubted)| {
        let page = own.place().map(|place| place.page);
        match own {
            Doubted::Block(block, doubt) => Some(of_layout(page, block.kind.name(), doubt)),
            Doubted::Unit(inline) => {
                let (certainty, (kind, text)) = (certainty(&inline)?, described(&inline));
                let alternatives = choices(&inline).iter().map(|choice| described(choice).1).collect();
                Some(Entry { page: page.map(|page| document.page_label(page)), kind, text, certainty, alternatives })
            }
        }
    };
    let pages = document.pages.iter().enumerate();
    let of_pages = pages.filter_map(|(at, page)| Some(of_layout(Some(at), "page", page.doubt?)));
    of_pages
        .chain(document.blocks.iter().flat_map(|block| doubted(block, NodePath::default())).filter_map(entry))
        .collect()
}

pub fn run(options: &DoubtsOptions) -> Result<ExitCode> {
    let reading = options.reading.start(Unsupervised)?;
    let name = options.file.display().to_string();
    let unread = || format!("{name} cannot be read");
    let (document, has_faults) =
        match Input::open(std::slice::from_ref(&options.file), &reading).with_context(unread)? {
            Input::Scans { .. } => {
                let folder = tempfile::tempdir()?;
                let saved = read_and_save(&options.file, folder.path(), &options.reading)?;
                (store::load(&saved.path)?, saved.has_missed_pages)
            }
            input => {
                let read = input.read(&reading, ".".as_ref(), &Ticker::new(&name)).with_context(unread)?;
                read.notes.iter().chain(&read.faults).for_each(report::warn);
                (read.document, !read.faults.is_empty())
            }
        };
    let entries = entries(&document);
    if options.json {
        report::say(serde_json::to_string_pretty(&entries)?);
    } else {
        for Entry { page, kind, text, certainty, alternatives } in &entries {
            let page = page.as_ref().map(|page| format!("Page {page}, ")).unwrap_or_default();
            let others: String = alternatives
                .iter()
                .map(|other| format!("; or {}", if other.is_empty() { "nothing" } else { other }))
                .collect();
            report::say(format!("{page}{kind}, {certainty}% sure: {text}{others}"));
        }
        report::say(format!("{}: {}.", name, report::summary(&document)));
    }
    Ok(ExitCode::from(u8::from(has_faults)))
}
