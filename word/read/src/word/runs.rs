//! What stands in a paragraph: runs, equations, links, fields and the marks of notes.

use mathlift_document::{BlankShape, Block, BlockKind, Inline, Item, Level, Style, Word, import};
use mathlift_equations::native;
use mathlift_package::office::OfficeNode;
use roxmltree::Node;

use super::fields::Field;
use super::numbering::printed;
use super::paragraph::Paragraph;
use super::reader::{Place, Reader};
use super::styles::{Role, RunFormat};
use crate::pieces::{Piece, push_text};

/// In letters. Word guesses a language for every scrap of algebra.
const SHORTEST_FOREIGN_WORD: usize = 3;
/// Word allows no more inside each other.
const DEEPEST_FIELD: usize = 20;

impl<'a> Reader<'a> {
    pub fn inlines(&mut self, parent: Node<'a, 'a>, paragraph: &mut Paragraph) {
        for node in parent.elements() {
            match node.name() {
                "r" => self.run(node, paragraph),
                "oMath" if self.is_in_code() => {}
                "oMath" => {
                    let is_hidden = |run: Node| {
                        let format = run
                            .children_named("rPr")
                            .fold(paragraph.format.run, |format, own| self.styles.run(Some(own), format));
                        format.is_hidden || self.is_invisible(format, paragraph)
                    };
                    let equation = native::read(node, &is_hidden);
                    paragraph.has_hidden_text |= node.descendants().any(|run| run.name() == "r" && is_hidden(run));
                    if !equation.lines.is_empty() {
                        self.pages.has_content = true;
                        paragraph.pieces.push(Piece::Equation { equation, is_display: parent.name() == "oMathPara" });
                    }
                }
                "hyperlink"
                    if let Some(target) =
                        node.get("anchor").and_then(|name| self.links.by_bookmark.get(name)).cloned() =>
                {
                    let start = paragraph.pieces.len();
                    paragraph.pieces.push(Piece::Edge);
                    self.inlines(node, paragraph);
                    let content = paragraph.pieces.drain(start.min(paragraph.pieces.len())..).skip(1).collect();
                    paragraph.pieces.push(Piece::Link(target, content));
                }
                "fldSimple" => {
                    let mut field = Field { result_start: Some(paragraph.pieces.len()), ..Field::default() };
                    field.push(node.get("instr").unwrap_or_default(), None, Level::Baseline);
                    self.inlines(node, paragraph);
                    self.end_field(field, paragraph);
                }
                "sdt" if is_unfilled(node) => match node.child("sdtPr").and_then(|own| own.value("tag")) {
                    // Ours, for a blank that is in the formula before it.
                    Some("answer") if self.styles.is_ours => {}
                    tag if tag == Some("box") || node.at(&["sdtPr", "checkbox"]).is_some() => {
                        paragraph.pieces.push(Piece::blank(BlankShape::Box))
                    }
                    _ => paragraph.pieces.push(Piece::blank(BlankShape::Line)),
                },
                "del" | "moveFrom" => {}
                name if name.ends_with("Pr") => {}
                // Tracked insertions, content controls and the like only wrap their content.
                _ => self.inlines(node, paragraph),
            }
        }
    }

    fn is_in_code(&self) -> bool {
        self.fields.iter().any(|field| field.result_start.is_none())
    }

    /// White on white, as answers are hidden. Wherever something may lie behind it, it counts as seen.
    fn is_invisible(&self, format: RunFormat, paragraph: &Paragraph) -> bool {
        let is_on_paper = self.place == Place::Body || (self.place == Place::Cell && !self.is_cell_shaded);
        let is_plain = is_on_paper && paragraph.format.role == Role::Text && paragraph.shapes.is_empty();
        format.is_white && is_plain && !(format.is_shaded || paragraph.format.is_shaded || self.has_background)
    }

