//! One image of a TIFF file: its tags and its strips.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Result, anyhow};
use image::metadata::Orientation;
use mathlift_document::Diagnostic;
use tiff::TiffError;
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;

use crate::raster::{Layout, check_size};

const MOST_BYTES: usize = 1 << 30;
/// Of the tag Compression.
pub const JPEG: u32 = 7;
/// Of the tag FillOrder.
const LOW_BIT_FIRST: u32 = 2;
/// Of the tag ResolutionUnit.
const CENTIMETRES: u32 = 3;

pub struct TiffFile {
    pub decoder: Decoder<BufReader<File>>,
}

pub fn described(error: TiffError) -> anyhow::Error {
    match error {
        TiffError::UnsupportedError(cause) => anyhow!(Diagnostic::hinted(
            format!("this kind of TIFF cannot be read ({cause})"),
            "save it with Group 4 or LZW compression"
        )),
        cause => anyhow!("the TIFF is damaged or cut short ({cause})"),
    }
}

impl TiffFile {
    pub fn open(path: &Path) -> Result<TiffFile> {
        let mut limits = Limits::default();
        (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MOST_BYTES, MOST_BYTES);
        Ok(TiffFile {
            decoder: Decoder::new(BufReader::new(File::open(path)?)).map_err(described)?.with_limits(limits),
        })
    }

    pub fn at(path: &Path, index: usize) -> Result<TiffFile> {
        let mut tiff = TiffFile::open(path)?;
        tiff.decoder.seek_to_image(index).map_err(described)?;
        let (width, height) = tiff.size()?;
        check_size(width, height)?;
        Ok(tiff)
    }

    pub fn size(&mut self) -> Result<(u32, u32)> {
        self.decoder.dimensions().map_err(described)
    }

    /// Zero when the tag is not there.
    pub fn number(&mut self, tag: Tag) -> u32 {
        self.decoder.get_tag_u32(tag).unwrap_or(0)
    }

    pub fn layout(&mut self) -> Layout {
        let orientation = u8::try_from(self.number(Tag::Orientation)).ok().and_then(Orientation::from_exif);
        Layout {
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
            dpi_across: self.dpi(Tag::XResolution),
            dpi_down: self.dpi(Tag::YResolution),
            colour_profile: self.decoder.get_tag_u8_vec(Tag::IccProfile).ok(),
        }
    }

    fn dpi(&mut self, tag: Tag) -> Option<f32> {
        let Value::Rational(above, below) = self.decoder.get_tag(tag).ok()? else { return None };
        let unit = if self.number(Tag::ResolutionUnit) == CENTIMETRES { 2.54 } else { 1.0 };
        Some(unit * above as f32 / below as f32)
    }

    /// Still compressed, with the high bit of each byte first.
    pub fn strips(&mut self) -> Result<Vec<Vec<u8>>> {
        let is_reversed = self.number(Tag::FillOrder) == LOW_BIT_FIRST && self.number(Tag::Compression) != JPEG;
        let [offsets, lengths] =
            [Tag::StripOffsets, Tag::StripByteCounts].map(|tag| self.decoder.get_tag_u64_vec(tag).map_err(described));
        let (mut strips, mut room) = (Vec::new(), MOST_BYTES as u64);
        for (offset, length) in offsets?.into_iter().zip(lengths?) {
            let mut strip = Vec::new();
            self.decoder.inner().seek(SeekFrom::Start(offset))?;
            room -= self.decoder.inner().take(length.min(room)).read_to_end(&mut strip)? as u64;
            strip.iter_mut().filter(|_| is_reversed).for_each(|byte| *byte = byte.reverse_bits());
            strips.push(strip);
        }
        Ok(strips)
    }
}
