//! Sounds for a word that no list holds: usually a name, a term of art or a misreading.

/// Spellings of more than one letter, longest first. `^` and `$` are the ends of the word.
const SPELLINGS: &str = "tion ʃ,ə,n sion ʒ,ə,n cial ʃ,ə,l tial ʃ,ə,l ture tʃ,ə ough əʊ eigh eɪ augh ɔː ous$ \
    ə,s ism$ ɪ,z,ə,m \
    sch ʃ tch tʃ dge dʒ igh aɪ eau əʊ ^kn n ^wr ɹ ^ps s ^gn n ^x z ^y j que$ k gue$ ɡ ie$ i ey$ i le$ ə,l mb$ m \
    chr k,ɹ ch tʃ sh ʃ zh ʒ kh k th θ ph f wh w gh ɡ ck k cz tʃ sz ʃ tz t,s dt t qu k,w ng$ ŋ nk ŋ,k \
    ee iː ea iː ie iː ei aɪ ai eɪ ay eɪ ey eɪ oa əʊ oe ɜː oo uː ou aʊ ow əʊ oi ɔɪ oy ɔɪ au aʊ aw ɔː eu j,uː ew j,uː \
    ue uː aa ɑː ae eɪ";

/// Endings that put the stress just before themselves.
const STRESS_BEFORE: [&str; 9] = ["ic", "ics", "ical", "ion", "ions", "ian", "ial", "ity", "ious"];

struct Phone {
    sound: &'static str,
    /// Where its spelling starts.
    at: usize,
}

impl Phone {
    fn is_vowel(&self) -> bool {
        self.sound.starts_with(|first| "aeiuɑɒɔəɛɜɪʌ".contains(first))
    }
}

/// `word` is in lower case.
pub fn sounds(word: &str) -> String {
    let word: String = word.chars().filter(char::is_ascii_lowercase).collect();
    let phones = phones(&format!("^{word}$"));
    let vowels: Vec<usize> = (0..phones.len()).filter(|&at| phones[at].is_vowel()).collect();
    let before_ending = STRESS_BEFORE.iter().find_map(|ending| {
        let stem = word.strip_suffix(ending)?;
        vowels.iter().rposition(|&vowel| phones[vowel].at < stem.len() && phones[vowel].sound != "ə")
    });
    let stressed = vowels.get(before_ending.unwrap_or(vowels.len().saturating_sub(3)));
    let mut sounds = String::new();
    for (at, phone) in phones.iter().enumerate() {
        let is_weak = stressed.is_some_and(|&stressed| at > stressed) && ["a", "ɛ", "ʌ", "ɜː"].contains(&phone.sound);
        sounds.extend([if stressed == Some(&at) { "ˈ" } else { "" }, if is_weak { "ə" } else { phone.sound }]);
    }
    sounds
}

fn phones(marked: &str) -> Vec<Phone> {
    let spellings: Vec<&str> = SPELLINGS.split_whitespace().collect();
    let mut phones = Vec::new();
    let mut at = 0;
    while at < marked.len() {
        let (length, sounds) = match spellings.chunks(2).find(|pair| marked[at..].starts_with(pair[0])) {
            Some(pair) => (pair[0].len(), pair[1]),
            None => single(&marked.as_bytes()[at..], phones.iter().any(Phone::is_vowel)),
        };
        let sounds = sounds.split(',').filter(|sound| !sound.is_empty());
        phones.extend(sounds.map(|sound| Phone { sound, at: at.saturating_sub(1) }));
        at += length;
    }
    phones
}

/// How many letters at the start of `rest` make the next sound, and the sound.
fn single(rest: &[u8], follows_vowel: bool) -> (usize, &'static str) {
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    let is_long = matches!(rest, [_, consonant, b'e', b'$'] | [_, consonant, b'e', b's', b'$'] if !is_vowel(consonant));
    let sound = match rest {
        [b'e', b'$'] | [b'e', b's', b'$'] if follows_vowel => "",
        [vowel, b'r', next, ..] if is_vowel(vowel) && !is_vowel(next) && *next != b'r' => {
            return (
                2,
                if *vowel == b'a' {
                    "ɑː"
                } else if *vowel == b'o' {
                    "ɔː"
                } else {
                    "ɜː"
                },
            );
        }
        [one, two, ..] if one == two => "",
        [b'a', ..] if is_long => "eɪ",
        [b'e', ..] if is_long => "iː",
        [b'i' | b'y', ..] if is_long => "aɪ",
        [b'o', b'$'] => "əʊ",
        [b'o', ..] if is_long => "əʊ",
        [b'u', b'$'] => "uː",
        [b'u', _, next, ..] if is_vowel(next) => "uː",
        [b'i' | b'y', next, ..] if *next == b'$' || is_vowel(next) => "i",
        [b'c', b'e' | b'i' | b'y', ..] => "s",
        [b'g', b'e' | b'y', ..] if follows_vowel => "dʒ",
        [b'h', next, ..] if !is_vowel(next) => "",
        [letter @ b'a'..=b'z', ..] => {
            const PLAIN: &str = "a b k d ɛ f ɡ h ɪ dʒ k l m n ɒ p k ɹ s t ʌ v w k,s ɪ z";
            PLAIN.split(' ').nth(usize::from(letter - b'a')).unwrap_or_default()
        }
        _ => "",
    };
    (1, sound)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regular_spellings_are_sounded_regularly() {
        for (word, expected) in
            [("blick", "blˈɪk"), ("snate", "snˈeɪt"), ("thorbation", "θɔːbˈaʃən"), ("emden", "ˈɛmdən")]
        {
            assert_eq!(sounds(word), expected);
        }
    }
}
