//! TIFF, with any number of pages.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::image_file::darkness;
use super::scan_file::{PageImage, check_size};

type Tiff = Decoder<BufReader<File>>;

fn described(error: TiffError) -> anyhow::Error {
    match error {
        TiffError::UnsupportedError(cause) => {
            anyhow!("this kind of TIFF cannot be read ({cause}); save it with Group 4 or LZW compression")
        }
        cause => anyhow!("the TIFF is damaged or cut short ({cause})"),
    }
}

fn open(path: &Path) -> Result<Tiff> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (1 << 30, 1 << 30);
    Ok(Decoder::new(BufReader::new(File::open(path)?)).map_err(described)?.with_limits(limits))
}

pub fn page_count(path: &Path) -> Result<usize> {
    let (mut tiff, mut count) = (open(path)?, 1);
    while tiff.more_images() {
        count += 1;
        // A page that is announced but unreadable is counted, so that it leaves a gap.
        if tiff.next_image().is_err() {
            break;
        }
    }
    Ok(count)
}

pub fn page(path: &Path, index: usize) -> Result<PageImage> {
    let mut tiff = open(path)?;
    tiff.seek_to_image(index).map_err(described)?;
    let (width, height) = tiff.dimensions().map_err(described)?;
    check_size(width, height)?;
    let orientation = tiff.get_tag_u32(Tag::Orientation).ok().and_then(|code| Orientation::from_exif(code as u8));
    let [across, down] = [Tag::XResolution, Tag::YResolution].map(|tag| dpi(&mut tiff, tag));
    let mut image = pixels(&mut tiff, width, height)?;
    // A fax has half as many rows to the inch as columns.
    if let Some(stretch) =
        across.zip(down).map(|(across, down)| across / down).filter(|stretch| (1.2..4.0).contains(stretch))
    {
        image = image.resize_exact(width, (height as f32 * stretch) as u32, image::imageops::Triangle);
    }
    Ok(PageImage::of(darkness(image, orientation.unwrap_or(Orientation::NoTransforms)), across))
}

fn dpi(tiff: &mut Tiff, tag: Tag) -> Option<f32> {
    const CENTIMETRES: u32 = 3;
    let Value::Rational(above, below) = tiff.get_tag(tag).ok()? else { return None };
    let unit = if tiff.get_tag_u32(Tag::ResolutionUnit).ok() == Some(CENTIMETRES) { 2.54 } else { 1.0 };
    Some(unit * above as f32 / below as f32)
}

fn pixels(tiff: &mut Tiff, width: u32, height: u32) -> Result<DynamicImage> {
    let colours = tiff.colortype().map_err(described)?;
    let samples: Vec<u8> = match tiff.read_image().map_err(described)? {
        DecodingResult::U8(samples) => samples,
        DecodingResult::U16(samples) => samples.into_iter().map(|sample| (sample >> 8) as u8).collect(),
        _ => bail!("this kind of TIFF cannot be read; save it with 1, 8 or 16 bits to a sample"),
    };
    let grey = |samples: Vec<u8>| ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8);
    match colours {
        ColorType::Gray(bits @ (1 | 2 | 4)) => grey(unpacked(&samples, width as usize, bits)),
        ColorType::Gray(_) => grey(samples),
        ColorType::GrayA(_) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8),
        ColorType::RGB(_) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8),
        ColorType::RGBA(_) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8),
        ColorType::YCbCr(_) => grey(samples.into_iter().step_by(3).collect()),
        ColorType::CMYK(_) => {
            let light = |inks: &[u8]| {
                (255 - inks[3]).saturating_sub((inks[..3].iter().map(|&ink| u16::from(ink)).sum::<u16>() / 3) as u8)
            };
            grey(samples.chunks_exact(4).map(light).collect())
        }
        other => bail!("a TIFF with the colours {other:?} cannot be read; save it as grey or RGB"),
    }
    .context("the TIFF is damaged")
}

fn unpacked(packed: &[u8], width: usize, bits: u8) -> Vec<u8> {
    let (per_byte, most) = (usize::from(8 / bits), (1 << bits) - 1);
    let sample =
        |row: &[u8], x: usize| (row[x / per_byte] >> (8 - bits * (1 + (x % per_byte) as u8)) & most) * (255 / most);
    packed.chunks_exact(width.div_ceil(per_byte)).flat_map(|row| (0..width).map(move |x| sample(row, x))).collect()
}
