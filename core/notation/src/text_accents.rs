//! The accents of LaTeX’s text mode.

use unicode_normalization::UnicodeNormalization;

const TEXT_ACCENTS: [(&str, char); 14] = [
    ("`", '\u{300}'),
    ("'", '\u{301}'),
    ("^", '\u{302}'),
    ("~", '\u{303}'),
    ("=", '\u{304}'),
    ("u", '\u{306}'),
    (".", '\u{307}'),
    ("\"", '\u{308}'),
    ("r", '\u{30a}'),
    ("H", '\u{30b}'),
    ("v", '\u{30c}'),
    ("d", '\u{323}'),
    ("c", '\u{327}'),
    ("k", '\u{328}'),
];

/// `letters` with the accent of a text command such as `\'` on the first, if it is one.
pub fn accented(command: &str, letters: &str) -> Option<String> {
    let (_, mark) = TEXT_ACCENTS.iter().find(|(name, _)| *name == command.trim_start_matches('\\'))?;
    let mut letters = letters.chars().map(|letter| if letter == 'ı' { 'i' } else { letter });
    let Some(first) = letters.next() else { return Some(command.trim_start_matches('\\').to_string()) };
    Some([first, *mark].into_iter().chain(letters).nfc().collect())
}
