use super::element::{Element, LoadError, Loaded, length, per_cent, position, rect};
use super::load_inlines::Loader;
use super::names::Named;
use super::{NAMESPACE, VERSION, check};
use crate::{
    Block, BlockKind, Cell, Container, DisplayRow, Document, Exercise, ExerciseKind, Facts, Item, LayoutDoubt, Page,
    SetAside, Source, Statement, Table,
};

/// No table spans more, and writers lay out every spanned cell.
const WIDEST_SPAN: u16 = 1000;

pub fn load(xml: &str) -> Result<Document, LoadError> {
    load_within(xml, None)
}

/// Some blocks of a document that has so many pages, saved as a document. Their links may lead out of them.
pub fn load_part(xml: &str, pages: usize) -> Result<Document, LoadError> {
    load_within(xml, Some(pages))
}

fn load_within(xml: &str, outer_pages: Option<usize>) -> Result<Document, LoadError> {
    if check::is_too_deep(xml) {
        return Err(LoadError::TooDeep);
    }
    let tree = roxmltree::Document::parse(xml)?;
    let root = Element(tree.root_element());
    if !root.0.has_tag_name((NAMESPACE, "document")) {
        return Err(LoadError::Foreign);
    }
    match root.required("version")? {
        version if version > VERSION => return Err(LoadError::Newer(version)),
        _ => check::attributes(root, outer_pages.is_none())?,
    }

    let count = |name: &str| root.named(name).count();
    let loader = Loader { sources: count("source"), pages: outer_pages.unwrap_or(count("page")) };
    let ([facts_element, body], others) = root.parts(["facts", "body"])?;
    let mut document = Document {
        facts: facts_element.map(facts).transpose()?.unwrap_or_default(),
        blocks: loader.blocks(body.ok_or_else(|| root.fault("<body> is missing"))?.children()?)?,
        is_corrected: root.flag("corrected")?,
        ..Document::default()
    };
    for element in others {
        match element.name() {
            "source" => {
                document.sources.push(Source { path: element.required("path")?, sha256: element.required("sha256")? })
            }
            _ => document.pages.push(loader.page(element.expect("page")?)?),
        }
    }
    Ok(document)
}

fn facts(element: Element) -> Loaded<Facts> {
    let (named, authors) =
        element.parts(["title", "language", "publisher", "date", "copyright", "identifier", "producer"])?;
    let [title, language, publisher, date, copyright, identifier, producer] =
        named.map(|fact| fact.map(Element::text).transpose());
    Ok(Facts {
        title: title?,
        authors: authors.into_iter().map(|author| author.expect("author")?.text()).collect::<Loaded<_>>()?,
        language: language?,
        publisher: publisher?,
        date: date?,
        copyright: copyright?,
        identifier: identifier?,
        producer: producer?,
    })
}

impl Loader {
    fn page(&self, element: Element) -> Loaded<Page> {
        Ok(Page {
            source: element.required_with("source", |text| position(text, self.sources))?,
            index: element.required_with("index", |text| position(text, u32::MAX as usize))?,
            width: element.required_with("width", length)?,
            height: element.required_with("height", length)?,
            skew: element.optional_with("skew", length)?.unwrap_or(0.0),
            number: element.optional("number")?,
            margins: self.inlines_beside(element, "set-aside")?,
            doubt: layout_doubt(element)?,
            set_aside: element.named("set-aside").map(set_aside).collect::<Loaded<_>>()?,
        })
    }

    fn blocks(&self, elements: Vec<Element>) -> Loaded<Vec<Block>> {
        elements
            .into_iter()
            .map(|element| {
                Ok(Block { id: element.optional("id")?, kind: self.block(element)?, doubt: layout_doubt(element)? })
            })
            .collect()
    }

