//! The `mathlift` program.

mod convert;
mod debug;
mod formats;
mod input;
mod interruption;
mod options;
mod output;
mod profile;
mod report;
mod sources;
mod speak;
mod voice;
mod watchdog;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Turns printed mathematics into braille, talking books, searchable PDF, TeX and HTML.
#[derive(Parser)]
#[command(name = "mathlift", version)]
struct Call {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Read scans or saved documents, and write them in other formats.
    #[command(after_help = "Example: mathlift convert paper.pdf --to xml,html,brf --out out")]
    Convert(Box<options::ConvertOptions>),
    /// Read a document or one formula aloud.
    #[command(after_help = "Example: mathlift speak --tex 'x^2+1'")]
    Speak(Box<speak::SpeakOptions>),
    /// List the formats that can be written.
    Formats,
}

fn main() -> ExitCode {
    match Call::parse().command {
        Command::Convert(options) => convert::run(&options),
        Command::Speak(options) => speak::run(&options),
        Command::Formats => {
            formats::listed().iter().for_each(|line| report::say(line));
            ExitCode::SUCCESS
        }
    }
}
