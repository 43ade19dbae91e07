//! The report on a whole tree, from the records of every shard.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;
use mathlift_files::{Draft, lock_file};
use mathlift_pipeline::Diagnostic;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use quick_xml::escape::escape;
use serde::Serialize;

use super::record::{Outcome, Records, Status};
use super::survey::{REPORT, Survey, Work, with_slashes};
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
        report.add(work, record.map(|record| record.outcome).unwrap_or_default());
    }
    report.documents.sort_by_key(|entry| {
        Reverse((entry.status == Status::Failed, entry.gaps > 0, 1000 * entry.doubts / entry.pages.max(1)))
    });

    let (draft, page) = (Draft::beside(output)?, output.join(format!("{REPORT}.html")));
    draft.put(&page, report.html().as_bytes())?;
    report.worst_pages.iter_mut().for_each(|page| page.count.thumbnail = None);
    draft.put(&page.with_extension("json"), &serde_json::to_vec_pretty(&report)?)?;
    Ok(format!("{} The report is {}", report.summary(), page.display()))
}

fn lines(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(Diagnostic::to_string).collect()
}

impl Report<'_> {
    fn add(&mut self, work: &Work, outcome: Outcome) {
        let sum = |count: fn(&PageCount) -> usize| outcome.pages.iter().map(count).sum();
        self.documents.push(Entry {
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
        let section = |title: &str, class: &str, items: String| match items.is_empty() {
            true => String::new(),
            false => format!("<h2>{title}</h2>\n<ul class=\"{class}\">\n{items}</ul>\n"),
        };
        let item = |text: &String| format!("<li>{}</li>\n", escape(text));
        let faults = self.documents.iter().flat_map(|entry| &entry.faults).chain(&self.faults);
        let head = ["Document", "Status", "Pages", "Formulas", "Doubts", "Doubts a page", "Gaps", "Outputs"]
            .map(|name| format!("<th scope=\"col\">{name}</th>"));
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>Batch report</title>\
             <meta name=\"viewport\" content=\"width=device-width\"><style>{}</style></head>\n<body><main><h1>Batch report</h1>\n<p>{}</p>\n{}\
             <h2 id=\"all\">Documents, worst first</h2>\n<section aria-labelledby=\"all\" tabindex=\"0\"><table><tr>{}</tr>\n{}</table></section>\n{}{}</main></body></html>\n",
            include_str!("report.css"),
            self.summary(),
            section("Failures", "lines", faults.map(item).collect()),
            head.concat(),
            self.documents.iter().map(Entry::row).collect::<String>(),
            section("Pages, worst first", "pages", self.worst_pages.iter().map(WorstPage::item).collect()),
            section("Passed over, as they are not scans or PDFs", "lines", self.passed_over.iter().map(item).collect()),
        )
    }
}

impl Entry {
    fn row(&self) -> String {
        let link = |path: &String| {
            let address: Vec<String> =
                path.split('/').map(|part| utf8_percent_encode(part, NON_ALPHANUMERIC).to_string()).collect();
            format!("<a href=\"{}\">{}</a> ", address.join("/"), escape(path.rsplit('/').next().unwrap_or_default()))
        };
        let Entry { pages, formulas, doubts, gaps, .. } = self;
        format!(
            "<tr><th scope=\"row\">{}</th><td>{}</td><td>{pages}</td><td>{formulas}</td><td>{doubts}</td><td>{:.1}</td><td>{gaps}</td><td>{}{}</td></tr>\n",
            escape(&self.name),
            self.status.words(),
            *doubts as f32 / (*pages).max(1) as f32,
            self.outputs.iter().map(link).collect::<String>(),
            self.notes.iter().map(|note| format!("<p>{}</p>", escape(note))).collect::<String>(),
        )
    }
}

impl WorstPage {
    fn item(&self) -> String {
        let PageCount { label, doubts, gaps, thumbnail, .. } = &self.count;
        let picture =
            thumbnail.as_ref().map(|data| format!("<img alt=\"\" src=\"data:image/jpeg;base64,{}\">", escape(data)));
        format!(
            "<li>{}{}, page {}: {}, {}</li>\n",
            picture.unwrap_or_default(),
            escape(&self.document),
            escape(label),
            counted(*doubts, "doubt"),
            counted(*gaps, "gap")
        )
    }
}