    fn block(&self, element: Element) -> Loaded<BlockKind> {
        let items = || element.each("item", |item| self.item(item));
        Ok(match element.name() {
            "title" => BlockKind::Title(self.inlines(element)?),
            "authors" => BlockKind::Authors(self.inlines(element)?),
            "heading" => BlockKind::Heading {
                level: element.required_with("level", |text| position(text, 6))? as u8 + 1,
                content: self.inlines(element)?,
            },
            "p" => BlockKind::Paragraph { continues: element.flag("continues")?, content: self.inlines(element)? },
            "display" => BlockKind::Display(element.each("row", |row| self.display_row(row))?),
            "list" => BlockKind::List(items()?),
            "bibliography" => BlockKind::Bibliography(items()?),
            "footnote" => match <[Item; 1]>::try_from(items()?) {
                Ok([item]) => BlockKind::Footnote(item),
                Err(_) => return Err(element.fault("<footnote> holds exactly one <item>")),
            },
            "statement" => {
                let Item { label, blocks, .. } = self.item(element)?;
                BlockKind::Statement(Statement { kind: element.choice("kind")?, label, blocks })
            }
            "table" => BlockKind::Table(self.table(element)?),
            "figure" => BlockKind::Figure(self.figure(element)?),
            "code" => BlockKind::Code { text: element.text()?, places: self.places(element)? },
            "page-break" => BlockKind::PageBreak(self.page_break(element)?),
            "gap" => BlockKind::Gap(self.gap(element)?),
            "transcriber-note" => BlockKind::TranscriberNote(self.inlines(element)?),
            "braille-break" => BlockKind::BrailleBreak(element.choice("kind")?),
            "instructions" => BlockKind::Instructions(self.inlines(element)?),
            "marks" => BlockKind::Marks(self.inlines(element)?),
            "working-space" => {
                element.only([])?;
                BlockKind::WorkingSpace(self.place(element)?)
            }
            "container" => {
                let blocks = self.blocks(element.children()?)?;
                BlockKind::Container(Container { kind: element.choice("kind")?, blocks })
            }
            other => {
                let kind = ExerciseKind::named(other).ok_or_else(|| element.out_of_place())?;
                let Item { label, blocks, .. } = self.item(element)?;
                BlockKind::Exercise(Exercise { kind, label, blocks })
            }
        })
    }

    fn display_row(&self, element: Element) -> Loaded<DisplayRow> {
        let [formula, label] = element.only(["formula", "label"])?;
        Ok(DisplayRow {
            id: element.optional("id")?,
            formula: self.formula(formula.ok_or_else(|| element.fault("a display's <row> needs a <formula>"))?)?,
            punctuation: element.optional("punctuation")?.unwrap_or_default(),
            label: self.part(label)?,
        })
    }

    fn item(&self, element: Element) -> Loaded<Item> {
        let ([label], blocks) = element.parts(["label"])?;
        Ok(Item { id: element.optional("id")?, label: self.part(label)?, blocks: self.blocks(blocks)? })
    }

    fn table(&self, element: Element) -> Loaded<Table> {
        let cell = |cell: Element| {
            let span =
                |key| cell.optional_with(key, |text| text.parse().ok().filter(|span| (1..=WIDEST_SPAN).contains(span)));
            let (columns, rows) = (span("columns")?.unwrap_or(1), span("rows")?.unwrap_or(1));
            let mut blocks = Vec::new();
            for group in cell.named("blocks") {
                blocks.extend(self.blocks(group.children()?)?);
            }
            let content = self.inlines_beside(cell, "blocks")?;
            Ok(Cell { is_header: cell.flag("header")?, columns, rows, content, blocks })
        };
        let ([caption], rows) = element.parts(["caption"])?;
        let rows = rows.into_iter().map(|row| row.expect("row")?.each("cell", cell)).collect::<Loaded<_>>()?;
        Ok(Table { caption: self.part(caption)?, rows })
    }
}

fn layout_doubt(element: Element) -> Loaded<Option<LayoutDoubt>> {
    match (element.optional_with("doubt", Named::named)?, element.optional_with("certainty", per_cent)?) {
        (Some(about), Some(certainty)) => Ok(Some(LayoutDoubt { about, certainty })),
        (None, None) => Ok(None),
        _ => Err(element.fault("\"doubt\" and \"certainty\" go together; give both or neither")),
    }
}

fn set_aside(element: Element) -> Loaded<SetAside> {
    element.only([])?;
    Ok(SetAside { rect: element.required_with("box", rect)?, reason: element.choice("reason")? })
}
