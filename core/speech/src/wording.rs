//! What to say for a formula.

use mathlift_document::plain::Terms;
use mathlift_document::{Formula, Math, Spatial, SpatialKind};
use mathlift_notation::{latex, mathml};

use crate::engine::{self, EngineError};
use crate::spoken::{Spoken, from_ssml, written};

/// The languages that MathCAT has rules for.
const LANGUAGES: [&str; 15] =
    ["de", "el", "en", "es", "fi", "fr", "hu", "id", "nb", "pl", "pt", "ru", "sv", "vi", "zh"];

/// Where MathCAT's English describes a shape, or guesses one meaning of many, and what a mathematician says.
const BETTER_WORDS: [(&str, &str); 5] = [
    ("right arrow from bar", "maps to"),
    ("varies with", "tilde"),
    ("partial derivative", "partial"),
    ("homomorphism", "hom"),
    ("is true", "models"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phrasing {
    pub style: SpeechStyle,
    pub detail: Detail,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SpeechStyle {
    /// As a teacher reads to a class.
    #[default]
    ClearSpeak,
    /// Shorter, with a word at each end of anything nested.
    SimpleSpeak,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    Terse,
    #[default]
    Medium,
    Verbose,
}

/// Words to stand for a formula in alternative text. A person's own wording comes first.
/// Doubt is not mentioned; each format marks that in its own way.
pub fn wording(formula: &Formula) -> String {
    match formula.reading.speech() {
        Some(own) => own.to_string(),
        None => written(&spoken(formula, "en", Phrasing::default())),
    }
}

/// Whether formulas have words in the language of this BCP 47 tag. In any other they are said in English.
pub fn speaks(language: &str) -> bool {
    rules_for(language).is_some()
}

/// A formula for a voice. A person's own wording comes first, and the result is never empty.
pub fn spoken(formula: &Formula, language: &str, phrasing: Phrasing) -> Vec<Spoken> {
    if let Some(own) = formula.reading.speech().filter(|own| !own.trim().is_empty()) {
        return own_wording(own, &formula.math);
    }
    // Rules for other languages have holes, and English words are better than none.
    let speech = [language, "en"]
        .into_iter()
        .find_map(|language| translate(&formula.math, language, phrasing).ok().filter(|speech| !speech.is_empty()));
    speech.unwrap_or_else(|| match latex(&formula.math).trim() {
        "" => vec![Spoken::words("blank")],
        source => vec![Spoken::words(format!("formula with no spoken form, in LaTeX: {source}"))],
    })
}

/// What a symbol that stands alone in prose is called.
pub fn symbol_name(symbol: char, language: &str) -> Option<Vec<Spoken>> {
    let math = if symbol.is_alphabetic() { Math::variable(symbol) } else { Math::Operator(symbol) };
    translate(&math, language, Phrasing::default()).ok().filter(|speech| !written(speech).contains(symbol))
}

fn rules_for(language: &str) -> Option<&'static str> {
    let first = language.split(['-', '_']).next()?.to_lowercase();
    LANGUAGES.into_iter().find(|known| *known == first || (*known, first.as_str()) == ("nb", "no"))
}

fn translate(math: &Math, language: &str, phrasing: Phrasing) -> Result<Vec<Spoken>, EngineError> {
    let style = match phrasing.style {
        SpeechStyle::ClearSpeak => "ClearSpeak",
        SpeechStyle::SimpleSpeak => "SimpleSpeak",
    };
    let detail = match phrasing.detail {
        Detail::Terse => "Terse",
        Detail::Medium => "Medium",
        Detail::Verbose => "Verbose",
    };
    let preferences = [
        ("Language", rules_for(language).unwrap_or("en")),
        ("SpeechStyle", style),
        ("Verbosity", detail),
        ("TTS", "SSML"),
        ("Impairment", "Blindness"),
        ("IgnoreBold", "false"),
        ("PauseFactor", "100"),
        ("MathRate", "100"),
        // Otherwise H₂ and its like lose their "sub".
        ("Chemistry", "Off"),
    ];
    let markup = mathml(&sayable(math, Terms::of(language)), false);
    // Words that are printed in the formula are the author's.
    let changes = BETTER_WORDS.iter().filter(|(words, _)| !markup.contains(words));
    let ssml =
        changes.fold(engine::speech(&markup, &preferences)?, |ssml, (words, better)| ssml.replace(words, better));
    let mut speech = from_ssml(&ssml.chars().map(name_if_unknown).collect::<String>());
    // "Cap" is easily heard as "cat", and is also the name of the sign for intersection.
    for item in speech.iter_mut().filter(|_| phrasing.detail != Detail::Terse && !markup.contains("cap")) {
        if let Spoken::Words(words) = item {
            *words =
                words.split(' ').map(|word| if word == "cap" { "capital" } else { word }).collect::<Vec<_>>().join(" ");
        }
    }
    Ok(speech)
}

/// MathCAT would spell out a blank, and says nothing of a table's rules but that a matrix is augmented.
fn sayable(math: &Math, terms: &Terms) -> Math {
    let is_augmented = |work: &Spatial| {
        work.kind == SpatialKind::Matrix
            && work.bars.iter().map(|bar| bar + 1).eq([work.width()])
            && work.rows.iter().all(|row| !row.has_rule_below && !row.is_carries)
    };
    let (mut math, mut is_in_brackets) = (math.clone(), false);
    math.change(&mut |part| {
        match part {
            Math::Blank(shape) => *part = Math::Text(terms.blank(*shape).to_string()),
            Math::Spatial(work) if !(is_in_brackets && is_augmented(work)) => *part = work.table(),
            _ => {}
        }
        is_in_brackets = matches!(part, Math::Fenced { open: Some('(' | '['), close: Some(')' | ']'), .. });
    });
    math
}

/// MathCAT passes on a symbol that it has no name for, and a synthesiser would say nothing.
fn name_if_unknown(sign: char) -> String {
    let is_symbol = matches!(sign, '\u{2100}'..'\u{3000}' | '\u{e000}'..'\u{f900}' | '\u{1f000}'..);
    if is_symbol && !sign.is_alphabetic() { format!(" symbol {:X} ", u32::from(sign)) } else { sign.to_string() }
}

/// A word that is one of the formula's own letters is that letter.
fn own_wording(text: &str, math: &Math) -> Vec<Spoken> {
    let is_variable = |word: &str| math.any(&|part| matches!(part, Math::Identifier(name, _) if name == word));
    let mut speech = Vec::new();
    for word in text.split_whitespace() {
        match (word.parse(), speech.last_mut()) {
            (Ok(letter), _) if is_variable(word) && word.is_ascii() => speech.push(Spoken::Letter(letter)),
            (_, Some(Spoken::Words(words))) => words.extend([" ", word]),
            _ => speech.push(Spoken::words(word)),
        }
    }
    speech
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quotient() -> Formula {
        let sum = Math::Row(vec![Math::variable('a'), Math::Operator('+'), Math::variable('b')]);
        Math::fraction(sum, Math::Row(vec![Math::Number("2".into()), Math::variable('c')])).into()
    }

    #[test]
    fn the_variable_a_is_a_letter_to_a_voice_and_in_writing() {
        assert!(spoken(&quotient(), "en", Phrasing::default()).contains(&Spoken::Letter('a')));
        assert_eq!(
            wording(&quotient()).replace([',', ';'], ""),
            "the fraction with numerator a plus b and denominator 2 c"
        );
    }

    #[test]
    fn style_detail_and_language_change_the_words() {
        let say = |formula: &Formula, language, style, detail| {
            written(&spoken(formula, language, Phrasing { style, detail }))
        };
        assert!(say(&quotient(), "en", SpeechStyle::SimpleSpeak, Detail::Medium).ends_with("end fraction"));
        let root = Math::Radical { radicand: Math::variable('x').into(), index: None }.into();
        assert_eq!(say(&root, "en", SpeechStyle::ClearSpeak, Detail::Medium), "the square root of x");
        assert_eq!(say(&root, "en", SpeechStyle::ClearSpeak, Detail::Terse), "square root, x");
        assert!(say(&root, "de-AT", SpeechStyle::ClearSpeak, Detail::Medium).to_lowercase().contains("wurzel"));
        assert_eq!(say(&root, "tlh", SpeechStyle::ClearSpeak, Detail::Medium), "the square root of x");
    }

    #[test]
    fn signs_get_a_mathematicians_words_and_text_keeps_the_authors() {
        let between = |middle| {
            wording(&Math::Row(vec![Math::variable('x'), middle, Math::variable('y')]).into()).replace(',', "")
        };
        assert_eq!(between(Math::Operator('↦')), "x maps to y");
        assert_eq!(between(Math::Operator('∼')), "x tilde y");
        assert_eq!(between(Math::Operator('⊨')), "x models y");
        assert_eq!(wording(&Math::variable('B').into()), "capital B");
        assert_eq!(between(Math::Text(" varies with ".into())), "x varies with y");
    }

    #[test]
    fn blanks_rules_and_carries_are_heard() {
        let school = mathlift_document::sample::school();
        let said = school.all_formulas().into_iter().map(wording).collect::<Vec<_>>().join("\n");
        for words in ["18 plus blank", "empty box", "[carry]", "[line]", "cross out", "2 by 3 augmented matrix"] {
            assert!(said.contains(words), "{words} is not in {said}");
        }
    }

    #[test]
    fn neither_an_empty_formula_nor_an_unknown_symbol_is_silent() {
        assert_eq!(wording(&Math::Operator('✎').into()), "symbol 270E");
        assert!(!wording(&Math::Row(Vec::new()).into()).is_empty());
    }
}
