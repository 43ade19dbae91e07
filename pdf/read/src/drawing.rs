//! The glyph reader: what a page draws, before any meaning is given to it.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::font::{Glyph, GlyphRun, Type3Glyph};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, InterpreterWarning, Paint, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::object::Dict;
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, BezPath, Rect, Shape};

use crate::bitmap_glyph;
use crate::fonts::{Font, Fonts};

/// Outlines come in units of a thousandth of the type size.
pub const UNITS_PER_EM: f64 = 1000.0;

/// One glyph of one font.
#[derive(Debug)]
pub struct Design {
    /// Tells designs apart within a document.
    pub key: u128,
    pub font: Rc<Font>,
    /// What the font says that the glyph is.
    pub text: Option<String>,
    /// In thousandths of the type size, with y upward.
    pub outline: BezPath,
    pub ink: Rect,
    pub advance: f64,
    /// A Type 3 glyph, whose units say nothing of the type size.
    pub is_bitmap: bool,
}

/// A visible glyph.
#[derive(Clone, Debug)]
pub struct DrawnGlyph {
    pub design: Rc<Design>,
    /// From the outline's units to points from the top left of the page.
    pub transform: Affine,
    /// Filled and stroked, which is how a word processor makes a bold face that it lacks.
    pub is_thickened: bool,
    /// The number by which the document's tags refer to it.
    pub marked_content: Option<i32>,
}

impl DrawnGlyph {
    /// The type size in points.
    pub fn size(&self) -> f64 {
        let [_, _, _, height, ..] = self.transform.as_coeffs();
        height.abs() * UNITS_PER_EM
    }

    /// Large type set aslant across the page, such as "draft".
    pub fn is_watermark(&self) -> bool {
        const SMALLEST: f64 = 24.0;
        let [across, climb, ..] = self.transform.as_coeffs();
        !self.design.is_bitmap
            && across.hypot(climb) * UNITS_PER_EM > SMALLEST
            && (0.2..5.0).contains(&(climb / across).abs())
    }

    pub fn is_level(&self) -> bool {
        let [across, climb, _, down, ..] = self.transform.as_coeffs();
        climb.abs() < 0.02 * across.abs() && down < 0.0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DrawnImage {
    pub rect: Rect,
    /// In its finer direction.
    pub pixels_per_point: f64,
    /// How many glyphs were drawn before it.
    pub glyphs_under: usize,
}

/// Everything visible on one page, in points from its top left corner.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub glyphs: Vec<DrawnGlyph>,
    /// The extent of each path; fraction bars and table rules are among them.
    pub paths: Vec<Rect>,
    /// Those of them that are filled upright boxes.
    pub tints: Vec<Rect>,
    pub images: Vec<DrawnImage>,
    /// A font could not be loaded, so some text is missing.
    pub is_incomplete: bool,
}

/// Reads the pages of one PDF, keeping its fonts between pages.
#[derive(Default)]
pub struct GlyphReader<'a> {
    cache: InterpreterCache<'a>,
    fonts: Fonts<'a>,
    designs: HashMap<(u128, u32), Rc<Design>>,
}

/// Settings that raise the flag when something cannot be decoded.
pub(crate) fn watchful_settings() -> (InterpreterSettings, Arc<AtomicBool>) {
    let has_failed = Arc::new(AtomicBool::new(false));
    let flag = has_failed.clone();
    let warning_sink = Arc::new(move |warning| {
        let is_loss = matches!(warning, InterpreterWarning::ImageDecodeFailure | InterpreterWarning::UnsupportedFont);
        flag.fetch_or(is_loss, Ordering::Relaxed);
    });
    (InterpreterSettings { warning_sink, ..InterpreterSettings::default() }, has_failed)
}

impl<'a> GlyphReader<'a> {
    pub fn read(&mut self, page: &Page<'a>) -> Drawing {
        let ((width, height), (settings, has_failed)) = (page.render_dimensions(), watchful_settings());
        self.fonts.learn(&page.resources().fonts, &page.resources().x_objects, &settings, 0);
        let paper = Rect::new(0.0, 0.0, width.into(), height.into());
        let mut context =
            Context::new(page.initial_transform(true).to_kurbo(), paper, &self.cache, page.xref(), settings);
        let (fonts, designs) = (&self.fonts, &mut self.designs);
        let mut recorder =
            Recorder { drawing: Drawing::default(), fonts, designs, clips: vec![paper], marks: Vec::new() };
        interpret_page(page, &mut context, &mut recorder);
        Drawing { is_incomplete: has_failed.load(Ordering::Relaxed), ..recorder.drawing }
    }
}

