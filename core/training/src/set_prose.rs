//! Sets a word of prose.

use std::rc::Rc;

use fastrand::Rng;
use mathlift_scan::reader::UNKNOWN_SIGN;
use mathlift_symbols::Face;

use crate::chance::Chance;
use crate::font_files::OFFICE_LIGATURES;
use crate::house_style::HouseStyle;
use crate::sort::{Block, Sort};
use crate::specimen::Usage;
use crate::typeface::{Shape, Typeface};

const LIGATURES: [(&str, char); 5] = [("ffi", 'ﬃ'), ("ffl", 'ﬄ'), ("ff", 'ﬀ'), ("fi", 'ﬁ'), ("fl", 'ﬂ')];

pub fn set_word(word: &str, face: Face, size: f32, style: &HouseStyle, rng: &mut Rng) -> Block {
    if word.starts_with("__") {
        let mut blank = Block::default();
        let rule = Sort::rule(0.5 * size * word.len() as f32, style.rule_thickness, size);
        blank.put(Block::of(rule), 0.0, rng.between(0.0, 0.15));
        return blank;
    }
    let mut word = word.to_string();
    if style.has_long_s {
        let inner = word.matches('s').count() - usize::from(word.trim_end_matches(['.', ',']).ends_with('s'));
        word = word.replacen('s', "ſ", inner);
    }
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
    let mut joined: Vec<Shape> = Vec::new();
    for (at, character) in word.char_indices() {
        if joined.is_empty() && style.has_ligatures {
            let here = OFFICE_LIGATURES.into_iter().filter(|letters| word[at..].starts_with(letters));
            let mut ligatures = here.filter_map(|letters| Some(cut(style.ligature(letters, face)?, letters)));
            joined = ligatures.next().unwrap_or_default();
        }
        let face = if has_upright_signs && !character.is_alphabetic() { Face::Roman } else { face };
        let part = joined.pop().map(|shape| (Rc::new(shape), face));
        let Some((shape, face)) = part.or_else(|| style.prose_shape(character, face)) else { continue };
        let mut sort = Sort::new(shape, character, face, size);
        sort.label.starts_word = Some(block.sorts.is_empty());
        if !style.is_typewriter && is_kerned(previous, character) {
            block.width -= rng.between(0.0, 0.1) * size;
        }
        block.append(Block::of(sort));
        block.width += if joined.is_empty() { style.letter_spacing * size } else { 0.0 };
        previous = character;
    }
    block
}

/// The part of a ligature that each of its letters has, the last first.
fn cut(ligature: &Shape, letters: &str) -> Vec<Shape> {
    let breadth = |letter: char| if letter == 'i' { 0.7 } else { 1.0 };
    let (unit, mut start) = (ligature.advance / letters.chars().map(breadth).sum::<f32>(), 0.0);
    let part = |(at, letter): (usize, char)| {
        let (left, advance) = (start, unit * breadth(letter));
        start += advance;
        let (least, most) = (if at == 0 { -1.0 } else { 0.0 }, if at + 1 == letters.len() { 2.0 } else { advance });
        let clipped = |contour: &Vec<(f32, f32)>| {
            let points: Vec<_> = contour.iter().map(|&(x, y)| ((x - left).clamp(least, most), y)).collect();
            // What lies beyond a cut has been pressed flat against it, and would make the box too tall.
            let is_flat = |at: usize| {
                let (before, after) = (points[(at + points.len() - 1) % points.len()], points[(at + 1) % points.len()]);
                before.0 == points[at].0 && after.0 == points[at].0
            };
            (0..points.len()).filter(|&at| !is_flat(at)).map(|at| points[at]).collect()
        };
        Shape::from_contours(ligature.contours.iter().map(clipped).collect(), advance, 0.0)
    };
    let mut parts: Vec<Shape> = letters.char_indices().filter_map(part).collect();
    parts.reverse();
    parts
}

/// Every letter is labelled as unknown, even one that looks Latin.
pub fn set_foreign_word(word: &str, face: Face, typeface: &Typeface) -> Block {
    let mut block = Block::default();
    for character in word.chars() {
        let find = |face: Face| typeface.shapes.get(&(character, face, Usage::Prose));
        let Some(shapes) = find(face).or_else(|| find(Face::Roman)) else { continue };
        let mut sort = Sort::new(shapes[0].clone(), UNKNOWN_SIGN, Face::Roman, 1.0);
        sort.label.starts_word = Some(block.sorts.is_empty());
        block.append(Block::of(sort));
    }
    block
}

fn is_kerned(first: char, second: char) -> bool {
    ("FPTVWY".contains(first) && "Aaeoruy.,".contains(second))
        || ("AL".contains(first) && "TVWY".contains(second))
        || ("rvwy".contains(first) && ".,".contains(second))
}