    fn run(&mut self, run: Node<'a, 'a>, paragraph: &mut Paragraph) {
        let format = self.styles.run(run.child("rPr"), paragraph.format.run);
        let is_invisible = self.is_invisible(format, paragraph);
        let mut children = run.elements();
        while let Some(node) = children.next() {
            match node.name() {
                "fldChar" => self.field_mark(node, paragraph),
                "lastRenderedPageBreak" if self.pages.has_content && !self.pages.is_muted => self.page_break(paragraph),
                "rPr" | "lastRenderedPageBreak" => {}
                _ if format.is_hidden => paragraph.has_hidden_text |= node.name() != "instrText",
                "t" if is_invisible => {
                    paragraph.pieces.extend(format.style.underlined.then(|| Piece::blank(BlankShape::Line)));
                    paragraph.has_hidden_text |= node.text().is_some_and(|text| !text.trim().is_empty())
                }
                "t" | "instrText" => self.text(node.text().unwrap_or_default(), format, node.name() == "t", paragraph),
                "sym" => self.text(&node.symbol().to_string(), RunFormat { font: None, ..format }, true, paragraph),
                "noBreakHyphen" => self.text("-", format, true, paragraph),
                _ if self.is_in_code() => {}
                "tab"
                    if paragraph.format.role != Role::Contents
                        && (format.style.underlined || paragraph.format.has_ruled_tabs && draws_line(run)) =>
                {
                    paragraph.pieces.push(Piece::blank(BlankShape::Line))
                }
                "tab" | "ptab" => paragraph.pieces.push(Piece::Tab),
                "br" if node.get("type") == Some("page") => {
                    paragraph.pieces.push(Piece::LineBreak);
                    self.page_break(paragraph)
                }
                "br" | "cr" => paragraph.pieces.push(Piece::LineBreak),
                "footnoteReference" | "endnoteReference" => {
                    let own = node.flag("customMarkFollows") == Some(true);
                    let mark = own
                        .then(|| children.next())
                        .flatten()
                        .map(|mark| mark.text().map_or(mark.symbol().to_string(), String::from));
                    let mark = self.note(node, mark.as_deref().and_then(import::line), own);
                    paragraph.pieces.push(Piece::Inline(mark));
                }
                "drawing" | "pict" | "object" => {
                    self.pages.has_content = true;
                    self.drawing(node, paragraph)
                }
                "ruby" => node.child("rubyBase").into_iter().for_each(|base| self.inlines(base, paragraph)),
                "contentPart" => {
                    paragraph.pieces.push(Piece::Inline(Inline::Gap(import::gap("some handwriting cannot be read"))))
                }
                "commentReference" => self.read.omit("comments"),
                _ => {}
            }
        }
    }

