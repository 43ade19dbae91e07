//! The talking books' options.

use clap::Args;
use mathlift_pipeline::TalkingBookSettings;

use super::speech::SpeechOptions;

#[derive(Args, Clone)]
#[command(next_help_heading = "Talking books")]
pub struct DaisyOptions {
    /// Write talking books as text only, for a player with its own voice. Nothing is downloaded.
    #[arg(long)]
    no_audio: bool,

    /// Pack each DAISY folder into one ZIP file.
    #[arg(long)]
    zip: bool,

    #[command(flatten)]
    speech: SpeechOptions,
}

impl DaisyOptions {
    pub fn settings(&self) -> TalkingBookSettings {
        let narration = (!self.no_audio).then(|| self.speech.narration());
        TalkingBookSettings { phrasing: self.speech.phrasing(), narration, is_zipped: self.zip }
    }
}
