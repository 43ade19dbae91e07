//! Portable Embosser Format 1.0 (P1 to P6).

use mathlift_document::{Diagnostic, Document, Job, NotingWriter, WriteError};
use mathlift_markup::{Markup, Tag, Xml};
use mathlift_package::epub::{DUBLIN_CORE, dublin_core};

use super::identifier::identifier;
use crate::{Edition, Settings, Volume, bare_edition, to_unicode};

/// The `pef` format: all volumes in one file. It always has pages.
pub struct PefWriter(pub Settings);

impl NotingWriter for PefWriter {
    fn write_noting(&self, document: &Document, job: &Job) -> Result<Vec<Diagnostic>, WriteError> {
        let settings = Settings { is_paginated: true, ..self.0.clone() };
        let edition = bare_edition(document, job.stem, &settings)?;
        std::fs::write(job.file("pef"), pef(document, job.stem, &edition, &settings))?;
        Ok(edition.messages)
    }
}

fn pef(document: &Document, name: &str, edition: &Edition, settings: &Settings) -> String {
    let mut out = Xml::declared("UTF-8");
    out.element(Tag::block("pef").with("version", "2008-1").with("xmlns", "http://www.daisy.org/ns/2008/pef"), |out| {
        let head = [Tag::block("head"), Tag::block("meta").with("xmlns:dc", DUBLIN_CORE)];
        out.nested(head, |out| facts(out, document, name));
        out.element(Tag::block("body"), |out| edition.volumes.iter().for_each(|each| volume(out, each, settings)));
    });
    out.finish()
}

fn facts(out: &mut Xml, document: &Document, name: &str) {
    let facts = &document.facts;
    let is_tag = |tag: &&str| {
        tag.split('-')
            .all(|part| (1..=8).contains(&part.len()) && part.bytes().all(|letter| letter.is_ascii_alphanumeric()))
    };
    dublin_core(out, "format", ["application/x-pef+xml"]);
    dublin_core(out, "identifier", [identifier(document)]);
    dublin_core(out, "title", [document.title().as_deref().unwrap_or(name)]);
    dublin_core(out, "creator", &facts.authors);
    dublin_core(out, "publisher", &facts.publisher);
    dublin_core(out, "contributor", &facts.producer);
    dublin_core(out, "language", Some(document.language()).filter(is_tag));
    dublin_core(out, "rights", &facts.copyright);
}

fn volume(out: &mut Xml, volume: &Volume, settings: &Settings) {
    let tag = Tag::block("volume").with("cols", settings.cells).with("rows", settings.lines);
    out.element(tag.with("rowgap", 0).with("duplex", settings.is_interpoint), |out| {
        for section in &volume.sections {
            out.element(Tag::block("section"), |out| {
                for page in section {
                    out.element(Tag::block("page"), |out| {
                        page.lines.iter().for_each(|line| out.leaf(Tag::line("row"), &to_unicode(&line.cells)))
                    });
                }
            });
        }
    });
}
