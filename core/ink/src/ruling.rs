//! Takes the printed lines off ruled or squared paper, and leaves what is written across them.

use mathlift_scan::Plane;
use mathlift_symbols::median;

/// Lines are followed through upright strips of so many pixels.
const STRIP: usize = 12;
/// A line may be hidden, or too faint to see, for so many strips.
const LONGEST_GAP: usize = 8;
const FAINTEST: u8 = 30;
const THICKEST: usize = 12;

/// A long, thin, nearly level line.
struct Line {
    /// The strips in which it was seen, and its row in each.
    knots: Vec<(usize, f32)>,
}

/// How a line looks where nothing is written on it.
#[derive(Clone, Copy)]
struct Look {
    darkness: f32,
    /// The darkness added up across it.
    weight: f32,
}

/// Returns whether lines were removed that are so heavy that a stroke along one would be lost with it.
pub fn remove(image: &mut Plane) -> bool {
    let across = remove_level(image);
    let mut turned = transposed(image);
    let down = remove_level(&mut turned);
    *image = transposed(&turned);
    across || down
}

fn transposed(image: &Plane) -> Plane {
    let pixels = (0..image.width).flat_map(|x| image.pixels[x..].iter().step_by(image.width).copied()).collect();
    Plane { width: image.height, height: image.width, pixels }
}

fn remove_level(image: &mut Plane) -> bool {
    let strips = image.width / STRIP;
    let mut lines = follow(image);
    lines.retain(|line| line.span() >= (strips / 2).max(3) && 10 * line.knots.len() >= 6 * line.span());
    lines.sort_by(|a, b| a.row_at(image.width / 2).total_cmp(&b.row_at(image.width / 2)));
    let looks: Vec<Look> = lines.iter().map(|line| line.look(image)).collect();

    let mut bare = image.clone();
    lines.iter().zip(&looks).for_each(|(line, look)| line.erase(&mut bare, *look));
    let Some(pen) = pen_weight(&bare).filter(|_| !lines.is_empty()) else { return false };
    let is_long = |line: &Line| line.crosses(image) || (line.span() * STRIP) as f32 > 150.0 * pen / 255.0;
    let rows: Vec<f32> = lines.iter().filter(|line| is_long(line)).map(|line| line.row_at(image.width / 2)).collect();
    let is_printed = |(line, look): &(&Line, Look)| {
        // A fraction's bar can be as wide as a cutting, but it is as heavy as the pen and has writing on both sides.
        let is_bar = || rows.len() == 1 && line.divides(&bare);
        is_long(line) && (look.weight < 0.6 * pen || is_evenly_spaced(&rows) || (line.crosses(image) && !is_bar()))
    };
    let printed: Vec<(&Line, Look)> = lines.iter().zip(looks).filter(is_printed).collect();
    printed.iter().for_each(|(line, look)| line.erase(image, *look));
    printed.iter().any(|(_, look)| look.weight > 0.7 * pen)
}

fn is_evenly_spaced(rows: &[f32]) -> bool {
    let gaps: Vec<f32> = rows.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let usual = median(gaps.iter().copied()).unwrap_or_default();
    let even = gaps.iter().filter(|gap| (*gap - usual).abs() < 0.1 * usual).count();
    even >= 2 && 2 * even > gaps.len()
}

/// The usual darkness added up across a stroke, from where rows and columns cut strokes squarely.
fn pen_weight(image: &Plane) -> Option<f32> {
    let turned = transposed(image);
    let rows = [image, &turned].into_iter().flat_map(|image| image.pixels.chunks(image.width).step_by(2));
    let runs = rows.flat_map(|row| row.split(|&ink| ink < FAINTEST)).filter(|run| run.iter().any(|&ink| ink > 150));
    let mut weights: Vec<u32> = runs.map(|run| run.iter().map(|&ink| u32::from(ink)).sum()).collect();
    weights.sort_unstable();
    weights.get(weights.len() / 3).map(|&weight| weight as f32)
}

/// The rows in one strip that are dark nearly all the way across.
fn ridges(image: &Plane, strip: usize) -> Vec<f32> {
    let darkness = |y: usize| {
        let rows =
            [y.saturating_sub(1), y, (y + 1).min(image.height - 1)].map(|y| &image.row(y)[strip * STRIP..][..STRIP]);
        let mut columns: [u8; STRIP] = std::array::from_fn(|x| rows[0][x].max(rows[1][x]).max(rows[2][x]));
        if columns.iter().filter(|&&ink| ink < FAINTEST).count() > 1 {
            return 0;
        }
        columns.sort_unstable();
        columns[1]
    };
    let profile: Vec<(usize, u8)> = (0..image.height).map(|y| (y, darkness(y))).collect();
    let middle = |run: &[(usize, u8)]| {
        run.iter().map(|&(y, ink)| y as f32 * f32::from(ink)).sum::<f32>()
            / run.iter().map(|&(_, ink)| f32::from(ink)).sum::<f32>()
    };
    profile.split(|&(_, ink)| ink == 0).filter(|run| (1..=THICKEST + 2).contains(&run.len())).map(middle).collect()
}

