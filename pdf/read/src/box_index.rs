//! Finds the boxes near a place without looking at all of them.

use mathlift_symbols::Rect;
use static_aabb2d_index::{Control, StaticAABB2DIndex, StaticAABB2DIndexBuilder};

/// A search gives no more boxes than this, so that a heap of marks costs no more than a row of them.
const MOST_FOUND: usize = 2000;

pub struct BoxIndex(StaticAABB2DIndex<f32>);

impl BoxIndex {
    pub fn of(boxes: impl ExactSizeIterator<Item = Rect>) -> BoxIndex {
        let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
        for rect in boxes {
            builder.add(rect.left, rect.top, rect.right, rect.bottom);
        }
        BoxIndex(builder.build().expect("it has as many boxes as it was told"))
    }

    /// The numbers of the boxes that meet `area`, in rising order.
    pub fn meeting(&self, area: Rect) -> Vec<usize> {
        let mut found = Vec::new();
        self.0.visit_query(area.left, area.top, area.right, area.bottom, &mut |number| {
            found.push(number);
            if found.len() < MOST_FOUND { Control::Continue } else { Control::Break(()) }
        });
        found.sort_unstable();
        found
    }
}

/// Divides boxes into groups, by their numbers. Two are in one group if they lie within `slack` of each other and
/// `are_linked` agrees.
pub fn groups(boxes: &[Rect], slack: f32, are_linked: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let (index, mut is_taken, mut groups) = (BoxIndex::of(boxes.iter().copied()), vec![false; boxes.len()], Vec::new());
    for first in 0..boxes.len() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let (mut group, mut next) = (vec![first], 0);
        while let Some(&member) = group.get(next) {
            for other in index.meeting(boxes[member].grown(slack, slack)) {
                if !is_taken[other] && are_linked(member, other) {
                    is_taken[other] = true;
                    group.push(other);
                }
            }
            next += 1;
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}

/// One box for each set of boxes that lie within `slack` of one another.
pub fn joined(boxes: &[Rect], slack: f32) -> Vec<Rect> {
    let around = |group: Vec<usize>| Rect::around(group.into_iter().map(|member| boxes[member]));
    groups(boxes, slack, |_, _| true).into_iter().filter_map(around).collect()
}
