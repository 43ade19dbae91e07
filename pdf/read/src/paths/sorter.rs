//! The steps by which a page's paths are named, from the most particular kind to the most general.

use kurbo::Line;
use mathlift_scan::ModelError;
use mathlift_scan::reader::Reader;
use mathlift_symbols::{RULE, Rect};

use super::geometry::Geometry;
use super::nearby_type::NearbyType;
use super::shape::{Path, Shape, is_level_line};
use super::signs::{self, Sign, TALLEST_SIGN};
use super::{outlined_text, ruling, weave};
use crate::characters::negated;
use crate::circled;
use crate::drawing::{DrawnGlyph, DrawnPath, point};
use crate::ledger::{Entry, Ledger};
use crate::raster::look_at;
use crate::second_look::Cutting;
use crate::type_piece::PageType;
use mathlift_symbols::box_index::BoxIndex;

/// No symbol is made of more paths.
const MOST_PARTS: usize = 12;
/// In ems: a stray mark is no larger, stands no further from type, and has no drawing so near.
const LARGEST_STRAY: f32 = 2.0;
const STRAY_GAP: f32 = 0.6;
const DRAWING_GAP: f32 = 1.1;
/// Symbols that authors draw for want of a glyph. The reader must be so sure of one, and it is still doubted.
const OFTEN_DRAWN: &str = "∠∡△□∘⊥≅∼≈≠≡×+=<>≤≥✓∫∑∏√↑↓⇒⇔⇌⊙∴";
const SURE_SHAPE: f32 = 0.9;
const DOUBTED: f32 = 0.8;

/// How many of the paths look like letters.
pub fn count_outlined(paths: &[DrawnPath], em: f32) -> usize {
    paths.iter().filter(|&path| path.is_filled() && outlined_text::is_letter_like(&path.clone().into(), em)).count()
}

pub struct Sorter<'a> {
    pub reader: &'a Reader,
    pub drawn: &'a [DrawnGlyph],
    pub em: f32,
    pub page_type: &'a mut PageType,
    pub ledger: &'a mut Ledger,
}

