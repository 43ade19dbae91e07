//! The codings of fax machines. The TIFF decoder refuses those before Group 4.

use anyhow::{Context, Result, anyhow};
use hayro_ccitt::{DecodeSettings, EncodingMode};
use image::GrayImage;
use tiff::tags::Tag;

use super::file::{BLACK_IS_ZERO, TiffFile};

const T4_OPTIONS: Tag = Tag::Unknown(292);

#[derive(Clone, Copy, PartialEq)]
pub enum FaxCoding {
    /// Group 3 with no line ends, and each row on a new byte.
    RunLengths,
    Group3,
    Group3TwoDimensional,
    Group4,
}

impl FaxCoding {
    pub(super) fn of(tiff: &mut TiffFile) -> Option<FaxCoding> {
        // With a palette the two colours are not black and white.
        if tiff.palette.is_some() {
            return None;
        }
        match tiff.number(Tag::Compression) {
            2 => Some(FaxCoding::RunLengths),
            3 if tiff.number(T4_OPTIONS) & 1 == 1 => Some(FaxCoding::Group3TwoDimensional),
            3 => Some(FaxCoding::Group3),
            4 => Some(FaxCoding::Group4),
            _ => None,
        }
    }
}

/// Whether the runs that the coding calls white are black.
pub fn is_negative(tiff: &mut TiffFile) -> bool {
    tiff.number(Tag::PhotometricInterpretation) == BLACK_IS_ZERO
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

pub fn decode(tiff: &mut TiffFile, coding: FaxCoding) -> Result<GrayImage> {
    let ((width, height), strip_rows) = (tiff.size()?, tiff.number(Tag::RowsPerStrip));
    let mut rows = Rows { light: Vec::new(), width: width as usize, paper: if is_negative(tiff) { 0 } else { 255 } };
    for strip in tiff.strips()? {
        let left = height.saturating_sub((rows.light.len() / rows.width) as u32);
        let settings = DecodeSettings {
            columns: width,
            rows: if strip_rows == 0 { left } else { strip_rows.min(left) },
            end_of_block: false,
            end_of_line: coding != FaxCoding::RunLengths,
            rows_are_byte_aligned: coding == FaxCoding::RunLengths,
            encoding: match coding {
                FaxCoding::Group3TwoDimensional => EncodingMode::Group3_2D,
                _ => EncodingMode::Group3_1D,
            },
            strict: false,
            cancel: None,
        };
        if left > 0 {
            hayro_ccitt::decode(&strip, &mut rows, &settings)
                .map_err(|cause| anyhow!("the TIFF is damaged or cut short ({cause:?})"))?;
        }
    }
    GrayImage::from_raw(width, height, rows.light).context("the TIFF is cut short")
}
