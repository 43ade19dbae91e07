//! Accented letters, and the accents that they are made of.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::compose;

const COMBINING: [(char, char); 11] = [
    ('`', '\u{300}'),
    ('´', '\u{301}'),
    ('ˆ', '\u{302}'),
    ('˜', '\u{303}'),
    ('¯', '\u{304}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('˚', '\u{30a}'),
    ('˝', '\u{30b}'),
    ('ˇ', '\u{30c}'),
];

/// A letter such as â, which in a formula is a letter with an accent.
pub fn taken_apart(character: char) -> Option<(char, char)> {
    let [letter, combining] = character.nfd().collect::<Vec<_>>().try_into().ok()?;
    COMBINING.iter().find(|(mark, known)| *known == combining && *mark != '˝').map(|(mark, _)| (letter, *mark))
}

/// The one character for a letter of prose under an accent.
pub fn put_together(letter: char, mark: char) -> Option<char> {
    let (_, combining) = COMBINING.iter().find(|(known, _)| *known == mark)?;
    compose(if letter == 'ı' { 'i' } else { letter }, *combining)
}
