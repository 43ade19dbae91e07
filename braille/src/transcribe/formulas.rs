//! A formula among words: which of it is in the mathematics code, and what to do when that fails.

use std::sync::Arc;

use mathlift_document::{Diagnostic, Face, Formula, Inline, Math, Style};
use mathlift_notation::latex;

use super::inlines::Run;
use super::switches::{CLOSER, OPENER, SINGLE_WORD};
use super::transcriber::{InlineSettings, Transcriber};
use crate::MathCode;
use crate::glossary::Entry;
use crate::math::ItemRole;
use crate::piece::{BraillePiece, Joint, Kind, Print, append};

/// UEB's own signs round a passage in another code (RUEB 14.2).
const FOREIGN_OPENER: &str = "\"(";
const FOREIGN_CLOSER: &str = ",\")";
/// After a number, any other short word is taken for a unit.
const LINKING_WORDS: [&str; 12] = ["and", "or", "if", "for", "as", "is", "on", "to", "so", "by", "at", "but"];

impl Transcriber<'_> {
    pub(super) fn inline_formula(&mut self, run: &mut Run, formula: &Formula, before: &[Inline], after: &[Inline]) {
        let is_among_math =
            run.manner.is_all_math || (leads_to_math(before.iter().rev()) && leads_to_math(after.iter()));
        match mention(formula).filter(|_| !is_among_math) {
            Some(text) => {
                self.words(run, text, Style::default());
                self.doubt(run, &formula.reading);
            }
            None => self.formula(run, formula),
        }
    }

    pub(super) fn formula(&mut self, run: &mut Run, formula: &Formula) {
        if let Some(cells) = self.own_cells(&formula.reading, &formula.math.symbols()) {
            // A person who gives the indicators too has taken charge of them.
            let has_switches = cells.contains(OPENER) && cells.contains(CLOSER);
            let pieces = BraillePiece::spaced(&cells, if has_switches { Kind::Text } else { Kind::Math });
            run.ready(self.framed(pieces, &formula.math));
        } else if self.settings.math_code == MathCode::Nemeth {
            self.with_words_outside(run, formula.math.items());
        } else {
            self.math(run, &formula.math);
        }
        if formula.reading.braille().is_none() && formula.math.any(&|part| *part == Math::Gap) {
            run.mark("partly unread");
        }
        self.doubt(run, &formula.reading);
    }

    /// Words that link the parts of a formula are prose, and so are in UEB (N2, N6).
    fn with_words_outside(&mut self, run: &mut Run, items: &[Math]) {
        let (mut start, mut at) = (0, 0);
        while at < items.len() {
            if let Math::Text(words) = &items[at]
                && is_prose(words, &items[..at], &items[at + 1..])
            {
                let is_trailing = |item: &&Math| matches!(item, Math::Space | Math::Operator(',' | ';'));
                let end = at - items[start..at].iter().rev().take_while(is_trailing).count();
                self.math(run, &Math::Row(items[start..end].to_vec()));
                run.text(Math::Row(items[end..at].to_vec()).symbols().trim(), Style::default());
                let [before, after] = [at > 0, at + 1 < items.len()].map(|has_more| if has_more { " " } else { "" });
                self.words(run, &format!("{before}{}{after}", words.trim()), Style::default());
                start = at + 1;
            }
            at += 1;
        }
        self.math(run, &Math::row(items[start..].to_vec()));
    }

    pub(super) fn math(&mut self, run: &mut Run, math: &Math) {
        if math.items().iter().all(|item| *item == Math::Space) {
            return;
        }
        match self.math.translate(math, !run.manner.may_split, &mut self.glossary) {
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

    /// Only Nemeth pieces stay [`Kind::Math`], which is what the switch indicators are put round later.
    fn framed(&mut self, mut pieces: Vec<BraillePiece>, math: &Math) -> Vec<BraillePiece> {
        pieces.iter_mut().take(1).for_each(|first| first.print = Some(Print::Formula(Arc::new(math.clone()))));
        let indicators: &[_] = match self.settings.math_code {
            MathCode::Nemeth => &[
                (0, OPENER, "Opening Nemeth Code indicator"),
                (1, CLOSER, "Nemeth Code terminator"),
                (2, SINGLE_WORD, "Single-word switch indicator: the word that follows is not in Nemeth Code"),
            ],
            MathCode::Ueb => &[],
            _ if self.settings.text_table.is_some() || pieces.is_empty() => &[],
            _ => {
                let mut framed = vec![BraillePiece::new(FOREIGN_OPENER, Kind::Text, Joint::Word, true)];
                append(&mut framed, pieces, Joint::Tight, false);
                framed.push(BraillePiece::new(FOREIGN_CLOSER, Kind::Text, Joint::Tight, false));
                pieces = framed;
                &[
                    (0, FOREIGN_OPENER, "Opening indicator for a formula"),
                    (1, FOREIGN_CLOSER, "Closing indicator for a formula"),
                ]
            }
        };
        self.glossary.needed.extend(indicators.iter().map(|&(order, cells, meaning)| Entry::Indicator {
            order,
            cells,
            meaning,
        }));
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

/// The print of a number or letter that is only mentioned (N4).
pub fn mention(formula: &Formula) -> Option<&str> {
    let is_letter = |name: &str| name.len() == 1 && name.starts_with(|letter: char| letter.is_ascii_alphabetic());
    let is_numeral =
        |name: &str| ["IVXLC", "ivxl"].iter().any(|numerals| name.chars().all(|letter| numerals.contains(letter)));
    match formula.math.items() {
        _ if formula.reading.braille().is_some() => None,
        [Math::Number(digits)] if digits.chars().all(|digit| digit.is_ascii_digit() || ".,".contains(digit)) => {
            Some(digits)
        }
        [Math::Identifier(name, Face::Italic | Face::Roman)] if is_letter(name) => Some(name),
        [Math::Identifier(name, Face::Roman)] if is_numeral(name) => Some(name),
        _ => None,
    }
}

/// Whether only commas and mentions lie between here and a true formula, so that Nemeth is in force anyway (N7).
fn leads_to_math<'a>(mut inlines: impl Iterator<Item = &'a Inline>) -> bool {
    let is_passed = |inline: &&Inline| match inline {
        Inline::Word(word) => word.text == "," || word.text == ";",
        Inline::Formula(formula) => mention(formula).is_some(),
        other => **other == Inline::Space,
    };
    matches!(inlines.find(|inline| !is_passed(inline)), Some(Inline::Formula(_)))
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
    is_spaced && is_word && first != "mod" && (LINKING_WORDS.contains(&first) || !(is_unit || is_operand))
}
