//! The reader: a quick network that names each mark, by its shape and among its neighbours.

use mathlift_symbols::Face;
use rten_tensor::NdTensor;

use crate::classes::KNOWN;
use crate::features::{Features, LINKS, MEASURES, OFFSETS};
use crate::finder::Mark;
use crate::model::Network;
use crate::opinion::{Opinion, chances, likeliest};
use crate::{ModelError, Plane};

pub use crate::classes::{CLASSES, UNKNOWN_SIGN};
pub use crate::opinion::MarkReading;

/// Marks go through in runs of about this many, to bound memory. Runs overlap, so that each mark has its neighbours.
const RUN: usize = 1500;
/// How many numbers say what the reader knows of a mark.
pub(crate) const STATE: usize = 192;

/// What a shape may be, with the chance of each.
pub struct Likeness {
    pub characters: Vec<(char, f32)>,
    pub face: Face,
    pub face_certainty: f32,
}

pub struct Reader(Network);

impl Reader {
    pub(crate) fn new() -> Result<Reader, ModelError> {
        Network::load(include_bytes!("../models/reader.onnx")).map(Reader)
    }

    /// One reading for each mark, from the top of the page down.
    pub fn read(&self, page: &Plane, em: f32, mut marks: Vec<Mark>) -> Result<Vec<MarkReading>, ModelError> {
        marks.sort_by(|a, b| a.rect.centre_y().total_cmp(&b.rect.centre_y()));
        let mut readings = Vec::with_capacity(marks.len());
        for start in (0..marks.len()).step_by(RUN) {
            let end = (start + RUN).min(marks.len());
            let first_below = |y: f32| marks.partition_point(|mark| mark.rect.centre_y() < y);
            let first = first_below(marks[start].rect.centre_y() - 1.6 * em).max(start.saturating_sub(RUN));
            let last = first_below(marks[end - 1].rect.centre_y() + 1.6 * em).min(end + RUN);
            let (opinions, states) = self.run(page, em, &marks[first..last])?;
            let all = opinions.iter().zip(states.chunks(STATE)).zip(&marks[first..last]);
            let own = all.skip(start - first).take(end - start);
            readings.extend(
                own.map(|((opinion, state), mark)| MarkReading { state: state.into(), ..opinion.reading(mark, em) }),
            );
        }
        Ok(readings)
    }

    /// What one mark looks like by itself.
    pub fn look_at(&self, page: &Plane, em: f32, mark: Mark) -> Result<Likeness, ModelError> {
        let Opinion { alone, traits, .. } = self.run(page, em, &[mark])?.0.remove(0);
        let faces = chances(&traits[..Face::ALL.len()]);
        // The mark is known to be a glyph.
        let characters =
            CLASSES[1..].iter().copied().zip(chances(&alone[1..*KNOWN])).filter(|(_, chance)| *chance > 0.0).collect();
        Ok(Likeness { characters, face: Face::ALL[likeliest(&faces)], face_certainty: faces[likeliest(&faces)] })
    }

    /// An opinion and a state for each mark.
    fn run(&self, page: &Plane, em: f32, marks: &[Mark]) -> Result<(Vec<Opinion>, Vec<f32>), ModelError> {
        let (features, count) = (Features::of(page, em, marks), marks.len());
        let inputs = [
            ("patches", features.pictures().into()),
            ("measures", NdTensor::from_data([count, MEASURES], features.measures).into()),
            ("links", NdTensor::from_data([count, LINKS], features.links).into()),
            ("offsets", NdTensor::from_data([count, LINKS * OFFSETS], features.offsets).into()),
        ];
        let [alone, classes, traits, states] = self.0.run(inputs, ["shape_classes", "classes", "traits", "states"])?;
        Ok((Opinion::all_of(&alone, &classes, &traits), states))
    }
}
