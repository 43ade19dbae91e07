//! Black-and-white images, in the fax codings.

use fax::encoder::Encoder;
use fax::{Color, VecWriter};
use lopdf::{Dictionary, dictionary};

use super::stream::{Picture, device_colours};

/// The `K` of PDF's fax filter for Group 4.
pub const GROUP_4: i8 = -1;

/// Wraps data that is already coded. `parameters` has at least `K`.
pub fn coded(size: (u32, u32), mut parameters: Dictionary, data: Vec<u8>) -> Picture {
    parameters.set("Columns", size.0);
    parameters.set("Rows", size.1);
    let entries = dictionary! { "Filter" => "CCITTFaxDecode", "DecodeParms" => parameters };
    Picture::new(size, device_colours(1), 1, entries, data)
}

/// Each row says of each pixel whether it is black.
fn group_4(size: (u32, u32), rows: impl Iterator<Item = impl Iterator<Item = bool>>) -> Picture {
    let mut encoder = Encoder::new(VecWriter::new());
    for row in rows {
        let pixels = row.take(size.0 as usize).map(|is_black| if is_black { Color::Black } else { Color::White });
        let Ok(()) = encoder.encode_line(pixels, size.0);
    }
    let Ok(writer) = encoder.finish();
    coded(size, dictionary! { "K" => GROUP_4 }, writer.finish())
}

/// Of samples of 8 bits with no alpha, if every pixel is pure black or pure white.
pub fn of_samples(size: (u32, u32), channels: usize, samples: &[u8]) -> Option<Picture> {
    let row_length = size.0 as usize * channels;
    let is_extreme = |row: &[u8]| row.iter().fold(true, |so_far, sample| so_far & matches!(sample, 0 | 255));
    let is_grey = |pixel: &[u8]| pixel.iter().all(|&sample| sample == pixel[0]);
    let is_bilevel = row_length > 0
        && samples.chunks_exact(row_length).all(is_extreme)
        && (channels == 1 || samples.chunks_exact(channels).all(is_grey));
    is_bilevel.then(|| {
        group_4(size, samples.chunks_exact(row_length).map(|row| row.iter().step_by(channels).map(|&grey| grey == 0)))
    })
}
