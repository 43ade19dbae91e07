//! The report on a whole tree, from the records of every shard.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::Result;
use mathlift_files::{Draft, lock_file, with_slashes};
use mathlift_markup::{Markup, Tag, Xml};
use mathlift_pipeline::Diagnostic;
use mathlift_xhtml::Flavour;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::record::{Outcome, Records, Status};
use super::survey::{REPORT, Survey, Work};
use crate::report::counted;
use crate::tally::PageCount;

const WORST_PAGES: usize = 100;

#[derive(Serialize)]
struct Report<'a> {
    /// Worst first.
    documents: Vec<Entry>,
    worst_pages: Vec<WorstPage>,
    faults: Vec<String>,
    fault_details: &'a [Diagnostic],
    passed_over: &'a [String],
}

#[derive(Serialize)]
struct Entry {
    name: String,
    status: Status,
    pages: usize,
    words: usize,
    formulas: usize,
    doubts: usize,
    gaps: usize,
    faults: Vec<String>,
    notes: Vec<String>,
    fault_details: Vec<Diagnostic>,
    note_details: Vec<Diagnostic>,
    outputs: Vec<String>,
    /// Where its saved document is or would be, and the files that it is read from. Both start at the report's folder.
    saved: String,
    inputs: Vec<String>,
}

#[derive(Serialize)]
struct WorstPage {
    document: String,
    /// Counted from 1.
    page: usize,
    #[serde(flatten)]
    count: PageCount,
}

/// Returns a line that sums it up.
pub fn write(output: &Path, records: &Records, settings_hash: &str, survey: &Survey) -> Result<String> {
    // Shards take turns, so the last report has seen every record. Where there are no locks, a further run gives it.
    let turn = lock_file(output, "report")?;
    let _ = turn.lock();
    let mut report = Report {
        documents: Vec::new(),
        worst_pages: Vec::new(),
        faults: lines(&survey.faults),
        fault_details: &survey.faults,
        passed_over: &survey.passed_over,
    };
    for work in &survey.works {
        let record = records.get(work).filter(|record| record.settings == settings_hash);
        report.add(output, work, record.map(|record| record.outcome).unwrap_or_default());
    }
    report.documents.sort_by_key(|entry| {
        Reverse((entry.status == Status::Failed, entry.gaps > 0, 1000 * entry.doubts / entry.pages.max(1)))
    });

    let command = review_command(&output.to_string_lossy());
    let (draft, page) = (Draft::beside(output)?, output.join(format!("{REPORT}.html")));
    draft.put(&page, report.html().as_bytes())?;
    report.worst_pages.iter_mut().for_each(|page| page.count.thumbnail = None);
    draft.put(&page.with_extension("json"), &serde_json::to_vec_pretty(&report)?)?;
    Ok(format!("To proofread, worst first: {command}\n{} The report is {}", report.summary(), page.display()))
}

fn review_command(name: &str) -> String {
    let marks = if cfg!(windows) { "._-/\\:" } else { "._-/" };
    match name.chars().all(|own| own.is_alphanumeric() || marks.contains(own)) {
        true => format!("mathlift review {name}"),
        // Its command prompt knows no other quotation marks, and no name there has these.
        false if cfg!(windows) => format!("mathlift review \"{name}\""),
        false => format!("mathlift review '{}'", name.replace('\'', "'\\''")),
    }
}

fn lines(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(Diagnostic::to_string).collect()
}

