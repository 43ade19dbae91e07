//! DjVu, with any number of pages.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use crate::raster::{Layout, Raster, Samples, check_size};

fn damaged(cause: djvu_rs::Error) -> anyhow::Error {
    anyhow!("the DjVu file is damaged or cut short ({cause})")
}

pub fn page_count(path: &Path) -> Result<usize> {
    Ok(djvu_rs::Document::open(path).map_err(damaged)?.page_count())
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
