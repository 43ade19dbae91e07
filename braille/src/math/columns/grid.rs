//! Spatial work as rows of slots, with like parts under one another (§25.3.2, §25.3.7, §25.3.10).

use mathlift_document::{Enclosure, Math, Spatial, SpatialKind};

use crate::cells;
use crate::math::parts::{self, ItemRole, LONG_DASH};
use crate::piece::{BraillePiece, Ending, joined};

const SIGNS: &str = "+−-×÷⋅";
const CURRENCIES: &str = "$£€¥";
/// Each stands for one digit that is left out (§11.1.5).
const OMISSIONS: [char; 5] = ['?', '□', '∗', '_', LONG_DASH];

/// The code that the work is written in.
pub struct Code<'a> {
    pub is_nemeth: bool,
    /// Writes a formula as if it began a line, and in UEB as if grade 1 were in force.
    pub write: &'a mut dyn FnMut(&Math) -> Vec<BraillePiece>,
}

impl Code<'_> {
    pub fn cells(&mut self, items: &[Math]) -> String {
        let mut pieces = (self.write)(&Math::Row(items.to_vec()));
        if self.is_nemeth {
            BraillePiece::drop_numeric_indicator(&mut pieces);
        }
        joined(&pieces)
    }

    fn digit(&self, print: char) -> char {
        match print {
            _ if self.is_nemeth || print == ' ' => print,
            '.' => '4',
            ',' => '1',
            _ => cells::upper_digit(print),
        }
    }

    /// What stands in the columns for a numeral, an omission, or anything else.
    fn figures(&mut self, math: &Math) -> String {
        match (parts::number(math), math.items()) {
            (Some(digits), _) => digits.chars().map(|digit| self.digit(digit)).collect(),
            (_, [Math::Operator(sign)]) if OMISSIONS.contains(sign) => if self.is_nemeth { "=" } else { "+" }.into(),
            (_, [Math::Operator(mark @ ('.' | ','))]) => self.digit(*mark).to_string(),
            (_, [Math::Operator(':')]) if self.is_nemeth => "_3#".to_string(),
            (_, items) => self.cells(items),
        }
    }
}

/// A digit, a term or a fraction. Each of its fields lines up with the same field of the slots over and under it.
#[derive(Clone, Default)]
struct Slot {
    open: String,
    sign: String,
    number: String,
    rest: String,
    close: String,
    /// The small digits that print sets over and under it.
    carries: [String; 2],
    ends_in_script: bool,
}

impl Slot {
    fn of(number: String) -> Slot {
        Slot { number, ..Slot::default() }
    }

    fn fields(&self) -> [&str; 5] {
        [&self.open, &self.sign, &self.number, &self.rest, &self.close]
    }

    fn is_fraction(&self) -> bool {
        self.close.ends_with('#')
    }
}

#[derive(Clone, Default)]
pub struct Row {
    /// These two stand apart, left of the columns.
    pub sign: Option<char>,
    pub currency: Option<char>,
    /// All that is in the columns.
    pub cells: String,
    pub is_carries: bool,
    pub has_rule_below: bool,
    pub has_strike: bool,
    slots: Vec<Slot>,
    remainder: String,
}

pub struct Grid {
    pub rows: Vec<Row>,
    /// The row of the dividend, and the divisor.
    pub division: Option<(usize, Vec<Math>)>,
    /// Whether it lines up terms, and not digits.
    pub has_terms: bool,
}

