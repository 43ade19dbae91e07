//! What a tagged PDF already says: its headings, its descriptions of figures, and its MathML, which may be an attached
//! file, an attribute, or tags of its own.

use std::collections::{BTreeMap, HashMap};

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Dict, Name, Object, ObjectIdentifier, Stream, String as PdfString};
use mathlift_document::Math;
use mathlift_markup::{Markup, Tag, Xml};
use mathlift_symbols::Rect;

use crate::drawing::{Drawing, DrawnGlyph};
use crate::objects::{catalogue, dictionaries, each, text};

/// Tags nest no deeper than this, and a tree has no more of them; a file may have loops.
const DEEPEST: usize = 100;
const MOST_TAGS: usize = 5_000_000;

/// Structure elements that are part of the block around them, and those whose children are all part of them.
const INLINE_ROLES: &[&str] = &[
    "Span",
    "Quote",
    "Reference",
    "BibEntry",
    "Code",
    "Link",
    "Annot",
    "Em",
    "Strong",
    "Sub",
    "Lbl",
    "LBody",
    "Ruby",
    "Formula",
    "NonStruct",
    "Form",
];
const WHOLE_ROLES: &[&str] = &["Table", "Figure"];

/// What a structure element inherits from those around it.
#[derive(Clone, Copy, Default)]
struct Ancestry {
    page: Option<ObjectIdentifier>,
    heading: Option<(usize, u8)>,
    block: Option<usize>,
    depth: usize,
}

/// A piece of a page's content.
type Mark = (ObjectIdentifier, i32);

/// A formula's MathML; that made of tags takes its characters from the page.
enum MathmlPart {
    /// All of a formula, as the file spells it.
    Whole(String),
    Start(Tag),
    Text(String),
    End,
    Content(Mark),
}

/// A formula as its author gave it.
pub struct GivenFormula {
    pub math: Math,
    /// Around its glyphs.
    pub rect: Rect,
}

/// A block-level structure element, as far as it is on one page.
#[derive(Clone, Debug, PartialEq)]
pub struct TaggedBlock {
    /// Its standard type, such as `P`, `H2`, `LI`, `Table`, `Figure` or `Caption`.
    pub role: String,
    /// Around its visible marks, leaving out those of blocks within it.
    pub rect: Rect,
}

/// What the tags say of one page.
#[derive(Default)]
pub struct Given {
    pub formulas: Vec<GivenFormula>,
    /// Each heading's text and level.
    pub headings: Vec<(String, u8)>,
    /// The descriptions of its figures, in reading order.
    pub descriptions: Vec<String>,
    /// In the order of the tags. A table or a figure is one block, whatever it holds.
    pub blocks: Vec<TaggedBlock>,
}

#[derive(Default)]
pub struct Tags {
    /// Each heading's number among the tags, and its level.
    heading_of: HashMap<Mark, (usize, u8)>,
    descriptions: HashMap<ObjectIdentifier, Vec<String>>,
    /// The standard type that each of the document's own stands for.
    roles: HashMap<String, String>,
    formulas: Vec<Vec<MathmlPart>>,
    formula_of: HashMap<Mark, usize>,
    /// The role of each block, in order.
    blocks: Vec<String>,
    block_of: HashMap<Mark, usize>,
    block_of_formula: Vec<Option<usize>>,
    visited: usize,
}

/// The content that a tag's child is, unless it is another tag.
fn mark_of(child: &Object, page: Option<ObjectIdentifier>) -> Option<Mark> {
    match child {
        Object::Dict(child) => child.get_ref(b"Pg").map(Into::into).or(page).zip(child.get::<i32>(b"MCID")),
        Object::Number(number) => Some((page?, number.as_i64() as i32)),
        _ => None,
    }
}

fn written_mathml(element: &Dict) -> Option<String> {
    let attached = dictionaries(element, b"AF").filter_map(|file| file.get::<Dict>(b"EF")?.get::<Stream>(b"F"));
    let attached = attached
        .filter(|stream| stream.dict().get::<Name>(b"Subtype").is_some_and(|kind| kind.as_str().contains("mathml")));
    let attribute = dictionaries(element, b"A").filter_map(|attributes| attributes.get::<PdfString>(b"MSFT_MathML"));
    attached
        .filter_map(|stream| Some(String::from_utf8_lossy(&stream.decoded().ok()?).into_owned()))
        .chain(attribute.map(|found| text(&found)))
        .next()
}

