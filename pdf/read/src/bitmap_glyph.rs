//! The outline of a glyph that is a little drawing or a little picture of its own.

use hayro::hayro_interpret::font::{GlyphRun, Type3Glyph};
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask, StencilImage,
};
use kurbo::{Affine, BezPath, Rect, Shape};

/// A larger picture is no glyph.
const MOST_PIXELS: u32 = 1 << 20;

/// Also says whether it is made of pixels.
pub fn outline<'a>(glyph: &Type3Glyph<'a>, paint: &Paint<'a>) -> (BezPath, bool) {
    let mut tracer = Tracer::default();
    glyph.interpret(&mut tracer, Affine::IDENTITY, Affine::IDENTITY, paint);
    (tracer.outline, tracer.has_pixels)
}

/// In pixels. Each run of them becomes a rectangle.
pub fn traced(stencil: &StencilImage) -> BezPath {
    let mut outline = BezPath::new();
    if stencil.width().saturating_mul(stencil.height()) > MOST_PIXELS {
        return outline;
    }
    stencil.with_stencil(
        |mask, _| {
            for (y, row) in mask.data.chunks(mask.width.max(1) as usize).enumerate() {
                let mut x = 0;
                for run in row.chunk_by(|a, b| (*a > 127) == (*b > 127)) {
                    let rect = Rect::new(x as f64, y as f64, (x + run.len()) as f64, y as f64 + 1.0);
                    outline.extend(rect.path_elements(1.0).filter(|_| run[0] > 127));
                    x += run.len();
                }
            }
        },
        None,
    );
    outline
}

#[derive(Default)]
struct Tracer {
    outline: BezPath,
    has_pixels: bool,
}

impl<'a> Device<'a> for Tracer {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        self.outline.extend(props.transform * path);
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        if let Image::Stencil(stencil) = image {
            self.has_pixels = true;
            self.outline.extend(props.transform * traced(&stencil));
        }
    }

    fn draw_glyph_run(&mut self, _: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
