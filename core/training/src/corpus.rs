//! Paragraphs and formulas drawn from a folder of mathematical LaTeX and school books.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use regex::Regex;

use crate::chance::Chance;
use crate::notation::{Math, Stretch, next_group, next_token};
use crate::school_books;

pub struct Corpus {
    /// One list for each subfolder, so that a large work does not drown the others.
    works: Vec<Vec<String>>,
    formulas: Vec<String>,
    school_paragraphs: Vec<Vec<Stretch>>,
}

impl Corpus {
    /// Reads `.tex` and `.cnxml` files in the subfolders of `folder`, and one formula a line from its `.txt` files.
    pub fn read(folder: &Path) -> Result<Corpus> {
        let display = Regex::new(r"\$\$|\\\[|\\\]|\\(begin|end)\{(equation|align|eqnarray|displaymath|multline)\*?\}")?;
        let (comment, blank_line) = (Regex::new(r"(?m)(^|[^\\])%.*$")?, Regex::new(r"\n\s*\n")?);
        let sentence = Regex::new(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}")?;
        let mut corpus = Corpus { works: Vec::new(), formulas: Vec::new(), school_paragraphs: Vec::new() };
        for entry in entries(folder)? {
            let mut paragraphs = Vec::new();
            for file in files_under(&entry)? {
                let text = String::from_utf8_lossy(&std::fs::read(&file)?).into_owned();
                match file.extension().and_then(|extension| extension.to_str()) {
                    Some("txt") if file == entry => corpus.formulas.extend(text.lines().map(String::from)),
                    Some("cnxml") => corpus.school_paragraphs.extend(school_books::paragraphs(&text)?),
                    Some("tex") => {
                        let body = text.split_once("\\begin{document}").map_or(&*text, |(_, body)| body);
                        let body = comment.replace_all(body, "$1");
                        let body = display.replace_all(&body, "¤");
                        let is_prose = |text: &&str| sentence.is_match(text) && !text.contains("command");
                        paragraphs.extend(blank_line.split(&body).filter(is_prose).map(String::from));
                    }
                    _ => {}
                }
            }
            if !paragraphs.is_empty() {
                corpus.works.push(paragraphs);
            }
        }
        ensure!(!corpus.works.is_empty() && !corpus.formulas.is_empty(), "{} is not a corpus", folder.display());
        Ok(corpus)
    }

    /// In lower case and in order. A word that is always capitalised is a name, and is left out.
    pub fn common_words(&self) -> Vec<String> {
        let mut counts: BTreeMap<String, u32> = BTreeMap::new();
        let texts = self
            .works
            .iter()
            .flatten()
            .flat_map(|paragraph| paragraph.split('¤').step_by(2))
            .flat_map(|text| text.split('$').step_by(2));
        for text in texts.map(|text| prose(text, &mut Rng::with_seed(0))) {
            let words =
                text.split([' ', '-']).map(|word| word.trim_matches(|mark: char| ".,;:()“”‘’?!".contains(mark)));
            for word in words.filter(|word| word.len() > 1 && word.chars().all(|letter| letter.is_ascii_lowercase())) {
                *counts.entry(word.to_string()).or_default() += 1;
            }
        }
        // Most short strings are abbreviations or slips, unless they are very common.
        let is_common =
            |(word, count): &(String, u32)| *count >= [150, 25, 4].get(word.len() - 2).copied().unwrap_or(2);
        counts.into_iter().filter(is_common).map(|(word, _)| word).collect()
    }

    pub fn formula(&self, rng: &mut Rng) -> Math {
        Math::parse(rng.pick::<String>(&self.formulas))
    }

    /// Any paragraph, if the corpus has no school book.
    pub fn school_paragraph(&self, rng: &mut Rng) -> Vec<Stretch> {
        if self.school_paragraphs.is_empty() { self.paragraph(rng) } else { rng.pick(&self.school_paragraphs).clone() }
    }

    pub fn paragraph(&self, rng: &mut Rng) -> Vec<Stretch> {
        // Of two works the larger is taken, so that small ones are not learned by heart.
        let work = std::cmp::max_by_key(rng.pick(&self.works), rng.pick(&self.works), |work| work.len());
        let mut stretches = Vec::new();
        for (index, part) in rng.pick(work).split('¤').enumerate() {
            if index % 2 == 1 {
                stretches.push(Stretch::Display(Math::parse(part)));
                continue;
            }
            for (index, part) in part.split('$').enumerate() {
                stretches.push(if index % 2 == 1 {
                    Stretch::Inline(Math::parse(part))
                } else {
                    Stretch::Prose(prose(part, rng))
                });
            }
        }
        stretches
    }
}

fn prose(mut source: &str, rng: &mut Rng) -> String {
    let mut text = String::new();
    while !source.is_empty() {
        let token;
        (token, source) = next_token(source);
        match token {
            "\\ref" | "\\eqref" | "\\cite" | "\\olref" | "\\thmref" | "\\label" | "\\index" | "\\begin" | "\\end" => {
                source = next_group(source).1;
                match token {
                    "\\cite" => text += &format!("[{}]", rng.u8(1..40)),
                    "\\eqref" => text += &format!("({}.{})", rng.u8(1..12), rng.u8(1..30)),
                    _ if token.ends_with("ref") => text += &format!("{}.{}", rng.u8(1..12), rng.u8(1..12)),
                    _ => {}
                }
            }
            "\\item" => text += &format!(" ({}) ", rng.pick(&["a", "b", "c", "i", "ii", "iii", "iv", "1", "2", "3"])),
            "~" | "\n" | "\t" | "\\ " => text.push(' '),
            "{" | "}" | "&" | "_" | "^" => {}
            _ if token.starts_with('\\') => {}
            _ => text += token,
        }
    }
    [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("`", "‘"), ("'", "’"), ("!!", "")]
        .iter()
        .fold(text, |text, (typed, printed)| text.replace(typed, printed))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = listing.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

pub fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_path_buf()]);
    }
    Ok(entries(path)?.iter().map(|entry| files_under(entry)).collect::<Result<Vec<_>>>()?.concat())
}
