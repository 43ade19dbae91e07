//! Decides whether a page is read from its marks or from its picture.

use hayro::hayro_syntax::page::Page;
use mathlift_symbols::Rect;

use crate::drawing::{Drawing, DrawnGlyph, DrawnImage};
use crate::grounds::is_plain_ground;
use crate::{paths, sizes};

/// A stamp on a scan has fewer glyphs.
const FEW_GLYPHS: usize = 200;
/// Shares of the paper.
const MOST_OF_PAGE: f32 = 0.6;
const WHOLE_PAGE: f32 = 0.85;
/// Shares of the glyphs.
const MOST_BITMAPS: f32 = 0.3;
const MOST_TURNED: f32 = 0.5;
/// A page is one of outlines if it has this many of them to each glyph.
const OUTLINES_TO_GLYPH: usize = 5;
/// A slide has room for no more lines of its type than this. A stamp's type is smaller.
const SLIDE_LINES: f32 = 40.0;

pub fn is_digital<'a>(drawing: &Drawing, page: &'a Page<'a>, paper: Rect) -> bool {
    let count = drawing.glyphs.len();
    let share = |test: fn(&DrawnGlyph) -> bool| {
        drawing.glyphs.iter().filter(|glyph| test(glyph)).count() as f32 / count.max(1) as f32
    };
    let has_only_pictures = count == 0 && !(drawing.images.is_empty() && drawing.paths.is_empty());
    let is_outlined = || {
        let fewest = FEW_GLYPHS.max(OUTLINES_TO_GLYPH * count);
        drawing.paths.len() > fewest
            && paths::count_outlined(&drawing.paths, sizes::body_size(&drawing.glyphs)) > fewest
    };
    let is_slide_on_backdrop = || {
        let glyphs: Vec<Rect> = drawing.glyphs.iter().map(|glyph| glyph.mark.rect).collect();
        SLIDE_LINES * sizes::body_size(&drawing.glyphs) > paper.height() && is_plain_ground(page, paper, &glyphs)
    };
    !(has_only_pictures
        || (may_be_scan(drawing, paper) && !is_slide_on_backdrop())
        || share(|glyph| glyph.design.is_bitmap) > MOST_BITMAPS
        || share(|glyph| !glyph.is_level()) > MOST_TURNED
        || is_outlined())
}

/// A scan may be in tiles, and may have a stamp on it or old recognition under it.
fn may_be_scan(drawing: &Drawing, paper: Rect) -> bool {
    let count = drawing.glyphs.len();
    let is_scan = |image: &DrawnImage| {
        let on_top = || drawing.glyphs.iter().filter(|glyph| glyph.mark.number > image.mark.number).count();
        image.mark.rect.area() > MOST_OF_PAGE * paper.area() && on_top() < FEW_GLYPHS.min(count.max(1))
    };
    let pictured = drawing.images.iter().map(|image| image.mark.rect.area()).sum::<f32>();
    drawing.images.iter().any(is_scan) || (count < FEW_GLYPHS && pictured > WHOLE_PAGE * paper.area())
}
