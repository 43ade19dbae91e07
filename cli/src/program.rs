//! The commands of the `mathlift` program.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{batch, convert, doubts, learn, options, report, review, speak, worker};

/// Turns printed mathematics into braille, talking books, searchable PDF, TeX and HTML.
#[derive(Parser)]
#[command(name = "mathlift", version, after_help = "Example: mathlift convert paper.pdf --to brf")]
struct Call {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Read scans or saved documents, and write them in other formats.
    #[command(after_help = "Example: mathlift convert paper.pdf --to xml,html,brf --out out")]
    Convert(Box<options::ConvertOptions>),
    /// Convert and proofread in the browser, and correct once for every format.
    #[command(after_help = "Example: mathlift review paper.pdf")]
    Review(review::ReviewOptions),
    /// List what may have been misread.
    #[command(after_help = "Example: mathlift doubts paper.xml --json")]
    Doubts(doubts::DoubtsOptions),
    /// Convert a tree of folders, and carry on where the last run ended.
    #[command(after_help = "Example: mathlift batch scans converted --to xml,pdf")]
    Batch(batch::BatchOptions),
    /// Learn a journal's type and style from sample pages.
    #[command(after_help = "Example: mathlift learn volume1.pdf --pages 1-40 --out journal.profile")]
    Learn(learn::LearnOptions),
    /// Read a document or one formula aloud.
    #[command(after_help = "Example: mathlift speak --tex 'x^2+1'")]
    Speak(Box<speak::SpeakOptions>),
    /// List the formats that can be written.
    Formats,
    /// Print the script that lets a shell complete these commands.
    #[command(after_help = "Example: mathlift completions bash > ~/.local/share/bash-completion/completions/mathlift")]
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder.
    #[command(after_help = "Example: mathlift manual ~/.local/share/man/man1")]
    Manual { folder: std::path::PathBuf },
    /// Converts under the eye of another mathlift.
    #[command(hide = true)]
    Work,
}

/// In bytes. The limits on nesting are made for the stack that Linux gives a program, and Windows gives far less.
const STACK: usize = 8 << 20;

pub fn run() -> ExitCode {
    let thread = std::thread::Builder::new().name("main".into()).stack_size(STACK).spawn(obey);
    thread.expect("the system starts a thread").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn obey() -> ExitCode {
    let ended = |result: Result<()>| result.map(|()| ExitCode::SUCCESS);
    let result = match Call::parse_from(arguments(wild::args_os().collect(), std::env::consts::OS)).command {
        Command::Convert(options) => convert::run(&options),
        Command::Review(options) => ended(review::run(options)),
        Command::Doubts(options) => doubts::run(&options),
        Command::Batch(options) => batch::run(&options),
        Command::Learn(options) => ended(learn::run(&options)),
        Command::Speak(options) => Ok(speak::run(&options)),
        Command::Formats => {
            report::formats().iter().for_each(report::say);
            Ok(ExitCode::SUCCESS)
        }
        Command::Completions { shell } => ended(completions(shell)),
        Command::Manual { folder } => ended(manual(&folder)),
        Command::Work => ended(worker::work()),
    };
    result.unwrap_or_else(|error| {
        report::warn(format!("Stopped: {error:#}"));
        ExitCode::FAILURE
    })
}

/// A double click starts a program with no arguments, and there it opens the start page.
fn arguments(mut given: Vec<OsString>, system: &str) -> Vec<OsString> {
    if given.len() == 1 && ["windows", "macos"].contains(&system) {
        given.push("review".into());
    }
    given
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Call::command(), "mathlift", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

fn manual(folder: &std::path::Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    Ok(clap_mangen::generate_to(Call::command(), folder)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_double_click_opens_the_start_page() {
        let call = |system| Call::try_parse_from(arguments(vec!["mathlift".into()], system)).map(|call| call.command);
        assert!(["windows", "macos"].into_iter().all(|system| matches!(call(system), Ok(Command::Review(_)))));
        assert!(call("linux").is_err());
    }
}