impl Grid {
    /// `is_braced` says that a grouping sign touches the start of each row.
    pub fn of(work: &Spatial, is_braced: bool, code: &mut Code) -> Grid {
        let shown =
            |cell: &Math| Vec::from_iter(parts::flat(cell).into_iter().filter(|item| **item != Math::Space).cloned());
        let mut cells: Vec<Vec<Vec<Math>>> =
            work.rows.iter().map(|row| row.cells.iter().map(shown).collect()).collect();
        let division = take_divisor(work, &mut cells);
        let mut rows = vec![Row::default(); cells.len()];
        for (row, cells) in rows.iter_mut().zip(&mut cells).take(division.as_ref().map_or(0, |(dividend, _)| *dividend))
        {
            row.remainder = code.cells(&take_remainder(cells));
        }
        let is_system = work.kind == SpatialKind::System && !work.rows.iter().any(|row| row.has_rule_below);
        let has_terms = is_system || cells.iter().flatten().flatten().any(|item| !is_figure(item, code.is_nemeth));
        let mut slots = Vec::new();
        for ((row, cells), printed) in rows.iter_mut().zip(&mut cells).zip(&work.rows) {
            (row.is_carries, row.has_rule_below) = (printed.is_carries, printed.has_rule_below);
            row.sign = take_leading(cells, if has_terms { "×" } else { SIGNS });
            row.currency = take_leading(cells, if has_terms { "" } else { CURRENCIES });
            let mut wants_indicator = is_system.then_some(!is_braced);
            let of_cell = |cell: &Vec<Math>| match has_terms {
                true => terms(cell, &mut wants_indicator, code),
                false => digits(cell, code),
            };
            let mut own: Vec<Vec<Slot>> = cells.iter().map(of_cell).collect();
            // Without a blank, the 80 of "3 m 80 cm" would be a subscript.
            for (pair, next) in cells.windows(2).zip(own.iter_mut().skip(1)) {
                if let (
                    [.., Math::Text(_) | Math::Function(_) | Math::Identifier(..)],
                    [Math::Number(_), ..],
                    [first, ..],
                ) = (&pair[0][..], &pair[1][..], &mut next[..])
                {
                    first.sign = " ".to_string();
                }
            }
            slots.push(own);
        }
        for column in 0..work.width() {
            let in_column = slots.iter_mut().map(|row| row.get_mut(column).map(std::mem::take).unwrap_or_default());
            rows.iter_mut().zip(aligned(in_column.collect())).for_each(|(row, slots)| row.slots.extend(slots));
        }
        let mut grid = Grid { rows, division, has_terms };
        grid.lift_carries();
        if !has_terms {
            grid.part_partial_products(code);
        }
        grid.set();
        grid
    }

    /// Digits that print sets over or under others get a row of their own.
    fn lift_carries(&mut self) {
        let dividend = self.division.as_ref().map(|(dividend, _)| *dividend);
        for (at, mut row) in std::mem::take(&mut self.rows).into_iter().enumerate() {
            let [above, below] = [0, 1].map(|side| {
                let slots: Vec<Slot> = row.slots.iter().map(|slot| Slot::of(slot.carries[side].clone())).collect();
                let has_any = slots.iter().any(|slot| !slot.number.is_empty());
                has_any.then(|| Row { slots, is_carries: true, ..Row::default() })
            });
            // Over a dividend is the rule, so what is carried along it goes under it (§25.5.9).
            let (above, mut below) =
                if dividend == Some(at) && below.is_none() { (None, above) } else { (above, below) };
            if let Some(below) = &mut below {
                below.has_rule_below = std::mem::take(&mut row.has_rule_below);
            }
            row.has_strike = row.slots.iter().any(|slot| !slot.close.is_empty() && !slot.is_fraction());
            self.rows.extend(above);
            if let Some((dividend, _)) = self.division.as_mut().filter(|_| dividend == Some(at)) {
                *dividend = self.rows.len();
            }
            self.rows.push(row);
            self.rows.extend(below);
        }
    }

    /// Partial products leave an empty column over each comma and point of the answer (§25.4.7).
    fn part_partial_products(&mut self, code: &Code) {
        let rules: Vec<usize> = (0..self.rows.len()).filter(|&at| self.rows[at].has_rule_below).collect();
        let ([first, last], true) = (&rules[..], self.rows.iter().any(|row| row.sign == Some('×'))) else { return };
        let Some(answer) = self.rows.get(last + 1) else { return };
        let marks = ['.', ','].map(|mark| code.digit(mark).to_string());
        let is_mark: Vec<bool> = answer.slots.iter().map(|slot| marks.contains(&slot.number)).collect();
        for row in &mut self.rows[first + 1..=*last] {
            let is_in_the_way =
                row.slots.iter().zip(&is_mark).any(|(slot, is_mark)| *is_mark && !slot.number.is_empty());
            let room = row.slots.iter().take_while(|slot| slot.number.is_empty()).count();
            let has_marks = row.slots.iter().any(|slot| marks.contains(&slot.number));
            if !is_in_the_way || has_marks {
                continue;
            }
            let mut rest = row.slots.clone();
            let next = |is_mark: &bool| if *is_mark { Slot::default() } else { rest.pop().unwrap_or_default() };
            let mut parted: Vec<Slot> = is_mark.iter().rev().map(next).collect();
            parted.reverse();
            if rest.len() <= room {
                row.slots = parted;
            }
        }
    }

    fn set(&mut self) {
        let mut widths: Vec<[usize; 5]> = vec![[0; 5]; self.rows.first().map_or(0, |row| row.slots.len())];
        for row in &mut self.rows {
            return_to_baseline(&mut row.slots);
            for (widths, slot) in widths.iter_mut().zip(&row.slots) {
                *widths = std::array::from_fn(|field| widths[field].max(slot.fields()[field].len()));
            }
        }
        for row in &mut self.rows {
            for (&[open, sign, number, rest, close], slot) in widths.iter().zip(&row.slots) {
                row.cells += &format!("{:>open$}{:sign$}{:>number$}", slot.open, slot.sign, slot.number);
                row.cells += &format!("{:rest$}{:>close$}", slot.rest, slot.close);
            }
            row.cells = format!("{} {}", row.cells.trim_end(), row.remainder).trim_end().to_string();
        }
    }
}

