//! Keeps each scanned page of a long book on disk as it is read, so that a run which is cut short loses none.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use mathlift_document::Page;
use mathlift_files::sha256_of;
use mathlift_scan::Stored;

use super::page::Glyphs;
use super::settings::ReadSettings;

/// Raise this when the same page would now be read or stored differently.
const REVISION: u32 = 2;

/// The file for one page. It holds the page before adaptation, which depends on the other pages.
pub struct Checkpoint(PathBuf);

impl Checkpoint {
    /// `hash` is that of the page's file. What a password protects is not left lying about.
    pub fn of(settings: &ReadSettings, hash: &str, index: usize) -> Option<Checkpoint> {
        let folder = settings.checkpoint_folder.as_ref().filter(|_| settings.password.is_none())?;
        let manner = [settings.is_formula, settings.is_handwritten, settings.is_as_image];
        let key = format!("{} {REVISION} {manner:?} {hash} {index}", env!("CARGO_PKG_VERSION"));
        Some(Checkpoint(folder.join(&sha256_of(key.as_bytes())[..32])))
    }

    /// Also gives `record` the page's size and skew. A file that is cut short or damaged fails its checksum.
    pub fn restore<'a>(&self, record: &mut Page) -> Option<Glyphs<'a>> {
        let mut bytes = Vec::new();
        GzDecoder::new(File::open(&self.0).ok()?).read_to_end(&mut bytes).ok()?;
        let (([width, height, skew, points_per_pixel], is_incomplete), scans): (([f32; 4], bool), _) =
            Stored::restore(&mut &bytes[..])?;
        (record.width, record.height, record.skew) = (width, height, skew);
        Some(Glyphs::Scanned { scans, points_per_pixel, is_incomplete })
    }

    /// Only a scan is slow enough to be worth it.
    pub fn store(&self, glyphs: &Glyphs, record: &Page) -> io::Result<()> {
        let Glyphs::Scanned { scans, points_per_pixel, is_incomplete } = glyphs else { return Ok(()) };
        let mut bytes = Vec::new();
        ([record.width, record.height, record.skew, *points_per_pixel], *is_incomplete).store(&mut bytes);
        scans.store(&mut bytes);
        fs::create_dir_all(self.0.with_file_name(""))?;
        let mut file = GzEncoder::new(File::create(&self.0)?, Compression::fast());
        file.write_all(&bytes)?;
        file.finish().map(drop)
    }
}
