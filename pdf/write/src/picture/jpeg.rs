//! A JPEG file's coded picture goes into the PDF byte for byte.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::jpeg::JpegDecoder;
use lopdf::{Object, dictionary};
use mathlift_decode::jpeg::segments;
use mathlift_decode::without_metadata;

use super::stream::{Picture, device_colours};
use crate::result::Result;

const ADOBE: u8 = 0xee;

pub fn picture(bytes: &[u8]) -> Result<Picture> {
    let mut decoder = JpegDecoder::new(Cursor::new(bytes))?;
    let (size, orientation, colour_profile) = (decoder.dimensions(), decoder.orientation()?, decoder.icc_profile()?);
    // The decoder tells only what it would turn the colours into.
    let frame = segments(bytes).find(|(marker, _)| matches!(marker, 0xc0..=0xc2));
    let channels = *frame.and_then(|(_, frame)| frame.get(5)).ok_or("PDF does not take this kind of JPEG")?;
    let mut entries = dictionary! { "Filter" => "DCTDecode" };
    if channels == 4 && segments(bytes).any(|(marker, _)| marker == ADOBE) {
        // Adobe's programs store the inks inverted.
        entries.set("Decode", [1, 0].repeat(4).into_iter().map(Object::Integer).collect::<Vec<_>>());
    }
    Ok(Picture {
        orientation,
        colour_profile,
        ..Picture::new(size, device_colours(channels), 8, entries, without_metadata(bytes))
    })
}
