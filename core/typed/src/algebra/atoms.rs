//! Running text as the smallest pieces that a formula could be made of.

use mathlift_document::{Inline, Level, Reading, Style, Word, plain_text};
use mathlift_symbols::{LATEX_FUNCTIONS, Role};

use crate::notes::is_note_sign;

/// Words that are as short as a product of letters, in the languages that have keywords.
const SHORT_WORDS: &str = "am an as at be by do go he if in is it me my no of oh ok on or so to up us we \
    da du er es im ob um wo zu au ce de en et il je la le ne ni ou où se si un al el lo su ya";
const UNITS: &str = "mm cm dm km ft yd mi in kg mg ml mL mol min ms Hz Pa";
/// They are as often variables.
const SHORT_UNITS: &str = "m g h s l L";
const ORDINAL_ENDINGS: &str = "st nd rd th er re ère e ème nde º ª a o TM ® ©";
const DOUBLE_SIGNS: [(&str, &str, char); 4] = [("<", "=", '≤'), (">", "=", '≥'), ("-", ">", '→'), ("=", ">", '⇒')];
const SCRIPT_CHARACTERS: [(Level, &str, &str); 2] = [
    (Level::Raised, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱˣʸᵃᵇᵏᵐᵗ", "0123456789+−=()nixyabkmt"),
    (Level::Lowered, "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢₓₐₖₘₜ", "0123456789+−=()nixakmt"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Number,
    /// Variables, elements or a unit.
    Letters,
    Function,
    Script(Level),
    /// An operator or relation.
    Sign(Role),
    Open,
    Close,
    /// It is part of an operand, as "%" and "√" are.
    Ordinary,
    Comma,
    Blank,
    Space,
    /// No formula reaches over it.
    Prose,
}

pub struct Atom {
    pub class: Class,
    /// With plain characters for raised ones.
    pub text: String,
    pub style: Style,
    /// What it is in the text, if it stays there.
    pub inlines: Vec<Inline>,
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub fn is_unit(letters: &str) -> bool {
    is_among(letters, UNITS)
}

pub fn may_be_unit(letters: &str) -> bool {
    is_unit(letters) || is_among(letters, SHORT_UNITS)
}

/// The level and plain form of a character that is raised or lowered by itself.
pub fn script_character(character: char) -> Option<(Level, char)> {
    SCRIPT_CHARACTERS.iter().filter(|_| !character.is_ascii()).find_map(|(level, own, plain)| {
        own.chars().zip(plain.chars()).find(|(known, _)| *known == character).map(|(_, plain)| (*level, plain))
    })
}

fn class_of(character: char) -> Class {
    match character {
        _ if let Some((level, _)) = script_character(character) => Class::Script(level),
        '0'..='9' => Class::Number,
        '(' | '[' | '{' => Class::Open,
        ')' | ']' | '}' => Class::Close,
        ',' => Class::Comma,
        '-' | '–' | '*' | '/' | '⁄' | '·' | '^' => Class::Sign(Role::Binary),
        '%' | '°' | '$' | '£' | '€' | '√'..='∜' | '∞' | '|' | '′' | '″' | '∠' | '△' | '¼'..='¾' | '⅐'..='⅞' => {
            Class::Ordinary
        }
        ':' | '†' | '‡' | '∙' => Class::Prose,
        _ if character.is_alphabetic() => Class::Letters,
        _ => match Role::of(character) {
            role @ (Role::Binary | Role::Relation) => Class::Sign(role),
            _ => Class::Prose,
        },
    }
}

pub fn atoms(content: Vec<Inline>) -> Vec<Atom> {
    let mut atoms: Vec<Atom> = Vec::new();
    let mut content = content.into_iter().peekable();
    while let Some(inline) = content.next() {
        let next = content.peek().and_then(|next| match next {
            Inline::Word(word) if word.style.level == Level::Baseline => word.text.chars().next(),
            _ => None,
        });
        let whole = |class, inline: Inline| Atom {
            class,
            text: plain_text(std::slice::from_ref(&inline)),
            style: if let Inline::Word(word) = &inline { word.style } else { Style::default() },
            inlines: vec![inline],
        };
        match inline {
            Inline::Word(word)
                if word.reading == Reading::default()
                    && !word.style.code
                    && !word.style.struck
                    && !is_address(&word.text) =>
            {
                match word.style.level {
                    Level::Baseline => divide(word, next, &mut atoms),
                    level => add_script(whole(Class::Script(level), Inline::Word(word)), &mut atoms),
                }
            }
            Inline::Space => atoms.push(whole(Class::Space, inline)),
            Inline::Blank(_) => atoms.push(whole(Class::Blank, inline)),
            other => atoms.push(Atom {
                class: Class::Prose,
                text: String::new(),
                style: Style::default(),
                inlines: vec![other],
            }),
        }
    }
    atoms.dedup_by(|next, last| {
        let both = DOUBLE_SIGNS.iter().find(|(first, second, _)| last.text == *first && next.text == *second);
        if let Some((.., sign)) = both {
            (last.class, last.text) = (Class::Sign(Role::Relation), sign.to_string());
            last.inlines.append(&mut next.inlines);
        }
        both.is_some()
    });
    for at in 0..atoms.len() {
        atoms[at].class = judged(&atoms, at);
        if !atoms[at].style.italic
            && ["x", "X", ":"].contains(&atoms[at].text.as_str())
            && is_between_amounts(&atoms, at)
        {
            (atoms[at].class, atoms[at].text) = (Class::Sign(Role::Binary), atoms[at].text.replace(['x', 'X'], "×"));
        }
        if atoms[at].text == "!" && is_factorial(&atoms, at) {
            atoms[at].class = Class::Ordinary;
        }
        if let [.., name, base, open] = &mut atoms[..=at]
            && (name.text.as_str(), base.class, open.class) == ("log", Class::Number, Class::Open)
        {
            base.class = Class::Script(Level::Lowered);
        }
        // It stays as it was typed, where a formula would make a subtraction of it.
        let length = calculator_number(&atoms[at..]);
        atoms[at..at + length].iter_mut().for_each(|atom| atom.class = Class::Prose);
    }
    atoms
}

fn is_address(word: &str) -> bool {
    ["://", "www.", "@"].iter().any(|part| word.contains(part))
}

/// It touches an operand, and a sign comes next.
fn is_factorial(atoms: &[Atom], at: usize) -> bool {
    let next = atoms[at + 1..].iter().find(|next| next.class != Class::Space);
    matches!(atoms[..at].last().map(|last| last.class), Some(Class::Number | Class::Letters | Class::Close))
        && next.is_some_and(|next| matches!(next.class, Class::Sign(_)) && !["-", "–"].contains(&next.text.as_str()))
}

/// With a space on each side, as in "6 x -2", "2² x 3" and "3 x ____".
fn is_between_amounts(atoms: &[Atom], at: usize) -> bool {
    let class = |offset: isize| at.checked_add_signed(offset).and_then(|at| atoms.get(at)).map(|atom| atom.class);
    let is_minus = |offset: isize| {
        at.checked_add_signed(offset).and_then(|at| atoms.get(at)).is_some_and(|sign| is_among(&sign.text, "- − –"))
    };
    let is_number = |offset: isize| class(offset) == Some(Class::Number);
    if [class(-1), class(1)] != [Some(Class::Space); 2] {
        return false;
    }
    if atoms[at].text == ":" {
        return is_number(-2) && is_number(2);
    }
    let follows = match class(-2) {
        Some(Class::Number | Class::Blank) => true,
        Some(Class::Script(Level::Raised)) => is_number(-3),
        // A bracket round a lone number is a label.
        Some(Class::Close) => is_number(-3) && class(-4) != Some(Class::Open) && class(-4).is_some(),
        _ => false,
    };
    let precedes = match class(2) {
        Some(Class::Number | Class::Blank) => true,
        Some(Class::Open) => is_number(3) || (is_minus(3) && is_number(4)),
        _ => is_minus(2) && is_number(3) && !is_to_be_solved(&atoms[at.saturating_sub(2)..]),
    };
    follows && precedes
}

/// In "1 x -3 = 7" the product would be false, so the first number is a label or a coefficient.
fn is_to_be_solved(atoms: &[Atom]) -> bool {
    let value = |atom: &Atom| atom.text.parse::<f64>().ok();
    let [left, _, _, _, _, right, _, equals, _, result @ ..] = atoms else { return false };
    let result = result.iter().take(2).find_map(value).filter(|_| equals.text == "=");
    let product = value(left).zip(value(right)).map(|(left, right)| left * right);
    product.zip(result).is_some_and(|(product, result)| (product - result).abs() > 1e-9)
}

/// How many atoms at the start are a number as a calculator shows it, such as "6.63e-34".
fn calculator_number(atoms: &[Atom]) -> usize {
    match atoms {
        [mantissa, e, rest @ ..] if mantissa.class == Class::Number && is_among(&e.text, "e E") => {
            let sign = usize::from(rest.first().is_some_and(|sign| is_among(&sign.text, "- − +")));
            let has_exponent = rest.get(sign).is_some_and(|digits| digits.class == Class::Number);
            if has_exponent && mantissa.text.contains('.') { 3 + sign } else { 0 }
        }
        _ => 0,
    }
}

/// As in a question on place value. Speech tells of a line or of bold only in a formula.
pub fn has_marked_digit(atoms: &[Atom]) -> bool {
    let marks = |atom: &Atom| (atom.style.underlined, atom.style.bold);
    atoms
        .windows(2)
        .any(|pair| pair.iter().all(|atom| atom.class == Class::Number) && marks(&pair[0]) != marks(&pair[1]))
}

/// The words of one script are one atom.
fn add_script(script: Atom, atoms: &mut Vec<Atom>) {
    let is_joined = |last: &Atom| last.text.ends_with(['+', '-', '−', ',']) || script.text.starts_with(['+', '-', '−']);
    let length = match &atoms[..] {
        [.., last] if last.class == script.class => 1,
        [.., last, space] if last.class == script.class && space.class == Class::Space && is_joined(last) => 2,
        _ => return atoms.push(script),
    };
    let start = atoms.len() - length;
    for later in atoms.split_off(start + 1).into_iter().chain([script]) {
        atoms[start].text += later.text.trim();
        atoms[start].inlines.extend(later.inlines);
    }
}

/// `next` is the character that touches its end, in another style.
fn divide(word: Word, next: Option<char>, atoms: &mut Vec<Atom>) {
    let characters: Vec<char> = word.text.chars().collect();
    let is_digit = |at: usize| characters.get(at).or(next.as_ref()).is_some_and(char::is_ascii_digit);
    let is_letter = |at: usize| characters.get(at).is_some_and(|letter| letter.is_alphabetic());
    let class = |at: usize| match characters[at] {
        '.' if is_digit(at + 1) && (at == 0 || !is_letter(at - 1)) => Class::Number,
        ',' if at > 0 && is_digit(at - 1) && is_digit(at + 1) && !word.text.contains(['(', '[', '{']) => Class::Number,
        '\'' | '’' if at > 0 && is_letter(at - 1) && is_letter(at + 1) => Class::Letters,
        '\'' | '’' if at > 0 && is_letter(at - 1) && characters.get(at + 1) == Some(&'(') => Class::Ordinary,
        other => class_of(other),
    };
    let classes: Vec<(Class, char)> = (0..characters.len()).map(|at| (class(at), characters[at])).collect();
    let is_run = |class| matches!(class, Class::Number | Class::Letters | Class::Script(_) | Class::Prose);
    for run in classes.chunk_by(|one, next| one.0 == next.0 && is_run(one.0)) {
        let printed: String = run.iter().map(|(_, character)| character).collect();
        let text = printed.chars().map(|own| script_character(own).map_or(own, |(_, plain)| plain)).collect();
        let inlines = vec![Inline::Word(Word { text: printed, style: word.style, reading: Reading::default() })];
        atoms.push(Atom { class: run[0].0, text, style: word.style, inlines });
    }
}

/// Whether letters spell elements, as "NaCl" does.
pub fn are_elements(letters: &str) -> bool {
    let mut parts = letters.split(|letter: char| letter.is_ascii_uppercase());
    parts.next() == Some("") && parts.all(|rest| rest.len() <= 1)
}

/// Tells words from products of letters, and endings from exponents. What comes before `at` is judged already.
fn judged(atoms: &[Atom], at: usize) -> Class {
    let Atom { class, text, .. } = &atoms[at];
    let (before, after) = (at.checked_sub(1).map(|at| atoms[at].class), atoms.get(at + 1).map(|next| next.class));
    let is_script = |class: Option<Class>| matches!(class, Some(Class::Script(_)));
    let length = text.chars().count();
    let is_mathematics = match class {
        Class::Letters if LATEX_FUNCTIONS.contains(&text.as_str()) => return Class::Function,
        Class::Letters if text.contains(['\'', '’']) => false,
        Class::Letters if is_unit(text) && is_script(after) => true,
        Class::Letters
            if are_elements(text)
                && length > 1
                && (is_script(before) || after == Some(Class::Script(Level::Lowered))) =>
        {
            true
        }
        Class::Letters => {
            let has_factor = before == Some(Class::Number) || is_script(before);
            let is_word = is_among(&text.to_lowercase(), SHORT_WORDS) && text.contains(char::is_lowercase);
            let is_ending = before == Some(Class::Number) && is_among(text, "st nd rd th");
            match length {
                1 => true,
                2 => !is_ending && (has_factor || !is_word || (is_script(after) && !is_note_sign(&atoms[at + 1].text))),
                3 => {
                    let has_vowel =
                        text.contains(char::is_lowercase) && text.to_lowercase().contains(['a', 'e', 'i', 'o', 'u']);
                    has_factor || !has_vowel && !is_among(&text.to_lowercase(), "why try fly dry sky") || text == "abc"
                }
                _ => false,
            }
        }
        Class::Script(level) => {
            let follows_number = before == Some(Class::Number);
            let is_ending = *level == Level::Raised
                && is_among(text, ORDINAL_ENDINGS)
                && (length > 1 || follows_number && text != "a");
            let has_words = text.split(|sign: char| !sign.is_alphabetic()).any(|letters| letters.chars().count() > 3);
            let has_base = matches!(
                before,
                Some(
                    Class::Number
                        | Class::Letters
                        | Class::Function
                        | Class::Close
                        | Class::Ordinary
                        | Class::Script(_)
                        | Class::Blank
                )
            );
            let is_free = matches!(before, None | Some(Class::Space | Class::Open | Class::Sign(_)));
            let leads = matches!(after, Some(Class::Letters | Class::Script(_) | Class::Sign(Role::Binary)))
                || atoms.get(at + 1).is_some_and(|next| next.text == "√");
            let is_denominator =
                at > 1 && is_script(Some(atoms[at - 2].class)) && ["/", "⁄"].contains(&atoms[at - 1].text.as_str());
            let is_degree = text == "o" && follows_number;
            is_degree
                || (!is_ending
                    && !text.contains(['[', '†', '‡', '®', '©'])
                    && (!has_words || *level == Level::Lowered)
                    && (has_base || (is_free && leads) || is_denominator))
        }
        _ => true,
    };
    if is_mathematics { *class } else { Class::Prose }
}
