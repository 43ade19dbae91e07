//! Brings the many spellings of a character in fonts to one.

use mathlift_symbols::Face;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

/// In each pair, the first is read as the second.
const SYNONYMS: &str = "µμ \u{2126}Ω ∆Δ ∣| ∥‖ ◦∘ ⟂⊥ \u{2329}⟨ \u{232a}⟩ 〈⟨ 〉⟩ ∶: ⁄/ ∕/ ∖\\ ⧵\\ ‐- ‑- \u{ad}- ⌀∅ ◻□ ☐□ ⊧⊨ ⋄⋄ ʹ′ ʻ‘ ʼ’ ⚬∘ ‾¯ ˉ¯ ˊ´ ˋ` \
    \u{300}` \u{301}´ \u{302}ˆ \u{303}˜ \u{304}¯ \u{305}¯ \u{306}˘ \u{307}˙ \u{308}¨ \u{30a}˚ \u{30c}ˇ \u{327}¸ \u{338}/ \u{37e}; \
    ⊳▷ ⊲◁ ▹▷ ◃◁ ħℏ \u{f6be}ȷ ︷⏞ ︸⏟ ℎh 𝚤ı 𝚥ȷ 𝛆ε";
/// The same, for a font that only formulas are set in.
const MATH_SYNONYMS: &str = "·⋅ •∙ *∗ -− ~∼ ^ˆ '′";

/// The Latin alphabets of Unicode's mathematical block, 52 letters each, then the Greek ones, 58 each.
const LATIN: [Face; 13] = [
    Face::Bold,
    Face::Italic,
    Face::BoldItalic,
    Face::Script,
    Face::Script,
    Face::Fraktur,
    Face::Blackboard,
    Face::Fraktur,
    Face::Sans,
    Face::Bold,
    Face::Sans,
    Face::BoldItalic,
    Face::Typewriter,
];
const GREEK: [Face; 5] = [Face::Bold, Face::Italic, Face::BoldItalic, Face::Bold, Face::BoldItalic];
const DIGITS: [Face; 5] = [Face::Bold, Face::Blackboard, Face::Sans, Face::Bold, Face::Typewriter];
const EARLY: [(&str, Face); 4] =
    [("ℬℰℱℋℐℒℳℛℯℊℴ", Face::Script), ("ℭℌℑℜℨ", Face::Fraktur), ("ℂℍℕℙℚℝℤ", Face::Blackboard), ("ℎⅆⅇⅈⅉⅅ", Face::Italic)];

fn synonym(table: &str, character: char) -> Option<char> {
    table.split(' ').find_map(|pair| pair.strip_prefix(character)?.chars().next())
}

/// The plain character, and the face that it carried.
pub fn plain(character: char, is_math_font: bool) -> (char, Option<Face>) {
    let code = u32::from(character) as usize;
    let base = character.nfkd().next().unwrap_or(character);
    match code {
        0x1D4C1 => ('ℓ', Some(Face::Italic)),
        0x1D400..0x1D6A4 => (base, Some(LATIN[(code - 0x1D400) / 52])),
        0x1D6A8..0x1D7CA => {
            // Compatibility forms would lose the difference between the two shapes of a letter.
            let variant = ((code - 0x1D6A8) % 58).checked_sub(51).and_then(|at| "∂ϵϑϰϕϱϖ".chars().nth(at));
            let letter = variant.unwrap_or(if (code - 0x1D6A8) % 58 == 43 { 'ς' } else { base });
            (letter, Some(GREEK[(code - 0x1D6A8) / 58]))
        }
        0x1D7CE..0x1D800 => (base, Some(DIGITS[(code - 0x1D7CE) / 10])),
        _ => match EARLY.iter().find(|(letters, _)| letters.contains(character)) {
            Some((_, face)) => (base, Some(*face)),
            None => {
                let in_math = synonym(MATH_SYNONYMS, character).filter(|_| is_math_font);
                (in_math.or_else(|| synonym(SYNONYMS, character)).unwrap_or(character), None)
            }
        },
    }
}

/// A relation with a stroke through it.
pub fn negated(relation: char) -> Option<char> {
    compose(synonym("|∣ ‖∥ ⩽≤ ⩾≥", relation).unwrap_or(relation), '\u{338}')
}

/// Private and control codes name nothing.
pub fn is_meaningless(character: char) -> bool {
    character.is_control()
        || character.is_whitespace()
        || matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{fffd}'..='\u{ffff}' | '\u{f0000}'..)
}
