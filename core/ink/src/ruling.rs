//! Takes the printed lines off ruled or squared paper, and leaves what is written across them.

use mathlift_scan::Plane;
use mathlift_symbols::median;

use crate::straight_lines::{CrossSection, FAINTEST, Line, lines};

/// In widths of the pen. A bracket in a tight cutting crosses it too, but is shorter than the first.
const LONG: f32 = 50.0;
const LONGER_THAN_ANY_BAR: f32 = 150.0;

/// Returns whether lines were removed that are so like the pen's that a stroke along one would be lost with it.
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
    let lines = lines(image);
    if lines.is_empty() {
        return false;
    }
    let mut bare = image.clone();
    lines.iter().for_each(|line| erase(line, line.look, &mut bare));
    let pen = pen(&bare);
    let is_faint = |line: &Line| line.look.weight < 0.6 * pen.weight || line.look.darkness < 0.75 * pen.darkness;
    let length = |line: &Line| line.columns.len() as f32 * pen.darkness / pen.weight;
    let is_wide =
        |line: &&Line| 2 * line.columns.len() >= image.width && (line.crosses || length(line) > LONGER_THAN_ANY_BAR);
    let wide: Vec<&Line> = lines.iter().filter(is_wide).collect();
    let usual_length = median(wide.iter().map(|line| length(line))).unwrap_or_default();
    let is_one_of_many = |line: &Line| is_evenly_spaced(&wide) && length(line) > 0.9 * usual_length;
    // A fraction's bar can be as wide as a cutting, but it has writing on both sides, and none across it.
    let is_lone_rule = |line: &Line| line.crosses && length(line) > LONG && !(wide.len() == 1 && divides(line, &bare));
    let mut printed: Vec<&Line> =
        wide.iter().copied().filter(|line| is_faint(line) || is_one_of_many(line) || is_lone_rule(line)).collect();

    // On tilted paper, the outermost lines only cut a corner.
    if let Some(&model) = printed.get(printed.len() / 2) {
        let is_alike =
            |line: &Line| line.look.weight < 1.4 * model.look.weight && (line.slope() - model.slope()).abs() < 0.04;
        printed
            .extend(lines.iter().filter(|line| line.crosses && 2 * line.columns.len() < image.width && is_alike(line)));
    }
    // A line that a long bar was drawn along seems heavier than it is.
    let usual = CrossSection::usual(&printed.iter().map(|line| line.look).collect::<Vec<_>>());
    for line in &printed {
        erase(line, if line.look.weight > 1.4 * usual.weight { usual } else { line.look }, image);
    }
    !printed.into_iter().all(is_faint)
}

fn is_evenly_spaced(lines: &[&Line]) -> bool {
    let gaps: Vec<f32> = lines.windows(2).map(|pair| pair[1].middle_row() - pair[0].middle_row()).collect();
    let usual = median(gaps.iter().copied()).unwrap_or_default();
    let even = gaps.iter().filter(|gap| (*gap - usual).abs() < 0.08 * usual).count();
    even >= 2 && 2 * even >= gaps.len()
}

/// How the darkest strokes look where rows and columns cut them squarely.
fn pen(image: &Plane) -> CrossSection {
    let turned = transposed(image);
    let rows = [image, &turned].into_iter().flat_map(|image| image.pixels.chunks(image.width).step_by(2));
    let runs = rows.flat_map(|row| row.split(|&ink| ink < FAINTEST)).filter(|run| !run.is_empty());
    let mut looks: Vec<CrossSection> = runs.map(|run| CrossSection::of(run.iter().copied())).collect();
    looks.sort_by(|a, b| b.darkness.total_cmp(&a.darkness));
    let Some(&CrossSection { darkness, .. }) = looks.get(looks.len() / 20) else {
        return CrossSection { darkness: 255.0, weight: 255.0 };
    };
    looks.retain(|look| look.darkness > 0.75 * darkness);
    looks.sort_by(|a, b| a.weight.total_cmp(&b.weight));
    CrossSection { weight: looks[looks.len() / 3].weight, ..CrossSection::usual(&looks) }
}

/// Whether a fair share of the ink is on each side of the line.
fn divides(line: &Line, image: &Plane) -> bool {
    let (above, below) = image.pixels.split_at((line.middle_row() as usize).min(image.height) * image.width);
    let [above, below] = [above, below].map(|side| side.iter().filter(|&&ink| ink > 3 * FAINTEST).count());
    20 * above.min(below) > above + below
}

fn erase(line: &Line, CrossSection { darkness, weight }: CrossSection, image: &mut Plane) {
    let reach = 0.5 * weight / darkness + 1.0;
    for x in line.columns.start.saturating_sub(4)..image.width.min(line.columns.end + 4) {
        let (here, row, width) = (line.look_at(image, x), line.row_at(x), image.width);
        let is_bare = here.weight < 1.3 * weight + 30.0 && here.darkness < 1.3 * darkness + 15.0;
        // A stroke that crosses the line is as dark on it as on both sides.
        let beside =
            [row - reach, row + reach + 1.0].map(|y| image.pixels[(y as usize).min(image.height - 1) * width + x]);
        // With its fringe, which is too faint to be part of the cut.
        let cut = line.cut(image, x);
        for y in cut.start.saturating_sub(1)..image.height.min(cut.end + usize::from(!cut.is_empty())) {
            let ink = &mut image.pixels[y * width + x];
            let own = (darkness * (reach - (y as f32 - row).abs()).clamp(0.0, 1.0)).min(170.0);
            let rest = ((f32::from(*ink) - own) * 255.0 / (255.0 - own)) as u8;
            *ink = if is_bare { 0 } else { rest.max(beside[0].min(beside[1]).min(*ink)) };
        }
    }
}
