//! Plays sound through a program that the system already has, so that mathlift links to no audio library.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, bail};
use mathlift_pipeline::Diagnostic;

/// Each is given the file after these words.
const PLAYERS: [&[&str]; 6] = [
    &["afplay"],
    &["pw-play"],
    &["paplay"],
    &["aplay", "-q"],
    &["ffplay", "-nodisp", "-autoexit", "-loglevel", "error"],
    &["play", "-q"],
];

/// Windows has no player for the command line. The file comes through the environment, where it needs no quoting.
const POWERSHELL: [&str; 3] =
    ["-NoProfile", "-Command", "(New-Object Media.SoundPlayer $env:MATHLIFT_SOUND).PlaySync()"];

pub struct Player<'a> {
    chosen: Option<&'a Path>,
    /// Those of [`PLAYERS`] that have not failed yet.
    candidates: &'static [&'static [&'static str]],
}

impl Player<'_> {
    pub fn new(chosen: Option<&Path>) -> Player<'_> {
        Player { chosen, candidates: &PLAYERS }
    }

    pub fn play(&mut self, file: &Path) -> Result<()> {
        let mut cause = None;
        if let Some(program) = self.chosen {
            let Err(fault) = run(Command::new(program).arg(file)) else { return Ok(()) };
            bail!(
                "the player {} failed: {}",
                program.display(),
                fault.as_deref().unwrap_or("there is no such program")
            );
        } else if cfg!(windows) && run(Command::new("powershell").args(POWERSHELL).env("MATHLIFT_SOUND", file)).is_ok()
        {
            return Ok(());
        }
        while let [[program, arguments @ ..], others @ ..] = self.candidates {
            let Err(fault) = run(Command::new(program).args(arguments).arg(file)) else { return Ok(()) };
            cause = cause.or(fault.map(|fault| format!("{program} failed: {fault}")));
            self.candidates = others;
        }
        let cause = cause.unwrap_or_else(|| "no program that plays sound was found".into());
        bail!(Diagnostic::hinted(cause, "name a player with --player, or print the words with --print"))
    }
}

/// The error is what went wrong, or `None` if the program is not installed.
fn run(command: &mut Command) -> Result<(), Option<String>> {
    let output = command
        .stdin(Stdio::null())
        .output()
        .map_err(|error| (error.kind() != ErrorKind::NotFound).then(|| error.to_string()))?;
    if output.status.success() {
        return Ok(());
    }
    Err(Some(String::from_utf8_lossy(&output.stderr).lines().last().map_or(output.status.to_string(), str::to_string)))
}
