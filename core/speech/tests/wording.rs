//! What formulas are said as.

use std::collections::HashMap;

use mathlift_document::{Face, Formula, Math, sample};
use mathlift_meaning::Context;
use mathlift_notation::{latex, mathml_with_intent, read_latex};
use mathlift_speech::{
    Detail, Phrasing, SpeechStyle, Spoken, engine, spoken, spoken_as, symbol_name, wording, written,
};
use mathlift_symbols::Symbol;

const LANGUAGES: [&str; 15] =
    ["en", "de", "el", "es", "fi", "fr", "hu", "id", "nb", "pl", "pt", "ru", "sv", "vi", "zh"];

fn math(source: &str) -> Math {
    read_latex(source).unwrap().math
}

fn said(source: &str, language: &str) -> String {
    written(&spoken(&math(source).into(), language, Phrasing::default()))
}

fn listing(sources: &str, say: impl Fn(&str) -> String) -> String {
    sources.lines().map(|source| format!("{source}\n    {}\n", say(source))).collect()
}

#[test]
fn english() {
    insta::assert_snapshot!(listing(include_str!("formulas.tex"), |source| said(source, "en")));
}

#[test]
fn every_language() {
    let source =
        r"f^{-1}(2.5) \le \frac{\sqrt{x}+\alpha}{\ln X} \cdot 3\,\mathrm{km/h} + \sum_{n=1}^\infty \sin 30^\circ";
    insta::assert_snapshot!(listing(&LANGUAGES.join("\n"), |language| said(source, language)));
    assert_eq!(said(r"\sqrt x", "tlh"), "the square root of x");
}

#[test]
fn a_school_sheet() {
    let school = sample::school();
    let context = Context::of(&school);
    let say = |formula: &Formula| wording(formula, &context.meaning(formula)) + "\n";
    insta::assert_snapshot!(school.all_formulas().into_iter().map(say).collect::<String>());
}

/// MathCAT is what the common screen readers speak with.
#[test]
fn a_screen_reader_takes_the_intent() {
    let sources = r"0{,}5 + 3{,}05
f^{-1}(x) + f^{(4)}(x)
P(R\mid S)
\frac{d}{dt}(t+1)
a(a+1)
9.8\,\mathrm{m/s^2} + 12\text{ cm}^2 + 25^\circ\mathrm{C}
2.4\dot{6}
\left.x\right|_0^3
3:4
[0,1)
\overleftrightarrow{AB}
\mathrm{Ca}^{2+}
2\mathrm{H_2} + \mathrm{O_2} \to 2\mathrm{H_2O(l)}";
    let say = |source: &str| {
        let markup = mathml_with_intent(&Context::new("en").meaning_of(&math(source)), false);
        let preferences =
            [("Language", "en"), ("TTS", "None"), ("IntentErrorRecovery", "Error"), ("Chemistry", "SpellOut")];
        engine::speech(&markup, &preferences).unwrap_or_else(|error| error.to_string())
    };
    insta::assert_snapshot!(listing(sources, say));
}

#[test]
fn style_and_detail_change_the_words() {
    let say = |source, style, detail| written(&spoken(&math(source).into(), "en", Phrasing { style, detail }));
    assert_eq!(
        say(r"\frac{a+b}c", SpeechStyle::SimpleSpeak, Detail::Medium),
        "fraction, a plus b, over c, end fraction"
    );
    assert_eq!(say(r"\sqrt B", SpeechStyle::ClearSpeak, Detail::Terse), "square root, cap B");
    assert_eq!(say(r"\sqrt x", SpeechStyle::ClearSpeak, Detail::Verbose), "the square root of x, end root");
}

#[test]
fn the_variable_a_is_a_letter_and_nothing_is_silent() {
    assert_eq!(spoken(&Math::variable('a').into(), "en", Phrasing::default()), [Spoken::Letter('a')]);
    let say = |math: Math| written(&spoken(&math.into(), "en", Phrasing::default()));
    assert_eq!(say(Math::Operator('✎')), "symbol 270E");
    assert_eq!(say(Math::Row(Vec::new())), "blank");
    assert_eq!(say(Math::Row(vec![Math::Row(vec![Math::Operator('′'); 2])])), "prime prime");
}

#[test]
fn no_two_signs_share_a_name_unless_they_mean_the_same() {
    let mut by_name: HashMap<String, Vec<char>> = HashMap::new();
    for sign in Symbol::all().iter().map(|symbol| symbol.character) {
        let known = by_name.entry(symbol_name(sign, "en").map(|name| written(&name)).unwrap_or_default()).or_default();
        known.extend((!known.contains(&sign)).then_some(sign));
    }
    let shared = by_name.iter().filter(|(name, signs)| signs.len() > 1 || name.is_empty());
    let mut shared: Vec<String> = shared.map(|(name, signs)| format!("{} {name}", String::from_iter(signs))).collect();
    shared.sort();
    insta::assert_snapshot!(shared.join("\n"));
}

