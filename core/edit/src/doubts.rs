//! What there is to know of one word, formula or gap when it is checked.

use mathlift_document::{Formula, Inline, Math, Place};
use mathlift_notation::latex;

/// In per cent, if it is in doubt. A gap has none.
pub fn certainty(inline: &Inline) -> Option<u8> {
    match inline {
        Inline::Gap(_) => Some(0),
        Inline::Formula(formula) => formula_certainty(formula),
        other => Some(other.reading()?.doubt.as_ref()?.certainty),
    }
}

pub fn formula_certainty(Formula { math, reading }: &Formula) -> Option<u8> {
    let is_checked = reading.overrides.as_ref().is_some_and(|overrides| overrides.checked);
    let has_gap = || !is_checked && math.any(&|part| *part == Math::Gap);
    reading.doubt.as_ref().map(|doubt| doubt.certainty).or_else(|| has_gap().then_some(0))
}

/// What kind of thing it is, and its text.
pub fn described(inline: &Inline) -> (&'static str, String) {
    match inline {
        Inline::Word(word) => ("word", word.text.clone()),
        Inline::NoteMark { mark, .. } => ("mark", mark.text.clone()),
        Inline::Formula(formula) => ("formula", latex(&formula.math)),
        Inline::Gap(gap) => ("gap", gap.reason.clone()),
        Inline::PageBreak(page) => ("page", page.to_string()),
        Inline::Blank(blank) => ("blank", blank.shape.print().to_string()),
        Inline::Picture(picture) => ("picture", picture.name.clone().unwrap_or_default()),
        Inline::Remark(words) => ("remark", words.clone()),
        Inline::Space | Inline::Link { .. } => ("space", " ".to_string()),
    }
}

pub fn places(inline: &Inline) -> &[Place] {
    match inline {
        Inline::Gap(gap) => gap.place.as_slice(),
        other => other.reading().map_or(&[], |reading| &reading.places),
    }
}
