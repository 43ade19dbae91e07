use mathlift_document::{BlankShape, Inline, Level, Reading, Style, Word, plain, plain_text};
use mathlift_notation::{latex, latex_text};

use super::runs::END_MARKS;
use super::tex::{Context, Need, Tex};

impl<'a> Tex<'a> {
    pub(super) fn inlines(&mut self, mut content: &'a [Inline]) {
        while let Some(first) = content.first() {
            let length = self.citation(content).unwrap_or_else(|| {
                let run = &content[..Inline::styled_run(content)];
                self.styled(if let Inline::Word(word) = first { word.style } else { Style::default() }, run);
                run.len()
            });
            content = &content[length..];
        }
    }

    /// For a heading or a label, whose type LaTeX chooses.
    pub(super) fn unstyled(&mut self, content: &'a [Inline]) {
        for inline in content {
            match inline {
                // Its level is no matter of type.
                Inline::Word(word) if word.style.level != Level::Baseline => {
                    self.styled(Style { level: word.style.level, ..Style::default() }, std::slice::from_ref(inline))
                }
                _ => self.inline(inline),
            }
        }
    }

    fn styled(&mut self, style: Style, run: &'a [Inline]) {
        let commands = [
            (style.level == Level::Raised, "\\textsuperscript{"),
            (style.level == Level::Lowered, "\\textsubscript{"),
            (style.bold, "\\textbf{"),
            (style.italic && !self.context.is_italic, "\\emph{"),
            (style.small_caps, "\\textsc{"),
            (style.underlined, "\\underline{"),
            (style.code, "\\texttt{"),
        ];
        let commands = commands.iter().filter(|(is_set, _)| *is_set).map(|(_, command)| *command);
        self.out.extend(commands.clone());
        run.iter().for_each(|inline| self.inline(inline));
        self.out.extend(commands.map(|_| "}"));
    }

    fn inline(&mut self, inline: &'a Inline) {
        match inline {
            Inline::Word(word) if self.context.is_proof && END_MARKS.contains(&word.text.as_str()) => {}
            Inline::Word(word) => self.word(word),
            Inline::Space => self.blank(),
            Inline::Formula(formula) => {
                // Two dollar signs together would open a display.
                let source = Some(latex(&formula.math)).filter(|source| !source.is_empty());
                self.out.extend(["$", source.as_deref().unwrap_or(" "), "$"]);
                self.doubt_mark(&formula.reading);
            }
            Inline::Link { target, content } => self.link(inline, target, content),
            Inline::NoteMark { target, mark } => self.note_mark(target.as_deref(), mark),
            Inline::PageBreak(page) => self.page_break(*page),
            Inline::Gap(gap) => self.added(&format!("Missing: {}", gap.reason)),
            Inline::Blank(blank) if blank.shape == BlankShape::Box => self.out += "\\fbox{\\phantom{0}}",
            Inline::Blank(_) => self.out += "\\underline{\\qquad}",
            Inline::Remark(words) => self.added(words),
            Inline::Picture(_) => plain::replaced(),
        }
    }

    /// A note goes where its mark is, if LaTeX can number it as the print does.
    fn note_mark(&mut self, target: Option<&'a str>, mark: &Word) {
        let number = mark.text.parse::<u16>().ok().filter(|_| !self.context.is_argument);
        let is_its_own = |id: &&str| {
            self.notes.get(id).is_some_and(|note| plain_text(&note.label) == mark.text)
                && !self.written_notes.contains(id)
        };
        let Some((id, number)) = target.filter(is_its_own).zip(number) else {
            return self.group("\\textsuperscript", |tex| tex.word(mark));
        };
        self.written_notes.insert(id);
        let note = self.notes[id];
        self.within(Context::default(), |tex| {
            tex.group(&format!("\\footnote[{number}]"), |tex| {
                tex.anchor(Some(id));
                tex.blocks(&note.blocks);
            });
        });
        self.doubt_mark(&mark.reading);
    }

    fn word(&mut self, word: &Word) {
        self.out += &latex_text(&word.text);
        self.doubt_mark(&word.reading);
    }

    pub(super) fn doubt_mark(&mut self, reading: &Reading) {
        if reading.doubt.is_some() {
            self.needs.insert(Need::Doubt);
            self.out += "\\doubt{}";
        }
    }

    pub(super) fn page_break(&mut self, page: usize) {
        self.needs.insert(Need::PrintPage);
        self.out += &format!("\\printpage{{{}}}", latex_text(&self.document.page_label(page)));
    }

    pub(super) fn added(&mut self, text: &str) {
        self.needs.insert(Need::Added);
        self.group("\\added", |tex| {
            for (at, word) in text.split_whitespace().enumerate() {
                if at > 0 {
                    tex.blank();
                }
                tex.out += &latex_text(word);
            }
        });
    }
}
