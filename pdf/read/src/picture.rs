//! A page as it looks, for recognition.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use crate::GlyphReader;

/// For a page that is not a scan: 300 dpi.
const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
/// A finer scan is halved until it has no more pixels than this, which is A4 at 450 dpi.
const MOST_PIXELS: f32 = 20e6;
const LONGEST_SIDE: f32 = 16_000.0;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Rows of darkness: 0 is white.
    pub pixels: Vec<u8>,
    pub pixels_per_point: f32,
    /// An image or a font on the page could not be decoded.
    pub is_incomplete: bool,
}

/// A scan is drawn at its own resolution, so that its pixels are not smeared. Hidden text does not show.
pub fn picture<'a>(page: &'a Page<'a>) -> Picture {
    let (width, height) = page.render_dimensions();
    let drawing = GlyphReader::default().read(page);
    let scans = drawing.images.iter().filter(|image| image.rect.area() > 0.3 * f64::from(width * height));
    let own = scans.map(|image| image.pixels_per_point as f32).max_by(f32::total_cmp);
    let mut scale =
        own.filter(|&own| drawing.glyphs.is_empty() || own > PIXELS_PER_POINT).unwrap_or(PIXELS_PER_POINT).min(1e3);
    while width * height * scale * scale > MOST_PIXELS || width.max(height) * scale > LONGEST_SIDE {
        scale /= 2.0;
    }

    let has_failed = Arc::new(AtomicBool::new(false));
    let flag = has_failed.clone();
    let warning_sink = Arc::new(move |warning| {
        flag.fetch_or(
            matches!(warning, InterpreterWarning::ImageDecodeFailure | InterpreterWarning::UnsupportedFont),
            Ordering::Relaxed,
        );
    });
    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings { warning_sink, ..InterpreterSettings::default() },
        &RenderSettings { hinting: false, ..RenderSettings::default() },
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    let darkness =
        |rgba: &[u8]| 255 - ((54 * u32::from(rgba[0]) + 183 * u32::from(rgba[1]) + 19 * u32::from(rgba[2])) >> 8) as u8;
    Picture {
        width: pixmap.width().into(),
        height: pixmap.height().into(),
        pixels: pixmap.data_as_u8_slice().chunks_exact(4).map(darkness).collect(),
        pixels_per_point: scale,
        is_incomplete: has_failed.load(Ordering::Relaxed),
    }
}
