//! The options for speech, and the voice that they name.

mod download;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use mathlift_document::Progress;
use mathlift_speech::{Detail, Phrasing, SpeechStyle};
use mathlift_voice::{Delivery, Pronunciations, Voice};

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

    /// `language` is the document's, and chooses the voice when the user has not.
    pub fn voice(&self, language: &str, progress: &dyn Progress) -> Result<Voice> {
        let delivery = Delivery { rate: self.rate, pronunciations: self.pronunciations()? };
        let name = self.voice.clone().unwrap_or_else(|| match language.to_lowercase().split(['-', '_']).next() {
            Some("en") | None => download::DEFAULT_VOICE.to_string(),
            Some(other) => format!("espeak:{other}"),
        });
        let path = Path::new(&name);
        Ok(if let Some(espeak_voice) = name.strip_prefix("espeak:") {
            ensure!(!espeak_voice.is_empty(), "--voice espeak: needs a language, as in espeak:en");
            Voice::espeak(espeak_voice, delivery)?
        } else if path.is_file() || path.extension().is_some() || path.components().count() > 1 {
            Voice::piper(path, delivery)?
        } else {
            Voice::piper(&download::voice(&name, &cache()?.join("voices"), progress)?, delivery)?
        })
    }

    fn pronunciations(&self) -> Result<Pronunciations> {
        let Some(path) = &self.pronunciations else { return Ok(Pronunciations::default()) };
        let read = || anyhow::Ok(Pronunciations::parse(&std::fs::read_to_string(path)?)?);
        read().with_context(|| format!("the pronunciations in {} cannot be used", path.display()))
    }
}

/// Where voices and spoken sentences are kept between runs.
pub fn cache() -> Result<PathBuf> {
    let chosen = std::env::var_os("MATHLIFT_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(dirs::cache_dir()?.join("mathlift")))
        .context("there is no folder for voices; set MATHLIFT_CACHE to one")
}

fn rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (0.5..=2.5).contains(rate)).ok_or("give a number from 0.5 to 2.5")
}
