//! Numbers in words.

const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const POWERS: [(u64, &str); 4] =
    [(1_000_000_000, "billion"), (1_000_000, "million"), (1000, "thousand"), (100, "hundred")];

/// `printed` is ASCII digits, with commas between thousands and dots for a decimal or a section number.
pub fn number(printed: &str) -> String {
    let parts: Vec<&str> = printed.split('.').collect();
    match parts[..] {
        [whole] => year(whole).unwrap_or_else(|| integer(whole)),
        [whole, decimals] => format!("{} point {}", integer(whole), digits(decimals)),
        _ => parts.into_iter().map(integer).collect::<Vec<_>>().join(" point "),
    }
}

pub fn ordinal(printed: &str) -> String {
    const IRREGULAR: [(&str, &str); 8] = [
        ("one", "first"),
        ("two", "second"),
        ("three", "third"),
        ("five", "fifth"),
        ("eight", "eighth"),
        ("nine", "ninth"),
        ("twelve", "twelfth"),
        ("y", "ieth"),
    ];
    let words = integer(printed);
    let irregular = IRREGULAR.iter().find_map(|(end, instead)| Some(format!("{}{instead}", words.strip_suffix(end)?)));
    irregular.unwrap_or_else(|| words + "th")
}

fn integer(printed: &str) -> String {
    let bare = printed.replace(',', "");
    match bare.parse() {
        Ok(value) if bare.len() <= 12 && (bare.len() == 1 || !bare.starts_with('0')) => cardinal(value),
        _ => digits(&bare),
    }
}

fn year(printed: &str) -> Option<String> {
    let value = printed.parse().ok().filter(|value| printed.len() == 4 && matches!(value, 1600..2000 | 2010..2040))?;
    let end = match value % 100 {
        0 => "hundred".to_string(),
        units @ 1..10 => format!("oh {}", cardinal(units)),
        rest => cardinal(rest),
    };
    Some(format!("{} {end}", cardinal(value / 100)))
}

fn digits(printed: &str) -> String {
    printed.chars().filter_map(|digit| Some(UNITS[digit.to_digit(10)? as usize])).collect::<Vec<_>>().join(" ")
}

pub fn cardinal(value: u64) -> String {
    let (head, rest) = match POWERS.iter().find(|(power, _)| value >= *power) {
        Some((power, name)) => (format!("{} {name}", cardinal(value / power)), value % power),
        None if value >= 20 => (TENS[value as usize / 10 - 2].to_string(), value % 10),
        None => (UNITS[value as usize].to_string(), 0),
    };
    if rest == 0 { head } else { format!("{head} {}", cardinal(rest)) }
}
