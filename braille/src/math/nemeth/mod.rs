//! The Nemeth Code. This file lays out rows; `structure` writes what is built of rows, `symbols` what they are made
//! of, and `pen` the indicators that depend on what came before.

mod pen;
mod structure;
mod symbols;

use mathlift_document::{Face, Math};

use self::pen::{Blank, Class, Pen};
use super::parts::{self, Item, ItemRole};
use super::signs::Signs;
use crate::piece::{BraillePiece, Joint};

pub fn translate(math: &Math, is_linear: bool, signs: &mut Signs) -> Vec<BraillePiece> {
    write(math, Place::Alone, is_linear, signs)
}

fn write(math: &Math, place: Place, is_linear: bool, signs: &mut Signs) -> Vec<BraillePiece> {
    let mut nemeth = Nemeth { signs, pen: Pen::default(), radicals: 0, is_linear };
    nemeth.row(math, place);
    nemeth.pen.pieces
}

struct Nemeth<'a, 'b> {
    signs: &'a mut Signs<'b>,
    pen: Pen,
    /// How many radicals are open.
    radicals: usize,
    /// Whether a matrix here would have to be written along the line.
    is_linear: bool,
}

/// Where a row stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Between blanks.
    Alone,
    /// Between these fences.
    Enclosed(char),
    Inside,
}

impl Nemeth<'_, '_> {
    fn row(&mut self, row: &Math, place: Place) {
        let mut items = parts::items(row, matches!(place, Place::Enclosed(_)));
        settle_colons_and_points(&mut items, place);
        let is_list = matches!(place, Place::Enclosed(_)) && is_enclosed_list(&items);
        let blanks: Vec<Option<Blank>> = (0..items.len()).map(|at| self.blank(&items, at)).collect();
        for (at, item) in items.iter().enumerate() {
            let before = at.checked_sub(1).map(|at| &items[at]);
            if let Some(before) = before {
                blanks[at].into_iter().for_each(|blank| self.pen.space(blank));
                self.pen.offer(parts::joint(before, item, self.pen.depth));
                self.pen.starts_list_item = is_list && before.part == ItemRole::Comma;
            }
            if item.is_negated {
                self.pen.put("/", Class::Other);
            }
            if !is_list && self.pen.is_on_baseline() && is_lone_letter(&items, &blanks, at, place) {
                self.pen.put(";", Class::Other);
            }
            match (&*item.math, before) {
                (Math::Operator(sign), _) => self.operator(
                    *sign,
                    item.part,
                    before.is_some_and(|before| before.part.is_value()),
                    at + 1 == items.len(),
                ),
                (Math::Fraction { above, below, ruled: true }, Some(before))
                    if blanks[at].is_none()
                        && [&*before.math, above, below].iter().all(|part| parts::number(part).is_some()) =>
                {
                    self.fraction(above, below, ["_?", "/", "_#"].map(String::from));
                }
                (math, _) => self.node(math),
            }
        }
    }

    /// The blank before an item.
    fn blank(&self, items: &[Item], at: usize) -> Option<Blank> {
        let (before, item) = (&items[at.checked_sub(1)?], &items[at]);
        let is_sign = |item: &Item, signs: &str| matches!(*item.math, Math::Operator(sign) if signs.contains(sign));
        let is_time = is_sign(before, ":")
            && at > 1
            && [&items[at - 2], item].iter().all(|item| parts::number(&item.math).is_some());
        let follows_unit = at > 1
            && matches!(*before.math, Math::Identifier(..) | Math::Text(_))
            && !is_sign(item, "/")
            && (parts::is_unit(&items[at - 2], before) || is_scale(&items[at - 2], before));
        match (before.part, item.part) {
            (ItemRole::Open, _)
            | (_, ItemRole::Close | ItemRole::Comma | ItemRole::Punctuation)
            | (ItemRole::Comparison, ItemRole::Comparison) => None,
            (_, ItemRole::Words) if item.math.symbols().starts_with(['’', '\'', '”', '.', ',', ';']) => None,
            (_, ItemRole::Comparison) => Some(Blank::Resets),
            (ItemRole::Comparison, _) => Some(Blank::Returns),
            (ItemRole::Comma, _) if self.pen.is_on_baseline() => Some(Blank::Resets),
            (ItemRole::Punctuation, _) if !is_time || item.is_spaced => Some(Blank::Resets),
            (ItemRole::Function, _) => Some(Blank::Returns),
            (ItemRole::Shape, ItemRole::Operand | ItemRole::Words) => Some(Blank::Returns),
            (_, ItemRole::Omission) if !is_sign(before, "$£€¥.") => Some(Blank::Keeps),
            (ItemRole::Omission, _) if !is_sign(item, "%¢°") => Some(Blank::Returns),
            (ItemRole::Comma | ItemRole::Operation, _) if item.part != ItemRole::Words => None,
            _ if follows_unit => Some(Blank::Resets),
            _ if item.is_spaced || parts::is_unit(before, item) || is_scale(before, item) => Some(Blank::Resets),
            _ => None,
        }
    }

