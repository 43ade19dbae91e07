//! A page's data without decoding it.

use anyhow::Result;
use tiff::tags::Tag;

use super::fax::{self, FaxCoding};
use super::file::{JPEG, TiffFile};

/// Of the tag PhotometricInterpretation.
const RGB: u32 = 2;

pub enum Coded {
    Fax {
        coding: FaxCoding,
        size: (u32, u32),
        is_negative: bool,
        data: Vec<u8>,
    },
    /// A whole JPEG file. Unless `is_rgb`, three channels are luma and colour differences.
    Jpeg {
        bytes: Vec<u8>,
        is_rgb: bool,
    },
}

impl Coded {
    pub(super) fn of(tiff: &mut TiffFile) -> Result<Option<Coded>> {
        let Ok(offsets) = tiff.decoder.get_tag_u64_vec(Tag::StripOffsets) else { return Ok(None) };
        // Group 3 strips can be put end to end. In the other codings each strip starts afresh.
        let is_one_strip = offsets.len() == 1;
        if let Some(coding) = FaxCoding::of(tiff).filter(|coding| is_one_strip || *coding != FaxCoding::Group4) {
            let (size, is_negative) = (tiff.size()?, fax::is_negative(tiff));
            return Ok(Some(Coded::Fax { coding, size, is_negative, data: tiff.strips()?.concat() }));
        }
        if !is_one_strip || tiff.number(Tag::Compression) != JPEG {
            return Ok(None);
        }
        let (tables, strip) =
            (tiff.decoder.get_tag_u8_vec(Tag::JPEGTables).unwrap_or_default(), tiff.strips()?.concat());
        // The tables are a JPEG stream of their own, whose last marker and the strip's first must go.
        let tables = tables.strip_suffix(&[0xff, 0xd9]).unwrap_or(&[0xff, 0xd8]);
        let bytes = [tables, strip.get(2..).unwrap_or_default()].concat();
        Ok(Some(Coded::Jpeg { bytes, is_rgb: tiff.number(Tag::PhotometricInterpretation) == RGB }))
    }
}
