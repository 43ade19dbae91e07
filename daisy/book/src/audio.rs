//! The book's MP3 files, one for each section, and where each phrase lies in them.

use std::ops::Range;

use mathlift_document::{Diagnostic, Progress, WriteError};
use mathlift_markup::Tag;
use mathlift_voice::{Script, Synthesiser, Track};
use rayon::prelude::*;

use crate::book::Book;
use crate::files::{Files, disk_fault, part};

/// A script for each utterance, all of which the synthesiser has on disk.
pub struct Takes<'a> {
    synthesiser: &'a Synthesiser,
    scripts: Vec<Script>,
}

pub fn record<'a>(book: &Book, synthesiser: &'a Synthesiser, progress: &dyn Progress) -> Result<Takes<'a>, WriteError> {
    let script =
        |phrases: Range<usize>| synthesiser.voice.script(book.phrases[phrases].iter().map(|phrase| &phrase.speech[..]));
    let scripts: Vec<Script> = book.utterances.par_iter().map(|utterance| script(utterance.phrases.clone())).collect();
    synthesiser.record_all(&scripts, rayon::current_num_threads(), progress).map_err(Diagnostic::from)?;
    Ok(Takes { synthesiser, scripts })
}

pub struct Audio {
    /// For each phrase: its section, and its milliseconds there. A section's clips touch, from 0 on.
    clips: Vec<(usize, Range<u64>)>,
}

pub struct Clip {
    pub file: String,
    pub begin: u64,
    pub end: u64,
}

impl Audio {
    pub fn write(book: &Book, takes: &Takes, files: &mut Files) -> Result<Audio, WriteError> {
        let voice = &takes.synthesiser.voice;
        let mut utterances = book.utterances.iter().zip(&takes.scripts).peekable();
        let mut clips = Vec::new();
        while let Some(section) = utterances.peek().map(|(first, _)| book.section_of(first.phrases.start)) {
            let mut track =
                Track::create(&files.reserve(&part(section, "mp3")), voice.sample_rate()).map_err(disk_fault)?;
            while let Some((utterance, script)) =
                utterances.next_if(|(next, _)| book.section_of(next.phrases.start) == section)
            {
                let pause = (utterance.pause as f32 / voice.rate()) as u32;
                let spans = track
                    .add(&takes.synthesiser.recording(script).map_err(Diagnostic::from)?, pause)
                    .map_err(disk_fault)?;
                clips.extend(spans.into_iter().map(|span| (section, span)));
            }
            track.finish().map_err(disk_fault)?;
        }
        Ok(Audio { clips })
    }

    /// One or more phrases of one section.
    pub fn clip(&self, phrases: Range<usize>) -> Clip {
        let ((section, first), (_, last)) = (&self.clips[phrases.start], &self.clips[phrases.end - 1]);
        Clip { file: part(*section, "mp3"), begin: first.start, end: last.end }
    }
}

/// The milliseconds at which each section starts in the book, and then the book's length. All are 0 without audio.
pub fn section_starts(book: &Book, audio: Option<&Audio>) -> Vec<u64> {
    let mut starts = vec![0];
    for (index, section) in book.sections.iter().enumerate() {
        starts.push(starts[index] + audio.map_or(0, |audio| audio.clip(section.phrases.clone()).end));
    }
    starts
}

/// As `h:mm:ss.fff`.
pub fn clock(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    format!("{}:{:02}:{:02}.{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, milliseconds % 1000)
}

impl Clip {
    /// As DAISY 3 and EPUB write it.
    pub fn tag(&self) -> Tag {
        Tag::new("audio").with("src", &self.file).with("clipBegin", clock(self.begin)).with("clipEnd", clock(self.end))
    }
}
