//! Places for answers. A blank becomes a glyph, and so takes its place in a line, a formula or a cell.
//! Ruled lines leave the sheet, and come back as one room for working.

mod boxes;
mod rooms;
mod strokes;
mod survey;

use mathlift_symbols::{BoxIndex, Rect, SetAside, SetAsideReason, Sheet};

pub use rooms::Rooms;
use survey::Survey;

pub fn separate(sheet: &Sheet) -> (Sheet, Rooms) {
    let mut survey = Survey::of(sheet);
    strokes::find(&mut survey);
    boxes::find(&mut survey);

    let Survey { is_taken, cleared, sides, blanks, rooms, .. } = survey;
    let (mut sheet, mut is_taken) = (sheet.clone(), is_taken.into_iter());
    sheet.glyphs.retain(|_| is_taken.next() == Some(false));
    sheet.glyphs.extend(blanks);
    let index = BoxIndex::of(cleared.iter().copied());
    let is_cleared =
        |rect: &mut Rect| index.meeting(*rect).into_iter().any(|at| cleared[at].union(*rect) == cleared[at]);
    sheet.lines.retain_mut(|line| !is_cleared(line));
    sheet.frames.retain_mut(|frame| !is_cleared(frame));
    let strokes = sheet.drawings.extract_if(.., is_cleared).chain(sides);
    let set_aside = strokes.map(|rect| SetAside { rect, reason: SetAsideReason::Rule }).collect();
    (sheet, Rooms { areas: rooms, set_aside })
}