impl Report<'_> {
    fn add(&mut self, output: &Path, work: &Work, outcome: Outcome) {
        let sum = |count: fn(&PageCount) -> usize| outcome.pages.iter().map(count).sum();
        let saved = outcome.written.iter().find(|name| name.ends_with(".xml")).cloned();
        let from_output = |file: &PathBuf| with_slashes(&pathdiff::diff_paths(file, output).unwrap_or(file.clone()));
        self.documents.push(Entry {
            saved: with_slashes(&work.folder.join(saved.unwrap_or(format!("{}.xml", work.stem)))),
            inputs: work.files.iter().map(from_output).collect(),
            name: work.name.clone(),
            status: outcome.status,
            pages: outcome.pages.len(),
            words: sum(|page| page.words),
            formulas: sum(|page| page.formulas),
            doubts: sum(|page| page.doubts),
            gaps: sum(|page| page.gaps),
            outputs: outcome.written.iter().map(|name| with_slashes(&work.folder.join(name))).collect(),
            faults: lines(&outcome.faults),
            notes: lines(&outcome.notes),
            fault_details: outcome.faults,
            note_details: outcome.notes,
        });
        let doubted = (1..).zip(outcome.pages).filter(|(_, count)| count.rank() > (0, 0));
        self.worst_pages.extend(doubted.map(|(page, count)| WorstPage { document: work.name.clone(), page, count }));
        self.worst_pages.sort_by_key(|page| Reverse(page.count.rank()));
        self.worst_pages.truncate(WORST_PAGES);
    }

    fn summary(&self) -> String {
        let with = |status: Status| self.documents.iter().filter(|entry| entry.status == status).count();
        let sum = |count: fn(&Entry) -> usize, noun: &str| counted(self.documents.iter().map(count).sum(), noun);
        format!(
            "{}: {} converted, {} failed, {} edited and left alone, {} waiting. {}, {}, {}.",
            counted(self.documents.len(), "document"),
            with(Status::Converted),
            with(Status::Failed),
            with(Status::Corrected),
            with(Status::Waiting),
            sum(|entry| entry.pages, "page"),
            sum(|entry| entry.doubts, "doubt"),
            sum(|entry| entry.gaps, "gap"),
        )
    }

    fn html(&self) -> String {
        const TITLE: &str = "Batch report";
        let style = |out: &mut Xml| out.element(Tag::block("style"), |out| out.verbatim(include_str!("report.css")));
        let line = |out: &mut Xml, text: &String| out.text(text);
        let faults = self.documents.iter().flat_map(|entry| &entry.faults).chain(&self.faults);
        Flavour::Html.page("en", TITLE, style, |out| {
            out.element(Tag::block("main"), |out| {
                out.leaf(Tag::line("h1"), TITLE);
                out.leaf(Tag::line("p"), &self.summary());
                out.element(Tag::line("p"), |out| {
                    out.text("To proofread these documents and pages in the browser, give this folder to mathlift: ");
                    out.leaf("code", "mathlift review FOLDER");
                });
                list(out, "Failures", "lines", faults, line);
                self.table(out);
                list(out, "Pages, worst first", "pages", &self.worst_pages, |out, page| page.item(out));
                list(out, "Passed over, as they are not scans or PDFs", "lines", self.passed_over, line);
            })
        })
    }

    fn table(&self, out: &mut Xml) {
        let columns = ["Document", "Status", "Pages", "Formulas", "Doubts", "Doubts a page", "Gaps", "Outputs"];
        out.leaf(Tag::line("h2").with("id", "all"), "Documents, worst first");
        let frame = Tag::line("section").with("aria-labelledby", "all").with("tabindex", 0);
        out.nested([frame, Tag::new("table")], |out| {
            out.element(Tag::line("tr"), |out| {
                columns.iter().for_each(|name| out.leaf(Tag::new("th").with("scope", "col"), name))
            });
            self.documents.iter().for_each(|entry| out.element(Tag::line("tr"), |out| entry.cells(out)));
        });
    }
}

/// A list under its heading, unless it has no items.
fn list<T>(out: &mut Xml, title: &str, class: &str, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Xml, T)) {
    let mut items = items.into_iter().peekable();
    if items.peek().is_some() {
        out.leaf(Tag::line("h2"), title);
        out.element(Tag::block("ul").with("class", class), |out| {
            items.for_each(|item| out.element(Tag::line("li"), |out| write(out, item)))
        });
    }
}

impl Entry {
    fn cells(&self, out: &mut Xml) {
        let Entry { pages, formulas, doubts, gaps, .. } = self;
        let density = format!("{:.1}", *doubts as f32 / (*pages).max(1) as f32);
        out.leaf(Tag::new("th").with("scope", "row"), &self.name);
        out.leaf("td", self.status.words());
        for figure in [pages.to_string(), formulas.to_string(), doubts.to_string(), density, gaps.to_string()] {
            out.leaf("td", &figure);
        }
        out.element("td", |out| {
            for path in &self.outputs {
                let address: Vec<String> =
                    path.split('/').map(|part| utf8_percent_encode(part, NON_ALPHANUMERIC).to_string()).collect();
                out.leaf(Tag::new("a").with("href", address.join("/")), path.rsplit('/').next().unwrap_or_default());
                out.text(" ");
            }
            self.notes.iter().for_each(|note| out.leaf("p", note));
        });
    }
}

impl WorstPage {
    fn item(&self, out: &mut Xml) {
        let PageCount { label, doubts, gaps, thumbnail, .. } = &self.count;
        if let Some(data) = thumbnail {
            out.empty(Tag::new("img").with("alt", "").with("src", format!("data:image/jpeg;base64,{data}")));
        }
        out.text(&format!("{}, page {label}: {}, {}", self.document, counted(*doubts, "doubt"), counted(*gaps, "gap")));
    }
}
