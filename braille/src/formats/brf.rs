//! Braille Ready Format (B1 to B6).

use mathlift_document::{Diagnostic, Document, Job, NotingWriter, WriteError};

use crate::{Settings, Volume, bare_edition};

/// The `brf` format: a file for each volume.
pub struct BrfWriter(pub Settings);

impl NotingWriter for BrfWriter {
    fn write_noting(&self, document: &Document, job: &Job) -> Result<Vec<Diagnostic>, WriteError> {
        let edition = bare_edition(document, job.stem, &self.0)?;
        let digits = edition.volumes.len().to_string().len().max(2);
        for (at, volume) in edition.volumes.iter().enumerate() {
            let path = match edition.volumes.len() {
                1 => job.file("brf"),
                _ => job.folder.join(format!("{}-v{:0digits$}.brf", job.stem, at + 1)),
            };
            std::fs::write(path, brf(volume, &self.0))?;
        }
        Ok(edition.messages)
    }
}

fn brf(volume: &Volume, settings: &Settings) -> String {
    let mut out = String::new();
    for (at, section) in volume.sections.iter().enumerate() {
        let is_last = at + 1 == volume.sections.len();
        for page in section {
            out.extend(page.lines.iter().flat_map(|line| [&line.cells, "\r\n"]));
            out += if settings.is_paginated {
                "\x0c"
            } else if is_last {
                ""
            } else {
                "\r\n"
            };
        }
        if settings.is_paginated && settings.is_interpoint && section.len() % 2 == 1 && !is_last {
            out.extend(["\r\n".repeat(settings.lines), "\x0c".to_string()]);
        }
    }
    out
}
