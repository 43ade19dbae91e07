use mathlift_document::{Formula, Gap, Inline, Level, Math, Reading, Style, Word};
use mathlift_notation::{Dialect, mathml_content};
use quick_xml::escape::escape;

use crate::{Html, id_attribute};

/// In symbols: a formula that may be wider than the page at 400% zoom, and one that may be so without zoom.
const LONG: usize = 10;
const WIDE: usize = 32;

impl<'a> Html<'a> {
    pub fn inlines(&mut self, mut content: &'a [Inline]) {
        while let Some(first) = content.first() {
            let (run, rest) = content.split_at(Inline::styled_run(content));
            let style = if let Inline::Word(word) = first { word.style } else { Style::default() };
            self.styled(style, run);
            content = rest;
        }
    }

    fn styled(&mut self, style: Style, run: &'a [Inline]) {
        let language = style.language.map(|language| format!("<span lang=\"{}\">", language.tag()));
        let tags = [
            (language.is_some(), language.as_deref().unwrap_or_default(), "</span>"),
            (style.struck, "<s>", "</s>"),
            (style.level == Level::Raised, "<sup>", "</sup>"),
            (style.level == Level::Lowered, "<sub>", "</sub>"),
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

    fn inline(&mut self, inline: &'a Inline) {
        match inline {
            Inline::Word(word) => self.word(word),
            Inline::Space => self.text(" "),
            Inline::Formula(formula) => {
                match formula.math.symbols().chars().count() > LONG {
                    true => self.element("span", &format!(" class=\"long\"{}", focus_if_wide(formula)), |page| {
                        page.formula(formula, false)
                    }),
                    false => self.formula(formula, false),
                }
                self.doubt_mark(&formula.reading);
            }
            Inline::Link { target, content } => self.link(target, "", |page| page.inlines(content)),
            Inline::NoteMark { target, mark } => self.element("sup", "", |page| match target {
                Some(target) => {
                    let id = (!page.is_in_link && page.marked_notes.insert(target)).then(|| format!("mark_{target}"));
                    page.link(target, &(id_attribute(id.as_deref()) + " role=\"doc-noteref\""), |page| page.word(mark));
                }
                None => page.word(mark),
            }),
            Inline::PageBreak(page) => self.page_break("span", None, *page),
            Inline::Gap(gap) => self.gap("span", "", gap),
            Inline::Blank(blank) => self.blank(blank),
            Inline::Picture(picture) => self.picture(picture),
            Inline::Remark(words) => self.remark("span", "", words),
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
        let wording = escape(self.wordings.get(formula));
        self.element("math", &format!("{attributes} alttext=\"{wording}\""), |page| {
            page.out += &mathml_content(&formula.math, Dialect::Core)
        });
    }

    /// Real text, because a screen reader passes over colour and most styling.
    pub fn doubt_mark(&mut self, reading: &Reading) {
        let Some(doubt) = &reading.doubt else { return };
        self.has_doubts = true;
        let title = escape(doubt.to_string()).into_owned();
        self.generated("span", &format!(" class=\"doubt\" title=\"{title}\""), "[?]");
    }

    pub fn page_break(&mut self, name: &str, id: Option<&str>, page: usize) {
        let own = id.map_or(format!("page_{}", self.pages.len() + 1), String::from);
        let id = id_attribute(Some(&own));
        self.pages.push((page, own));
        let label = self.document.page_label(page);
        let attributes = format!("{id} role=\"doc-pagebreak\" aria-label=\"{}\"", escape(&label));
        self.generated(name, &attributes, &format!("[page {label}] "));
        self.page_doubt_note(name, page);
    }

    pub fn gap(&mut self, name: &str, id: &str, gap: &Gap) {
        self.generated(name, &format!("{id} class=\"gap\""), &format!("[Missing: {}]", gap.reason));
    }
}

/// What may have to scroll must be within reach of the keyboard.
pub fn focus_if_wide(formula: &Formula) -> &'static str {
    if formula.math.symbols().chars().count() > WIDE { " tabindex=\"0\"" } else { "" }
}
