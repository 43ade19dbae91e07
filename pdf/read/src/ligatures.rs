//! Reads a ligature that its font does not name and the symbol reader does not know, by cutting it into letters.

use kurbo::{BezPath, Shape};
use mathlift_scan::ModelError;
use mathlift_scan::reader::Reader;
use mathlift_symbols::Rect;

use crate::drawing::rect;
use crate::raster::{FILLED, look_at};

/// A ligature is one or two of the first letters, and then one of the last.
const FIRST_LETTERS: &str = "tf";
const LAST_LETTERS: &str = "tfiljbhk";
/// In ems: the widths that a first letter may have, and the least that is left for the last.
const CUTS: [f32; 4] = [0.25, 0.29, 0.33, 0.37];
const NARROWEST_LETTER: f32 = 0.08;
/// The stump of a neighbour's bar makes each letter less plain than usual.
const LEAST_CHANCE: f32 = 0.3;

/// The letters and the chance that they are right. `outline` is in ems, with y downward.
pub fn letters(reader: &Reader, outline: &BezPath) -> Result<Option<(Vec<char>, f32)>, ModelError> {
    let ink = rect(outline.bounding_box());
    let letter = |left: f32, right: f32, allowed: &str| -> Result<Option<(char, f32)>, ModelError> {
        let likeness = look_at(reader, [(outline, FILLED)], Rect { left, right, ..ink }, 1.0)?;
        let chances = likeness.characters.into_iter().filter(|(character, _)| allowed.contains(*character));
        Ok(chances.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, chance)| *chance > LEAST_CHANCE))
    };
    let (mut begun, mut whole) = (vec![(Vec::new(), 1.0, ink.left)], Vec::new());
    while let Some((letters, chance, left)) = begun.pop() {
        let with = |(next, own): (char, f32)| ([&letters[..], &[next]].concat(), chance * own);
        if !letters.is_empty() {
            whole.extend(letter(left, ink.right, LAST_LETTERS)?.map(with));
        }
        for cut in CUTS
            .map(|width| left + width)
            .into_iter()
            .filter(|cut| letters.len() < 2 && ink.right - cut > NARROWEST_LETTER)
        {
            begun.extend(letter(left, cut, FIRST_LETTERS)?.map(with).map(|(letters, chance)| (letters, chance, cut)));
        }
    }
    // The reader overlooks what is joined on to a letter, so the reading that explains most wins.
    whole.retain(|(_, chance)| *chance > LEAST_CHANCE);
    Ok(whole.into_iter().max_by(|a, b| a.0.len().cmp(&b.0.len()).then(a.1.total_cmp(&b.1))))
}
