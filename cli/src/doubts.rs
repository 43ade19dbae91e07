//! `mathlift doubts`: what may have been misread, without a browser.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use mathlift_document::{Document, Formula, Inline, Math, Place};
use mathlift_notation::latex;
use serde::Serialize;

use crate::input::Input;
use crate::options::ReadingOptions;
use crate::report::{self, Ticker};
use crate::respell::choices;
use crate::review::spot::{Spot, units};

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

/// In per cent, if it is in doubt. A gap has none.
pub fn certainty(inline: &Inline) -> Option<u8> {
    match inline {
        Inline::Gap(_) => Some(0),
        Inline::Formula(formula) => formula_certainty(formula),
        other => Some(other.reading()?.doubt.as_ref()?.certainty),
    }
}

pub fn formula_certainty(Formula { math, reading }: &Formula) -> Option<u8> {
    let is_checked = reading.overrides.as_ref().is_some_and(|overrides| overrides.checked);
    let has_gap = || !is_checked && math.any(&|part| *part == Math::Gap);
    reading.doubt.as_ref().map(|doubt| doubt.certainty).or_else(|| has_gap().then_some(0))
}

/// What kind of thing it is, and its text.
pub fn described(inline: &Inline) -> (&'static str, String) {
    match inline {
        Inline::Word(word) => ("word", word.text.clone()),
        Inline::NoteMark { mark, .. } => ("mark", mark.text.clone()),
        Inline::Formula(formula) => ("formula", latex(&formula.math)),
        Inline::Gap(gap) => ("gap", gap.reason.clone()),
        Inline::PageBreak(page) => ("page", page.to_string()),
        Inline::Blank(blank) => ("blank", blank.shape.print().to_string()),
        Inline::Picture(picture) => ("picture", picture.name.clone().unwrap_or_default()),
        Inline::Remark(words) => ("remark", words.clone()),
        Inline::Space | Inline::Link { .. } => ("space", " ".to_string()),
    }
}

pub fn places(inline: &Inline) -> &[Place] {
    match inline {
        Inline::Gap(gap) => gap.place.as_slice(),
        other => other.reading().map_or(&[], |reading| &reading.places),
    }
}

fn entries(document: &Document) -> Vec<Entry> {
    let entry = |(_, inline): (Spot, Inline)| {
        let (certainty, (kind, text)) = (certainty(&inline)?, described(&inline));
        let page = places(&inline).first().map(|place| document.page_label(place.page));
        Some(Entry {
            page,
            kind,
            text,
            certainty,
            alternatives: choices(&inline).iter().map(|choice| described(choice).1).collect(),
        })
    };
    document.blocks.iter().flat_map(|block| units(block, Spot::default())).filter_map(entry).collect()
}

pub fn run(options: &DoubtsOptions) -> Result<ExitCode> {
    options.reading.start_threads()?;
    let name = options.file.display().to_string();
    let read = Input::open(std::slice::from_ref(&options.file), options.reading.password.as_deref())
        .and_then(|input| input.read(&options.reading, ".".as_ref(), &Ticker::new(&name)))
        .with_context(|| format!("{name} cannot be read"))?;
    read.faults.iter().for_each(|fault| report::warn(fault));
    let entries = entries(&read.document);
    if options.json {
        report::say(&serde_json::to_string_pretty(&entries)?);
    } else {
        for Entry { page, kind, text, certainty, alternatives } in &entries {
            let page = page.as_ref().map(|page| format!("Page {page}, ")).unwrap_or_default();
            let others: String = alternatives
                .iter()
                .map(|other| format!("; or {}", if other.is_empty() { "nothing" } else { other }))
                .collect();
            report::say(&format!("{page}{kind}, {certainty}% sure: {text}{others}"));
        }
        report::say(&format!("{}: {}.", name, report::summary(&read.document)));
    }
    Ok(ExitCode::from(u8::from(!read.faults.is_empty())))
}
