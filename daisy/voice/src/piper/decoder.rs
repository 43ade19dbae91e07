//! The end of a voice's graph (HiFi-GAN), which turns frames into samples.
//!
//! It is most of the work: narrow convolutions over long signals. rten spends longer rearranging those than multiplying
//! them, and holds 25 MB for each second of speech. Here they run directly, on one short window at a time.

use std::collections::HashMap;
use std::ops::Range;

use rten_onnx::onnx::{DataType, GraphProto, NodeProto, TensorProto};

use super::convolution::{Convolution, Signal};

/// In samples. The signals of one window then stay in the processor's cache.
const WINDOW: usize = 6144;

pub struct Decoder {
    input: String,
    /// The first is the input, and the last the samples.
    steps: Vec<Step>,
}

/// Makes a signal from earlier ones, which it names by their places among the steps.
struct Step {
    operation: Operation,
    sources: Vec<usize>,
    channels: usize,
    /// Its length for each frame.
    stretch: usize,
}

enum Operation {
    Input,
    /// With the slope of the leaky ReLU before it.
    Convolve(Convolution, f32),
    Add,
    Divide(f32),
    Tanh,
}

impl Decoder {
    /// Everything from the first transposed convolution on. `None` if that holds anything unforeseen.
    pub fn from_graph(graph: &GraphProto) -> Option<Decoder> {
        let nodes = &graph.node[graph.node.iter().position(|node| kind(node) == "ConvTranspose")?..];
        let constant = |name: &String| {
            let made = graph.node.iter().find(|node| kind(node) == "Constant" && node.output.contains(name));
            made.and_then(|node| node.attribute.first()?.t.as_ref())
                .or_else(|| graph.initializer.iter().find(|each| each.name.as_ref() == Some(name)))
        };
        let input = nodes[0].input.first()?;
        let channels = *constant(nodes[0].input.get(1)?)?.dims.first()? as usize;
        let mut steps = vec![Step { operation: Operation::Input, sources: Vec::new(), channels, stretch: 1 }];
        // Each value's step, and the slope of a leaky ReLU that is still to be applied.
        let mut values = HashMap::from([(input, (0, 1.0))]);
        for node in nodes.iter().filter(|node| kind(node) != "Constant") {
            let (source, slope) = *values.get(node.input.first()?)?;
            let (mut sources, mut channels, mut stretch) =
                (vec![source], steps[source].channels, steps[source].stretch);
            let operation = match kind(node) {
                "Conv" | "ConvTranspose" => {
                    let biases = node.input.get(2).map_or(Some(Vec::new()), |name| floats(constant(name)?))?;
                    let layer = convolution(node, constant(node.input.get(1)?)?, &biases)
                        .filter(|layer| layer.inputs == channels)?;
                    (channels, stretch) = (layer.outputs, stretch * layer.stretch);
                    Operation::Convolve(layer, slope)
                }
                _ if slope != 1.0 => return None,
                "LeakyRelu" | "Unsqueeze" => {
                    let alpha = node.attribute.iter().find_map(|attribute| attribute.f).unwrap_or(0.01);
                    values.insert(node.output.first()?, (source, if kind(node) == "LeakyRelu" { alpha } else { 1.0 }));
                    continue;
                }
                "Add" => {
                    let is_alike = |(other, slope): &&(usize, f32)| {
                        (steps[*other].channels, steps[*other].stretch, *slope) == (channels, stretch, 1.0)
                    };
                    sources.push(values.get(node.input.get(1)?).filter(is_alike)?.0);
                    Operation::Add
                }
                "Div" => Operation::Divide(<[f32; 1]>::try_from(floats(constant(node.input.get(1)?)?)?).ok()?[0]),
                "Tanh" => Operation::Tanh,
                _ => return None,
            };
            values.insert(node.output.first()?, (steps.len(), 1.0));
            steps.push(Step { operation, sources, channels, stretch });
        }
        let is_whole =
            values.get(&"output".to_string()) == Some(&(steps.len() - 1, 1.0)) && steps.last()?.channels == 1;
        is_whole.then(|| Decoder { input: input.clone(), steps })
    }

