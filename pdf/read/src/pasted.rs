//! Images on a page: formulas and bullets that were pasted as pictures, grounds, and figures.

use hayro::hayro_syntax::page::Page;
use mathlift_scan::{ModelError, Plane, Recogniser};
use mathlift_symbols::{Glyph, Rect, SetAsideReason};

use crate::drawing::DrawnImage;
use crate::ledger::{Entry, Ledger};
use crate::paths::{NearbyType, is_bullet};
use crate::picture::picture_of;
use crate::type_piece::sure_glyph;
use mathlift_symbols::box_index::groups;

/// In ems: the heights of a picture that may be a formula.
const HEIGHTS: std::ops::Range<f32> = 0.4..7.0;
/// Such a picture is read with this many pixels to the em.
const EM_PIXELS: f32 = 42.0;
/// It is a formula if this share of its glyphs read so surely.
const LEGIBLE_SHARE: f32 = 0.8;
const LEGIBLE: f32 = 0.7;
/// In points: the strips into which a printer's driver cuts a picture lie so close.
const SEAM: f32 = 0.3;
/// An image with so many glyphs on it, which fill so much of it, is their ground.
const GROUND_GLYPHS: usize = 12;
const GROUND_SHARE: f32 = 0.045;

pub struct Pasted<'p, 'a> {
    pub page: &'a Page<'a>,
    pub recogniser: &'p Recogniser,
    pub nearby: &'p NearbyType<'p>,
    pub em: f32,
}

impl Pasted<'_, '_> {
    pub fn enter(&self, images: &[DrawnImage], ledger: &mut Ledger) -> Result<(), ModelError> {
        let boxes: Vec<Rect> = images.iter().map(|image| image.mark.rect).collect();
        let are_strips = |a: usize, b: usize| boxes[a].overlap_x(boxes[b]).min(boxes[a].overlap_y(boxes[b])) < SEAM;
        for group in groups(&boxes, SEAM, are_strips) {
            let area = Rect::around(group.iter().map(|&at| boxes[at])).unwrap_or_default();
            let marks = || group.iter().map(|&at| images[at].mark.number);
            let on_it: Vec<Rect> = self.nearby.inside(area).map(|(_, glyph)| glyph.rect).collect();
            let glyphs = if on_it.is_empty() { self.glyphs(area)? } else { Vec::new() };
            if on_it.len() >= GROUND_GLYPHS
                && on_it.iter().map(|rect| rect.area()).sum::<f32>() > GROUND_SHARE * area.area()
            {
                ledger.enter(Entry::SetAside(area, SetAsideReason::Background), marks());
            } else if glyphs.is_empty() {
                ledger.enter(Entry::Drawing(area), marks());
            }
            glyphs.into_iter().for_each(|glyph| ledger.enter(Entry::Glyph(glyph), marks()));
        }
        Ok(())
    }

    /// None if it is no formula and no bullet.
    fn glyphs(&self, area: Rect) -> Result<Vec<Glyph>, ModelError> {
        let (em, scale) = (self.em, EM_PIXELS / self.em);
        let is_bullet = is_bullet(area, self.nearby, em);
        let bullet =
            is_bullet.then(|| Glyph { math: 0.02, ..sure_glyph('•', area, area.centre_y() + 0.25 * em, em) });
        if !HEIGHTS.contains(&(area.height() / em)) {
            return Ok(bullet.into_iter().collect());
        }
        let picture = picture_of(self.page, area, scale).grey();
        let mut plane = Plane { width: picture.width, height: picture.height, pixels: picture.pixels };
        // Light type on a dark slide.
        if plane.ink_in(plane.extent()) > 0.6 * plane.extent().area() && !is_bullet {
            plane.pixels.iter_mut().for_each(|pixel| *pixel = 255 - *pixel);
        }
        let sheet = self.recogniser.read_cutting(plane)?;
        let sure = || sheet.glyphs.iter().filter(|glyph| glyph.certainty > LEGIBLE);
        let is_in_line = self.nearby.beside(area, em).iter().any(Option::is_some);
        let fewest = if is_in_line
            && (!is_bullet || sure().all(|glyph| glyph.character.is_alphabetic() && !"oO".contains(glyph.character)))
        {
            1
        } else {
            2
        };
        let is_formula = sheet.drawings.is_empty()
            && sheet.unexplained.is_empty()
            && sure().count() >= fewest
            && sure().count() as f32 >= LEGIBLE_SHARE * sheet.glyphs.len() as f32;
        let on_page = |glyph: Glyph| Glyph {
            rect: glyph.rect.scaled(1.0 / scale).moved(area.left, area.top),
            baseline: glyph.baseline / scale + area.top,
            size: glyph.size / scale,
            ..glyph
        };
        Ok(if is_formula { sheet.glyphs.into_iter().map(on_page).collect() } else { bullet.into_iter().collect() })
    }
}
