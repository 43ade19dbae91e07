//! Reads the marks of a page: cheaply where the type is clean, and with the finder and a second scale only where it is not.

use std::sync::OnceLock;

use mathlift_symbols::{BoxIndex, RULE, Rect, box_index};

use crate::blobs::Blob;
use crate::close_reading::{self, around};
use crate::finder::{Finder, Mark, MarkKind};
use crate::opinion::MarkReading;
use crate::parser::Parser;
use crate::reader::Reader;
use crate::rules::FAINT_INK;
use crate::{ModelError, Plane, arrows, broken_bars, ink_coverage, pieces, radicals, vote};

/// Type is clean if it has so many pixels to the em, and no greater share of so many of its pieces is no sure glyph.
const COARSEST_CLEAN: f32 = 30.0;
const MOST_UNCLEAN: f32 = 0.06;
const SAMPLE: usize = 200;
/// In ems, across and down: how much the finder and the reader are shown round what they are asked about.
const FINDER_MARGIN: (f32, f32) = (0.7, 0.5);
const READER_MARGIN: (f32, f32) = (2.0, 0.4);
/// In ems.
const LARGEST_DOT: f32 = 0.2;
/// A second reading takes the type to be this much smaller, and so sees it larger.
const SECOND_SCALE: f32 = 0.87;

pub struct Passes {
    finder: Finder,
    pub reader: Reader,
    /// Loaded when first asked for, since most born-digital pages never do.
    parser: OnceLock<Result<Parser, String>>,
}

/// Only the finder tells a short bar from a dash.
fn is_whole_glyph(reading: &MarkReading) -> bool {
    let is_bar = reading.glyph.character == RULE || reading.glyph.character == '¯';
    reading.kind == MarkKind::Compact && !is_bar && reading.nothing < 0.01 && reading.glyph.certainty > 0.9
}

impl Passes {
    pub fn new() -> Result<Passes, ModelError> {
        Ok(Passes {
            finder: Finder::load(include_bytes!("../models/finder.onnx"))?,
            reader: Reader::new()?,
            parser: OnceLock::new(),
        })
    }

    /// Finds and reads the marks in `area`, once.
    pub fn glance(&self, page: &Plane, area: Rect, em: f32) -> Result<Vec<MarkReading>, ModelError> {
        self.reader.read(page, em, self.finder.find(page, area, em))
    }

    /// Reads `area`, with any of `blobs` that the finder passes over, and then again where that was unsure.
    pub fn read(&self, page: &Plane, blobs: &[Blob], area: Rect, em: f32) -> Result<Vec<MarkReading>, ModelError> {
        let pieces = self.clean_pieces(page, blobs, em)?;
        let is_clean = pieces.is_some();
        let mut readings = match pieces {
            Some(pieces) => self.with_found_marks(page, blobs, em, pieces)?,
            None => {
                let mut marks = self.finder.find(page, area, em);
                marks.extend(ink_coverage::overlooked(blobs, &marks, page, em));
                self.reader.read(page, em, marks)?
            }
        };
        for (area, core) in vote::areas(&readings, em) {
            vote::merge(&mut readings, self.glance(page, area, SECOND_SCALE * em)?, core, em);
        }
        self.read_refused_in_pieces(page, blobs, em, &mut readings)?;
        arrows::restore(&mut readings, blobs, em);
        broken_bars::join(&mut readings, em);
        radicals::restore(&mut readings, blobs, em);
        self.renew_states(page, em, &mut readings)?;
        let parser = self.parser.get_or_init(|| Parser::new().map_err(|error| error.0));
        close_reading::read(parser.as_ref().map_err(ModelError::of)?, page, em, &mut readings, is_clean)?;
        Ok(readings)
    }

    /// The reader refuses a box that holds two glyphs, such as a letter and its accent. Its pieces are then offered.
    fn read_refused_in_pieces(
        &self,
        page: &Plane,
        blobs: &[Blob],
        em: f32,
        readings: &mut Vec<MarkReading>,
    ) -> Result<(), ModelError> {
        let glyphs: Vec<Mark> = readings.iter().filter(|reading| reading.is_glyph()).map(MarkReading::mark).collect();
        let index = BoxIndex::of(readings.iter().map(|reading| reading.glyph.rect));
        let mut pieces = ink_coverage::overlooked(blobs, &glyphs, page, em);
        pieces.retain(|piece| {
            let near = || index.meeting(piece.rect).into_iter().map(|at| &readings[at]);
            near().any(|own| !own.is_glyph() && own.glyph.rect.holds_centre_of(piece.rect))
                && near().all(|own| own.glyph.rect.likeness(piece.rect) < 0.75)
        });
        let index = BoxIndex::of(glyphs.iter().map(|mark| mark.rect));
        let shown = around(&index, pieces.iter().map(|piece| piece.rect), READER_MARGIN, em);
        let index = BoxIndex::of(pieces.iter().map(|piece| piece.rect));
        let is_piece =
            |own: &MarkReading| index.meeting(own.glyph.rect).iter().any(|&at| pieces[at].rect == own.glyph.rect);
        let again = self.reader.read(
            page,
            em,
            shown.into_iter().map(|at| glyphs[at]).chain(pieces.iter().copied()).collect(),
        )?;
        readings.extend(again.into_iter().filter(|own| is_piece(own) && own.is_glyph()));
        Ok(())
    }

