//! What the blank between two items means.

use mathlift_formula::Item;
use mathlift_symbols::Face;

pub fn starts_word(previous: &Item, item: &Item) -> bool {
    let gap = previous.gap_to(item);
    let is_new_line = item.rect.right < previous.rect.left - item.size;
    // The ink of two ones is as far apart as that of two words, so between digits the reader is believed.
    let is_in_number = previous.is_digit() && item.is_digit();
    let is_guessed = item.character().is_none()
        || item.has_prescripts()
        || (previous.math > 0.5 && item.math > 0.5 && !is_in_number);
    let least_gap = if item.is_one_of(".,;:)") || previous.is_one_of("(") { 0.45 } else { 0.2 };
    // A typewriter leaves as much room beside a narrow letter as a printer does between words.
    let is_typed =
        |item: &Item| item.is_letter() && item.face() == Some(Face::Typewriter) && item.confidence.certainty < 1.0;
    if is_typed(previous)
        && is_typed(item)
        && (0.0..0.72 * item.size).contains(&(item.rect.centre_x() - previous.rect.centre_x()))
    {
        return false;
    }
    is_new_line || gap > 0.7 || if is_guessed { gap > least_gap } else { item.word_start > 0.5 }
}

pub fn is_line_break(previous: &Item, next: &Item) -> bool {
    next.rect.right < previous.rect.left - next.size || next.baseline - previous.baseline > 0.8 * next.size
}

/// Whether a word and a formula are apart. An equation editor pads its formulas, so no space may have been typed.
pub fn stands_clear(previous: &Item, next: &Item) -> bool {
    /// In ems. The ending of "nth" stands closer.
    const PADDING: f32 = 0.18;
    let is_word_and_formula = |word: &Item, formula: &Item| word.is_letter() && word.math < 0.5 && formula.math > 0.5;
    (is_word_and_formula(previous, next) || is_word_and_formula(next, previous)) && previous.gap_to(next) > PADDING
}
