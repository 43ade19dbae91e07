//! Writes LaTeX that pdflatex compiles.

mod blocks;
mod inlines;

use std::collections::BTreeSet;

use mathlift_document::{Document, Image, Job, WriteError, Writer};

/// The `tex` format. Figures go into a folder beside the file.
pub struct LatexWriter;

impl Writer for LatexWriter {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        // TeX reads this name as part of the document, so it gets only plain characters.
        let plain = |character: char| match character {
            _ if character.is_ascii_alphanumeric() || "-_".contains(character) => character.to_string(),
            _ => format!("+{:x}", u32::from(character)),
        };
        let figure_folder = job.stem.chars().map(plain).collect::<String>() + "-figures";
        let mut tex = Tex { document, out: String::new(), needs: BTreeSet::new(), figure_folder, figures: Vec::new() };
        tex.blocks(&document.blocks);
        for (path, image) in &tex.figures {
            std::fs::create_dir_all(job.folder.join(&tex.figure_folder))?;
            std::fs::write(job.folder.join(path), &image.bytes)?;
        }
        std::fs::write(job.file("tex"), tex.finished())?;
        Ok(Vec::new())
    }
}

/// Parts of the preamble that only some documents need, in the order that they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Graphics,
    Links,
    Doubt,
    Note,
    PrintPage,
}

impl Need {
    fn preamble(self) -> &'static str {
        match self {
            Need::Graphics => "\\usepackage{graphicx}",
            Need::Links => "\\usepackage[hidelinks,bookmarks=false]{hyperref}",
            Need::Doubt => {
                "% Follows a word or formula that may have been misread.\n\\DeclareRobustCommand{\\doubt}{\\textsuperscript{[?]}}"
            }
            Need::Note => "% Words that are not the author's.\n\\DeclareRobustCommand{\\note}[1]{\\textsf{[#1]}}",
            Need::PrintPage => "% Where a page of the original starts.\n\\newcommand{\\printpage}[1]{\\ignorespaces}",
        }
    }
}

struct Tex<'a> {
    document: &'a Document,
    out: String,
    needs: BTreeSet<Need>,
    figure_folder: String,
    figures: Vec<(String, &'a Image)>,
}

/// Source lines are folded at a blank once they are this long.
const LINE_LENGTH: usize = 72;

impl Tex<'_> {
    fn finished(&self) -> String {
        let extras: String = self.needs.iter().map(|need| format!("{}\n", need.preamble())).collect();
        let body = self.out.trim();
        format!(
            "\\documentclass{{article}}\n\\usepackage[T1]{{fontenc}}\n\\usepackage{{lmodern,amsmath,amssymb}}\n\
             {extras}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"
        )
    }

    fn blank(&mut self) {
        match self.out.len() - self.out.rfind('\n').map_or(0, |at| at + 1) {
            0 => {}
            length => self.out.push(if length >= LINE_LENGTH { '\n' } else { ' ' }),
        }
    }

    /// Ends the line, if it has begun.
    fn new_line(&mut self) {
        if !self.out.ends_with('\n') {
            self.out.push('\n');
        }
    }

    fn line(&mut self, text: &str) {
        self.new_line();
        self.out.extend([text, "\n"]);
    }

    fn group(&mut self, opening: &str, content: impl FnOnce(&mut Self)) {
        self.out.extend([opening, "{"]);
        content(self);
        self.out.push('}');
    }

    fn environment(&mut self, name: &str, content: impl FnOnce(&mut Self)) {
        self.line(&format!("\\begin{{{name}}}"));
        content(self);
        self.line(&format!("\\end{{{name}}}"));
    }
}
