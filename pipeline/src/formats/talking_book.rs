//! The talking books' writer, with the voice that suits the document.

use mathlift_daisy::{BookWriter, Edition};
use mathlift_document::{Diagnostic, Document, Job, NotingWriter, WriteError};
use mathlift_voice::Synthesiser;

use crate::settings::TalkingBookSettings;
use crate::voice::Narration;

pub struct TalkingBook(pub Edition, pub TalkingBookSettings);

impl NotingWriter for TalkingBook {
    fn write_noting(&self, document: &Document, job: &Job) -> Result<Vec<Diagnostic>, WriteError> {
        let &TalkingBook(edition, TalkingBookSettings { phrasing, ref narration, is_zipped }) = self;
        let open = |narration: &Narration| -> Result<Synthesiser, Diagnostic> {
            Ok(Synthesiser::new(narration.voice(document.language(), job.progress)?, narration.store.speech_folder()?))
        };
        let synthesiser = narration.as_ref().map(open).transpose()?;
        BookWriter { edition, phrasing, studio: synthesiser.as_ref(), is_zipped }.write_noting(document, job)
    }
}
