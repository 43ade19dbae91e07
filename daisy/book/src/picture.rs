//! Pictures: the document's figures, and formulas drawn for players that cannot show MathML.

use std::io::Cursor;

use ab_glyph::{Font, FontRef, GlyphId, Outline, OutlineCurve, OutlinedGlyph, Point, PxScaleFactor, Rect, point};
use image::{GrayImage, ImageFormat, Luma};
use mathlift_document::WriteError;
use mathlift_notation::latex;
use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::{LayoutOptions, layout, to_display_list};
use ratex_types::{DisplayItem, DisplayList, MathStyle, PathCommand};
use rayon::prelude::*;

use crate::book::{Book, Expression};
use crate::files::Files;

/// Pixels to the em.
const SIZE: f32 = 24.0;
const MARGIN: f32 = 3.0;
/// A formula that would be wider or higher, in pixels, is drawn smaller.
const LONGEST_SIDE: f32 = 4000.0;

pub fn figure_name(book: &Book, index: usize) -> String {
    format!("figure-{:04}.{}", index + 1, book.figures[index].format.extension())
}

pub fn formula_name(index: usize) -> String {
    format!("formula-{:05}.png", index + 1)
}

pub fn write_figures(book: &Book, files: &mut Files) -> Result<(), WriteError> {
    book.figures.iter().enumerate().try_for_each(|(index, image)| files.add(&figure_name(book, index), &image.bytes))
}

/// Returns a note if any formula had to be shown as its words.
pub fn write_formulas(book: &Book, files: &mut Files) -> Result<Option<String>, WriteError> {
    let paths: Vec<_> = (0..book.formulas.len()).map(|index| files.reserve(&formula_name(index))).collect();
    let write = |(expression, path): (&Expression, _)| -> Result<usize, WriteError> {
        let drawn = typeset(&latex(&expression.formula.math), expression.is_display);
        let is_in_words = drawn.is_none();
        let words = || expression.alternative.replace(|sign: char| !sign.is_ascii_alphanumeric(), " ");
        let picture =
            drawn.or_else(|| typeset(&format!("\\text{{{}}}", words()), false)).unwrap_or_else(|| GrayImage::new(1, 1));
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png)?;
        std::fs::write::<&std::path::PathBuf, _>(path, png.get_ref()).map_err(crate::files::disk_fault)?;
        Ok(usize::from(is_in_words))
    };
    let in_words: usize = book.formulas.par_iter().zip(&paths).map(write).sum::<Result<_, _>>()?;
    Ok((in_words > 0)
        .then(|| format!("{in_words} of the formulas could not be drawn, so their pictures show their spoken words.")))
}

/// `None` if the notation or one of its symbols is unknown.
fn typeset(source: &str, is_display: bool) -> Option<GrayImage> {
    let options = LayoutOptions::default().with_style(if is_display { MathStyle::Display } else { MathStyle::Text });
    let list: DisplayList = to_display_list(&layout(&ratex_parser::parse(source).ok()?, &options));
    let (width, height) = (list.width.max(0.0) as f32, list.total_height().max(0.0) as f32);
    let size = SIZE.min(LONGEST_SIDE / width.max(height));
    let pixels = |ems: f32| (ems * size + 2.0 * MARGIN).ceil() as u32;
    let mut picture = GrayImage::from_pixel(pixels(width), pixels(height), Luma([255]));
    for item in &list.items {
        let (origin, scale, curves) = shape(item)?;
        fill(&mut picture, point(origin.x * size + MARGIN, origin.y * size + MARGIN), scale * size, curves);
    }
    Some(picture)
}

/// An item's origin in ems from the top left, the ems in one of its units, and its outline with y upwards.
fn shape(item: &DisplayItem) -> Option<(Point, f32, Vec<OutlineCurve>)> {
    let at = |x: &f64, y: &f64| point(*x as f32, *y as f32);
    Some(match item {
        DisplayItem::GlyphPath { x, y, scale, font, char_code, .. } => {
            let character = katex_ttf_glyph_char(FontId::parse(font)?, *char_code);
            let bytes = ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{font}.ttf"))?;
            let font = FontRef::try_from_slice(&bytes).ok()?;
            let glyph =
                Some(font.glyph_id(character)).filter(|glyph| *glyph != GlyphId(0) || character.is_whitespace())?;
            let outline = font.outline(glyph).filter(|_| !character.is_whitespace());
            (at(x, y), *scale as f32 / font.units_per_em()?, outline.map(|outline| outline.curves).unwrap_or_default())
        }
        DisplayItem::Line { x, y, width, thickness, .. } => {
            (at(x, &(y - thickness / 2.0)), 1.0, rectangle(*width, *thickness))
        }
        DisplayItem::Rect { x, y, width, height, .. } => (at(x, y), 1.0, rectangle(*width, *height)),
        DisplayItem::Path { x, y, commands, fill: true, .. } => (at(x, y), 1.0, path(commands)),
        DisplayItem::Path { .. } => return None,
    })
}

