//! A tab or a run of spaces amid mathematics, which parts two exercises or leaves room for an answer.
//! `import::Text` gives one as two spaces.

use mathlift_document::{Blank, BlankShape, Block, BlockKind, Document, Inline, plain_text};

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
    let is_in_sentence = left.ends_with(';') || right.chars().take_while(|letter| letter.is_lowercase()).count() > 2;
    if is_in_sentence || (right.starts_with(is_sign) && !is_signed(right)) {
        return false;
    }
    match left.ends_with(is_sign) {
        // A tab may also line up the right side of one equation.
        true => left.ends_with('=') && right.ends_with('=') && left.len() > 1 && left.contains(OPERATIONS),
        false => right.contains(RELATIONS) && left.contains(RELATIONS) || is_signed(right) && left.contains(OPERATIONS),
    }
}

/// Leaves single spaces, and a blank where an operand is wanting.
fn fill(content: &mut Vec<Inline>) {
    if !has_wide(content) {
        return;
    }
    let (mut done, mut before) = (Vec::with_capacity(content.len()), "");
    let all = stretches(content);
    for (own, text) in &all {
        let is_wanting = (before.ends_with(OPERATIONS) && before.len() > 1 && text.starts_with(RELATIONS))
            || (before.ends_with(',') && text.starts_with(','))
            || (before.ends_with(OPERATIONS) && text.starts_with(['+', '×', '÷']));
        if is_wanting {
            done.extend([Inline::Space, Inline::Blank(Blank { shape: BlankShape::Line, place: None })]);
        }
        done.extend((!done.is_empty() && !text.starts_with(',')).then_some(Inline::Space));
        done.extend_from_slice(own);
        before = text;
    }
    *content = done;
}
