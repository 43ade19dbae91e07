use super::names::Named;
use super::save_inlines::{at, corners};
use super::tags::{Attribute, Tags, flag, given};
use super::{NAMESPACE, VERSION};
use crate::{Block, BlockKind, Document, Facts, Inline, Item, LayoutDoubt, Page, Table, plain};

pub fn save(document: &Document) -> String {
    save_as(document, VERSION)
}

/// For programs that know only version 1. Whatever that lacks is given in its [plain form](crate::plain).
pub fn save_version_1(document: &Document) -> String {
    save_as(&plain::version_1(document), 1)
}

fn save_as(document: &Document, version: u32) -> String {
    let attributes = [given("xmlns", NAMESPACE), given("version", version), flag("corrected", document.is_corrected)];
    Tags::document(|out| {
        out.line("document", &attributes, |out| {
            out.text("\n");
            out.line("facts", &[], |out| out.facts(&document.facts));
            for source in &document.sources {
                out.line("source", &[given("path", &source.path), given("sha256", &source.sha256)], |_| {});
            }
            document.pages.iter().for_each(|page| out.page(page));
            out.line("body", &[], |out| out.blocks(&document.blocks));
        })
    })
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

    fn page(&mut self, page: &Page) {
        let attributes = [
            given("source", page.source + 1),
            given("index", page.index + 1),
            given("width", page.width),
            given("height", page.height),
            ("skew", (page.skew != 0.0).then(|| page.skew.to_string())),
            ("number", page.number.clone()),
        ];
        self.line("page", &[&attributes[..], &doubt(page.doubt)].concat(), |out| {
            out.inlines(&page.margins);
            for ink in &page.set_aside {
                out.element(
                    "set-aside",
                    &[given("reason", ink.reason.name()), given("box", corners(ink.rect))],
                    |_| {},
                );
            }
        });
    }

    fn blocks(&mut self, blocks: &[Block]) {
        self.text("\n");
        for block in blocks {
            let (name, own) = name_and_attribute(&block.kind);
            let attributes: Vec<Attribute> =
                [("id", block.id.clone())].into_iter().chain(own).chain(doubt(block.doubt)).collect();
            self.line(name, &attributes, |out| out.block_content(&block.kind));
        }
    }

    fn block_content(&mut self, kind: &BlockKind) {
        match kind {
            BlockKind::Title(content)
            | BlockKind::Authors(content)
            | BlockKind::Heading { content, .. }
            | BlockKind::Paragraph { content, .. }
            | BlockKind::Instructions(content)
            | BlockKind::Marks(content) => self.inlines(content),
            BlockKind::Display(rows) => {
                for row in rows {
                    let punctuation = ("punctuation", Some(row.punctuation.clone()).filter(|text| !text.is_empty()));
                    self.element("row", &[("id", row.id.clone()), punctuation], |out| {
                        out.formula(&row.formula);
                        out.part("label", &row.label);
                    });
                }
            }
            BlockKind::List(items) | BlockKind::Bibliography(items) => items.iter().for_each(|item| self.item(item)),
            BlockKind::Footnote(item) => self.item(item),
            BlockKind::Statement(statement) => self.labelled(&statement.label, &statement.blocks),
            BlockKind::Exercise(exercise) => self.labelled(&exercise.label, &exercise.blocks),
            BlockKind::Container(container) => self.blocks(&container.blocks),
            BlockKind::Table(table) => self.table(table),
            BlockKind::Figure(figure) => self.figure(figure),
            BlockKind::Code { text, .. } => self.text(text),
            BlockKind::Gap(gap) => self.text(&gap.reason),
            BlockKind::TranscriberNote(content) => self.typed(content),
            BlockKind::PageBreak(_) | BlockKind::BrailleBreak(_) | BlockKind::WorkingSpace(_) => {}
        }
    }

    fn item(&mut self, item: &Item) {
        self.element("item", &[("id", item.id.clone())], |out| out.labelled(&item.label, &item.blocks));
    }

    fn labelled(&mut self, label: &[Inline], blocks: &[Block]) {
        self.part("label", label);
        self.blocks(blocks);
    }

    fn table(&mut self, table: &Table) {
        self.part("caption", &table.caption);
        let span = |key, count: u16| (key, (count != 1).then(|| count.to_string()));
        for row in &table.rows {
            self.line("row", &[], |out| {
                for cell in row {
                    let attributes =
                        [flag("header", cell.is_header), span("columns", cell.columns), span("rows", cell.rows)];
                    out.element("cell", &attributes, |out| {
                        out.inlines(&cell.content);
                        if !cell.blocks.is_empty() {
                            out.element("blocks", &[], |out| out.blocks(&cell.blocks));
                        }
                    });
                }
            });
        }
    }
}

fn name_and_attribute(kind: &BlockKind) -> (&'static str, Option<Attribute>) {
    match kind {
        BlockKind::Title(_) => ("title", None),
        BlockKind::Authors(_) => ("authors", None),
        BlockKind::Heading { level, .. } => ("heading", Some(given("level", level))),
        BlockKind::Paragraph { continues, .. } => ("p", Some(flag("continues", *continues))),
        BlockKind::Display(_) => ("display", None),
        BlockKind::List(_) => ("list", None),
        BlockKind::Bibliography(_) => ("bibliography", None),
        BlockKind::Footnote(_) => ("footnote", None),
        BlockKind::Statement(statement) => ("statement", Some(given("kind", statement.kind.name()))),
        BlockKind::Table(_) => ("table", None),
        BlockKind::Figure(figure) => ("figure", Some(at(figure.place.as_slice()))),
        BlockKind::Code { places, .. } => ("code", Some(at(places))),
        BlockKind::PageBreak(page) => ("page-break", Some(given("page", page + 1))),
        BlockKind::Gap(gap) => ("gap", Some(at(gap.place.as_slice()))),
        BlockKind::TranscriberNote(_) => ("transcriber-note", None),
        BlockKind::BrailleBreak(kind) => ("braille-break", Some(given("kind", kind.name()))),
        BlockKind::Instructions(_) => ("instructions", None),
        BlockKind::Exercise(exercise) => (exercise.kind.name(), None),
        BlockKind::Marks(_) => ("marks", None),
        BlockKind::WorkingSpace(place) => ("working-space", Some(at(place.as_slice()))),
        BlockKind::Container(container) => ("container", Some(given("kind", container.kind.name()))),
    }
}

fn doubt(doubt: Option<LayoutDoubt>) -> [Attribute; 2] {
    [
        ("doubt", doubt.map(|doubt| doubt.about.name().to_string())),
        ("certainty", doubt.map(|doubt| doubt.certainty.to_string())),
    ]
}
