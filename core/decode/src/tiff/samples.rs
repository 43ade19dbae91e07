//! From what the TIFF decoder gives to whole samples.

use anyhow::{Context, Result, bail, ensure};
use image::{DynamicImage, ImageBuffer};
use mathlift_document::Diagnostic;
use tiff::ColorType;
use tiff::decoder::DecodingResult::{U8, U16};
use tiff::tags::Tag;

use super::file::{TiffFile, described};
use crate::raster::Samples;

/// Of the tag PlanarConfiguration.
const PLANAR: u32 = 2;

pub fn decode(tiff: &mut TiffFile) -> Result<Samples> {
    let ((width, height), stored) = (tiff.size()?, tiff.decoder.colortype().map_err(described)?);
    let has_alpha = tiff.decoder.get_tag_u16_vec(Tag::ExtraSamples).is_ok_and(|extra| matches!(extra[..], [1 | 2, ..]));
    let colours = match stored {
        ColorType::Multiband { bit_depth, .. } if has_alpha => ColorType::GrayA(bit_depth),
        ColorType::Multiband { bit_depth, .. } => ColorType::Gray(bit_depth),
        ColorType::CMYKA(bits) => ColorType::CMYK(bits),
        other => other,
    };
    let is_planar = tiff.number(Tag::PlanarConfiguration) == PLANAR && stored.num_samples() > 1;
    // The decoder lets the padding under one plane's last tiles run into the next plane.
    let tile_rows = tiff.number(Tag::TileLength);
    ensure!(
        !is_planar || tile_rows == 0 || height.is_multiple_of(tile_rows),
        Diagnostic::hinted(
            "a TIFF with both planes and tiles cannot be read",
            "save it with strips, or with interleaved colours"
        )
    );
    let mut data = U8(Vec::new());
    tiff.decoder.read_image_to_buffer(&mut data).map_err(described)?;
    let order = SampleOrder {
        pixels: width as usize * height as usize,
        stored: stored.num_samples().into(),
        wanted: colours.num_samples().into(),
        is_planar,
    };
    let high_bytes = |deep: Vec<u16>| deep.into_iter().map(|sample| (sample >> 8) as u8).collect();
    let samples = match (stored, data) {
        (ColorType::Gray(bits @ (1 | 2 | 4)), U8(packed)) => U8(unpacked(&packed, width as usize, bits)),
        (_, U8(samples)) if stored.bit_depth() == 8 => U8(order.interleaved(samples)?),
        (ColorType::CMYK(16) | ColorType::CMYKA(16) | ColorType::YCbCr(16), U16(deep)) => {
            U8(high_bytes(order.interleaved(deep)?))
        }
        (_, U16(samples)) if stored.bit_depth() == 16 => U16(order.interleaved(samples)?),
        _ => bail!(Diagnostic::hinted("this kind of TIFF cannot be read", "save it with 1, 8 or 16 bits to a sample")),
    };
    let (colours, samples) = match (&tiff.palette, colours, samples) {
        (Some(palette), ColorType::Gray(bits), U8(greys)) => (ColorType::RGB(8), U8(coloured(&greys, bits, palette)?)),
        (Some(_), ..) => {
            bail!(Diagnostic::hinted("a TIFF with this kind of palette cannot be read", "save it as grey or RGB"))
        }
        (None, colours, samples) => (colours, samples),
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
        (other, _) => {
            bail!(Diagnostic::hinted(
                format!("a TIFF with the colours {other:?} cannot be read"),
                "save it as grey or RGB"
            ))
        }
    }
    .context("the TIFF is damaged")
}

struct SampleOrder {
    pixels: usize,
    /// How many samples a pixel has, and how many of them have a known meaning.
    stored: usize,
    wanted: usize,
    /// All of the first samples come first, then all of the second.
    is_planar: bool,
}

impl SampleOrder {
    fn interleaved<T: Copy>(&self, samples: Vec<T>) -> Result<Vec<T>> {
        if self.stored == self.wanted && !self.is_planar {
            return Ok(samples);
        }
        ensure!(samples.len() >= self.pixels * self.stored, "the TIFF is damaged");
        let (per_pixel, per_sample) = if self.is_planar { (1, self.pixels) } else { (self.stored, 1) };
        let places = (0..self.pixels)
            .flat_map(|pixel| (0..self.wanted).map(move |sample| pixel * per_pixel + sample * per_sample));
        Ok(places.map(|at| samples[at]).collect())
    }
}

/// `greys` are indices of so many bits, spread from 0 to 255.
fn coloured(greys: &[u8], bits: u8, palette: &[u16]) -> Result<Vec<u8>> {
    let count = 1_usize << bits;
    ensure!(palette.len() == 3 * count, "the TIFF's palette is damaged");
    let colour =
        |grey: &u8| [0, 1, 2].map(|ink| (palette[ink * count + usize::from(*grey) * (count - 1) / 255] >> 8) as u8);
    Ok(greys.iter().flat_map(colour).collect())
}

fn unpacked(packed: &[u8], width: usize, bits: u8) -> Vec<u8> {
    let (per_byte, most) = (usize::from(8 / bits), (1 << bits) - 1);
    let sample =
        |row: &[u8], x: usize| (row[x / per_byte] >> (8 - bits * (1 + (x % per_byte) as u8)) & most) * (255 / most);
    packed.chunks_exact(width.div_ceil(per_byte)).flat_map(|row| (0..width).map(move |x| sample(row, x))).collect()
}
