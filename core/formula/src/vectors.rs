//! Tells a column vector of two entries from a binomial coefficient, which is printed alike.

use mathlift_document::{Alignment, Math};

/// A row that names a vector, or has a negative entry in such brackets, holds vectors.
pub fn settle(row: &mut [Math]) {
    let has_negative_entry = |item: &Math| {
        let is_negative = |entry: &Math| matches!(entry.items(), [Math::Operator('−'), Math::Number(_)]);
        entries(item).is_some_and(|[_, below]| is_negative(below))
    };
    if !row.iter().any(|item| entries(item).is_some())
        || !row.iter().any(|item| names_vector(item) || has_negative_entry(item))
    {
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
    if let Math::Fraction { above, below, ruled: false } = &**body { Some([above, below]) } else { None }
}

fn names_vector(item: &Math) -> bool {
    match item {
        Math::Identifier(letter, face) => face.is_bold() && letter.starts_with(char::is_lowercase),
        Math::Accent { mark, .. } => "→_".contains(*mark),
        Math::Fenced { open: Some('('), body, .. } => {
            matches!(**body, Math::Table { alignment: Alignment::Centre, .. })
        }
        _ => false,
    }
}
