//! Generated pages as the inputs and wanted outputs of each model. `lessons.py` reads the same layout.

use std::collections::HashMap;

use fastrand::Rng;
use mathlift_scan::features::{Features, LINKS, MEASURES, OFFSETS, PATCH};
use mathlift_scan::finder::{CELL, EM, Finder, MAPS, Mark, MarkKind};
use mathlift_scan::reader::{CLASSES, UNKNOWN_SIGN};
use mathlift_scan::surroundings::{Inking, NEAR, nearest};
use mathlift_symbols::{Face, Part, RULE, Rect};

use crate::drawn_signs::CIRCLED;
use crate::font_files::SCHOOL_SIGNS;
use crate::marks::{self, Matches, Truth};
use crate::page::{Page, PrintShop};
use crate::press::Canvas;
use crate::sort::Label;
use crate::specimen;

/// Arrays of little-endian numbers.
pub type Lesson = Vec<Vec<u8>>;

/// The label that training skips.
pub const UNKNOWN: i32 = -1;

/// In ems.
const PAGE: (f32, f32) = (24.0, 8.0);
/// For each page of a batch, the reader gets so many marks.
const MARKS: usize = 256;
/// A distance to a mark's edge is sent as one byte, in steps of this many to the pixel, from this many pixels under zero.
const EDGE_STEPS: f32 = 5.0;
const EDGE_START: f32 = 8.0;