    /// A mark that was made anew, or read at another scale, has no state that the parser could use.
    fn renew_states(&self, page: &Plane, em: f32, readings: &mut [MarkReading]) -> Result<(), ModelError> {
        let index = BoxIndex::of(readings.iter().map(|reading| reading.glyph.rect));
        let new = readings.iter().filter(|reading| reading.state.is_empty()).map(|reading| reading.glyph.rect);
        let shown = around(&index, new, READER_MARGIN, em).into_iter().map(|at| readings[at].mark());
        for again in self.reader.read(page, em, shown.collect())? {
            for at in index.meeting(again.glyph.rect) {
                if readings[at].state.is_empty() && readings[at].glyph.rect == again.glyph.rect {
                    readings[at].state.clone_from(&again.state);
                }
            }
        }
        Ok(())
    }

    /// The pieces of ink, read as they are, if a sample shows that they are nearly all whole glyphs.
    fn clean_pieces(&self, page: &Plane, blobs: &[Blob], em: f32) -> Result<Option<Vec<MarkReading>>, ModelError> {
        let marks = if em >= COARSEST_CLEAN { pieces::marks(blobs, em) } else { Vec::new() };
        let start = marks.len().saturating_sub(SAMPLE) / 2;
        let Some(sample) = marks.get(start..start + SAMPLE) else { return Ok(None) };
        let unclean =
            self.reader.read(page, em, sample.to_vec())?.iter().filter(|piece| !is_whole_glyph(piece)).count();
        (unclean as f32 <= MOST_UNCLEAN * SAMPLE as f32).then(|| self.reader.read(page, em, marks)).transpose()
    }

    /// Puts the finder's marks in the place of each piece that is no sure glyph, and reads those among their neighbours.
    fn with_found_marks(
        &self,
        page: &Plane,
        blobs: &[Blob],
        em: f32,
        pieces: Vec<MarkReading>,
    ) -> Result<Vec<MarkReading>, ModelError> {
        // Only the finder sees the dots of a formula all alike, or that a sure piece and the stroke under it are one sign.
        let is_settled = |piece: &MarkReading| {
            is_whole_glyph(piece) && (piece.glyph.math < 0.5 || piece.glyph.rect.length() > LARGEST_DOT * em)
        };
        let doubtful =
            pieces.iter().filter(|piece| !is_settled(piece)).map(|piece| piece.glyph.rect.grown(0.0, LARGEST_DOT * em));
        let doubtful = BoxIndex::of(doubtful.collect::<Vec<_>>().into_iter());
        let (mut readings, unsure): (Vec<MarkReading>, Vec<MarkReading>) = pieces.into_iter().partition(|piece| {
            is_settled(piece) && (piece.glyph.math < 0.5 || doubtful.meeting(piece.glyph.rect).is_empty())
        });
        let sure: Vec<Mark> = readings.iter().map(MarkReading::mark).collect();
        let (index, slack) = (BoxIndex::of(sure.iter().map(|mark| mark.rect)), 0.04 * em);
        let is_same = |a: Rect, b: Rect| a.grown(slack, slack).likeness(b.grown(slack, slack)) > 0.5;
        // A hairline may be too pale to be a piece at all, and the dot of a script too small.
        let is_unread = |rect: &Rect| {
            let is_its_own =
                |&at: &usize| sure[at].rect.grown(2.0 * slack, 2.0 * slack).shared_area(*rect) > 0.99 * rect.area();
            rect.length() > slack && !index.meeting(*rect).iter().any(is_its_own)
        };
        let pale = crate::blobs(page, FAINT_INK).into_iter().map(|blob| blob.rect).filter(is_unread);
        let unsure = unsure.iter().map(|piece| piece.glyph.rect).chain(pale);
        let unsure: Vec<Rect> = unsure.map(|rect| rect.grown(2.0 * slack, 2.0 * slack)).collect();
        let areas: Vec<Rect> =
            unsure.iter().map(|rect| rect.grown(FINDER_MARGIN.0 * em, FINDER_MARGIN.1 * em)).collect();
        let is_worth_joining = |a: usize, b: usize| areas[a].union(areas[b]).area() < areas[a].area() + areas[b].area();
        let mut found: Vec<Mark> = Vec::new();
        for group in box_index::groups(&areas, 0.0, is_worth_joining) {
            let mut marks =
                self.finder.find(page, Rect::around(group.iter().map(|&at| areas[at])).unwrap_or_default(), em);
            marks.retain(|mark| {
                group.iter().any(|&at| unsure[at].holds_centre_of(mark.rect))
                    && !index.meeting(mark.rect).iter().any(|&at| is_same(sure[at].rect, mark.rect))
                    && !found.iter().any(|other| is_same(other.rect, mark.rect))
            });
            found.append(&mut marks);
        }
        found.extend(ink_coverage::overlooked(blobs, &[&sure[..], &found].concat(), page, em));

        let near = |margin: (f32, f32)| around(&index, found.iter().map(|mark| mark.rect), margin, em);
        // The nearest were first read beside ink that was no glyph, so their new readings count too.
        let (shown, nearest) = (near(READER_MARGIN), near((READER_MARGIN.0 / 3.0, READER_MARGIN.1)));
        for again in self.reader.read(page, em, shown.iter().map(|&at| sure[at]).chain(found).collect())? {
            match index.meeting(again.glyph.rect).into_iter().find(|&at| sure[at].rect == again.glyph.rect) {
                Some(at) if nearest.binary_search(&at).is_ok() => readings[at] = again,
                Some(_) => {}
                None => readings.push(again),
            }
        }
        Ok(readings)
    }
}
