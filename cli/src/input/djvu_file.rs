//! DjVu, with any number of pages.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use image::metadata::Orientation;

use super::image_file::darkness;
use super::scan_file::{PageImage, check_size};

fn damaged(cause: djvu_rs::Error) -> anyhow::Error {
    anyhow!("the DjVu file is damaged or cut short ({cause})")
}

pub fn page_count(path: &Path) -> Result<usize> {
    Ok(djvu_rs::Document::open(path).map_err(damaged)?.page_count())
}

pub fn page(path: &Path, index: usize) -> Result<PageImage> {
    let file = djvu_rs::Document::open(path).map_err(damaged)?;
    let page = file.page(index).map_err(damaged)?;
    check_size(page.width(), page.height())?;
    let picture = page.render().map_err(damaged)?;
    let colours =
        image::RgbaImage::from_raw(picture.width, picture.height, picture.data).context("the DjVu file is damaged")?;
    Ok(PageImage::of(darkness(colours.into(), Orientation::NoTransforms), Some(page.dpi().into())))
}
