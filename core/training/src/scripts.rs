//! Made-up words in scripts that we do not read, so that the reader learns to say so.

use fastrand::Rng;

use crate::chance::Chance;

/// Letters are listed about as often as they are used.
#[derive(Clone, Copy)]
pub enum Script {
    /// Consonants and vowels, which have capitals.
    Alphabet(&'static str, &'static str),
    /// Consonants, and the vowel signs that may follow one.
    Abugida(&'static str, &'static str),
    Arabic,
    /// So many characters from the first of a block of Unicode, and the common ones. There are no blanks.
    Ideographs(char, u32, &'static str),
}

const CYRILLIC: Script = Script::Alphabet("нннтттссррввллккммддппзбгчйхжшцщф", "ооооеееааиииуяыьюэ");
const GREEK: Script = Script::Alphabet("τττνννσσςςρρππκκμμλλγδθχφβξζψ", "αααοοοιιεεηυωάέίόήύώ");
const DEVANAGARI: Script = Script::Abugida("कककरररहहससननततममययलपवदजबगचथशधभखएअआइउऔटडणष", "ाााेेििीींंोुैूृ्");
const CHINESE: Script = Script::Ideographs(
    '一',
    20900,
    "的的一是在不了有和人中大为上个数学方程式函点线角形面积求解设则已知图如下若等于分三二十小值",
);

/// The commoner ones are listed more than once, and so are those that look most like Latin.
pub const SCRIPTS: [Script; 19] = [
    CYRILLIC,
    CYRILLIC,
    CYRILLIC,
    CYRILLIC,
    GREEK,
    CYRILLIC,
    CYRILLIC,
    GREEK,
    GREEK,
    Script::Arabic,
    Script::Arabic,
    DEVANAGARI,
    DEVANAGARI,
    CHINESE,
    Script::Ideographs(
        '一',
        20900,
        "のののにはをたがでてとしれさあいうかきくけこすせそっなまもよらりるんアイクグスタトフラルンー",
    ),
    Script::Ideographs('가', 11170, "이다의는에을를하가고한수로서기은지"),
    Script::Abugida("אבגדההווזחטייכללממנסעפצקרששתתםן", ""),
    Script::Abugida("ককররননবতসমলপযদহএগজচশআ", "াােেিিীুো"),
    Script::Abugida("กนนรรมงยลวดทสตบคหอเเแไโจพข", "าาัิีุู่้ะ"),
];

/// The first of each letter's presentation forms. Its final, initial and medial forms follow it.
const ARABIC_JOINING: &str = "ﺏﺕﺕﺙﺝﺡﺥﺱﺵﺹﺽﻁﻉﻉﻍﻑﻕﻙﻝﻝﻝﻝﻡﻡﻡﻥﻥﻩﻱﻱﻱ";
/// These join only the letter before them, and have only a final form.
const ARABIC_ENDING: &str = "ﺍﺍﺍﺍﺩﺫﺭﺭﺯﻭﻭﺓ";
/// Of a large block, every character at this distance is used.
const IDEOGRAPH_STEP: usize = 41;

impl Script {
    /// The first is a letter that every font of the script has.
    pub fn alphabet(self) -> Vec<char> {
        match self {
            Script::Alphabet(consonants, vowels) => {
                let letters = consonants.chars().chain(vowels.chars());
                letters.clone().chain(letters.flat_map(char::to_uppercase)).collect()
            }
            Script::Abugida(consonants, signs) => consonants.chars().chain(signs.chars()).collect(),
            Script::Arabic => ('\u{fe8d}'..='\u{fef4}').collect(),
            Script::Ideographs(first, count, common) => {
                common.chars().chain((first..).take(count as usize).step_by(IDEOGRAPH_STEP)).collect()
            }
        }
    }

    /// From left to right, as it is printed.
    pub fn word(self, rng: &mut Rng) -> String {
        let length = rng.usize(1..6) + rng.usize(..5);
        match self {
            Script::Alphabet(consonants, vowels) => {
                let (mut is_vowel, capitals) =
                    (rng.chance(0.3), *rng.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 9]));
                let letter = |at: usize| {
                    let letter = rng.pick_character(if is_vowel { vowels } else { consonants });
                    is_vowel ^= rng.chance(0.8);
                    letter.to_uppercase().next().filter(|_| at < capitals).unwrap_or(letter)
                };
                (0..length).map(letter).collect()
            }
            Script::Abugida(consonants, signs) => {
                let syllable = |_| {
                    let sign = (!signs.is_empty() && rng.chance(0.6)).then(|| rng.pick_character(signs));
                    [Some(rng.pick_character(consonants)), sign]
                };
                (0..length.div_ceil(2) + 1).flat_map(syllable).flatten().collect()
            }
            Script::Arabic => arabic_word(length.max(2), rng),
            Script::Ideographs(.., common) => {
                let all = self.alphabet();
                (0..length).map(|_| if rng.bool() { rng.pick_character(common) } else { *rng.pick(&all) }).collect()
            }
        }
    }
}

fn arabic_word(length: usize, rng: &mut Rng) -> String {
    let mut is_joined = false;
    let form = |at: usize| {
        let can_join = rng.chance(0.65);
        let letter = rng.pick_character(if can_join { ARABIC_JOINING } else { ARABIC_ENDING });
        let joins_next = can_join && at + 1 < length;
        let offset = u32::from(std::mem::replace(&mut is_joined, joins_next)) + 2 * u32::from(joins_next);
        char::from_u32(u32::from(letter) + offset)
    };
    let letters: Vec<char> = (0..length).filter_map(form).collect();
    letters.into_iter().rev().collect()
}
