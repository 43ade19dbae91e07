//! Sets a word of prose.

use fastrand::Rng;
use mathlift_symbols::Face;

use crate::chance::Chance;
use crate::house_style::HouseStyle;
use crate::sort::{Block, Sort};

const LIGATURES: [(&str, char); 5] = [("ffi", 'ﬃ'), ("ffl", 'ﬄ'), ("ff", 'ﬀ'), ("fi", 'ﬁ'), ("fl", 'ﬂ')];

pub fn set_word(word: &str, face: Face, size: f32, style: &HouseStyle, rng: &mut Rng) -> Block {
    let mut word = word.to_string();
    if style.has_ligatures && !matches!(face, Face::SmallCaps | Face::Typewriter) && word.contains('f') {
        for (letters, ligature) in LIGATURES {
            if style.prose_shape(ligature, face).is_some_and(|(_, found)| found == face) {
                word = word.replace(letters, ligature.encode_utf8(&mut [0; 4]));
            }
        }
    }
    let has_upright_signs = face == Face::Italic && rng.chance(0.4);
    let mut block = Block::default();
    let mut previous = ' ';
    for character in word.chars() {
        let face = if has_upright_signs && !character.is_alphabetic() { Face::Roman } else { face };
        let Some((shape, face)) = style.prose_shape(character, face) else { continue };
        let mut sort = Sort::new(shape, character, face, size);
        sort.label.starts_word = Some(block.sorts.is_empty());
        if !style.is_typewriter && is_kerned(previous, character) {
            block.width -= rng.between(0.0, 0.1) * size;
        }
        block.append(Block::of(sort));
        block.width += style.letter_spacing * size;
        previous = character;
    }
    block
}

fn is_kerned(first: char, second: char) -> bool {
    ("FPTVWY".contains(first) && "Aaeoruy.,".contains(second))
        || ("AL".contains(first) && "TVWY".contains(second))
        || ("rvwy".contains(first) && ".,".contains(second))
}