    /// The name of the value that [`Decoder::decode`] takes.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// `frames` are by channel and then by time.
    pub fn decode(&self, frames: &[f32]) -> Vec<f32> {
        let (count, last) = (frames.len() / self.steps[0].channels, self.steps.len() - 1);
        let length = count * self.steps[last].stretch;
        let mut signals: Vec<Signal> = self.steps.iter().map(|_| Signal::default()).collect();
        signals[0] = Signal { span: 0..count, stride: count, values: frames.to_vec() };
        let last_uses: Vec<_> =
            (0..=last).map(|at| self.steps.iter().rposition(|step| step.sources.contains(&at))).collect();
        let (mut samples, mut unused, mut spare) =
            (Vec::with_capacity(length), Vec::<Signal>::new(), Default::default());
        for window in (0..length).step_by(WINDOW).map(|start| start..length.min(start + WINDOW)) {
            for (at, span) in self.spans(window.clone(), count).into_iter().enumerate().skip(1) {
                let Some(span) = span else { continue };
                let mut signal = unused.pop().unwrap_or_default();
                self.compute(&self.steps[at], &signals, count, span, &mut signal, &mut spare);
                signals[at] = signal;
                let spent =
                    self.steps[at].sources.iter().filter(|&&source| source > 0 && last_uses[source] == Some(at));
                unused.extend(spent.map(|&source| std::mem::take(&mut signals[source])));
            }
            samples.extend_from_slice(signals[last].channel(0, &window));
            unused.push(std::mem::take(&mut signals[last]));
        }
        samples
    }

    /// How much of each step's signal a window of samples depends on.
    fn spans(&self, window: Range<usize>, frames: usize) -> Vec<Option<Range<usize>>> {
        let mut spans = vec![None; self.steps.len() - 1];
        spans.push(Some(window));
        for (at, step) in self.steps.iter().enumerate().rev() {
            let Some(span) = spans[at].clone() else { continue };
            for &source in &step.sources {
                let needed = match &step.operation {
                    Operation::Convolve(layer, _) => layer.needs(&span, frames * self.steps[source].stretch),
                    _ => span.clone(),
                };
                let earlier = spans[source].take().unwrap_or(needed.clone());
                spans[source] = Some(earlier.start.min(needed.start)..earlier.end.max(needed.end));
            }
        }
        spans
    }

    fn compute(
        &self,
        step: &Step,
        signals: &[Signal],
        frames: usize,
        span: Range<usize>,
        output: &mut Signal,
        spare: &mut [Signal; 2],
    ) {
        let (first, second) = (&signals[step.sources[0]], &signals[step.sources[step.sources.len() - 1]]);
        if let Operation::Convolve(layer, slope) = &step.operation {
            return layer.apply(first, frames * step.stretch / layer.stretch, *slope, span, output, spare);
        }
        output.reshape(step.channels, span.clone(), span.len());
        for (channel, row) in output.values.chunks_mut(span.len()).take(step.channels).enumerate() {
            let values = row.iter_mut().zip(first.channel(channel, &span)).zip(second.channel(channel, &span));
            match step.operation {
                Operation::Divide(divisor) => values.for_each(|((to, from), _)| *to = from * divisor.recip()),
                Operation::Tanh => values.for_each(|((to, from), _)| *to = from.tanh()),
                _ => values.for_each(|((to, one), other)| *to = one + other),
            }
        }
    }
}

fn kind(node: &NodeProto) -> &str {
    node.op_type.as_deref().unwrap_or_default()
}

fn floats(tensor: &TensorProto) -> Option<Vec<f32>> {
    let unpacked = tensor
        .raw_data
        .as_ref()
        .map(|raw| raw.borrow().as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect());
    let values: Vec<f32> = unpacked.unwrap_or_else(|| tensor.float_data.clone());
    let count = tensor.dims.iter().try_fold(1usize, |count, size| count.checked_mul(usize::try_from(*size).ok()?));
    (tensor.data_type == Some(DataType::FLOAT) && !values.is_empty() && Some(values.len()) == count).then_some(values)
}