    /// Writes a row that is part of something larger. Dividing it would divide that too.
    fn inner(&mut self, row: &Math, place: Place) {
        let was_linear = self.is_linear;
        self.is_linear |= !matches!(place, Place::Enclosed(_));
        self.pen.depth = self.pen.depth.saturating_add(1);
        self.row(row, place);
        self.pen.depth -= 1;
        self.pen.withdraw(Joint::Tight);
        self.is_linear = was_linear;
    }
}

/// Whether an item names a scale of temperature.
fn is_scale(before: &Item, item: &Item) -> bool {
    *before.math == Math::Operator('°')
        && matches!(&*item.math, Math::Identifier(name, Face::Roman) if name == "C" || name == "F")
}

/// A colon may be a ratio, and a full stop a decimal point.
fn settle_colons_and_points(items: &mut [Item], place: Place) {
    let is_ratio = place == Place::Enclosed('[') || items.iter().any(|item| *item.math == Math::Operator('∷'));
    for at in 0..items.len() {
        let is_free = at == 0 || !items[at - 1].part.is_value() || parts::number(&items[at - 1].math).is_some();
        let touches_value = items.get(at + 1).is_some_and(|next| next.part.is_value() && !next.is_spaced);
        match *items[at].math {
            Math::Operator(':') if is_ratio => {
                (*items[at].math.to_mut(), items[at].part) = (Math::Operator('∶'), ItemRole::Comparison)
            }
            Math::Operator('.') if is_free && touches_value => items[at].part = ItemRole::Operand,
            _ => {}
        }
    }
}

/// Such a list needs neither numeric nor English-letter indicators on its items.
fn is_enclosed_list(items: &[Item]) -> bool {
    let is_foreign = |item: &Item| matches!(item.part, ItemRole::Comparison | ItemRole::Punctuation | ItemRole::Words);
    items.iter().any(|item| item.part == ItemRole::Comma) && !items.iter().any(is_foreign)
}

/// Whether an item is a letter that could be taken for a word, and so needs the English-letter indicator.
fn is_lone_letter(items: &[Item], blanks: &[Option<Blank>], at: usize, place: Place) -> bool {
    let is_letter = |name: &str| name.len() == 1 && name.starts_with(|letter: char| letter.is_ascii_alphabetic());
    let before = at.checked_sub(1).map(|at| &items[at]);
    if before.is_some_and(|before| parts::is_unit(before, &items[at]) || is_scale(before, &items[at])) {
        return is_letter(&parts::nucleus(&items[at].math).symbols());
    }
    let starts = match before {
        None => place == Place::Alone,
        Some(before) if matches!(*before.math, Math::Operator('“')) => true,
        Some(before) => {
            blanks[at].is_some() && !matches!(before.part, ItemRole::Comparison | ItemRole::Function | ItemRole::Shape)
        }
    };
    let ends = match items.get(at + 1) {
        None => place == Place::Alone,
        Some(next) if next.part == ItemRole::Comparison || *next.math == Math::Operator(':') => false,
        Some(next) => blanks[at + 1].is_some() || matches!(next.part, ItemRole::Comma | ItemRole::Punctuation),
    };
    starts && ends && matches!(&*items[at].math, Math::Identifier(name, Face::Italic | Face::Roman) if is_letter(name))
}
