//! Training data for handwriting: CROHME's formulas distorted, and new ones written with its symbols.

mod arrange;
mod crohme;
mod distort;
mod hands;
mod lessons;
mod pen;
mod wording;
mod written;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use fastrand::Rng;
use mathlift_ink::draw::draw;
use mathlift_ink::stroke::extent;
use mathlift_ink::tree::Tree;
use mathlift_scan::Plane;
use mathlift_symbols::Rect;

pub use self::arrange::arrange;
use self::hands::{Hand, Hands};
use self::lessons::Example;
use self::written::{Written, fit};
use crate::chance::Chance;
use crate::corpus::Corpus;
use crate::lessons::{Lesson, UNKNOWN, integers};

const MARKS_IN_A_BATCH: usize = 640;
const FORMULAS_FOR_THE_PRIOR: usize = 96;

pub struct Classroom {
    /// Each with the number of its writer.
    real: Vec<(Written, usize)>,
    hands: Hands,
    corpus: Corpus,
    /// Examples wait for others of their size, which saves padding.
    waiting: [Vec<Example>; 3],
}

impl Classroom {
    pub fn open(crohme: &Path, corpus: &Path) -> Result<Classroom> {
        let mut writers = BTreeMap::new();
        let number = |(formula, writer): (Written, String)| {
            let next = writers.len();
            (formula, *writers.entry(writer).or_insert(next))
        };
        let real: Vec<(Written, usize)> = crohme::read(crohme)?.into_iter().map(number).collect();
        ensure!(!real.is_empty(), "{} holds no CROHME files", crohme.display());
        eprintln!("{} formulas by {} writers", real.len(), writers.len());
        Ok(Classroom { hands: Hands::of(&real), real, corpus: Corpus::read(corpus)?, waiting: Default::default() })
    }

    fn wording(&self, share_of_real: f32, rng: &mut Rng) -> Tree {
        let mut tree = if rng.chance(share_of_real) {
            rng.pick(&self.real).0.tree.clone()
        } else {
            wording::formula(&self.corpus, rng)
        };
        if let Some((old, new)) = wording::renamed(&tree, rng).filter(|_| rng.chance(0.35)) {
            tree.classes.iter_mut().filter(|class| **class == old).for_each(|class| *class = new);
        }
        tree
    }

    fn formula(&self, rng: &mut Rng) -> Written {
        let (real, writer) = rng.pick(&self.real);
        let mut hand = Hand::new(&self.hands, *writer);
        let mut written = if rng.chance(0.42) {
            pen::write(self.wording(0.1, rng), hand, rng)
        } else {
            let mut written = real.clone();
            for _ in 0..rng.usize(..3) {
                let Some((old, new)) = wording::renamed(&written.tree, rng) else { continue };
                for (class, strokes) in
                    written.tree.classes.iter_mut().zip(&mut written.symbols).filter(|(class, _)| **class == old)
                {
                    let (place, mut shape) = (extent(&*strokes), hand.write(new, rng));
                    let own = extent(&shape);
                    let width = (place.height() * own.width() / own.height().max(0.01)).min(1.15 * place.width() + 0.2);
                    fit(&mut shape, Rect::centred(place.centre_x(), place.centre_y(), width, place.height()));
                    (*class, *strokes) = (new, shape);
                }
            }
            written
        };
        distort::distort(&mut written, rng);
        written
    }

    /// One formula, or now and then a few lines of them.
    fn sheet(&self, rng: &mut Rng) -> Written {
        let mut sheet = self.formula(rng);
        for _ in 0..if rng.chance(0.1) { rng.usize(1..4) } else { 0 } {
            let (above, mut line) = (sheet.rect(), self.formula(rng));
            let (own, indent, gap) = (line.rect(), rng.around_zero(1.0) * rng.between(0.0, 3.0), rng.between(0.0, 1.3));
            line.map(|[x, y]| [x - own.left + above.left + indent, y - own.top + above.bottom + gap]);
            sheet.append(line);
        }
        sheet
    }

    /// Sheets in a grid.
    pub fn picture(&self, rng: &mut Rng) -> Plane {
        let mut page = Plane::blank(1800, 1200);
        for cell in 0..36 {
            let mut sheet = self.sheet(rng);
            let rect = sheet.rect();
            let scale = (570.0 / rect.width()).min(88.0 / rect.height()).min(32.0);
            let [left, top] = [cell % 3 * 600 + 5, cell / 3 * 100 + 5].map(|edge| edge as f32);
            sheet.map(|[x, y]| [left + (x - rect.left) * scale, top + (y - rect.top) * scale]);
            sheet.symbols.iter().flatten().for_each(|stroke| draw(&mut page, stroke, 1.8, |_| {}));
        }
        page
    }

    pub fn for_reader(&mut self, rng: &mut Rng) -> Lesson {
        loop {
            let example = Example::of(self.sheet(rng), rng);
            let queue = &mut self.waiting[[8, 14].partition_point(|&most| most < example.marks())];
            let marks = queue.iter().map(Example::marks).sum::<usize>() + example.marks();
            let full = (marks > MARKS_IN_A_BATCH).then(|| std::mem::take(queue));
            queue.push(example);
            if let Some(full) = full {
                return lessons::batch(&full);
            }
        }
    }

    /// Formulas as tokens, each followed by `UNKNOWN`.
    pub fn for_prior(&self, rng: &mut Rng) -> Lesson {
        let formulas =
            (0..FORMULAS_FOR_THE_PRIOR).flat_map(|_| [self.wording(0.25, rng).tokens(), vec![UNKNOWN]].concat());
        vec![integers(&formulas.collect::<Vec<_>>())]
    }
}
