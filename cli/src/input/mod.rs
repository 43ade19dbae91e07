//! Tells what an input is, and reads it into a document.

use std::path::{Path, PathBuf};

use anyhow::Result;
use mathlift_document::{Document, Progress, xml};

use crate::options::PageRange;
use crate::sources;

pub struct Input(PathBuf, Document);

pub struct Read {
    pub document: Document,
    pub faults: Vec<String>,
}

impl Input {
    pub fn open(paths: &[PathBuf]) -> Result<Input> {
        Ok(Input(paths[0].clone(), xml::load(&std::fs::read_to_string(&paths[0])?)?))
    }

    pub fn is_saved(&self) -> bool {
        true
    }

    pub fn read(self, _: &[PageRange], out: &Path, _: &dyn Progress) -> Result<Read> {
        let Input(path, mut document) = self;
        for source in &mut document.sources {
            source.path = sources::path_from(out, &path.with_file_name(&source.path))?;
        }
        Ok(Read { document, faults: Vec::new() })
    }
}
