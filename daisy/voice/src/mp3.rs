//! Constant-rate MP3 that is encoded a sentence at a time, and joined without being encoded again.
//!
//! A sentence's first frame borrows no bits from the one before, so runs of frames can follow each other
//! in any order. Times are counted in frames, and so cannot drift.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use rusty_mp3::encode::lametag::{DECODER_DELAY, ENCODER_DELAY};
use rusty_mp3::header::{FrameHeader, MpegVersion};
use rusty_mp3::{Mp3Encoder, Mp3EncoderConfig};
use sha2::{Digest, Sha256};

use crate::{Sound, VoiceError};

const KILOBITS: u32 = 48;
const CHECK_BYTES: usize = 8;

/// One sentence as MP3 frames of equal size.
pub struct Recording {
    /// The decoded sample at which each part after the first begins.
    marks: Vec<u32>,
    frames: Vec<u8>,
}

impl Recording {
    pub(crate) fn encode(sound: &Sound) -> Result<Recording, VoiceError> {
        let mut encoder = Mp3Encoder::new(Mp3EncoderConfig { bitrate_kbps: KILOBITS, vbr_quality: None });
        encoder
            .push_pcm_f32(&sound.samples, 1, sound.sample_rate)
            .map_err(|error| VoiceError::Encoding(error.to_string()))?;
        encoder.finish();
        // The first packet is a tag that describes a whole file.
        let frames = std::iter::from_fn(|| encoder.next_packet().ok()).skip(1).flatten().collect();
        let marks = sound.marks.iter().map(|mark| (mark + ENCODER_DELAY + DECODER_DELAY) as u32).collect();
        Ok(Recording { marks, frames })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.marks.len() as u32].into_iter().chain(self.marks.iter().copied());
        let body: Vec<u8> = numbers.flat_map(u32::to_le_bytes).chain(self.frames.iter().copied()).collect();
        [&Sha256::digest(&body)[..CHECK_BYTES], &body].concat()
    }

    /// `None` if the bytes are not all as they were written.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Recording> {
        let (check, body) = bytes.split_at_checked(CHECK_BYTES)?;
        let (count, rest) = body.split_first_chunk().filter(|_| Sha256::digest(body)[..CHECK_BYTES] == *check)?;
        let (marks, frames) = rest.split_at_checked(4 * u32::from_le_bytes(*count) as usize)?;
        let marks = marks.as_chunks().0.iter().map(|mark| u32::from_le_bytes(*mark)).collect();
        Some(Recording { marks, frames: frames.to_vec() })
    }
}

/// An MP3 file being written.
pub struct Track {
    file: BufWriter<File>,
    header: FrameHeader,
    frames: u64,
    bytes: u64,
}

impl Track {
    pub fn create(path: &Path, sample_rate: u32) -> io::Result<Track> {
        let header =
            rusty_mp3::encoder_header(sample_rate, 1, KILOBITS).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Track { file: BufWriter::new(File::create(path)?), header, frames: 0, bytes: 0 })
    }

    /// Adds a sentence and a pause of so many milliseconds. Returns the milliseconds that each of its parts
    /// spans. They touch, so a player that goes from one to the next leaves nothing out.
    pub fn add(&mut self, recording: &Recording, pause: u32) -> io::Result<Vec<Range<u64>>> {
        let start = self.samples();
        recording.frames.chunks(self.header.frame_size()).try_for_each(|frame| self.write(frame))?;
        self.add_silence(pause)?;
        let marks = recording.marks.iter().map(|mark| start + u64::from(*mark));
        let mut edges = vec![self.milliseconds(start)];
        for sample in marks.chain([self.samples()]) {
            edges.push(self.milliseconds(sample).max(edges[edges.len() - 1] + 1));
        }
        Ok(edges.windows(2).map(|pair| pair[0]..pair[1]).collect())
    }

    pub fn finish(mut self) -> io::Result<()> {
        // Decoders drop up to a frame or two, and the last clip must still end inside the file.
        self.add_silence(100)?;
        self.file.flush()
    }

    fn samples(&self) -> u64 {
        self.frames * self.header.version.samples_per_frame() as u64
    }

    fn milliseconds(&self, samples: u64) -> u64 {
        samples * 1000 / u64::from(self.header.sample_rate)
    }

    fn add_silence(&mut self, milliseconds: u32) -> io::Result<()> {
        let mut frame = self.header.to_bytes().to_vec();
        frame.resize(self.header.frame_size(), 0);
        let end = self.samples() + u64::from(milliseconds) * u64::from(self.header.sample_rate) / 1000;
        while self.samples() < end {
            self.write(&frame)?;
        }
        Ok(())
    }

    /// Players seek by multiplying time by the bit rate. The encoder's frames are a fraction of a byte short,
    /// which would be 17 seconds in an hour, so frames are padded here. MPEG-1 frames share their bits and cannot be.
    fn write(&mut self, frame: &[u8]) -> io::Result<()> {
        self.frames += 1;
        self.bytes += frame.len() as u64;
        let due = self.samples() * u64::from(KILOBITS) * 125 / u64::from(self.header.sample_rate);
        if self.bytes >= due || self.header.version == MpegVersion::V1 {
            return self.file.write_all(frame);
        }
        self.bytes += 1;
        let padded = FrameHeader { padding: true, ..self.header.clone() };
        self.file.write_all(&[&padded.to_bytes(), &frame[4..], &[0]].concat())
    }
}
