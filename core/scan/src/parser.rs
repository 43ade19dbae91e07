//! The learned parser: from what the reader knows of marks, it says how each stands to its neighbours, and names them again.

use mathlift_symbols::Rect;
use rten_tensor::NdTensor;

use crate::model::Network;
use crate::opinion::{MarkReading, Opinion, chances};
use crate::reader::STATE;
use crate::standing::{self, RELATIONS, Verdict};
use crate::surroundings::{Inking, NEAR, nearest};
use crate::{ModelError, Plane};

pub struct Parser(Network);

impl Parser {
    pub fn new() -> Result<Parser, ModelError> {
        Network::load(include_bytes!("../models/parser.onnx")).map(Parser)
    }

    /// For each mark, what it is and where it stands.
    pub fn read(
        &self,
        page: &Plane,
        em: f32,
        inking: Inking,
        marks: &[&MarkReading],
    ) -> Result<Vec<(Opinion, Verdict)>, ModelError> {
        let boxes: Vec<Rect> = marks.iter().map(|mark| mark.glyph.rect.scaled(1.0 / em)).collect();
        let (near, count) = (nearest(&boxes), marks.len());
        let states = marks.iter().flat_map(|mark| mark.state.iter().copied());
        let inking = marks.iter().flat_map(|mark| inking.measures(page, em, mark.glyph.rect));
        let edges = boxes.iter().flat_map(|rect| [rect.left, rect.top, rect.right, rect.bottom]);
        let links = near.iter().flatten().map(|&at| at as i32);
        let inputs = [
            ("states", NdTensor::from_data([count, STATE], Vec::from_iter(states)).into()),
            ("inking", NdTensor::from_data([count, 2], Vec::from_iter(inking)).into()),
            ("boxes", NdTensor::from_data([count, 4], Vec::from_iter(edges)).into()),
            ("near", NdTensor::from_data([count, NEAR], Vec::from_iter(links)).into()),
        ];
        let [classes, traits, relations] = self.0.run(inputs, ["classes", "traits", "relations"])?;
        let relations: Vec<Vec<f32>> = relations.chunks(NEAR * RELATIONS).map(chances).collect();
        let verdicts = standing::verdicts(&boxes, &near, &relations);
        Ok(Opinion::all_of(&classes, &classes, &traits).into_iter().zip(verdicts).collect())
    }
}
