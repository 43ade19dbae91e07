//! PNG files and decoded pixels. PDF has PNG's compression, so most files need no new coding.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ColorType, DynamicImage};
use lopdf::{Object, StringFormat, dictionary};
use mathlift_decode::png::chunks;

use super::bilevel;
use super::stream::{Picture, device_colours};
use crate::result::Result;

/// `file` is the PNG that they were decoded from, if they were.
pub fn of_pixels(image: DynamicImage, file: Option<&[u8]>) -> Result<Picture> {
    let image = on_white(image);
    as_bilevel(&image).or_else(|| passed_through(file?)).map_or_else(|| compressed(&image), Ok)
}

fn as_bilevel(image: &DynamicImage) -> Option<Picture> {
    let channels = matches!(image.color(), ColorType::L8 | ColorType::Rgb8).then(|| image.color().channel_count())?;
    bilevel::of_samples((image.width(), image.height()), channels.into(), image.as_bytes())
}

fn compressed(image: &DynamicImage) -> Result<Picture> {
    let mut bytes = Vec::new();
    image.write_with_encoder(PngEncoder::new_with_quality(
        &mut bytes,
        CompressionType::Default,
        FilterType::Adaptive,
    ))?;
    Ok(passed_through(&bytes).ok_or("its pixels cannot be compressed")?)
}

/// The image as it looks on paper.
fn on_white(image: DynamicImage) -> DynamicImage {
    if !image.color().has_alpha() {
        return image;
    }
    let has_colour = image.color().has_color();
    let is_deep = image.color().bytes_per_pixel() > image.color().channel_count();
    let mut pixels = image.into_rgba16();
    for pixel in pixels.pixels_mut() {
        let (alpha, full) = (u32::from(pixel[3]), u32::from(u16::MAX));
        pixel.0 = pixel.0.map(|sample| (full - (full - u32::from(sample)) * alpha / full) as u16);
    }
    let image = DynamicImage::from(pixels);
    match (has_colour, is_deep) {
        (true, true) => image.into_rgb16().into(),
        (true, false) => image.into_rgb8().into(),
        (false, true) => image.into_luma16().into(),
        (false, false) => image.into_luma8().into(),
    }
}

/// None for a file that is interlaced or has transparency.
fn passed_through(bytes: &[u8]) -> Option<Picture> {
    let chunk = |wanted: &[u8]| chunks(bytes).find(|(name, _)| *name == wanted).map(|(_, data)| data);
    let (width, rest) = chunk(b"IHDR")?.split_first_chunk()?;
    let (height, &[bits, kind, _, _, 0]) = rest.split_first_chunk()? else { return None };
    let size = (u32::from_be_bytes(*width), u32::from_be_bytes(*height));
    let (channels, colours) = match kind {
        _ if chunk(b"tRNS").is_some() => return None,
        0 => (1, device_colours(1)),
        2 => (3, device_colours(3)),
        3 => (1, indexed(chunk(b"PLTE")?)),
        _ => return None,
    };
    let parameters =
        dictionary! { "Predictor" => 15, "Colors" => channels, "BitsPerComponent" => bits, "Columns" => size.0 };
    let data: Vec<&[u8]> = chunks(bytes).filter(|(name, _)| *name == b"IDAT").map(|(_, data)| data).collect();
    let entries = dictionary! { "Filter" => "FlateDecode", "DecodeParms" => parameters };
    Some(Picture::new(size, colours, bits, entries, data.concat()))
}

fn indexed(palette: &[u8]) -> Object {
    let last = (palette.len() / 3) as i64 - 1;
    let palette = Object::String(palette.to_vec(), StringFormat::Hexadecimal);
    vec!["Indexed".into(), device_colours(3), last.into(), palette].into()
}
