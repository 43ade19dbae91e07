//! What to say for a formula.

use mathlift_document::Formula;
use mathlift_notation::{latex, mathml};

use crate::engine;

/// Words to stand for a formula in alternative text. A person's own wording comes first.
/// Doubt is not mentioned; each format marks that in its own way.
pub fn wording(formula: &Formula) -> String {
    if let Some(own) = formula.reading.speech() {
        return own.to_string();
    }
    let preferences = [("Language", "en"), ("SpeechStyle", "ClearSpeak"), ("Verbosity", "Medium"), ("TTS", "None")];
    match engine::speech(&mathml(&formula.math, false), &preferences) {
        Ok(words) => words.trim().to_string(),
        Err(_) => format!("formula with no spoken form, in LaTeX: {}", latex(&formula.math)),
    }
}
