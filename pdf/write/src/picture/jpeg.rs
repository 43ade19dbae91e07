//! A JPEG file goes into the PDF byte for byte.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::jpeg::JpegDecoder;
use lopdf::{Object, dictionary};

use super::{Picture, device_colours};
use crate::Result;

const ADOBE: u8 = 0xee;
const START_OF_SCAN: u8 = 0xda;

pub fn picture(bytes: Vec<u8>) -> Result<Picture> {
    let mut decoder = JpegDecoder::new(Cursor::new(&bytes))?;
    let (size, orientation, colour_profile) = (decoder.dimensions(), decoder.orientation()?, decoder.icc_profile()?);
    // The decoder tells only what it would turn the colours into.
    let frame = segments(&bytes).find(|(marker, _)| matches!(marker, 0xc0..=0xc2));
    let channels = *frame.and_then(|(_, frame)| frame.get(5)).ok_or("PDF does not take this kind of JPEG")?;
    let mut entries = dictionary! { "Filter" => "DCTDecode" };
    if channels == 4 && segments(&bytes).any(|(marker, _)| marker == ADOBE) {
        // Adobe's programs store the inks inverted.
        entries.set("Decode", [1, 0].repeat(4).into_iter().map(Object::Integer).collect::<Vec<_>>());
    }
    Ok(Picture { orientation, colour_profile, ..Picture::new(size, device_colours(channels), 8, entries, bytes) })
}

/// The markers of the header, each with its data.
fn segments(bytes: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = bytes.get(2..).unwrap_or_default();
    std::iter::from_fn(move || {
        let start = rest.windows(2).position(|pair| pair[0] == 0xff && pair[1] != 0xff)?;
        let (&[_, marker, high, low], after) = rest[start..].split_first_chunk()?;
        let (data, after) = after.split_at_checked(usize::from(u16::from_be_bytes([high, low])).checked_sub(2)?)?;
        rest = after;
        (marker != START_OF_SCAN).then_some((marker, data))
    })
}
