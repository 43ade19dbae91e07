//! From a page image to its glyphs.

use mathlift_symbols::{Rect, SetAsideReason, Sheet, median};

use crate::blobs::{Blob, INK, blobs};
use crate::flatten::Warp;
use crate::halftone::Cleared;
use crate::opinion::MarkReading;
use crate::passes::Passes;
use crate::reader::Reader;
use crate::straighten::{self, Turn};
use crate::{
    ModelError, Plane, ShapeDescriptor, halftone, ink_coverage, lighting, panels, rules, text_lines, type_size,
    unreadable,
};

/// Finer scans are reduced to about this many pixels to the em; the models see no more.
const FINEST_EM: f32 = 44.0;
/// Type smaller than this many pixels cannot be read, and grain would pass for it.
const COARSEST_EM: f32 = 9.0;
/// A sample that reads this surely is the right way up.
const SURE: f32 = 0.9;
/// A page is turned only if it then reads so much more surely: a chart has words that run upward too.
const CLEARLY_SURER: f32 = 0.12;
/// A page that reads no better than this, whichever way it is turned, is a picture or in another script.
const ILLEGIBLE: f32 = 0.55;

/// The models. One serves any number of threads.
pub struct Recogniser(Passes);

/// A page that has been read, or one side of a spread.
pub struct Scan {
    pub sheet: Sheet,
    /// The level page that the sheet's lengths refer to, for cutting out figures.
    pub image: Plane,
    /// How many degrees clockwise the lines ran.
    pub skew: f32,
    /// One for each glyph of the sheet.
    pub shapes: Vec<ShapeDescriptor>,
    /// The steps that made the image, last first.
    pub(crate) warp: Option<Warp>,
    pub(crate) left: f32,
    pub(crate) turn: Turn,
    pub(crate) reduction: f32,
}

impl Scan {
    fn of(sheet: Sheet, image: Plane, turn: Turn, reduction: f32) -> Scan {
        let shapes = sheet.glyphs.iter().map(|glyph| ShapeDescriptor::of(&image, glyph.rect, sheet.em)).collect();
        Scan { sheet, image, skew: 0.0, shapes, warp: None, left: 0.0, turn, reduction }
    }

    /// The upright box, in the pixels that were given, around a box of the sheet.
    pub fn original(&self, rect: Rect) -> Rect {
        let corners =
            [(rect.left, rect.top), (rect.right, rect.top), (rect.left, rect.bottom), (rect.right, rect.bottom)];
        let points = corners
            .map(|(x, y)| self.warp.as_ref().map_or((x, y), |warp| warp.origin_of(x, y)))
            .map(|(x, y)| self.turn.origin_of(x + self.left, y))
            .map(|(x, y)| Rect::new(x, y, x, y));
        Rect::around(points).unwrap_or_default().scaled(self.reduction)
    }
}

/// How a page reads one way up.
#[derive(Clone, Copy)]
struct Trial {
    skew: f32,
    em: f32,
    sureness: f32,
}

impl Recogniser {
    pub fn new() -> Result<Recogniser, ModelError> {
        Passes::new().map(Recogniser)
    }

    pub fn reader(&self) -> &Reader {
        &self.0.reader
    }

    /// One scan, or two for a spread.
    pub fn read(&self, mut page: Plane) -> Result<Vec<Scan>, ModelError> {
        let panels = panels::whiten(&mut page);
        let (page, page_blobs, reduction) = reduced(lighting::even_out(page));
        let Some(Trial { skew, em, .. }) = self.best_way_up(&page, &page_blobs)? else {
            let turn = Turn::undoing(0.0, page.extent());
            return Ok(vec![Scan::of(picture(&page, &page_blobs), page, turn, reduction)]);
        };
        let turn = Turn::undoing(skew, page.extent());
        let with_blobs = |image: Plane| (blobs(&image, INK), image);
        let (level_blobs, level) = if skew == 0.0 { (page_blobs, page) } else { with_blobs(turn.apply(&page)) };
        let sides = match text_lines::fold(&text_lines::chains(&level_blobs, em), level.extent(), em).map(f32::round) {
            None => vec![(0.0, (level_blobs, level))],
            Some(fold) => {
                let side = |left: f32, right: f32| {
                    (
                        left,
                        with_blobs(level.resampled(
                            Rect { left, right, ..level.extent() },
                            (right - left) as usize,
                            level.height,
                        )),
                    )
                };
                vec![side(0.0, fold), side(fold, level.width as f32)]
            }
        };
        let read_side = |(left, (own_blobs, image)): (f32, (Vec<Blob>, Plane))| {
            let warp = Warp::fit(&text_lines::chains(&own_blobs, em), em);
            let (own_blobs, image) =
                warp.as_ref().map(|warp| with_blobs(warp.apply(&image))).unwrap_or((own_blobs, image));
            let mut sheet = self.read_level(&image, &own_blobs, em, true)?;
            let levelled = panels.iter().map(|panel| panel.scaled(1.0 / reduction)).map(|panel| {
                let (x, y) = turn.image_of(panel.centre_x(), panel.centre_y());
                Rect::centred(x - left, y, panel.width(), panel.height())
            });
            sheet.frames.extend(levelled.filter(|panel| image.extent().holds_centre_of(*panel)));
            Ok(Scan { skew, warp, left, ..Scan::of(sheet, image, turn, reduction) })
        };
        sides.into_iter().map(read_side).collect()
    }

