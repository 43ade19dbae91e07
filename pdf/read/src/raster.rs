//! Paints outlines black on white, whatever their colour and ground, for the symbol reader to look at.

use hayro::vello_cpu::peniko::Fill;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources};
use kurbo::{Affine, BezPath, Stroke};
use mathlift_scan::finder::{Mark, MarkKind};
use mathlift_scan::reader::{Likeness, Reader};
use mathlift_scan::{ModelError, Plane};
use mathlift_symbols::Rect;

use crate::drawing::PathStyle;

/// Shapes are painted with this many pixels to the em.
pub const EM_PIXELS: f32 = 48.0;
/// In pixels. A very tall fence is shortened to this rather than thinned.
const LONGEST_SIDE: f32 = 400.0;
const MARGIN: f32 = 2.0;

/// An outline and how it is painted.
pub type Painted<'a> = (&'a BezPath, PathStyle);

pub const FILLED: PathStyle = PathStyle::Filled { is_even_odd: false };

/// `scales` are the pixels to each unit of the outlines, across and down.
pub fn painted<'a>(outlines: impl IntoIterator<Item = Painted<'a>>, area: Rect, scales: [f32; 2]) -> Plane {
    let [width, height] = [area.width() * scales[0], area.height() * scales[1]].map(|side| (side.ceil() as u16).max(1));
    let mut context = RenderContext::new(width, height);
    let to_corner = Affine::translate((f64::from(-area.left), f64::from(-area.top)));
    context.set_transform(Affine::scale_non_uniform(scales[0].into(), scales[1].into()) * to_corner);
    for (outline, style) in outlines {
        match style {
            PathStyle::Filled { is_even_odd } => {
                context.set_fill_rule(if is_even_odd { Fill::EvenOdd } else { Fill::NonZero });
                context.fill_path(outline);
            }
            PathStyle::Stroked { width, .. } => {
                context.set_stroke(Stroke::new(width.max(1.0 / scales[0]).into()));
                context.stroke_path(outline);
            }
        }
    }
    context.flush();
    let mut pixmap = Pixmap::new(width, height);
    context.render_with(&mut pixmap, &mut Resources::default(), RasterizerSettings::default());
    let pixels = pixmap.data_as_u8_slice().chunks_exact(4).map(|rgba| rgba[3]).collect();
    Plane { width: width.into(), height: height.into(), pixels }
}

/// A box in pixels, as the finder of glyphs would have given it.
pub fn found(rect: Rect) -> Mark {
    let (width, height) = (rect.width() / EM_PIXELS, rect.height() / EM_PIXELS);
    let kind = match height {
        1.5.. => MarkKind::Tall,
        ..0.5 if width > 1.5 => MarkKind::Wide,
        _ => MarkKind::Compact,
    };
    Mark { rect, kind, strength: 1.0 }
}

/// What the part of some outlines that lies in `ink` looks like by itself. `em` is in their units, and y points down.
pub fn look_at<'a>(
    reader: &Reader,
    outlines: impl IntoIterator<Item = Painted<'a>>,
    ink: Rect,
    em: f32,
) -> Result<Likeness, ModelError> {
    let [across, down] = [ink.width(), ink.height()].map(|side| (EM_PIXELS / em).min(LONGEST_SIDE / side));
    let cutting = painted(outlines, ink, [across, down]);
    let around = cutting.extent().grown(MARGIN, MARGIN);
    let plane = cutting.resampled(around, around.width() as usize, around.height() as usize);
    reader.look_at(
        &plane,
        EM_PIXELS,
        found(Rect::new(0.0, 0.0, ink.width() * across, ink.height() * down).moved(MARGIN, MARGIN)),
    )
}
