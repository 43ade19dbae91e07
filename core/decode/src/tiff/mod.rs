//! TIFF, with any number of pages.

mod coded;
mod fax;
mod file;
mod mended;
mod samples;

use std::path::Path;

use anyhow::Result;

use crate::raster::{Layout, Raster, Samples};
pub use coded::Coded;
pub use fax::FaxCoding;
use file::TiffFile;

pub(crate) fn pages(path: &Path) -> Result<Vec<usize>> {
    let mut tiff = TiffFile::open(path)?;
    let mut are_pages = vec![tiff.is_page()];
    while tiff.decoder.more_images() {
        // A page that is announced but unreadable is counted, so that it leaves a gap.
        let is_readable = tiff.decoder.next_image().is_ok();
        are_pages.push(!is_readable || tiff.is_page());
        if !is_readable {
            break;
        }
    }
    let has_pages = are_pages.contains(&true);
    Ok((0..are_pages.len()).filter(|&index| are_pages[index] || !has_pages).collect())
}

pub(crate) fn decode(path: &Path, index: usize) -> Result<Raster> {
    let mut tiff = TiffFile::at(path, index)?;
    let samples = match FaxCoding::of(&mut tiff) {
        Some(FaxCoding::Group4) | None => samples::decode(&mut tiff)?,
        Some(coding) => Samples::GreyOrRgb(fax::decode(&mut tiff, coding)?.into()),
    };
    Ok(Raster { samples, layout: tiff.layout() })
}

/// A page's data as it is stored, if that is one stream in a coding that other formats have too.
pub fn coded(path: &Path, index: usize) -> Result<Option<(Coded, Layout)>> {
    let mut tiff = TiffFile::at(path, index)?;
    Ok(Coded::of(&mut tiff)?.map(|coded| (coded, tiff.layout())))
}
