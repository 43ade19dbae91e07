//! The unit that lines are filled with: cells that stay together, and how readily a line may end before them.

use std::sync::Arc;

use mathlift_document::Math;

#[derive(Clone, Debug, Default)]
pub struct BraillePiece {
    pub cells: String,
    /// The cells to use at the start of a line, where they differ (D9).
    pub opening: Option<String>,
    /// What ends the line before, if this piece starts a runover.
    pub continuation: &'static str,
    pub has_blank: bool,
    pub joint: Joint,
    pub starts_line: bool,
    pub kind: Kind,
    pub print: Option<Print>,
    /// A matrix. Its lines depend on the room, so layout adds the top one to `cells`.
    pub array: Option<Box<Array>>,
}

/// The place before a piece. A line ends at the best that it can reach; the best come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Joint {
    #[default]
    Word,
    /// Between a formula and its indicator, number or doubt mark.
    Switch,
    /// `depth` counts the groups that a break here would divide (D6).
    Math { depth: u8, rank: Rank },
    /// Between symbols that read better together, such as a function and its argument (D10).
    Weak,
    /// Between a sign and what it acts on.
    Tight,
}

/// The places to divide a formula, best first (D5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Between expressions that only stand side by side.
    Expression,
    Comparison,
    Operation,
    FractionLine,
    Baseline,
    Level,
    Factor,
    ListComma,
    Termination,
    Blank,
}

/// What the placing of switch indicators needs to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Text,
    /// One ordinary word, which may stand between formulas (N6).
    Word,
    /// A comma or semicolon that touches a formula (N5).
    Separator,
    /// Mathematics in Nemeth. Every code's translator makes these, and `transcribe` tells the others apart.
    Math,
    OtherMath,
    Opener,
    Closer,
}

/// What a piece stands for.
#[derive(Clone, Debug)]
pub enum Print {
    Words(String),
    /// Words that are not the author's.
    Added(String),
    /// Held by the first piece of a formula.
    Formula(Arc<Math>),
}

#[derive(Clone, Debug, Default)]
pub struct Array {
    /// The enlarged signs, which may be empty.
    pub open: String,
    pub close: String,
    pub rows: Vec<Vec<Vec<BraillePiece>>>,
    /// Once laid out, the lines under the top one.
    pub lower_lines: Vec<String>,
}

impl BraillePiece {
    pub fn new(cells: impl Into<String>, kind: Kind, joint: Joint, has_blank: bool) -> BraillePiece {
        BraillePiece { cells: cells.into(), kind, joint, has_blank, ..BraillePiece::default() }
    }

    pub fn cells_at(&self, starts_line: bool) -> &str {
        self.opening.as_deref().filter(|_| starts_line).unwrap_or(&self.cells)
    }

    /// Marks it as the transcriber's, not the author's.
    pub fn disown(&mut self) {
        self.kind = Kind::Text;
        if let Some(Print::Words(words)) = &mut self.print {
            self.print = Some(Print::Added(std::mem::take(words)));
        }
    }

    /// Cells that someone else wrote, which may be divided at their blanks.
    pub fn spaced(cells: &str, kind: Kind) -> Vec<BraillePiece> {
        let joint = if kind == Kind::Math { Joint::Math { depth: 0, rank: Rank::Blank } } else { Joint::Word };
        cells.split_whitespace().map(|word| BraillePiece::new(word, kind, joint, true)).collect()
    }
}

/// Adds `more` to the end of `pieces`, with this joint between them.
pub fn append(pieces: &mut Vec<BraillePiece>, mut more: Vec<BraillePiece>, joint: Joint, has_blank: bool) {
    if let Some(first) = more.first_mut() {
        (first.joint, first.has_blank) = (joint, has_blank);
    }
    pieces.append(&mut more);
}