/// The baseline indicator comes as early as it can, unless a blank does its work (§14.9.4).
fn return_to_baseline(slots: &mut [Slot]) {
    let mut is_touched = false;
    for slot in slots.iter_mut().rev() {
        if slot.ends_in_script && is_touched {
            slot.rest.push('"');
        }
        is_touched = slot
            .fields()
            .into_iter()
            .find(|field| !field.is_empty())
            .map_or(is_touched, |first| !first.starts_with(' '));
    }
}

fn take_divisor(work: &Spatial, cells: &mut [Vec<Vec<Math>>]) -> Option<(usize, Vec<Math>)> {
    let (row, column) = work.bracket()?;
    let divisor = Math::Row(cells[row].iter_mut().take(column).flat_map(std::mem::take).collect());
    let is_digit = |item: &Math| matches!(item, Math::Number(_) | Math::Operator('.' | ','));
    let is_numeral = divisor.items().len() > 1 && divisor.items().iter().all(is_digit);
    Some((row, if is_numeral { vec![Math::Number(divisor.symbols())] } else { divisor.items().to_vec() }))
}

/// The "R 4" that ends a quotient.
fn take_remainder(cells: &mut [Vec<Math>]) -> Vec<Math> {
    let items = cells.concat();
    let digits = items.iter().rev().take_while(|item| matches!(item, Math::Number(_))).count();
    let is_name =
        |item: &Math| ["r", "rem"].contains(&item.symbols().trim().trim_end_matches('.').to_lowercase().as_str());
    let Some(start) = (items.len() - digits).checked_sub(1).filter(|&at| at > 0 && digits > 0 && is_name(&items[at]))
    else {
        return Vec::new();
    };
    let mut kept = start;
    for cell in cells {
        cell.truncate(kept);
        kept -= cell.len();
    }
    let number = items[start + 1..].iter().map(Math::symbols).collect();
    vec![Math::Text(items[start].symbols().trim().to_string()), Math::Number(number)]
}

fn take_leading(cells: &mut [Vec<Math>], signs: &str) -> Option<char> {
    let cell = cells.iter_mut().find(|cell| !cell.is_empty())?;
    let sign = cell[0].symbols().parse().ok().filter(|sign: &char| signs.contains(*sign))?;
    cell.remove(0);
    Some(sign)
}

/// What an item is, without the small digits over and under it.
fn carried(item: &Math) -> Option<(&Math, [Option<&Math>; 2])> {
    match item {
        Math::Limits { base, below, above } | Math::Prescripts { base, below, above } => {
            Some((base, [above.as_deref(), below.as_deref()]))
        }
        _ => parts::replaced(item),
    }
}

fn is_figure(item: &Math, is_nemeth: bool) -> bool {
    match item {
        Math::Number(digits) => digits.chars().all(|digit| digit.is_ascii_digit() || "., ".contains(digit)),
        Math::Operator(sign) => {
            OMISSIONS.contains(sign) || SIGNS.contains(*sign) || CURRENCIES.contains(*sign) || ".,:¢%".contains(*sign)
        }
        Math::Row(items) => items.iter().all(|item| is_figure(item, is_nemeth)),
        Math::Enclosed { body, by: Enclosure::Strike } => is_figure(body, is_nemeth),
        Math::Fraction { above, below, line: Some(_) } => is_nemeth && is_figure(above, true) && is_figure(below, true),
        _ => carried(item).is_some_and(|(base, _)| is_figure(base, is_nemeth)),
    }
}

/// A slot for each digit, point and fraction.
fn digits(items: &[Math], code: &mut Code) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::new();
    for item in items {
        match (item, carried(item)) {
            (_, Some((base, carries))) => {
                slots.extend(digits(base.items(), code));
                let carries = carries.map(|carry| carry.map(|carry| code.figures(carry)).unwrap_or_default());
                slots.last_mut().unwrap_or(&mut Slot::default()).carries = carries;
            }
            (Math::Number(print), _) => slots.extend(print.chars().map(|digit| Slot::of(code.digit(digit).into()))),
            (Math::Row(items), _) => slots.extend(digits(items, code)),
            (Math::Enclosed { body, .. }, _) => {
                let [open, close] = if code.is_nemeth { ["[", "]"] } else { ["", "@:"] }.map(String::from);
                slots.push(Slot { open, close, ..Slot::of(code.figures(body)) });
            }
            (Math::Fraction { above, below, .. }, _) => {
                let [open, close] = if slots.is_empty() { ["?", "#"] } else { ["_?", "_#"] }.map(String::from);
                slots.push(Slot {
                    open,
                    close,
                    rest: format!("/{}", code.figures(below)),
                    ..Slot::of(code.figures(above))
                });
            }
            _ => slots.push(Slot::of(code.figures(item))),
        }
    }
    slots
}