    /// Reads an image of one formula, which is taken to be level.
    pub fn read_formula(&self, mut image: Plane) -> Result<Scan, ModelError> {
        panels::whiten(&mut image);
        let image = lighting::even_out(image);
        let (turn, sheet) = (Turn::undoing(0.0, image.extent()), self.read_even_cutting(&image)?);
        Ok(Scan::of(sheet, image, turn, 1.0))
    }

    /// Reads a level cutting of a page, which has too few letters to tell their size by.
    pub fn read_cutting(&self, image: Plane) -> Result<Sheet, ModelError> {
        self.read_even_cutting(&lighting::even_out(image))
    }

    fn read_even_cutting(&self, image: &Plane) -> Result<Sheet, ModelError> {
        let blobs = blobs(image, INK);
        let heights = blobs
            .iter()
            .map(|blob| blob.rect)
            .filter(|rect| rect.height() >= 4.0 && rect.width() < 4.0 * rect.height());
        let Some(height) = median(heights.map(Rect::height)) else { return Ok(picture(image, &blobs)) };
        let mut em = (height / 0.6).max(COARSEST_EM);
        for _ in 0..2 {
            let readings = self.0.glance(image, image.extent().grown(em, 0.6 * em), em)?;
            let full_sized = readings.iter().filter(|reading| reading.is_glyph() && reading.glyph.small < 0.5);
            let found = median(full_sized.map(|reading| reading.glyph.size))
                .unwrap_or(em)
                .clamp(COARSEST_EM, 4.0 * height.max(COARSEST_EM));
            if libm::logf(std::mem::replace(&mut em, found) / found).abs() < 0.1 {
                break;
            }
        }
        self.read_level(image, &blobs, em, false)
    }

    /// Text that cannot be read any way up is left as it lies. `None` if the page is a picture.
    fn best_way_up(&self, page: &Plane, page_blobs: &[Blob]) -> Result<Option<Trial>, ModelError> {
        let upright = self.try_reading(page, page_blobs)?;
        let mut best = upright;
        for degrees in [90.0, -90.0, 180.0] {
            let sureness = best.as_ref().map_or(0.0, |best| best.sureness);
            if sureness >= SURE {
                break;
            }
            let turned = Turn::undoing(degrees, page.extent()).apply(page);
            let turned = self.try_reading(&turned, &blobs(&turned, INK))?;
            if let Some(trial) = turned.filter(|trial| trial.sureness > sureness + CLEARLY_SURER) {
                best = Some(Trial { skew: trial.skew + degrees, ..trial });
            }
        }
        let is_text = |_: &Trial| text_lines::is_text(page_blobs, page.extent());
        Ok(best.filter(|trial| trial.sureness > ILLEGIBLE).or_else(|| upright.filter(is_text)))
    }

    /// Reads a few lines, which also tells the size of the type better than its ink does.
    fn try_reading(&self, page: &Plane, page_blobs: &[Blob]) -> Result<Option<Trial>, ModelError> {
        let letters = type_size::letters(page_blobs, page.extent());
        let Some((letters, guess)) = letters.filter(|(_, em)| *em >= COARSEST_EM) else { return Ok(None) };
        let (skew, window) = (straighten::skew(&letters, guess), type_size::busiest_window(&letters, guess));
        let sample = page.resampled(window, window.width() as usize, window.height() as usize);
        let sample = Turn::undoing(skew, sample.extent()).apply(&sample);
        let readings = self.0.glance(&sample, sample.extent(), guess)?;
        let glyphs = || readings.iter().map(|reading| &reading.glyph).filter(|glyph| glyph.rect.height() > 0.3 * guess);
        let is_sure = |certainty: f32| f32::from(certainty > 0.8);
        let sureness = glyphs().map(|glyph| is_sure(glyph.certainty)).sum::<f32>() / glyphs().count().max(1) as f32;
        let em = median(glyphs().filter(|glyph| glyph.small < 0.5).map(|glyph| glyph.size));
        Ok(em.map(|em| Trial { skew, em: em.max(COARSEST_EM), sureness }))
    }