/// LaTeX's arrays come with blanks between them and their fences.
fn without_padding(math: Math) -> Math {
    match math {
        Math::Row(items) => Math::Row(items.into_iter().map(without_padding).collect()),
        Math::Fenced { open, body, close } => match body.items() {
            [Math::Space, table @ Math::Table { .. }, Math::Space] => {
                Math::Fenced { open, body: table.clone().into(), close }
            }
            _ => Math::Fenced { open, body, close },
        },
        other => other,
    }
}

/// `letters` gives the text of marked content, if all its glyphs have some.
fn joined(parts: &[MathmlPart], letters: impl Fn(Mark) -> Option<String>) -> Option<String> {
    let mut out = Xml::default();
    for part in parts {
        match part {
            MathmlPart::Whole(written) => return Some(written.clone()),
            MathmlPart::Start(tag) => out.open(tag.clone()),
            MathmlPart::Text(text) => out.text(text),
            MathmlPart::Content(mark) => out.text(&letters(*mark)?),
            MathmlPart::End => out.close(),
        }
    }
    Some(out.finish())
}

impl Tags {
    pub fn of(pdf: &Pdf) -> Tags {
        let mut tags = Tags::default();
        if let Some(root) = catalogue(pdf.xref()).get::<Dict>(b"StructTreeRoot") {
            if let Some(map) = root.get::<Dict>(b"RoleMap") {
                let role = |own: Name| Some((own.as_str().to_string(), map.get::<Name>(&*own)?.as_str().to_string()));
                tags.roles.extend(map.keys().filter_map(role));
            }
            tags.search(&root, Ancestry::default());
        }
        tags
    }

    fn may_visit(&mut self, depth: usize) -> bool {
        self.visited += 1;
        depth < DEEPEST && self.visited < MOST_TAGS
    }

    fn search(&mut self, element: &Dict, Ancestry { page, heading, mut block, depth }: Ancestry) {
        let page = element.get_ref(b"Pg").map(Into::into).or(page);
        if !self.may_visit(depth) {
            return;
        }
        let own = element.get::<Name>(b"S").map(|kind| kind.as_str().to_string()).unwrap_or_default();
        let kind = self.roles.get(&own).unwrap_or(&own).clone();
        let heading = kind.strip_prefix('H').and_then(|level| Some((self.visited, level.parse().ok()?))).or(heading);
        if let Some((page, description)) = page.zip(element.get::<PdfString>(b"Alt")).filter(|_| kind == "Figure") {
            self.descriptions.entry(page).or_default().push(text(&description).replace(char::is_control, " "));
        }
        let outer = block.map(|block| self.blocks[block].as_str());
        let is_in_text = outer
            .is_some_and(|outer| ["P", "LI", "Caption", "TOCI", "Note", "Title"].contains(&outer) || heading.is_some());
        let is_inline = INLINE_ROLES.contains(&kind.as_str()) && is_in_text;
        if !(is_inline || outer.is_some_and(|outer| WHOLE_ROLES.contains(&outer))) {
            block = Some(self.blocks.len());
            self.blocks.push(kind.clone());
        }
        if kind != "Formula" {
            for child in each(element, b"K") {
                match (mark_of(&child, page), &child) {
                    (Some(mark), _) => {
                        self.heading_of.extend(heading.map(|heading| (mark, heading)));
                        self.block_of.extend(block.map(|block| (mark, block)));
                    }
                    (None, Object::Dict(child)) => {
                        self.search(child, Ancestry { page, heading, block, depth: depth + 1 })
                    }
                    _ => {}
                }
            }
            return;
        }
        let mut markup = Vec::new();
        self.block_of_formula.push(block);
        self.take_children(element, page, depth, false, &mut markup);
        self.formulas.push(written_mathml(element).map_or(markup, |written| vec![MathmlPart::Whole(written)]));
    }

    fn take_children(
        &mut self,
        element: &Dict,
        page: Option<ObjectIdentifier>,
        depth: usize,
        is_token: bool,
        markup: &mut Vec<MathmlPart>,
    ) {
        for child in each(element, b"K") {
            match (mark_of(&child, page), &child) {
                (Some(mark), _) => {
                    self.formula_of.insert(mark, self.formulas.len());
                    markup.extend(is_token.then_some(MathmlPart::Content(mark)));
                }
                (None, Object::Dict(child)) if self.may_visit(depth) => {
                    self.take_element(child, child.get_ref(b"Pg").map(Into::into).or(page), depth + 1, markup)
                }
                _ => {}
            }
        }
    }