impl Sorter<'_> {
    pub fn sort(&mut self, paths: Vec<DrawnPath>) -> Result<(), ModelError> {
        if paths.is_empty() {
            return Ok(());
        }
        let (paths, mut signs) = self.take_radicals(paths.into_iter().map(Path::from).collect());
        let mut shapes = Shape::all_of(paths, self.em);
        signs.extend(
            self.take_fences_and_accents(&mut shapes, |shape| shape.paths.iter().any(|path| path.drawn.is_filled())),
        );
        // A stroke from a font of lines is a patch, and would be read as the glyph under it.
        self.take_strikes(&mut shapes);
        let outlined = outlined_text::take(&mut shapes, &Cutting::new(self.reader, self.drawn), self.em)?;
        if !outlined.is_empty() {
            self.page_type.recognised.extend(outlined);
            self.take_strikes(&mut shapes);
        }
        signs.extend(self.take_fences_and_accents(&mut shapes, |_| true));
        signs.extend(self.take_strays(&mut shapes)?);

        let rest: Vec<Path> = shapes.into_iter().flat_map(|shape| shape.paths).collect();
        ruling::sort(&rest, &NearbyType::of(self.page_type.glyphs()), self.em, self.ledger);
        for bar in signs.extract_if(.., |sign| sign.character == RULE) {
            self.ledger.enter(Entry::Glyph(ruling::bar(RULE, bar.rect, self.em)), bar.marks);
        }
        weave::weave(with_double_bars(signs, self.em), self.page_type, self.em);
        Ok(())
    }

    /// Level lines are kept apart at first, since a radical may touch a fraction's bar or another radical's.
    fn take_radicals(&self, paths: Vec<Path>) -> (Vec<Path>, Vec<Sign>) {
        let (em, nearby) = (self.em, NearbyType::of(self.page_type.glyphs()));
        let boxes: Vec<Rect> = paths.iter().map(Path::rect).collect();
        let index = BoxIndex::of(boxes.iter().copied());
        let is_filled = |area: Rect| {
            let is_outlined =
                |at: usize| area.grown(0.1 * em, 0.1 * em).shared_area(boxes[at]) > 0.9 * boxes[at].area();
            nearby.inside(area).next().is_some() || index.meeting(area).into_iter().any(is_outlined)
        };
        let (mut level_lines, others): (Vec<Path>, Vec<Path>) =
            paths.into_iter().partition(|path| is_level_line(path.rect(), em));
        let (mut rest, mut signs) = (Vec::new(), Vec::new());
        for shape in Shape::all_of(others, em) {
            let may_be = may_be_sign(&shape, em) && shape.rect.width().min(shape.rect.height()) > 0.25 * em;
            match may_be.then(|| signs::radical(&shape, &mut level_lines, is_filled, em)).flatten() {
                Some(parts) => signs.extend(parts),
                None => rest.extend(shape.paths),
            }
        }
        rest.extend(level_lines);
        rest.sort_by_key(|path| path.drawn.mark.number);
        (rest, signs)
    }

    fn take_fences_and_accents(&self, shapes: &mut Vec<Shape>, is_wanted: impl Fn(&Shape) -> bool) -> Vec<Sign> {
        let (em, nearby) = (self.em, NearbyType::of(self.page_type.glyphs()));
        let boxes: Vec<Rect> = shapes.iter().map(|shape| shape.rect).collect();
        let index = BoxIndex::of(boxes.iter().copied());
        let mut found = Vec::new();
        shapes.retain(|shape| {
            let rect = shape.rect;
            if !(is_wanted(shape) && may_be_sign(shape, em) && nearby.meeting(rect.grown(em, em)).next().is_some()) {
                return true;
            }
            let has_partner = || {
                let is_level =
                    |other: Rect| (other.top - rect.top).abs() + (other.bottom - rect.bottom).abs() < 0.2 * em;
                let others = index.meeting(rect.grown(30.0 * em, 0.0)).into_iter().map(|at| boxes[at]);
                others.filter(|&other| is_level(other)).count() % 2 == 0
            };
            let (geometry, before) = (Geometry::of(shape, em), found.len());
            let sign = signs::fence(shape, &geometry, &nearby, has_partner, em)
                .or_else(|| signs::accent(shape, &geometry, &nearby, em))
                .or_else(|| signs::bare_radical(shape, &geometry, &nearby, em));
            match sign {
                Some(sign) => found.push(sign),
                None => found.extend(signs::long_division(shape, &geometry, &nearby, em).into_iter().flatten()),
            }
            found.len() == before
        });
        found
    }

    /// A stroke through a lone relation negates it; any other cancels what it crosses.
    fn take_strikes(&mut self, shapes: &mut Vec<Shape>) {
        let (em, nearby, mut strikes) = (self.em, NearbyType::of(self.page_type.glyphs()), Vec::new());
        shapes.retain(|shape| {
            let Rect { left, right, .. } = shape.rect;
            let strokes = match shape.rect {
                rect if is_level_line(rect, em) => {
                    vec![Line::new(point(left, rect.centre_y()), point(right, rect.centre_y()))]
                }
                rect if may_be_sign(shape, em) && nearby.meeting(rect).next().is_some() => {
                    Geometry::of(shape, em).diagonals()
                }
                _ => Vec::new(),
            };
            let struck: Vec<usize> =
                strokes.into_iter().flat_map(|stroke| signs::struck(stroke, &nearby, em)).collect();
            let is_strike = !struck.is_empty() && !shape.is_dashed();
            strikes.extend(is_strike.then(|| (struck, shape.marks(), is_level_line(shape.rect, em))));
            !is_strike
        });
        for (struck, marks, is_level) in strikes {
            for &number in &struck {
                let piece = self.page_type.piece_mut(number);
                match negated(piece.glyph.character).filter(|_| struck.len() == 1 && !is_level) {
                    Some(character) => piece.glyph.character = character,
                    None => piece.glyph.is_struck = true,
                }
            }
            self.page_type.piece_mut(struck[0]).marks.extend(marks);
        }
    }

    /// Takes the shapes that belong to the text rather than to a drawing. One that cannot be named is entered nowhere,
    /// and so stays unexplained.
    fn take_strays(&mut self, shapes: &mut Vec<Shape>) -> Result<Vec<Sign>, ModelError> {
        let (em, nearby) = (self.em, NearbyType::of(self.page_type.glyphs()));
        let index = BoxIndex::of(shapes.iter().map(|shape| shape.rect));
        let is_in_drawing = |at: usize| {
            let (own, reach) = (&shapes[at], DRAWING_GAP * em);
            let is_drawn = |other: &Shape| !other.is_ruled(em) && !other.paths[0].drawn.is_box();
            let is_like = |other: &Shape| {
                other.rect.moved(own.rect.left - other.rect.left, own.rect.top - other.rect.top).likeness(own.rect)
                    > 0.9
            };
            let is_near =
                |other: &Shape| other.paths.iter().any(|path| own.paths.iter().any(|own| own.is_near(path, reach)));
            let others = index.meeting(own.rect.grown(reach, reach)).into_iter().filter(|&other| other != at);
            others.map(|other| &shapes[other]).any(|other| is_drawn(other) && !is_like(other) && is_near(other))
        };
        let (mut signs, mut rings, mut is_taken) = (Vec::new(), Vec::new(), vec![false; shapes.len()]);
        for (at, shape) in shapes.iter().enumerate().filter(|(_, shape)| may_be_sign(shape, em)) {
            let (rect, geometry) = (shape.rect, Geometry::of(shape, em));
            let is_beside_type = nearby.meeting(rect.grown(STRAY_GAP * em, 0.5 * STRAY_GAP * em)).next().is_some();
            let is_stray =
                rect.length() < LARGEST_STRAY * em && is_beside_type && shape.has_one_colour() && !shape.is_ruled(em);
            if let Some(spot) = signs::spot(shape, &geometry, &nearby, em) {
                signs.push(spot);
            } else if !is_beside_type || is_in_drawing(at) {
                continue;
            } else if let Some(arrow) = signs::arrow(shape, &geometry, &nearby, em) {
                signs.push(arrow);
            } else if !shape.is_ruled(em)
                && signs::hugged(rect, &nearby, em).is_some_and(|inside| geometry.surrounds(inside))
            {
                let is_ring = geometry.is_circle()
                    && shape.paths.iter().any(|path| !path.drawn.is_filled() || path.thickness() < 0.2 * em);
                rings.push((rect, is_ring, shape.marks()));
            } else if is_stray && !(shape.paths[0].drawn.is_box() && nearby.inside(rect).next().is_some()) {
                signs.extend(self.by_shape(shape, &geometry)?);
            } else {
                continue;
            }
            is_taken[at] = true;
        }
        for (rect, is_ring, marks) in rings {
            if !(is_ring && circled::encircle(&mut self.page_type.set, rect, &marks, self.ledger.sheet().extent)) {
                self.ledger.enter(Entry::Frame(rect), marks);
            }
        }
        let mut is_taken = is_taken.into_iter();
        shapes.retain(|_| is_taken.next() == Some(false));
        Ok(signs)
    }

    fn by_shape(&self, shape: &Shape, geometry: &Geometry) -> Result<Option<Sign>, ModelError> {
        let is_slash = matches!(geometry.diagonals()[..], [line] if line.p0.y > line.p1.y)
            && shape.rect.height() > shape.rect.width();
        let likeness = look_at(self.reader, shape.paths.iter().map(Path::painted), shape.rect, self.em)?;
        let seen = likeness
            .characters
            .into_iter()
            .find(|&(character, chance)| chance > SURE_SHAPE && OFTEN_DRAWN.contains(character));
        let character = if is_slash { Some('/') } else { seen.map(|(character, _)| character) };
        Ok(character.map(|character| Sign { certainty: DOUBTED, ..Sign::of(character, shape) }))
    }
}

