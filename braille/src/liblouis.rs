//! Prose in other languages, by the user's own `lou_translate`.
//!
//! Starting it for each word would be slow. So words are only noted at first, then translated all at once, and the
//! caller does its work again.

use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::process::{Command, Stdio};

use mathlift_document::Diagnostic;

use crate::cells;

/// No table has braille for this, so its translation shows how the table writes an unknown character.
const UNKNOWN: &str = "\u{f8d1}";
/// How many cells of that are the same for every character.
const ESCAPE: usize = 3;
/// `lou_translate` has a fixed buffer for each line.
const LONGEST: usize = 100;

pub struct Liblouis {
    table: String,
    known: HashMap<String, String>,
    wanted: BTreeSet<String>,
}

impl Liblouis {
    pub fn new(table: &str) -> Liblouis {
        Liblouis { table: table.to_string(), known: HashMap::new(), wanted: [UNKNOWN.to_string()].into() }
    }

    pub fn cells(&mut self, text: &str, define: &mut dyn FnMut(char) -> String) -> String {
        let (mut cells, mut word) = (String::new(), String::new());
        for print in text.chars() {
            let is_unknown = print.is_control() || self.lacks(print);
            word.extend((!is_unknown).then_some(print));
            if is_unknown || word.len() >= LONGEST {
                cells += &self.look_up(&std::mem::take(&mut word));
                cells.extend(is_unknown.then(|| define(print)));
            }
        }
        cells + &self.look_up(&word)
    }

    fn lacks(&mut self, print: char) -> bool {
        let (alone, escape) = (self.look_up(print.encode_utf8(&mut [0; 4])), self.look_up(UNKNOWN));
        alone.len() > 2 * ESCAPE && escape.len() > 2 * ESCAPE && alone[..ESCAPE] == escape[..ESCAPE]
    }

    fn look_up(&mut self, word: &str) -> String {
        if !word.is_empty() && !self.known.contains_key(word) {
            self.wanted.insert(word.to_string());
        }
        self.known.get(word).cloned().unwrap_or_default()
    }

    /// Translates the words that were noted. Returns whether there were any.
    pub fn fetch(&mut self) -> Result<bool, Diagnostic> {
        let words = std::mem::take(&mut self.wanted);
        if words.is_empty() {
            return Ok(false);
        }
        let input: String = words.iter().map(|word| word.replace('\\', "\\\\") + "\n").collect();
        let output = self.run(&input).map_err(|error| {
            let cause = format!("--text-table needs lou_translate, which could not be run ({error})");
            Diagnostic::hinted(cause, "install liblouis, or leave the option out")
        })?;
        let bad_table = || {
            let cause = format!("liblouis gave no six-dot braille with the table {}", self.table);
            Diagnostic::hinted(cause, "check its name, and that it is not an eight-dot table")
        };
        let lines: Vec<Option<String>> = output.lines().map(cells::from_unicode).collect();
        let is_usable = |(word, cells): (&String, &Option<String>)| {
            cells.is_some() || !word.chars().all(|print| print.is_ascii_alphanumeric())
        };
        if lines.len() != words.len() || !words.iter().zip(&lines).all(is_usable) {
            return Err(bad_table());
        }
        // A six-dot table may still write its escapes, or a few rare signs, with eight dots.
        let escape = "=".repeat(2 * ESCAPE + 1);
        let unknown = words.iter().zip(&lines).find(|(word, _)| *word == UNKNOWN).and_then(|(_, cells)| cells.clone());
        let escape = self.known.get(UNKNOWN).cloned().or(unknown).unwrap_or(escape);
        self.known
            .extend(words.into_iter().zip(lines.into_iter().map(|cells| cells.unwrap_or_else(|| escape.clone()))));
        Ok(true)
    }

    fn run(&self, input: &str) -> std::io::Result<String> {
        let mut program = Command::new("lou_translate")
            .args(["--forward", &format!("unicode.dis,{}", self.table)])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let pipe = program.stdin.take();
        let output = std::thread::scope(|scope| {
            // If it stops reading, its output is short, and that is reported.
            scope.spawn(|| pipe.map(|mut pipe| pipe.write_all(input.as_bytes())));
            program.wait_with_output()
        })?;
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
