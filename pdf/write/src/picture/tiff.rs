//! One page of a TIFF file. PDF has its fax and JPEG codings, so those pass through.

use std::path::Path;

use lopdf::dictionary;
use mathlift_decode::Format;
use mathlift_decode::tiff::{Coded, FaxCoding, coded};
use mathlift_document::Diagnostic;

use super::bilevel::{self, GROUP_4};
use super::stream::Picture;
use super::{decoded, jpeg};
use crate::result::Result;

pub fn picture(path: &Path, index: usize) -> Result<Picture> {
    let Some((coded, layout)) = coded(path, index).map_err(Diagnostic::from)? else {
        return decoded::picture(path, Format::Tiff, index);
    };
    let picture = match coded {
        Coded::Fax { coding, size, is_negative, data } => {
            let mut parameters = match coding {
                FaxCoding::RunLengths => dictionary! { "K" => 0, "EncodedByteAlign" => true },
                FaxCoding::Group3 => dictionary! { "K" => 0, "EndOfLine" => true },
                FaxCoding::Group3TwoDimensional => dictionary! { "K" => 1, "EndOfLine" => true },
                FaxCoding::Group4 => dictionary! { "K" => GROUP_4 },
            };
            parameters.set("BlackIs1", is_negative);
            bilevel::coded(size, parameters, data)
        }
        Coded::Jpeg { bytes, is_rgb } => {
            let mut picture = jpeg::picture(&bytes)?;
            if is_rgb {
                picture.stream.dict.set("DecodeParms", dictionary! { "ColorTransform" => 0 });
            }
            picture
        }
    };
    Ok(picture.shown_as(layout))
}
