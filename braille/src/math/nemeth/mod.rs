//! The Nemeth Code. This file writes rows, with the blanks that `spacing` gives them; `structure` and `arrays` write
//! what is built of rows, `symbols` what they are made of, and `pen` the indicators that depend on what came before.

mod arrays;
mod pen;
mod spacing;
mod structure;
mod symbols;

use mathlift_document::{Enclosure, FractionLine, Math};

use self::pen::{Class, Pen};
use self::spacing::{Place, is_sign};
use super::parts::{self, Item, ItemRole};
use super::signs::Signs;
use crate::piece::{BraillePiece, Joint, Rank};

pub fn translate(math: &Math, is_linear: bool, signs: &mut Signs) -> Vec<BraillePiece> {
    write(math, Place::Alone, is_linear, signs)
}

fn write(math: &Math, place: Place, is_linear: bool, signs: &mut Signs) -> Vec<BraillePiece> {
    let mut nemeth = Nemeth::new(signs, is_linear);
    nemeth.row(math, place);
    nemeth.pen.finish()
}

/// A value that print writes over or under a cancelled one.
struct Replacement {
    /// How many cells lie before the indicator that ends the cancelled one.
    end: usize,
    is_below: bool,
    cells: String,
}

struct Nemeth<'a, 'b> {
    signs: &'a mut Signs<'b>,
    pen: Pen,
    /// How many radicals are open.
    radicals: usize,
    /// Whether a matrix here would have to be written along the line.
    is_linear: bool,
    /// In a line of a spatial fraction, the values that go over and under it.
    replacements: Option<Vec<Replacement>>,
}

impl<'a, 'b> Nemeth<'a, 'b> {
    fn new(signs: &'a mut Signs<'b>, is_linear: bool) -> Nemeth<'a, 'b> {
        Nemeth { signs, pen: Pen::default(), radicals: 0, is_linear, replacements: None }
    }

    fn row(&mut self, row: &Math, place: Place) {
        let mut items = parts::items(row, matches!(place, Place::Enclosed(_)), self.signs.meaning);
        spacing::settle(&mut items, place);
        spacing::join_dotted_digits(&mut items);
        let is_list = spacing::is_enclosed_list(&items, place);
        let blanks: Vec<_> = (0..items.len()).map(|at| spacing::blank(&items, at, self.pen.is_on_baseline())).collect();
        for (at, item) in items.iter().enumerate() {
            let before = at.checked_sub(1).map(|at| &items[at]);
            if let Some(before) = before {
                blanks[at].into_iter().for_each(|blank| self.pen.space(blank));
                self.pen.offer(parts::joint(before, item, self.pen.depth));
                self.pen.starts_list_item = is_list && before.part == ItemRole::Comma;
                if self.pen.starts_list_item {
                    self.pen.offer_rank(Rank::Expression);
                }
                self.pen.starts_list_item |= !self.pen.is_on_baseline() && spacing::are_digit_groups(before, item);
                if spacing::goes_on_with_numeral(before, item) {
                    self.pen.go_on_with_numeral();
                }
            }
            if item.is_negated {
                self.pen.put("/", Class::Other);
            }
            if !is_list && self.pen.is_on_baseline() && spacing::is_lone_letter(&items, &blanks, at, place) {
                self.pen.put(";", Class::Other);
            }
            self.item(item, before, items.get(at + 1), blanks[at].is_some());
        }
    }

    fn item(&mut self, item: &Item, before: Option<&Item>, next: Option<&Item>, has_blank: bool) {
        let is_whole = |part: &Math| match part.items() {
            [Math::Number(digits)] => !digits.contains('.'),
            [Math::Operator(sign)] => ['?', '□', '△', '○', parts::LONG_DASH].contains(sign),
            _ => false,
        };
        let follows_number = before.is_some_and(|before| parts::number(&before.math).is_some());
        match &*item.math {
            // A point that only marked digits follow still begins a numeral.
            Math::Operator('.')
                if !follows_number && next.is_some_and(|next| spacing::goes_on_with_numeral(item, next)) =>
            {
                self.pen.put(".", Class::Numeral)
            }
            Math::Operator(sign) => {
                self.operator(*sign, item.part, before.is_some_and(|before| before.part.is_value()), next.is_none())
            }
            Math::Fraction { above, below, line: Some(line) }
                if follows_number
                    && !has_blank
                    && before.is_some_and(|before| is_whole(&before.math))
                    && is_whole(above)
                    && is_whole(below) =>
            {
                self.pen.withdraw(Joint::Weak);
                self.fraction(above, below, ["_?", line_cells(*line), "_#"].map(String::from));
            }
            math if item.part == ItemRole::Unit && !before.is_some_and(|before| spacing::is_scale(before, item)) => {
                self.unit(math)
            }
            math => self.node(math),
        }
        if item.is_element && self.pen.last == Class::Word {
            self.pen.last = Class::Letter;
        }
        // The bar of ∃! opens nothing.
        if is_sign(item, "|") && before.is_some_and(|before| before.math.symbols() == "∃") {
            self.pen.last = Class::Other;
        }
    }

    /// One letter takes its indicator wherever it stands, and is punctuated as a word is (§10.3, §10.4).
    fn unit(&mut self, unit: &Math) {
        if let Math::Enclosed { body, by: Enclosure::Strike } = unit {
            self.pen.put("[", Class::Other);
            self.unit(body);
            return self.pen.put("]", Class::Other);
        }
        if spacing::is_letter(parts::nucleus(unit).symbols().trim_end_matches('.')) {
            self.pen.put(";", Class::Other);
        }
        match unit {
            Math::Identifier(name, _) => self.name(name, Class::Word),
            _ => self.node(unit),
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

/// 1 for a simple fraction, 2 for a complex one, and so on. Fractions in scripts do not count (§13.1, §13.5).
fn complexity(math: &Math) -> usize {
    let deepest = |parts: Vec<&Math>| parts.into_iter().map(complexity).max().unwrap_or(0);
    match math {
        Math::Fraction { line: Some(_), .. } => 1 + deepest(math.children()),
        Math::Operator('/') => 1,
        Math::Scripts { base, .. } | Math::Prescripts { base, .. } => complexity(base),
        _ => deepest(math.children()),
    }
}

/// §13.2
fn line_cells(line: FractionLine) -> &'static str {
    match line {
        FractionLine::Level => "/",
        FractionLine::Slanted => "_/",
    }
}
