//! One image of a TIFF file: its tags and its strips.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use image::metadata::Orientation;
use mathlift_document::Diagnostic;
use tiff::TiffError;
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;

use super::mended::Mended;
use crate::raster::{Layout, check_size};

const MOST_BYTES: usize = 1 << 30;
/// Of the tag Compression.
pub const JPEG: u32 = 7;
/// Of the tag FillOrder.
const LOW_BIT_FIRST: u32 = 2;
/// Of the tag PhotometricInterpretation.
pub const BLACK_IS_ZERO: u32 = 1;
const PALETTE: u32 = 3;
/// Of the tag NewSubfileType: the bits for a reduced copy and for a transparency mask.
const NOT_A_PAGE: u32 = 0b101;
/// Of the tag ResolutionUnit.
const CENTIMETRES: u32 = 3;

pub struct TiffFile {
    pub decoder: Decoder<Mended>,
    /// The colours of a palette: all the reds, then the greens, then the blues. The decoder gives its indices as greys.
    pub palette: Option<Vec<u16>>,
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
            decoder: Decoder::new(Mended::new(File::open(path)?)).map_err(described)?.with_limits(limits),
            palette: None,
        })
    }

    pub fn at(path: &Path, index: usize) -> Result<TiffFile> {
        let mut tiff = TiffFile::open(path)?;
        tiff.decoder.seek_to_image(index).map_err(described)?;
        let (width, height) = tiff.size()?;
        check_size(width, height)?;
        if tiff.number(Tag::FillOrder) == LOW_BIT_FIRST && tiff.number(Tag::Compression) != JPEG {
            let mut data = tiff
                .extents(Tag::StripOffsets, Tag::StripByteCounts)
                .or_else(|_| tiff.extents(Tag::TileOffsets, Tag::TileByteCounts))?;
            data.sort_by_key(|range| range.start);
            data.dedup();
            tiff.decoder.inner().reversed = data;
        }
        if tiff.number(Tag::PhotometricInterpretation) == PALETTE {
            tiff.palette = Some(tiff.decoder.get_tag_u16_vec(Tag::ColorMap).map_err(described)?);
            let place = tiff.place_of_value(Tag::PhotometricInterpretation)?;
            tiff.decoder.inner().replaced = Some((place, BLACK_IS_ZERO as u8));
            tiff.decoder.seek_to_image(index).map_err(described)?;
        }
        Ok(tiff)
    }

    /// Where in the file the byte is that holds a tag's value, which must be from 1 to 255.
    fn place_of_value(&mut self, tag: Tag) -> Result<u64> {
        const BIG_TIFF: u16 = 43;
        let decoder = &mut self.decoder;
        let directory = decoder.ifd_pointer().context("the TIFF is damaged")?.0;
        decoder.goto_offset(2)?;
        // The lengths of the count of entries, of an entry, and of its tag, type and count.
        let (count, entry, head) = if decoder.read_short()? == BIG_TIFF { (8, 20, 12) } else { (2, 12, 8) };
        let mut place = directory + count;
        while decoder.goto_offset_u64(place).and_then(|()| decoder.read_short())? != tag.to_u16() {
            place += entry;
        }
        place += head;
        while decoder.goto_offset_u64(place).and_then(|()| decoder.read_byte())? == 0 {
            place += 1;
        }
        Ok(place)
    }

    fn extents(&mut self, offsets: Tag, lengths: Tag) -> Result<Vec<Range<u64>>> {
        let [offsets, lengths] = [offsets, lengths].map(|tag| self.decoder.get_tag_u64_vec(tag).map_err(described));
        Ok(offsets?.into_iter().zip(lengths?).map(|(offset, length)| offset..offset.saturating_add(length)).collect())
    }

    pub fn is_page(&mut self) -> bool {
        self.number(Tag::NewSubfileType) & NOT_A_PAGE == 0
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
        let (mut strips, mut room) = (Vec::new(), MOST_BYTES as u64);
        for Range { start, end } in self.extents(Tag::StripOffsets, Tag::StripByteCounts)? {
            let mut strip = Vec::new();
            self.decoder.inner().seek(SeekFrom::Start(start))?;
            room -= self.decoder.inner().take((end - start).min(room)).read_to_end(&mut strip)? as u64;
            strips.push(strip);
        }
        Ok(strips)
    }
}
