//! Chooses the voice for a document.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mathlift_document::{Diagnostic, Progress};
use mathlift_voice::{Delivery, Pronunciations, Voice};

/// For English.
pub const DEFAULT_VOICE: &str = "en_US-ljspeech-medium";

/// Where voices and spoken sentences are kept between runs.
pub trait VoiceStore: Send + Sync {
    /// The `.onnx` file of a Piper voice, with its settings beside it.
    fn model(&self, name: &str, progress: &dyn Progress) -> Result<PathBuf, Diagnostic>;
    fn speech_folder(&self) -> Result<PathBuf, Diagnostic>;
}

#[derive(Clone)]
pub struct VoiceSettings {
    /// A Piper voice's name or the path of its `.onnx` file, or `espeak:LANG`. Without one the language decides.
    pub name: Option<String>,
    /// As a multiple of the voice's own speed.
    pub rate: f32,
    /// A file with lines such as `Lie = lee`.
    pub pronunciations: Option<PathBuf>,
}

impl Default for VoiceSettings {
    fn default() -> VoiceSettings {
        VoiceSettings { name: None, rate: 1.0, pronunciations: None }
    }
}

#[derive(Clone)]
pub struct Narration {
    pub settings: VoiceSettings,
    pub store: Arc<dyn VoiceStore>,
}

impl Narration {
    /// `language` is the document's.
    pub fn voice(&self, language: &str, progress: &dyn Progress) -> Result<Voice, Diagnostic> {
        let pronunciations = self.settings.pronunciations.as_deref().map(pronunciations).transpose()?;
        let delivery = Delivery { rate: self.settings.rate, pronunciations: pronunciations.unwrap_or_default() };
        let name =
            self.settings.name.clone().unwrap_or_else(|| match language.to_lowercase().split(['-', '_']).next() {
                Some("en") | None => DEFAULT_VOICE.to_string(),
                Some(other) => format!("espeak:{other}"),
            });
        let path = Path::new(&name);
        Ok(match name.strip_prefix("espeak:") {
            Some("") => return Err(Diagnostic::new("--voice espeak: needs a language, as in espeak:en")),
            Some(espeak_voice) => Voice::espeak(espeak_voice, delivery)?,
            None if path.is_file() || path.extension().is_some() || path.components().count() > 1 => {
                Voice::piper(path, delivery)?
            }
            None => Voice::piper(&self.store.model(&name, progress)?, delivery)?,
        })
    }
}

fn pronunciations(path: &Path) -> Result<Pronunciations, Diagnostic> {
    let read = || Ok(Pronunciations::parse(&std::fs::read_to_string(path)?)?);
    read().map_err(|cause: Diagnostic| {
        cause.within(format!("the pronunciations in {} cannot be used", path.display())).in_file(path)
    })
}
