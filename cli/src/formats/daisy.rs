//! The talking books' options, and what the command line adds to their writer: finding the voice.

use clap::Args;
use mathlift_daisy::{BookWriter, Edition};
use mathlift_document::{Document, Job, WriteError, Writer};
use mathlift_voice::Studio;

use crate::interruption::Watch;
use crate::voice::{self, SpeechOptions};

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
    pub fn writer(&self, edition: Edition) -> Box<dyn Writer> {
        Box::new(TalkingBook { edition, options: self.clone() })
    }
}

struct TalkingBook {
    edition: Edition,
    options: DaisyOptions,
}

impl Writer for TalkingBook {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        let TalkingBook { edition, options } = self;
        let _watch = Watch::start(
            job.folder,
            format!("Interrupted: the talking book for {} was not written. Run again to go on from here.", job.stem),
        )?;
        let open = || {
            anyhow::Ok(Studio::new(
                options.speech.voice(document.language(), job.progress)?,
                voice::cache()?.join("speech"),
            ))
        };
        let studio = (!options.no_audio).then(open).transpose().map_err(|error| format!("{error:#}"))?;
        let phrasing = options.speech.phrasing();
        BookWriter { edition: *edition, phrasing, studio: studio.as_ref(), is_zipped: options.zip }.write(document, job)
    }
}
