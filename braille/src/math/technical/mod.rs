//! Mathematics in UEB, after ICEB's *Guidelines for Technical Material* (GTM). This file turns the tree into symbols,
//! and `grade` writes them with their grade 1 indicators.

mod grade;

use mathlift_document::{Enclosure, Face, Math, plain};

pub use self::grade::TERMINATOR;
use self::grade::{Form, Symbol};
use super::columns::{self, Code};
use super::parts::{self, Item, ItemRole, LINEAR_ARRAY, Matrix};
use super::signs::Signs;
use crate::glossary::UNREAD;
use crate::piece::{Array, BraillePiece, Joint, Rank};
use crate::ueb;

pub fn translate(math: &Math, is_linear: bool, is_contracted: bool, signs: &mut Signs) -> Vec<BraillePiece> {
    let mut technical = Technical {
        signs,
        symbols: Vec::new(),
        has_blank: false,
        joint: Joint::Tight,
        depth: 0,
        is_linear,
        is_contracted,
        in_script: false,
    };
    technical.row(math, false);
    grade::write(technical.symbols, is_contracted)
}

struct Technical<'a, 'b> {
    signs: &'a mut Signs<'b>,
    symbols: Vec<Symbol>,
    /// These two concern only the next symbol.
    has_blank: bool,
    joint: Joint,
    depth: u8,
    is_linear: bool,
    is_contracted: bool,
    in_script: bool,
}

impl Technical<'_, '_> {
    fn put(&mut self, form: Form) {
        let has_blank = std::mem::take(&mut self.has_blank) && !self.symbols.is_empty();
        let joint = std::mem::replace(&mut self.joint, Joint::Tight);
        let is_styled = matches!(self.symbols[..], [.., Symbol { form: Form::Typeform("^2"), .. }, _]);
        match (self.symbols.last_mut().map(|last| &mut last.form), form) {
            (Some(Form::Letters(letters)), Form::Letters(more)) if !has_blank => letters.extend(more),
            // A bold digit does not end the numeral that it is in.
            (Some(Form::Number(digit)), Form::Number(more)) if !has_blank && is_styled && !more.contains('/') => {
                *digit += &more
            }
            (_, form) => self.symbols.push(Symbol { form, has_blank, is_function: false, joint }),
        }
    }

    /// A sign that would be read as a contraction in grade 2.
    fn indicator(&mut self, cells: &str) {
        self.put(Form::Sign { cells: cells.to_string(), needs_grade_1: true });
    }

    fn plain(&mut self, cells: &str) {
        self.put(Form::Sign { cells: cells.to_string(), needs_grade_1: false });
    }

    fn offer(&mut self, rank: Rank) {
        self.joint = Joint::Math { depth: self.depth, rank };
    }

    fn row(&mut self, row: &Math, is_enclosed: bool) {
        let items = parts::items(row, is_enclosed, self.signs.meaning);
        for (at, item) in items.iter().enumerate() {
            if at > 0 {
                self.has_blank = self.is_spaced(&items, at);
                self.joint = parts::joint(&items[at - 1], item, self.depth);
            }
            match &*item.math {
                Math::Identifier(name, _) if item.is_element || item.part == ItemRole::Unit => self.symbol(name),
                Math::Scripts { base, below, above }
                    if (item.is_element || item.part == ItemRole::Unit) && base.children().is_empty() =>
                {
                    self.symbol(&base.symbols());
                    self.scripts(below.as_deref(), above.as_deref());
                }
                math => self.node(math),
            }
            if item.is_negated {
                self.plain("@:");
            }
        }
    }

    /// The symbol of a unit or an element is not contracted, and shares no capitals indicator with the next (GTM 16).
    fn symbol(&mut self, name: &str) {
        name.chars().for_each(|print| self.character(print, Face::Roman));
        self.plain("");
    }

