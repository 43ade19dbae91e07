//! An image as PDF stores it.

use image::metadata::Orientation;
use lopdf::{Dictionary, Object, Stream};
use mathlift_decode::Layout;

/// An image in a coding that PDF knows.
pub struct Picture {
    pub stream: Stream,
    pub orientation: Orientation,
    pub colour_profile: Option<Vec<u8>>,
}

impl Picture {
    pub fn new(
        (width, height): (u32, u32),
        colours: Object,
        bits: u8,
        mut entries: Dictionary,
        data: Vec<u8>,
    ) -> Picture {
        entries.set("Subtype", "Image");
        entries.set("Width", width);
        entries.set("Height", height);
        entries.set("ColorSpace", colours);
        entries.set("BitsPerComponent", bits);
        Picture { stream: Stream::new(entries, data), orientation: Orientation::NoTransforms, colour_profile: None }
    }

    pub fn shown_as(self, Layout { orientation, colour_profile, .. }: Layout) -> Picture {
        Picture { orientation, colour_profile, ..self }
    }
}

pub fn device_colours(channels: u8) -> Object {
    match channels {
        1 => "DeviceGray".into(),
        4 => "DeviceCMYK".into(),
        _ => "DeviceRGB".into(),
    }
}
