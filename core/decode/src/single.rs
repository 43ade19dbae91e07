//! The formats that hold one image.

use std::io::Cursor;

use anyhow::{Result, anyhow, ensure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader};
use mathlift_document::Diagnostic;

use crate::format::Format;
use crate::jpeg;
use crate::raster::{Layout, Raster, Samples, check_size};

const INCHES_PER_METRE: f32 = 39.3701;

pub fn decode(bytes: &[u8], format: Format) -> Result<Raster> {
    let damaged =
        |error: image::ImageError| anyhow!("the image is damaged or cut short ({})", error.to_string().trim());
    // The decoder fills the missing part of a JPEG with grey, and says nothing.
    ensure!(
        format != Format::Jpeg || jpeg::is_whole(bytes),
        Diagnostic::hinted("the image is cut short", "copy or download it again")
    );
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    check_size(decoder.dimensions().0, decoder.dimensions().1)?;
    let layout = Layout {
        orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
        dpi_across: if format == Format::Jpeg { jpeg::dpi(bytes) } else { png_dpi(bytes) },
        dpi_down: None,
        colour_profile: decoder.icc_profile().ok().flatten(),
    };
    Ok(Raster { samples: Samples::GreyOrRgb(DynamicImage::from_decoder(decoder).map_err(damaged)?), layout })
}

fn png_dpi(bytes: &[u8]) -> Option<f32> {
    let density = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?.info().pixel_dims?;
    (density.unit == png::Unit::Meter).then(|| (density.xppu as f32 / INCHES_PER_METRE).round())
}
