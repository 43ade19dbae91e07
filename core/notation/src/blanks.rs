//! The characters that people type in a formula to leave a place for an answer.

use mathlift_document::{BlankShape, Math};
use mathlift_symbols::Role;

pub const SQUARES: &str = "□◻☐⬜▢";
/// Fewer are an ellipsis.
const FEWEST_DOTS: usize = 5;

/// A square that is all of a formula ends a proof, and stays.
pub fn find_blanks(math: &mut Math) {
    math.change(&mut |part| match part {
        Math::Row(items) => *part = Math::row(in_row(std::mem::take(items))),
        Math::Text(text) if text.trim().len() > 1 && text.trim().chars().all(|line| line == '_') => {
            *part = Math::Blank(BlankShape::Line)
        }
        Math::Fraction { above, below, line: Some(_) } if is_omitted(above, below) => {
            **above = Math::Blank(BlankShape::Box)
        }
        Math::Fraction { above, below, line: Some(_) } if is_omitted(below, above) => {
            **below = Math::Blank(BlankShape::Box)
        }
        Math::Scripts { base, below: None, above: Some(power) }
            if matches!(**base, Math::Number(_)) && power.items().is_empty() =>
        {
            **power = Math::Blank(BlankShape::Box)
        }
        _ => {
            let is_script = matches!(part, Math::Scripts { .. });
            let squares = part.children_mut().into_iter().skip(usize::from(is_script)).filter(|child| is_square(child));
            squares.for_each(|square| *square = Math::Blank(BlankShape::Box));
        }
    });
}

/// Whether one term of a fraction is left for the pupil. A rule of logic may have nothing over its line too.
fn is_omitted(term: &Math, other: &Math) -> bool {
    term.items().iter().all(|item| *item == Math::Space)
        && other.any(&|part| matches!(part, Math::Number(_)))
        && !other.any(&|part| has_role(Some(part), &[Role::Relation]))
}

fn is_square(item: &Math) -> bool {
    matches!(item, Math::Operator(sign) if SQUARES.contains(*sign))
}

fn has_role(item: Option<&Math>, roles: &[Role]) -> bool {
    matches!(item, Some(Math::Operator(sign)) if roles.contains(&Role::of(*sign)))
}

/// The scripts of a line's last stroke are those of the whole line.
fn with_scripted_lines(items: Vec<Math>) -> Vec<Math> {
    let (line, mut done) = (Math::Operator('_'), Vec::with_capacity(items.len()));
    for mut item in items {
        if let Math::Scripts { base, .. } = &mut item
            && **base == line
            && done.last() == Some(&line)
        {
            while done.pop_if(|last| *last == line).is_some() {}
            **base = Math::Blank(BlankShape::Line);
        }
        done.push(item);
    }
    done
}

fn in_row(items: Vec<Math>) -> Vec<Math> {
    let dots = |item: &Math| match item {
        Math::Operator('.') => 1,
        Math::Operator('…' | '⋯') => 3,
        _ => 0,
    };
    let (line, signs) = (Math::Operator('_'), [Role::Binary, Role::Relation]);
    let items = with_scripted_lines(items);
    let mut blanks = Vec::new();
    let mut start: usize = 0;
    for run in items.chunk_by(|one, next| (*one == line && *next == line) || (dots(one) > 0 && dots(next) > 0)) {
        let (before, after) = (start.checked_sub(1).map(|at| &items[at]), items.get(start + run.len()));
        // Between the terms of a sum, any number of dots says "and so on".
        let is_side = has_role(before, &[Role::Relation]) || (before.is_none() && has_role(after, &signs));
        let is_number = |item: Option<&Math>| matches!(item, Some(Math::Number(_) | Math::Fraction { .. }));
        // Before a letter it is an operator, or names a quadrilateral.
        let is_operand = has_role(after, &signs)
            || (has_role(before, &signs) && !matches!(after, Some(Math::Identifier(..) | Math::Fenced { .. })))
            || (is_number(before) && is_number(after))
            || (has_role(after, &[Role::Punctuation]) && (before.is_none() || has_role(before, &[Role::Punctuation])))
            || (after.is_none() && matches!(before, Some(Math::Operator(','))));
        match run {
            [square] if is_square(square) && is_operand => blanks.push((start, 1, BlankShape::Box)),
            [first, _, ..] if *first == line => blanks.push((start, run.len(), BlankShape::Line)),
            _ if is_side && run.iter().map(dots).sum::<usize>() >= FEWEST_DOTS => {
                blanks.push((start, run.len(), BlankShape::Line))
            }
            _ => {}
        }
        start += run.len();
    }
    let (mut blanks, mut done, mut covered) = (blanks.into_iter().peekable(), Vec::with_capacity(items.len()), 0);
    for (at, item) in items.into_iter().enumerate() {
        match blanks.next_if(|(start, ..)| *start == at) {
            Some((_, length, shape)) => {
                done.push(Math::Blank(shape));
                covered = at + length;
            }
            None if at >= covered => done.push(item),
            None => {}
        }
    }
    done
}
