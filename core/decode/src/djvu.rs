//! DjVu, with any number of pages.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use mathlift_document::Diagnostic;

use crate::raster::{Layout, Raster, Samples, check_size};

/// Among the flags of the directory.
const BUNDLED: u8 = 0x80;

fn damaged(cause: djvu_rs::Error) -> anyhow::Error {
    anyhow!("the DjVu file is damaged or cut short ({cause})")
}

pub fn page_count(path: &Path) -> Result<usize> {
    let bytes = std::fs::read(path)?;
    // Only this file's hash is recorded, so pages in other files could change unnoticed.
    if bytes.get(12..20) == Some(b"DJVMDIRM") && bytes.get(24).is_some_and(|flags| flags & BUNDLED == 0) {
        let cause = "it is the index of an indirect DjVu document, whose pages are in other files";
        bail!(Diagnostic::hinted(cause, "make one file of them with djvmcvt -b, and convert that"));
    }
    Ok(djvu_rs::Document::from_bytes(bytes).map_err(damaged)?.page_count())
}

pub fn decode(path: &Path, index: usize) -> Result<Raster> {
    let file = djvu_rs::Document::open(path).map_err(damaged)?;
    let page = file.page(index).map_err(damaged)?;
    check_size(page.width(), page.height())?;
    let picture = page.render().map_err(damaged)?;
    let colours =
        image::RgbaImage::from_raw(picture.width, picture.height, picture.data).context("the DjVu file is damaged")?;
    let layout = Layout { dpi_across: Some(page.dpi().into()), ..Layout::default() };
    Ok(Raster { samples: Samples::GreyOrRgb(colours.into()), layout })
}