    fn take_element(
        &mut self,
        element: &Dict,
        page: Option<ObjectIdentifier>,
        depth: usize,
        markup: &mut Vec<MathmlPart>,
    ) {
        let is_plain = |name: &str| !name.is_empty() && name.chars().all(|letter| letter.is_ascii_lowercase());
        let Some(name) = element.get::<Name>(b"S").map(|name| name.as_str().to_string()).filter(|name| is_plain(name))
        else {
            return self.take_children(element, page, depth, false, markup);
        };
        let mut tag = Tag::new(name.to_string());
        for attributes in dictionaries(element, b"A") {
            for key in attributes.keys().filter(|key| is_plain(key.as_str())) {
                if let Some(value) = attributes.get::<PdfString>(&*key) {
                    tag = tag.with(key.as_str().to_string(), text(&value));
                }
            }
        }
        let actual = element.get::<PdfString>(b"ActualText").map(|actual| text(&actual));
        let is_token = ["mi", "mn", "mo", "mtext"].contains(&name.as_str());
        markup.push(MathmlPart::Start(tag));
        markup.extend(actual.clone().filter(|_| is_token).map(MathmlPart::Text));
        self.take_children(element, page, depth, is_token && actual.is_none(), markup);
        markup.push(MathmlPart::End);
    }

    /// The number of the formula that a glyph is tagged as part of.
    pub fn formula_of(&self, page: Option<ObjectIdentifier>, glyph: &DrawnGlyph) -> Option<usize> {
        self.formula_of.get(&page.zip(glyph.mark.marked_content)?).copied()
    }

    pub fn on(&self, page: Option<ObjectIdentifier>, drawing: &Drawing) -> Given {
        let glyphs = &drawing.glyphs[..];
        let heading = |glyph: &DrawnGlyph| self.heading_of.get(&page.zip(glyph.mark.marked_content)?).copied();
        let letters = |run: &[DrawnGlyph]| run.iter().filter_map(|glyph| glyph.design.text.as_deref()).collect();
        let runs = glyphs.chunk_by(|a, b| heading(a) == heading(b));
        Given {
            formulas: self.formulas_on(page, glyphs),
            headings: runs.filter_map(|run| heading(&run[0]).map(|(_, level)| (letters(run), level))).collect(),
            descriptions: page.and_then(|page| self.descriptions.get(&page)).cloned().unwrap_or_default(),
            blocks: self.blocks_on(page, drawing),
        }
    }

    fn blocks_on(&self, page: Option<ObjectIdentifier>, drawing: &Drawing) -> Vec<TaggedBlock> {
        let block_of = |mark: Mark| {
            self.block_of.get(&mark).copied().or_else(|| self.block_of_formula[*self.formula_of.get(&mark)?])
        };
        let mut boxes: BTreeMap<usize, Rect> = BTreeMap::new();
        for mark in drawing.marks() {
            if let Some(block) = page.zip(mark.marked_content).and_then(block_of) {
                boxes.entry(block).and_modify(|rect| *rect = rect.union(mark.rect)).or_insert(mark.rect);
            }
        }
        boxes.into_iter().map(|(block, rect)| TaggedBlock { role: self.blocks[block].clone(), rect }).collect()
    }

    /// Those whose MathML can be read.
    fn formulas_on(&self, page: Option<ObjectIdentifier>, glyphs: &[DrawnGlyph]) -> Vec<GivenFormula> {
        let mut tagged: Vec<(usize, &DrawnGlyph)> =
            glyphs.iter().filter_map(|glyph| Some((self.formula_of(page, glyph)?, glyph))).collect();
        tagged.sort_by_key(|(formula, _)| *formula);
        let given = |own: &[(usize, &DrawnGlyph)]| {
            let letters = |mark: Mark| {
                let marked = own.iter().filter(|(_, glyph)| page.zip(glyph.mark.marked_content) == Some(mark));
                marked.map(|(_, glyph)| glyph.design.text.as_deref()).collect::<Option<String>>()
            };
            let markup = joined(self.formulas.get(own[0].0)?, letters)?;
            let rect = Rect::around(own.iter().map(|(_, glyph)| glyph.mark.rect))?;
            Some(GivenFormula { math: without_padding(mathlift_notation::read_mathml(&markup).ok()?), rect })
        };
        tagged.chunk_by(|a, b| a.0 == b.0).filter_map(given).collect()
    }
}
