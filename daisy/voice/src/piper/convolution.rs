//! Convolution along time, straight from the signal, with sums held in vector registers.

use std::ops::Range;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

/// Weights are stored in groups of so many output rows.
const ROWS: usize = 8;
/// A tile is so many vectors wide.
const VECTORS: usize = 3;
/// Three of the widest vectors, which three of any others divide.
const TILE: usize = 48;

/// A stretch of time in every channel.
#[derive(Default)]
pub struct Signal {
    pub span: Range<usize>,
    /// From one channel to the next in `values`.
    pub stride: usize,
    pub values: Vec<f32>,
}

impl Signal {
    pub fn channel(&self, channel: usize, span: &Range<usize>) -> &[f32] {
        &self.values[channel * self.stride + span.start - self.span.start..][..span.len()]
    }

    /// Whatever it held is left to be overwritten, as clearing it would cost as much as using it.
    pub fn reshape(&mut self, channels: usize, span: Range<usize>, stride: usize) {
        self.values.resize(self.values.len().max(channels * stride), 0.0);
        (self.span, self.stride) = (span, stride);
    }
}

/// A convolution that keeps a signal's length, or a transposed one that makes it `stretch` times as long.
/// The second is the first with an output row for each phase of each channel.
pub struct Convolution {
    pub inputs: usize,
    pub outputs: usize,
    pub stretch: usize,
    taps: usize,
    dilation: usize,
    /// How far before an output its first tap lies.
    lead: usize,
    /// How many stretched outputs are dropped at the start.
    shift: usize,
    /// By group of rows, input channel, tap, and row.
    weights: Vec<[f32; ROWS]>,
    biases: Vec<f32>,
}

impl Convolution {
    /// `weights` are by output channel, input channel and tap.
    pub fn plain([outputs, inputs, taps]: [usize; 3], dilation: usize, weights: &[f32], biases: &[f32]) -> Convolution {
        let lead = dilation * (taps - 1) / 2;
        let empty = Convolution {
            inputs,
            outputs,
            stretch: 1,
            taps,
            dilation,
            lead,
            shift: 0,
            weights: vec![],
            biases: vec![],
        };
        empty.filled(|row, input, tap| weights[(row * inputs + input) * taps + tap], biases)
    }

    /// `weights` are by input channel, output channel and tap.
    pub fn transposed(
        [inputs, outputs, width]: [usize; 3],
        stretch: usize,
        weights: &[f32],
        biases: &[f32],
    ) -> Convolution {
        let (taps, shift) = (width.div_ceil(stretch), (width - stretch) / 2);
        let weight = |row: usize, input: usize, tap: usize| {
            let at = row % stretch + (taps - 1 - tap) * stretch;
            if at < width { weights[(input * outputs + row / stretch) * width + at] } else { 0.0 }
        };
        let empty = Convolution {
            inputs,
            outputs,
            stretch,
            taps,
            dilation: 1,
            lead: taps - 1,
            shift,
            weights: vec![],
            biases: vec![],
        };
        empty.filled(weight, biases)
    }

    fn filled(mut self, weight: impl Fn(usize, usize, usize) -> f32, biases: &[f32]) -> Convolution {
        let rows = self.outputs * self.stretch;
        for first in (0..rows).step_by(ROWS) {
            for (input, tap) in (0..self.inputs * self.taps).map(|at| (at / self.taps, at % self.taps)) {
                self.weights.push(std::array::from_fn(|row| {
                    if first + row < rows { weight(first + row, input, tap) } else { 0.0 }
                }));
            }
        }
        self.biases = (0..rows.next_multiple_of(ROWS))
            .map(|row| biases.get(row / self.stretch).copied().unwrap_or(0.0))
            .collect();
        self
    }

    /// The times of the rows that hold these outputs.
    fn columns(&self, outputs: &Range<usize>) -> Range<usize> {
        (outputs.start + self.shift) / self.stretch..(outputs.end + self.shift).div_ceil(self.stretch)
    }

    fn reach(&self) -> usize {
        self.dilation * (self.taps - 1)
    }

    /// The inputs, of a signal so long, that have a say in these outputs.
    pub fn needs(&self, outputs: &Range<usize>, length: usize) -> Range<usize> {
        let columns = self.columns(outputs);
        columns.start.saturating_sub(self.lead)..(columns.end + self.reach() - self.lead).min(length)
    }

