//! Formats that other programs write: `mathlift-to-NAME` on the path is the format NAME.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use mathlift_document::{Document, Job, WriteError, Writer, xml};

const PREFIX: &str = "mathlift-to-";

#[derive(Clone)]
pub struct Plugin {
    pub name: String,
    program: PathBuf,
}

/// A relative entry would run whatever lies in the folder of the document.
fn folders() -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).filter(|folder| folder.is_absolute()).collect()
}

impl Plugin {
    pub fn named(name: &str) -> Option<Plugin> {
        let is_plain =
            !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        let program = which::which_in_global(format!("{PREFIX}{name}"), std::env::join_paths(folders()).ok())
            .ok()
            .filter(|_| is_plain)?
            .next()?;
        Some(Plugin { name: name.to_string(), program })
    }

    pub fn all() -> Vec<Plugin> {
        let entries = folders().into_iter().filter_map(|folder| std::fs::read_dir(folder).ok()).flatten().flatten();
        let name =
            |entry: std::fs::DirEntry| Some(entry.path().file_stem()?.to_str()?.strip_prefix(PREFIX)?.to_string());
        let names: std::collections::BTreeSet<String> = entries.filter_map(name).collect();
        names.iter().filter_map(|name| Plugin::named(name)).collect()
    }

    pub fn about(&self) -> String {
        format!("written by {}", self.program.display())
    }
}

impl Writer for Plugin {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        let folder = tempfile::tempdir()?;
        let whole = folder.path().join("document.xml");
        std::fs::write(&whole, xml::save(document))?;
        let mut command = Command::new(&self.program);
        command
            .env("MATHLIFT_STEM", job.stem)
            .env("MATHLIFT_DOCUMENT", &whole)
            .current_dir(job.folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child =
            command.spawn().map_err(|error| format!("{} cannot be run: {error}", self.program.display()))?;
        let (input, saved) = (child.stdin.take(), xml::save_version_1(document));
        let output = std::thread::scope(|scope| {
            // A program may well stop reading early, and its status tells whether that was a failure.
            scope.spawn(|| input.map(|mut input| input.write_all(saved.as_bytes())));
            child.wait_with_output()
        })?;
        let notes: Vec<String> = String::from_utf8_lossy(&output.stderr).lines().map(String::from).collect();
        if !output.status.success() {
            return Err(format!("{PREFIX}{} failed ({}) {}", self.name, output.status, notes.join(" "))
                .trim_end()
                .into());
        }
        if !output.stdout.is_empty() {
            std::fs::write(job.file(&self.name), output.stdout)?;
        }
        match std::fs::read_dir(job.folder)?.next() {
            Some(_) => Ok(notes),
            None => Err(format!("{PREFIX}{} wrote nothing", self.name).into()),
        }
    }
}
