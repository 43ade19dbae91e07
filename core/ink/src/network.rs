//! Runs the two networks of `core/training/ink_models.py`.

use mathlift_scan::one_thread;
use rten::{Model, Value};
use rten_tensor::{NdTensor, Tensor};

use crate::features::{Features, LAYERS, MEASURES, OFFSETS, SIDE};
use crate::tree::Relation;
use crate::{Class, InkError};

const RELATIONS: usize = Relation::ALL.len();
/// A mark's class by shape alone is a second opinion, against one that rests too much on context.
const SHAPE_SHARE: f32 = 0.2;

/// What the network thinks of one mark. Chances are natural logarithms.
#[derive(Clone)]
pub struct Opinion {
    /// The chance of each class.
    pub classes: Vec<f32>,
    /// The chance that the mark is one symbol, no more and no less.
    pub whole: f32,
    /// The odds that it has a child in each relation.
    pub children: [f32; RELATIONS],
    /// The first is from the mark to itself, where `Next` stands for starting a formula.
    pub edges: Vec<Edge>,
}

#[derive(Clone)]
pub struct Edge {
    pub neighbour: usize,
    /// The chance that the neighbour is the mark's parent in each relation.
    pub parent: [f32; RELATIONS],
    /// The odds that the two are parts of one symbol.
    pub unity: f32,
}

pub struct Networks {
    reader: Model,
    prior: Model,
}

pub fn log_sum(chances: impl Iterator<Item = f32> + Clone) -> f32 {
    let most = chances.clone().fold(f32::MIN, f32::max);
    most + chances.map(|chance| (chance - most).exp()).sum::<f32>().ln()
}

pub fn log_chance(odds: f32) -> f32 {
    odds.min(0.0) - (-odds.abs()).exp().ln_1p()
}

fn run<const N: usize>(
    model: &Model,
    inputs: Vec<(&str, Value)>,
    outputs: [&str; N],
) -> Result<[Vec<f32>; N], InkError> {
    let node = |name: &str| model.node_id(name).map_err(InkError::of_model);
    let inputs = inputs.into_iter().map(|(name, value)| Ok((node(name)?, value.into())));
    let outputs = outputs.into_iter().map(node).collect::<Result<Vec<_>, _>>()?;
    let values =
        model.run(inputs.collect::<Result<_, InkError>>()?, &outputs, one_thread()).map_err(InkError::of_model)?;
    let numbers = |value: Value| Tensor::<f32>::try_from(value).map(Tensor::into_data).map_err(InkError::of_model);
    let numbers: Vec<Vec<f32>> = values.into_iter().map(numbers).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| InkError::of_model("an output is missing"))
}

impl Networks {
    pub fn load(reader: &[u8], prior: &[u8]) -> Result<Networks, InkError> {
        let load = |onnx: &[u8]| Model::load(onnx.to_vec()).map_err(InkError::of_model);
        Ok(Networks { reader: load(reader)?, prior: load(prior)? })
    }

    pub fn opinions(&self, features: Features) -> Result<Vec<Opinion>, InkError> {
        // All marks have equally many neighbours.
        let (count, width, classes) = (features.neighbours.len(), features.neighbours[0].len(), Class::all().len());
        let pictures: Vec<f32> = features.pictures.iter().map(|&ink| f32::from(ink) / 100.0).collect();
        let links: Vec<i32> = features.neighbours.iter().flatten().map(|&mark| mark as i32).collect();
        let inputs = vec![
            ("pictures", NdTensor::from_data([count, LAYERS, SIDE, SIDE], pictures).into()),
            ("measures", NdTensor::from_data([count, MEASURES], features.measures).into()),
            ("links", NdTensor::from_data([count, width], links).into()),
            ("offsets", NdTensor::from_data([count, width, OFFSETS], features.offsets.concat()).into()),
        ];
        let [shapes, marks, pairs] = run(&self.reader, inputs, ["shapes", "marks", "pairs"])?;
        let opinion = |mark: usize| {
            let (own, rest) = marks[mark * (classes + 1 + RELATIONS)..].split_at(classes);
            let own: Vec<f32> =
                own.iter().zip(&shapes[mark * classes..]).map(|(a, b)| a + (b - a) * SHAPE_SHARE).collect();
            let pairs = pairs[mark * width * (RELATIONS + 1)..].chunks(RELATIONS + 1).take(width);
            let all_parents = log_sum(pairs.clone().flat_map(|pair| &pair[..RELATIONS]).copied());
            let all_classes = log_sum(own.iter().copied());
            let edge = |(pair, &neighbour): (&[f32], &usize)| Edge {
                neighbour,
                parent: std::array::from_fn(|relation| pair[relation] - all_parents),
                unity: pair[RELATIONS],
            };
            Opinion {
                classes: own.iter().map(|logit| logit - all_classes).collect(),
                whole: log_chance(rest[0]),
                children: std::array::from_fn(|relation| rest[1 + relation]),
                edges: pairs.zip(&features.neighbours[mark]).map(edge).collect(),
            }
        };
        Ok((0..count).map(opinion).collect())
    }

    /// The chance of each formula's [`crate::tree::Tree::tokens`] in mathematical writing.
    pub fn prior(&self, formulas: &[Vec<i32>]) -> Result<Vec<f32>, InkError> {
        let length = formulas.iter().map(Vec::len).max().unwrap_or(1) - 1;
        let tokens =
            NdTensor::from_fn([length, formulas.len()], |[at, formula]| *formulas[formula].get(at).unwrap_or(&0));
        let [logits] = run(&self.prior, vec![("tokens", tokens.into())], ["logits"])?;
        let kinds = logits.len() / (length * formulas.len());
        let chance = |formula: usize, at: usize, token: i32| {
            let row = &logits[(at * formulas.len() + formula) * kinds..][..kinds];
            row[token as usize] - log_sum(row.iter().copied())
        };
        let whole = |(formula, tokens): (usize, &Vec<i32>)| {
            (0..).zip(&tokens[1..]).map(|(at, &token)| chance(formula, at, token)).sum()
        };
        Ok(formulas.iter().enumerate().map(whole).collect())
    }
}
