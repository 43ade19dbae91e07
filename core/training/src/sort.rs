//! Pieces of type that carry their labels, and boxes of them.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use mathlift_scan::finder::MarkKind;
use mathlift_symbols::{Face, Part, RULE, Rect};

use crate::typeface::Shape;

/// The holder of a script that has no base yet.
pub const NO_BASE: u32 = u32::MAX;

/// What the models should say about a glyph.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// No other sort of the page has it.
    pub id: u32,
    /// The sort that holds this one in a formula, and as what.
    pub holder: Option<(u32, Part)>,
    pub character: char,
    pub face: Face,
    pub kind: MarkKind,
    pub is_math: bool,
    /// 0 at full size, 1 in a script, 2 in a script's script.
    pub level: u8,
    /// `None` inside a formula, where blanks do not part words.
    pub starts_word: Option<bool>,
    pub size: f32,
    pub baseline: f32,
}

/// A shape in its place: stretched, then slanted, then moved. Lengths are in ems, with y downward.
#[derive(Clone, Debug)]
pub struct Sort {
    pub shape: Rc<Shape>,
    pub x: f32,
    pub y: f32,
    pub stretch: (f32, f32),
    pub slant: f32,
    pub label: Label,
}

impl Sort {
    pub fn new(shape: Rc<Shape>, character: char, face: Face, size: f32) -> Sort {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let (id, kind) = (MADE.fetch_add(1, Ordering::Relaxed), MarkKind::Compact);
        let label = Label {
            id,
            holder: None,
            character,
            face,
            kind,
            is_math: false,
            level: 0,
            starts_word: None,
            size,
            baseline: 0.0,
        };
        Sort { shape, x: 0.0, y: 0.0, stretch: (size, size), slant: 0.0, label }
    }

    /// A rule whose middle lies on the baseline.
    pub fn rule(width: f32, thickness: f32, size: f32) -> Sort {
        let ink = Rect::new(0.0, -0.5, 1.0, 0.5);
        let contours = vec![vec![(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, 0.5)]];
        let shape = Shape { contours, ink, advance: 1.0, italic_correction: 0.0 };
        let mut sort = Sort::new(Rc::new(shape), RULE, Face::Roman, size);
        sort.stretch = (width, thickness);
        sort.label.kind = MarkKind::Wide;
        sort
    }

    pub fn place(&self, (x, y): (f32, f32)) -> (f32, f32) {
        let y = y * self.stretch.1;
        (self.x + x * self.stretch.0 - y * self.slant, self.y + y)
    }

    /// The ink's box, leaving slant aside.
    pub fn ink(&self) -> Rect {
        let (ink, (across, down)) = (self.shape.ink, self.stretch);
        Rect::new(ink.left * across, ink.top * down, ink.right * across, ink.bottom * down).moved(self.x, self.y)
    }
}

/// Sorts around a baseline, as in one of TeX's boxes.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub sorts: Vec<Sort>,
    pub width: f32,
    pub height: f32,
    pub depth: f32,
    /// The part of `width` that a subscript may tuck under.
    pub overhang: f32,
}

impl Block {
    pub fn of(sort: Sort) -> Block {
        let (ink, width) = (sort.ink(), sort.shape.advance * sort.stretch.0);
        Block { sorts: vec![sort], width, height: -ink.top, depth: ink.bottom, overhang: 0.0 }
    }

    /// Adds `other` with its origin at (x, y).
    pub fn put(&mut self, other: Block, x: f32, y: f32) {
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(other.height - y);
        self.depth = self.depth.max(other.depth + y);
        self.sorts.extend(other.sorts.into_iter().map(|mut sort| {
            sort.x += x;
            sort.y += y;
            sort.label.baseline += y;
            sort
        }));
    }

    pub fn scaled(mut self, factor: f32) -> Block {
        for Sort { x, y, stretch, label, .. } in &mut self.sorts {
            [x, y, &mut stretch.0, &mut stretch.1, &mut label.size, &mut label.baseline]
                .into_iter()
                .for_each(|length| *length *= factor);
        }
        Block { width: self.width * factor, height: self.height * factor, depth: self.depth * factor, ..self }
    }

    /// The sorts that nothing holds yet, in the order of setting.
    pub fn on_line(&self) -> impl DoubleEndedIterator<Item = &Label> {
        self.sorts.iter().map(|sort| &sort.label).filter(|label| label.holder.is_none())
    }

    /// The sort that would hold its scripts.
    pub fn last_id(&self) -> u32 {
        self.on_line().next_back().map_or(NO_BASE, |label| label.id)
    }

    pub fn held_by(mut self, holder: u32, part: Part) -> Block {
        self.sorts.iter_mut().for_each(|sort| sort.label.holder = sort.label.holder.or(Some((holder, part))));
        self
    }

    /// Gives a base to the scripts that lack one.
    pub fn give_base(&mut self, base: u32, is_on_left: bool) {
        for (holder, part) in self.sorts.iter_mut().filter_map(|sort| sort.label.holder.as_mut()) {
            match *part {
                _ if *holder != NO_BASE || base == NO_BASE => {}
                Part::Subscript if is_on_left => (*holder, *part) = (base, Part::LeftSubscript),
                _ if is_on_left => (*holder, *part) = (base, Part::LeftSuperscript),
                _ => *holder = base,
            }
        }
    }

    pub fn append(&mut self, other: Block) {
        self.overhang = other.overhang;
        self.put(other, self.width, 0.0);
    }
}