/// `None` unless its padding keeps the length, or multiplies it by a whole number.
fn convolution(node: &NodeProto, weights: &TensorProto, biases: &[f32]) -> Option<Convolution> {
    let (mut pads, mut stride, mut dilation) = ([0, 0], 1, 1);
    for attribute in &node.attribute {
        match (attribute.name.as_deref()?, &attribute.ints[..]) {
            ("pads", [before @ 0..4096, after @ 0..4096]) => pads = [*before as usize, *after as usize],
            ("strides", [step @ 1..64]) => stride = *step as usize,
            ("dilations", [step @ 1..4096]) => dilation = *step as usize,
            ("kernel_shape", _) => {}
            ("group", _) if attribute.i == Some(1) => {}
            _ => return None,
        }
    }
    let (values, shape) = (floats(weights)?, <[i64; 3]>::try_from(&weights.dims[..]).ok()?.map(|size| size as usize));
    match kind(node) {
        _ if pads[0] != pads[1] => None,
        "Conv" => (stride == 1 && 2 * pads[0] == dilation * (shape[2] - 1))
            .then(|| Convolution::plain(shape, dilation, &values, biases)),
        _ => (dilation == 1 && stride > 1 && 2 * pads[0] + stride == shape[2])
            .then(|| Convolution::transposed(shape, stride, &values, biases)),
    }
}

#[cfg(test)]
mod tests {
    use rten_onnx::onnx::{AttributeProto, AttributeType, ModelProto, ValueInfoProto};
    use rten_tensor::Tensor;

    use super::*;

    /// A small decoder of the usual plan, with random weights.
    fn graph() -> GraphProto {
        let (mut graph, mut chance) = (GraphProto::default(), fastrand::Rng::with_seed(1));
        let shapes = [
            ("up", &[5, 9, 16][..]),
            ("bias", &[9]),
            ("wide", &[9, 9, 7]),
            ("odd", &[9, 3, 7]),
            ("last", &[1, 3, 3]),
            ("divisor", &[]),
        ];
        for (name, dims) in shapes {
            let float_data = (0..dims.iter().product::<i64>())
                .map(|_| if dims.is_empty() { 3.0 } else { chance.f32() - 0.5 })
                .collect();
            let (name, data_type) = (Some(name.into()), Some(DataType::FLOAT));
            graph.initializer.push(TensorProto {
                name,
                dims: dims.into(),
                data_type,
                float_data,
                ..Default::default()
            });
        }
        let nodes = [
            ("ConvTranspose", "frames up bias", "a", Some((8, 1, 4))),
            ("LeakyRelu", "a", "b", None),
            ("Conv", "b wide bias", "c", Some((1, 12, 36))),
            ("Add", "c a", "d", None),
            ("Div", "d divisor", "e", None),
            ("ConvTranspose", "e odd", "f", Some((3, 1, 2))),
            ("Conv", "f last", "g", Some((1, 1, 1))),
            ("Tanh", "g", "output", None),
        ];
        let list = |name: &str, ints| AttributeProto {
            name: Some(name.into()),
            ints,
            r#type: Some(AttributeType::INTS),
            ..Default::default()
        };
        graph.node.extend(nodes.map(|(kind, inputs, output, steps)| NodeProto {
            op_type: Some(kind.into()),
            input: inputs.split(' ').map(Into::into).collect(),
            output: vec![output.into()],
            attribute: steps.map_or(vec![], |(stride, dilation, pad)| {
                vec![list("strides", vec![stride]), list("dilations", vec![dilation]), list("pads", vec![pad, pad])]
            }),
            ..Default::default()
        }));
        let named = |name: &str| vec![ValueInfoProto { name: Some(name.into()), ..Default::default() }];
        GraphProto { input: named("frames"), output: named("output"), ..graph }
    }

    #[test]
    fn windows_give_the_samples_that_rten_gives_for_the_whole() {
        let decoder = Decoder::from_graph(&graph()).unwrap();
        let file = ModelProto { ir_version: Some(8), graph: Some(graph()), ..Default::default() }.write_buf().unwrap();
        let (model, mut chance) = (rten::Model::load(file).unwrap(), fastrand::Rng::with_seed(2));
        for count in [1, 7, 256, 700] {
            let frames: Vec<f32> = (0..5 * count).map(|_| chance.f32() - 0.5).collect();
            let whole = model.run_one(Tensor::from_data(&[1, 5, count], frames.clone()).into(), None).unwrap();
            let (expected, samples) = (Tensor::<f32>::try_from(whole).unwrap().into_data(), decoder.decode(&frames));
            assert_eq!(samples.len(), expected.len());
            assert!(samples.iter().zip(&expected).all(|(ours, theirs)| (ours - theirs).abs() < 1e-4), "{count} frames");
        }
    }

    #[test]
    fn a_graph_of_another_make_is_left_to_rten() {
        let mut other = graph();
        other.node[7].op_type = Some("Sigmoid".into());
        assert!(Decoder::from_graph(&other).is_none());
    }
}
