//! The formats that hold one image.

use std::io::Cursor;

use anyhow::{Result, anyhow, ensure};
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::Orientation;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageReader};
use mathlift_document::Diagnostic;

use crate::format::Format;
use crate::raster::{Layout, Raster, Samples, check_size};
use crate::{jpeg, png};

/// In bytes, with its comments.
const LONGEST_HEADER: usize = 1024;

pub fn decode(bytes: &[u8], format: Format) -> Result<Raster> {
    let damaged =
        |error: image::ImageError| anyhow!("the image is damaged or cut short ({})", error.to_string().trim());
    // The decoder fills the missing part of a JPEG with grey, and says nothing.
    ensure!(
        format != Format::Jpeg || jpeg::is_whole(bytes),
        Diagnostic::hinted("the image is cut short", "copy or download it again")
    );
    let mut file = Cursor::new(bytes);
    let mut reader = ImageReader::new(&mut file).with_guessed_format()?;
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    check_size(decoder.dimensions().0, decoder.dimensions().1)?;
    let is_animation = match format {
        Format::Gif => GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?.into_frames().nth(1).is_some(),
        Format::Png => PngDecoder::new(Cursor::new(bytes)).and_then(|png| png.is_apng()).map_err(damaged)?,
        Format::Webp => WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?.has_animation(),
        _ => false,
    };
    ensure!(!is_animation, Diagnostic::hinted("it is an animation", "save each frame as an image"));
    let layout = Layout {
        orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
        dpi_across: if format == Format::Jpeg { jpeg::dpi(bytes) } else { png::dpi(bytes) },
        dpi_down: None,
        colour_profile: decoder.icc_profile().ok().flatten(),
    };
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let rest = bytes.get(file.position() as usize..).unwrap_or_default().trim_ascii_start();
    ensure!(
        format != Format::Pnm || Format::of(&rest[..rest.len().min(LONGEST_HEADER)]) != Some(Format::Pnm),
        Diagnostic::hinted("it holds several images", "save each as a file of its own, as pnmsplit does")
    );
    Ok(Raster { samples: Samples::GreyOrRgb(image), layout })
}
