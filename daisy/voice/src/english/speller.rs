//! English words as phonemes, written as espeak-ng writes them, because that is what Piper's voices learned from.

use misaki_rs::lexicon::{PhonemeEntry, TokenContext};
use misaki_rs::spacy_tagger::Tagger;
use misaki_rs::{Language, Lexicon};

use super::guess;
use crate::token::Token;

const VOWELS: &str = "aeiouæɐɑɒɔəɚɛɜɪʊʌᵻ";

const LETTERS: [&str; 26] = [
    "ˈeɪ",
    "bˈiː",
    "sˈiː",
    "dˈiː",
    "ˈiː",
    "ˈɛf",
    "dʒˈiː",
    "ˈeɪtʃ",
    "ˈaɪ",
    "dʒˈeɪ",
    "kˈeɪ",
    "ˈɛl",
    "ˈɛm",
    "ˈɛn",
    "ˈəʊ",
    "pˈiː",
    "kjˈuː",
    "ˈɑː",
    "ˈɛs",
    "tˈiː",
    "jˈuː",
    "vˈiː",
    "dˈʌbəljˌuː",
    "ˈɛks",
    "wˈaɪ",
    "zˈiː",
];

/// The lexicon's shorthand, and its few other differences.
const SHORTHAND: [(&str, &str); 9] = [
    ("A", "eɪ"),
    ("I", "aɪ"),
    ("Q", "əʊ"),
    ("O", "oʊ"),
    ("W", "aʊ"),
    ("Y", "ɔɪ"),
    ("ʤ", "dʒ"),
    ("ʧ", "tʃ"),
    ("ᵊ", "ə"),
];
const BRITISH: [(&str, &str); 2] = [("ɛː", "eə"), ("ɪə", "iə")];
const AMERICAN: [(&str, &str); 9] = [
    ("ɜɹ", "ɜː"),
    ("əɹ", "ɚ"),
    ("ˈi", "ˈiː"),
    ("ˌi", "ˌiː"),
    ("u", "uː"),
    ("ɑ", "ɑː"),
    ("ɔ", "ɔː"),
    ("ɔːɪ", "ɔɪ"),
    ("ːː", "ː"),
];

/// Beginnings and endings that join a known word to make an unknown one.
const PREFIXES: &str = "anti ˌanti bi bˌaɪ co kˌəʊ de dˌiː dis dɪs eigen ˈaɪɡən hyper hˌaɪpə in ɪn inter ˌɪntə \
    multi mˌʌlti non nˌɒn poly pˌɒli pre pɹˌiː pseudo sˌuːdəʊ quasi kwˌeɪzaɪ re ɹˌiː semi sˌɛmi sub sˌʌb super sˌuːpə \
    tri tɹˌaɪ ultra ˌʌltɹə un ˌʌn";
const SUFFIXES: &str =
    "ly li ness nəs less ləs wise wˌaɪz able əbəl er ə ers əz al əl ally əli ian iən ize ˌaɪz ise ˌaɪz";

pub struct Speller {
    lexicon: Lexicon,
    tagger: Tagger,
    is_american: bool,
}

impl Speller {
    pub fn new(is_american: bool) -> Speller {
        let lexicon = Lexicon::new(if is_american { Language::EnglishUS } else { Language::EnglishGB });
        Speller { lexicon, tagger: Tagger::load(), is_american }
    }

    /// One string for each token; empty for those that are not sounded.
    pub fn phonemes(&self, tokens: &[Token]) -> Vec<String> {
        let tags = self.parts_of_speech(tokens);
        let mut phonemes = vec![String::new(); tokens.len()];
        // From the end, because "the", "to" and a final r depend on what follows.
        let mut context = TokenContext::default();
        for (at, token) in tokens.iter().enumerate().rev() {
            let (mut sounds, ends_in_r) = match token {
                Token::Word(word) => (self.word(word, tags[at], &context), word.trim_end_matches('e').ends_with('r')),
                Token::Letter(letter) => (spelt(&letter.to_string()), letter.eq_ignore_ascii_case(&'r')),
                Token::Sounds(sounds) => (sounds.replace('r', "ɹ"), false),
                Token::Mark => continue,
                Token::Stop(_) | Token::Silence(_) => (String::new(), false),
            };
            let is_r_sounded = context.future_vowel == Some(true) || (self.is_american && sounds.ends_with("ɑː"));
            if ends_in_r && is_r_sounded && sounds.ends_with(['ə', 'ː']) {
                sounds.push('ɹ');
            }
            context = TokenContext {
                future_vowel: sounds.trim_start_matches(['ˈ', 'ˌ']).chars().next().map(|first| VOWELS.contains(first)),
                future_to: matches!(token, Token::Word(word) if word == "to"),
            };
            phonemes[at] = sounds;
        }
        phonemes
    }

    /// These tell "we use" from "the use", and "to subject" from "the subject".
    fn parts_of_speech(&self, tokens: &[Token]) -> Vec<&str> {
        let text = |token: &Token| match token {
            Token::Word(word) => Some(word.clone()),
            Token::Letter(_) | Token::Sounds(_) => Some("X".to_string()),
            Token::Stop(stop) => Some(stop.to_string()),
            Token::Silence(_) | Token::Mark => None,
        };
        let words: Vec<_> =
            tokens.iter().filter_map(text).map(|word| (word.clone(), word.to_lowercase(), true)).collect();
        let mut tags = self.tagger.tag(&words).into_iter();
        tokens.iter().map(|token| text(token).and_then(|_| tags.next()).unwrap_or_default()).collect()
    }