/// The classes that the generated pages have. One that `classes.txt` lacks is not taught.
pub fn classes() -> Vec<char> {
    let mut known = specimen::CHARACTERS.clone();
    known.extend(SCHOOL_SIGNS.chars().chain(CIRCLED.chars()));
    ['\u{fffd}', RULE].into_iter().chain(known).chain([UNKNOWN_SIGN]).collect()
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn integers(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// The models that learn from one kind of lesson.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Course {
    Finder,
    /// With its parser.
    Reader,
}

/// One step's worth. Every array has a fixed size.
pub fn batch(course: Course, shop: &PrintShop, finder: &Finder, found: f32, pages: usize, rng: &mut Rng) -> Lesson {
    match course {
        Course::Finder => {
            let pages: Vec<Page> = (0..pages).map(|_| shop.page(PAGE.0, PAGE.1, rng)).collect();
            let image = |Page { scan, .. }: &Page| {
                scan.resampled(scan.extent(), (PAGE.0 * EM) as usize, (PAGE.1 * EM) as usize).pixels
            };
            vec![pages.iter().flat_map(image).collect(), pages.iter().flat_map(finder_maps).collect()]
        }
        Course::Reader => {
            let mut marks = MarkLessons::default();
            loop {
                let page = shop.page(PAGE.0, PAGE.1, rng);
                let matches = marks::of(&page, finder, found, rng);
                if marks.count + matches.len() > pages * MARKS {
                    return marks.padded(pages * MARKS);
                }
                marks.add(&page, &matches);
            }
        }
    }
}

fn finder_maps(page: &Page) -> Vec<u8> {
    let cells_per_em = EM / CELL as f32;
    let [mut wide, mut tall] = [(); 2].map(|()| Canvas::new(page.extent, cells_per_em));
    let (width, cells) = (wide.width, wide.values.len());
    let mut maps = vec![0; MAPS * cells];
    for glyph in &page.glyphs {
        let Rect { left, top, right, bottom } = glyph.rect;
        match glyph.label.kind {
            // A rule is to be found whole across its breaks.
            MarkKind::Wide if glyph.label.character == RULE && glyph.contours.len() > 1 => {
                wide.fill(&vec![vec![(left, top), (right, top), (right, bottom), (left, bottom)]], 1.0);
            }
            MarkKind::Wide => wide.fill(&glyph.contours, 1.0),
            MarkKind::Tall => tall.fill(&glyph.contours, 1.0),
            MarkKind::Compact => mark_centre(glyph.rect.scaled(cells_per_em), &mut maps, width, cells),
        }
    }
    for (map, canvas) in [(1, &wide), (2, &tall)] {
        for (target, coverage) in maps[map * cells..].iter_mut().zip(&canvas.values) {
            *target = (coverage * 5.0 * 255.0) as u8;
        }
    }
    maps
}

fn mark_centre(rect: Rect, maps: &mut [u8], width: usize, cells: usize) {
    let [spread_x, spread_y] = [rect.width(), rect.height()].map(|side| (0.13 * side).clamp(0.7, 1.6));
    let near = |centre: f32, limit: usize| (centre - 4.0) as usize..((centre + 5.0) as usize).min(limit);
    for row in near(rect.centre_y(), cells / width) {
        for column in near(rect.centre_x(), width) {
            let (x, y, at) = (column as f32 + 0.5, row as f32 + 0.5, row * width + column);
            let distance = ((x - rect.centre_x()) / spread_x).powi(2) + ((y - rect.centre_y()) / spread_y).powi(2);
            let heat = ((-0.5 * distance).exp() * 255.0 + 0.5) as u8;
            if heat > maps[at] {
                maps[at] = heat;
                for (side, edge) in [x - rect.left, y - rect.top, rect.right - x, rect.bottom - y].iter().enumerate() {
                    maps[(3 + side) * cells + at] = ((edge * CELL as f32 + EDGE_START) * EDGE_STEPS + 0.5) as u8;
                }
            }
        }
    }
}

/// The class and the face.
fn naming(label: &Label) -> [i32; 2] {
    let face = Face::ALL.iter().position(|&face| face == label.face && label.character.is_alphanumeric());
    [CLASSES.iter().position(|&class| class == label.character), face].map(|at| at.map_or(UNKNOWN, |at| at as i32))
}

/// For the reader and its parser.
#[derive(Default)]
struct MarkLessons {
    count: usize,
    features: Features,
    inking: Vec<f32>,
    boxes: Vec<f32>,
    near: Vec<i32>,
    /// Class, face, math, level and word start. Class 0 is "not a glyph".
    labels: Vec<i32>,
    /// Baseline and size.
    places: Vec<f32>,
    /// For each of a mark's nearest, one bit for each relation that would be right.
    relations: Vec<i32>,
}

impl MarkLessons {
    fn add(&mut self, page: &Page, matches: &[(Mark, Truth)]) {
        let boxes: Vec<Rect> = matches.iter().map(|(mark, _)| mark.rect).collect();
        let marks: Vec<Mark> =
            matches.iter().map(|&(mark, _)| Mark { rect: mark.rect.scaled(page.em), ..mark }).collect();
        let (own, start) = (Features::of(&page.scan, page.em, &marks), self.count as i32);
        self.features.patches.extend(own.patches);
        self.features.measures.extend(own.measures);
        self.features.links.extend(own.links.iter().map(|link| link + start));
        self.features.offsets.extend(own.offsets);

        let inking = Inking::of(&page.scan, page.em, &marks.iter().map(|mark| mark.rect).collect::<Vec<_>>());
        self.inking.extend(marks.iter().flat_map(|mark| inking.measures(&page.scan, page.em, mark.rect)));
        self.boxes.extend(boxes.iter().flat_map(|rect| [rect.left, rect.top, rect.right, rect.bottom]));
        let near = nearest(&boxes);
        self.near.extend(near.iter().flatten().map(|&other| other as i32 + start));
        self.relations.extend(relations(page, &matches.to_vec(), &near));

        for (mark, truth) in matches {
            let Truth::Glyph(glyph) = truth else {
                self.labels.extend([0, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN]);
                self.places.extend([0.0, 0.0]);
                continue;
            };
            let label = &page.glyphs[*glyph].label;
            self.labels.extend(naming(label));
            self.labels.extend([
                label.is_math.into(),
                label.level.into(),
                label.starts_word.map_or(UNKNOWN, i32::from),
            ]);
            // From the middle of a tall mark, since its lower edge may be any distance down.
            let from = if mark.kind == MarkKind::Tall { mark.rect.centre_y() } else { mark.rect.bottom };
            self.places.extend([label.baseline - from, label.size.ln()]);
        }
        self.count += matches.len();
    }

    fn padded(mut self, count: usize) -> Lesson {
        for blank in self.count..count {
            self.features.links.extend([blank as i32; LINKS]);
            self.near.extend([blank as i32; NEAR]);
        }
        self.features.patches.resize(count * PATCH * PATCH, 0);
        let numbers = |mut values: Vec<f32>, each: usize| {
            values.resize(count * each, 0.0);
            floats(&values)
        };
        self.labels.resize(count * 5, UNKNOWN);
        self.relations.resize(count * NEAR, 0);
        vec![
            self.features.patches,
            numbers(self.features.measures, MEASURES),
            integers(&self.features.links),
            numbers(self.features.offsets, LINKS * OFFSETS),
            numbers(self.inking, 2),
            numbers(self.boxes, 4),
            integers(&self.near),
            integers(&self.labels),
            numbers(self.places, 2),
            integers(&self.relations),
        ]
    }
}

/// Any relation is right from which the mark's holder follows: to the holder itself, or to a fellow on its left. Bit 0
/// says "a fellow", or of the mark itself "on the line", and the others are those of [`Part::ALL`].
fn relations(page: &Page, matches: &Matches, near: &[[usize; NEAR]]) -> Vec<i32> {
    let label =
        |at: usize| if let Truth::Glyph(glyph) = matches[at].1 { Some(&page.glyphs[glyph].label) } else { None };
    let marks: HashMap<u32, usize> = (0..matches.len()).filter_map(|at| Some((label(at)?.id, at))).collect();
    let whole = |at: usize| if let Truth::PieceOf(first) = matches[at].1 { first } else { at };
    let bit = |part: Part| 2 << part as i32;
    let relation = |own: usize, slot: usize, other: usize| match (matches[own].1, label(own).map(|label| label.holder))
    {
        (Truth::PieceOf(first), _) if slot > 0 && other != own && whole(other) == first => bit(Part::Piece),
        (_, Some(holder)) if slot == 0 => i32::from(holder.is_none()),
        (_, Some(Some((id, part)))) if other != own && marks.get(&id) == Some(&whole(other)) => bit(part),
        (_, Some(holder)) => {
            let [left, right] = [other, own].map(|at| matches[at].0.rect.centre_x());
            i32::from(left < right - 0.01 && label(other).is_some_and(|fellow| fellow.holder == holder))
        }
        (Truth::Nothing, _) => i32::from(slot == 0),
        _ => 0,
    };
    let of_mark = |(own, near): (usize, &[usize; NEAR])| {
        std::array::from_fn::<_, NEAR, _>(|slot| relation(own, slot, near[slot]))
    };
    near.iter().enumerate().flat_map(of_mark).collect()
}
