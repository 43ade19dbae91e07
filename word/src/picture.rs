//! A picture in a line, as DrawingML.

use std::io::Cursor;

use mathlift_document::{Image, Place};
use mathlift_markup::{Markup, Tag};

use crate::body::Body;

const NAMESPACE: &str = "http://schemas.openxmlformats.org/drawingml/2006/picture";
/// In points: what can be seen, and what fits inside the margins of a page.
const NARROWEST: f32 = 10.0;
const WIDEST: f32 = 450.0;
const TALLEST: f32 = 630.0;
/// For a picture with no place in print, at 96 pixels to the inch.
const POINTS_PER_PIXEL: f32 = 0.75;
const UNITS_PER_POINT: f32 = 12_700.0;

/// The id by which the text refers to a picture, counted from 1.
pub fn relation_id(number: usize) -> String {
    format!("image{number}")
}

impl<'a> Body<'a> {
    pub fn picture(&mut self, image: &'a Image, place: Option<Place>, alternative: &str) {
        self.images.push(image);
        let number = self.images.len();
        let [width, height] = size(image, place).map(|units| format!("{units:.0}"));
        let sized = |name| Tag::new(name).with("cx", &width).with("cy", &height);
        let named = |name| {
            Tag::new(name).with("id", number).with("name", format!("Figure {number}")).with("descr", alternative)
        };
        self.out.nested(["w:r", "w:drawing", "wp:inline"], |out| {
            out.empty(sized("wp:extent"));
            out.empty(named("wp:docPr"));
            let data = Tag::new("a:graphicData").with("uri", NAMESPACE);
            out.nested([Tag::new("a:graphic"), data, Tag::new("pic:pic")], |out| {
                out.element("pic:nvPicPr", |out| {
                    out.empty(named("pic:cNvPr"));
                    out.empty("pic:cNvPicPr");
                });
                out.element("pic:blipFill", |out| {
                    out.empty(Tag::new("a:blip").with("r:embed", relation_id(number)));
                    out.element("a:stretch", |out| out.empty("a:fillRect"));
                });
                out.element("pic:spPr", |out| {
                    out.element("a:xfrm", |out| {
                        out.empty(Tag::new("a:off").with("x", 0).with("y", 0));
                        out.empty(sized("a:ext"));
                    });
                    out.element(Tag::new("a:prstGeom").with("prst", "rect"), |out| out.empty("a:avLst"));
                });
            });
        });
    }
}

/// The width and height, in the units of drawings.
fn size(image: &Image, place: Option<Place>) -> [f32; 2] {
    let reader = image::ImageReader::new(Cursor::new(&image.bytes)).with_guessed_format();
    let pixels = reader.ok().and_then(|image| image.into_dimensions().ok());
    let (across, down) = pixels.map_or((1.0, 1.0), |(across, down)| (across.max(1) as f32, down.max(1) as f32));
    let printed = place.map_or(POINTS_PER_PIXEL * across, |place| place.rect.width());
    let width = printed.clamp(NARROWEST, WIDEST).min(TALLEST * across / down);
    [width * UNITS_PER_POINT, width * down / across * UNITS_PER_POINT]
}
