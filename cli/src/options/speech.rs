//! The options for speech.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use mathlift_pipeline::{Narration, VoiceSettings};
use mathlift_speech::{Detail, Phrasing, SpeechStyle};

use crate::download::VoiceCache;

#[derive(Args, Clone)]
pub struct SpeechOptions {
    /// A Piper voice by name or by the path of its .onnx file, or espeak:LANG for an installed espeak-ng.
    /// The default is en_US-ljspeech-medium for English, downloaded on first use, and espeak-ng for other languages.
    #[arg(long, value_name = "VOICE")]
    voice: Option<String>,

    /// How fast to speak, from 0.5 to 2.5 times the voice's own speed.
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = rate)]
    rate: f32,

    /// How formulas are worded.
    #[arg(long, value_name = "STYLE", default_value = "clearspeak")]
    speech_style: StyleName,

    /// How many words are spent on a formula.
    #[arg(long, value_name = "LEVEL", default_value = "medium")]
    speech_detail: DetailName,

    /// A file with lines such as `Lie = lee` or `Weyl = /vˈaɪl/`.
    #[arg(long, value_name = "FILE")]
    pronunciations: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleName {
    Clearspeak,
    Simplespeak,
}

#[derive(Clone, Copy, ValueEnum)]
enum DetailName {
    Terse,
    Medium,
    Verbose,
}

impl SpeechOptions {
    pub fn phrasing(&self) -> Phrasing {
        Phrasing {
            style: match self.speech_style {
                StyleName::Clearspeak => SpeechStyle::ClearSpeak,
                StyleName::Simplespeak => SpeechStyle::SimpleSpeak,
            },
            detail: match self.speech_detail {
                DetailName::Terse => Detail::Terse,
                DetailName::Medium => Detail::Medium,
                DetailName::Verbose => Detail::Verbose,
            },
        }
    }

    pub fn narration(&self) -> Narration {
        let settings =
            VoiceSettings { name: self.voice.clone(), rate: self.rate, pronunciations: self.pronunciations.clone() };
        Narration { settings, store: Arc::new(VoiceCache) }
    }
}

fn rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (0.5..=2.5).contains(rate)).ok_or("give a number from 0.5 to 2.5")
}
