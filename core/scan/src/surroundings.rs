//! What the parser is shown beyond what the reader knows of a mark: its nearest marks, and the weight of its strokes.
//! Training and recognition share this code.

use mathlift_symbols::{BoxIndex, Rect, median};

use crate::Plane;

/// A mark itself, and then its nearest.
pub const NEAR: usize = 16;
/// In ems. No mark further off is a neighbour.
const REACH: (f32, f32) = (2.0, 1.3);
/// The page's weight of stroke is that of about so many marks.
const SAMPLE: usize = 150;

/// For each box, in ems, its own index and those of the nearest. Where there are too few, its own comes again.
pub fn nearest(boxes: &[Rect]) -> Vec<[usize; NEAR]> {
    let index = BoxIndex::of(boxes.iter().copied());
    let of_one = |(at, &own): (usize, &Rect)| {
        let distance = |other: Rect| {
            let (across, down) = ((-own.overlap_x(other)).max(0.0), (-own.overlap_y(other)).max(0.0));
            // Of the marks along a bar, those at its start come first, since each part is read from there.
            across + 1.4 * down + 0.06 * (other.left - own.left).abs().min(4.0)
        };
        let others = index.meeting(own.grown(REACH.0, REACH.1)).into_iter().filter(|&other| other != at);
        let mut others: Vec<(f32, usize)> = others.map(|other| (distance(boxes[other]), other)).collect();
        others.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        std::array::from_fn(|slot| slot.checked_sub(1).and_then(|rank| others.get(rank)).map_or(at, |near| near.1))
    };
    boxes.iter().enumerate().map(of_one).collect()
}

/// The logarithm of the mean length, in ems, of the level runs of ink in a box.
fn stroke_weight(page: &Plane, rect: Rect, em: f32) -> f32 {
    let (columns, rows) = page.spans(rect.grown(1.0, 0.0));
    let (mut ink, mut edges) = (1_u64, 1_u64);
    for row in rows.map(|y| &page.row(y)[columns.clone()]) {
        ink += row.iter().map(|&dark| u64::from(dark)).sum::<u64>();
        edges += row.windows(2).map(|pair| u64::from(pair[0].abs_diff(pair[1]))).sum::<u64>();
    }
    libm::logf((2.0 * ink as f32 / edges as f32 / em).clamp(0.02, 1.0))
}

/// How heavily a page is printed. Only against that can a letter be told to be bold.
#[derive(Clone, Copy)]
pub struct Inking(f32);

impl Inking {
    pub fn of(page: &Plane, em: f32, marks: &[Rect]) -> Inking {
        let letters: Vec<&Rect> = marks.iter().filter(|rect| (0.38 * em..0.8 * em).contains(&rect.height())).collect();
        let sample = letters.iter().step_by(letters.len() / SAMPLE + 1);
        Inking(median(sample.map(|&&rect| stroke_weight(page, rect, em))).unwrap_or(-2.2))
    }

    /// The page's weight and a mark's against it, both scaled to lie near zero.
    pub fn measures(self, page: &Plane, em: f32, mark: Rect) -> [f32; 2] {
        [3.0 * (self.0 + 2.2), (4.0 * (stroke_weight(page, mark, em) - self.0)).clamp(-3.0, 3.0)]
    }
}
