use mathlift_document::{Inline, Reading, Style, Word};
use mathlift_notation::{latex, latex_text};

use crate::{Need, Tex};

impl Tex<'_> {
    pub fn inlines(&mut self, mut content: &[Inline]) {
        while let Some(first) = content.first() {
            let (run, rest) = content.split_at(Inline::styled_run(content));
            self.styled(if let Inline::Word(word) = first { word.style } else { Style::default() }, run);
            content = rest;
        }
    }

    fn styled(&mut self, style: Style, run: &[Inline]) {
        let commands = [
            (style.bold, "\\textbf{"),
            (style.italic, "\\textit{"),
            (style.small_caps, "\\textsc{"),
            (style.underlined, "\\underline{"),
            (style.code, "\\texttt{"),
        ];
        let commands = commands.iter().filter(|(is_set, _)| *is_set).map(|(_, command)| *command);
        self.out.extend(commands.clone());
        run.iter().for_each(|inline| self.inline(inline));
        self.out.extend(commands.map(|_| "}"));
    }

    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Word(word) => self.word(word),
            Inline::Space => self.blank(),
            Inline::Formula(formula) => {
                // Two dollar signs together would open a display.
                let source = Some(latex(&formula.math)).filter(|source| !source.is_empty());
                self.out.extend(["$", source.as_deref().unwrap_or(" "), "$"]);
                self.doubt_mark(&formula.reading);
            }
            Inline::Link { target, content } => {
                self.needs.insert(Need::Links);
                self.group(&format!("\\hyperlink{{{target}}}"), |tex| tex.inlines(content));
            }
            Inline::NoteMark { mark, .. } => self.group("\\textsuperscript", |tex| tex.word(mark)),
            Inline::PageBreak(page) => self.page_break(*page),
            Inline::Gap(gap) => self.note(&format!("Missing: {}", gap.reason)),
        }
    }

    fn word(&mut self, word: &Word) {
        self.out += &latex_text(&word.text);
        self.doubt_mark(&word.reading);
    }

    pub fn doubt_mark(&mut self, reading: &Reading) {
        if reading.doubt.is_some() {
            self.needs.insert(Need::Doubt);
            self.out += "\\doubt{}";
        }
    }

    pub fn page_break(&mut self, page: usize) {
        self.needs.insert(Need::PrintPage);
        self.out += &format!("\\printpage{{{}}}", latex_text(&self.document.page_label(page)));
    }

    pub fn note(&mut self, text: &str) {
        self.needs.insert(Need::Note);
        self.group("\\note", |tex| tex.inlines(&Inline::words(text)));
    }
}
