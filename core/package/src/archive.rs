use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::epub::MIMETYPE;

/// Deflating these gains nothing.
const COMPRESSED: [&str; 3] = [".mp3", ".png", ".jpg"];

/// A ZIP file. Its entries have no dates, so the same content gives the same bytes.
pub struct Archive(ZipWriter<BufWriter<File>>);

impl Archive {
    pub fn create(path: &Path) -> io::Result<Archive> {
        Ok(Archive(ZipWriter::new(BufWriter::new(File::create(path)?))))
    }

    pub fn add(&mut self, name: &str, mut content: impl Read) -> io::Result<()> {
        let is_stored = name == MIMETYPE || COMPRESSED.iter().any(|ending| name.ends_with(ending));
        let method = if is_stored { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        self.0.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
        io::copy(&mut content, &mut self.0).map(drop)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish()?.flush()
    }
}
