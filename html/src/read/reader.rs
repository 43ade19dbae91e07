//! The state of a reading, and the blocks as they are put together.

use std::collections::{HashMap, HashSet};
use std::mem::{replace, take};
use std::rc::Rc;

use mathlift_document::import::{self, Text};
use mathlift_document::{Block, BlockKind, DisplayRow, Inline, Page, plain_text};
use mathlift_latex::{Convention, Formulas};

use super::files::{Files, Recognise};
use super::sheet::Sheet;

/// They take about a gigabyte, and fill ten thousand pages.
pub const MOST_WORDS: usize = 4_000_000;
/// In characters, of an equation's number with its brackets.
const LONGEST_LABEL: usize = 12;

/// The blocks of one item, cell or container.
#[derive(Default)]
pub struct Flow {
    pub blocks: Vec<Block>,
    pub text: Text,
    /// They lead to the next block.
    pub ids: Vec<String>,
    /// A display has broken into the paragraph.
    pub continues: bool,
    /// How many blocks it is inside.
    pub depth: usize,
    /// It is in an element for one equation and its number.
    pub is_equation: bool,
    pub is_figure: bool,
}

/// What holds for the page that is being read.
#[derive(Default)]
pub struct Source {
    pub name: String,
    pub sheets: Vec<Rc<Sheet>>,
    /// It names a sheet in another file, which may not be at hand.
    pub has_outer_sheet: bool,
    /// How its text sets off TeX, if it does.
    pub convention: Option<Convention>,
    /// The ids of the elements that describe others, which are read even if hidden.
    pub descriptions: HashSet<String>,
    pub is_dtbook: bool,
    /// The element that is being read sets its children apart.
    pub is_spread: bool,
    /// That of the text which is being read, if it has signs for letters.
    pub font: Option<mathlift_encodings::Encoding>,
    /// How many of DTBook's levels are open.
    pub level: u8,
}

pub struct Reader<'a> {
    pub files: &'a dyn Files,
    pub recognise: Recognise<'a>,
    /// The number of each page of the book, by its name.
    pub numbers: HashMap<String, usize>,
    pub source: Source,
    pub sheets: HashMap<String, Rc<Sheet>>,
    pub formulas: Formulas,
    pub flow: Flow,
    pub language: Option<String>,
    pub pages: Vec<Page>,
    /// The numbers of the print pages that start at plain anchors, by their ids.
    pub anchored_pages: HashMap<String, String>,
    /// For each id that shares its block with another, that one.
    pub aliases: HashMap<String, String>,
    /// In bytes. A picture counts each time that it is used.
    pub picture_bytes: u64,
    pub word_count: usize,
}

impl Reader<'_> {
    /// The id in the document for an element of one of the book's pages, or for the page itself.
    pub fn id(&self, page: &str, own: &str) -> Option<String> {
        let number = self.numbers.get(&page.to_lowercase())?;
        Some(import::id_from(&if self.numbers.len() > 1 { format!("f{number}-{own}") } else { own.to_string() }))
    }

    /// Where a link leads, if that is in the book.
    pub fn target(&self, from: &str, address: &str) -> Option<String> {
        let fragment = percent_encoding::percent_decode_str(address.split_once('#').map_or("", |(_, id)| id));
        self.id(&self.files.resolve(from, address)?, &fragment.decode_utf8_lossy())
    }

    /// One id for all that wait.
    pub fn take_id(&mut self) -> Option<String> {
        let mut ids = take(&mut self.flow.ids).into_iter();
        let first = ids.next()?;
        self.aliases.extend(ids.filter(|other| *other != first).map(|other| (other, first.clone())));
        Some(first)
    }

    /// Reads into a flow of its own.
    pub fn apart(&mut self, read: impl FnOnce(&mut Self)) -> Vec<Block> {
        let inner = Flow { depth: self.flow.depth + 1, ..Flow::default() };
        let outer = replace(&mut self.flow, inner);
        read(self);
        self.end_paragraph();
        let inner = replace(&mut self.flow, outer);
        self.flow.ids.extend(inner.ids);
        inner.blocks
    }

    /// Blocks as running text. What led to them leads to the block that the text goes into.
    pub fn flattened(&mut self, mut blocks: Vec<Block>) -> Vec<Inline> {
        self.flow.ids.extend(blocks.iter_mut().filter_map(|block| block.id.take()));
        import::flattened(blocks)
    }

    pub fn end_paragraph(&mut self) {
        let (mut content, continues) = (self.flow.text.take(), take(&mut self.flow.continues));
        if let Some(BlockKind::Display(rows)) = self.flow.blocks.last_mut().map(|last| &mut last.kind)
            && let Some(row) = rows.last_mut().filter(|_| continues || self.flow.is_equation)
        {
            take_trailer(row, &mut content, self.flow.is_equation);
        }
        if !content.is_empty() {
            let id = self.take_id();
            self.flow.blocks.push(Block::new(id, BlockKind::Paragraph { continues, content }));
        }
    }

    pub fn add(&mut self, kind: BlockKind) {
        self.add_block(kind.into());
    }

    pub fn add_block(&mut self, mut block: Block) {
        self.end_paragraph();
        self.flow.ids.extend(block.id.take());
        block.id = self.take_id();
        self.flow.blocks.push(block);
    }

    /// In the open line if there is one, and else a block.
    pub fn page_break(&mut self, label: &str) {
        if self.pages.last().is_some_and(|last| last.number.is_some() && last.number == import::line(label))
            && self.flow.text.is_empty()
            && matches!(self.flow.blocks.last(), Some(Block { kind: BlockKind::PageBreak(_), .. }))
        {
            return;
        }
        let page = import::add_page(&mut self.pages, label);
        match self.flow.text.is_empty() {
            true => self.flow.blocks.push(BlockKind::PageBreak(page).into()),
            false => self.flow.text.push(Inline::PageBreak(page)),
        }
    }
}

/// A stop, a doubt's mark and a number after a display are its own.
fn take_trailer(row: &mut DisplayRow, content: &mut Vec<Inline>, is_equation: bool) {
    let is_stop = |text: &str| {
        !text.is_empty() && text.chars().all(|stop| ".,;".contains(stop) || (is_equation && ":?!□■∎".contains(stop)))
    };
    let mut length = 0;
    for inline in content.iter() {
        match inline {
            Inline::Word(word) if is_stop(&word.text) && row.label.is_empty() => row.punctuation += &word.text,
            Inline::Remark(words) if mathlift_typed::marks_doubt(words) => {
                _ = row.formula.reading.doubt.get_or_insert_with(Box::default)
            }
            Inline::Space => {}
            _ => break,
        }
        length += 1;
    }
    content.drain(..length);
    let label = if content.len() < LONGEST_LABEL { plain_text(content) } else { String::new() };
    let is_bracketed = label.starts_with('(') && label.ends_with(')');
    let is_text = content.iter().all(|inline| !matches!(inline, Inline::Formula(_)));
    if row.label.is_empty()
        && (1..=LONGEST_LABEL).contains(&label.chars().count())
        && (is_bracketed || (is_equation && is_text && label.contains(char::is_numeric)))
    {
        row.label = take(content);
    }
}
