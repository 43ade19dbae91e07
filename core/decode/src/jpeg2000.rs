//! JPEG 2000, in which libraries keep their scans.

use anyhow::{Context, Result, anyhow};
use hayro_jpeg2000::{DecodeSettings, DecoderContext, Image};
use image::{DynamicImage, ImageBuffer};

use crate::raster::{Layout, Raster, Samples, check_size};

fn damaged(cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the image is damaged or cut short ({cause})")
}

pub fn decode(bytes: &[u8]) -> Result<Raster> {
    // A lenient decoder makes do with what is there, and what is lost would go unnoticed.
    let image = Image::new(bytes, &DecodeSettings { strict: true, ..DecodeSettings::default() }).map_err(damaged)?;
    let (width, height) = (image.width(), image.height());
    check_size(width, height)?;
    let data = image.decode(&mut DecoderContext::default()).map_err(damaged)?.data_u8().map_err(damaged)?;
    let samples = match (image.color_space().num_channels(), image.has_alpha()) {
        (1, false) => ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageLuma8).map(Samples::GreyOrRgb),
        (1, true) => ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageLumaA8).map(Samples::GreyOrRgb),
        (3, false) => ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageRgb8).map(Samples::GreyOrRgb),
        (3, true) => ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageRgba8).map(Samples::GreyOrRgb),
        (4, false) => ImageBuffer::from_raw(width, height, data).map(Samples::Cmyk),
        _ => None,
    };
    Ok(Raster { samples: samples.context("its colours are not grey, RGB or CMYK")?, layout: Layout::default() })
}
