//! Settles unsure letters of prose by which words exist. Sure letters are never changed, so names stay as read.

use std::collections::HashSet;
use std::sync::LazyLock;

/// In lower case. `mathlift-training lexicon` makes the list.
static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| include_str!("english.txt").split_whitespace().collect());

/// What a digit or a mark among letters is likely to be, with its chance.
const LOOK_ALIKES: [(char, &str); 8] =
    [('1', "ilt"), ('0', "o"), ('5', "s"), (':', "i"), ('ı', "i"), ('!', "li"), ('|', "l"), ('ł', "l")];
const LOOK_ALIKE_CHANCE: f32 = 0.2;
/// No more spellings than this are tried for one word.
const MOST_SPELLINGS: usize = 600;
/// A known word is taken if it is at least this likely, against 1 for what was read.
const LEAST_ODDS: f32 = 0.002;
/// The same for a word with a capital, which may be a name.
const LEAST_ODDS_FOR_NAME: f32 = 0.1;

/// A glyph as read, then what else it may be, each with its chance. An empty text stands for a speck.
pub type Choices = Vec<(String, f32)>;

pub fn is_known(word: &str) -> bool {
    let word = word.to_lowercase();
    let has_stem = |ending: &&str| word.strip_suffix(ending).is_some_and(|stem| stem.len() > 3 && WORDS.contains(stem));
    WORDS.contains(word.as_str()) || ["s", "ed", "ing", "ly"].iter().any(has_stem)
}

fn is_letters(text: &str) -> bool {
    text.chars().all(|letter| letter.is_alphabetic() && !"ıł".contains(letter))
}

/// The likeliest known spelling of a run of glyphs and how sure it is, if there is one that is likely enough.
pub fn spelling(glyphs: &[Choices]) -> Option<(String, f32)> {
    let read: String = glyphs.iter().map(|choices| choices[0].0.as_str()).collect();
    let letters = read.chars().filter(|letter| letter.is_alphabetic()).count();
    // "1st" and "3a" are no misreadings.
    if glyphs.len() < 2
        || letters == 0
        || (letters * 2 < glyphs.len() && !read.ends_with("11"))
        || (glyphs.len() < 4 && read.ends_with("1st"))
    {
        return None;
    }
    let mut spellings = vec![(String::new(), 1.0_f32)];
    for choices in glyphs {
        let (first, chance) = (&choices[0].0, choices[0].1.max(0.05));
        let usual =
            LOOK_ALIKES.iter().filter(|(mark, _)| first.starts_with(*mark)).flat_map(|(_, letters)| letters.chars());
        let mut odds: Choices =
            choices.iter().map(|(text, own)| (text.clone(), (own / chance).max(f32::from(text == first)))).collect();
        odds.extend(usual.map(|letter| (letter.to_string(), LOOK_ALIKE_CHANCE)));
        odds.retain(|(text, _)| is_letters(text));
        spellings = spellings
            .iter()
            .flat_map(|(start, so_far)| odds.iter().map(move |(text, own)| (format!("{start}{text}"), so_far * own)))
            .collect();
        spellings.sort_by(|a, b| b.1.total_cmp(&a.1));
        spellings.truncate(MOST_SPELLINGS);
    }
    let has_usual_case = |text: &str| {
        text.chars().skip(1).all(char::is_lowercase) || text.chars().all(char::is_uppercase) || text == read
    };
    spellings.retain(|(text, _)| text.len() > 1 && has_usual_case(text) && is_known(text));
    let (best, odds) = spellings.first()?.clone();
    let rival =
        spellings.iter().find(|(text, _)| text.to_lowercase() != best.to_lowercase()).map_or(0.0, |(_, odds)| *odds);
    let least =
        if read.starts_with(char::is_uppercase) && is_letters(&read) { LEAST_ODDS_FOR_NAME } else { LEAST_ODDS };
    // What was read may be a word that the list lacks.
    let unlisted = if best == read || !is_letters(&read) { 0.0 } else { 0.01 };
    (odds >= least).then_some((best, odds / (odds + rival + unlisted)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sure(text: &str) -> Vec<Choices> {
        text.chars().map(|letter| vec![(letter.to_string(), 1.0)]).collect()
    }

    fn best(glyphs: &[Choices]) -> Option<String> {
        spelling(glyphs).map(|(text, _)| text)
    }

    #[test]
    fn digits_among_letters_become_the_letters_of_a_word() {
        assert_eq!(best(&sure("operat1onal")).unwrap(), "operational");
        assert_eq!(best(&sure("a11")).unwrap(), "all");
        assert_eq!([best(&sure("1st")), best(&sure("10b")), best(&sure("x1y"))], [None, None, None]);
    }

    #[test]
    fn only_unsure_letters_change_and_a_name_needs_more() {
        assert_eq!(best(&sure("theorcm")), None);
        let mut glyphs = sure("theorcm");
        glyphs[5] = vec![("c".into(), 0.95), ("e".into(), 0.05)];
        assert_eq!(best(&glyphs).unwrap(), "theorem");
        glyphs[0] = vec![("T".into(), 1.0)];
        assert_eq!(best(&glyphs), None);
    }
}
