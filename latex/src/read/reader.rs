//! The state of a reading, and the loop that takes its tokens.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use mathlift_document::import::{self, Folder, Text};
use mathlift_document::{Block, BlockKind, Container, ContainerKind, Facts, Inline, Page, StatementKind, Style};

use super::bibtex::Citations;
use super::input::Input;
use super::numbering::{Numbering, Target};
use super::tokens::{Kind, Token};

/// Groups and environments nest no deeper. The reader recurses, and no document comes near it.
pub const DEEPEST: usize = 60;

/// Why a stretch of the document has ended.
#[derive(PartialEq)]
pub enum End {
    Input,
    Group,
    Environment(String),
    /// `\item` and its like.
    Item(String),
    Cell,
    Row,
}

/// A declared theorem-like environment.
#[derive(Clone)]
pub struct Theorem {
    pub word: String,
    pub kind: StatementKind,
    pub counter: Option<String>,
}

/// The blocks of one list item, cell or environment, as they are put together.
#[derive(Default)]
pub struct Flow {
    pub blocks: Vec<Block>,
    pub text: Text,
    pub continues: bool,
    /// They follow the paragraph that they are in.
    pub notes: Vec<Block>,
    /// They follow the item of an exam that they are typed in.
    pub outdented: Vec<Block>,
    pub is_cell: bool,
    /// In a cell, `\\` ends the row only at this depth of groups.
    pub cell_depth: usize,
    pub is_item: bool,
    /// How many blocks it is inside.
    pub depth: usize,
}

/// What an exam counts.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub questions: usize,
    pub points: f32,
}

pub struct Reader<'a> {
    pub input: Input,
    /// The formulas of another kind of document have none.
    pub folder: Option<&'a Folder>,
    pub stem: String,
    /// Whether the lines of the source are those of a file.
    pub has_lines: bool,
    /// That which the document declares, for the files that it includes.
    pub encoding: Option<&'static import::Encoding>,
    pub files: Vec<String>,
    pub macros: Macros,
    pub flags: HashMap<String, bool>,
    pub numbering: Numbering,
    /// The labels of the run before.
    pub known: HashMap<String, Target>,
    /// Whether it has asked for something that only a run before can know.
    pub looks_ahead: Cell<bool>,
    pub citations: Citations,
    pub known_citations: Citations,
    pub has_bibtex: bool,
    pub tally: Tally,
    pub known_tally: Tally,
    /// For one point, and for more.
    pub point_names: [String; 2],
    /// Those of our writer's commands that the document defines.
    pub own_commands: Vec<String>,
    pub pages: Vec<Page>,
    pub theorems: HashMap<String, Theorem>,
    /// The arguments of `\title`, `\author` and `\date`.
    pub front: [Vec<Token>; 3],
    pub facts: Facts,
    pub picture_folders: Vec<String>,
    pub flow: Flow,
    pub style: Style,
    pub depth: usize,
    /// The numbering schemes of the open lists.
    pub lists: Vec<String>,
    /// A figure's or a table's, with the id that it gives the float.
    pub caption: Option<(Vec<Inline>, String)>,
    pub float: &'static str,
    /// The columns and rows of the cell being read.
    pub span: (u16, i16),
    /// A picture was included, and no environment has ended since.
    pub follows_picture: bool,
    pub is_preamble: bool,
    /// Its class is beamer.
    pub is_slides: bool,
    pub counts_equations: bool,
    /// How many colours may lie behind the text.
    pub shades: usize,
}

impl<'a> Reader<'a> {
    pub fn new(source: &str, folder: Option<&'a Folder>) -> Reader<'a> {
        let mut reader = Reader {
            input: Input::new(),
            folder,
            encoding: import::declared_encoding(source.as_bytes()),
            files: Vec::new(),
            macros: HashMap::new(),
            flags: HashMap::from([("iftrue".to_string(), true), ("iffalse".to_string(), false)]),
            numbering: Numbering::default(),
            known: HashMap::new(),
            stem: String::new(),
            has_lines: true,
            looks_ahead: Cell::new(false),
            citations: Citations::default(),
            known_citations: Citations::default(),
            has_bibtex: false,
            tally: Tally::default(),
            known_tally: Tally::default(),
            point_names: ["point", "points"].map(String::from),
            own_commands: Vec::new(),
            pages: Vec::new(),
            theorems: HashMap::new(),
            front: Default::default(),
            facts: Facts::default(),
            picture_folders: vec![String::new()],
            flow: Flow::default(),
            style: Style::default(),
            depth: 0,
            lists: Vec::new(),
            caption: None,
            float: "figure",
            span: (1, 1),
            follows_picture: false,
            is_preamble: false,
            is_slides: false,
            counts_equations: true,
            shades: 0,
        };
        reader.input.add_file(source, 0, 1);
        reader.count_within(&[("subsection", "section"), ("subsubsection", "subsection")]);
        reader
    }

    pub fn count_within(&mut self, pairs: &[(&str, &str)]) {
        pairs.iter().for_each(|(inner, outer)| self.numbering.counter(inner).within = Some(outer.to_string()));
    }

    pub fn document(&mut self) -> Vec<Block> {
        loop {
            match self.run() {
                End::Input => break,
                End::Environment(name) if name == "document" => break,
                _ => {}
            }
        }
        if self.is_preamble {
            self.is_preamble = false;
            self.miss("there is no \\begin{document}");
        }
        self.end_paragraph();
        self.flow.blocks.append(&mut self.flow.outdented);
        std::mem::take(&mut self.flow.blocks)
    }

    /// Such as "line 12", or "line 12 of chapter1".
    pub fn place(&self) -> String {
        self.place_of(self.input.line)
    }

    pub fn place_of(&self, line: u32) -> String {
        match usize::from(self.input.file).checked_sub(1).and_then(|at| self.files.get(at)) {
            _ if !self.has_lines => "the page".to_string(),
            Some(name) => format!("line {line} of {name}"),
            None => format!("line {line}"),
        }
    }

    /// Why the document must be refused, if it must.
    pub fn fault(&self) -> Option<String> {
        self.input.is_exhausted().then(|| format!("a macro on {} expands without end", self.place()))
    }

    /// The error is as for [`Folder::read`].
    pub fn file(&self, name: &str) -> Result<Vec<u8>, &'static str> {
        self.folder.ok_or(import::ABSENT)?.read(name)
    }

