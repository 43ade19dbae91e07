//! Program text, whose lines and blanks matter.

use mathlift_document::BlockKind;
use mathlift_formula::Item;
use mathlift_symbols::{Face, Rect, median};

use crate::line::Line;
use crate::original::Original;

fn is_typed(item: &Item) -> bool {
    item.face() == Some(Face::Typewriter)
        || (!item.is_letter()
            && !item.is_digit()
            && item.character().is_some()
            && !item.has_scripts()
            && item.math < 0.5)
}

/// Whether a whole line is in a typewriter's face, and surely read.
pub fn is_listed(line: &Line) -> bool {
    line.items.iter().all(|item| is_typed(item) && !item.has_scripts() && item.confidence.certainty > 0.8)
        && line.items.iter().any(|item| item.face() == Some(Face::Typewriter))
}

/// A page that is typewritten throughout is prose, unless it has the signs of a program.
pub fn is_typescript<'a>(characters: impl Iterator<Item = (char, Face)> + 'a) -> bool {
    let (mut letters, mut typed, mut signs) = (0, 0, 0);
    for (character, face) in characters {
        letters += usize::from(character.is_alphabetic());
        typed += usize::from(character.is_alphabetic() && face == Face::Typewriter);
        signs += usize::from("\\{}_;".contains(character) && face == Face::Typewriter);
    }
    2 * typed > letters && 40 * signs < typed
}

pub fn listing(lines: &[Line], original: &dyn Original) -> BlockKind {
    let steps = lines
        .iter()
        .flat_map(|line| line.items.windows(2))
        .map(|pair| pair[1].rect.centre_x() - pair[0].rect.centre_x());
    let pitch = median(steps).unwrap_or(0.0).clamp(0.4 * lines[0].size, 0.7 * lines[0].size);
    let left = Rect::around(lines.iter().map(|line| line.first().rect)).unwrap_or_default().left + 0.4 * pitch;
    let mut text = String::new();
    for (at, line) in lines.iter().enumerate() {
        if at > 0 {
            text += if line.baseline - lines[at - 1].baseline > 2.0 * line.size { "\n\n" } else { "\n" };
        }
        let mut last = left - pitch;
        for item in &line.items {
            let blanks = ((item.rect.centre_x() - last) / pitch - 0.6) as usize;
            text.extend(std::iter::repeat_n(' ', blanks));
            text += &crate::words::typed(item.character().unwrap_or(' '));
            last = item.rect.centre_x();
        }
    }
    BlockKind::Code { text, places: lines.iter().map(|line| original.place(line.rect)).collect() }
}
