//! A list of words and how to say them: the user's own, or ours for names.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::VoiceError;
use crate::token::Token;

#[derive(Debug, Default)]
pub struct Pronunciations(HashMap<String, Vec<Token>>);

impl Pronunciations {
    /// Each line is `word = respelling` or `word = /IPA/`. Lines that start with `#` are comments.
    pub fn parse(text: &str) -> Result<Pronunciations, VoiceError> {
        let mut entries = HashMap::new();
        for (index, line) in text.trim_start_matches('\u{feff}').lines().map(str::trim).enumerate() {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let entry = line.split_once('=').map(|(word, said)| (word.trim(), tokens(said.trim())));
            match entry {
                Some((word, said)) if word.split_whitespace().count() == 1 && !said.is_empty() => {
                    entries.insert(word.nfc().collect(), said)
                }
                _ => return Err(VoiceError::Pronunciation { line: index + 1 }),
            };
        }
        Ok(Pronunciations(entries))
    }

    /// An entry in lower case serves for any case, and one with a capital serves for capitals throughout.
    pub(crate) fn get(&self, word: &str) -> Option<&[Token]> {
        let lower = word.to_lowercase();
        let capitalised = word.chars().take(1).chain(lower.chars().skip(1)).collect();
        [word.to_string(), lower, capitalised].iter().find_map(|form| self.0.get(form)).map(Vec::as_slice)
    }
}

fn tokens(said: &str) -> Vec<Token> {
    if let Some(sounds) = said.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        let as_voices_write_it =
            |word: &str| word.replace('g', "ɡ").replace('\'', "ˈ").replace(':', "ː").replace('.', "");
        return sounds.split_whitespace().map(|word| Token::Sounds(as_voices_write_it(word))).collect();
    }
    let token = |word: &str| match word.parse::<char>() {
        Ok(letter) if letter.is_uppercase() => Token::Letter(letter),
        _ => Token::Word(word.to_string()),
    };
    said.split([' ', '\t', '-']).filter(|word| !word.is_empty()).map(token).collect()
}