    fn word(&self, word: &str, tag: &str, context: &TokenContext) -> String {
        let lower = word.to_lowercase();
        match lower.as_str() {
            "a" => return "ɐ".into(),
            "the" if context.future_vowel == Some(true) => return "ðɪ".into(),
            "th" => return "θ".into(),
            _ => {}
        }
        let is_capitals = word.len() > 1 && !word.contains(char::is_lowercase);
        let is_acronym =
            is_capitals && word.len() <= 3 && tag.starts_with("NN") && self.lexicon.golds.contains_key(word);
        let known =
            |word: &str| self.known(word, tag.strip_suffix('P').filter(|tag| *tag == "NN").unwrap_or(tag), context);
        if let Some(sounds) = known(if is_capitals && !is_acronym { &lower } else { word }).or_else(|| known(&lower)) {
            return sounds;
        }
        if let Some(stem) = word.strip_suffix("'s").or_else(|| word.strip_suffix('s').filter(|stem| is_initials(stem)))
        {
            return with_s(&self.word(stem, tag, context));
        }
        if (is_initials(word) && word.len() <= 5) || !lower.contains(['a', 'e', 'i', 'o', 'u', 'y']) {
            return spelt(word);
        }
        self.compound(&lower).unwrap_or_else(|| guess::sounds(&lower))
    }

    fn known(&self, word: &str, tag: &str, context: &TokenContext) -> Option<String> {
        // The lexicon spells out whatever has a capital inside it, and has no entry for some uses of a word.
        let is_listed = |entry: &PhonemeEntry| !matches!(entry, PhonemeEntry::Simple(sounds) if sounds.is_empty());
        if word.chars().skip(1).any(char::is_uppercase) && !self.lexicon.golds.get(word).is_some_and(is_listed) {
            return None;
        }
        let (mut sounds, _) = self.lexicon.get_word(word, tag, None, Some(context))?;
        for (from, to) in SHORTHAND.iter().chain(if self.is_american { &AMERICAN[..] } else { &BRITISH }) {
            sounds = sounds.replace(from, to);
        }
        Some(
            sounds
                .strip_prefix('ə')
                .filter(|rest| !rest.starts_with('ʊ'))
                .map_or(sounds.clone(), |rest| format!("ɐ{rest}")),
        )
    }

    fn compound(&self, word: &str) -> Option<String> {
        let known = |part: &str| self.known(part, "NN", &TokenContext::default()).filter(|_| part.len() >= 4);
        let pairs = |table: &'static str| table.split_whitespace().zip(table.split_whitespace().skip(1)).step_by(2);
        let suffixed = |word: &str| {
            pairs(SUFFIXES).find_map(|(suffix, sounds)| {
                let stem = word.strip_suffix(suffix)?;
                Some(known(stem).or_else(|| known(&format!("{stem}e")))? + sounds)
            })
        };
        let prefixed = pairs(PREFIXES).find_map(|(prefix, sounds)| {
            let stem = word.strip_prefix(prefix)?;
            Some(sounds.to_string() + &known(stem).or_else(|| suffixed(stem))?)
        });
        prefixed.or_else(|| suffixed(word)).or_else(|| {
            (4..word.len()).rev().find_map(|at| {
                let (first, second) = word.split_at_checked(at)?;
                Some(known(first)? + &known(second)?.replace('ˈ', "ˌ"))
            })
        })
    }
}

fn is_initials(word: &str) -> bool {
    word.len() > 1 && word.chars().all(char::is_uppercase)
}

fn spelt(word: &str) -> String {
    let name = |letter: char| Some(LETTERS[letter.to_digit(36)?.checked_sub(10)? as usize]);
    word.chars().filter_map(name).collect::<Vec<_>>().join(" ")
}

/// A plural or a possessive.
pub fn with_s(sounds: &str) -> String {
    let ending = match sounds.chars().last() {
        Some('s' | 'z' | 'ʃ' | 'ʒ') => "ɪz",
        Some('p' | 't' | 'k' | 'f' | 'θ' | 'x') => "s",
        _ => "z",
    };
    format!("{sounds}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_sounded_by_their_use_and_none_is_silent() {
        let speller = Speller::new(false);
        let sounded = |text: &str| {
            let tokens: Vec<Token> = text.split(' ').map(|word| Token::Word(word.into())).collect();
            speller.phonemes(&tokens).join(" ")
        };
        assert_eq!(sounded("we use the use of a square"), "wiː jˈuːz ðə jˈuːs ɒv ɐ skwˈeə");
        assert_eq!(sounded("the square is"), "ðə skwˈeəɹ ɪz");
        assert_eq!(sounded("THEOREM"), sounded("theorem"));
        assert_eq!(sounded("ZFC"), "zˈiː ˈɛf sˈiː");
        assert_eq!(
            sounded("quasicompact"),
            format!("kwˌeɪzaɪ{}", speller.known("compact", "NN", &TokenContext::default()).unwrap())
        );
        assert_eq!(speller.phonemes(&[Token::Letter('a'), Token::Word("a".into())]), ["ˈeɪ", "ɐ"]);
        for word in ["Kowalskian", "xqzt", "McTavishes", "aeiou", "O'Blivet", "y", "PDEs"] {
            assert!(sounded(word).contains('ˈ'), "{word} is {}", sounded(word));
        }
    }
}
