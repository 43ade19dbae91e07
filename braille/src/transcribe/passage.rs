//! What every braille format is made from.

use mathlift_document::BrailleBreak;

use crate::glossary;
use crate::piece::BraillePiece;

/// Something that starts on a new line.
#[derive(Clone)]
pub struct BraillePassage {
    pub role: Role,
    pub margins: Margins,
    pub has_blank_before: bool,
    pub has_blank_after: bool,
    /// How many lists it lies in.
    pub depth: usize,
    pub body: Body,
    /// What a volume that holds it must explain.
    pub legend: Vec<glossary::Entry>,
}

/// How many cells are left blank before the first line and before each later one. BANA's "3-1" is 2 and 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Margins {
    pub first: usize,
    pub runover: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Title,
    /// Ranks count from 1, with none left out.
    Heading {
        rank: usize,
        is_centred: bool,
    },
    Centred,
    Paragraph,
    /// The start of a list item.
    Item,
    /// A row of a display.
    Display,
    /// A formula that holds a matrix.
    Spatial,
    Note,
    Other,
}

#[derive(Clone)]
pub enum Body {
    Flow(Vec<BraillePiece>),
    Table(Table),
    /// A print page starts: its number in print and in braille.
    PrintPage {
        label: String,
        cells: String,
    },
    Break(BrailleBreak),
    /// The line over the footnotes of a print page.
    NoteRule,
}

#[derive(Clone)]
pub struct Table {
    pub rows: Vec<Vec<Entry>>,
    pub heading_rows: usize,
}

#[derive(Clone)]
pub struct Entry {
    pub column: usize,
    pub span: usize,
    pub pieces: Vec<BraillePiece>,
}

impl Margins {
    pub const NOTE: Margins = Margins { first: 6, runover: 4 };
    pub const ITEM: Margins = Margins { first: 0, runover: 2 };

    pub const fn blocked(margin: usize) -> Margins {
        Margins { first: margin, runover: margin }
    }
}

impl BraillePassage {
    pub fn pieces(&self) -> &[BraillePiece] {
        if let Body::Flow(pieces) = &self.body { pieces } else { &[] }
    }

    pub fn is_centred(&self) -> bool {
        matches!(self.role, Role::Title | Role::Centred | Role::Heading { is_centred: true, .. })
    }

    /// Whether an opening indicator may end it, for the display that follows (D3, M5).
    pub fn is_running_text(&self) -> bool {
        matches!(self.role, Role::Paragraph | Role::Item) && !self.has_blank_after
    }

    pub fn set_off(mut self) -> BraillePassage {
        (self.has_blank_before, self.has_blank_after) = (true, true);
        self
    }
}
