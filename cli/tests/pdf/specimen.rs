//! The sample document and a page of two columns, set by TeX, which reports where it put each word and formula.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use mathlift_document::{Block, BlockKind, Document, Formula, Inline, Math, Page, Place, Reading, Rect, Word, sample};
use mathlift_notation::{latex, latex_text};

use crate::tools::{bytes, folder};

pub const WIDTH: f32 = 420.0;
pub const HEIGHT: f32 = 595.0;
pub const DOTS_PER_INCH: f32 = 200.0;

pub struct Specimen {
    pub document: Document,
    /// Born digital.
    pub pdf: PathBuf,
    /// Each page as a PBM file.
    pub scans: Vec<PathBuf>,
}

pub static SPECIMEN: LazyLock<Specimen> = LazyLock::new(typeset);

const PREAMBLE: &str = r"\documentclass{article}
\usepackage{amsmath,amssymb}
\pdfpagewidth=420bp \pdfpageheight=595bp \hoffset=-40bp \oddsidemargin=8bp \textwidth=340bp
\voffset=-72bp \textheight=500bp \columnsep=24bp \pagestyle{empty} \sloppy
\newwrite\places \immediate\openout\places=places.txt
\def\at#1#2{\leavevmode\setbox0\hbox{#2}\hbox{\pdfsavepos\edef\note{\write\places{#1 \noexpand\thepage\space
\noexpand\the\pdflastxpos\space\noexpand\the\pdflastypos\space\number\wd0 \space\number\ht0 \space\number\dp0}}\note\box0}}
\begin{document}
";

fn typeset() -> Specimen {
    let mut document = sample::document();
    document.pages.push(Page { index: 3, width: WIDTH, height: HEIGHT, ..Page::default() });
    document.pages[1].skew = 0.0;
    document.blocks.push(BlockKind::PageBreak(3).into());
    document.blocks.extend(filler());
    let mut count = 0;
    // Until TeX has run, a reading's page number is its own number.
    for_each_reading(&mut document, &mut |reading| {
        reading.places = vec![Place { page: count, rect: Rect::new(0.0, 0.0, 0.0, 0.0) }];
        count += 1;
    });

    let folder = folder("specimen");
    let mut source = Source { tex: PREAMBLE.to_string(), document: &document };
    document.all_blocks().into_iter().for_each(|block| source.block(block));
    fs::write(folder.join("specimen.tex"), source.tex + "\\end{document}\n").unwrap();
    bytes("pdflatex -halt-on-error -output-directory {} {}", &[&folder, &folder.join("specimen.tex")]);

    let mut places = vec![Vec::new(); count + 1];
    for line in fs::read_to_string(folder.join("places.txt")).unwrap().lines() {
        let numbers: Vec<f32> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        let [x, y, width, height, depth] = [2, 3, 4, 5, 6].map(|at| numbers[at] / 65536.0 * 72.0 / 72.27);
        let rect = Rect::new(x, HEIGHT - y - height, x + width, HEIGHT - y + depth);
        places[(numbers[0] as usize).min(count)].push(Place { page: numbers[1] as usize - 1, rect });
    }
    for_each_reading(&mut document, &mut |reading| reading.places = places[reading.places[0].page].clone());
    for block in &mut document.blocks {
        match &mut block.kind {
            BlockKind::Figure(figure) => figure.place = places[count].pop(),
            BlockKind::Gap(gap) => gap.place = None,
            _ => {}
        }
    }

    let pdf = folder.join("specimen.pdf");
    bytes(&format!("pdftoppm -mono -r {DOTS_PER_INCH}"), &[&pdf, &folder.join("page")]);
    let scans = (1..=document.pages.len()).map(|page| folder.join(format!("page-{page}.pbm"))).collect();
    Specimen { document, pdf, scans }
}

/// Margins included.
pub fn for_each_reading(document: &mut Document, change: &mut impl FnMut(&mut Reading)) {
    document.change_readings(change);
    for inline in document.pages.iter_mut().flat_map(|page| &mut page.margins) {
        if let Inline::Word(word) = inline {
            change(&mut word.reading);
        }
    }
}

