use mathlift_document::{Formula, Gap, Inline, Math, Reading, Style, Word};
use mathlift_notation::{Dialect, mathml_content};
use quick_xml::escape::escape;

use crate::Html;

impl Html<'_> {
    pub fn inlines(&mut self, mut content: &[Inline]) {
        while let Some(first) = content.first() {
            let (run, rest) = content.split_at(Inline::styled_run(content));
            let style = if let Inline::Word(word) = first { word.style } else { Style::default() };
            self.styled(style, run);
            content = rest;
        }
    }

    fn styled(&mut self, style: Style, run: &[Inline]) {
        let tags = [
            (style.bold, "<b>", "</b>"),
            (style.italic, "<i>", "</i>"),
            (style.small_caps, "<span class=\"small-caps\">", "</span>"),
            (style.underlined, "<u>", "</u>"),
            (style.code, "<code>", "</code>"),
        ];
        let tags = tags.iter().filter(|(is_set, ..)| *is_set);
        self.out.extend(tags.clone().map(|(_, open, _)| *open));
        run.iter().for_each(|inline| self.inline(inline));
        self.out.extend(tags.rev().map(|(.., close)| *close));
    }

    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Word(word) => self.word(word),
            Inline::Space => self.text(" "),
            Inline::Formula(formula) => {
                self.formula(formula, false);
                self.doubt_mark(&formula.reading);
            }
            Inline::Link { target, content } => self.element("a", &href(target), |page| page.inlines(content)),
            Inline::NoteMark { target, mark } => self.element("sup", "", |page| match target {
                Some(target) => page.element("a", &(href(target) + " role=\"doc-noteref\""), |page| page.word(mark)),
                None => page.word(mark),
            }),
            Inline::PageBreak(page) => self.page_break("span", "", *page),
            Inline::Gap(gap) => self.gap("span", "", gap),
        }
    }

    fn word(&mut self, word: &Word) {
        match word.reading.doubt {
            Some(_) => self.element("span", " data-doubt", |page| page.text(&word.text)),
            None => self.text(&word.text),
        }
        self.doubt_mark(&word.reading);
    }

    pub fn formula(&mut self, formula: &Formula, is_display: bool) {
        let is_doubted = formula.reading.doubt.is_some() || formula.math.any(&|part| *part == Math::Gap);
        let attributes = [(is_display, " display=\"block\""), (is_doubted, " data-doubt=\"\"")];
        let attributes: String = attributes.iter().filter(|(is_set, _)| *is_set).map(|(_, text)| *text).collect();
        self.element("math", &attributes, |page| page.out += &mathml_content(&formula.math, Dialect::Core));
    }

    /// Real text, because a screen reader passes over colour and most styling.
    pub fn doubt_mark(&mut self, reading: &Reading) {
        let Some(doubt) = &reading.doubt else { return };
        self.has_doubts = true;
        let title = escape(doubt.to_string()).into_owned();
        self.generated("span", &format!(" class=\"doubt\" title=\"{title}\""), "[?]");
    }

    pub fn page_break(&mut self, name: &str, id: &str, page: usize) {
        let label = self.document.page_label(page);
        let attributes = format!("{id} role=\"doc-pagebreak\" aria-label=\"{}\"", escape(&label));
        self.generated(name, &attributes, &format!("[page {label}] "));
    }

    pub fn gap(&mut self, name: &str, id: &str, gap: &Gap) {
        self.generated(name, &format!("{id} class=\"gap\""), &format!("[Missing: {}]", gap.reason));
    }
}

fn href(target: &str) -> String {
    format!(" href=\"#{}\"", escape(target))
}
