//! Unicode's mathematical alphabets.

use mathlift_symbols::Face;

/// Letters that were encoded before the alphabets, and left holes in them.
const EARLY_LETTERS: [(Face, &str, &str); 3] = [
    (Face::Script, "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"),
    (Face::Fraktur, "CHIRZ", "ℭℌℑℜℨ"),
    (Face::Blackboard, "CHNPQRZ", "ℂℍℕℙℚℝℤ"),
];

/// The character that carries `face` by itself. Roman and italic letters stay as they are.
pub fn styled(character: char, face: Face) -> char {
    let early = EARLY_LETTERS.iter().filter(|(known, ..)| *known == face);
    if let Some((_, letter)) =
        early.flat_map(|(_, plain, early)| plain.chars().zip(early.chars())).find(|(plain, _)| *plain == character)
    {
        return letter;
    }
    let (latin, greek, digits) = match face {
        Face::Bold => (0x1D400, Some(0x1D6A8), Some(0x1D7CE)),
        Face::BoldItalic => (0x1D468, Some(0x1D71C), Some(0x1D7CE)),
        Face::Script => (0x1D49C, None, None),
        Face::Fraktur => (0x1D504, None, None),
        Face::Blackboard => (0x1D538, None, Some(0x1D7D8)),
        Face::Sans => (0x1D5A0, None, Some(0x1D7E2)),
        Face::Typewriter => (0x1D670, None, Some(0x1D7F6)),
        Face::Roman | Face::Italic | Face::SmallCaps => return character,
    };
    let from = |first: char| character as u32 - first as u32;
    let code = match character {
        'A'..='Z' => Some(latin + from('A')),
        'a'..='z' => Some(latin + 26 + from('a')),
        '0'..='9' => digits.map(|zero| zero + from('0')),
        'Α'..='Ω' => greek.map(|alpha| alpha + from('Α')),
        'α'..='ω' => greek.map(|alpha| alpha + 26 + from('α')),
        _ => greek
            .zip("∂ϵϑϰϕϱϖ".chars().position(|variant| variant == character))
            .map(|(alpha, at)| alpha + 51 + at as u32),
    };
    code.and_then(char::from_u32).unwrap_or(character)
}
