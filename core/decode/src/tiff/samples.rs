//! From what the TIFF decoder gives to whole samples.

use anyhow::{Context, Result, bail};
use image::{DynamicImage, ImageBuffer};
use mathlift_document::Diagnostic;
use tiff::ColorType;
use tiff::decoder::DecodingResult::{U8, U16};

use super::file::{TiffFile, described};
use crate::raster::Samples;

pub fn decode(tiff: &mut TiffFile) -> Result<Samples> {
    let ((width, height), colours) = (tiff.size()?, tiff.decoder.colortype().map_err(described)?);
    let high_bytes = |deep: Vec<u16>| deep.into_iter().map(|sample| (sample >> 8) as u8).collect();
    let samples = match (colours, tiff.decoder.read_image().map_err(described)?) {
        (ColorType::Gray(bits @ (1 | 2 | 4)), U8(packed)) => U8(unpacked(&packed, width as usize, bits)),
        (ColorType::CMYK(_) | ColorType::YCbCr(_), U16(deep)) => U8(high_bytes(deep)),
        (_, samples) => samples,
    };
    macro_rules! image {
        ($samples:expr, $kind:ident) => {
            ImageBuffer::from_raw(width, height, $samples).map(DynamicImage::$kind).map(Samples::GreyOrRgb)
        };
    }
    match (colours, samples) {
        (ColorType::Gray(_), U8(samples)) => image!(samples, ImageLuma8),
        (ColorType::Gray(_), U16(samples)) => image!(samples, ImageLuma16),
        (ColorType::GrayA(_), U8(samples)) => image!(samples, ImageLumaA8),
        (ColorType::GrayA(_), U16(samples)) => image!(samples, ImageLumaA16),
        (ColorType::RGB(_), U8(samples)) => image!(samples, ImageRgb8),
        (ColorType::RGB(_), U16(samples)) => image!(samples, ImageRgb16),
        (ColorType::RGBA(_), U8(samples)) => image!(samples, ImageRgba8),
        (ColorType::RGBA(_), U16(samples)) => image!(samples, ImageRgba16),
        (ColorType::YCbCr(_), U8(samples)) => ImageBuffer::from_raw(width, height, samples).map(Samples::YCbCr),
        (ColorType::CMYK(_), U8(samples)) => ImageBuffer::from_raw(width, height, samples).map(Samples::Cmyk),
        (other, U8(_) | U16(_)) => {
            bail!(Diagnostic::hinted(
                format!("a TIFF with the colours {other:?} cannot be read"),
                "save it as grey or RGB"
            ))
        }
        _ => bail!(Diagnostic::hinted("this kind of TIFF cannot be read", "save it with 1, 8 or 16 bits to a sample")),
    }
    .context("the TIFF is damaged")
}

fn unpacked(packed: &[u8], width: usize, bits: u8) -> Vec<u8> {
    let (per_byte, most) = (usize::from(8 / bits), (1 << bits) - 1);
    let sample =
        |row: &[u8], x: usize| (row[x / per_byte] >> (8 - bits * (1 + (x % per_byte) as u8)) & most) * (255 / most);
    packed.chunks_exact(width.div_ceil(per_byte)).flat_map(|row| (0..width).map(move |x| sample(row, x))).collect()
}