fn follow(image: &Plane) -> Vec<Line> {
    let (mut open, mut ended): (Vec<Line>, Vec<Line>) = (Vec::new(), Vec::new());
    for strip in 0..image.width / STRIP {
        let mut rows = ridges(image, strip);
        ended.extend(open.extract_if(.., |line| line.last().0 + LONGEST_GAP < strip));
        // Older lines choose first.
        for line in &mut open {
            let (expected, slack) = (line.expected(strip), if line.knots.len() < 3 { 2.2 } else { 1.6 });
            let at = rows.partition_point(|&row| row < expected - slack);
            if rows.get(at).is_some_and(|&row| row < expected + slack) {
                line.knots.push((strip, rows.remove(at)));
            }
        }
        open.extend(rows.into_iter().map(|row| Line { knots: vec![(strip, row)] }));
    }
    ended.extend(open);
    ended
}

impl Line {
    fn last(&self) -> (usize, f32) {
        self.knots[self.knots.len() - 1]
    }

    /// In strips.
    fn span(&self) -> usize {
        self.last().0 + 1 - self.knots[0].0
    }

    fn expected(&self, strip: usize) -> f32 {
        let (from, to) = (self.knots[self.knots.len().saturating_sub(10)], self.last());
        to.1 + (to.1 - from.1) * (strip - to.0) as f32 / (to.0 - from.0).max(3) as f32
    }

    fn row_at(&self, x: usize) -> f32 {
        let strip = (x as f32 + 0.5) / STRIP as f32 - 0.5;
        let after = self.knots.partition_point(|knot| (knot.0 as f32) < strip).clamp(1, self.knots.len() - 1);
        let (from, to) = (self.knots[after - 1], self.knots[after]);
        from.1 + (to.1 - from.1) * ((strip - from.0 as f32) / (to.0 - from.0) as f32).clamp(-1.0, 2.0)
    }

    /// With the ends that fill no whole strip.
    fn columns(&self, image: &Plane) -> std::ops::Range<usize> {
        self.knots[0].0.saturating_sub(2) * STRIP..((self.last().0 + 3) * STRIP).min(image.width)
    }

    /// Whether it runs off both sides of the image.
    fn crosses(&self, image: &Plane) -> bool {
        self.columns(image) == (0..image.width)
            && [0, image.width - 1].into_iter().all(|x| !self.cut(image, x).is_empty())
    }

    /// Whether a fair share of the ink is on each side of it.
    fn divides(&self, image: &Plane) -> bool {
        let row = (self.row_at(image.width / 2) as usize).min(image.height);
        let (above, below) = image.pixels.split_at(row * image.width);
        let [above, below] = [above, below].map(|side| side.iter().filter(|&&ink| ink > 128).count());
        20 * above.min(below) > above + below
    }

    /// The rows of the ink that the line passes through in one column.
    fn cut(&self, image: &Plane, x: usize) -> std::ops::Range<usize> {
        let (ink, row) = (|y: usize| image.pixels[y * image.width + x], self.row_at(x).round() as usize);
        let near = row.saturating_sub(2)..(row + 3).min(image.height);
        let Some(start) = near.filter(|&y| ink(y) >= FAINTEST).min_by_key(|y| y.abs_diff(row)) else { return 0..0 };
        let above = (0..start).rev().take(2 * THICKEST).take_while(|&y| ink(y) >= FAINTEST).count();
        start - above..start + (start..image.height).take(2 * THICKEST).take_while(|&y| ink(y) >= FAINTEST).count()
    }

    fn look_at(&self, image: &Plane, x: usize) -> Look {
        let inks = self.cut(image, x).map(|y| f32::from(image.pixels[y * image.width + x]));
        Look { darkness: inks.clone().fold(0.0, f32::max), weight: inks.sum() }
    }

    fn look(&self, image: &Plane) -> Look {
        let looks: Vec<Look> =
            self.columns(image).map(|x| self.look_at(image, x)).filter(|look| look.weight > 0.0).collect();
        let usual = |measure: fn(&Look) -> f32| median(looks.iter().map(measure)).unwrap_or_default();
        Look { darkness: usual(|look| look.darkness), weight: usual(|look| look.weight) }
    }

    fn erase(&self, image: &mut Plane, look: Look) {
        for x in self.columns(image) {
            let is_bare = self.look_at(image, x).weight < 1.35 * look.weight + 60.0;
            let (row, reach) = (self.row_at(x), 0.5 * look.weight / look.darkness.max(1.0) + 1.5);
            for y in self.cut(image, x) {
                let ink = &mut image.pixels[y * image.width + x];
                // Where the pen touches it, only what is too faint for the pen goes.
                let is_faint = f32::from(*ink) < (1.15 * look.darkness).min(150.0) && (y as f32 - row).abs() < reach;
                if is_bare || is_faint {
                    *ink = 0;
                }
            }
        }
    }
}