    fn read_level(&self, page: &Plane, blobs: &[Blob], em: f32, is_whole_page: bool) -> Result<Sheet, ModelError> {
        let cleared = is_whole_page.then(|| halftone::clear(page, blobs, em)).flatten();
        let clear_blobs = cleared.as_ref().map(|cleared| crate::blobs::blobs(&cleared.page, INK));
        let (page, blobs) =
            (cleared.as_ref().map_or(page, |cleared| &cleared.page), clear_blobs.as_deref().unwrap_or(blobs));
        let mut readings = self.readings(page, blobs, em)?;
        let blobs = &rules::with_pale_lines(page, blobs, em);
        let mut sheet =
            Sheet { em, extent: page.extent(), lines: rules::straight_lines(blobs, em), ..Sheet::default() };
        if is_whole_page {
            sheet.lines.extend(rules::dotted_lines(blobs, &mut readings, em));
            sheet.unreadable = unreadable::take(&mut readings, blobs, em);
        }
        ink_coverage::settle(blobs, readings, page, is_whole_page, &mut sheet);
        if let Some(Cleared { pictures, set_aside, .. }) = &cleared {
            sheet.drawings.extend(pictures);
            sheet.set_aside.extend(set_aside);
        }
        sheet.em = median(sheet.glyphs.iter().filter(|glyph| glyph.small < 0.5).map(|glyph| glyph.size)).unwrap_or(em);
        Ok(sheet)
    }

    /// Reads every mark, and then large type again at its own size.
    fn readings(&self, page: &Plane, blobs: &[Blob], em: f32) -> Result<Vec<MarkReading>, ModelError> {
        let is_print = |rect: &Rect| (0.25 * em..8.0 * em).contains(&rect.height()) && rect.width() > 0.1 * em;
        let printed = Rect::around(blobs.iter().map(|blob| blob.rect).filter(is_print)).unwrap_or_default();
        let mut readings = self.0.read(page, blobs, printed.grown(em, 0.6 * em), em)?;
        for (area, own_em) in type_size::large_lines(blobs, em) {
            let again = self.0.glance(page, area, own_em)?;
            let is_inside = |reading: &MarkReading| area.holds_centre_of(reading.glyph.rect);
            if mean_certainty(again.iter()) > mean_certainty(readings.iter().filter(|reading| is_inside(reading))) {
                let is_read_again =
                    |old: &MarkReading| again.iter().any(|new| new.glyph.rect.shared_area(old.glyph.rect) > 0.0);
                readings.retain(|reading| !(is_inside(reading) && is_read_again(reading)));
                readings.extend(again.into_iter().filter(is_inside));
            }
        }
        Ok(readings)
    }
}

fn mean_certainty<'a>(readings: impl Iterator<Item = &'a MarkReading>) -> f32 {
    let (total, count) =
        readings.fold((0.0, 0.0), |(total, count), reading| (total + reading.glyph.certainty, count + 1.0));
    total / f32::max(count, 1.0)
}

/// The page at a size that suits the models, its blobs, and by what factor it was reduced.
fn reduced(page: Plane) -> (Plane, Vec<Blob>, f32) {
    let full_size = blobs(&page, INK);
    let em = type_size::letters(&full_size, page.extent()).filter(|(letters, _)| letters.len() > 100).map(|(_, em)| em);
    match em.map(|em| (em / FINEST_EM + 0.35) as usize).filter(|&factor| factor > 1) {
        Some(factor) => {
            let (width, height) = (page.width.div_ceil(factor), page.height.div_ceil(factor));
            let window = Rect::new(0.0, 0.0, (width * factor) as f32, (height * factor) as f32);
            let page = page.resampled(window, width, height);
            let reduced = blobs(&page, INK);
            (page, reduced, factor as f32)
        }
        None => (page, full_size, 1.0),
    }
}

/// A page with no legible type is unreadable if it has lines, blank if it has only specks, and otherwise one figure.
fn picture(page: &Plane, blobs: &[Blob]) -> Sheet {
    let em = page.width.max(page.height) as f32 / 70.0;
    let visible = blobs.iter().map(|blob| blob.rect).filter(|rect| rect.width().max(rect.height()) > 0.3 * em);
    let is_inked = page.ink_in(page.extent()) > 0.005 * page.extent().area();
    let area = Rect::around(visible).or(is_inked.then(|| page.extent()));
    let mut sheet = Sheet { em, extent: page.extent(), ..Sheet::default() };
    match area.map(|area| area.grown(em, em)) {
        Some(area) if text_lines::is_text(blobs, page.extent()) => sheet.unreadable.push(area),
        Some(area) => sheet.drawings.push(area),
        None => {
            let specks = blobs.iter().map(|blob| blob.rect).collect();
            sheet.set_aside.extend(ink_coverage::together(specks, SetAsideReason::Noise, em));
        }
    }
    sheet
}
