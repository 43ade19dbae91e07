//! Algebra that is typed as text, such as 25<sup>2</sup>, as formulas.

mod atoms;
mod extent;
mod stacked;
mod tree;
mod worded;

use std::collections::HashSet;
use std::ops::Range;

use mathlift_document::{BlockKind, Document, Doubt, Formula, Inline, Level, Reading, Style, Word};

use crate::notes::is_note_sign;
pub use atoms::is_unit;
use atoms::{Atom, Class};

/// In per cent, of an exponent that may as well be the mark of a footnote, or reach further.
const UNSURE_EXPONENT: u8 = 50;

/// How much of a document's text may be algebra.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algebra {
    /// Only equations, and what has something raised or lowered. The notation has formulas, and the author chose not to use one.
    WithScripts,
    /// Also "x = 12/8", as people type it in a word processor.
    Any,
}

/// `notes` are the labels of the footnotes that lack a mark.
pub fn lift(document: &mut Document, algebra: Algebra, notes: &HashSet<String>) {
    // There "1º" is an ordinal, and no angle.
    let has_ordinal_o = ["es", "pt", "it"].iter().any(|tag| document.language().starts_with(tag));
    let lifter = Lifter { algebra, notes, has_ordinal_o };
    stacked::join(&mut document.blocks);
    document.change_blocks(&mut |block| {
        let is_label = matches!(
            block.kind,
            BlockKind::List(_)
                | BlockKind::Bibliography(_)
                | BlockKind::Footnote(_)
                | BlockKind::Exercise(_)
                | BlockKind::Display(_)
                | BlockKind::Marks(_)
        );
        let lifter = Lifter { algebra: if is_label { Algebra::WithScripts } else { algebra }, ..lifter };
        if !matches!(block.kind, BlockKind::Authors(_) | BlockKind::Footnote(_)) {
            block.own_content_mut().into_iter().for_each(|content| lifter.lift(content));
        }
    });
}

#[derive(Clone, Copy)]
struct Lifter<'a> {
    algebra: Algebra,
    notes: &'a HashSet<String>,
    has_ordinal_o: bool,
}

impl Lifter<'_> {
    fn lift(&self, content: &mut Vec<Inline>) {
        let is_telling = |word: &Word| {
            word.style.level != Level::Baseline
                || word.text.contains('=')
                || ((word.style.underlined || word.style.bold)
                    && word.text.starts_with(|first: char| first.is_ascii_digit()))
                || (self.algebra == Algebra::Any
                    && word.text.contains(|sign: char| !sign.is_ascii_alphabetic() && !".,:;?!".contains(sign)))
        };
        if !content.iter().any(|inline| matches!(inline, Inline::Word(word) if is_telling(word))) {
            return;
        }
        if let Some(math) = (self.algebra == Algebra::Any).then(|| worded::equation(content)).flatten() {
            return *content = vec![Inline::Formula(math.into())];
        }
        let mut atoms = atoms::atoms(std::mem::take(content));
        for atom in
            atoms.iter_mut().filter(|atom| self.has_ordinal_o && atom.text == "o" && atom.style.level == Level::Raised)
        {
            atom.class = Class::Prose;
        }
        let mut start = 0;
        for range in extent::stretches(&atoms).into_iter().filter(|range| self.is_formula(&atoms, range.clone())) {
            (start..range.start).for_each(|at| self.keep(&atoms, at, content));
            content.push(Inline::Formula(self.formula(&atoms[range.clone()])));
            start = range.end;
        }
        (start..atoms.len()).for_each(|at| self.keep(&atoms, at, content));
    }

    fn is_formula(&self, all: &[Atom], range: Range<usize>) -> bool {
        let atoms = &all[range.clone()];
        let is_any = self.algebra == Algebra::Any;
        let is_script =
            |atom: &Atom| matches!(atom.class, Class::Script(_)) && (is_any || atom.style.level != Level::Baseline);
        let is_equation = atoms.iter().any(|atom| atom.text == "=");
        (atoms.len() > 1 && atoms.iter().any(is_script))
            || atoms::has_marked_digit(atoms)
            || ((is_any || is_equation) && extent::is_algebra(atoms) && !extent::is_part_of_words(all, range))
    }

    fn formula(&self, atoms: &[Atom]) -> Formula {
        let may_be_mark = matches!(atoms, [base, script] if script.class == Class::Script(Level::Raised) && self.notes.contains(&script.text) && base.text.chars().count() > 1);
        // "x^2y" is x²y, but "e^2x" and "3^2n" are seldom meant so.
        let may_reach_on = atoms.array_windows().any(|[base, caret, digits, letter]| {
            (base.text == "e" || base.class == Class::Number)
                && caret.text == "^"
                && (digits.class, letter.class) == (Class::Number, Class::Letters)
        });
        let doubt =
            (may_be_mark || may_reach_on).then(|| Doubt { certainty: UNSURE_EXPONENT, ..Doubt::default() }.into());
        Formula { math: tree::formula(atoms), reading: Reading { doubt, ..Reading::default() } }
    }

    /// Puts an atom back into the text.
    fn keep(&self, atoms: &[Atom], at: usize, content: &mut Vec<Inline>) {
        if self.is_note_mark(atoms, at) {
            return content.push(Inline::NoteMark { target: None, mark: Word::new(&atoms[at].text) });
        }
        for inline in &atoms[at].inlines {
            match (content.last_mut(), inline) {
                (Some(Inline::Word(last)), Inline::Word(word))
                    if last.style == word.style
                        && last.reading == Reading::default()
                        && word.reading == last.reading =>
                {
                    last.text += &word.text
                }
                _ => content.push(inline.clone()),
            }
        }
    }

    /// "radius²" stays raised text, which every format says as it is printed.
    fn is_note_mark(&self, atoms: &[Atom], at: usize) -> bool {
        let Atom { text, style: Style { level: Level::Raised, .. }, inlines, .. } = &atoms[at] else { return false };
        let Some(before) = at.checked_sub(1).map(|at| &atoms[at]) else { return false };
        let is_sure = inlines.iter().filter_map(Inline::reading).all(|reading| reading.doubt.is_none());
        let follows_stop = before.text.ends_with(['.', ',', ';', ':', '?', '!', '”', '’', '"']);
        let follows_word = before.class == Class::Prose && before.text.ends_with(char::is_alphabetic);
        let is_operand = atoms[at + 1..]
            .iter()
            .find(|next| next.class != Class::Space)
            .is_some_and(|next| matches!(next.class, Class::Sign(_)));
        let is_power =
            ["2", "3"].contains(&text.as_str()) && (is_operand || !before.text.starts_with(char::is_uppercase));
        is_note_sign(text)
            && is_sure
            && (follows_stop || (self.notes.contains(text) && !is_operand) || (follows_word && !is_power))
    }
}
