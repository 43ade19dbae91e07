use base64::prelude::*;

use super::names::{Named, STYLES};
use super::tags::{Attribute, Tags, flag, given};
use super::{NAMESPACE, VERSION};
use crate::{
    Block, BlockKind, Document, Facts, Figure, Formula, Gap, Inline, Item, Place, Reading, Style, Table, Word,
};

pub fn save(document: &Document) -> String {
    let mut out = Tags("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_string());
    out.line(
        "document",
        &[given("xmlns", NAMESPACE), given("version", VERSION), flag("corrected", document.is_corrected)],
        |out| {
            out.text("\n");
            out.line("facts", &[], |out| out.facts(&document.facts));
            for source in &document.sources {
                out.line("source", &[given("path", &source.path), given("sha256", &source.sha256)], |_| {});
            }
            for page in &document.pages {
                let attributes = [
                    given("source", page.source + 1),
                    given("index", page.index + 1),
                    given("width", page.width),
                    given("height", page.height),
                    ("skew", (page.skew != 0.0).then(|| page.skew.to_string())),
                    ("number", page.number.clone()),
                ];
                out.line("page", &attributes, |out| out.inlines(&page.margins));
            }
            out.line("body", &[], |out| out.blocks(&document.blocks));
        },
    );
    out.0
}

impl Tags {
    fn facts(&mut self, facts: &Facts) {
        let authors = facts.authors.iter().map(|author| ("author", Some(author)));
        let others = [
            ("language", &facts.language),
            ("publisher", &facts.publisher),
            ("date", &facts.date),
            ("copyright", &facts.copyright),
            ("identifier", &facts.identifier),
            ("producer", &facts.producer),
        ];
        let others = others.map(|(name, value)| (name, value.as_ref()));
        for (name, value) in [("title", facts.title.as_ref())].into_iter().chain(authors).chain(others) {
            if let Some(value) = value {
                self.element(name, &[], |out| out.text(value));
            }
        }
    }

    fn blocks(&mut self, blocks: &[Block]) {
        self.text("\n");
        blocks.iter().for_each(|block| self.block(block));
    }

    fn block(&mut self, block: &Block) {
        let id = ("id", block.id.clone());
        match &block.kind {
            BlockKind::Title(content) => self.line("title", &[id], |out| out.inlines(content)),
            BlockKind::Authors(content) => self.line("authors", &[id], |out| out.inlines(content)),
            BlockKind::Heading { level, content } => {
                self.line("heading", &[id, given("level", level)], |out| out.inlines(content));
            }
            BlockKind::Paragraph { continues, content } => {
                self.line("p", &[id, flag("continues", *continues)], |out| out.inlines(content));
            }
            BlockKind::Display(rows) => self.line("display", &[id], |out| {
                for row in rows {
                    let punctuation = ("punctuation", Some(row.punctuation.clone()).filter(|text| !text.is_empty()));
                    out.element("row", &[("id", row.id.clone()), punctuation], |out| {
                        out.formula(&row.formula);
                        out.part("label", &row.label);
                    });
                }
            }),
            BlockKind::List(items) => self.line("list", &[id], |out| items.iter().for_each(|item| out.item(item))),
            BlockKind::Bibliography(items) => {
                self.line("bibliography", &[id], |out| items.iter().for_each(|item| out.item(item)));
            }
            BlockKind::Footnote(item) => self.line("footnote", &[id], |out| out.item(item)),
            BlockKind::Statement(statement) => {
                self.line("statement", &[id, given("kind", statement.kind.name())], |out| {
                    out.part("label", &statement.label);
                    out.blocks(&statement.blocks);
                })
            }
            BlockKind::Table(table) => self.line("table", &[id], |out| out.table(table)),
            BlockKind::Figure(figure) => {
                self.line("figure", &[id, at(figure.place.as_slice())], |out| out.figure(figure))
            }
            BlockKind::Code { text, places } => self.line("code", &[id, at(places)], |out| out.text(text)),
            BlockKind::PageBreak(page) => self.line("page-break", &[id, given("page", page + 1)], |_| {}),
            BlockKind::Gap(Gap { reason, place }) => {
                self.line("gap", &[id, at(place.as_slice())], |out| out.text(reason))
            }
            BlockKind::TranscriberNote(text) => self.line("transcriber-note", &[id], |out| out.text(text)),
            BlockKind::BrailleBreak(kind) => self.line("braille-break", &[id, given("kind", kind.name())], |_| {}),
        }
    }

    fn item(&mut self, item: &Item) {
        self.element("item", &[("id", item.id.clone())], |out| {
            out.part("label", &item.label);
            out.blocks(&item.blocks);
        });
    }

    fn table(&mut self, table: &Table) {
        self.part("caption", &table.caption);
        let span = |key, count: u16| (key, (count != 1).then(|| count.to_string()));
        for row in &table.rows {
            self.line("row", &[], |out| {
                for cell in row {
                    let attributes =
                        [flag("header", cell.is_header), span("columns", cell.columns), span("rows", cell.rows)];
                    out.element("cell", &attributes, |out| out.inlines(&cell.content));
                }
            });
        }
    }

    fn figure(&mut self, figure: &Figure) {
        self.part("caption", &figure.caption);
        self.part("lettering", &figure.lettering);
        if let Some(description) = &figure.description {
            self.element("description", &[], |out| out.text(description));
        }
        let format = given("format", figure.image.format.name());
        self.element("image", &[format], |out| out.text(&BASE64_STANDARD.encode(&figure.image.bytes)));
    }

    /// A run of inlines that is left out when it is empty.
    fn part(&mut self, name: &str, content: &[Inline]) {
        if !content.is_empty() {
            self.element(name, &[], |out| out.inlines(content));
        }
    }

    fn inlines(&mut self, content: &[Inline]) {
        for inline in content {
            match inline {
                Inline::Word(word) => self.word(word),
                Inline::Space => self.text(" "),
                Inline::Formula(formula) => self.formula(formula),
                Inline::Link { target, content } => {
                    self.element("link", &[given("to", target)], |out| out.inlines(content))
                }
                Inline::NoteMark { target, mark } => {
                    self.element("note-mark", &[("to", target.clone())], |out| out.word(mark))
                }
                Inline::PageBreak(page) => self.element("page-break", &[given("page", page + 1)], |_| {}),
                Inline::Gap(Gap { reason, place }) => {
                    self.element("gap", &[at(place.as_slice())], |out| out.text(reason))
                }
            }
        }
    }

    fn word(&mut self, word: &Word) {
        let Style { italic, bold, small_caps, underlined, code } = word.style;
        let styles = STYLES.into_iter().zip([italic, bold, small_caps, underlined, code]);
        let styles: Vec<&str> = styles.filter_map(|(name, is_set)| is_set.then_some(name)).collect();
        let style = ("style", (!styles.is_empty()).then(|| styles.join(" ")));
        self.read_element("w", style, &word.reading, |out| out.text(&word.text));
    }

    fn formula(&mut self, formula: &Formula) {
        self.read_element("formula", ("", None), &formula.reading, |out| out.math(&formula.math));
    }

    fn read_element(&mut self, name: &str, own: Attribute, reading: &Reading, content: impl FnOnce(&mut Tags)) {
        let attributes = [
            own,
            at(&reading.places),
            ("certainty", reading.doubt.as_ref().map(|doubt| doubt.certainty.to_string())),
            flag("checked", reading.overrides.as_ref().is_some_and(|overrides| overrides.checked)),
            ("braille", reading.braille().map(String::from)),
            ("speech", reading.speech().map(String::from)),
        ];
        self.element(name, &attributes, |out| {
            content(out);
            for alternative in reading.doubt.iter().flat_map(|doubt| &doubt.alternatives) {
                out.element("or", &[given("read", &alternative.read), given("instead", &alternative.instead)], |_| {});
            }
        });
    }
}

fn at(places: &[Place]) -> Attribute {
    let place = |Place { page, rect }: &Place| {
        format!("{} {} {} {} {}", page + 1, rect.left, rect.top, rect.right, rect.bottom)
    };
    ("at", (!places.is_empty()).then(|| places.iter().map(place).collect::<Vec<_>>().join(", ")))
}
