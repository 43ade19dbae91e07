//! The large initial that stands beside the first lines of an article.

use mathlift_symbols::{Glyph, Rect, SetAside, SetAsideReason, Sheet};

/// In ems. An initial is at least two lines deep.
const SHORTEST: f32 = 1.6;
/// The lines beside it start within so many ems.
const WIDEST_BLANK: f32 = 1.5;
/// Each large capital is compared with the whole sheet, so their number is bounded.
const MOST_TRIED: usize = 200;

/// Replaces each with a capital of the text's size, at the start of its word. Gives the places of the large ones.
pub fn reduce(sheet: &mut Sheet) -> Vec<SetAside> {
    let is_large = |at: &usize| {
        let glyph = &sheet.glyphs[*at];
        glyph.character.is_ascii_uppercase() && glyph.rect.height() > SHORTEST * sheet.em
    };
    let large = (0..sheet.glyphs.len()).filter(is_large).take(MOST_TRIED);
    let found: Vec<_> = large.filter_map(|at| Some((at, reduced(&sheet.glyphs[at], sheet)?))).collect();
    let replace = |(at, (glyph, next, is_word)): (usize, (Glyph, Rect, bool))| {
        sheet
            .glyphs
            .iter_mut()
            .filter(|other| other.rect == next)
            .for_each(|next| next.word_start = f32::from(is_word));
        SetAside { rect: std::mem::replace(&mut sheet.glyphs[at], glyph).rect, reason: SetAsideReason::Ornament }
    };
    found.into_iter().map(replace).collect()
}

/// The small capital, the box of the letter after it, and whether a blank stands between them.
fn reduced(initial: &Glyph, sheet: &Sheet) -> Option<(Glyph, Rect, bool)> {
    let (own, em) = (initial.rect, sheet.em);
    let reach =
        Rect { left: own.left - 0.5 * em, right: own.right + WIDEST_BLANK * em, top: own.top - 0.3 * em, ..own };
    let beside: Vec<&Glyph> = sheet
        .glyphs
        .iter()
        .filter(|glyph| {
            glyph.rect != own
                && reach.shared_area(glyph.rect) > 0.0
                && (reach.top..reach.bottom).contains(&glyph.rect.centre_y())
        })
        .collect();
    let is_text = |glyph: &&Glyph| glyph.size < own.height() / SHORTEST && glyph.rect.centre_x() > own.centre_x();
    let letters = || beside.iter().copied().filter(|glyph| glyph.character.is_alphabetic() && glyph.math < 0.5);
    let [top, bottom] = [f32::min, f32::max].map(|end| letters().map(|glyph| glyph.baseline).reduce(end));
    let (top, _) = top.zip(bottom).filter(|(top, bottom)| bottom - top > 0.8 * em && beside.iter().all(is_text))?;
    let next =
        letters().filter(|glyph| glyph.baseline < top + 0.3 * em).min_by(|a, b| a.rect.left.total_cmp(&b.rect.left))?;
    // "A" and "I" may be words by themselves, which shows in the blank that the first line leaves.
    let is_word =
        "AI".contains(initial.character) && letters().any(|glyph| glyph.rect.left < next.rect.left - 0.1 * em);
    let right = next.rect.left - if is_word { 0.35 } else { 0.03 } * next.size;
    let rect = Rect::new(right - 0.5 * next.size, next.baseline - 0.7 * next.size, right, next.baseline);
    let (character, certainty) = (initial.character, initial.certainty);
    Some((
        Glyph { character, rect, certainty, candidates: Vec::new(), word_start: 1.0, ..next.clone() },
        next.rect,
        is_word,
    ))
}
