//! Where among the atoms of a text its formulas start and end.

use std::ops::Range;

use mathlift_labels::Marker;
use mathlift_symbols::Role;

use super::atoms::{Atom, Class, is_among, is_unit, may_be_unit};

/// In atoms: a bracket, a label and a bracket.
const LABEL: usize = 3;

/// The stretches that may be expressions.
pub fn stretches(atoms: &[Atom]) -> Vec<Range<usize>> {
    let (is_paired, is_inside) = pairs(atoms);
    let mut is_part: Vec<bool> = (0..atoms.len())
        .map(|at| match atoms[at].class {
            Class::Prose => false,
            Class::Open | Class::Close => is_paired[at],
            Class::Comma | Class::Space => is_inside[at],
            _ => true,
        })
        .collect();
    // "(a) (x + 1)(x + 2)" starts with a label.
    for at in 0..atoms.len().saturating_sub(LABEL) {
        let is_label =
            |label: &[Atom]| Marker::counted(&label.iter().map(|atom| &*atom.text).collect::<String>()).is_some();
        let is_free = at == 0
            || (at > 1 && atoms[at - 1].class == Class::Space && !matches!(atoms[at - 2].class, Class::Sign(_)));
        let leads_on =
            |next: &[Atom]| matches!(next, [Atom { class: Class::Sign(_), .. }, Atom { class: Class::Space, .. }, ..]);
        if atoms[at].class == Class::Open
            && is_free
            && atoms[at + LABEL].class == Class::Space
            && !leads_on(&atoms[at + LABEL + 1..])
            && is_label(&atoms[at..at + LABEL])
        {
            is_part[at..at + LABEL].fill(false);
        }
    }
    for at in 1..atoms.len().saturating_sub(1) {
        is_part[at] |= atoms[at].class == Class::Space && is_part[at - 1] && is_part[at + 1] && is_bridged(atoms, at);
    }
    let mut start = 0;
    let range = |run: &[bool]| {
        start += run.len();
        run[0].then(|| trimmed(atoms, start - run.len()..start))
    };
    is_part.chunk_by(|one, next| one == next).filter_map(range).filter(|range| !range.is_empty()).collect()
}

/// For each atom, whether it is a bracket with a partner, and whether it stands between two.
fn pairs(atoms: &[Atom]) -> (Vec<bool>, Vec<bool>) {
    let (mut is_paired, mut open) = (vec![false; atoms.len()], Vec::new());
    for (at, atom) in atoms.iter().enumerate() {
        match atom.class {
            Class::Prose => open.clear(),
            Class::Open => open.push(at),
            Class::Close => open.pop().into_iter().for_each(|start| (is_paired[start], is_paired[at]) = (true, true)),
            _ => {}
        }
    }
    let mut depth = 0;
    let is_inside = |(atom, is_paired): (&Atom, &bool)| {
        depth += i32::from(*is_paired) * if atom.class == Class::Open { 1 } else { -1 };
        depth > 0
    };
    let is_inside = atoms.iter().zip(&is_paired).map(is_inside).collect();
    (is_paired, is_inside)
}

