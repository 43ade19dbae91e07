//! A tab or a run of spaces amid mathematics, which parts two exercises or leaves room for an answer.
//! `import::Text` gives one as two spaces.

use mathlift_document::{Blank, BlankShape, Block, BlockKind, Document, Inline, Math, Style, plain_text};

const RELATIONS: [char; 6] = ['=', '<', '>', '≤', '≥', '≠'];
const OPERATIONS: [char; 6] = ['+', '-', '−', '–', '×', '÷'];

pub fn settle(document: &mut Document) {
    part_exercises(&mut document.blocks);
    document.change_blocks(&mut |block| block.own_content_mut().into_iter().for_each(fill));
}

fn is_wide(one: &Inline, next: &Inline) -> bool {
    matches!((one, next), (Inline::Space, Inline::Space))
}

fn has_wide(content: &[Inline]) -> bool {
    content.array_windows().any(|[one, next]| is_wide(one, next))
}

/// What stands between the wide spaces, each with its text.
fn stretches(content: &[Inline]) -> Vec<(&[Inline], String)> {
    let stretches = content.chunk_by(|one, next| !is_wide(one, next));
    let bare = stretches.map(|own| own.strip_prefix(&[Inline::Space]).unwrap_or(own));
    bare.map(|own| (own.strip_suffix(&[Inline::Space]).unwrap_or(own), plain_text(own).trim().to_string())).collect()
}

fn part_exercises(blocks: &mut Vec<Block>) {
    for mut block in std::mem::take(blocks) {
        block.kind.children_mut().into_iter().for_each(part_exercises);
        let mut later = Vec::new();
        if let BlockKind::Paragraph { content, .. } = &mut block.kind
            && has_wide(content)
        {
            let all = stretches(content);
            let joined = |run: &[(&[Inline], String)]| {
                run.iter().map(|(own, _)| own.to_vec()).collect::<Vec<_>>().join(&[Inline::Space, Inline::Space][..])
            };
            later = all.chunk_by(|(_, left), (_, right)| !are_apart(left, right)).map(joined).collect();
            *content = later.remove(0);
        }
        blocks.push(block);
        blocks.extend(later.into_iter().map(|content| BlockKind::Paragraph { continues: false, content }.into()));
    }
}

/// Its first sign touches what follows, as in "-3x".
fn is_signed(text: &str) -> bool {
    text.strip_prefix(['-', '−', '–']).is_some_and(|rest| rest.starts_with(|next: char| !next.is_whitespace()))
}

fn are_apart(left: &str, right: &str) -> bool {
    let is_sign = |sign: char| RELATIONS.contains(&sign) || OPERATIONS.contains(&sign) || sign == ',';
    let has_word = right.split(|sign: char| !sign.is_lowercase()).any(|letters| letters.chars().count() > 2);
    let is_condition = right.starts_with('(') && right.find(')') == Some(right.len() - 1);
    if left.ends_with(';') || has_word || is_condition || (right.starts_with(is_sign) && !is_signed(right)) {
        return false;
    }
    match left.ends_with(is_sign) {
        // A tab may also line up the right side of one equation.
        true => left.ends_with('=') && right.ends_with('=') && left.contains(OPERATIONS),
        false => right.contains(RELATIONS) && left.contains(RELATIONS),
    }
}

/// Whether an operand is wanting, and the signs are not merely listed.
fn is_wanting(left: &str, right: &str) -> bool {
    let is_open = left.strip_suffix(OPERATIONS).is_some_and(|rest| {
        rest.ends_with(|last: char| last == ' ' || last.is_ascii_digit()) && rest.contains(char::is_numeric)
    });
    let goes_on =
        right.strip_prefix(RELATIONS).or(right.strip_prefix(['+', '×', '÷'])).is_some_and(|rest| !rest.is_empty());
    (is_open && goes_on) || (left.ends_with(',') && right.starts_with(','))
}

/// Puts in the blanks. Only between two numbers does a space stay wide, so that they make no one numeral.
fn fill(content: &mut Vec<Inline>) {
    if !has_wide(content) {
        return;
    }
    let (mut done, mut before) = (Vec::with_capacity(content.len()), "");
    let all = stretches(content);
    for (own, text) in &all {
        if is_wanting(before, text) {
            done.extend([Inline::Space, Inline::Blank(Blank { shape: BlankShape::Line, place: None })]);
        } else if before.ends_with(char::is_numeric) && text.starts_with(char::is_numeric) {
            done.push(Inline::Space);
        }
        done.extend((!done.is_empty() && !text.starts_with(',')).then_some(Inline::Space));
        done.extend_from_slice(own);
        before = text;
    }
    *content = done;
}

/// Leaves single spaces. Three digits after a wide one become a formula, which braille takes for no numeral's group.
pub fn narrow(document: &mut Document) {
    let narrow = |content: &mut Vec<Inline>| {
        for at in 2..content.len() {
            if let [Inline::Space, Inline::Space, Inline::Word(word)] = &content[at - 2..=at]
                && mathlift_numerals::is_group(&word.text)
                && word.style == Style::default()
            {
                content[at] = Inline::Formula(Math::Number(word.text.clone()).into());
            }
        }
        content.dedup_by(|next, last| is_wide(last, next));
    };
    document.change_blocks(&mut |block| block.own_content_mut().into_iter().for_each(narrow));
}