    /// Comparison signs are spaced and operation signs are not (U2). A function's name is spaced from a letter that
    /// it would run into (GTM 9.3).
    fn is_spaced(&self, items: &[Item], at: usize) -> bool {
        let (before, item) = (&items[at - 1], &items[at]);
        let starts_small = |item: &Item| match parts::nucleus(&item.math) {
            Math::Identifier(name, Face::Italic | Face::Roman) | Math::Function(name) => {
                name.starts_with(|first: char| first.is_ascii_lowercase())
            }
            _ => false,
        };
        let follows_letter =
            matches!(self.symbols.last().map(|last| &last.form), Some(Form::Letters(_) | Form::Word(_)));
        let is_ratio = |item: &Item| matches!(*item.math, Math::Operator('∶'));
        match (before.part, item.part) {
            (ItemRole::Open, _)
            | (_, ItemRole::Close | ItemRole::Comma | ItemRole::Punctuation)
            | (ItemRole::Comparison, ItemRole::Comparison) => false,
            _ if is_ratio(before) || is_ratio(item) => false,
            (ItemRole::Comparison, _) | (_, ItemRole::Comparison) => !self.in_script,
            (ItemRole::Comma, _) => true,
            _ if stands_for_comparison(items, at) || stands_for_comparison(items, at - 1) => true,
            (ItemRole::Punctuation, _) => item.is_spaced || at < 2 || parts::number(&items[at - 2].math).is_none(),
            // The tree does not say whether print parts a unit from its number, and then braille does (U8).
            (ItemRole::Operand | ItemRole::Group | ItemRole::Omission, ItemRole::Unit)
                if *before.math != Math::Operator('°') =>
            {
                true
            }
            // Or "m s" would be milliseconds.
            (ItemRole::Unit, ItemRole::Unit) if *before.math != Math::Operator('°') => true,
            (ItemRole::Unit, _) if parts::number(&item.math).is_some() => true,
            (ItemRole::Function, _) | (_, ItemRole::Function) if follows_letter && starts_small(item) => true,
            _ => item.is_spaced,
        }
    }

    fn inner(&mut self, row: &Math, is_enclosed: bool) {
        let was_linear = self.is_linear;
        self.is_linear |= !is_enclosed;
        self.depth = self.depth.saturating_add(1);
        self.row(row, is_enclosed);
        self.depth = self.depth.saturating_sub(1);
        self.is_linear = was_linear;
    }

    /// What an indicator acts on. More than one item needs braille grouping signs (GTM 7.2).
    fn item(&mut self, math: &Math) {
        let is_item = match math.items() {
            [Math::Identifier(name, _)] => name.chars().count() == 1,
            [Math::Fenced { open, close, .. }] => {
                matches!((open, close), (Some('('), Some(')')) | (Some('['), Some(']')) | (Some('{'), Some('}')))
            }
            [
                Math::Number(_)
                | Math::Operator(_)
                | Math::Fraction { line: Some(_), .. }
                | Math::Radical { .. }
                | Math::Gap,
            ] => true,
            _ => false,
        };
        if is_item { self.inner(math, false) } else { self.grouped(math) }
    }

    fn grouped(&mut self, math: &Math) {
        self.indicator("<");
        self.inner(math, false);
        self.indicator(">");
    }

    fn script(&mut self, indicator: &str, script: &Math) {
        let was_in_script = std::mem::replace(&mut self.in_script, true);
        self.indicator(indicator);
        self.item(script);
        // The next letter is not part of the script, so it must not share a capitals indicator with it.
        self.plain("");
        self.in_script = was_in_script;
    }

    fn scripts(&mut self, below: Option<&Math>, above: Option<&Math>) {
        let (primes, above) = parts::split_primes(above);
        primes.iter().for_each(|prime| self.node(prime));
        let above = (!above.is_empty()).then(|| Math::Row(above.to_vec()));
        for (indicator, script) in [("5", below), ("9", above.as_ref())] {
            if let Some(script) = script {
                self.offer(Rank::Level);
                self.script(indicator, script);
            }
        }
    }

