//! Makes pages of image files, with no loss.

mod bilevel;
mod decoded;
mod jpeg;
mod png;
mod stream;
mod tiff;

use std::path::Path;

use image::metadata::Orientation;
use kurbo::{Affine, Rect};
use lopdf::{Dictionary, Stream, dictionary};
use mathlift_decode::Format;
use mathlift_document::{Diagnostic, Page};

use crate::book::{Book, OutputPage};
use crate::conformance::{self, Fault};
use crate::objects::deflated;
use crate::result::Result;
use stream::{Picture, device_colours};

pub fn add_page(book: &mut Book, path: &Path, format: Format, page: &Page) -> Result<OutputPage> {
    let read = match format {
        Format::Jpeg => jpeg::picture(&std::fs::read(path)?),
        Format::Tiff => tiff::picture(path, page.index),
        _ => decoded::picture(path, format, page.index),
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
        Err(error) => {
            let (number, name) = (page.index + 1, path.display());
            let attempt = format!("Page {number} of {name} is blank, because its image cannot be read");
            book.notes.push(Diagnostic::from(error).within(attempt).in_file(path).on_page(page.index));
        }
    }
    let to_view = Affine::FLIP_Y.then_translate((0.0, size.height()).into());
    Ok(OutputPage { id: book.pdf.add_object(entries), origin: None, to_view })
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
