//! A figure of a born-digital page.

use image::{DynamicImage, RgbaImage};
use mathlift_document::Figure;
use mathlift_pdf_read::{Drawing, DrawnPath, Page, PathStyle, picture_of};
use mathlift_scan::Recogniser;
use mathlift_scene::labels::labels_of;
use mathlift_scene::plane::holds;
use mathlift_scene::{Paint, Path, Sketch};

use crate::picture;
use crate::seen::Seen;

/// A figure of which images take this share is traced, with so many pixels to the point.
const PASTED_SHARE: f32 = 0.3;
const PIXELS_PER_POINT: f32 = 3.5;
/// In points: how far a figure's own paths may reach out of its box.
const OVERHANG: f32 = 8.0;
/// What a pattern or a blend is taken to look like.
const GREY: [u8; 3] = [150; 3];

pub fn read<'a>(figure: &Figure, page: &'a Page<'a>, drawing: &Drawing, recogniser: &Recogniser) -> Option<Seen> {
    let place = figure.place?;
    let pasted: f32 = drawing
        .images
        .iter()
        .filter(|image| image.mark.rect.area() < 3.0 * place.rect.area())
        .map(|image| image.mark.rect.shared_area(place.rect))
        .sum();
    if pasted > PASTED_SHARE * place.rect.area() {
        let area = place.rect.grown(2.0, 2.0);
        let drawn = picture_of(page, area, PIXELS_PER_POINT);
        let colours = RgbaImage::from_raw(drawn.width as u32, drawn.height as u32, drawn.pixels)?;
        return picture::read(
            &DynamicImage::from(colours).into_rgb8(),
            Some(picture::OnPage { area, own: area, degrees: 0.0 }),
            figure,
            recogniser,
        );
    }
    let is_own = |path: &&DrawnPath| {
        holds(place.rect.grown(OVERHANG, OVERHANG), path.mark.rect)
            && place.rect.grown(1.0, 1.0).holds_centre_of(path.mark.rect)
    };
    let flattened = |path: &DrawnPath| {
        let paint = match path.style {
            PathStyle::Filled { .. } => Paint::Fill,
            PathStyle::Stroked { width, is_dashed } => Paint::Stroke { width, is_dashed },
        };
        // A mark's box is what its clip leaves of it.
        Path::all_of(
            &path.outline,
            paint,
            path.mark.paint.colour.unwrap_or(GREY),
            path.mark.paint.opacity,
            path.mark.rect.grown(0.05, 0.05),
        )
    };
    let (labels, lettering) = labels_of(&figure.lettering);
    let paths = drawing.paths.iter().filter(is_own).flat_map(flattened).collect();
    Some(Seen { scenes: mathlift_scene::read(Sketch { paths, labels, ..Sketch::default() }), lettering })
}
