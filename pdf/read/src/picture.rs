//! A page, or a part of one, as it looks.

use std::sync::atomic::Ordering;

use hayro::hayro_interpret::TransformExt;
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings};
use kurbo::Affine;
use mathlift_scan::Plane;
use mathlift_symbols::Rect;

use crate::recorder::{GlyphReader, watchful_settings};

/// For a page that is not a scan: 300 dpi.
const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
/// A finer scan is halved until it has no more pixels than this, which is A4 at 450 dpi.
const MOST_PIXELS: f32 = 20e6;
const LONGEST_SIDE: f32 = 16_000.0;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Rows of red, green, blue and alpha; or, after [`Picture::grey`], of darkness.
    pub pixels: Vec<u8>,
    pub pixels_per_point: f32,
    /// An image or a font on the page could not be decoded.
    pub is_incomplete: bool,
}

impl Picture {
    /// Its darkness.
    pub fn into_plane(self) -> Plane {
        let Picture { width, height, pixels, .. } = self.grey();
        Plane { width, height, pixels }
    }

    /// With one value to a pixel, where 0 is white.
    pub fn grey(self) -> Picture {
        let darkness = |rgba: &[u8]| {
            255 - ((54 * u32::from(rgba[0]) + 183 * u32::from(rgba[1]) + 19 * u32::from(rgba[2])) >> 8) as u8
        };
        Picture { pixels: self.pixels.chunks_exact(4).map(darkness).collect(), ..self }
    }
}

/// A scan is drawn at its own resolution, so that its pixels are not smeared. Hidden text does not show.
pub fn picture<'a>(page: &'a Page<'a>) -> Picture {
    let (width, height) = page.render_dimensions();
    let drawing = GlyphReader::default().read(page);
    let scans = drawing.images.iter().filter(|image| image.mark.rect.area() > 0.3 * width * height);
    let own = scans.map(|image| image.pixels_per_point as f32).max_by(f32::total_cmp);
    let scale = own.filter(|&own| drawing.glyphs.is_empty() || own > PIXELS_PER_POINT).unwrap_or(PIXELS_PER_POINT);
    picture_of(page, Rect::new(0.0, 0.0, width, height), scale)
}

/// `area` is in points. A picture that would be too large is made coarser.
pub fn picture_of<'a>(page: &'a Page<'a>, area: Rect, pixels_per_point: f32) -> Picture {
    let mut scale = pixels_per_point.min(1e3);
    while area.area() * scale * scale > MOST_PIXELS || area.width().max(area.height()) * scale > LONGEST_SIDE {
        scale /= 2.0;
    }
    let [width, height] = [area.width(), area.height()].map(|side| ((side * scale).round() as u16).max(1));
    let onto_area = Affine::scale(scale.into()) * Affine::translate((f64::from(-area.left), f64::from(-area.top)));
    let ((settings, has_failed), mut context) = (watchful_settings(), RenderContext::new(width, height));
    let rendering = RenderSettings { hinting: false, ..RenderSettings::default() };
    hayro::render_into(
        page,
        &RenderCache::new(),
        &settings,
        &rendering,
        &mut context,
        onto_area * page.initial_transform(true).to_kurbo(),
    );
    context.flush();
    let mut pixmap = Pixmap::new(width, height);
    let on_white = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..RasterizerSettings::default() };
    context.render_with(&mut pixmap, &mut Resources::default(), on_white);
    let (pixels, is_incomplete) = (pixmap.data_as_u8_slice().to_vec(), has_failed.load(Ordering::Relaxed));
    Picture { width: width.into(), height: height.into(), pixels, pixels_per_point: scale, is_incomplete }
}