/// A slot for each term, with its sign. In a system, `wants_indicator` says whether a numeral here starts a side.
fn terms(items: &[Math], wants_indicator: &mut Option<bool>, code: &mut Code) -> Vec<Slot> {
    let is_sign = |item: &Math| matches!(ItemRole::of(item), ItemRole::Comparison | ItemRole::Operation);
    let is_name = |item: &Math| {
        matches!(item, Math::Text(_) | Math::Function(_))
            || item.symbols().chars().filter(char::is_ascii_alphabetic).count() > 1
    };
    let goes_on = |left: &Math, right: &Math| match ItemRole::of(right) {
        ItemRole::Operation => ItemRole::of(left) == ItemRole::Comparison,
        ItemRole::Comparison => false,
        _ => !(is_name(left) && matches!(right, Math::Number(_))),
    };
    let mut slots: Vec<Slot> = Vec::new();
    for term in items.chunk_by(goes_on) {
        // The minus that starts a side goes with its numeral.
        let has_sign =
            is_sign(&term[0]) && !(*wants_indicator == Some(true) && term.len() > 1 && term[0] == Math::Operator('−'));
        let (sign, term) = term.split_at(usize::from(has_sign));
        let sign = match sign.first().map(ItemRole::of) {
            Some(ItemRole::Comparison) => {
                *wants_indicator = wants_indicator.map(|_| true);
                format!(" {} ", code.cells(sign))
            }
            None if !slots.is_empty() => " ".to_string(),
            _ => code.cells(sign),
        };
        let mut pieces = (code.write)(&Math::Row(term.to_vec()));
        if code.is_nemeth && *wants_indicator != Some(true) {
            BraillePiece::drop_numeric_indicator(&mut pieces);
        }
        *wants_indicator = wants_indicator.map(|wants| wants && term.is_empty());
        let mut number = joined(&pieces);
        // A letter by itself is among others here.
        if code.is_nemeth && matches!(term, [Math::Identifier(..)]) && number.starts_with(';') {
            number.remove(0);
        }
        let is_numeric = |cell: char| match code.is_nemeth {
            true => cell.is_ascii_digit() || "-#.,".contains(cell),
            false => number.starts_with('#') && "#ABCDEFGHIJ14".contains(cell),
        };
        let rest = number.split_off(number.find(|cell| !is_numeric(cell)).unwrap_or(number.len()));
        let ends_in_script = pieces.last().is_some_and(|last| last.ending == Ending::Script);
        slots.push(Slot { sign, rest, ends_in_script, ..Slot::of(number) });
    }
    slots
}

/// The cells of one printed column, each with as many slots as the fullest. Like terms go under one another, and
/// whatever else is flush right.
fn aligned(mut column: Vec<Vec<Slot>>) -> Vec<Vec<Slot>> {
    let ends_in_fraction = |slots: &Vec<Slot>| slots.last().is_some_and(Slot::is_fraction);
    if column.iter().any(ends_in_fraction) {
        column.iter_mut().filter(|slots| !ends_in_fraction(slots)).for_each(|slots| slots.push(Slot::default()));
    }
    let fullest = column.iter().rev().max_by_key(|slots| slots.len()).cloned().unwrap_or_default();
    let place = |slots: Vec<Slot>| {
        let mut free = 0..fullest.len();
        let places: Option<Vec<usize>> =
            slots.iter().rev().map(|slot| free.rfind(|&at| fullest[at].rest == slot.rest)).collect();
        let has_letters = slots.iter().any(|slot| !slot.rest.is_empty() && !slot.is_fraction());
        let places = places.filter(|_| has_letters).unwrap_or_else(|| (0..fullest.len()).rev().collect());
        let mut placed = vec![Slot::default(); fullest.len()];
        for (mut slot, at) in slots.into_iter().rev().zip(places) {
            // Under a comparison, the minus of "take 5 from both sides" stays with its number.
            if fullest[at].sign.len() > 1 && fullest[at].sign.starts_with(' ') && !slot.sign.starts_with(' ') {
                slot.number.insert_str(0, &std::mem::take(&mut slot.sign));
            }
            placed[at] = slot;
        }
        placed
    };
    column.into_iter().map(place).collect()
}
