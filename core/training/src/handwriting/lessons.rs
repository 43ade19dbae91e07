//! A written formula as the inputs and wanted outputs of the network. `handwriting.py` reads the same layout.

use fastrand::Rng;
use mathlift_ink::draw::draw;
use mathlift_ink::features::{Features, OFFSETS, Origin, Stage};
use mathlift_ink::stroke::{Stroke, evened, extent};
use mathlift_ink::trace::trace;
use mathlift_ink::tree::{Relation, Tree};
use mathlift_scan::Plane;

use super::written::{Written, fit};
use crate::chance::Chance;
use crate::lessons::{Lesson, UNKNOWN, floats, integers};

pub struct Example {
    features: Features,
    /// The symbol that each mark belongs to, unless it has strokes of several.
    owners: Vec<Option<usize>>,
    is_whole: Vec<bool>,
    tree: Tree,
    /// The mark of each symbol, if the marks are just the symbols.
    is_structured: bool,
}

impl Example {
    pub fn of(mut written: Written, rng: &mut Rng) -> Example {
        let origin = if rng.chance(0.3) { Origin::Image } else { Origin::Pen };
        if origin == Origin::Image {
            through_image(&mut written, rng);
        }
        let owner_of: Vec<usize> = written
            .symbols
            .iter()
            .enumerate()
            .flat_map(|(symbol, strokes)| strokes.iter().map(move |_| symbol))
            .collect();
        let mut groups: Vec<Vec<usize>> = vec![Vec::new(); written.symbols.len()];
        owner_of.iter().enumerate().for_each(|(stroke, &symbol)| groups[symbol].push(stroke));
        let (mut strokes, truth) = (written.symbols.concat(), groups.clone());
        let stage = if rng.chance(0.25) { Stage::Strokes } else { Stage::Symbols };
        if stage == Stage::Strokes {
            groups = (0..strokes.len()).map(|stroke| vec![stroke]).collect();
        } else if rng.chance(0.05) {
            cross_out(&mut groups, &mut strokes, &written.tree, rng);
        } else if rng.chance(0.22) {
            (0..1 + groups.len() / 10).for_each(|_| misgroup(&mut groups, &strokes, rng));
        }
        groups.retain(|group| !group.is_empty());

        let owner = |group: &Vec<usize>| {
            owner_of.get(group[0]).filter(|&owner| group.iter().all(|&at| owner_of.get(at) == Some(owner))).copied()
        };
        let owners: Vec<Option<usize>> = groups.iter().map(owner).collect();
        Example {
            features: Features::of(&evened(&strokes), &groups, origin, stage),
            is_whole: owners
                .iter()
                .zip(&groups)
                .map(|(owner, group)| owner.is_some_and(|owner| truth[owner].len() == group.len()))
                .collect(),
            is_structured: groups == truth,
            owners,
            tree: written.tree,
        }
    }

    pub fn marks(&self) -> usize {
        self.owners.len()
    }

    /// The number of the neighbour and relation that is the mark's parent. The first symbol chooses itself.
    fn parent(&self, mark: usize) -> Option<i32> {
        let (parent, relation) =
            self.tree.links.get(mark).filter(|_| self.is_structured)?.unwrap_or((mark, Relation::Next));
        let neighbour = self.features.neighbours[mark].iter().position(|&neighbour| neighbour == parent)?;
        Some((neighbour * Relation::ALL.len() + relation as usize) as i32)
    }
}

/// Makes a mistake such as grouping makes: a symbol in two, two as one, or a stroke with the wrong one.
fn misgroup(groups: &mut Vec<Vec<usize>>, strokes: &[Stroke], rng: &mut Rng) {
    let rect = |group: &[usize]| extent(group.iter().map(|&at| &strokes[at]));
    let first = rng.usize(..groups.len());
    let from = std::cmp::max_by_key(first, rng.usize(..groups.len()), |&at| groups[at].len());
    let is_across = rng.chance(0.7);
    let middle = |&at: &usize| if is_across { rect(&[at]).centre_x() } else { rect(&[at]).centre_y() };
    groups[from].sort_by(|a, b| middle(a).total_cmp(&middle(b)));
    if rng.bool() {
        groups[from].reverse();
    }
    let (from, is_split) = if groups[from].len() > 1 && rng.chance(0.7) { (from, true) } else { (first, false) };
    let kept = if is_split { rng.usize(1..groups[from].len()) } else { 0 };
    let moved = groups[from].split_off(kept);
    let own = rect(&moved);
    let gap = |other: usize| -own.overlap_x(rect(&groups[other])).min(own.overlap_y(rect(&groups[other])));
    let nearest = (0..groups.len())
        .filter(|&other| other != from && !groups[other].is_empty())
        .min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
    match nearest.filter(|_| !is_split || rng.chance(0.25)) {
        Some(nearest) => groups[nearest].extend(moved),
        None => groups.push(moved),
    }
    groups.retain(|group| !group.is_empty());
}

