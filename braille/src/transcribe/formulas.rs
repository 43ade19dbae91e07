//! A formula among words: which of it is in the mathematics code, and what to do when that fails.

use std::rc::Rc;
use std::sync::Arc;

use mathlift_document::{Diagnostic, Formula, Inline, Math, Style};
use mathlift_meaning::Meaning;
use mathlift_notation::latex;

use super::either::{self, PUNCTUATION, is_number_or_formula};
use super::inlines::Run;
use super::neighbours::mention;
use super::switches::{CLOSER, OPENER, SINGLE_WORD};
use super::transcriber::{InlineSettings, Transcriber};
use crate::MathCode;
use crate::check::misreading;
use crate::layout::unlimited;
use crate::math::ItemRole;
use crate::piece::{BraillePiece, Joint, Kind, Print, append};

/// UEB's own signs round a passage in another code (RUEB 14.2).
const FOREIGN_OPENER: &str = "\"(";
const FOREIGN_CLOSER: &str = ",\")";
/// After a number, any other short word is taken for a unit.
const LINKING_WORDS: [&str; 12] = ["and", "or", "if", "for", "as", "is", "on", "to", "so", "by", "at", "but"];

impl Transcriber<'_> {
    pub(super) fn inline_formula(&mut self, run: &mut Run, formula: &Formula, after: &[Inline]) {
        let is_last = match after.iter().find(|inline| **inline != Inline::Space) {
            Some(Inline::Word(word)) => word.text.starts_with(PUNCTUATION) && !word.text.starts_with(".."),
            next => next.is_none() && !run.manner.leads_on,
        };
        match mention(formula).filter(|_| !run.manner.is_all_math) {
            Some(text) => {
                run.mention(text);
                self.doubt(run, &formula.reading);
            }
            None if is_last => self.final_formula(run, formula),
            None => self.formula(run, formula),
        }
    }

    /// One that nothing goes on from. If it ends at its equals sign, it leaves room for an answer (§11.1.1).
    pub(super) fn final_formula(&mut self, run: &mut Run, formula: &Formula) {
        match formula.math.items() {
            items @ [_, .., Math::Operator('=' | '≈')] if self.is_nemeth() => {
                let math = Math::Row([items, &[Math::Operator('?')]].concat());
                self.formula(run, &Formula { math, reading: formula.reading.clone() })
            }
            _ => self.formula(run, formula),
        }
    }

    pub(super) fn formula(&mut self, run: &mut Run, formula: &Formula) {
        if let Some(cells) = self.own_cells(&formula.reading, &formula.math.symbols()) {
            // A person who gives the indicators too has taken charge of them.
            let has_switches = cells.contains(OPENER) && cells.contains(CLOSER);
            let pieces = BraillePiece::spaced(&cells, if has_switches { Kind::Text } else { Kind::Math });
            run.ready(self.framed(pieces, &formula.math));
        } else {
            let context = Rc::clone(&self.context);
            let meaning = context.meaning(formula);
            if self.is_nemeth() {
                self.with_words_outside(run, meaning.math.items(), &meaning);
            } else {
                self.math(run, &meaning.math, &meaning);
            }
        }
        if formula.reading.braille().is_none() && formula.math.any(&|part| *part == Math::Gap) {
            run.mark("partly unread");
        }
        self.doubt(run, &formula.reading);
    }

    /// Words that link the parts of a formula are prose, and so are in UEB (N2, N6).
    fn with_words_outside(&mut self, run: &mut Run, items: &[Math], meaning: &Meaning) {
        let (mut start, mut at) = (0, 0);
        while at < items.len() {
            if let Math::Text(words) = &items[at]
                && is_prose(words, &items[..at], &items[at + 1..])
            {
                let is_trailing = |item: &&Math| matches!(item, Math::Space | Math::Operator(',' | ';'));
                let end = at - items[start..at].iter().rev().take_while(is_trailing).count();
                self.math(run, &Math::Row(items[start..end].to_vec()), meaning);
                run.text(Math::Row(items[end..at].to_vec()).symbols().trim(), Style::default());
                let [before, after] = [at > 0, at + 1 < items.len()].map(|has_more| if has_more { " " } else { "" });
                self.words(run, &format!("{before}{}{after}", words.trim()), Style::default());
                start = at + 1;
            }
            at += 1;
        }
        self.math(run, &Math::row(items[start..].to_vec()), meaning);
    }

    fn math(&mut self, run: &mut Run, math: &Math, meaning: &Meaning) {
        if math.items().iter().all(|item| *item == Math::Space) {
            return;
        }
        match self.math.translate(math, meaning, !run.manner.may_split, &mut self.glossary) {
            Ok(pieces) => run.ready(self.framed(pieces, math)),
            Err(_) => {
                let source = latex(math);
                self.messages.push(Diagnostic::new(format!(
                    "MathCAT could not translate {source}, so it is marked, and given in LaTeX"
                )));
                let mut words = self.added("Formula not translated. In LaTeX:");
                let mut code = Run::new(InlineSettings::default());
                self.words(&mut code, &source, Style { code: true, ..Style::default() });
                append(&mut words, self.flat(code), Joint::Word, true);
                words.iter_mut().for_each(BraillePiece::disown);
                run.ready(self.enclose(words));
            }
        }
    }

    fn framed(&mut self, mut pieces: Vec<BraillePiece>, math: &Math) -> Vec<BraillePiece> {
        let formula = self.checked(math, unlimited(&pieces));
        pieces.iter_mut().take(1).for_each(|first| first.print = Some(Print::Formula(formula.clone())));
        self.in_code(pieces)
    }

    /// Reads `lines` back, unless they have been found right for the same formula before.
    fn checked(&mut self, math: &Math, lines: Vec<String>) -> Arc<Math> {
        if let Some(known) = self.sound.get(&lines).filter(|known| ***known == *math) {
            return known.clone();
        }
        let formula = Arc::new(math.clone());
        match misreading(&formula, &lines, self.settings, self.is_contracted(), &self.glossary.legend) {
            Some(misreading) => self.misreadings.push(misreading),
            None => drop(self.sound.insert(lines, formula.clone())),
        }
        formula
    }

    /// Only Nemeth pieces stay [`Kind::Math`], which is what the switch indicators are put round later.
    pub(super) fn in_code(&mut self, mut pieces: Vec<BraillePiece>) -> Vec<BraillePiece> {
        let indicators: &[_] = match self.settings.math_code {
            MathCode::Nemeth => &[
                (OPENER, "Opening Nemeth Code indicator"),
                (CLOSER, "Nemeth Code terminator (Nemeth Code symbol)"),
                (SINGLE_WORD, "Single-word switch indicator (Nemeth Code symbol)"),
            ],
            MathCode::Ueb => &[],
            _ if self.settings.text_table.is_some() || pieces.is_empty() => &[],
            _ => {
                let mut framed = vec![BraillePiece::new(FOREIGN_OPENER, Kind::Text, Joint::Word, true)];
                append(&mut framed, pieces, Joint::Tight, false);
                framed.push(BraillePiece::new(FOREIGN_CLOSER, Kind::Text, Joint::Tight, false));
                pieces = framed;
                &[
                    (FOREIGN_OPENER, "Opening indicator for a formula"),
                    (FOREIGN_CLOSER, "Closing indicator for a formula"),
                ]
            }
        };
        indicators.iter().for_each(|(cells, meaning)| self.glossary.list(cells, meaning));
        if self.settings.math_code != MathCode::Nemeth {
            for piece in &mut pieces {
                let entries = piece.array.iter_mut().flat_map(|array| array.rows.iter_mut().flatten().flatten());
                entries.for_each(|entry| entry.kind = Kind::OtherMath);
                piece.kind = Kind::OtherMath;
            }
        }
        pieces
    }
}

