//! TIFF, with any number of pages.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use hayro_ccitt::{DecodeSettings, EncodingMode};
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
    let mut image = match group_3(&mut tiff, width, height)? {
        Some(image) => image,
        None => pixels(&mut tiff, width, height)?,
    };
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

/// Rows of pixels, as the fax decoder finds them.
struct Rows {
    light: Vec<u8>,
    width: usize,
    paper: u8,
}

impl hayro_ccitt::Decoder for Rows {
    fn push_row(&mut self, changes: &[u32]) {
        let start = self.light.len();
        for (at, change) in changes.iter().map(|&change| change as usize).chain([self.width]).enumerate() {
            self.light.resize(
                (start + change.min(self.width)).max(self.light.len()),
                if at % 2 == 0 { self.paper } else { !self.paper },
            );
        }
    }
}

/// The codings of fax machines before Group 4, which the TIFF decoder refuses.
fn group_3(tiff: &mut Tiff, width: u32, height: u32) -> Result<Option<DynamicImage>> {
    const RUN_LENGTHS: u32 = 2;
    const GROUP_3: u32 = 3;
    const OPTIONS: Tag = Tag::Unknown(292);
    let tags = [Tag::Compression, OPTIONS, Tag::FillOrder, Tag::PhotometricInterpretation, Tag::RowsPerStrip];
    let [coding @ (RUN_LENGTHS | GROUP_3), options, fill_order, black_is_zero, strip_rows] =
        tags.map(|tag| tiff.get_tag_u32(tag).unwrap_or(0))
    else {
        return Ok(None);
    };
    let mut rows = Rows { light: Vec::new(), width: width as usize, paper: if black_is_zero == 1 { 0 } else { 255 } };
    let [offsets, lengths] =
        [Tag::StripOffsets, Tag::StripByteCounts].map(|tag| tiff.get_tag_u64_vec(tag).map_err(described));
    for (offset, length) in offsets?.into_iter().zip(lengths?) {
        let mut strip = Vec::new();
        tiff.inner().seek(SeekFrom::Start(offset))?;
        tiff.inner().take(length).read_to_end(&mut strip)?;
        strip.iter_mut().filter(|_| fill_order == 2).for_each(|byte| *byte = byte.reverse_bits());
        let left = height.saturating_sub((rows.light.len() / rows.width) as u32);
        let settings = DecodeSettings {
            columns: width,
            rows: if strip_rows == 0 { left } else { strip_rows.min(left) },
            end_of_block: false,
            end_of_line: coding == GROUP_3,
            rows_are_byte_aligned: coding == RUN_LENGTHS,
            encoding: if coding == GROUP_3 && options & 1 == 1 {
                EncodingMode::Group3_2D
            } else {
                EncodingMode::Group3_1D
            },
            strict: false,
            cancel: None,
        };
        if left > 0 {
            hayro_ccitt::decode(&strip, &mut rows, &settings)
                .map_err(|cause| anyhow!("the TIFF is damaged or cut short ({cause:?})"))?;
        }
    }
    Ok(Some(
        ImageBuffer::from_raw(width, height, rows.light)
            .map(DynamicImage::ImageLuma8)
            .context("the TIFF is cut short")?,
    ))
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
