//! Tells a column vector of two entries from a binomial coefficient, which is printed alike.

use mathlift_document::{Alignment, Math};

/// They are vectors if one of them is given a vector's name, follows a matrix, or has a negative lower entry.
pub fn settle(row: &mut [Math]) {
    let is_vector = |at: usize| {
        let Some([_, below]) = entries(&row[at]) else { return false };
        matches!(below.items(), [Math::Operator('−'), Math::Number(_)])
            || matches!(&row[..at], [.., name, Math::Operator('=')] if names_vector(name))
            || matches!(&row[..at], [.., Math::Fenced { body, .. }] if matches!(**body, Math::Table { .. }))
    };
    if !(0..row.len()).any(is_vector) {
        return;
    }
    for item in row {
        if let Some(entries) = entries(item) {
            let rows = entries.map(|entry| vec![entry.clone()]).into();
            *item = Math::fenced('(', Math::Table { rows, alignment: Alignment::Centre }, ')');
        }
    }
}

fn entries(item: &Math) -> Option<[&Math; 2]> {
    let Math::Fenced { open: Some('('), body, .. } = item else { return None };
    if let Math::Fraction { above, below, line: None } = &**body { Some([above, below]) } else { None }
}

fn names_vector(item: &Math) -> bool {
    match item {
        Math::Identifier(letter, face) => face.is_bold() && letter.starts_with(char::is_lowercase),
        Math::Accent { mark, .. } => "→_".contains(*mark),
        _ => false,
    }
}
