//! The shapes and measures of a font set-up, read from its specimen with the glyph reader.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use kurbo::{Affine, BezPath, PathEl, Shape as _};
use mathlift_pdf_read::{Drawing, GlyphReader, Pdf};
use mathlift_symbols::{Face, Rect};

use crate::specimen::{self, BASELINE, Key, MARGIN, SIZE, Setup, Usage};

const TEX_POINT: f64 = 72.0 / 72.27;

/// One piece of type. Lengths are in ems, from its origin on the baseline, with y downward.
#[derive(Debug, Default)]
pub struct Shape {
    pub contours: Vec<Vec<(f32, f32)>>,
    pub ink: Rect,
    pub advance: f32,
    /// The room that TeX adds after a slanted letter, except before a subscript.
    pub italic_correction: f32,
}

impl Shape {
    pub fn from_contours(contours: Vec<Vec<(f32, f32)>>, advance: f32, italic_correction: f32) -> Option<Shape> {
        let ink = Rect::around(contours.iter().flatten().map(|&(x, y)| Rect::new(x, y, x, y)))?;
        Some(Shape { contours, ink, advance, italic_correction })
    }
}

pub struct Typeface {
    pub setup: Setup,
    /// Synonyms may differ in design, so a key can have several shapes.
    pub shapes: HashMap<Key, Vec<Rc<Shape>>>,
    /// Those that have no character, by their letters.
    pub ligatures: HashMap<(&'static str, Face), Shape>,
}

impl Typeface {
    pub fn read(setup: Setup, folder: &Path) -> Result<Typeface> {
        let path = folder.join(format!("{}.pdf", setup.name));
        let bytes = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let pdf = Pdf::new(bytes).map_err(|error| anyhow!("{}: {error:?}", path.display()))?;
        let labels = specimen::pages(setup.has_math());
        ensure!(pdf.pages().len() == labels.len(), "{} is out of date, or TeX failed on it", path.display());

        let mut reader = GlyphReader::default();
        let mut shapes: HashMap<Key, Vec<Rc<Shape>>> = HashMap::new();
        for (page, (key, _)) in pdf.pages().iter().zip(labels) {
            let width = f64::from(page.render_dimensions().0) - 2.0 * MARGIN * TEX_POINT;
            if let Some(shape) = shape_of(&reader.read(page), key, width) {
                shapes.entry(key).or_default().push(Rc::new(shape));
            }
        }
        drop_substitutes(&mut shapes);
        Ok(Typeface { setup, shapes, ligatures: HashMap::new() })
    }
}

/// TeX puts a plainer face in the place of one that a font lacks, which would make a false label.
fn drop_substitutes(shapes: &mut HashMap<Key, Vec<Rc<Shape>>>) {
    let originals = shapes.clone();
    shapes.retain(|&(character, face, usage), found| {
        let is_copy_of = |plainer: &Face| {
            originals.get(&(character, *plainer, usage)).is_some_and(|other| other[0].ink == found[0].ink)
        };
        !Face::ALL.iter().take_while(|&&plainer| plainer != face).any(is_copy_of)
    });
}

fn shape_of(drawing: &Drawing, (character, _, usage): Key, width: f64) -> Option<Shape> {
    let is_brace = matches!(character, '⏞' | '⏟');
    // A font that lacks a character may print a black box; one without a ligature prints its letters.
    let is_stand_in = !drawing.paths.is_empty() && !is_brace && character != '√';
    let is_spelled_out = usage == Usage::Prose && drawing.glyphs.len() > 1 && !('À'..='ž').contains(&character);
    if is_stand_in || is_spelled_out || (character == 'ß' && drawing.glyphs.len() > 1) {
        return None;
    }
    let first = drawing.glyphs.first()?;
    let em = match usage {
        Usage::Math(1) => 0.72,
        Usage::Math(2) => 0.54,
        _ => 1.0,
    } * SIZE
        * TEX_POINT;
    let to_ems = Affine::scale(1.0 / em) * Affine::translate((-MARGIN * TEX_POINT, -BASELINE * TEX_POINT));

    let mut contours = Vec::new();
    for glyph in &drawing.glyphs {
        contours.extend(flatten(&(to_ems * glyph.transform * &glyph.design.outline)));
    }
    for rule in drawing.paths.iter().filter(|_| is_brace) {
        let [left, top, right, bottom] =
            [rule.mark.rect.left, rule.mark.rect.top, rule.mark.rect.right, rule.mark.rect.bottom].map(f64::from);
        contours.extend(flatten(&(to_ems * kurbo::Rect::new(left, top, right, bottom).to_path(1.0))));
    }
    let own_advance = first.design.advance * first.size() / 1000.0;
    let is_single = drawing.glyphs.len() == 1 && own_advance > 0.0 && character != '√';
    let correction = if is_single && usage != Usage::Prose { (width - own_advance).max(0.0) } else { 0.0 };
    Shape::from_contours(contours, ((width - correction) / em) as f32, (correction / em) as f32)
}

pub fn flatten(path: &BezPath) -> Vec<Vec<(f32, f32)>> {
    let mut contours: Vec<Vec<(f32, f32)>> = Vec::new();
    kurbo::flatten(path, 0.003, |element| match element {
        PathEl::MoveTo(point) => contours.push(vec![(point.x as f32, point.y as f32)]),
        PathEl::LineTo(point) => contours.last_mut().into_iter().for_each(|c| c.push((point.x as f32, point.y as f32))),
        _ => {}
    });
    contours.retain(|contour| contour.len() > 2);
    contours
}