/// Whether an expression goes on over the blank at `at`.
fn is_bridged(atoms: &[Atom], at: usize) -> bool {
    let (before, after) = (&atoms[at - 1], &atoms[at + 1]);
    let has_power = atoms.get(at + 2).is_some_and(|next| matches!(next.class, Class::Script(_)));
    let is_measure = is_unit(&after.text) || after.text == "m";
    let is_rate = atoms.get(at + 2).is_some_and(|next| next.text == "/");
    match (before.class, after.class) {
        (Class::Sign(_) | Class::Function, _) | (_, Class::Sign(_)) | (Class::Close, Class::Open) => true,
        // A mixed number, or a numeral in groups.
        (Class::Number, Class::Number) => {
            let is_group = before.text.len() <= 3 && after.text.split('.').next().map(str::len) == Some(3);
            (is_group && after.text.starts_with('0')) || ((is_rate || is_group) && !may_be_label(atoms, at - 1))
        }
        (Class::Number, Class::Letters) => {
            let is_equals = |at: usize| atoms.get(at).is_some_and(|atom| atom.text == "=");
            // Before an equals sign it may be a question's number and a variable, unless an amount follows too.
            let is_converted = is_equals(at + 3)
                && atoms.get(at + 5).is_some_and(|other| other.class == Class::Number)
                && atoms.get(at + 7).is_some_and(|unit| may_be_unit(&unit.text));
            let is_equated = is_converted || is_equals(at.wrapping_sub(3));
            let is_remainder =
                is_among(&after.text, "r R") && atoms[at + 2..].iter().take(2).any(|next| next.class == Class::Number);
            let is_term = atoms.get(at.wrapping_sub(3)).is_some_and(|sign| matches!(sign.class, Class::Sign(_)))
                && after.text.len() == 1
                && !is_among(&after.text, "a A I")
                && !is_equals(at + 3)
                && !is_remainder;
            is_term || (is_measure && (has_power || is_rate)) || (is_equated && may_be_unit(&after.text))
        }
        (Class::Number | Class::Letters | Class::Script(_), Class::Function) => true,
        (Class::Script(_), _) => at > 1 && atoms[at - 2].class == Class::Function,
        _ => false,
    }
}

/// Whether a number may be that of a question, as in "2 3/4 + 1/4" and "Question 2 3/4 + 1/4".
fn may_be_label(atoms: &[Atom], at: usize) -> bool {
    const NAMES: &str = "q qu question exercise problem task part example no";
    const REACH: usize = 16;
    match atoms[..at].iter().rfind(|atom| atom.class != Class::Space) {
        Some(before) => is_among(&before.text.to_lowercase(), NAMES),
        None => {
            // Unless a later numeral has a space in it too.
            let is_spaced = |start: usize| match &atoms[start..] {
                [whole, Atom { class: Class::Space, .. }, part, rest @ ..] => {
                    [whole.class, part.class] == [Class::Number; 2]
                        && (mathlift_numerals::is_group(&part.text)
                            || rest.first().is_some_and(|slash| slash.text == "/"))
                }
                _ => false,
            };
            !(at + 1..atoms.len()).take(REACH).any(is_spaced)
        }
    }
}

/// Whether a stretch is cut from an expression that words begin, or is the key to a scale, such as "3 = a lot".
pub fn is_part_of_words(atoms: &[Atom], range: Range<usize>) -> bool {
    let (before, own, after) = (&atoms[..range.start], &atoms[range.clone()], &atoms[range.end..]);
    let is_begun = match before {
        [.., Atom { class: Class::Number | Class::Ordinary, .. }, _, word, Atom { class: Class::Space, .. }]
            if is_among(&word.text, "of mod div plus minus times over") && own[0].class == Class::Number =>
        {
            true
        }
        [.., Atom { class: Class::Number, .. }, colon] if colon.text == ":" => true,
        [.., name, Atom { class: Class::Space, .. }] => is_among(&name.text, "pi sqrt theta alpha beta"),
        [.., touching] => touching.text.ends_with(|last: char| last.is_alphanumeric() || last == '_'),
        [] => false,
    };
    let goes_on =
        matches!(after, [Atom { class: Class::Space, .. }, word, ..] if word.text.starts_with(char::is_lowercase));
    let is_key = match own.iter().filter(|atom| atom.class != Class::Space).collect::<Vec<_>>()[..] {
        [number, _, word] => number.class == Class::Number && is_among(&word.text, "a A I") && goes_on,
        // "A = 90-100" is a range.
        [grade, _, low, dash, high] if grade.text.starts_with(char::is_uppercase) => {
            let [low, high] = [low, high].map(|end| end.text.parse::<u32>().ok());
            own.len() == 7 && ["-", "–"].contains(&dash.text.as_str()) && low.is_some() && low < high
        }
        _ => false,
    };
    is_begun || is_key
}

