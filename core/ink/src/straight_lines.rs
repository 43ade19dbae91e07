//! Finds the long, thin, nearly level lines of an image, whether they are printed or drawn.

use std::ops::Range;

use mathlift_scan::Plane;
use mathlift_symbols::median;

/// Lines are first seen in upright strips of so many pixels.
const STRIP: usize = 10;
/// A line may be hidden for so many strips before it is taken up.
const LONGEST_GAP: usize = 4;
/// Above the paper's grain.
pub const FAINTEST: u8 = 24;
const THICKEST: usize = 12;
/// In pixels, how far a line may stray from its parabola.
const SLACK: f32 = 1.3;

/// A strip, and the row in which a line crosses it.
type Knot = (usize, f32);

pub struct Line {
    /// A parabola in the share of the image's width, since paper bends.
    curve: [f32; 3],
    width: f32,
    pub columns: Range<usize>,
    /// Whether both its ends are at edges of the image.
    pub crosses: bool,
    /// Where nothing is written on it.
    pub look: CrossSection,
}

#[derive(Clone, Copy, Default)]
pub struct CrossSection {
    pub darkness: f32,
    /// The darkness added up across it.
    pub weight: f32,
}

impl CrossSection {
    pub fn of(inks: impl Iterator<Item = u8> + Clone) -> CrossSection {
        CrossSection { darkness: inks.clone().max().unwrap_or(0).into(), weight: inks.map(f32::from).sum() }
    }

    pub fn usual(looks: &[CrossSection]) -> CrossSection {
        let usual = |measure: fn(&CrossSection) -> f32| median(looks.iter().map(measure)).unwrap_or_default();
        CrossSection { darkness: usual(|look| look.darkness), weight: usual(|look| look.weight) }
    }
}

/// From the top down.
pub fn lines(image: &Plane) -> Vec<Line> {
    let mut ridges: Vec<Vec<f32>> = (0..image.width / STRIP).map(|strip| ridges(image, strip)).collect();
    let mut seeds = chains(ridges.clone());
    seeds.retain(|chain| chain.len() >= 3);
    seeds.sort_by_key(|chain| std::cmp::Reverse(chain.len()));
    let mut lines = Vec::new();
    for mut knots in seeds {
        knots.retain(|(strip, row)| ridges[*strip].contains(row));
        let Some((line, knots)) = Line::grown(knots, &ridges, image) else { continue };
        if line.crosses || 2 * line.columns.len() >= image.width {
            knots.into_iter().for_each(|(strip, row)| ridges[strip].retain(|other| *other != row));
            lines.push(line);
        }
    }
    lines.sort_by(|a, b| a.middle_row().total_cmp(&b.middle_row()));
    lines
}

/// The rows in one strip that are dark all the way across.
fn ridges(image: &Plane, strip: usize) -> Vec<f32> {
    let row = |y: usize| &image.row(y)[strip * STRIP..][..STRIP];
    let is_dark = |y: usize| {
        let rows = [y.saturating_sub(1), y, (y + 1).min(image.height - 1)].map(row);
        (0..STRIP).all(|x| rows.iter().any(|row| row[x] >= FAINTEST))
    };
    let profile: Vec<Option<usize>> = (0..image.height).map(|y| is_dark(y).then_some(y)).collect();
    // The lighter half of a row is the line's; the rest may be a stroke that crosses it.
    let darkness = |y: usize| median(row(y).iter().map(|&ink| f32::from(ink))).unwrap_or_default() + 0.01;
    let middle = |run: &[Option<usize>]| {
        run.iter().flatten().map(|&y| y as f32 * darkness(y)).sum::<f32>()
            / run.iter().flatten().map(|&y| darkness(y)).sum::<f32>()
    };
    profile.split(Option::is_none).filter(|run| (1..=THICKEST + 2).contains(&run.len())).map(middle).collect()
}

fn chains(ridges: Vec<Vec<f32>>) -> Vec<Vec<Knot>> {
    let (mut open, mut ended): (Vec<Vec<Knot>>, Vec<Vec<Knot>>) = (Vec::new(), Vec::new());
    for (strip, mut rows) in ridges.into_iter().enumerate() {
        ended.extend(open.extract_if(.., |chain| chain[chain.len() - 1].0 + LONGEST_GAP < strip));
        for chain in &mut open {
            let (from, to) = (chain[chain.len().saturating_sub(10)], chain[chain.len() - 1]);
            let expected = to.1 + (to.1 - from.1) * (strip - to.0) as f32 / (to.0 - from.0).max(1) as f32;
            let found = near(&rows, expected, if chain.len() < 2 { 2.0 } else { 1.0 });
            chain.extend(found.map(|at| (strip, rows.remove(at))));
        }
        open.extend(rows.into_iter().map(|row| vec![(strip, row)]));
    }
    ended.extend(open);
    ended
}

