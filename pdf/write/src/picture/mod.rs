//! Makes pages of image files, with no loss.

mod bilevel;
mod decoded;
mod jpeg;
mod png;
mod tiff;

use std::path::Path;

use image::metadata::Orientation;
use kurbo::{Affine, Rect};
use lopdf::{Dictionary, Object, Stream, dictionary};
use mathlift_document::Page;

use crate::Result;
use crate::book::{Book, Sheet};
use crate::conformance::{self, Fault};
use crate::objects::deflated;

#[derive(Clone, Copy)]
pub enum Format {
    Jpeg,
    Png,
    Tiff,
    Djvu,
    /// WebP or BMP, which PDF has no coding for.
    Other,
}

impl Format {
    pub fn of(head: &[u8]) -> Option<Format> {
        match head {
            [0xff, 0xd8, ..] => Some(Format::Jpeg),
            [0x89, b'P', b'N', b'G', ..] => Some(Format::Png),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Format::Tiff),
            [b'A', b'T', b'&', b'T', ..] => Some(Format::Djvu),
            [b'B', b'M', ..] | [b'R', b'I', b'F', b'F', ..] => Some(Format::Other),
            _ => None,
        }
    }
}

/// An image in a coding that PDF knows.
struct Picture {
    stream: Stream,
    orientation: Orientation,
    colour_profile: Option<Vec<u8>>,
}

impl Picture {
    fn new((width, height): (u32, u32), colours: Object, bits: u8, mut entries: Dictionary, data: Vec<u8>) -> Picture {
        entries.set("Subtype", "Image");
        entries.set("Width", width);
        entries.set("Height", height);
        entries.set("ColorSpace", colours);
        entries.set("BitsPerComponent", bits);
        Picture { stream: Stream::new(entries, data), orientation: Orientation::NoTransforms, colour_profile: None }
    }
}

fn device_colours(channels: u8) -> Object {
    match channels {
        1 => "DeviceGray".into(),
        4 => "DeviceCMYK".into(),
        _ => "DeviceRGB".into(),
    }
}

pub fn add_page(book: &mut Book, path: &Path, format: Format, page: &Page) -> Result<Sheet> {
    let read = match format {
        Format::Jpeg => jpeg::picture(std::fs::read(path)?),
        Format::Png => png::picture(&std::fs::read(path)?),
        Format::Tiff => tiff::picture(path, page.index),
        Format::Djvu => decoded::djvu(path, page.index),
        Format::Other => decoded::image(path),
    };
    // A page that could not be read may have no size.
    let (width, height) =
        if page.width > 0.0 && page.height > 0.0 { (page.width, page.height) } else { (595.0, 842.0) };
    let size = Rect::new(0.0, 0.0, width.into(), height.into());
    let mut entries =
        dictionary! { "Type" => "Page", "MediaBox" => vec![0.into(), 0.into(), width.into(), height.into()] };
    match read {
        Ok(picture) => {
            let placing = Affine::scale_non_uniform(size.width(), size.height()) * upright(picture.orientation);
            let placing = placing.as_coeffs().map(|number| (number as f32).to_string()).join(" ");
            let content = deflated(Dictionary::new(), format!("{placing} cm /Scan Do"));
            entries.set("Contents", book.pdf.add_object(content));
            entries.set("Resources", dictionary! { "XObject" => dictionary! { "Scan" => add_image(book, picture)? } });
        }
        Err(error) => book.notes.push(format!(
            "Page {} of {} is blank, because its image cannot be read: {error}.",
            page.index + 1,
            path.display()
        )),
    }
    let to_view = Affine::FLIP_Y.then_translate((0.0, size.height()).into());
    Ok(Sheet { id: book.pdf.add_object(entries), origin: None, to_view })
}

fn add_image(book: &mut Book, Picture { mut stream, colour_profile, .. }: Picture) -> Result<lopdf::ObjectId> {
    let colours = stream.dict.get(b"ColorSpace")?.clone();
    let channels = colour_profile.as_deref().and_then(conformance::profile_channels);
    match (colour_profile, channels) {
        (Some(profile), Some(channels)) if device_colours(channels) == colours => {
            let profile = book.put(deflated(dictionary! { "N" => channels }, profile))?;
            stream.dict.set("ColorSpace", vec!["ICCBased".into(), profile.into()]);
        }
        _ if colours == device_colours(4) => book.faults.add(Fault::DeviceCmyk),
        _ => {}
    }
    // The pages' content is read again when it is tagged, and for that only the dictionary is needed.
    let Stream { dict: entries, content, .. } = stream;
    let id = book.pdf.add_object(Stream::new(entries.clone(), Vec::new()));
    book.file.put_stream(id, entries, content.len() as u64, &content[..])?;
    Ok(id)
}

/// Turns the unit square, in which PDF draws an image, the way that the file asks.
fn upright(orientation: Orientation) -> Affine {
    Affine::new(match orientation {
        Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        Orientation::Rotate90FlipH => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
        Orientation::Rotate90 => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
        Orientation::Rotate270FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Orientation::Rotate270 => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
    })
}
