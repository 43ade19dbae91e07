//! Takes out of an image file what is not its picture: where, when and by whom it was made, and hidden thumbnails.

use image::metadata::Orientation;

use crate::format::Format;
use crate::jpeg::{END_OF_IMAGE, START_OF_SCAN};
use crate::png::chunks;

const EXIF_HEADER: &[u8] = b"Exif\0\0";
/// The chunks that say how a PNG looks.
const PNG_CHUNKS: [&[u8]; 13] = [
    b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP", b"sBIT", b"bKGD", b"pHYs",
];

/// A JPEG or PNG with the same pixels, colours and orientation. Other bytes come back as they are.
pub fn without_metadata(bytes: &[u8]) -> Vec<u8> {
    match Format::of(bytes) {
        Some(Format::Jpeg) => bare_jpeg(bytes),
        Some(Format::Png) => bare_png(bytes),
        _ => bytes.to_vec(),
    }
}

/// Exif with this one entry, if the image is turned at all.
fn only_orientation(exif: &[u8]) -> Option<Vec<u8>> {
    let orientation = Orientation::from_exif_chunk(exif).filter(|own| *own != Orientation::NoTransforms)?;
    let (header, entry, end) = (b"MM\0*\0\0\0\x08\0\x01", b"\x01\x12\0\x03\0\0\0\x01", [0; 6]);
    Some([&header[..], entry, &[0, orientation.to_exif()], &end].concat())
}

fn bare_png(bytes: &[u8]) -> Vec<u8> {
    let mut bare = bytes[..bytes.len().min(8)].to_vec();
    for (name, data) in chunks(bytes) {
        let kept =
            if name == b"eXIf" { only_orientation(data) } else { PNG_CHUNKS.contains(&name).then(|| data.to_vec()) };
        if let Some(data) = kept {
            let named = [name, &data].concat();
            bare.extend(
                [&(data.len() as u32).to_be_bytes()[..], &named, &crc32fast::hash(&named).to_be_bytes()].concat(),
            );
        }
    }
    bare
}

fn bare_jpeg(bytes: &[u8]) -> Vec<u8> {
    let (mut bare, mut rest) = (bytes[..2].to_vec(), &bytes[2..]);
    let mut is_in_scan = false;
    // In coded data, 0xff is followed by 0 or by a restart marker, and it may be repeated as padding.
    let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff);
    loop {
        let (between, from_marker) = rest.split_at(rest.windows(2).position(is_marker).unwrap_or(rest.len()));
        bare.extend(if is_in_scan { between } else { &[] });
        let (marker, length) = match *from_marker {
            // Phones append films, depth maps and more photographs after the end.
            [_, END_OF_IMAGE, ..] => return [&bare, &from_marker[..2]].concat(),
            [_, marker, high, low, ..] => (marker, usize::from(u16::from_be_bytes([high, low]))),
            _ => return bare,
        };
        let Some(data) = from_marker.get(4..2 + length) else { return bare };
        if let Some(data) = kept_segment(marker, data) {
            bare.extend([&[0xff, marker], &(data.len() as u16 + 2).to_be_bytes(), &data[..]].concat());
        }
        (rest, is_in_scan) = (&from_marker[2 + length..], marker == START_OF_SCAN);
    }
}

fn kept_segment(marker: u8, data: &[u8]) -> Option<Vec<u8>> {
    const APPLICATIONS: std::ops::RangeInclusive<u8> = 0xe0..=0xef;
    const COMMENT: u8 = 0xfe;
    if let Some(exif) = data.strip_prefix(EXIF_HEADER).filter(|_| APPLICATIONS.contains(&marker)) {
        return Some([EXIF_HEADER, &only_orientation(exif)?].concat());
    }
    let tells_colours = [&b"JFIF\0"[..], b"ICC_PROFILE\0", b"Adobe"].iter().any(|name| data.starts_with(name));
    (marker != COMMENT && (tells_colours || !APPLICATIONS.contains(&marker))).then(|| data.to_vec())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::codecs::jpeg::JpegEncoder;
    use image::codecs::png::PngEncoder;
    use image::{ExtendedColorType, ImageDecoder, ImageEncoder, ImageReader};

    use super::*;

    /// Turned by a right angle, and with an owner's name.
    fn encode(mut encoder: impl ImageEncoder) {
        let exif = b"II*\0\x08\0\0\0\x02\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\x3b\x01\x02\0\x04\0\0\0Ann\0\0\0\0\0";
        encoder.set_exif_metadata(exif.to_vec()).unwrap();
        encoder.write_image(&Vec::from_iter(0..=255), 32, 8, ExtendedColorType::L8).unwrap();
    }

    #[test]
    fn only_the_picture_and_its_orientation_stay() {
        let (mut jpeg, mut png) = (Vec::new(), Vec::new());
        encode(JpegEncoder::new(&mut jpeg));
        encode(PngEncoder::new(&mut png));
        for original in [jpeg, png] {
            let bare = without_metadata(&[&original[..], b"Ann, in a trailer"].concat());
            assert!(!bare.windows(3).any(|window| window == b"Ann"));
            assert_eq!(image::load_from_memory(&bare).unwrap(), image::load_from_memory(&original).unwrap());
            let mut decoder =
                ImageReader::new(Cursor::new(&bare)).with_guessed_format().unwrap().into_decoder().unwrap();
            assert_eq!(decoder.orientation().unwrap(), Orientation::Rotate90);
            assert_eq!(without_metadata(&bare), bare);
        }
    }
}