    /// Computes `span` into `output`. Negative inputs are first multiplied by `slope`, and those beyond the ends are 0.
    pub fn apply(
        &self,
        input: &Signal,
        length: usize,
        slope: f32,
        span: Range<usize>,
        output: &mut Signal,
        spare: &mut [Signal; 2],
    ) {
        let (columns, needed, [padded, phases]) = (self.columns(&span), self.needs(&span, length), spare);
        let width = columns.len().next_multiple_of(TILE);
        padded.reshape(self.inputs, 0..0, width + self.reach());
        for (channel, row) in padded.values.chunks_mut(padded.stride).take(self.inputs).enumerate() {
            let (before, rest) = row.split_at_mut(needed.start + self.lead - columns.start);
            let (middle, after) = rest.split_at_mut(needed.len());
            before.fill(0.0);
            middle
                .iter_mut()
                .zip(input.channel(channel, &needed))
                .for_each(|(to, from)| *to = if *from < 0.0 { from * slope } else { *from });
            after.fill(0.0);
        }
        let rows = if self.stretch == 1 { &mut *output } else { &mut *phases };
        rows.reshape(self.biases.len(), columns.clone(), width);
        Multiply { convolution: self, padded, rows }.dispatch();
        if self.stretch > 1 {
            self.interleave(phases, span, output);
        }
    }

    fn interleave(&self, phases: &Signal, span: Range<usize>, output: &mut Signal) {
        output.reshape(self.outputs, span.clone(), span.len());
        for (channel, row) in output.values.chunks_mut(span.len()).take(self.outputs).enumerate() {
            for offset in 0..self.stretch.min(span.len()) {
                let time = span.start + offset + self.shift;
                let phase = phases
                    .channel(channel * self.stretch + time % self.stretch, &(time / self.stretch..phases.span.end));
                row[offset..].chunks_mut(self.stretch).zip(phase).for_each(|(to, from)| to[0] = *from);
            }
        }
    }
}

struct Multiply<'a> {
    convolution: &'a Convolution,
    padded: &'a Signal,
    rows: &'a mut Signal,
}

impl SimdOp for Multiply<'_> {
    type Output = ();

    // Without inlining all the way down, the instruction set that was chosen is lost.
    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        let lanes = isa.f32().len();
        for column in (0..self.rows.stride).step_by(lanes * VECTORS) {
            for row in (0..self.convolution.biases.len()).step_by(ROWS) {
                // AVX2 has only 16 registers.
                if lanes == 8 {
                    self.tile::<I, 0, 4>(isa, row, column);
                    self.tile::<I, 4, 4>(isa, row, column);
                } else {
                    self.tile::<I, 0, ROWS>(isa, row, column);
                }
            }
        }
    }
}

impl Multiply<'_> {
    /// `COUNT` rows from `FIRST` on, in the group that starts at `group`.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "closures are not inlined surely enough")]
    fn tile<I: Isa, const FIRST: usize, const COUNT: usize>(&mut self, isa: I, group: usize, column: usize) {
        let (ops, Convolution { inputs, taps, dilation, weights, biases, .. }) = (isa.f32(), self.convolution);
        let mut sums = [[ops.zero(); VECTORS]; COUNT];
        for row in 0..COUNT {
            sums[row] = [ops.splat(biases[group + FIRST + row]); VECTORS];
        }
        let weights = &weights[group / ROWS * inputs * taps..][..inputs * taps];
        for (channel, weights) in self.padded.values.chunks_exact(self.padded.stride).zip(weights.chunks_exact(*taps)) {
            for (tap, weights) in weights.iter().enumerate() {
                let values = ops.load_many::<VECTORS>(&channel[column + tap * dilation..]);
                for row in 0..COUNT {
                    let weight = ops.splat(weights[FIRST + row]);
                    for vector in 0..VECTORS {
                        sums[row][vector] = ops.mul_add(values[vector], weight, sums[row][vector]);
                    }
                }
            }
        }
        for row in 0..COUNT {
            let start = (group + FIRST + row) * self.rows.stride + column;
            for vector in 0..VECTORS {
                ops.store(sums[row][vector], &mut self.rows.values[start + vector * ops.len()..]);
            }
        }
    }
}