/// Paragraphs of words in no order, so that any change of order shows, and of formulas far shorter than their LaTeX.
fn filler() -> Vec<Block> {
    let words: Vec<&str> = "a on is we sum one every group proves mapping square theory, quotient (always) it. Hence \
        converges measure jump ring field of the to by positive sequence Euler 1755 zero across"
        .split(' ')
        .collect();
    let formulas = [
        Math::variable('α'),
        Math::variable('ℓ'),
        Math::scripts(Math::variable('x'), None, Some(Math::Number("2".into()))),
    ];
    let mut chance = fastrand::Rng::with_seed(7);
    let mut inline = || match chance.usize(..12) {
        0 => Inline::Formula(formulas[chance.usize(..formulas.len())].clone().into()),
        _ => Inline::Word(Word::new(words[chance.usize(..words.len())])),
    };
    let mut paragraph = || (0..119).map(|at| if at % 2 == 0 { inline() } else { Inline::Space }).collect();
    (0..7).map(|_| BlockKind::Paragraph { continues: false, content: paragraph() }.into()).collect()
}

struct Source<'a> {
    tex: String,
    document: &'a Document,
}

impl Source<'_> {
    fn block(&mut self, block: &Block) {
        match &block.kind {
            BlockKind::PageBreak(page) => self.page(*page),
            BlockKind::Display(rows) => {
                for row in rows {
                    self.tex += "\\smallskip\\noindent\\qquad";
                    self.formula(&row.formula, "\\displaystyle ");
                    self.tex += &format!("{}\\quad", row.punctuation);
                    self.inlines(&row.label);
                    self.tex += "\\par\\smallskip\n";
                }
            }
            // A list's labels would all come before its items.
            BlockKind::List(_) | BlockKind::Bibliography(_) | BlockKind::Footnote(_) | BlockKind::Statement(_) => {}
            kind => {
                self.label_before(block);
                if let BlockKind::Figure(_) = kind {
                    self.tex += "\\at{99999}{\\rule{60bp}{20bp}}\\par\n";
                }
                // Notes and descriptions are not printed.
                let printed = match kind {
                    BlockKind::TranscriberNote(_) => Vec::new(),
                    BlockKind::Figure(figure) => vec![&figure.lettering[..], &figure.caption],
                    _ => block.own_content(),
                };
                for content in printed {
                    self.inlines(content);
                    self.tex += "\\par\n";
                }
            }
        }
    }

    fn label_before(&mut self, block: &Block) {
        let starts = |blocks: &[Block]| blocks.first().is_some_and(|first| std::ptr::eq(first, block));
        for outer in self.document.all_blocks() {
            let label = match &outer.kind {
                BlockKind::List(items) | BlockKind::Bibliography(items) => {
                    items.iter().find(|item| starts(&item.blocks)).map(|item| &item.label)
                }
                BlockKind::Footnote(item) => starts(&item.blocks).then_some(&item.label),
                BlockKind::Statement(statement) => starts(&statement.blocks).then_some(&statement.label),
                _ => None,
            };
            label.into_iter().for_each(|label| self.inlines(&[&label[..], &[Inline::Space]].concat()));
        }
    }

    fn page(&mut self, page: usize) {
        self.tex += if page == 3 { "\\twocolumn\n" } else { "\\newpage\n" };
        self.inlines(&self.document.pages[page].margins);
        self.tex += "\\par\n";
    }

    fn inlines(&mut self, content: &[Inline]) {
        for inline in content {
            match inline {
                Inline::Word(word) | Inline::NoteMark { mark: word, .. } => {
                    // These have no outline fonts in a small TeX.
                    let text =
                        latex_text(&word.text).replace("\\$", "\\char36 ").replace("\\textbackslash{}", "\\char47 ");
                    write!(self.tex, "\\at{{{}}}{{{text}}}", word.reading.places[0].page).unwrap();
                }
                Inline::Space => self.tex += "\n",
                Inline::Formula(formula) => self.formula(formula, ""),
                Inline::Link { content, .. } => self.inlines(content),
                Inline::PageBreak(page) => self.page(*page),
                _ => self.tex += "\\hbox to 8em{}",
            }
        }
    }

    fn formula(&mut self, formula: &Formula, style: &str) {
        write!(self.tex, "\\at{{{}}}{{${style}{}$}}", formula.reading.places[0].page, latex(&formula.math)).unwrap();
    }
}
