//! Places for answers. A blank becomes a glyph, and so takes its place in a line, a formula or a cell.
//! Ruled lines leave the sheet, and come back as one room for working.

mod boxes;
mod rooms;
mod strokes;

use mathlift_symbols::{BoxIndex, Face, Glyph, Rect, Sheet};

pub use rooms::Rooms;

/// What is to change on a sheet.
struct Survey<'a> {
    sheet: &'a Sheet,
    index: BoxIndex,
    /// For each glyph, whether it is part of a blank or of a room.
    is_taken: Vec<bool>,
    /// The lines, frames and drawings in these boxes are, too.
    cleared: Vec<Rect>,
    blanks: Vec<Glyph>,
    rooms: Vec<Rect>,
}

pub fn separate(sheet: &Sheet) -> (Sheet, Rooms) {
    let mut survey = Survey {
        sheet,
        index: BoxIndex::of(sheet.glyphs.iter().map(|glyph| glyph.rect)),
        is_taken: vec![false; sheet.glyphs.len()],
        cleared: Vec::new(),
        blanks: Vec::new(),
        rooms: Vec::new(),
    };
    strokes::find(&mut survey);
    boxes::find(&mut survey);

    let Survey { is_taken, cleared, blanks, rooms, .. } = survey;
    let (mut sheet, mut is_taken) = (sheet.clone(), is_taken.into_iter());
    sheet.glyphs.retain(|_| is_taken.next() == Some(false));
    sheet.glyphs.extend(blanks);
    let index = BoxIndex::of(cleared.iter().copied());
    let stays = |rect: &Rect| index.meeting(*rect).into_iter().all(|at| cleared[at].union(*rect) != cleared[at]);
    [&mut sheet.lines, &mut sheet.frames, &mut sheet.drawings].into_iter().for_each(|marks| marks.retain(stays));
    (sheet, Rooms(rooms))
}

impl Survey<'_> {
    /// The glyphs that meet `area` and are still type.
    fn type_in(&self, area: Rect) -> impl Iterator<Item = &Glyph> {
        self.index.meeting(area).into_iter().filter(|&at| !self.is_taken[at]).map(|at| &self.sheet.glyphs[at])
    }

    /// The nearest glyphs on the left and on the right of `rect` whose baselines pass the test, within `reach` ems.
    fn neighbours(&self, rect: Rect, reach: f32, is_level: impl Fn(f32) -> bool) -> [Option<&Glyph>; 2] {
        let em = self.sheet.em;
        let level = || self.type_in(rect.grown(reach * em, em)).filter(|glyph| is_level(glyph.baseline));
        [
            level()
                .filter(|glyph| glyph.rect.centre_x() < rect.left)
                .max_by(|a, b| a.rect.right.total_cmp(&b.rect.right)),
            level()
                .filter(|glyph| glyph.rect.centre_x() > rect.right)
                .min_by(|a, b| a.rect.left.total_cmp(&b.rect.left)),
        ]
    }

    fn blank(&self, character: char, rect: Rect, baseline: f32, [left, right]: [Option<&Glyph>; 2]) -> Glyph {
        let size = left.into_iter().chain(right).map(|glyph| glyph.size).fold(self.sheet.em, f32::max);
        Glyph {
            character,
            face: Face::Roman,
            rect,
            baseline,
            size,
            small: 0.0,
            math: 0.4,
            is_program_text: false,
            is_struck: false,
            word_start: f32::from(left.is_none_or(|left| !"($£€".contains(left.character))),
            certainty: 1.0,
            face_certainty: 1.0,
            candidates: Vec::new(),
        }
    }
}
