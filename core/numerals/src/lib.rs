//! Reads Arabic and Roman numerals, the same way in print and in typed input.

const CURRENCIES: &str = "$£€¥";
/// The digits in a group of thousands.
const GROUP: usize = 3;

/// Whether `separator` and the `digits` after it belong to the numeral that has begun as `start`.
/// `before` is the sign ahead of that numeral.
pub fn continues(before: Option<char>, start: &str, separator: char, digits: &str) -> bool {
    let is_money = before.is_some_and(|sign| CURRENCIES.contains(sign));
    let are_digits = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    match separator {
        // More than one point makes the number of a section.
        '.' => are_digits,
        ',' => {
            // Without one of these signs, "50,100" may as well be a list.
            let is_grouped = digits.starts_with('0') || start.contains(',') || is_money;
            are_digits && digits.len() == GROUP && !start.contains('.') && is_grouped
        }
        _ => false,
    }
}

/// Whether a text could be a later group of a long numeral, as the "500" of "3 500" is.
pub fn is_group(text: &str) -> bool {
    text.len() == GROUP && text.bytes().all(|digit| digit.is_ascii_digit())
}

/// The value of a well-formed Roman numeral, all in one case.
pub fn roman(printed: &str) -> Option<u32> {
    const ONES: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    const TENS: [&str; 10] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"];
    const HUNDREDS: [&str; 10] = ["", "c", "cc", "ccc", "cd", "d", "dc", "dcc", "dccc", "cm"];
    const THOUSANDS: [&str; 4] = ["", "m", "mm", "mmm"];
    let lower = printed.to_ascii_lowercase();
    let (mut rest, mut value) = (&lower[..], 0);
    for digits in [&THOUSANDS[..], &HUNDREDS, &TENS, &ONES] {
        // A later spelling that fits is longer than an earlier one.
        let digit = digits.iter().rposition(|spelling| rest.starts_with(spelling))?;
        (rest, value) = (&rest[digits[digit].len()..], 10 * value + digit as u32);
    }
    let is_one_case = printed == lower || printed == printed.to_ascii_uppercase();
    (rest.is_empty() && value > 0 && is_one_case).then_some(value)
}

/// As [`roman`], for numerals of I, V and X alone. With the other letters, "mix", "CD" and "(c)" would be numbers.
pub fn small_roman(printed: &str) -> Option<u32> {
    roman(printed).filter(|value| *value < 40)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_joins_any_digits() {
        assert!(continues(None, "3", '.', "14") && continues(None, "1.2", '.', "3"));
        assert!(!continues(None, "3", '.', "") && !continues(None, "3", '.', "x"));
    }

    #[test]
    fn a_comma_joins_only_what_is_surely_a_group_of_thousands() {
        assert!(continues(None, "10", ',', "000") && continues(None, "1,000", ',', "250"));
        assert!(continues(Some('£'), "1", ',', "250"));
        assert!(!continues(Some('('), "50", ',', "100") && !continues(None, "1", ',', "05"));
        assert!(!continues(None, "0.5", ',', "000"));
    }

    #[test]
    fn roman_numerals_are_well_formed() {
        assert_eq!(["iv", "XIX", "xlii", "MCMXCIV"].map(roman), [Some(4), Some(19), Some(42), Some(1994)]);
        assert_eq!(["", "iiii", "vx", "Xi", "mild"].map(roman), [None; 5]);
        assert_eq!(["xxxix", "mix", "c"].map(small_roman), [Some(39), None, None]);
    }
}
