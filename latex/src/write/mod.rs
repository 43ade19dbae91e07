//! Writes LaTeX that pdflatex compiles and a person can read.

mod blocks;
mod counters;
mod displays;
mod floats;
mod headings;
mod inlines;
mod references;
mod theorems;

use std::collections::{BTreeSet, HashMap, HashSet};

use mathlift_document::plain::Feature;
use mathlift_document::{BlockKind, Document, Item, Job, WriteError, Writer};
use mathlift_symbols::Symbol;

use crate::figures::Figures;
use counters::Counters;
use references::References;
use theorems::Theorems;

/// Source lines are folded at a blank once they are this long.
const LINE_LENGTH: usize = 72;
/// The common symbols that LaTeX has by itself.
const WITHOUT_AMSSYMB: &str = "αβγδϵεζηθϑικλμνξπϖρϱσςτυϕφχψωΓΔΘΛΞΠΣΥΦΨΩℓ℘ℏıȷℵ∞∂∇∀∃∅¬⊤∠△…⋯⋮⋱′±∓×÷⋅⋆∘∙∩∪∨∧∖⊕⊗⊙†≤≥≠≡∼≃≈≅∝≺≻≪≫⊂⊃⊆⊇∈∉∋⊢⊥∣∥→←↔⇒⇐⇔↦⟶⟹⟺↑↓∑∏∫∮⋂⋃∬∭⟨⟩⌊⌋⌈⌉ˆ˜¯⃗˙¨√⏞⏟";

/// The `tex` format. Figures go into a folder beside the file.
pub struct LatexWriter;

impl Writer for LatexWriter {
    fn write(&self, document: &Document, job: &Job) -> Result<Vec<String>, WriteError> {
        let document = &*document.plain(&[Feature::Levels]);
        // As with LaTeX itself, it takes three runs: to learn the numbers, to learn which labels are needed, and to write.
        let first = Tex::of(document, job.stem, References::default());
        let second = Tex::of(document, job.stem, first.references.unused());
        let tex = Tex::of(document, job.stem, second.references);
        tex.figures.write(job.folder)?;
        std::fs::write(job.file("tex"), tex.finished())?;
        Ok(Vec::new())
    }
}

/// Parts of the preamble that only some documents need, in the order that they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Theorems,
    Graphics,
    Floats,
    Rows,
    Links,
    Doubt,
    Added,
    PrintPage,
}

impl Need {
    fn preamble(self) -> &'static str {
        match self {
            Need::Theorems => "\\usepackage{amsthm}",
            Need::Graphics => "\\usepackage{graphicx}",
            Need::Floats => "\\usepackage{float}",
            Need::Rows => "\\usepackage{multirow}",
            Need::Links => "\\usepackage[hidelinks,bookmarks=false,hypertexnames=false]{hyperref}",
            Need::Doubt => {
                "% Follows a word or formula that may have been misread.\n\\DeclareRobustCommand{\\doubt}{\\textsuperscript{[?]}}"
            }
            Need::Added => "% Words that are not the author's.\n\\DeclareRobustCommand{\\added}[1]{\\textsf{[#1]}}",
            Need::PrintPage => {
                "% Where a page of the original starts.\n\\DeclareRobustCommand{\\printpage}[1]{\\ignorespaces}"
            }
        }
    }
}

/// What the text being written is inside.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The argument of a command, or a box: no footnote, float or verbatim text can go there.
    is_argument: bool,
    /// The environment sets it in italics already.
    is_italic: bool,
    /// The environment adds the mark that ends it.
    is_proof: bool,
    lists: usize,
}

struct Tex<'a> {
    document: &'a Document,
    out: String,
    context: Context,
    needs: BTreeSet<Need>,
    figures: Figures<'a>,
    counters: Counters,
    theorems: Theorems,
    references: References,
    /// The sectioning commands that are open, each with its heading's level.
    sections: Vec<(u8, usize)>,
    /// The footnotes, by their ids.
    notes: HashMap<&'a str, &'a Item>,
    written_notes: HashSet<&'a str>,
    has_title: bool,
    chapter_word: String,
}