    fn text(&mut self, text: &str, format: RunFormat, is_shown: bool, paragraph: &mut Paragraph) {
        // A number or letter that is raised against another is its exponent at any size.
        let is_exponent = format.shift == Level::Raised
            && text.len() <= 2
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && matches!(paragraph.pieces.last(), Some(Piece::Text(base, style))
                if base.ends_with(|last: char| last.is_alphanumeric() || last == ')') && (style.level == Level::Raised || !paragraph.follows_raised));
        paragraph.follows_raised = format.shift == Level::Raised;
        let level = if is_exponent { Level::Raised } else { format.level(self.usual_size) };
        if let Some(field) = self.fields.iter_mut().rfind(|field| field.result_start.is_none()) {
            return field.push(text, format.font, level);
        }
        if !is_shown {
            return;
        }
        if format.is_added {
            if let Some(number) = text.trim().strip_prefix("[page ").and_then(|rest| rest.strip_suffix(']')) {
                return paragraph
                    .pieces
                    .push(Piece::Inline(Inline::PageBreak(import::add_page(&mut self.pages.all, number))));
            }
            return match paragraph.pieces.last_mut() {
                Some(Piece::Added(words)) => words.push_str(text),
                _ => paragraph.pieces.push(Piece::Added(text.to_string())),
            };
        }
        if text.contains(char::is_alphanumeric) && level == Level::Baseline {
            paragraph.notice(format);
        }
        self.pages.has_content |= !text.trim().is_empty();
        let first = |language: mathlift_document::Language| language.tag().split('-').next().map(str::to_lowercase);
        let has_word =
            || text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() >= SHORTEST_FOREIGN_WORD);
        let language = format
            .language
            .filter(|own| Some(*own) != self.language && first(*own) != self.language.and_then(first) && has_word());
        let mut style = Style { level, language, ..format.style };
        // What a heading's or a caption's style makes of all its words is no emphasis.
        if paragraph.format.role != Role::Text {
            let usual = paragraph.format.run.style;
            style = Style {
                bold: style.bold && !usual.bold,
                italic: style.italic && !usual.italic,
                underlined: style.underlined && !usual.underlined,
                ..style
            };
        }
        push_text(&mut paragraph.pieces, text, format.font, style);
    }

    pub fn page_break(&mut self, paragraph: &mut Paragraph) {
        if self.place != Place::Aside && !self.styles.is_ours {
            paragraph.pieces.push(Piece::Inline(Inline::PageBreak(self.pages.begin())));
        }
    }

    fn field_mark(&mut self, mark: Node, paragraph: &mut Paragraph) {
        match mark.get("fldCharType") {
            Some("begin") if self.fields.len() < DEEPEST_FIELD => self.fields.push(Field::default()),
            Some("separate") if let Some(field) = self.fields.last_mut() => {
                paragraph.pieces.push(Piece::Edge);
                field.result_start = Some(paragraph.pieces.len())
            }
            Some("end") if let Some(field) = self.fields.pop() => self.end_field(field, paragraph),
            _ => {}
        }
    }

    fn end_field(&mut self, field: Field, paragraph: &mut Paragraph) {
        let start = field.result_start.unwrap_or(usize::MAX).min(paragraph.pieces.len());
        if let Some(outer) = self.fields.iter_mut().rfind(|outer| outer.result_start.is_none()) {
            // People set one EQ field inside another.
            let code: String = field.code.iter().map(|(character, _)| character.to_ascii_uppercase()).collect();
            let inner = code
                .trim_start()
                .starts_with("EQ")
                .then(|| field.code.iter().skip_while(|(own, _)| own.is_whitespace()).skip(2));
            outer.code.extend(inner.into_iter().flatten());
        } else if let Some(printed) = field.printed(&paragraph.pieces[start..], &mut self.automatic_numbers) {
            paragraph.pieces.splice(start.., printed);
        }
    }

    /// Reads the note, and gives its mark.
    fn note(&mut self, reference: Node, own_mark: Option<String>, is_uncounted: bool) -> Inline {
        let kind = usize::from(reference.name() == "endnoteReference");
        let notes = &mut self.notes[kind];
        let number = notes.next_number;
        notes.next_number += i64::from(!is_uncounted);
        let mark = own_mark
            .or_else(|| printed(notes.format, number))
            .filter(|mark| !mark.is_empty())
            .unwrap_or(number.to_string());
        // No note has notes of its own.
        let id = reference.get("id").filter(|_| reference.document().root_element().name() == "document");
        let Some((part, (name, note))) = notes.part.zip(id.and_then(|id| notes.unread.remove_entry(id))) else {
            return Inline::NoteMark { target: None, mark: Word::new(mark) };
        };
        let mut blocks = self.aside(part, |reader| reader.blocks(note));
        if let Some(Block { kind: BlockKind::Paragraph { content, .. }, .. }) =
            blocks.first_mut().filter(|_| is_uncounted)
            && matches!(content.first(), Some(Inline::Word(first)) if first.text == mark)
        {
            mathlift_labels::text::take_start(content, 1);
        }
        let id = import::id_from(&format!("{}-{name}", ["footnote", "endnote"][kind]));
        let item = Item { id: None, label: Inline::words(&mark), blocks };
        self.notes[kind].waiting.push(Block::new(Some(id.clone()), BlockKind::Footnote(item)));
        Inline::NoteMark { target: Some(id), mark: Word::new(mark) }
    }
}

/// Whether a content control shows only its prompt, or a box that is not ticked.
pub fn is_unfilled(control: Node) -> bool {
    control.child("sdtPr").is_some_and(|own| {
        own.switch("showingPlcHdr") == Some(true)
            || own.child("checkbox").is_some_and(|own| own.switch("checked") != Some(true))
    })
}

/// A tab straight after a short label only indents, even where the paragraph's later tabs draw a line.
fn draws_line(run: Node) -> bool {
    /// In bytes.
    const LONGEST_LABEL: usize = 4;
    let before = run.prev_siblings().take(4).flat_map(|run| run.children_named("t")).filter_map(|text| text.text());
    let text: String = before.collect();
    text.len() > LONGEST_LABEL || mathlift_labels::Marker::counted(text.trim()).is_none_or(|marker| marker.is_bare())
}
