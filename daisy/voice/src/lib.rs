//! Turns words into speech, and speech into MP3.
//!
//! A [`Voice`] makes a [`Script`] of a sentence and speaks it. A [`Synthesiser`] does that for a whole book, in
//! parallel, and keeps each sentence on disk as MP3 frames. A [`Track`] joins those into a file and says
//! where each part of each sentence lies.

mod english;
mod espeak;
mod mp3;
mod piper;
mod pronunciations;
mod script;
mod sound;
mod synthesiser;
mod voice;

use std::path::PathBuf;

use mathlift_document::Diagnostic;

pub use english::ends_sentence;
pub use mp3::{Recording, Track};
pub use pronunciations::Pronunciations;
pub use script::Script;
pub use sound::Sound;
pub use synthesiser::Synthesiser;
pub use voice::{Delivery, Voice};

#[deprecated = "it is now called Synthesiser"]
pub type Studio = Synthesiser;

#[derive(Debug, thiserror::Error)]
pub enum VoiceError {
    #[error("the voice file {} cannot be used: {cause}", path.display())]
    VoiceFile { path: PathBuf, cause: String },
    #[error("the program espeak-ng is not installed")]
    NoEspeak,
    #[error("espeak-ng cannot speak as {voice}: {cause}")]
    Espeak { voice: String, cause: String },
    #[error("line {line} is not `word = respelling` or `word = /IPA/`")]
    Pronunciation { line: usize },
    #[error(
        "speech cannot be kept in {}: {cause}",
        folder.display()
    )]
    Cache { folder: PathBuf, cause: std::io::Error },
    #[error("speech cannot be encoded as MP3: {0}")]
    Encoding(String),
}

impl From<VoiceError> for Diagnostic {
    fn from(error: VoiceError) -> Diagnostic {
        let plain = Diagnostic::new(error.to_string());
        let hinted = |hint: &str| Diagnostic::hinted(error.to_string(), hint);
        match &error {
            VoiceError::VoiceFile { path, .. } => plain.in_file(path),
            VoiceError::NoEspeak => hinted("install it, or leave out the audio with --no-audio"),
            VoiceError::Espeak { .. } => hinted("`espeak-ng --voices` lists its voices"),
            VoiceError::Pronunciation { line } => plain.on_line(*line as u32),
            VoiceError::Cache { .. } => hinted("make room there, or set MATHLIFT_CACHE to another folder"),
            VoiceError::Encoding(_) => plain,
        }
    }
}
