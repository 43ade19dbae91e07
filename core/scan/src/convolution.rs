//! Convolution over an image, straight from its pixels, with sums held in vector registers.
//!
//! With so few channels, rten spends twice as long rearranging the input as multiplying it.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

/// So many pixels are worked on at once.
const PIXELS: usize = 6;
/// Output channels are a multiple of the widest vector.
const WIDEST: usize = 16;

/// Rows of pixels, each with all its channels, inside a border of zeros one pixel wide.
pub struct Layer {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    values: Vec<f32>,
}

impl Layer {
    pub fn new(width: usize, height: usize, channels: usize) -> Layer {
        // The last tile of a row reads past its end.
        Layer { width, height, channels, values: vec![0.0; ((width + 2) * (height + 2) + 4 * PIXELS) * channels] }
    }

    fn start(&self, y: usize) -> usize {
        ((y + 1) * (self.width + 2) + 1) * self.channels
    }

    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[self.start(y)..][..self.width * self.channels]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [f32] {
        let (start, length) = (self.start(y), self.width * self.channels);
        &mut self.values[start..][..length]
    }

    /// Adds a layer of the same size, or of half the size.
    pub fn add(&mut self, other: &Layer) {
        let (factor, channels) = (self.width / other.width, self.channels);
        for y in 0..self.height {
            for (pixels, other) in
                self.row_mut(y).chunks_exact_mut(factor * channels).zip(other.row(y / factor).chunks_exact(channels))
            {
                pixels
                    .chunks_exact_mut(channels)
                    .for_each(|pixel| pixel.iter_mut().zip(other).for_each(|(own, other)| *own += other));
            }
        }
    }
}

pub struct Convolution {
    side: usize,
    inputs: usize,
    /// By row and column of the kernel, input channel, and output channel.
    weights: Vec<f32>,
    biases: Vec<f32>,
}

impl Convolution {
    /// `weights` are by output channel, input channel, row and column.
    pub fn new([outputs, inputs, side]: [usize; 3], weights: &[f32], mut biases: Vec<f32>) -> Convolution {
        biases.resize(outputs.next_multiple_of(WIDEST), 0.0);
        let weight = |at: usize| {
            let (output, input, tap) = (at % biases.len(), at / biases.len() % inputs, at / biases.len() / inputs);
            weights.get((output * inputs + input) * side * side + tap).copied().unwrap_or(0.0)
        };
        Convolution { side, inputs, weights: (0..side * side * inputs * biases.len()).map(weight).collect(), biases }
    }

    /// Results under `floor` are raised to it.
    pub fn apply(&self, input: &Layer, stride: usize, floor: f32) -> Layer {
        let mut output = Layer::new(input.width / stride, input.height / stride, self.biases.len());
        Multiply { convolution: self, input, output: &mut output, stride, floor }.dispatch();
        output
    }
}

struct Multiply<'a> {
    convolution: &'a Convolution,
    input: &'a Layer,
    output: &'a mut Layer,
    stride: usize,
    floor: f32,
}

impl SimdOp for Multiply<'_> {
    type Output = ();

    // Without inlining all the way down, the instruction set that was chosen is lost.
    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        // Narrower instruction sets have fewer registers.
        match (isa.f32().len(), self.output.channels / WIDEST) {
            (WIDEST, 3) => self.all::<I, 3>(isa),
            (WIDEST, vectors) if vectors % 4 == 0 => self.all::<I, 4>(isa),
            (WIDEST, vectors) if vectors % 2 == 1 => self.all::<I, 1>(isa),
            _ => self.all::<I, 2>(isa),
        }
    }
}

impl Multiply<'_> {
    #[inline(always)]
    fn all<I: Isa, const VECTORS: usize>(&mut self, isa: I) {
        for y in 0..self.output.height {
            for x in (0..self.output.width).step_by(PIXELS) {
                for first in (0..self.output.channels).step_by(VECTORS * isa.f32().len()) {
                    self.tile::<I, VECTORS>(isa, x, y, first);
                }
            }
        }
    }

    /// Some pixels from (x, y) on, in the channels from `first` on.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "closures are not inlined surely enough")]
    fn tile<I: Isa, const VECTORS: usize>(&mut self, isa: I, x: usize, y: usize, first: usize) {
        let (ops, Convolution { side, inputs, weights, biases }) = (isa.f32(), self.convolution);
        let (outputs, length, margin) = (biases.len(), side * inputs, usize::from(*side == 1));
        let mut sums = [ops.load_many::<VECTORS>(&biases[first..]); PIXELS];
        for (row, weights) in weights.chunks_exact(length * outputs).enumerate() {
            let start = ((y * self.stride + row + margin) * (self.input.width + 2) + x * self.stride + margin) * inputs;
            let mut windows: [&[f32]; PIXELS] = [&[]; PIXELS];
            for pixel in 0..PIXELS {
                windows[pixel] = &self.input.values[start + pixel * self.stride * inputs..][..length];
            }
            for (at, weights) in (0..length).zip(weights.chunks_exact(outputs)) {
                let weights = ops.load_many::<VECTORS>(&weights[first..]);
                for pixel in 0..PIXELS {
                    let value = ops.splat(windows[pixel][at]);
                    for vector in 0..VECTORS {
                        sums[pixel][vector] = ops.mul_add(weights[vector], value, sums[pixel][vector]);
                    }
                }
            }
        }
        let (floor, count, row) = (ops.splat(self.floor), self.output.width - x, self.output.row_mut(y));
        for pixel in 0..PIXELS {
            for vector in 0..VECTORS {
                if pixel < count {
                    ops.store(
                        ops.max(sums[pixel][vector], floor),
                        &mut row[(x + pixel) * outputs + first + vector * ops.len()..],
                    );
                }
            }
        }
    }
}
