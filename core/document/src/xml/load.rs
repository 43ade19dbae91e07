use base64::prelude::*;

use super::element::{Element, Loaded};
use super::load_math::row;
use super::names::STYLES;
use super::{DEEPEST, NAMESPACE, VERSION, check};
use crate::{
    Alternative, Block, BlockKind, Cell, DisplayRow, Document, Doubt, Facts, Figure, Formula, Gap, Image, Inline, Item,
    Overrides, Page, Place, Reading, Rect, Source, Statement, Style, Table, Word,
};

/// No table spans more, and writers lay out every spanned cell.
const WIDEST_SPAN: u16 = 1000;

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it is not well-formed XML: {0}")]
    Malformed(#[from] roxmltree::Error),
    #[error("it is XML, but not a document saved by mathlift")]
    Foreign,
    #[error("it was saved in version {0} of the format, and this mathlift reads up to {VERSION}; update mathlift")]
    Newer(u32),
    #[error("its elements nest more than {DEEPEST} deep")]
    TooDeep,
    #[error("line {line}: {problem}")]
    Invalid { line: u32, problem: String },
}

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

    let count = |name: &str| root.elements().filter(|element| element.name() == name).count();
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

/// The saved form counts from 1, and the tree from 0.
fn position(text: &str, count: usize) -> Option<usize> {
    text.parse::<usize>().ok()?.checked_sub(1).filter(|&position| position < count)
}

fn length(text: &str) -> Option<f32> {
    text.parse().ok().filter(|value: &f32| value.is_finite())
}

