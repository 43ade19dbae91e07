//! Places and pictures as a document records them.

use std::io::Cursor;

use image::DynamicImage;
use mathlift_document::{Image, ImageFormat, Rect};

/// To a hundredth of a point, which keeps the saved document short.
pub fn rounded(rect: Rect) -> Rect {
    let [left, top, right, bottom] =
        [rect.left, rect.top, rect.right, rect.bottom].map(|edge| (edge * 100.0).round() / 100.0);
    Rect::new(left, top, right, bottom)
}

pub fn png(picture: DynamicImage) -> Option<Image> {
    let mut bytes = Vec::new();
    picture.write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::Png).ok()?;
    Some(Image { format: ImageFormat::Png, bytes })
}
