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
    /// Without its rule, and in parentheses, it is a binomial coefficient.
    Fraction {
        above: Box<Math>,
        below: Box<Math>,
        ruled: bool,
    },
    Radical {
        radicand: Box<Math>,
        index: Option<Box<Math>>,
    },
    /// `mark` is one of `ˆ ˜ ¯ ˙ ¨ ˇ ˘ ´ ˚ → ← ⏞`, the grave accent, or `_ ⏟`, which go underneath.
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
        Math::Fraction { above: above.into(), below: below.into(), ruled: true }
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
            Math::Accent { base: inside, .. } | Math::Fenced { body: inside, .. } => vec![inside],
            Math::Table { rows, .. } => rows.iter().flatten().collect(),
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
            Math::Accent { base: inside, .. } | Math::Fenced { body: inside, .. } => vec![inside],
            Math::Table { rows, .. } => rows.iter_mut().flatten().collect(),
            _ => Vec::new(),
        }
    }

    /// Whether this node or any under it passes the test.
    pub fn any(&self, test: &impl Fn(&Math) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// The characters, with all structure left out.
    pub fn symbols(&self) -> String {
        let inside = || self.children().into_iter().map(Math::symbols).collect::<String>();
        match self {
            Math::Identifier(text, _) | Math::Number(text) | Math::Function(text) | Math::Text(text) => text.clone(),
            Math::Operator(character) => character.to_string(),
            Math::Space => " ".to_string(),
            Math::Fenced { open, close, .. } => open.iter().copied().chain(inside().chars()).chain(*close).collect(),
            _ => inside(),
        }
    }
}
