use crate::{Formula, Gap, Inline, Place};

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// What links point to. Unique in the document; ASCII letters, digits, `.` and `-`, starting with a letter.
    pub id: Option<String>,
    pub kind: BlockKind,
}

impl From<BlockKind> for Block {
    fn from(kind: BlockKind) -> Block {
        Block { id: None, kind }
    }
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
    TranscriberNote(String),
    /// A break that a person asked for in braille. Other formats pass over it.
    BrailleBreak(BrailleBreak),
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub image: Image,
    pub place: Option<Place>,
    pub caption: Vec<Inline>,
    /// The words and formulas inside the picture.
    pub lettering: Vec<Inline>,
    /// A person's description.
    pub description: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub format: ImageFormat,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Jpeg,
}

impl ImageFormat {
    pub fn media_type(self) -> &'static str {
        match self {
            ImageFormat::Png => "image/png",
            ImageFormat::Jpeg => "image/jpeg",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            ImageFormat::Png => "png",
            ImageFormat::Jpeg => "jpg",
        }
    }
}
