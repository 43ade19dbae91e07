//! A scratch folder to run the program in, and ways to look at what it wrote.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub const EDITIONS: &str = "daisy3,daisy202,epub";
pub const ESPEAK: [&str; 2] = ["--voice", "espeak:en"];
pub const SAMPLE_RATE: f64 = 22050.0;

pub struct Desk(TempDir);

/// A phrase of a DAISY 3 book.
pub struct Clip {
    /// The name of its element in the text.
    pub element: String,
    /// Its text, or a formula's alternative text.
    pub words: String,
    pub file: String,
    pub seconds: Range<f64>,
}

impl Desk {
    /// Holds `book.xml`, the sample with one of everything.
    pub fn sample() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        desk.write("book.xml", mathlift_document::sample::XML);
        desk
    }

    /// Holds `book.xml`, the sample of a school book.
    pub fn school() -> Desk {
        let desk = Desk::sample();
        desk.write("book.xml", mathlift_document::sample::SCHOOL_XML);
        desk
    }

    /// Holds `book.xml`, with this body.
    pub fn with(body: &str) -> Desk {
        let desk = Desk::sample();
        desk.set_body(body);
        desk
    }

    pub fn set_body(&self, body: &str) {
        let pages = ["iv", "1", "1", "A-2"]
            .map(|number| format!(r#"<page source="1" index="1" width="9" height="9" number="{number}"/>"#));
        let start = format!(r#"<facts/><source path="scan.pdf" sha256="{}"/>{}"#, "0".repeat(64), pages.concat());
        self.write(
            "book.xml",
            format!(r#"<document xmlns="urn:mathlift:document" version="1">{start}<body>{body}</body></document>"#),
        );
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// A program that runs here, with a cache of its own.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("MATHLIFT_CACHE", self.path("cache"))
            .env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }

    pub fn mathlift(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_mathlift"));
        command.args(arguments);
        command
    }

    pub fn converter(&self, formats: &str, options: &[&str]) -> Command {
        self.mathlift(&[&["convert", "book.xml", "--to", formats], options].concat())
    }

    /// Returns the notes and warnings.
    pub fn convert(&self, formats: &str, options: &[&str]) -> String {
        String::from_utf8(succeed(&mut self.converter(formats, options)).stderr).unwrap()
    }

    /// The checker's lines. It has to agree with its own exit status.
    pub fn faults(&self, books: &[&str]) -> Vec<String> {
        let checker = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/daisy/checker");
        let output = self.command("python3").arg(checker).args(books).output().expect("python3 is installed");
        let lines: Vec<String> = String::from_utf8_lossy(&output.stdout).lines().map(str::to_string).collect();
        assert_eq!(output.status.success(), lines.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        lines
    }

    pub fn assert_clean(&self, books: &[&str]) {
        assert_eq!(self.faults(books), [""; 0]);
    }

    /// Every file under a folder, sorted. There are none if it is missing.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path(folder)).into_iter().flatten() {
            let name = format!("{folder}/{}", entry.unwrap().file_name().to_string_lossy());
            files.extend(if self.path(&name).is_dir() { self.files(&name) } else { vec![name] });
        }
        files.sort();
        files
    }

    pub fn assert_no_book(&self) {
        let is_of_book = |file: &String| [".daisy", ".epub", "draft-"].iter().any(|part| file.contains(part));
        assert_eq!(self.files(".").into_iter().filter(is_of_book).collect::<Vec<_>>(), [""; 0]);
    }

    /// In the order in which `book.daisy3` plays them.
    pub fn clips(&self) -> Vec<Clip> {
        let without_doctype = |text: String, root: &str| text[text.find(root).unwrap()..].to_string();
        let text = without_doctype(self.read("book.daisy3/book.xml"), "<dtbook");
        let text = roxmltree::Document::parse(&text).unwrap();
        let elements: std::collections::HashMap<_, _> =
            text.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
        let mut clips = Vec::new();
        for file in self.files("book.daisy3").iter().filter(|file| file.ends_with(".smil")) {
            let smil = without_doctype(self.read(file), "<smil");
            for audio in
                roxmltree::Document::parse(&smil).unwrap().descendants().filter(|node| node.has_tag_name("audio"))
            {
                let shown =
                    elements[audio.prev_sibling().unwrap().attribute("src").unwrap().split_once('#').unwrap().1];
                let inside =
                    || shown.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect();
                let time = |name| {
                    audio
                        .attribute(name)
                        .unwrap()
                        .split(':')
                        .fold(0.0, |sum, part| sum * 60.0 + part.parse::<f64>().unwrap())
                };
                clips.push(Clip {
                    element: shown.tag_name().name().into(),
                    words: shown.attribute("alttext").map_or_else(inside, str::to_string),
                    file: format!("book.daisy3/{}", audio.attribute("src").unwrap()),
                    seconds: time("clipBegin")..time("clipEnd"),
                });
            }
        }
        clips
    }

    /// 16-bit samples, by a decoder that others wrote.
    pub fn decode(&self, file: &str) -> Vec<u8> {
        let output = succeed(self.command("mpg123").args(["-q", "-s", "-e", "s16", file]));
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        output.stdout
    }
}

impl Clip {
    /// Its part of the decoded file, from -1 to 1.
    pub fn samples(&self, decoded: &[u8]) -> Vec<f64> {
        let span = (self.seconds.start * SAMPLE_RATE) as usize..(self.seconds.end * SAMPLE_RATE) as usize;
        decoded.as_chunks().0[span].iter().map(|sample| f64::from(i16::from_le_bytes(*sample)) / 32768.0).collect()
    }
}

/// In decibels under full scale, with pauses left out.
pub fn loudness(samples: &[f64]) -> f64 {
    let powers = samples.chunks(441).map(|window| window.iter().map(|sample| sample * sample).sum::<f64>() / 441.0);
    let sounding: Vec<f64> = powers.filter(|power| *power > 1e-4).collect();
    10.0 * (sounding.iter().sum::<f64>() / sounding.len().max(1) as f64).log10()
}

pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?} did not start: {error}"));
    let (out, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command:?}\n{errors}\n{out:.3000}");
    output
}

/// Returns the message of a run that ends with status 1.
pub fn fail(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{message}");
    message
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text:.6000}");
    }
}
