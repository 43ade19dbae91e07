//! Samples of speech.

/// The level of speech while it sounds: 20 dB under full scale, as is usual for talking books.
const LEVEL: f32 = 0.1;
/// Peaks above this are rounded off.
const KNEE: f32 = 0.7;
const WINDOW: usize = 256;

/// One channel, from -1 to 1.
#[derive(Clone, Debug, Default)]
pub struct Sound {
    pub sample_rate: u32,
    pub samples: Vec<f32>,
    /// The sample at which each part of the sentence after the first begins.
    pub marks: Vec<usize>,
}

impl Sound {
    pub(crate) fn new(sample_rate: u32) -> Sound {
        Sound { sample_rate, ..Sound::default() }
    }

    pub(crate) fn append(&mut self, next: Sound) {
        self.marks.extend(next.marks.iter().map(|mark| mark + self.samples.len()));
        self.samples.extend(next.samples);
    }

    pub(crate) fn add_silence(&mut self, milliseconds: f32) {
        self.samples.resize(self.samples.len() + (milliseconds * self.sample_rate as f32 / 1000.0) as usize, 0.0);
    }

    pub fn with_silence(mut self, milliseconds: f32) -> Sound {
        self.add_silence(milliseconds);
        self
    }

    pub(crate) fn add_mark(&mut self) {
        self.marks.push(self.samples.len());
    }

    /// Brings the speech to one loudness. Pauses are not measured, or formulas would come out louder than prose.
    pub(crate) fn level(&mut self) {
        let power = |window: &[f32]| window.iter().map(|sample| sample * sample).sum::<f32>() / window.len() as f32;
        let mut powers: Vec<f32> = self.samples.chunks(WINDOW).map(power).collect();
        let floor = powers.iter().copied().fold(0.0, f32::max) / 1000.0;
        powers.retain(|power| *power > floor.max(1e-8));
        if powers.is_empty() {
            return;
        }
        let gain = LEVEL / (powers.iter().sum::<f32>() / powers.len() as f32).sqrt();
        for sample in &mut self.samples {
            *sample *= gain;
            if sample.abs() > KNEE {
                *sample = sample.signum() * (KNEE + 0.25 * ((sample.abs() - KNEE) / 0.25).tanh());
            }
        }
    }

    /// As a 16-bit WAV file.
    pub fn wav(&self) -> Vec<u8> {
        let size = 2 * self.samples.len() as u32;
        let mut bytes = [*b"RIFF", (36 + size).to_le_bytes(), *b"WAVE", *b"fmt ", 16u32.to_le_bytes()].concat();
        bytes.extend([[1, 0, 1, 0], self.sample_rate.to_le_bytes(), (2 * self.sample_rate).to_le_bytes()].concat());
        bytes.extend([[2, 0, 16, 0], *b"data", size.to_le_bytes()].concat());
        bytes.extend(self.samples.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()));
        bytes
    }
}
