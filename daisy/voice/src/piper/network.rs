//! A Piper voice's network (VITS). rten turns phonemes into frames of about 12 ms, and our decoder does the rest.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use rten::{Model, NodeId, RunOptions, ThreadPool};
use rten_onnx::onnx::ModelProto;
use rten_tensor::{NdTensor, Tensor};

use super::decoder::Decoder;

pub struct Network {
    model: Model,
    /// With the node that feeds it. A graph of another make is left to rten from end to end.
    decoder: Option<(NodeId, Decoder)>,
    /// How many frames each phoneme lasts: the one place where the graph rounds up.
    durations: Option<NodeId>,
}

impl Network {
    pub fn load(path: &Path) -> Result<Network, String> {
        let parts = File::open(path).ok().and_then(|file| ModelProto::parse_file(file).ok()?.graph).map(|graph| {
            let rounding = graph.node.iter().find(|node| node.op_type.as_deref() == Some("Ceil"));
            (Decoder::from_graph(&graph), rounding.and_then(|node| node.output.first().cloned()))
        });
        let (decoder, durations) = parts.unwrap_or_default();
        let model = Model::load_file(path).map_err(|error| error.to_string())?;
        Ok(Network {
            decoder: decoder.and_then(|decoder| Some((model.find_node(decoder.input())?, decoder))),
            durations: durations.and_then(|name| model.find_node(&name)),
            model,
        })
    }

    /// The samples, and how long each id lasts in any one unit.
    pub fn run(&self, ids: Vec<i32>, noise: f32, slowness: f32) -> Result<(Vec<f32>, Vec<f32>), String> {
        // Sentences run side by side, which wastes less than sharing one among threads.
        thread_local!(static POOL: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1)));
        let count = ids.len();
        let mut inputs = vec![
            (self.node("input")?, NdTensor::from_data([1, count], ids).into()),
            (self.node("input_lengths")?, NdTensor::from([count as i32]).into()),
            // With no chance in the durations, a book's clip times are the same in every run.
            (self.node("scales")?, NdTensor::from([noise, slowness, 0.0]).into()),
        ];
        inputs.extend(self.model.find_node("sid").map(|speaker| (speaker, NdTensor::from([0]).into())));
        let last = self.decoder.as_ref().map_or_else(|| self.node("output"), |(frames, _)| Ok(*frames))?;
        let outputs: Vec<NodeId> = [last].into_iter().chain(self.durations).collect();
        let options = RunOptions::default().with_thread_pool(Some(POOL.with(Arc::clone)));
        let values = self.model.run(inputs, &outputs, Some(options)).map_err(|error| error.to_string())?;

        let mut values =
            values.into_iter().map(|value| Tensor::<f32>::try_from(value).ok().map(|tensor| tensor.into_data()));
        let mut samples = values.next().flatten().ok_or("it gives no sound")?;
        if let Some((_, decoder)) = &self.decoder {
            samples = decoder.decode(&samples);
        }
        // Where the durations are hidden, phonemes are taken to be equally long.
        Ok((
            samples,
            values.next().flatten().filter(|durations| durations.len() == count).unwrap_or_else(|| vec![1.0; count]),
        ))
    }

    fn node(&self, name: &str) -> Result<NodeId, String> {
        self.model.find_node(name).ok_or_else(|| format!("it is not a Piper voice, as it has no {name}"))
    }
}