/// Whether entries that belong together hold no words, and some of them need Nemeth.
pub fn is_mathematical(entries: &[&[Inline]]) -> bool {
    let needs_nemeth = |inline: &Inline| match inline {
        Inline::Formula(formula) => mention(formula).is_none(),
        Inline::Word(word) => {
            let bare = word.text.trim_end_matches(PUNCTUATION);
            let is_time_or_range = bare.split([':', '-', '–']).all(either::is_whole_number);
            bare.contains(|print: char| print.is_numeric()) && !is_time_or_range
        }
        _ => false,
    };
    entries.iter().all(|entry| is_number_or_formula(entry)) && entries.iter().copied().flatten().any(needs_nemeth)
}

/// Whether text in a formula is part of the sentence, and not a unit, a name or an operand.
fn is_prose(words: &str, before: &[Math], after: &[Math]) -> bool {
    let is_spaced = words.trim() != words || before.last() == Some(&Math::Space) || after.first() == Some(&Math::Space);
    let is_shown = |item: &&Math| **item != Math::Space;
    let (before, after) = (before.iter().rfind(is_shown), after.iter().find(is_shown));
    let is_sign =
        |item: &Math| matches!(ItemRole::of(item), ItemRole::Comparison | ItemRole::Operation | ItemRole::Open);
    let first = words.split_whitespace().next().unwrap_or_default();
    let is_word = words.split_whitespace().any(|word| word.chars().filter(|letter| letter.is_alphabetic()).count() > 1);
    let is_unit =
        matches!(before, Some(Math::Number(_))) && !words.trim().contains(' ') && (first.len() < 5 || after.is_none());
    let is_operand =
        before.is_some_and(is_sign) || after.is_some_and(|after| ItemRole::of(after) == ItemRole::Comparison);
    let is_factor =
        first == "of" && before.is_some_and(|before| matches!(before, Math::Operator('%') | Math::Fraction { .. }));
    is_spaced && is_word && !is_factor && first != "mod" && (LINKING_WORDS.contains(&first) || !(is_unit || is_operand))
}
