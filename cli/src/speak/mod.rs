//! `mathlift speak`: reads aloud at once, and writes nothing.

mod player;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use mathlift_daisy::SpokenPassage;
use mathlift_document::{BlockKind, DisplayRow, Document, plain_text};
use mathlift_pipeline::{Diagnostic, Input};
use mathlift_speech::written;
use mathlift_voice::Voice;

use crate::interruption::Interruption;
use crate::options::{PageRange, ReadingOptions, SpeechOptions};
use crate::report::{self, Ticker};
use crate::watchdog::Unsupervised;
use player::Player;

/// How many sentences are made ready while one is playing.
const SENTENCES_AHEAD: usize = 3;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

#[derive(Args)]
#[command(group = ArgGroup::new("what").required(true).args(["input", "tex"]))]
pub struct SpeakOptions {
    /// Anything that `convert` can read.
    input: Option<PathBuf>,

    /// Say this one formula, typed in LaTeX, such as 'x^2+1'.
    #[arg(long, value_name = "LATEX", allow_hyphen_values = true)]
    tex: Option<String>,

    /// Say only the displayed formula with this number, such as 2.1.
    #[arg(long, value_name = "NUMBER", conflicts_with = "tex")]
    equation: Option<String>,

    /// Read only these pages of a scan, counted from 1.
    #[arg(long, value_name = "PAGES", value_delimiter = ',', conflicts_with = "tex")]
    pages: Vec<PageRange>,

    /// Opens a PDF that is locked.
    #[arg(long, value_name = "TEXT")]
    password: Option<String>,

    /// The language of the prose, such as en or de.
    #[arg(long, value_name = "TAG")]
    language: Option<String>,

    /// Print the words, for your own screen reader to say. No voice is needed.
    #[arg(long)]
    print: bool,

    /// A program that plays the WAV file it is given. The default is the system's own.
    #[arg(long, value_name = "PROGRAM")]
    player: Option<PathBuf>,

    /// Do not say which words and formulas may have been misread.
    #[arg(long)]
    no_doubt_marks: bool,

    #[command(flatten)]
    speech: SpeechOptions,
}

pub fn run(options: &SpeakOptions) -> ExitCode {
    let name = options.input.as_ref().map_or("the formula".into(), |path| path.display().to_string());
    match speak(options, &name) {
        Ok(is_whole) => ExitCode::from(u8::from(!is_whole)),
        Err(error) => {
            report::warn(format!("Cannot speak {name}: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Returns whether every page could be read.
fn speak(options: &SpeakOptions, name: &str) -> Result<bool> {
    let progress = Ticker::new(name);
    let (mut document, mut is_whole) = (Document::default(), true);
    if let Some(path) = &options.input {
        let (pages, password) = (options.pages.clone(), options.password.clone());
        let reading = ReadingOptions { pages, password, ..ReadingOptions::default() }.start(Unsupervised)?;
        let read = Input::open(std::slice::from_ref(path), &reading)?.read(&reading, Path::new("."), &progress)?;
        read.notes.iter().chain(&read.faults).for_each(report::warn);
        (document, is_whole) = (read.document, read.faults.is_empty());
    }
    if let Some(row) = only_row(options, &document)? {
        document.blocks = vec![BlockKind::Display(vec![row]).into()];
    }
    if options.no_doubt_marks {
        document.clear_doubts();
    }
    document.facts.language = options.language.clone().or(document.facts.language);

    let passages = mathlift_daisy::passages(&document, options.speech.phrasing());
    if options.print {
        passages.iter().for_each(|passage| report::say(written(&passage.parts.concat()).trim_end_matches(',')));
    } else {
        play(
            &passages,
            &options.speech.narration().voice(document.language(), &progress)?,
            Player::new(options.player.as_deref()),
        )?;
    }
    Ok(is_whole)
}

/// The one formula that was asked for, if any was.
fn only_row(options: &SpeakOptions, document: &Document) -> Result<Option<DisplayRow>> {
    if let Some(source) = &options.tex {
        return Ok(Some(DisplayRow {
            id: None,
            formula: typed(source)?.into(),
            punctuation: ".".into(),
            label: Vec::new(),
        }));
    }
    let Some(number) = &options.equation else { return Ok(None) };
    let bare = |label: &str| label.trim_matches(['(', ')', '[', ']', ' ']).to_string();
    let found = document.all_blocks().into_iter().find_map(|block| match &block.kind {
        BlockKind::Display(rows) => rows.iter().find(|row| bare(&plain_text(&row.label)) == bare(number)),
        _ => None,
    });
    found.cloned().map(Some).with_context(|| format!("it has no equation numbered {number}"))
}

fn play(passages: &[SpokenPassage], voice: &Voice, mut player: Player) -> Result<()> {
    let folder = tempfile::tempdir().context("there is no room for a temporary file")?;
    let interruption = Interruption::catch()?;
    let (watched, sentences) = (interruption.clone(), folder.path().to_path_buf());
    let watcher = std::thread::spawn(move || {
        while !watched.has_come() {
            std::thread::sleep(BETWEEN_LOOKS);
        }
        let _ = std::fs::remove_dir_all(sentences);
        report::warn("Stopped.");
        std::process::exit(1)
    });
    let (sender, sounds) = mpsc::sync_channel(SENTENCES_AHEAD);
    let played = std::thread::scope(|scope| {
        scope.spawn(move || {
            let sound = |passage: &SpokenPassage| {
                let sound = voice.speak(&voice.script(passage.parts.iter().map(Vec::as_slice)));
                sound.map(|sound| sound.with_silence(passage.pause as f32 / voice.rate()))
            };
            // Sending fails once the player has.
            let _ = passages.iter().try_for_each(|passage| sender.send(sound(passage)));
        });
        let file = folder.path().join("sentence.wav");
        sounds.into_iter().try_for_each(|sound| {
            std::fs::write(&file, sound.map_err(Diagnostic::from)?.wav())
                .context("there is no room for a temporary file")?;
            player.play(&file)
        })
    });
    // A player that Ctrl-C has ended has not failed.
    if interruption.has_come() {
        let _ = watcher.join();
    }
    played
}

/// Whatever the tree cannot hold is refused, not left out.
fn typed(source: &str) -> Result<mathlift_document::Math> {
    let formula = mathlift_notation::read_latex(source.trim().trim_matches('$'))?;
    anyhow::ensure!(formula.unknown.is_empty(), "{} is not supported", formula.unknown.join(" and "));
    Ok(formula.math)
}
