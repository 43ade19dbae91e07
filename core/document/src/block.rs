use crate::{Figure, Formula, Gap, Inline, Place};

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// What links point to. Unique in the document; ASCII letters, digits, `.` and `-`, starting with a letter.
    pub id: Option<String>,
    pub kind: BlockKind,
    /// Every writer marks this. That of a figure covers its scene too.
    pub doubt: Option<LayoutDoubt>,
}

impl Block {
    pub fn new(id: Option<String>, kind: BlockKind) -> Block {
        Block { id, kind, doubt: None }
    }
}

impl From<BlockKind> for Block {
    fn from(kind: BlockKind) -> Block {
        Block::new(None, kind)
    }
}

/// A doubt about a whole block or page, where [`crate::Doubt`] is about one word or formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayoutDoubt {
    pub about: Aspect,
    /// In per cent.
    pub certainty: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// It may be another kind of thing, such as a table that is really a graph.
    Kind,
    /// It, or what is in it, may belong elsewhere in the reading order.
    Order,
    /// Something in it may be misread or missing.
    Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BlockKind {
    Title(Vec<Inline>),
    Authors(Vec<Inline>),
    /// Levels run from 1 to 6. The printed number is part of the content.
    Heading {
        level: u8,
        content: Vec<Inline>,
    },
    /// `continues` is set when the text carries on a paragraph that a display or figure broke into.
    Paragraph {
        continues: bool,
        content: Vec<Inline>,
    },
    /// Displayed mathematics: one row or more.
    Display(Vec<DisplayRow>),
    List(Vec<Item>),
    Statement(Statement),
    Table(Table),
    Figure(Figure),
    Footnote(Item),
    Bibliography(Vec<Item>),
    /// Lines whose blanks matter. Where it was printed, each line that is not empty has a place.
    Code {
        text: String,
        places: Vec<Place>,
    },
    /// The start of a print page, counted from 0 in [`crate::Document::pages`].
    PageBreak(usize),
    Gap(Gap),
    /// A person's own words to the reader.
    TranscriberNote(Vec<Inline>),
    /// A break that a person asked for in braille. Other formats pass over it.
    BrailleBreak(BrailleBreak),
    /// What to do with the exercises that follow.
    Instructions(Vec<Inline>),
    Exercise(Exercise),
    /// What an exercise or part is worth, as printed, such as "(3 marks)". It stands among that one's blocks.
    Marks(Vec<Inline>),
    /// Ruled lines or empty space to work in, however many lines there are.
    WorkingSpace(Option<Place>),
    Container(Container),
}

impl BlockKind {
    /// A word or two for a person.
    pub fn name(&self) -> &'static str {
        match self {
            BlockKind::Title(_) => "title",
            BlockKind::Authors(_) => "authors",
            BlockKind::Heading { .. } => "heading",
            BlockKind::Paragraph { .. } => "paragraph",
            BlockKind::Display(_) => "display",
            BlockKind::List(_) => "list",
            BlockKind::Statement(_) => "statement",
            BlockKind::Table(_) => "table",
            BlockKind::Figure(_) => "figure",
            BlockKind::Footnote(_) => "footnote",
            BlockKind::Bibliography(_) => "bibliography",
            BlockKind::Code { .. } => "code",
            BlockKind::PageBreak(_) => "page break",
            BlockKind::Gap(_) => "gap",
            BlockKind::TranscriberNote(_) => "note",
            BlockKind::BrailleBreak(_) => "braille break",
            BlockKind::Instructions(_) => "instructions",
            BlockKind::Exercise(Exercise { kind, .. }) => match kind {
                ExerciseKind::Question => "question",
                ExerciseKind::Part => "part",
                ExerciseKind::Choice => "choice",
            },
            BlockKind::Marks(_) => "marks",
            BlockKind::WorkingSpace(_) => "room for working",
            BlockKind::Container(Container { kind, .. }) => match kind {
                ContainerKind::Box => "box",
                ContainerKind::Sidebar => "sidebar",
                ContainerKind::SideComment => "side comment",
                ContainerKind::SpeechBubble => "speech bubble",
                ContainerKind::Slide => "slide",
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrailleBreak {
    Line,
    Page,
    Volume,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DisplayRow {
    pub id: Option<String>,
    pub formula: Formula,
    /// Sentence punctuation after the formula; often empty.
    pub punctuation: String,
    /// The equation number as printed, brackets included; often empty.
    pub label: Vec<Inline>,
}

/// An entry of a list or bibliography, or a footnote.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// For a footnote, the id is the block's.
    pub id: Option<String>,
    /// As printed; it may be empty.
    pub label: Vec<Inline>,
    pub blocks: Vec<Block>,
}

/// A theorem, proof or other passage that is set off under a label.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub kind: StatementKind,
    /// As printed, such as "Theorem 2.1 (Euler)."
    pub label: Vec<Inline>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementKind {
    Abstract,
    /// Lemmas, propositions and corollaries too.
    Theorem,
    Definition,
    Example,
    Exercise,
    Remark,
    Proof,
}

/// A question, or one of its parts or choices, which stand among its blocks in the order of their labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub kind: ExerciseKind,
    /// As printed, such as "12." or "(b)"; it may be empty.
    pub label: Vec<Inline>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExerciseKind {
    Question,
    Part,
    Choice,
}

/// Matter that print sets apart. It follows the block that it belongs to, and its title is a heading among its blocks.
#[derive(Clone, Debug, PartialEq)]
pub struct Container {
    pub kind: ContainerKind,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContainerKind {
    Box,
    Sidebar,
    /// A remark beside one step of the text.
    SideComment,
    SpeechBubble,
    Slide,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub caption: Vec<Inline>,
    /// As in HTML, a cell that spans is listed only in its first row.
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// Each cell at its row and first column. The other places that a cell spans hold `None`.
    pub fn grid(&self) -> Vec<Vec<Option<&Cell>>> {
        let mut taken_until: Vec<usize> = Vec::new();
        let mut grid = Vec::new();
        for (row_number, row) in self.rows.iter().enumerate() {
            let mut slots = Vec::new();
            for cell in row {
                while taken_until.get(slots.len()).is_some_and(|&until| until > row_number) {
                    slots.push(None);
                }
                let columns = slots.len()..slots.len() + usize::from(cell.columns.max(1));
                slots.push(Some(cell));
                slots.resize(columns.end, None);
                taken_until.resize(taken_until.len().max(columns.end), 0);
                taken_until[columns].fill(row_number + usize::from(cell.rows));
            }
            grid.push(slots);
        }
        grid
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub is_header: bool,
    pub columns: u16,
    pub rows: u16,
    pub content: Vec<Inline>,
    /// Whatever follows `content` and is more than running text; most cells have none.
    pub blocks: Vec<Block>,
}

impl Cell {
    /// An ordinary cell, of one row and one column.
    pub fn new(content: Vec<Inline>) -> Cell {
        Cell { is_header: false, columns: 1, rows: 1, content, blocks: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.content.is_empty() && self.blocks.is_empty()
    }
}