    fn node(&mut self, math: &Math) {
        if let Some(matrix) = Matrix::of(math).filter(|_| !self.is_linear) {
            return self.matrix(&matrix);
        }
        match math {
            Math::Identifier(name, Face::Roman) if name.len() > 1 && name.contains(char::is_lowercase) => {
                self.words(name)
            }
            Math::Identifier(digits, face)
                if digits.len() > 1
                    && face.is_bold()
                    && digits.bytes().all(|digit| digit.is_ascii_digit() || b".,".contains(&digit)) =>
            {
                self.put(Form::Typeform("^1"));
                self.put(Form::Number(digits.clone()));
                self.put(Form::TypeformEnd("^'"));
            }
            Math::Identifier(name, face) => name.chars().for_each(|print| self.character(print, *face)),
            Math::Number(digits) if digits.chars().all(|digit| digit.is_ascii_digit() || ".,  ".contains(digit)) => {
                self.put(Form::Number(digits.trim().to_string()));
            }
            Math::Function(name) => {
                let start = self.symbols.len();
                self.words(name);
                self.symbols[start..].iter_mut().for_each(|symbol| symbol.is_function = true);
            }
            Math::Text(words) | Math::Number(words) => self.words(words),
            Math::Operator(sign) => self.character(*sign, Face::Roman),
            Math::Gap => self.character(UNREAD, Face::Roman),
            Math::Space => {}
            Math::Row(_) => self.row(math, false),
            Math::Scripts { base, below, above } => {
                self.node(base);
                self.scripts(below.as_deref(), above.as_deref());
            }
            Math::Prescripts { base, below, above } => {
                // Otherwise they would be read as scripts of what comes before (GTM 7.8).
                let touches = !self.has_blank && self.symbols.last().is_some_and(|last| !last.is_operation());
                touches.then(|| self.indicator("<"));
                below.iter().for_each(|below| self.script("5", below));
                above.iter().for_each(|above| self.script("9", above));
                self.node(base);
                touches.then(|| self.indicator(">"));
            }
            Math::Limits { base, below, above } => {
                if matches!(**base, Math::Function(_)) {
                    self.node(base)
                } else {
                    self.modified(base)
                }
                below.iter().for_each(|below| self.script(".5", below));
                above.iter().for_each(|above| self.script(".9", above));
            }
            Math::Accent { base, mark } => self.accent(base, *mark),
            Math::Fraction { above, below, line } => self.fraction(above, below, line.is_some()),
            Math::Radical { radicand, index } => {
                self.indicator("%");
                index.iter().for_each(|index| self.script("9", index));
                self.inner(radicand, false);
                self.indicator("+");
            }
            Math::Fenced { open, body, close } => {
                let fence = |fence: char| if fence == '∥' { '‖' } else { fence };
                open.iter().for_each(|&open| self.character(fence(open), Face::Roman));
                self.inner(body, true);
                close.iter().for_each(|&close| self.character(fence(close), Face::Roman));
            }
            Math::Table { rows, .. } => {
                self.signs.glossary.note(LINEAR_ARRAY);
                self.inner(&parts::along_the_line(rows), false);
            }
            Math::Enclosed { body, by } => self.enclosed(body, *by),
            Math::Spatial(work) => self.node(&work.table()),
            Math::Blank(_) => plain::replaced(),
        }
    }

    /// A stroke follows the item that it goes through, and a shape comes before the item that it encloses.
    fn enclosed(&mut self, body: &Math, by: Enclosure) {
        match by {
            Enclosure::Box => self.indicator("$#D["),
            Enclosure::Circle => self.indicator("$=["),
            Enclosure::LongDivision => self.character('⟌', Face::Roman),
            Enclosure::Strike => {
                self.modified(body);
                return self.plain("@:");
            }
        }
        self.item(body);
    }

    /// What a mark is set over or under. A digit is grouped, or the mark would cover its whole number (GTM 12.1).
    fn modified(&mut self, base: &Math) {
        let follows_number = matches!(self.symbols.last().map(|last| &last.form), Some(Form::Number(_)))
            || self.symbols.last().is_some_and(Symbol::is_point);
        if follows_number && !self.has_blank && parts::number(base).is_some() {
            self.grouped(base)
        } else {
            self.item(base)
        }
    }

    fn accent(&mut self, base: &Math, mark: char) {
        self.modified(base);
        match mark {
            '¯' => self.indicator(":"),
            '_' => self.indicator(",:"),
            '→' => self.indicator("^:"),
            'ˆ' => self.indicator("\":"),
            '˜' => self.plain("_:"),
            '˙' => self.plain("^4"),
            '⌢' => self.plain("._:"),
            '¨' => self.script(".9", &Math::Row(vec![Math::Operator('.'), Math::Operator('.')])),
            '⏞' => self.script(".9", &Math::Operator('{')),
            '⏟' => self.script(".5", &Math::Operator('}')),
            other => self.script(".9", &Math::Operator(other)),
        }
    }

    fn fraction(&mut self, above: &Math, below: &Math, is_ruled: bool) {
        if !is_ruled {
            self.item(above);
            self.indicator("]");
            return self.item(below);
        }
        if let (Some(above), Some(below)) = (parts::number(above), parts::number(below)) {
            return self.put(Form::Number(format!("{above}/{below}")));
        }
        self.indicator("(");
        self.depth = self.depth.saturating_add(1);
        self.inner(above, false);
        self.offer(Rank::FractionLine);
        self.plain("./");
        self.inner(below, false);
        self.depth = self.depth.saturating_sub(1);
        self.indicator(")");
    }

