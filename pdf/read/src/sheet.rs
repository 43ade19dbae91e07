//! Reads a born-digital page from its glyphs.

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Object, Stream};
use hayro::hayro_syntax::page::Page;
use mathlift_scan::{ModelError, Plane, Recogniser};
use mathlift_symbols::{Face, Glyph, Rect, Sheet};

use crate::compounds::Assembler;
use crate::drawing::{Drawing, DrawnImage, GlyphReader};
use crate::identity::Identities;
use crate::tags::{Given, Tags};
use crate::type_piece::{self, rect};
use crate::{math_or_prose, paths, picture_of, sizes};

/// A pasted picture no taller than this many ems may be a formula.
const TALLEST_PASTED: f32 = 7.0;
/// Such a picture is read with this many pixels to the em.
const PASTED_EM: f32 = 42.0;

/// A page in points.
pub struct DigitalPage {
    pub sheet: Sheet,
    /// Some of its text could not be decoded.
    pub is_incomplete: bool,
    pub given: Given,
}

/// Reads pages of one PDF. Each distinct glyph is looked at once.
pub struct PageReader<'a> {
    glyphs: GlyphReader<'a>,
    identities: Identities<'a>,
    recogniser: &'a Recogniser,
    tags: Tags,
}

impl<'a> PageReader<'a> {
    pub fn new(pdf: &Pdf, recogniser: &'a Recogniser) -> PageReader<'a> {
        PageReader {
            glyphs: GlyphReader::default(),
            identities: Identities::new(recogniser.reader()),
            recogniser,
            tags: Tags::of(pdf),
        }
    }

    /// `None` if the page has to be read as a picture.
    pub fn read(&mut self, page: &'a Page<'a>) -> Result<Option<DigitalPage>, ModelError> {
        let (width, height) = page.render_dimensions();
        let (extent, mut drawing) = (Rect::new(0.0, 0.0, width, height), self.glyphs.read(page));
        if !is_digital(&drawing, extent) {
            return Ok(None);
        }
        drawing.glyphs.retain(|glyph| !glyph.is_watermark());
        // Type that is turned, as on an axis or down a margin, is kept as a picture, like the strokes of diagrams.
        let turned = drawing.glyphs.extract_if(.., |glyph| !glyph.is_level() || glyph.design.font.is_drawing);
        let turned: Vec<Rect> =
            turned.map(|glyph| rect(glyph.transform.transform_rect_bbox(glyph.design.ink))).collect();

        let (sizes, em) = sizes::type_sizes(&drawing.glyphs);
        let pieces = type_piece::pieces(&drawing.glyphs, &sizes, &mut self.identities)?;
        let boxes: Vec<Rect> = pieces.iter().map(|piece| piece.glyph.rect).collect();
        let [extents, tints] =
            [&drawing.paths, &drawing.tints].map(|all| all.iter().map(|&path| rect(path)).collect::<Vec<_>>());
        let mut paths = paths::sort(extents, &tints, &boxes, em);
        let turned = paths::joined(turned, 0.5 * em);
        let mut pieces =
            Assembler { drawn: &drawing.glyphs, identities: &mut self.identities, rules: &mut paths.rules }
                .assemble(pieces)?;
        sizes::measure(&mut pieces, em);
        math_or_prose::judge(&mut pieces);
        let page_id = page.raw().obj_id();
        for piece in
            pieces.iter_mut().filter(|piece| self.tags.formula_of(page_id, &drawing.glyphs[piece.parts[0]]).is_some())
        {
            // Words and numbers of equations are tagged with their formula too, but are not notation.
            let is_text =
                piece.glyph.math < 0.5 && (piece.glyph.face == Face::Roman || !piece.glyph.character.is_alphabetic());
            if !is_text {
                (piece.glyph.math, piece.glyph.is_program_text) = (piece.glyph.math.max(0.9), false);
            }
        }
        let given = self.tags.on(page_id, &drawing.glyphs);

        let rules = paths.rules.into_iter().map(|rule| paths::rule(rule, &boxes, em));
        let glyphs = pieces.into_iter().map(|piece| piece.glyph).chain(rules).chain(paths.signs).collect();
        let mut sheet = Sheet {
            glyphs,
            drawings: [paths.drawings, turned].concat(),
            lines: paths.lines,
            frames: paths.frames,
            em,
            extent,
            ..Sheet::default()
        };
        for image in &drawing.images {
            match self.pasted_formula(page, image, em)? {
                Some(glyphs) => sheet.glyphs.extend(glyphs),
                None => sheet.drawings.push(rect(image.rect)),
            }
        }

        Ok(Some(DigitalPage { sheet, is_incomplete: drawing.is_incomplete || has_lost_content(page), given }))
    }

    fn pasted_formula(
        &self,
        page: &'a Page<'a>,
        image: &DrawnImage,
        em: f32,
    ) -> Result<Option<Vec<Glyph>>, ModelError> {
        let (area, scale) = (rect(image.rect), PASTED_EM / em);
        if !(0.4..TALLEST_PASTED).contains(&(area.height() / em)) {
            return Ok(None);
        }
        let picture = picture_of(page, area, scale).grey();
        let sheet = self.recogniser.read_cutting(Plane {
            width: picture.width,
            height: picture.height,
            pixels: picture.pixels,
        })?;
        let sure = sheet.glyphs.iter().filter(|glyph| glyph.certainty > 0.7).count();
        let is_formula = sheet.drawings.is_empty() && sure >= 2 && 5 * sure >= 4 * sheet.glyphs.len();
        let on_page = |glyph: Glyph| Glyph {
            rect: glyph.rect.scaled(1.0 / scale).moved(area.left, area.top),
            baseline: glyph.baseline / scale + area.top,
            size: glyph.size / scale,
            ..glyph
        };
        Ok(is_formula.then(|| sheet.glyphs.into_iter().map(on_page).collect()))
    }
}

/// The decoder makes nothing of a broken stream, without complaint.
fn has_lost_content(page: &Page) -> bool {
    const LONGEST_EMPTY: usize = 12;
    let is_lost = |stream: Stream| {
        stream.raw_data().len() > LONGEST_EMPTY && !stream.decoded().is_ok_and(|data| !data.is_empty())
    };
    match page.raw().get::<Object>(b"Contents") {
        Some(Object::Stream(stream)) => page.page_stream().is_none_or(<[u8]>::is_empty) && is_lost(stream),
        Some(Object::Array(streams)) => {
            streams.iter::<Object>().any(|part| if let Object::Stream(stream) = part { is_lost(stream) } else { true })
        }
        _ => page.raw().get_ref(b"Contents").is_some(),
    }
}

fn is_digital(drawing: &Drawing, paper: Rect) -> bool {
    let count = drawing.glyphs.len();
    let share = |test: fn(&crate::DrawnGlyph) -> bool| {
        drawing.glyphs.iter().filter(|glyph| test(glyph)).count() as f32 / count.max(1) as f32
    };
    // A scan may have a stamp on it, or old recognition hidden under it.
    let is_scan = |image: &DrawnImage| {
        image.rect.area() as f32 > 0.6 * paper.area() && count - image.glyphs_under < 200.min(count.max(1))
    };
    let is_stamped_scan = |image: &DrawnImage| image.rect.area() as f32 > 0.85 * paper.area() && count < 200;
    let is_tiled_scan =
        count < 200 && drawing.images.iter().map(|image| image.rect.area() as f32).sum::<f32>() > 0.85 * paper.area();
    let has_only_pictures = count == 0 && !(drawing.images.is_empty() && drawing.paths.is_empty());
    !(drawing.images.iter().any(|image| is_scan(image) || is_stamped_scan(image))
        || is_tiled_scan
        || has_only_pictures
        || share(|glyph| glyph.design.is_bitmap) > 0.3
        || share(|glyph| !glyph.is_level()) > 0.5)
}
