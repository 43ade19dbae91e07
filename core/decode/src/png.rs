//! What a PNG file's chunks tell without decoding it.

use std::io::Cursor;

const INCHES_PER_METRE: f32 = 39.3701;

/// The name and data of each.
pub fn chunks(bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = bytes.get(8..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (name, after) = after.split_at_checked(4)?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after.get(4..)?;
        Some((name, data))
    })
}

pub(crate) fn dpi(bytes: &[u8]) -> Option<f32> {
    let density = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?.info().pixel_dims?;
    (density.unit == png::Unit::Meter).then(|| (density.xppu as f32 / INCHES_PER_METRE).round())
}