    fn words(&mut self, words: &str) {
        for (at, word) in words.split_whitespace().enumerate() {
            if at > 0 {
                self.has_blank = true;
                self.offer(Rank::Blank);
            }
            let print: Vec<char> = word.chars().collect();
            let class = |print: &char| (ueb::letter(*print).is_some(), print.is_ascii_digit());
            for run in print.chunk_by(|left, right| class(left) == class(right)) {
                match class(&run[0]) {
                    (true, _) if run.len() > 1 && run.iter().any(|letter| letter.is_lowercase()) => {
                        self.put(Form::Word(run.to_vec()))
                    }
                    (true, _) => self.put(Form::Letters(run.to_vec())),
                    (_, true) => self.put(Form::Number(run.iter().collect())),
                    _ => run.iter().for_each(|&print| self.character(print, Face::Roman)),
                }
            }
        }
    }

    fn character(&mut self, print: char, face: Face) {
        let print = if self.signs.glossary.is_letter_apart(print) { print } else { parts::usual_greek(print) };
        let capital = if print.is_uppercase() { "," } else { "" };
        let letter = ueb::letter(print).map(|cells| format!("{capital}{cells}"));
        let typeform = match face {
            Face::Bold | Face::BoldItalic => "^2",
            Face::Script | Face::Fraktur | Face::Blackboard => {
                self.signs.glossary.ornate_typeform(print, letter.as_deref().unwrap_or_default(), face)
            }
            _ => "",
        };
        if !typeform.is_empty() {
            self.put(Form::Typeform(typeform));
        }
        match letter {
            Some(_) if print.is_ascii() => self.put(Form::Letters(vec![print])),
            Some(cells) => self.put(Form::ForeignLetter(cells)),
            None if print.is_ascii_digit() => self.put(Form::Number(print.to_string())),
            None => {
                let cells = self.sign(print);
                self.put(Form::Sign { needs_grade_1: ueb::needs_grade_1(&cells) || print == '?', cells });
            }
        }
    }

    fn sign(&mut self, sign: char) -> String {
        let own = |sign| ueb::symbol(sign).map(str::to_string);
        let negated = || Some(own(parts::negated(sign)?)? + "@:");
        let may_ask = !sign.is_alphabetic() && !matches!(sign, '\u{e000}'..='\u{f8ff}');
        let asked = own(sign).or_else(negated).or_else(|| {
            let cells = may_ask.then(|| self.signs.mathcat.sign(sign)).flatten()?;
            // One that needs more than an indicator before it cannot be fitted into another formula's modes.
            let cells = Some(cells.strip_prefix(';').unwrap_or(&cells)).filter(|cells| !cells.contains([';', ' ']))?;
            Some(self.signs.glossary.borrow(sign, cells.to_string(), false))
        });
        asked.unwrap_or_else(|| self.signs.glossary.define(sign, false))
    }

    fn matrix(&mut self, matrix: &Matrix) {
        let [open, close] = [matrix.open, matrix.close].map(|fence| match fence {
            Some('‖' | '∥') => ",_\\,_\\".to_string(),
            Some(fence) => format!(",{}", self.sign(fence)),
            None => String::new(),
        });
        let mut entry = |entry: &Math| translate(entry, true, self.is_contracted, self.signs);
        let rows = matrix.rows.iter().map(|row| row.iter().map(&mut entry).collect()).collect();
        let mut code = Code { is_nemeth: false, write: &mut |math| translate(math, true, false, self.signs) };
        let drawing = matrix.work.and_then(|work| columns::draw(work, matrix.open.is_some(), &mut code));
        let rules = matrix.rules.clone();
        self.put(Form::Array(Array { open, close, rows, rules, rule_opening: "\"", drawing }.into()));
    }
}

/// As the blank of "−7 ___ −3", which would otherwise read as a subtraction.
fn stands_for_comparison(items: &[Item], at: usize) -> bool {
    items[at].part == ItemRole::Omission
        && *items[at].math == Math::Operator('_')
        && at > 0
        && items[at - 1].part.is_value()
        && items.get(at + 1).is_some_and(|next| *next.math == Math::Operator('−'))
        && items.iter().all(|item| item.part != ItemRole::Comparison)
}
