//! A batch's settings: the options of `convert`, as TOML.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use mathlift_document::import;
use mathlift_files::{folder_of, sha256, sha256_of};
use mathlift_pipeline::profile;
use toml::{Table, Value};

use super::options::BatchOptions;

/// The batch decides these for each document.
const RESERVED: [&str; 6] = ["out", "join", "source", "force", "jobs", "debug"];

pub struct Settings {
    pub arguments: Vec<String>,
    /// Where the paths among the arguments start.
    pub folder: PathBuf,
    /// Whether the single images of a folder are the pages of one book.
    pub joins_images: bool,
    /// Of everything but the input that the output depends on.
    pub hash: String,
}

impl Settings {
    pub fn load(options: &BatchOptions) -> Result<Settings> {
        match &options.settings {
            None => Settings::of(Table::new(), ".".into(), options),
            Some(path) => {
                let load = || {
                    let text = import::decoded(&std::fs::read(path)?).context("they are not in UTF-8")?;
                    Settings::of(text.parse()?, folder_of(path), options)
                };
                load().with_context(|| format!("the settings in {} cannot be used", path.display()))
            }
        }
    }

    fn of(table: Table, folder: PathBuf, options: &BatchOptions) -> Result<Settings> {
        let mut table: Table = table.into_iter().map(|(key, value)| (key.replace('_', "-"), value)).collect();
        let joins_images = table
            .remove("join-images")
            .map_or(Some(true), |value| value.as_bool())
            .context("join-images is true or false")?;
        if !options.to.is_empty() {
            table.insert("to".into(), options.to.join(",").into());
        }
        table.entry("to").or_insert("xml,html".into());
        if let Some(path) = &options.profile {
            table.insert("profile".into(), std::path::absolute(path)?.to_string_lossy().into_owned().into());
        }

        let (mut arguments, mut influences) = (Vec::new(), vec![env!("CARGO_PKG_VERSION").to_string()]);
        for (key, value) in &table {
            ensure!(!RESERVED.contains(&key.as_str()), "{key} cannot be set here");
            for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                let argument = match value {
                    Value::Boolean(false) => continue,
                    Value::Boolean(true) => format!("--{key}"),
                    Value::String(text) => format!("--{key}={text}"),
                    Value::Integer(_) | Value::Float(_) | Value::Datetime(_) => format!("--{key}={value}"),
                    _ => bail!("{key} is not a word, a number, true, false, or a list of those"),
                };
                // A file counts by its content, wherever each machine has it.
                let content = value.as_str().and_then(|name| sha256(&folder.join(name)).ok());
                influences.push(content.map_or(argument.clone(), |hash| format!("{key} {hash}")));
                arguments.push(argument);
            }
        }
        let checked =
            crate::options::parse(arguments.iter().map(String::as_str).chain(["input"])).map_err(|error| {
                anyhow!("{}", error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
            })?;
        checked.reading.profile.map(|path| profile::load(&folder.join(path))).transpose()?;
        Ok(Settings { arguments, folder, joins_images, hash: sha256_of(influences.join("\n").as_bytes()) })
    }
}
