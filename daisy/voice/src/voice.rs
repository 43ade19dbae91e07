//! One voice, whichever synthesiser is behind it.

use std::path::Path;

use mathlift_speech::Spoken;
use unicode_normalization::UnicodeNormalization;

use crate::espeak::Espeak;
use crate::piper::Piper;
use crate::token::Token;
use crate::{Pronunciations, Script, Sound, VoiceError, english};

/// The user's choices that hold for any voice.
#[derive(Debug)]
pub struct Delivery {
    /// 1 is the voice's own speed, and 2 is twice as fast.
    pub rate: f32,
    pub pronunciations: Pronunciations,
}

pub struct Voice {
    synthesiser: Synthesiser,
    delivery: Delivery,
}

enum Synthesiser {
    Piper(Box<Piper>),
    Espeak(Espeak),
}

impl Voice {
    /// `model` is a Piper `.onnx` file, with its `.onnx.json` beside it.
    pub fn piper(model: &Path, delivery: Delivery) -> Result<Voice, VoiceError> {
        Ok(Voice { synthesiser: Synthesiser::Piper(Piper::open(model)?.into()), delivery })
    }

    /// A voice of the installed espeak-ng, such as `en-us` or `de+f3`.
    pub fn espeak(name: &str, delivery: Delivery) -> Result<Voice, VoiceError> {
        Ok(Voice { synthesiser: Synthesiser::Espeak(Espeak::open(name)?), delivery })
    }

    /// A code such as `en`, without the region.
    pub fn language(&self) -> &str {
        let name = match &self.synthesiser {
            Synthesiser::Piper(piper) => piper.accent(),
            Synthesiser::Espeak(espeak) => espeak.name(),
        };
        name.split(['-', '_', '+']).next().unwrap_or(name)
    }

    pub fn sample_rate(&self) -> u32 {
        match &self.synthesiser {
            Synthesiser::Piper(piper) => piper.sample_rate(),
            Synthesiser::Espeak(espeak) => espeak.sample_rate(),
        }
    }

    pub fn rate(&self) -> f32 {
        self.delivery.rate
    }

    /// Differs between voices that would say one script differently.
    pub(crate) fn identity(&self) -> String {
        let synthesiser = match &self.synthesiser {
            Synthesiser::Piper(piper) => piper.identity(),
            Synthesiser::Espeak(espeak) => espeak.identity(),
        };
        format!("{synthesiser} {}", self.delivery.rate)
    }

    /// A sentence in parts, such as its runs of prose and its formulas. It is spoken as a whole.
    pub fn script<'a>(&self, parts: impl IntoIterator<Item = &'a [Spoken]>) -> Script {
        let own = &self.delivery.pronunciations;
        let mut script = Script::default();
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                script.push(Token::Mark);
            }
            for item in part {
                match item {
                    Spoken::Words(text) if self.language() == "en" => {
                        english::add_text(&mut script, &text.nfc().collect::<String>(), own)
                    }
                    Spoken::Words(text) => script.add_plain(&text.nfc().collect::<String>(), own),
                    Spoken::Letter(letter) => script.push(Token::Letter(*letter)),
                    Spoken::Pause(length) => script.pause(*length),
                }
            }
        }
        script
    }

    pub fn speak(&self, script: &Script) -> Result<Sound, VoiceError> {
        let rate = self.delivery.rate;
        let mut sound = Sound::new(self.sample_rate());
        for breath in script.breaths() {
            if let [Token::Silence(length)] = breath {
                sound.add_silence(f32::from(*length) / rate);
            } else if breath.iter().any(Token::is_sounded) {
                let mut said = match &self.synthesiser {
                    Synthesiser::Piper(piper) => piper.speak(breath, rate)?,
                    Synthesiser::Espeak(espeak) => espeak.speak(breath, rate)?,
                };
                said.level();
                sound.append(said);
            } else {
                breath.iter().filter(|token| **token == Token::Mark).for_each(|_| sound.add_mark());
            }
        }
        // The encoder delays a sound shorter than one frame differently.
        sound.add_silence(30.0);
        Ok(sound)
    }
}
