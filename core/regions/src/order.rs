//! The order in which regions are read: bands from the top, and the columns of a band from the left.

use mathlift_symbols::Rect;

/// In ems, how far regions may reach into one another and still be one above the other, or side by side.
const SLACK_DOWN: f32 = 0.3;
const SLACK_ACROSS: f32 = 1.5;

/// The numbers of `boxes` in reading order. Those that follow one another down the page with nothing beside them are
/// one stack.
pub fn stacks(boxes: &[Rect], em: f32) -> Vec<Vec<usize>> {
    let (mut stacks, mut waiting) = (Vec::new(), vec![(0..boxes.len()).collect::<Vec<usize>>()]);
    while let Some(set) = waiting.pop() {
        let bands = cut(&set, |at| (boxes[at].top, boxes[at].bottom), SLACK_DOWN * em);
        if bands.iter().all(|band| band.len() == 1) {
            stacks.extend((!bands.is_empty()).then(|| bands.concat()));
            continue;
        }
        let mut parts: Vec<Vec<usize>> =
            bands.chunk_by(|a, b| a.len() == 1 && b.len() == 1).map(<[_]>::concat).collect();
        if parts.len() == 1 {
            parts = cut(&set, |at| (boxes[at].left, boxes[at].right), SLACK_ACROSS * em);
        }
        if parts.len() == 1 {
            parts = first_and_rest(set, boxes);
        }
        waiting.extend(parts.into_iter().rev());
    }
    stacks
}

/// Parts a set wherever a blank runs right through it.
fn cut(set: &[usize], span: impl Fn(usize) -> (f32, f32), slack: f32) -> Vec<Vec<usize>> {
    let mut sorted = set.to_vec();
    sorted.sort_by(|&a, &b| span(a).0.total_cmp(&span(b).0));
    let (mut parts, mut reach): (Vec<Vec<usize>>, f32) = (Vec::new(), f32::MIN);
    for at in sorted {
        let (start, end) = span(at);
        match parts.last_mut().filter(|_| start + slack.min((end - start) / 2.0) < reach) {
            Some(part) => part.push(at),
            None => parts.push(vec![at]),
        }
        reach = reach.max(end);
    }
    parts
}

/// Where regions interlock, the leftmost that has none over it comes first.
fn first_and_rest(mut set: Vec<usize>, boxes: &[Rect]) -> Vec<Vec<usize>> {
    set.sort_by(|&a, &b| boxes[a].left.total_cmp(&boxes[b].left));
    let is_over = |other: Rect, own: Rect| {
        other.centre_y() < own.centre_y()
            && other.overlap_y(own) < 0.5 * other.height().min(own.height())
            && other.overlap_x(own) > 0.3 * other.width().min(own.width())
    };
    let first = set.iter().position(|&at| !set.iter().any(|&other| is_over(boxes[other], boxes[at])));
    vec![vec![set.remove(first.unwrap_or(0))], set]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(boxes: &[[f32; 4]]) -> Vec<Vec<usize>> {
        stacks(
            &boxes.iter().map(|&[left, top, right, bottom]| Rect::new(left, top, right, bottom)).collect::<Vec<_>>(),
            1.0,
        )
    }

    #[test]
    fn columns_change_down_the_page() {
        let (title, authors) = ([0.0, 0.0, 60.0, 3.0], [20.0, 4.0, 40.0, 6.0]);
        let two = [[0.0, 8.0, 29.0, 30.0], [31.0, 8.0, 60.0, 28.0]];
        let three = [[0.0, 33.0, 19.0, 60.0], [21.0, 33.0, 39.0, 60.0], [41.0, 33.0, 60.0, 50.0]];
        let found = order(&[three[2], two[1], authors, three[0], title, two[0], three[1]]);
        assert_eq!(found, [vec![4, 2], vec![5], vec![1], vec![3], vec![6], vec![0]]);
    }

    #[test]
    fn pictures_across_some_columns_leave_the_columns_in_order() {
        let columns = [[0.0, 0.0, 19.0, 38.0], [21.0, 22.0, 39.0, 38.0], [41.0, 22.0, 60.0, 60.0]];
        let (over, under) = ([21.0, 0.0, 60.0, 20.0], [0.0, 40.0, 39.0, 60.0]);
        let found = order(&[columns[0], columns[1], columns[2], over, under]).concat();
        assert_eq!(found, [0, 3, 1, 4, 2]);
    }
}
