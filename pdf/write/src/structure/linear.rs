//! A formula as one line of plain Unicode, with parentheses wherever the print's layout did the grouping.

use mathlift_document::{Enclosure, Inline, Math};
use mathlift_notation::styled;

const RAISED: (&str, &str) = ("0123456789+−=ni′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼ⁿⁱ′");
const LOWERED: (&str, &str) = ("0123456789+−=", "₀₁₂₃₄₅₆₇₈₉₊₋₌");
const ACCENTS: (&str, &str) =
    ("ˆ˜¯˙¨ˇ˘´˚`→←_", "\u{302}\u{303}\u{304}\u{307}\u{308}\u{30c}\u{306}\u{301}\u{30a}\u{300}\u{20d7}\u{20d6}\u{332}");

/// For bookmarks and descriptions, which can hold only text.
pub fn of_inlines(content: &[Inline]) -> String {
    let text = |inline: &Inline| match inline {
        Inline::Word(word) => word.text.clone(),
        Inline::Space => " ".to_string(),
        Inline::Formula(formula) => of_math(&formula.math),
        Inline::Link { content, .. } => of_inlines(content),
        Inline::Gap(gap) => format!("[Missing: {}]", gap.reason),
        Inline::Blank(blank) => blank.shape.print().to_string(),
        Inline::Remark(words) => format!("[{words}]"),
        Inline::NoteMark { .. } | Inline::PageBreak(_) | Inline::Picture(_) => String::new(),
    };
    content.iter().map(text).collect()
}

pub fn of_math(math: &Math) -> String {
    match math {
        Math::Identifier(text, face) => text.chars().map(|letter| styled(letter, *face)).collect(),
        Math::Number(_) | Math::Operator(_) | Math::Function(_) | Math::Text(_) | Math::Space => math.symbols(),
        Math::Gap => "[unread]".to_string(),
        Math::Blank(shape) => shape.print().to_string(),
        Math::Enclosed { body, by } => match (by, of_math(body)) {
            (Enclosure::Box, body) => format!("▭({body})"),
            (Enclosure::Circle, body) => format!("○({body})"),
            (Enclosure::Strike, body) => format!("[struck out: {body}]"),
            (Enclosure::LongDivision, body) => format!("⟌({body})"),
        },
        Math::Spatial(work) => of_math(&work.table()),
        Math::Row(items) => row(items),
        Math::Scripts { base, below, above } | Math::Limits { base, below, above } => {
            operand(base) + &scripts(below, above)
        }
        Math::Prescripts { base, below, above } => format!("{} {}", scripts(below, above), operand(base)),
        Math::Fraction { above, below, line } => {
            format!("{}{}{}", operand(above), if line.is_some() { '/' } else { '¦' }, operand(below))
        }
        Math::Radical { radicand, index: None } => format!("√{}", operand(radicand)),
        Math::Radical { radicand, index: Some(index) } => format!("√({}&{})", of_math(index), of_math(radicand)),
        Math::Accent { base, mark } => match translated(*mark, ACCENTS) {
            Some(combining) => format!("{}{combining}", operand(base)),
            None => format!("{mark}({})", of_math(base)),
        },
        Math::Fenced { open, body, close } => open.iter().copied().chain(of_math(body).chars()).chain(*close).collect(),
        Math::Table { rows, .. } => {
            let line = |cells: &Vec<Math>| cells.iter().map(of_math).collect::<Vec<_>>().join(" & ");
            rows.iter().map(line).collect::<Vec<_>>().join("; ")
        }
    }
}

/// A blank ends whatever would otherwise seem to take in the next item.
fn row(items: &[Math]) -> String {
    let mut out = String::new();
    for (at, item) in items.iter().enumerate() {
        let text = of_math(item);
        let is_open = matches!(item, Math::Fraction { .. } | Math::Radical { .. } | Math::Function(_))
            || (text.contains(['_', '^']) && !matches!(item, Math::Fenced { .. }));
        let follows_operand = at > 0 && !matches!(items[at - 1], Math::Operator(_));
        if follows_operand && matches!(item, Math::Fraction { .. } | Math::Function(_)) && !out.ends_with(' ') {
            out.push(' ');
        }
        out += &text;
        if is_open && items.get(at + 1).is_some_and(|next| !matches!(next, Math::Operator(_))) {
            out.push(' ');
        }
    }
    out
}

fn operand(math: &Math) -> String {
    match math {
        Math::Row(_) | Math::Fraction { .. } | Math::Table { .. } | Math::Spatial(_) | Math::Radical { .. } => {
            format!("({})", of_math(math))
        }
        _ => match of_math(math) {
            text if text.contains(['_', '^']) && !matches!(math, Math::Fenced { .. }) => format!("({text})"),
            text => text,
        },
    }
}

fn scripts(below: &Option<Box<Math>>, above: &Option<Box<Math>>) -> String {
    let script = |sign: char, small: (&str, &str), math: &Math| {
        let in_small: Option<String> = of_math(math).chars().map(|character| translated(character, small)).collect();
        in_small.unwrap_or_else(|| match math {
            Math::Scripts { .. } => format!("{sign}({})", of_math(math)),
            _ => format!("{sign}{}", operand(math)),
        })
    };
    let below = below.as_deref().map(|below| script('_', LOWERED, below));
    below.into_iter().chain(above.as_deref().map(|above| script('^', RAISED, above))).collect()
}

fn translated(character: char, (from, to): (&str, &str)) -> Option<char> {
    from.chars().zip(to.chars()).find(|(plain, _)| *plain == character).map(|(_, other)| other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grouping_survives_on_one_line() {
        let document = mathlift_document::sample::document();
        let lines: Vec<String> = document.all_formulas().iter().map(|formula| of_math(&formula.math)).collect();
        for expected in ["S_n∈ℕ", "∑_(k=1)ⁿ k²=(n(n+1)(2n+1))/6", "√(a²+0.25)≤√(3&α)", "(n¦2)+[unread]"]
        {
            assert!(lines.iter().any(|line| line == expected), "{expected} is not in {lines:#?}");
        }
    }
}
