use mathlift_document::{Inline, Level, Reading, Style, plain, plain_text};
use quick_xml::escape::escape;

use crate::Word;
use crate::omml::omml;

pub const ADDED: &str = "<w:rStyle w:val=\"Added\"/>";
const NOTE_MARK: &str = "<w:rStyle w:val=\"FootnoteReference\"/>";

fn properties(style: Style) -> String {
    let parts = [
        (style.code, "<w:rStyle w:val=\"VerbatimChar\"/>"),
        (style.bold, "<w:b/>"),
        (style.italic, "<w:i/>"),
        (style.small_caps, "<w:smallCaps/>"),
        (style.struck, "<w:strike/>"),
        (style.underlined, "<w:u w:val=\"single\"/>"),
        (style.level == Level::Raised, "<w:vertAlign w:val=\"superscript\"/>"),
        (style.level == Level::Lowered, "<w:vertAlign w:val=\"subscript\"/>"),
    ];
    let language = style.language.map(|language| format!("<w:lang w:val=\"{}\"/>", language.tag()));
    parts.iter().filter(|(is_set, _)| *is_set).map(|(_, markup)| *markup).chain(language.as_deref()).collect()
}

impl<'a> Word<'a> {
    pub fn run(&mut self, text: &str, properties: &str) {
        if !text.is_empty() {
            self.out +=
                &format!("<w:r><w:rPr>{properties}</w:rPr><w:t xml:space=\"preserve\">{}</w:t></w:r>", escape(text));
        }
    }

    pub fn inlines(&mut self, mut content: &'a [Inline]) {
        while let Some(first) = content.first() {
            let run;
            (run, content) = content.split_at(Inline::styled_run(content));
            match first {
                Inline::Word(word) => {
                    for part in
                        run.split_inclusive(|inline| inline.reading().is_some_and(|reading| reading.doubt.is_some()))
                    {
                        self.run(&plain_text(part), &properties(word.style));
                        part.last().and_then(Inline::reading).into_iter().for_each(|reading| self.doubt_mark(reading));
                    }
                }
                Inline::Space => self.run(" ", ""),
                Inline::Formula(formula) => {
                    self.element("m:oMath", "", |word| word.out += &omml(&formula.math));
                    self.doubt_mark(&formula.reading);
                }
                Inline::Link { target, content } => {
                    let anchor = format!(" w:anchor=\"{}\"", self.bookmark(target).1);
                    self.element("w:hyperlink", &anchor, |word| word.inlines(content));
                }
                Inline::NoteMark { target, mark } => {
                    self.note_mark(target.as_deref(), &mark.text);
                    self.doubt_mark(&mark.reading);
                }
                Inline::PageBreak(page) => self.page_break(*page),
                Inline::Gap(gap) => self.run(&format!("[Missing: {}]", gap.reason), ADDED),
                Inline::Blank(blank) => self.run(blank.shape.print(), ""),
                Inline::Remark(words) => self.run(&format!("[{words}]"), ADDED),
                Inline::Picture(_) => plain::replaced(),
            }
        }
    }

    /// Its number and its name.
    pub fn bookmark(&mut self, id: &'a str) -> (usize, String) {
        let count = self.bookmarks.len();
        let number = *self.bookmarks.entry(id).or_insert(count);
        (number, format!("{}_{number}", id[..id.len().min(30)].replace(['.', '-'], "_")))
    }

    /// The printed mark is kept, in place of the one that Word would count.
    fn note_mark(&mut self, target: Option<&'a str>, mark: &str) {
        let Some((id, note)) = target.filter(|_| !self.is_in_note).and_then(|id| self.notes.remove_entry(id)) else {
            return self.run(mark, NOTE_MARK);
        };
        let (outer, indent) = (std::mem::take(&mut self.out), std::mem::take(&mut self.indent));
        self.is_in_note = true;
        self.waiting.push(id);
        self.labelled("FootnoteText", &note.label, " ", &note.blocks);
        self.written_notes.push(std::mem::replace(&mut self.out, outer));
        (self.is_in_note, self.indent) = (false, indent);
        let number = self.written_notes.len();
        self.out += &format!(
            "<w:r><w:rPr>{NOTE_MARK}</w:rPr><w:footnoteReference w:customMarkFollows=\"1\" w:id=\"{number}\"/><w:t>{}</w:t></w:r>",
            escape(mark)
        );
    }

    pub fn doubt_mark(&mut self, reading: &Reading) {
        if reading.doubt.is_some() {
            self.run("[?]", ADDED);
        }
    }

    pub fn page_break(&mut self, page: usize) {
        self.run(&format!("[page {}] ", self.document.page_label(page)), ADDED);
    }
}