#[test]
fn each_digit_and_separator_of_a_numeral_is_heard() {
    let numerals = [
        "05",
        "0,5",
        "0.5",
        ".5",
        "1,250",
        "1.250",
        "1250",
        "12,50",
        "1,234.5",
        "1.234,5",
        "1.2.3",
        "1,2,3",
        "12,34,567",
    ];
    for language in LANGUAGES {
        let heard =
            numerals.map(|text| written(&spoken(&Math::Number(text.into()).into(), language, Phrasing::default())));
        for (at, (text, words)) in numerals.iter().zip(&heard).enumerate() {
            assert_eq!(words.replace(|sign: char| !sign.is_ascii_digit(), ""), text.replace(['.', ','], ""));
            assert!(!heard[..at].contains(words), "{text} is {words} in {language}");
        }
    }
}

fn random_row(rng: &mut fastrand::Rng, depth: usize) -> Math {
    let mut items = vec![random_operand(rng, depth)];
    for _ in 0..rng.usize(0..3) {
        let next = random_operand(rng, depth);
        if rng.bool() || next.symbols().starts_with(char::is_numeric) {
            items.push(Math::Operator(pick(rng, "+−=×,")));
        }
        items.push(next);
    }
    Math::row(items)
}

fn random_operand(rng: &mut fastrand::Rng, depth: usize) -> Math {
    let letter = Math::variable(pick(rng, "abfxyBθ"));
    let kind = rng.usize(0..if depth == 0 { 3 } else { 13 });
    let inner = |rng: &mut fastrand::Rng| random_row(rng, depth - 1);
    match kind {
        0 => Math::Number(["2", "3", "15", "0.5", "1,250"][rng.usize(0..5)].into()),
        3 => Math::scripts(letter, None, Some(inner(rng))),
        4 => Math::scripts(letter, Some(inner(rng)), None),
        5 => Math::fraction(inner(rng), inner(rng)),
        6 => Math::Radical { radicand: inner(rng).into(), index: None },
        7 => Math::fenced('(', inner(rng), ')'),
        8 => Math::fenced('|', inner(rng), '|'),
        9 => Math::Row(vec![Math::Function("cos".into()), Math::fenced('(', inner(rng), ')')]),
        10 => Math::Accent { base: inner(rng).into(), mark: '¯' },
        11 => Math::scripts(Math::fenced('(', inner(rng), ')'), None, Some(inner(rng))),
        _ => letter,
    }
}

fn pick(rng: &mut fastrand::Rng, signs: &str) -> char {
    rng.choice(signs.chars().collect::<Vec<_>>()).unwrap()
}

/// Changes a digit, separator, sign, letter, face, script or bracket, or moves the end of something.
fn change(part: &mut Math, rng: &mut fastrand::Rng) {
    match part {
        Math::Number(text) if text.contains('.') && rng.bool() => *text = text.replace('.', ["", ","][rng.usize(0..2)]),
        Math::Number(text) if text.contains(',') && rng.bool() => *text = text.replace(',', ["", "."][rng.usize(0..2)]),
        Math::Number(text) => text.replace_range(..1, "7"),
        Math::Operator(sign) => *sign = pick(rng, "+−±=≠<≤÷×"),
        Math::Identifier(letter, _) if rng.bool() => *letter = letter.to_uppercase(),
        Math::Identifier(_, face) => *face = Face::ALL[rng.usize(5..10)],
        Math::Scripts { below, above, .. } => std::mem::swap(below, above),
        Math::Fraction { above, below, .. } => std::mem::swap(above, below),
        Math::Fenced { open, close, .. } => (*open, *close) = (Some(pick(rng, "([{")), Some(pick(rng, ")]"))),
        Math::Row(items) => {
            let Some(at) = (1..items.len()).find(|&at| !items[at - 1].children().is_empty()) else { return };
            let taken = items.split_off(at);
            let mut parts = items[at - 1].children_mut();
            let last = parts.pop().unwrap();
            *last = Math::Row([last.items(), &taken].concat());
        }
        _ => {}
    }
}

#[test]
fn any_change_to_a_formula_changes_its_words() {
    let mut rng = fastrand::Rng::with_seed(19);
    let mut alike = Vec::new();
    for round in 0..200 * LANGUAGES.len() {
        // Half are in English.
        let context = Context::new(LANGUAGES[(round / 100).saturating_sub(LANGUAGES.len())]);
        // Settling opens the groups that print does not show.
        let before = context.meaning_of(&random_row(&mut rng, 2)).math;
        let (mut after, mut nodes) = (before.clone(), 0);
        after.change(&mut |_| nodes += 1);
        let mut left = rng.i32(0..nodes);
        after.change(&mut |part| {
            (left == 0).then(|| change(part, &mut rng));
            left -= 1;
        });
        let [first, second] = [&before, &after].map(|math| {
            let speech = spoken_as(&math.clone().into(), &context.meaning_of(math), Phrasing::default());
            let words: Vec<Spoken> = speech.into_iter().filter(|item| !matches!(item, Spoken::Pause(_))).collect();
            written(&words).to_lowercase()
        });
        if before != after && first == second {
            alike.push(format!("{} and {} are both \"{first}\"", latex(&before), latex(&after)));
        }
    }
    assert!(alike.is_empty(), "{}", alike.join("\n"));
}

#[test]
fn an_underlined_digit_makes_no_product() {
    let words = said(r"4\underline{7}2", "en");
    assert!(words.contains("7 with a line below") && !words.contains("times"), "{words}");
}
