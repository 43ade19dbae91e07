//! Images in codings that PDF lacks, whose pixels are stored anew.

use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};

use super::{Picture, png};
use crate::Result;

pub fn image(path: &Path) -> Result<Picture> {
    let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok(Picture { orientation, ..png::of_pixels(DynamicImage::from_decoder(decoder)?)? })
}

pub fn djvu(path: &Path, index: usize) -> Result<Picture> {
    let page = djvu_rs::Document::open(path)?.page(index)?.render()?;
    png::of_pixels(RgbaImage::from_raw(page.width, page.height, page.data).ok_or("the page is damaged")?.into())
}
