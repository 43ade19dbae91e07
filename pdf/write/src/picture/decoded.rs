//! Images that have to be decoded, if only to see whether a smaller coding serves.

use std::path::Path;

use lopdf::Dictionary;
use mathlift_decode::{Format, Raster, Samples};
use mathlift_document::Diagnostic;

use super::png;
use super::stream::{Picture, device_colours};
use crate::objects::deflated;
use crate::result::Result;

pub fn picture(path: &Path, format: Format, index: usize) -> Result<Picture> {
    let Raster { samples, layout } = mathlift_decode::decode(path, format, index).map_err(Diagnostic::from)?;
    let picture = match samples {
        Samples::GreyOrRgb(image) if format == Format::Png => png::of_pixels(image, Some(&std::fs::read(path)?))?,
        Samples::GreyOrRgb(image) => png::of_pixels(image, None)?,
        Samples::YCbCr(mut image) => {
            image.pixels_mut().for_each(|pixel| to_rgb(&mut pixel.0));
            png::of_pixels(image.into(), None)?
        }
        Samples::Cmyk(inks) => {
            let (size, stream) = (inks.dimensions(), deflated(Dictionary::new(), inks.into_raw()));
            Picture::new(size, device_colours(4), 8, stream.dict, stream.content)
        }
    };
    Ok(picture.shown_as(layout))
}

/// From the luma and colour differences of JPEG.
fn to_rgb(pixel: &mut [u8; 3]) {
    let [luma, blue, red] = [f32::from(pixel[0]), f32::from(pixel[1]) - 128.0, f32::from(pixel[2]) - 128.0];
    let rgb = [luma + 1.402 * red, luma - 0.344_136 * blue - 0.714_136 * red, luma + 1.772 * blue];
    *pixel = rgb.map(|sample| sample.round() as u8);
}