fn near(rows: &[f32], wanted: f32, slack: f32) -> Option<usize> {
    let at = rows.partition_point(|&row| row < wanted - slack);
    (*rows.get(at)? < wanted + slack).then_some(at)
}

/// Least squares. A bend is believed only as far as the points bear it out.
fn parabola(points: &[[f64; 2]]) -> [f32; 3] {
    const STIFFNESS: f64 = 0.003;
    let mut rows: [[f64; 4]; 3] = std::array::from_fn(|row| {
        let term =
            |[x, y]: &[f64; 2], column: usize| x.powi(row as i32) * if column < 3 { x.powi(column as i32) } else { *y };
        std::array::from_fn(|column| points.iter().map(|point| term(point, column)).sum())
    });
    rows[2][2] += STIFFNESS;
    for pivot in 0..3 {
        let unit = rows[pivot].map(|value| value / rows[pivot][pivot]);
        rows = rows.map(|row| std::array::from_fn(|column| row[column] - row[pivot] * unit[column]));
        rows[pivot] = unit;
    }
    rows.map(|row| row[3] as f32)
}

impl Line {
    /// Fits a line to the knots, and takes in the ridges along it, further out each time.
    fn grown(mut knots: Vec<Knot>, ridges: &[Vec<f32>], image: &Plane) -> Option<(Line, Vec<Knot>)> {
        let mut line = Line {
            curve: [0.0; 3],
            width: image.width as f32,
            columns: 0..0,
            crosses: false,
            look: CrossSection::default(),
        };
        let column = |strip: usize| strip * STRIP + STRIP / 2;
        for _ in 0..5 {
            let [(first, _), _, .., (last, _)] = knots[..] else { return None };
            let points: Vec<_> =
                knots.iter().map(|&(strip, row)| [line.share(column(strip)).into(), row.into()]).collect();
            line.curve = parabola(&points);
            let reach = last - first + LONGEST_GAP;
            let on_line =
                |strip: usize| Some((strip, ridges[strip][near(&ridges[strip], line.row_at(column(strip)), SLACK)?]));
            knots = (first.saturating_sub(reach)..ridges.len().min(last + reach)).filter_map(on_line).collect();
        }
        let looks: Vec<CrossSection> = knots.iter().map(|&(strip, _)| line.look_at(image, column(strip))).collect();
        line.look = CrossSection::usual(&looks);

        // Writing may hide it, but paper may not.
        let is_inked = |x: usize| line.look_at(image, x).darkness >= 0.4 * line.look.darkness;
        let seed = column(knots.get(knots.len() / 2)?.0);
        let start = (0..seed).rev().find(|&x| !(x.saturating_sub(3)..=x).any(is_inked)).map_or(0, |x| x + 1);
        let end = (seed..image.width).find(|&x| !(x..image.width.min(x + 4)).any(is_inked)).unwrap_or(image.width);
        let is_edge =
            |x: usize| x < 2 || x + 2 >= image.width || !(1.5..image.height as f32 - 2.5).contains(&line.row_at(x));
        (line.crosses, line.columns) = (is_edge(start) && is_edge(end), start..end);
        knots.retain(|&(strip, _)| line.columns.contains(&column(strip)));
        (knots.len() >= 3 && 3 * STRIP * knots.len() >= line.columns.len()).then_some((line, knots))
    }

    fn share(&self, x: usize) -> f32 {
        x as f32 / self.width - 0.5
    }

    pub fn row_at(&self, x: usize) -> f32 {
        self.curve[0] + self.share(x) * (self.curve[1] + self.share(x) * self.curve[2])
    }

    pub fn middle_row(&self) -> f32 {
        self.curve[0]
    }

    pub fn slope(&self) -> f32 {
        self.curve[1] / self.width
    }

    /// The rows of the ink that the line passes through in one column.
    pub fn cut(&self, image: &Plane, x: usize) -> Range<usize> {
        let least = FAINTEST.max((0.25 * self.look.darkness) as u8);
        let (is_ink, row) = (|y: &usize| image.pixels[y * image.width + x] >= least, self.row_at(x));
        let near = ((row - SLACK).ceil() as usize..image.height.min((row + SLACK + 1.0) as usize)).filter(is_ink);
        let Some(start) = near.min_by_key(|y| y.abs_diff(row.round() as usize)) else { return 0..0 };
        let above = (0..start).rev().take(2 * THICKEST).take_while(is_ink).count();
        start - above..start + (start..image.height).take(2 * THICKEST).take_while(is_ink).count()
    }

    pub fn look_at(&self, image: &Plane, x: usize) -> CrossSection {
        CrossSection::of(self.cut(image, x).map(|y| image.pixels[y * image.width + x]))
    }
}
