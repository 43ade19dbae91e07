//! An equation that has been read.

use mathlift_document::{Alignment, Doubt, Formula, Math, Reading};

use crate::item::Item;
use crate::row::row;

/// In per cent, for an equation that says only that it is in doubt.
const MARKED_CERTAINTY: u8 = 50;

pub struct Equation {
    /// None if it is empty.
    pub lines: Vec<Line>,
    /// Whether it starts with a space, and ends with one. Those are the sentence's.
    pub spaces: [bool; 2],
}

pub struct Line {
    pub formula: Formula,
    /// The equation's number; often empty.
    pub label: String,
}

impl Equation {
    /// A line with a gap is in doubt in any case.
    pub(crate) fn new(mut items: Vec<Item>, is_doubted: bool) -> Equation {
        let mut characters = items.iter().filter(|item| !matches!(item, Item::Boundary));
        let spaces = [characters.next(), characters.next_back()].map(|end| end.is_some_and(Item::is_blank));
        let lines = match &mut items[..] {
            [Item::Lines(lines)] => std::mem::take(lines),
            _ => vec![items],
        };
        let line = |mut items: Vec<Item>| {
            let label = take_label(&mut items);
            let math = trimmed(row(items).math());
            let is_doubted = is_doubted || math.any(&|part| *part == Math::Gap);
            let doubt = is_doubted.then(|| Doubt { certainty: MARKED_CERTAINTY, ..Doubt::default() }.into());
            Line { formula: Formula { math, reading: Reading { doubt, ..Reading::default() } }, label }
        };
        let is_shown = |line: &Line| !line.formula.math.items().is_empty() || !line.label.is_empty();
        Equation { lines: lines.into_iter().map(line).filter(is_shown).collect(), spaces }
    }

    /// One that is known to be there, and no more.
    pub fn unread() -> Equation {
        Equation::new(vec![Item::gap()], true)
    }

    /// All of it, as it stands in a line of text.
    pub fn into_formula(self) -> Option<Formula> {
        let doubt = self.lines.iter().find_map(|line| line.formula.reading.doubt.clone());
        let labelled = |Line { formula, label }| match label.is_empty() {
            true => formula.math,
            false => Math::Row([formula.math.items(), &[Math::Space, Math::Text(label)]].concat()),
        };
        let mut lines: Vec<Math> = self.lines.into_iter().map(labelled).collect();
        let math = match lines.len() {
            0 | 1 => lines.pop()?,
            _ => Math::Table { rows: lines.into_iter().map(|line| vec![line]).collect(), alignment: Alignment::Left },
        };
        Some(Formula { math, reading: Reading { doubt, ..Reading::default() } })
    }
}

/// Stands before the number of an equation, which runs to the end of its line.
pub(crate) const LABEL_MARK: char = '\u{1}';

fn take_label(items: &mut Vec<Item>) -> String {
    let Some(at) = items.iter().position(|item| item.character() == Some(LABEL_MARK)) else { return String::new() };
    let label = items.split_off(at + 1);
    items.pop();
    row(label).math().symbols()
}

fn trimmed(math: Math) -> Math {
    let is_shown = |item: &Math| *item != Math::Space;
    match math {
        Math::Row(mut items) => {
            items.truncate(items.iter().rposition(is_shown).map_or(0, |last| last + 1));
            items.drain(..items.iter().position(is_shown).unwrap_or(0));
            Math::row(items)
        }
        Math::Space => Math::Row(Vec::new()),
        other => other,
    }
}
