//! A PDF's tags as a second witness. They tip the model's close calls, and cannot overrule what the page plainly shows.

use mathlift_symbols::Rect;

use crate::kind::Kind;
use crate::survey::Survey;

/// What a tag adds to the logit of two nodes in its block being of one region.
const VOTE: f32 = 2.5;
/// Each node is tried against each tag, so more than this are not heard.
const MOST_TAGS: usize = 1000;

/// A block of the page's structure tree.
pub struct Tag {
    rect: Rect,
    /// The kinds that it speaks for, and by what factor it raises their odds.
    kinds: &'static [Kind],
    factor: f32,
}

impl Tag {
    /// `role` is a standard structure type, such as `P` or `Figure`.
    pub fn new(role: &str, rect: Rect) -> Tag {
        let (kinds, factor): (&[Kind], f32) = match role {
            "Table" => (&[Kind::Table], 20.0),
            // Logos and pictures of formulas are tagged so too.
            "Figure" => (&[Kind::Figure], 3.0),
            _ => (&[Kind::Body, Kind::Aside], 3.0),
        };
        Tag { rect, kinds, factor }
    }
}

/// For each node, the number of the one tag that holds it. Where blocks overlap, they say nothing.
pub fn holders(survey: &Survey, tags: &[Tag]) -> Vec<Option<usize>> {
    let tags = if tags.len() <= MOST_TAGS { tags } else { &[] };
    let holder = |rect: Rect| {
        let holds = |tag: &Tag| {
            tag.rect.grown(survey.em, survey.em).shared_area(rect) > 0.9 * rect.area() && tag.rect.holds_centre_of(rect)
        };
        tags.iter().position(holds).filter(|&first| tags.iter().rposition(holds) == Some(first))
    };
    survey.nodes.iter().map(|node| holder(node.rect)).collect()
}

pub fn weigh(survey: &mut Survey, tags: &[Tag], holders: &[Option<usize>]) {
    for (chances, tag) in
        survey.kinds.iter_mut().zip(holders).filter_map(|(chances, holder)| Some((chances, &tags[(*holder)?])))
    {
        tag.kinds.iter().for_each(|&kind| chances.0[kind as usize] *= tag.factor);
        let total: f32 = chances.0.iter().sum();
        chances.0 = chances.0.map(|chance| chance / total);
    }
    for tie in survey
        .ties
        .iter_mut()
        .filter(|tie| holders[tie.ends[0]].is_some() && holders[tie.ends[0]] == holders[tie.ends[1]])
    {
        tie.region += VOTE;
        tie.figure += VOTE;
    }
}

/// The order that the tags give to regions, of which each has a box and the numbers of its first and last tag. It holds
/// if no two are interleaved, and none comes before one that stands over it or wholly to its left at its own height.
pub fn order(regions: &[(Rect, usize, usize)]) -> Option<Vec<usize>> {
    let mut order: Vec<usize> = (0..regions.len()).collect();
    order.sort_by_key(|&at| regions[at].1);
    let precedes = |a: Rect, b: Rect| {
        let is_over = a.bottom < b.top && a.overlap_x(b) > 0.0;
        is_over || (a.right < b.left && a.overlap_y(b) > 0.8 * a.height().max(b.height()))
    };
    let is_in_turn = order.windows(2).all(|pair| regions[pair[0]].2 <= regions[pair[1]].1);
    let agrees = |(turn, &at): (usize, &usize)| {
        order[turn + 1..].iter().all(|&later| !precedes(regions[later].0, regions[at].0))
    };
    (is_in_turn && order.iter().enumerate().all(agrees)).then_some(order)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELLS: [[f32; 4]; 4] =
        [[0.0, 0.0, 9.0, 9.0], [11.0, 0.0, 20.0, 9.0], [0.0, 11.0, 9.0, 20.0], [11.0, 11.0, 20.0, 20.0]];

    fn order_by(tags: [usize; 4]) -> Option<Vec<usize>> {
        let region =
            |([left, top, right, bottom], tag): ([f32; 4], usize)| (Rect::new(left, top, right, bottom), tag, tag);
        order(&CELLS.into_iter().zip(tags).map(region).collect::<Vec<_>>())
    }

    #[test]
    fn tags_choose_between_across_and_down() {
        assert_eq!(order_by([0, 1, 2, 3]), Some(vec![0, 1, 2, 3]));
        assert_eq!(order_by([0, 2, 1, 3]), Some(vec![0, 2, 1, 3]));
    }

    #[test]
    fn tags_that_run_up_the_page_are_not_believed() {
        assert_eq!(order_by([2, 3, 0, 1]), None);
    }
}
