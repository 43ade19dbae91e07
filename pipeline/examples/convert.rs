//! Converts one file with the library alone. Talking books get no audio.
//!
//!     cargo run --release -p mathlift-pipeline --example convert -- FILE FOLDER FORMAT...

use std::path::PathBuf;

use mathlift_pipeline::{Format, Input, Output, ReadSettings, WriteSettings};

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, folder, formats @ ..] = &arguments[..] else { return Err("give a file, a folder and formats".into()) };
    let (files, settings) = ([PathBuf::from(file)], ReadSettings::default());
    let output = Output::create(folder.as_ref(), WriteSettings::default())?;
    let read = Input::open(&files, &settings)?.read(&settings, output.path(), &())?;
    read.faults.iter().for_each(|fault| eprintln!("{fault}"));
    let stem = files[0].file_stem().unwrap_or_default().to_string_lossy();
    for name in formats {
        output.write(&Format::named(name)?, &read.document, &stem, &())?;
    }
    Ok(())
}