struct Recorder<'r, 'a> {
    drawing: Drawing,
    fonts: &'r Fonts<'a>,
    designs: &'r mut HashMap<(u128, u32), Rc<Design>>,
    /// The box that can still be drawn in, for each clip in force.
    clips: Vec<Rect>,
    marks: Vec<Option<i32>>,
}

fn text_of(glyph: &Glyph) -> Option<String> {
    glyph.as_unicode().map(|text| match text {
        BfString::Char(character) => character.to_string(),
        BfString::String(text) => text,
    })
}

impl<'a> Recorder<'_, 'a> {
    fn visible(&self, rect: Rect) -> Option<Rect> {
        self.clips.last().filter(|clip| clip.overlaps(rect)).map(|clip| clip.intersect(rect))
    }

    fn design(&mut self, glyph: &Glyph<'a>, paint: &Paint<'a>) -> Rc<Design> {
        let key = match glyph {
            Glyph::Outline(glyph) => glyph.identifier().glyph_key(),
            Glyph::Type3(glyph) => Type3Glyph::cache_key(glyph),
        };
        let make = || {
            let (font, outline, advance) = match glyph {
                Glyph::Outline(glyph) => {
                    (self.fonts.get(glyph.identifier().font_key()), glyph.outline(), glyph.advance_width())
                }
                Glyph::Type3(glyph) => (Rc::default(), bitmap_glyph::outline(glyph, paint), glyph.advance_width()),
            };
            let (ink, advance, is_bitmap) =
                (outline.bounding_box(), advance.unwrap_or_default().into(), matches!(glyph, Glyph::Type3(_)));
            Rc::new(Design {
                key: key ^ u128::from(glyph.char_code()),
                font,
                text: text_of(glyph),
                outline,
                ink,
                advance,
                is_bitmap,
            })
        };
        self.designs.entry((key, glyph.char_code())).or_insert_with(make).clone()
    }
}

impl<'a> Device<'a> for Recorder<'_, 'a> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        // Hidden text is somebody else's recognition, and is not trusted.
        if matches!(mode, DrawMode::Invisible) {
            return;
        }
        let (is_thickened, marked_content) =
            (matches!(mode, DrawMode::FillAndStroke(..)), self.marks.iter().rev().find_map(|mark| *mark));
        for placed in run.glyphs() {
            let (design, transform) = (self.design(placed, &props.paint), props.transform * placed.transform());
            if design.ink.area() > 0.0 && self.visible(transform.transform_rect_bbox(design.ink)).is_some() {
                self.drawing.glyphs.push(DrawnGlyph { design, transform, is_thickened, marked_content });
            }
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let is_white = matches!(&props.paint, Paint::Color(colour) if colour.to_rgba().to_rgba8()[..3].iter().all(|&part| part > 250));
        let mut extent = path.bounding_box();
        match mode {
            _ if is_white || path.is_empty() => return,
            DrawMode::Invisible => return,
            DrawMode::Fill(_) => {}
            // TeX draws thin rules as lines, whose ends are cut square.
            DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) => {
                let reach = |length: f64| if length == 0.0 { 0.0 } else { f64::from(stroke.line_width) / 2.0 };
                extent = extent.inflate(reach(extent.height()), reach(extent.width()));
            }
        }
        let visible = self.visible(props.transform.transform_rect_bbox(extent));
        let is_tint =
            matches!(mode, DrawMode::Fill(_)) && path.elements().len() <= 6 && path.area().abs() > 0.99 * extent.area();
        self.drawing.tints.extend(visible.filter(|_| is_tint));
        self.drawing.paths.extend(visible);
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let [a, b, c, d, ..] = props.transform.as_coeffs();
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let Some(rect) = self.visible(props.transform.transform_rect_bbox(pixels)) else { return };
        // Some producers draw a rule as an image of one pixel.
        if pixels.area() <= 4.0 {
            return self.drawing.paths.push(rect);
        }
        let (pixels_per_point, glyphs_under) = (1.0 / a.hypot(b).min(c.hypot(d)), self.drawing.glyphs.len());
        self.drawing.images.push(DrawnImage { rect, pixels_per_point, glyphs_under });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.visible(clip.path.bounding_box()).unwrap_or(Rect::new(-1.0, -1.0, -1.0, -1.0)));
    }

    fn pop_clip(&mut self) {
        self.clips.truncate((self.clips.len() - 1).max(1));
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        self.marks.push(properties.and_then(|properties| properties.get(b"MCID")));
    }

    fn end_marked_content(&mut self) {
        self.marks.pop();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
