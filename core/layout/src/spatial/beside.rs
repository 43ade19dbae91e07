//! Work that stands beside other work.

use mathlift_document::Math;
use mathlift_formula::{Body, Item, extent};
use mathlift_symbols::{Rect, Role};

/// The least blank between the two, in ems.
const GUTTER: f32 = 0.9;
/// The rows beside a matrix are no more than so many away from its own.
const FARTHEST: usize = 6;

/// A matrix beside several equations is read before them all or after them all.
pub fn part_from_matrices(rows: &mut Vec<Vec<Item>>, em: f32) {
    let mut at = 0;
    while at < rows.len() {
        let is_tall = |item: &&Item| item.character().is_none() && item.rect.height() > 1.9 * em;
        let Some(matrix) =
            rows[at].iter().filter(is_tall).map(|item| item.rect).max_by(|a, b| a.height().total_cmp(&b.height()))
        else {
            at += 1;
            continue;
        };
        let is_level =
            |row: &&Vec<Item>| (matrix.top..matrix.bottom + 0.3 * em).contains(&(row[0].baseline - 0.3 * em));
        let first = at - rows[..at].iter().rev().take(FARTHEST).take_while(is_level).count();
        let end = at + 1 + rows[at + 1..].iter().take(FARTHEST).take_while(is_level).count();
        let others = || (first..end).filter(|&other| other != at).map(|other| &rows[other]);
        let has_relation = |row: &&Vec<Item>| row.iter().any(|item| item.role() == Some(Role::Relation));
        let system = Rect::around(others().map(extent)).filter(|system| system.overlap_x(matrix) < -GUTTER * em);
        let Some(system) = system.filter(|_| others().filter(has_relation).count() > 1) else {
            at += 1;
            continue;
        };
        let own: Vec<Item> = rows[at]
            .extract_if(.., |item| {
                item.rect.overlap_x(system) < -0.5 * GUTTER * em
                    && (item.rect.left < system.left) == (matrix.left < system.left)
            })
            .collect();
        rows.insert(if matrix.left < system.left { first } else { end }, own);
        rows.retain(|row| !row.is_empty());
        at = end + 1;
    }
}

/// The stretches of a display's row. Sums in columns that stand in one row are each a formula.
pub fn side_by_side(row: &[Item]) -> impl Iterator<Item = &[Item]> {
    let is_work = |item: &Item| matches!(item.body, Body::Built(Math::Spatial(_)));
    row.chunk_by(move |left, right| !(is_work(left) && is_work(right)))
}
