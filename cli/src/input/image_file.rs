//! PNG, JPEG, WebP and BMP.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use mathlift_scan::Plane;

use super::scan_file::{PageImage, check_size};

const INCHES_PER_METRE: f32 = 39.3701;

pub fn page(path: &Path) -> Result<PageImage> {
    let bytes = std::fs::read(path)?;
    let damaged =
        |error: image::ImageError| anyhow!("the image is damaged or cut short ({})", error.to_string().trim());
    let mut reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format()?;
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    // The decoder fills the missing part of a JPEG with grey, and says nothing.
    let last = |marker: [u8; 2]| bytes.windows(2).rposition(|window| window == marker);
    ensure!(
        !is_jpeg || last([0xff, 0xd9]) > last([0xff, 0xda]) || has_trailer(&bytes),
        "the image is cut short; copy or download it again"
    );
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    check_size(decoder.dimensions().0, decoder.dimensions().1)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    Ok(PageImage::of(darkness(image, orientation), if is_jpeg { jfif_dpi(&bytes) } else { png_dpi(&bytes) }))
}

/// Phones append films and depth maps, so a whole image may end long before its file. A thumbnail ends much sooner.
fn has_trailer(bytes: &[u8]) -> bool {
    const PAST_THUMBNAIL: usize = 1 << 17;
    bytes.get(PAST_THUMBNAIL..).is_some_and(|rest| rest.windows(2).any(|window| window == [0xff, 0xd9]))
}

/// What is transparent counts as paper.
pub fn darkness(image: DynamicImage, orientation: Orientation) -> Plane {
    let (width, height) = (image.width(), image.height());
    let pixels: Vec<u8> = if image.color().has_alpha() {
        let on_white = |pixel: &[u8]| (u16::from(255 - pixel[0]) * u16::from(pixel[1]) / 255) as u8;
        image.into_luma_alpha8().chunks_exact(2).map(on_white).collect()
    } else {
        image.into_luma8().into_raw().into_iter().map(|light| 255 - light).collect()
    };
    let mut image = DynamicImage::from(image::GrayImage::from_raw(width, height, pixels).unwrap_or_default());
    image.apply_orientation(orientation);
    Plane { width: image.width() as usize, height: image.height() as usize, pixels: image.into_bytes() }
}

fn png_dpi(bytes: &[u8]) -> Option<f32> {
    let density = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?.info().pixel_dims?;
    (density.unit == png::Unit::Meter).then(|| (density.xppu as f32 / INCHES_PER_METRE).round())
}

fn jfif_dpi(bytes: &[u8]) -> Option<f32> {
    let [b'J', b'F', b'I', b'F', 0, _, _, unit, high, low] = *bytes.get(6..16)? else { return None };
    let density = f32::from(u16::from_be_bytes([high, low]));
    [(1, density), (2, density * 2.54)].into_iter().find(|(known, _)| *known == unit).map(|(_, dpi)| dpi)
}
