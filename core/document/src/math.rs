use crate::Face;

/// A formula as a tree of what is printed.
#[derive(Clone, Debug, PartialEq)]
pub enum Math {
    /// A letter or a symbol that stands for something, such as ∞, in plain characters.
    /// [`Face::Italic`] is a variable's usual face, for Greek as for Latin.
    Identifier(String, Face),
    /// Whole, with its decimal point.
    Number(String),
    /// An operator, relation, punctuation mark, prime, or a fence without a partner.
    Operator(char),
    /// An upright name such as "log".
    Function(String),
    /// Words inside a formula, with the blanks around them.
    Text(String),
    /// A blank of an em or so, which parts one expression from the next.
    Space,
    Row(Vec<Math>),
    /// Scripts on the right.
    Scripts {
        base: Box<Math>,
        below: Option<Box<Math>>,
        above: Option<Box<Math>>,
    },
    /// Scripts on the left.
    Prescripts {
        base: Box<Math>,
        below: Option<Box<Math>>,
        above: Option<Box<Math>>,
    },
    /// Things set straight under and over.
    Limits {
        base: Box<Math>,
        below: Option<Box<Math>>,
        above: Option<Box<Math>>,
    },
    /// Without its line, and in parentheses, it is a binomial coefficient.
    Fraction {
        above: Box<Math>,
        below: Box<Math>,
        line: Option<FractionLine>,
    },
    Radical {
        radicand: Box<Math>,
        index: Option<Box<Math>>,
    },
    /// `mark` is one of `ˆ ˜ ¯ ˙ ¨ ˇ ˘ ´ ˚ ← ↔ ⏞`, `→` of a vector or ray, `⌢` of an arc, the grave accent,
    /// or `_ ⏟`, which go underneath.
    Accent {
        base: Box<Math>,
        mark: char,
    },
    /// A definition by cases has no closing fence.
    Fenced {
        open: Option<char>,
        body: Box<Math>,
        close: Option<char>,
    },
    /// Rows of cells. An empty cell is an empty row.
    Table {
        rows: Vec<Vec<Math>>,
        alignment: Alignment,
    },
    /// Ink that could not be read.
    Gap,
    /// A place for one answer.
    Blank(BlankShape),
    /// Where print cancels and writes a new value in, that value is a limit or script of this.
    Enclosed {
        body: Box<Math>,
        by: Enclosure,
    },
    Spatial(Spatial),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FractionLine {
    Level,
    /// As in ½, with the numerator raised or the denominator lowered.
    Slanted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankShape {
    /// Ruled, dotted, or simply left empty.
    Line,
    Box,
}

impl BlankShape {
    /// As characters.
    pub fn print(self) -> &'static str {
        match self {
            BlankShape::Line => "____",
            BlankShape::Box => "□",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enclosure {
    Box,
    Circle,
    /// Cancelled, by a stroke in any direction.
    Strike,
    /// The bracket round a dividend, where no working is shown.
    LongDivision,
}

/// Work whose columns and rules carry meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct Spatial {
    pub kind: SpatialKind,
    pub rows: Vec<SpatialRow>,
    /// The columns, counted from 0, that have an upright rule before them. In a long division that is the bracket.
    pub bars: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpatialKind {
    /// A sum, difference or product in columns, with a cell for each digit, point and sign.
    Arithmetic,
    /// With cells as in arithmetic. The divisor is all that stands before the bar, and the quotient is above that row.
    LongDivision,
    /// Equations, with a cell for each term and sign. A brace is a [`Math::Fenced`] round them.
    System,
    /// An augmented matrix, or any other array with rules.
    Matrix,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpatialRow {
    /// From the first column on. An empty cell is an empty row.
    pub cells: Vec<Math>,
    /// It holds the small digits that are carried or borrowed.
    pub is_carries: bool,
    pub has_rule_below: bool,
}

impl Spatial {
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// In a long division, the row of the divisor and dividend, and the column where the dividend starts.
    pub fn bracket(&self) -> Option<(usize, usize)> {
        let column = *self.bars.first().filter(|_| self.kind == SpatialKind::LongDivision)?;
        let has_divisor = |row: &SpatialRow| row.cells.iter().take(column).any(|cell| !cell.items().is_empty());
        Some((self.rows.iter().position(has_divisor)?, column))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Centre,
    Left,
}

impl Math {
    /// A row, unless there is just one item.
    pub fn row(mut items: Vec<Math>) -> Math {
        if items.len() == 1 { items.remove(0) } else { Math::Row(items) }
    }

    pub fn variable(letter: char) -> Math {
        Math::Identifier(letter.to_string(), Face::Italic)
    }

    pub fn scripts(base: Math, below: Option<Math>, above: Option<Math>) -> Math {
        Math::Scripts { base: base.into(), below: below.map(Box::new), above: above.map(Box::new) }
    }

    pub fn limits(base: Math, below: Option<Math>, above: Option<Math>) -> Math {
        Math::Limits { base: base.into(), below: below.map(Box::new), above: above.map(Box::new) }
    }

    pub fn fraction(above: Math, below: Math) -> Math {
        Math::Fraction { above: above.into(), below: below.into(), line: Some(FractionLine::Level) }
    }

    pub fn fenced(open: char, body: Math, close: char) -> Math {
        Math::Fenced { open: Some(open), body: body.into(), close: Some(close) }
    }

    /// The items of a row, or else this one node.
    pub fn items(&self) -> &[Math] {
        match self {
            Math::Row(items) => items,
            other => std::slice::from_ref(other),
        }
    }

    /// The parts of this node, in reading order.
    pub fn children(&self) -> Vec<&Math> {
        match self {
            Math::Row(items) => items.iter().collect(),
            Math::Scripts { base, below, above } | Math::Limits { base, below, above } => {
                [Some(&**base), below.as_deref(), above.as_deref()].into_iter().flatten().collect()
            }
            Math::Prescripts { base, below, above } => {
                [below.as_deref(), above.as_deref(), Some(base)].into_iter().flatten().collect()
            }
            Math::Fraction { above, below, .. } => vec![above, below],
            Math::Radical { radicand, index } => index.as_deref().into_iter().chain([&**radicand]).collect(),
            Math::Accent { base: body, .. } | Math::Fenced { body, .. } | Math::Enclosed { body, .. } => vec![body],
            Math::Table { rows, .. } => rows.iter().flatten().collect(),
            Math::Spatial(work) => work.rows.iter().flat_map(|row| &row.cells).collect(),
            _ => Vec::new(),
        }
    }

    /// As [`Math::children`].
    pub fn children_mut(&mut self) -> Vec<&mut Math> {
        match self {
            Math::Row(items) => items.iter_mut().collect(),
            Math::Scripts { base, below, above } | Math::Limits { base, below, above } => {
                [Some(&mut **base), below.as_deref_mut(), above.as_deref_mut()].into_iter().flatten().collect()
            }
            Math::Prescripts { base, below, above } => {
                [below.as_deref_mut(), above.as_deref_mut(), Some(base)].into_iter().flatten().collect()
            }
            Math::Fraction { above, below, .. } => vec![above, below],
            Math::Radical { radicand, index } => index.as_deref_mut().into_iter().chain([&mut **radicand]).collect(),
            Math::Accent { base: body, .. } | Math::Fenced { body, .. } | Math::Enclosed { body, .. } => vec![body],
            Math::Table { rows, .. } => rows.iter_mut().flatten().collect(),
            Math::Spatial(work) => work.rows.iter_mut().flat_map(|row| &mut row.cells).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether this node or any under it passes the test.
    pub fn any(&self, test: &impl Fn(&Math) -> bool) -> bool {
        test(self)
            || match self {
                Math::Row(items) => items.iter().any(|item| item.any(test)),
                _ => self.children().into_iter().any(|child| child.any(test)),
            }
    }

    /// Calls `change` for this node, and then for each under what it has become.
    pub fn change(&mut self, change: &mut impl FnMut(&mut Math)) {
        change(self);
        self.children_mut().into_iter().for_each(|child| child.change(change));
    }

    /// The characters, with all structure left out.
    pub fn symbols(&self) -> String {
        let inside = || self.children().into_iter().map(Math::symbols).collect::<String>();
        match self {
            Math::Identifier(text, _) | Math::Number(text) | Math::Function(text) | Math::Text(text) => text.clone(),
            Math::Operator(character) => character.to_string(),
            Math::Space => " ".to_string(),
            Math::Blank(shape) => shape.print().to_string(),
            Math::Fenced { open, close, .. } => open.iter().copied().chain(inside().chars()).chain(*close).collect(),
            _ => inside(),
        }
    }
}