fn rectangle(width: f64, height: f64) -> Vec<OutlineCurve> {
    let corners = [(width, 0.0), (width, height), (0.0, height)];
    path(&corners.map(|(x, y)| PathCommand::LineTo { x, y }))
}

fn path(commands: &[PathCommand]) -> Vec<OutlineCurve> {
    let at = |x: f64, y: f64| point(x as f32, -y as f32);
    let (mut curves, mut start, mut pen) = (Vec::new(), Point::default(), Point::default());
    for command in commands.iter().chain([&PathCommand::Close]) {
        let (curve, end) = match *command {
            PathCommand::MoveTo { x, y } => {
                (OutlineCurve::Line(pen, std::mem::replace(&mut start, at(x, y))), at(x, y))
            }
            PathCommand::LineTo { x, y } => (OutlineCurve::Line(pen, at(x, y)), at(x, y)),
            PathCommand::QuadTo { x1, y1, x, y } => (OutlineCurve::Quad(pen, at(x1, y1), at(x, y)), at(x, y)),
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                (OutlineCurve::Cubic(pen, at(x1, y1), at(x2, y2), at(x, y)), at(x, y))
            }
            PathCommand::Close => (OutlineCurve::Line(pen, start), start),
        };
        curves.push(curve);
        pen = end;
    }
    // A path that starts with a move has nothing to close before it.
    curves.retain(|curve| !matches!(curve, OutlineCurve::Line(from, to) if from == to));
    curves
}

fn fill(picture: &mut GrayImage, origin: Point, scale: f32, curves: Vec<OutlineCurve>) {
    let points = curves.iter().flat_map(|curve| match *curve {
        OutlineCurve::Line(a, b) => [a, b, b, b],
        OutlineCurve::Quad(a, b, c) => [a, b, c, c],
        OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d],
    });
    // As in a font, `min` is the top left corner and y runs upwards.
    let widen = |all: Rect, next: Rect| Rect {
        min: point(all.min.x.min(next.min.x), all.min.y.max(next.min.y)),
        max: point(all.max.x.max(next.max.x), all.max.y.min(next.max.y)),
    };
    let Some(bounds) = points.map(|corner| Rect { min: corner, max: corner }).reduce(widen) else { return };
    let factor = PxScaleFactor { horizontal: scale, vertical: scale };
    let glyph = OutlinedGlyph::new(GlyphId(0).with_scale_and_position(1.0, origin), Outline { bounds, curves }, factor);
    let corner = glyph.px_bounds().min;
    glyph.draw(|x, y, cover| {
        let (x, y) = (x.checked_add_signed(corner.x as i32), y.checked_add_signed(corner.y as i32));
        if let Some(Luma([grey])) = x.zip(y).and_then(|(x, y)| picture.get_pixel_mut_checked(x, y)) {
            *grey = grey.saturating_sub((cover.min(1.0) * 255.0) as u8);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fraction_has_its_rule_between_two_inked_halves() {
        let picture = typeset(r"\frac{x+1}{\sqrt{y}}", true).unwrap();
        let ink: Vec<usize> = picture.rows().map(|row| row.filter(|Luma([grey])| *grey < 200).count()).collect();
        let rule = ink.iter().position(|count| *count as f32 > 0.8 * picture.width() as f32).unwrap();
        assert!(ink[..rule].iter().sum::<usize>() > 40 && ink[rule + 2..].iter().sum::<usize>() > 40);
    }

    #[test]
    fn a_symbol_without_a_glyph_is_not_left_out_in_silence() {
        assert!(typeset("x+\\text{字}", false).is_none());
    }
}