/// Strikes through a symbol, with strokes that belong to none. Neither they nor the two together are a symbol.
fn cross_out(groups: &mut Vec<Vec<usize>>, strokes: &mut Vec<Stroke>, tree: &Tree, rng: &mut Rng) {
    let symbol = rng.usize(..groups.len());
    let rect = extent(groups[symbol].iter().map(|&at| &strokes[at]));
    // A narrow or round symbol with a stroke through it is another symbol.
    if !tree.classes[symbol].name().starts_with(char::is_alphanumeric)
        || tree.classes[symbol].is_one_of("0oO")
        || rect.width() <= 0.35 * rect.height()
    {
        return;
    }
    let rect = rect.grown(rect.height() * rng.between(0.05, 0.35), rect.height() * rng.between(0.0, 0.25));
    let zigzag: Vec<[f32; 2]> = (0..rng.u8(4..9)).map(|turn| [f32::from(turn % 2), rng.f32()]).collect();
    let (rising, falling) = (vec![[0.0, 1.0], [1.0, 0.0]], vec![[0.0, 0.0], [1.0, 1.0]]);
    let paths = rng
        .pick(&[vec![rising.clone()], vec![rising.clone()], vec![falling.clone()], vec![rising, falling], vec![zigzag]])
        .clone();
    let first = strokes.len();
    for path in paths {
        let mut place = |[x, y]: [f32; 2]| {
            [
                rect.left + (x + rng.around_zero(0.08)) * rect.width(),
                rect.top + (y + rng.around_zero(0.08)) * rect.height(),
            ]
        };
        strokes.push(Stroke(path.into_iter().map(&mut place).collect()));
    }
    if rng.chance(0.65) {
        groups[symbol].extend(first..strokes.len())
    } else {
        groups.push((first..strokes.len()).collect())
    }
}

/// Replaces the strokes with those found in a picture of them.
fn through_image(written: &mut Written, rng: &mut Rng) {
    // People write closer on paper than on a tablet.
    let growth = if rng.chance(0.3) { rng.between(1.0, 1.25) } else { 1.0 };
    for strokes in &mut written.symbols {
        let rect = extent(&*strokes);
        let [across, down] = [rect.width(), rect.height()].map(|side| side.min(1.2) * (growth - 1.0) / 2.0);
        fit(strokes, rect.grown(across, down));
    }
    let (rect, scale) = (written.rect(), rng.between(22.0, 44.0));
    let pen_width = (scale * (0.04 + 0.15 * rng.f32().powi(2))).max(1.6);
    written.map(|[x, y]| [x - rect.left, y - rect.top].map(|value| value * scale + 5.0));
    let mut image = Plane::blank((rect.width() * scale) as usize + 10, (rect.height() * scale) as usize + 10);
    let mut owners = vec![0; image.pixels.len()];
    for (symbol, strokes) in written.symbols.iter_mut().enumerate() {
        strokes.drain(..).for_each(|stroke| draw(&mut image, &stroke, pen_width, |at| owners[at] = symbol));
    }
    // A pen skips, and so does a ruled line's removal.
    if rng.chance(0.2) {
        for _ in 0..image.pixels.len() / 600 {
            let [x, y] = [image.width, image.height].map(|side| rng.usize(..side - 3));
            (y..y + 3).for_each(|y| image.pixels[y * image.width + x..][..3].fill(0));
        }
    }
    for stroke in trace(&image, pen_width) {
        let mut votes = vec![0; written.symbols.len()];
        stroke
            .0
            .iter()
            .map(|&[x, y]| y as usize * image.width + x as usize)
            .filter(|&at| image.pixels[at] > 0)
            .for_each(|at| votes[owners[at]] += 1);
        if let Some(owner) = (0..votes.len()).max_by_key(|&symbol| votes[symbol]) {
            written.symbols[owner].push(stroke);
        }
    }
}

/// Lists of neighbours are filled up to the same length, with offsets of nothing.
pub fn batch(examples: &[Example]) -> Lesson {
    let width = examples.iter().flat_map(|example| &example.features.neighbours).map(Vec::len).max().unwrap_or(1);
    let (mut links, mut offsets, mut targets, mut together, mut first) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new(), 0);
    for example in examples {
        let children = example.tree.children();
        for (mark, neighbours) in example.features.neighbours.iter().enumerate() {
            let owner = example.owners[mark];
            links.extend((0..width).map(|at| (first + neighbours.get(at).unwrap_or(&mark)) as i32));
            offsets.extend(&example.features.offsets[mark]);
            offsets.resize(links.len() * OFFSETS, 0.0);
            let is_together =
                |at: usize| Some(i32::from(owner? == example.owners[*neighbours.get(at).filter(|_| at > 0)?]?));
            together.extend((0..width).map(|at| is_together(at).unwrap_or(UNKNOWN)));
            targets.push(owner.map_or(UNKNOWN, |owner| example.tree.classes[owner].0 as i32));
            targets.push(i32::from(example.is_whole[mark]));
            targets.push(example.parent(mark).unwrap_or(UNKNOWN));
            let has_child = |relation: Relation| i32::from(children[mark][relation as usize].is_some());
            targets.extend(
                Relation::ALL.map(|relation| if example.is_structured { has_child(relation) } else { UNKNOWN }),
            );
        }
        first += example.marks();
    }
    vec![
        examples.iter().flat_map(|example| example.features.pictures.iter().copied()).collect(),
        examples.iter().flat_map(|example| floats(&example.features.measures)).collect(),
        integers(&links),
        floats(&offsets),
        integers(&targets),
        integers(&together),
    ]
}