impl<'a> Tex<'a> {
    fn of(document: &'a Document, stem: &str, references: References) -> Tex<'a> {
        let note = |block: &'a mathlift_document::Block| match &block.kind {
            BlockKind::Footnote(note) => Some((block.id.as_deref()?, note)),
            _ => None,
        };
        let mut counters = Counters::new(headings::has_chapters(document));
        let mut tex = Tex {
            document,
            out: String::new(),
            context: Context::default(),
            needs: BTreeSet::new(),
            figures: Figures::beside(stem),
            theorems: Theorems::of(document, &mut counters),
            counters,
            references,
            sections: Vec::new(),
            notes: document.all_blocks().into_iter().filter_map(note).collect(),
            written_notes: HashSet::new(),
            has_title: false,
            chapter_word: "Chapter".to_string(),
        };
        tex.counters.fit(document);
        tex.blocks(&document.blocks);
        tex
    }

    fn finished(&self) -> String {
        let body = self.out.trim();
        let is_from_amssymb =
            |symbol: &Symbol| !symbol.character.is_ascii() && !WITHOUT_AMSSYMB.contains(symbol.character);
        let commands: HashSet<&str> = body
            .split('\\')
            .map(|rest| rest.split(|next: char| !next.is_ascii_alphabetic()).next().unwrap_or_default())
            .collect();
        let is_used = |latex: &str| commands.contains(latex.trim_start_matches('\\'));
        let has_symbols = ["mathbb", "mathfrak"].into_iter().any(is_used)
            || Symbol::all().iter().any(|symbol| is_from_amssymb(symbol) && is_used(symbol.latex));
        let has_math = !self.document.all_formulas().is_empty() || is_used("eqref");
        let packages: String = [(has_math, "amsmath"), (has_symbols, "amssymb"), (is_used("cancel"), "cancel")]
            .iter()
            .filter(|(is_needed, _)| *is_needed)
            .map(|(_, name)| format!("\\usepackage{{{name}}}\n"))
            .collect();
        let extras: String = self.needs.iter().map(|need| format!("{}\n", need.preamble())).collect();
        format!(
            "\\documentclass{{{}}}\n\\usepackage[T1]{{fontenc}}\n\\usepackage{{lmodern}}\n{packages}{extras}{}{}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n",
            if self.counters.has_chapters { "report" } else { "article" },
            self.theorems.preamble(),
            self.counters.preamble(),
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
        if !text.is_empty() {
            self.new_line();
            self.out.extend([text, "\n"]);
        }
    }

    fn within(&mut self, context: Context, content: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.context, context);
        content(self);
        self.context = outer;
    }

    fn group(&mut self, opening: &str, content: impl FnOnce(&mut Self)) {
        self.out.extend([opening, "{"]);
        self.within(Context { is_argument: true, ..self.context }, content);
        self.out.push('}');
    }

    /// An optional argument, in braces too if it holds a bracket.
    fn option(&mut self, content: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        self.group("", content);
        let inside = self.out.split_off(start);
        self.out += &format!("[{}]", if inside.contains(']') { &inside } else { &inside[1..inside.len() - 1] });
    }

    /// Keeps a leading bracket or star from being taken as an option of the command before it.
    fn guarded(&mut self, content: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        content(self);
        if let Some(at) = self.out[start..]
            .find(|next: char| !next.is_whitespace())
            .filter(|at| self.out[start + at..].starts_with(['[', '*']))
        {
            self.out.insert_str(start + at, "{}");
        }
    }

    fn environment(&mut self, name: &str, content: impl FnOnce(&mut Self)) {
        self.new_line();
        self.out += &format!("\\begin{{{name}}}");
        content(self);
        self.line(&format!("\\end{{{name}}}"));
    }
}
