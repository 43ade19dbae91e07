//! The glyph reader: what a page draws, before any meaning is given to it.

use std::collections::HashMap;
use std::rc::Rc;

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, BezPath, Shape};

/// Outlines come in units of a thousandth of the type size.
const UNITS_PER_EM: f64 = 1000.0;

/// A visible glyph.
#[derive(Clone, Debug)]
pub struct DrawnGlyph {
    /// What the font says that the glyph is.
    pub text: Option<String>,
    /// In thousandths of the type size, with y upward.
    pub outline: Rc<BezPath>,
    /// In the outline's units.
    pub advance: f64,
    /// From the outline's units to points from the top left of the page.
    pub transform: Affine,
}

impl DrawnGlyph {
    /// The type size in points.
    pub fn size(&self) -> f64 {
        self.transform.determinant().abs().sqrt() * UNITS_PER_EM
    }
}

/// Everything visible on one page, in points from its top left corner.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub glyphs: Vec<DrawnGlyph>,
    /// The extent of each path; fraction bars and table rules are among them.
    pub paths: Vec<kurbo::Rect>,
    pub images: Vec<DrawnImage>,
}

#[derive(Clone, Copy, Debug)]
pub struct DrawnImage {
    pub rect: kurbo::Rect,
    /// In its finer direction.
    pub pixels_per_point: f64,
}

/// Reads the pages of one PDF, keeping its fonts between pages.
#[derive(Default)]
pub struct GlyphReader<'a> {
    cache: InterpreterCache<'a>,
    outlines: HashMap<u128, Rc<BezPath>>,
}

impl<'a> GlyphReader<'a> {
    pub fn read(&mut self, page: &Page<'a>) -> Drawing {
        let (width, height) = page.render_dimensions();
        let mut context = Context::new(
            page.initial_transform(true).to_kurbo(),
            kurbo::Rect::new(0.0, 0.0, width.into(), height.into()),
            &self.cache,
            page.xref(),
            InterpreterSettings::default(),
        );
        let mut recorder = Recorder { drawing: Drawing::default(), outlines: &mut self.outlines };
        interpret_page(page, &mut context, &mut recorder);
        recorder.drawing
    }
}

struct Recorder<'r> {
    drawing: Drawing,
    outlines: &'r mut HashMap<u128, Rc<BezPath>>,
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        // Hidden text is somebody else's recognition, and is not trusted.
        if matches!(mode, DrawMode::Invisible) {
            return;
        }
        for placed in run.glyphs() {
            let Glyph::Outline(glyph) = &**placed else { continue };
            let outline =
                self.outlines.entry(glyph.identifier().glyph_key()).or_insert_with(|| Rc::new(glyph.outline()));
            self.drawing.glyphs.push(DrawnGlyph {
                text: glyph.as_unicode().map(|text| match text {
                    BfString::Char(character) => character.to_string(),
                    BfString::String(text) => text,
                }),
                outline: outline.clone(),
                advance: glyph.advance_width().unwrap_or_default().into(),
                transform: props.transform * placed.transform(),
            });
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let mut extent = path.bounding_box();
        match mode {
            DrawMode::Invisible => return,
            DrawMode::Fill(_) => {}
            // TeX draws thin rules as lines, whose ends are cut square.
            DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) => {
                let half = f64::from(stroke.line_width) / 2.0;
                let reach = |length: f64| if length == 0.0 { 0.0 } else { half };
                extent = extent.inflate(reach(extent.height()), reach(extent.width()));
            }
        }
        self.drawing.paths.push(props.transform.transform_rect_bbox(extent));
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let [a, b, c, d, ..] = props.transform.as_coeffs();
        let pixels = kurbo::Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let (rect, pixels_per_point) = (props.transform.transform_rect_bbox(pixels), 1.0 / a.hypot(b).min(c.hypot(d)));
        self.drawing.images.push(DrawnImage { rect, pixels_per_point });
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