struct Loader {
    sources: usize,
    pages: usize,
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
            margins: self.inlines(element)?,
        })
    }

    fn blocks(&self, elements: Vec<Element>) -> Loaded<Vec<Block>> {
        elements
            .into_iter()
            .map(|element| Ok(Block { id: element.optional("id")?, kind: self.block(element)? }))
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
            "transcriber-note" => BlockKind::TranscriberNote(element.text()?),
            "braille-break" => BlockKind::BrailleBreak(element.choice("kind")?),
            _ => return Err(element.out_of_place()),
        })
    }

    fn display_row(&self, element: Element) -> Loaded<DisplayRow> {
        let [formula, label] = only(element, ["formula", "label"])?;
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
            Ok(Cell { is_header: cell.flag("header")?, columns, rows, content: self.inlines(cell)? })
        };
        let ([caption], rows) = element.parts(["caption"])?;
        let rows = rows.into_iter().map(|row| row.expect("row")?.each("cell", cell)).collect::<Loaded<_>>()?;
        Ok(Table { caption: self.part(caption)?, rows })
    }

    fn figure(&self, element: Element) -> Loaded<Figure> {
        let [caption, lettering, description, image] = only(element, ["caption", "lettering", "description", "image"])?;
        let image = image.ok_or_else(|| element.fault("<figure> needs an <image>"))?;
        let encoded: String = image.text()?.split_whitespace().collect();
        let bytes = BASE64_STANDARD.decode(encoded).map_err(|_| image.fault("the image is not valid Base64"))?;
        Ok(Figure {
            image: Image { format: image.choice("format")?, bytes },
            place: self.places(element)?.pop(),
            caption: self.part(caption)?,
            lettering: self.part(lettering)?,
            description: description.map(Element::text).transpose()?,
        })
    }

    fn page_break(&self, element: Element) -> Loaded<usize> {
        element.required_with("page", |text| position(text, self.pages))
    }

    fn gap(&self, element: Element) -> Loaded<Gap> {
        Ok(Gap { reason: element.text()?, place: self.places(element)?.pop() })
    }

    fn part(&self, element: Option<Element>) -> Loaded<Vec<Inline>> {
        element.map_or(Ok(Vec::new()), |element| self.inlines(element))
    }

    /// Text outside any `<w>` is taken as plain words, so that a person can simply type.
    fn inlines(&self, parent: Element) -> Loaded<Vec<Inline>> {
        let mut content = Vec::new();
        for node in parent.0.children() {
            if node.is_text() {
                content.extend(Inline::words(&node.text().unwrap_or_default().replace(char::is_whitespace, " ")));
            } else if node.is_element() {
                content.push(self.inline(Element(node))?);
            }
        }
        content.dedup_by(|a, b| matches!((a, b), (Inline::Space, Inline::Space)));
        Ok(content)
    }

    fn inline(&self, element: Element) -> Loaded<Inline> {
        Ok(match element.name() {
            "w" => Inline::Word(self.word(element)?),
            "formula" => Inline::Formula(self.formula(element)?),
            "link" => Inline::Link { target: element.required("to")?, content: self.inlines(element)? },
            "note-mark" => {
                let mark = only(element, ["w"])?[0].ok_or_else(|| element.fault("<note-mark> needs a <w>"))?;
                Inline::NoteMark { target: element.optional("to")?, mark: self.word(mark)? }
            }
            "page-break" => Inline::PageBreak(self.page_break(element)?),
            "gap" => Inline::Gap(self.gap(element)?),
            _ => return Err(element.out_of_place()),
        })
    }

    fn word(&self, element: Element) -> Loaded<Word> {
        let style = element.optional_with("style", |names| {
            let [italic, bold, small_caps, underlined, code] =
                STYLES.map(|style| names.split_whitespace().any(|name| name == style));
            let is_known = names.split_whitespace().all(|name| STYLES.contains(&name));
            is_known.then_some(Style { italic, bold, small_caps, underlined, code })
        })?;
        let reading = self.reading(element, element.elements().collect())?;
        Ok(Word { text: element.mixed_text(), style: style.unwrap_or_default(), reading })
    }

    fn formula(&self, element: Element) -> Loaded<Formula> {
        let (alternatives, parts) = element.children()?.into_iter().partition(|child| child.name() == "or");
        Ok(Formula { math: row(parts)?, reading: self.reading(element, alternatives)? })
    }

    fn reading(&self, element: Element, alternatives: Vec<Element>) -> Loaded<Reading> {
        let alternative = |or: Element| {
            Ok(Alternative { read: or.expect("or")?.required("read")?, instead: or.required("instead")? })
        };
        let alternatives = alternatives.into_iter().map(alternative).collect::<Loaded<_>>()?;
        let certainty =
            element.optional_with("certainty", |text| text.parse().ok().filter(|&percent: &u8| percent <= 100))?;
        let is_cell = |character: char| character == ' ' || ('\u{2800}'..='\u{283f}').contains(&character);
        let overrides = Overrides {
            checked: element.flag("checked")?,
            braille: element.optional_with("braille", |cells| cells.chars().all(is_cell).then(|| cells.to_string()))?,
            speech: element.optional("speech")?,
        };
        Ok(Reading {
            places: self.places(element)?,
            doubt: certainty.filter(|_| !overrides.checked).map(|certainty| Doubt { certainty, alternatives }),
            overrides: (overrides != Overrides::default()).then(|| overrides.into()),
        })
    }

    fn places(&self, element: Element) -> Loaded<Vec<Place>> {
        let place = |text: &str| {
            let [page, left, top, right, bottom] = text.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
            let rect = Rect::new(length(left)?, length(top)?, length(right)?, length(bottom)?);
            Some(Place { page: position(page, self.pages)?, rect })
        };
        Ok(element.optional_with("at", |text| text.split(',').map(place).collect())?.unwrap_or_default())
    }
}

/// The named children of an element that may have no others.
fn only<'a, const N: usize>(element: Element<'a>, names: [&str; N]) -> Loaded<[Option<Element<'a>>; N]> {
    let (named, others) = element.parts(names)?;
    others.first().map_or(Ok(named), |other| Err(other.out_of_place()))
}