/// Without the signs at its ends that join it to words.
fn trimmed(atoms: &[Atom], mut range: Range<usize>) -> Range<usize> {
    let is_space = |at: usize| atoms.get(at).is_none_or(|atom| atom.class == Class::Space);
    while !range.is_empty() {
        let (first, last) = (&atoms[range.start], &atoms[range.end - 1]);
        let is_apart = range.start == 0
            || is_space(range.start - 1)
            || !atoms[range.start - 1].text.ends_with(char::is_alphanumeric);
        let is_unary =
            ["-", "−", "–", "+", "±"].contains(&first.text.as_str()) && !is_space(range.start + 1) && is_apart;
        match (first.class, last.class) {
            (Class::Space | Class::Comma, _) => range.start += 1,
            (Class::Sign(Role::Binary), _) if !is_unary => range.start += 1,
            (Class::Sign(Role::Relation), _) if range.start > 0 => range.start += 1,
            (_, Class::Sign(Role::Relation)) if last.text == "=" && range.end == atoms.len() => break,
            (_, Class::Space | Class::Comma | Class::Sign(_) | Class::Function) => range.end -= 1,
            _ => break,
        }
    }
    range
}

/// Whether it is mathematics even with nothing raised. Dates, ranges and hyphens are not.
pub fn is_algebra(atoms: &[Atom]) -> bool {
    let marks: Vec<&Atom> = atoms.iter().filter(|atom| atom.class != Class::Space).collect();
    let is_variable =
        |atom: &Atom| atom.class == Class::Letters && (atom.text.chars().count() == 1 || atom.style.italic);
    let is_operand =
        |atom: &&&Atom| matches!(atom.class, Class::Number | Class::Letters | Class::Blank | Class::Ordinary);
    let has_term = marks
        .windows(2)
        .any(|pair| pair[0].class == Class::Number && is_variable(pair[1]) && "xyzθπ".contains(&pair[1].text));
    let is_spaced = |at: usize| at > 0 && atoms[at - 1].class == Class::Space;
    let has_small_letter = atoms.iter().any(|atom| atom.class == Class::Letters && !atom.text.contains(char::is_uppercase))
        // In "Part 1 - a test" it is the article.
        && !matches!(marks[..], [_, _, last] if last.text == "a" && !last.style.italic);
    let joins = |(at, atom): (usize, &Atom)| match (atom.class, atom.text.as_str()) {
        (Class::Sign(_), "-" | "–" | "/" | "*" | "·") => is_spaced(at) && has_small_letter,
        (Class::Sign(_), _) => at > 0 || atoms.len() > 3,
        (Class::Ordinary, "√" | "∛" | "∜") => true,
        _ => false,
    };
    let is_product = marks.windows(2).any(|pair| pair[0].class == Class::Close && pair[1].class == Class::Open)
        && atoms.iter().all(|atom| atom.class != Class::Letters || atoms.len() > 2 * LABEL);
    let is_applied = marks.windows(2).any(|pair| {
        pair[1].class == Class::Open && (pair[0].class == Class::Function || "fgh".contains(&pair[0].text))
    });
    // A point, such as (3, -2).
    let is_point = matches!(marks[..], [first, .., last] if first.class == Class::Open && last.class == Class::Close)
        && marks.iter().any(|atom| atom.class == Class::Comma)
        && marks.windows(3).any(|run| {
            matches!(run[0].class, Class::Open | Class::Comma)
                && "-−–".contains(&run[1].text)
                && run[2].class == Class::Number
        });
    has_term
        || is_point
        || is_applied
        || (marks.iter().filter(is_operand).count() > 1 && (is_product || atoms.iter().enumerate().any(joins)))
}
