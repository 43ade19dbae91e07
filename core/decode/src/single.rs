//! The formats that hold one image.

use std::io::Cursor;

use anyhow::{Result, anyhow, ensure};
use image::codecs::gif::GifDecoder;
use image::metadata::Orientation;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageReader};
use mathlift_document::Diagnostic;

use crate::format::Format;
use crate::raster::{Layout, Raster, Samples, check_size};
use crate::{jpeg, png};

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
    if format == Format::Gif {
        let second_frame = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?.into_frames().nth(1);
        ensure!(second_frame.is_none(), Diagnostic::hinted("it is an animation", "save each frame as an image"));
    }
    let layout = Layout {
        orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
        dpi_across: if format == Format::Jpeg { jpeg::dpi(bytes) } else { png::dpi(bytes) },
        dpi_down: None,
        colour_profile: decoder.icc_profile().ok().flatten(),
    };
    Ok(Raster { samples: Samples::GreyOrRgb(DynamicImage::from_decoder(decoder).map_err(damaged)?), layout })
}
