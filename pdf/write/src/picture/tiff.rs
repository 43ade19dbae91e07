//! One page of a TIFF file.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use lopdf::{Dictionary, dictionary};
use tiff::ColorType;
use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;

use super::bilevel::{self, GROUP_4};
use super::{Picture, device_colours, jpeg, png};
use crate::Result;
use crate::objects::deflated;

type Decoder = tiff::decoder::Decoder<BufReader<File>>;

// Values of the tag Compression.
const RUN_LENGTHS: u32 = 2;
const FAX_3: u32 = 3;
const FAX_4: u32 = 4;
const JPEG: u32 = 7;
// Values of the tag PhotometricInterpretation.
const BLACK_IS_ZERO: u32 = 1;
const RGB: u32 = 2;
const T4_OPTIONS: Tag = Tag::Unknown(292);

const MOST_BYTES: usize = 1 << 30;

pub fn picture(path: &Path, index: usize) -> Result<Picture> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MOST_BYTES, MOST_BYTES);
    let mut decoder = Decoder::new(BufReader::new(File::open(path)?))?.with_limits(limits);
    decoder.seek_to_image(index)?;
    let picture = match passed_through(&mut decoder)? {
        Some(picture) => picture,
        None => decoded(&mut decoder)?,
    };
    let orientation = u8::try_from(number(&mut decoder, Tag::Orientation)).ok().and_then(Orientation::from_exif);
    let colour_profile = decoder.get_tag_u8_vec(Tag::IccProfile).ok();
    Ok(Picture { orientation: orientation.unwrap_or(Orientation::NoTransforms), colour_profile, ..picture })
}

/// Zero when the tag is not there.
fn number(decoder: &mut Decoder, tag: Tag) -> u32 {
    decoder.get_tag_u32(tag).unwrap_or(0)
}

fn passed_through(decoder: &mut Decoder) -> Result<Option<Picture>> {
    let Ok(offsets) = decoder.get_tag_u64_vec(Tag::StripOffsets) else { return Ok(None) };
    let colours = number(decoder, Tag::PhotometricInterpretation);
    // Group 3 strips can be put end to end. In the other codings each strip starts afresh.
    let mut parameters = match number(decoder, Tag::Compression) {
        RUN_LENGTHS => dictionary! { "K" => 0, "EncodedByteAlign" => true },
        FAX_3 => dictionary! { "K" => number(decoder, T4_OPTIONS) & 1, "EndOfLine" => true },
        FAX_4 if offsets.len() == 1 => dictionary! { "K" => GROUP_4 },
        JPEG if offsets.len() == 1 => {
            let (tables, strip) =
                (decoder.get_tag_u8_vec(Tag::JPEGTables).unwrap_or_default(), strips(decoder, &offsets)?);
            // The tables are a JPEG stream of their own, whose last marker and the strip's first must go.
            let tables = tables.strip_suffix(&[0xff, 0xd9]).unwrap_or(&[0xff, 0xd8]);
            let mut picture = jpeg::picture([tables, strip.get(2..).unwrap_or_default()].concat())?;
            if colours == RGB {
                picture.stream.dict.set("DecodeParms", dictionary! { "ColorTransform" => 0 });
            }
            return Ok(Some(picture));
        }
        _ => return Ok(None),
    };
    parameters.set("BlackIs1", colours == BLACK_IS_ZERO);
    let mut data = strips(decoder, &offsets)?;
    if number(decoder, Tag::FillOrder) == 2 {
        data.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
    }
    Ok(Some(bilevel::coded(decoder.dimensions()?, parameters, data)))
}

fn strips(decoder: &mut Decoder, offsets: &[u64]) -> Result<Vec<u8>> {
    let mut data = Vec::new();
    for (&offset, length) in offsets.iter().zip(decoder.get_tag_u64_vec(Tag::StripByteCounts)?) {
        decoder.inner().seek(SeekFrom::Start(offset))?;
        let room = (MOST_BYTES - data.len()) as u64;
        decoder.inner().take(length.min(room)).read_to_end(&mut data)?;
    }
    Ok(data)
}

fn decoded(decoder: &mut Decoder) -> Result<Picture> {
    let size @ (width, height) = decoder.dimensions()?;
    let plain = |channels, bits, samples: Vec<u8>| {
        let stream = deflated(Dictionary::new(), samples);
        Ok(Picture::new(size, device_colours(channels), bits, stream.dict, stream.content))
    };
    let image = match (decoder.colortype()?, decoder.read_image()?) {
        (ColorType::Gray(1), DecodingResult::U8(packed)) => {
            let rows = packed.chunks_exact(width.div_ceil(8).max(1) as usize);
            let pixels = rows.map(|row| (0..row.len() * 8).map(move |at| row[at / 8] & (0x80 >> (at % 8)) == 0));
            return Ok(bilevel::group_4(size, pixels));
        }
        (ColorType::Gray(bits @ (2 | 4)), DecodingResult::U8(packed)) => return plain(1, bits, packed),
        (ColorType::CMYK(8), DecodingResult::U8(samples)) => return plain(4, 8, samples),
        (ColorType::YCbCr(8), DecodingResult::U8(mut samples)) => {
            samples.as_chunks_mut().0.iter_mut().for_each(to_rgb);
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8)
        }
        (kind, DecodingResult::U8(samples)) if kind.bit_depth() == 8 => match kind.num_samples() {
            1 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8),
            2 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8),
            3 if kind == ColorType::RGB(8) => {
                ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8)
            }
            4 => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8),
            _ => None,
        },
        (kind, DecodingResult::U16(samples)) => match kind {
            ColorType::Gray(16) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma16),
            ColorType::RGB(16) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb16),
            ColorType::RGBA(16) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba16),
            _ => None,
        },
        _ => None,
    };
    png::of_pixels(image.ok_or("this kind of TIFF is not known")?)
}

/// From the luma and colour differences of JPEG.
fn to_rgb(pixel: &mut [u8; 3]) {
    let [luma, blue, red] = [f32::from(pixel[0]), f32::from(pixel[1]) - 128.0, f32::from(pixel[2]) - 128.0];
    let rgb = [luma + 1.402 * red, luma - 0.344_136 * blue - 0.714_136 * red, luma + 1.772 * blue];
    *pixel = rgb.map(|sample| sample.round() as u8);
}