    pub fn miss(&mut self, reason: &str) {
        self.flow.text.push(Inline::Gap(import::gap(reason)));
    }

    /// Reads on into the open flow, until something ends.
    pub fn run(&mut self) -> End {
        while let Some(token) = self.next() {
            let end = match token.kind {
                Kind::Open => self.scoped(|reader| reader.run()).filter(|end| *end != End::Group),
                Kind::Close => Some(End::Group),
                Kind::Character('&') if self.flow.is_cell => Some(End::Cell),
                Kind::Command(name) => self.command(&name),
                other => {
                    self.plain(other);
                    None
                }
            };
            if let Some(end) = end {
                return end;
            }
        }
        End::Input
    }

    /// Changes of style end with `read`. Too deep a nesting reads nothing, so that what is inside goes on unnested.
    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= DEEPEST {
            return None;
        }
        let style = self.style;
        self.depth += 1;
        let result = read(self);
        (self.style, self.depth) = (style, self.depth - 1);
        Some(result)
    }

    /// Reads into a flow of its own.
    pub fn apart(&mut self, flow: Flow) -> (Vec<Block>, End) {
        let depth = self.flow.depth + 1;
        let outer = std::mem::replace(&mut self.flow, Flow { depth, ..flow });
        let end = self.scoped(Reader::run).unwrap_or(End::Input);
        self.end_paragraph();
        let Flow { blocks, outdented, .. } = std::mem::replace(&mut self.flow, outer);
        self.flow.outdented.extend(outdented);
        (blocks, end)
    }

    /// Reads an argument on into the open flow.
    pub fn styled(&mut self, style: Style, tokens: Vec<Token>) {
        self.input.put_back_typed("}");
        self.input.put_back(tokens);
        self.scoped(|reader| {
            reader.style = style;
            reader.run()
        });
    }

    pub fn add_box(&mut self, blocks: Vec<Block>) {
        match &blocks[..] {
            [] | [Block { kind: BlockKind::WorkingSpace(_), .. }] => self.add(None, BlockKind::WorkingSpace(None)),
            _ => self.add(None, BlockKind::Container(Container { kind: ContainerKind::Box, blocks })),
        }
    }

    pub fn blocks_of(&mut self, tokens: Vec<Token>) -> Vec<Block> {
        self.input.put_back_typed("}");
        self.input.put_back(tokens);
        self.apart(Flow::default()).0
    }

    /// Blocks as running text. Their footnotes wait for the end of the open paragraph.
    pub fn flattened(&mut self, blocks: Vec<Block>) -> Vec<Inline> {
        let (notes, text): (Vec<Block>, Vec<Block>) =
            blocks.into_iter().partition(|block| matches!(block.kind, BlockKind::Footnote(_)));
        self.flow.notes.extend(notes);
        import::flattened(text)
    }

    pub fn line_of(&mut self, tokens: Vec<Token>) -> Vec<Inline> {
        let blocks = self.blocks_of(tokens);
        self.flattened(blocks)
    }

    pub fn end_paragraph(&mut self) {
        let (content, continues) = (self.flow.text.take(), std::mem::take(&mut self.flow.continues));
        // Nothing in the preamble prints, but a file that it lacks may hold what the text needs.
        let content: Vec<Inline> =
            content.into_iter().filter(|inline| !self.is_preamble || matches!(inline, Inline::Gap(_))).collect();
        self.flow.blocks.extend((!content.is_empty()).then(|| BlockKind::Paragraph { continues, content }.into()));
        self.flow.blocks.append(&mut self.flow.notes);
    }

    pub fn add(&mut self, id: Option<String>, kind: BlockKind) {
        // The notes of a heading or a table come after it.
        let notes = if self.flow.text.is_empty() { std::mem::take(&mut self.flow.notes) } else { Vec::new() };
        self.end_paragraph();
        let block = Block::new(id, kind);
        match self.flow.depth < import::DEEPEST_BLOCK || block.children().is_empty() {
            true => self.flow.blocks.push(block),
            false => self
                .flow
                .blocks
                .push(BlockKind::Paragraph { continues: false, content: import::flattened(vec![block]) }.into()),
        }
        self.flow.blocks.extend(notes);
    }
}

#[derive(Default)]
pub struct Macro {
    pub arguments: usize,
    /// For a first argument that may be left out.
    pub default: Option<Vec<Token>>,
    pub body: Vec<Token>,
}

/// The two ends of an environment `name` are kept as `begin:name` and `end:name`.
pub type Macros = HashMap<String, Rc<Macro>>;
