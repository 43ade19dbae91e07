//! Fractions that are typed on two lines: underlined numerators, and the denominators in the next paragraph.

use std::ops::Range;

use mathlift_document::{Block, BlockKind, Doubt, Formula, Inline, Math, Reading, plain_text};
use mathlift_labels::Marker;

use super::atoms::{Class, atoms};
use super::tree;

/// In per cent. Nothing but the order of the lines says what stands under what.
const STACKED: u8 = 70;
/// In inlines, of a line of denominators.
const LONGEST_LINE: usize = 24;

pub fn join(blocks: &mut Vec<Block>) {
    for mut block in std::mem::take(blocks) {
        block.kind.children_mut().into_iter().for_each(join);
        // In a column sum, the line is under the last of several numbers.
        let is_in_column = matches!(&blocks[..], [.., above, _] if is_bare_number(&above.kind));
        let is_joined = match (blocks.last_mut().map(|last| &mut last.kind), &block.kind) {
            (Some(BlockKind::Paragraph { content: upper, .. }), BlockKind::Paragraph { content: lower, .. }) => {
                block.id.is_none() && !is_in_column && lower.len() <= LONGEST_LINE && stack(upper, lower).is_some()
            }
            _ => false,
        };
        blocks.extend((!is_joined).then_some(block));
    }
}

fn is_bare_number(kind: &BlockKind) -> bool {
    let is_number = |inline: &Inline| matches!(inline, Inline::Word(word) if word.text.parse::<f64>().is_ok());
    matches!(kind, BlockKind::Paragraph { content, .. } if content.len() <= 3 && content.last().is_some_and(is_number))
}

fn is_underlined(inline: &Inline) -> bool {
    matches!(inline, Inline::Word(word) if word.style.underlined)
}

/// The underlined stretches, with the spaces inside them.
fn numerators(line: &[Inline]) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for at in (0..line.len()).filter(|&at| is_underlined(&line[at])) {
        match found.last_mut() {
            Some(last) if matches!(line[last.end..at], [] | [Inline::Space]) => last.end = at + 1,
            _ => found.push(at..at + 1),
        }
    }
    found
}

/// An expression with no relation in it and no sign at its ends.
fn term(content: &[Inline]) -> Option<Math> {
    let atoms = atoms(content.to_vec());
    let is_open = |class: Class| matches!(class, Class::Sign(_) | Class::Space);
    let is_other = |class: Class| {
        matches!(class, Class::Prose | Class::Comma | Class::Blank | Class::Sign(mathlift_symbols::Role::Relation))
    };
    let is_whole = !is_open(atoms.first()?.class) && !is_open(atoms.last()?.class);
    let is_list = atoms
        .array_windows()
        .any(|[one, space, next]| space.class == Class::Space && !is_open(one.class) && !is_open(next.class));
    let text: String = atoms.iter().map(|atom| &*atom.text).collect();
    let is_label = Marker::counted(&text).is_some_and(|marker| !marker.is_bare())
        || text.strip_prefix('Q').is_some_and(|number| number.parse::<u8>().is_ok());
    (is_whole && !is_label && !is_list && !atoms.iter().any(|atom| is_other(atom.class))).then(|| tree::formula(&atoms))
}

fn stack(upper: &mut Vec<Inline>, lower: &[Inline]) -> Option<()> {
    let ranges = Some(numerators(upper)).filter(|ranges| !ranges.is_empty() && !lower.iter().any(is_underlined))?;
    // The last line of a column sum starts with its sign, and a marked digit touches others.
    let is_summand = matches!(&upper[..], [Inline::Word(sign), ..] if sign.text.starts_with(['+', '-', '−', '×', 'x']))
        && ranges.len() == 1
        && (1..=2).contains(&ranges[0].start);
    let is_digit =
        |at: usize| matches!(upper.get(at), Some(Inline::Word(word)) if word.text.contains(char::is_numeric));
    // An underlined answer, with the next exercise under it.
    let is_answer = matches!(&ranges[..], [only] if only.end == upper.len() && only.start > 0)
        && lower.contains(&Inline::Space)
        && !plain_text(lower).contains(char::is_alphabetic);
    if is_summand
        || is_answer
        || ranges.iter().any(|range| is_digit(range.start.wrapping_sub(1)) || is_digit(range.end))
    {
        return None;
    }
    let denominators: Vec<Math> = match ranges.len() {
        1 => vec![term(lower)?],
        _ => lower.split(|inline| *inline == Inline::Space).map(term).collect::<Option<_>>()?,
    };
    let above: Vec<Math> = ranges.iter().map(|range| term(&upper[range.clone()])).collect::<Option<_>>()?;
    (above.len() == denominators.len()).then(|| {
        for ((range, above), below) in ranges.into_iter().zip(above).zip(denominators).rev() {
            let doubt = Some(Doubt { certainty: STACKED, ..Doubt::default() }.into());
            let reading = Reading { doubt, ..Reading::default() };
            upper.splice(range, [Inline::Formula(Formula { math: Math::fraction(above, below), reading })]);
        }
    })
}
