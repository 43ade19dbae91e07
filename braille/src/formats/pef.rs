//! Portable Embosser Format 1.0 (P1 to P6).

use mathlift_document::{Diagnostic, Document, Job, NotingWriter, WriteError};

use super::{dublin_core, identifier};
use crate::{Edition, Settings, edition, to_unicode};

/// The `pef` format: all volumes in one file. It always has pages.
pub struct PefWriter(pub Settings);

impl NotingWriter for PefWriter {
    fn write_noting(&self, document: &Document, job: &Job) -> Result<Vec<Diagnostic>, WriteError> {
        let settings = Settings { is_paginated: true, ..self.0.clone() };
        let edition = edition(document, job.stem, &settings)?;
        std::fs::write(job.file("pef"), pef(document, job.stem, &edition, &settings))?;
        Ok(edition.messages)
    }
}

fn pef(document: &Document, name: &str, edition: &Edition, settings: &Settings) -> String {
    let facts = &document.facts;
    let is_tag = |tag: &&str| {
        tag.split('-')
            .all(|part| (1..=8).contains(&part.len()) && part.bytes().all(|letter| letter.is_ascii_alphanumeric()))
    };
    let meta = [
        dublin_core("format", ["application/x-pef+xml"]),
        dublin_core("identifier", [identifier(document)]),
        dublin_core("title", [document.title().as_deref().unwrap_or(name)]),
        dublin_core("creator", &facts.authors),
        dublin_core("publisher", &facts.publisher),
        dublin_core("contributor", &facts.producer),
        dublin_core("language", Some(document.language()).filter(is_tag)),
        dublin_core("rights", &facts.copyright),
    ];
    let mut out = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<pef version=\"2008-1\" xmlns=\"http://www.daisy.org/ns/2008/pef\">\n\
         <head>\n<meta xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n{}</meta>\n</head>\n<body>\n",
        meta.concat()
    );
    let Settings { cells, lines, is_interpoint, .. } = settings;
    for volume in &edition.volumes {
        out += &format!("<volume cols=\"{cells}\" rows=\"{lines}\" rowgap=\"0\" duplex=\"{is_interpoint}\">\n");
        for section in &volume.sections {
            out += "<section>\n";
            for page in section {
                out += "<page>\n";
                out.extend(page.lines.iter().map(|line| format!("<row>{}</row>\n", to_unicode(&line.cells))));
                out += "</page>\n";
            }
            out += "</section>\n";
        }
        out += "</volume>\n";
    }
    out + "</body>\n</pef>\n"
}
