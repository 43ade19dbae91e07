//! Why speech could not be made.

use mathlift_document::Diagnostic;
use std::path::PathBuf;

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