/// Specks and plain level lines are not.
fn may_be_sign(shape: &Shape, em: f32) -> bool {
    let is_rule = shape.paths.iter().all(|path| {
        is_level_line(path.rect(), em)
            && (!path.drawn.is_filled() && path.drawn.outline.elements().len() <= 2 || path.drawn.is_box())
    });
    !is_rule
        && shape.paths.len() <= MOST_PARTS
        && shape.rect.height() < TALLEST_SIGN * em
        && shape.rect.length() > 0.07 * em
}

/// Two like bars side by side are one double bar.
fn with_double_bars(mut signs: Vec<Sign>, em: f32) -> Vec<Sign> {
    /// In ems. Bars that close one modulus and open the next stand further apart.
    const WIDEST_GAP: f32 = 0.2;
    signs.sort_by(|a, b| a.rect.left.total_cmp(&b.rect.left));
    let mut done: Vec<Sign> = Vec::with_capacity(signs.len());
    for sign in signs {
        let is_twin = |other: &&mut Sign| {
            [sign.character, other.character] == ['|'; 2]
                && other.rect.overlap_y(sign.rect) > 0.95 * other.rect.union(sign.rect).height()
        };
        match done.iter_mut().rev().take_while(|other| sign.rect.left - other.rect.left < WIDEST_GAP * em).find(is_twin)
        {
            Some(twin) => {
                (twin.character, twin.rect) = ('‖', twin.rect.union(sign.rect));
                twin.marks.extend(sign.marks);
            }
            None => done.push(sign),
        }
    }
    done
}
