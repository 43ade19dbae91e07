//! Groups of glyphs that stand side by side: a rough view of a page, before its lines are known.

use mathlift_labels::{Keyword, Topic};
use mathlift_symbols::{Glyph, Rect};

/// Glyphs further apart than this many ems are in different runs.
const WIDEST_BLANK: f32 = 0.9;

#[derive(Clone)]
pub struct Run<'a> {
    pub glyphs: Vec<&'a Glyph>,
    pub rect: Rect,
}

impl Run<'_> {
    pub fn prose_letters(&self) -> usize {
        self.glyphs
            .iter()
            .filter(|glyph| glyph.character.is_alphabetic() && glyph.math < 0.5 && glyph.certainty > 0.5)
            .count()
    }

    /// Whether it starts as "Figure 2" or "Table IV" does.
    pub fn is_caption(&self) -> bool {
        let text: String = self.glyphs.iter().take(12).map(|glyph| glyph.character).collect();
        let (word, number) = text.split_at(
            text.char_indices().skip(2).find(|(_, next)| !next.is_lowercase()).map_or(text.len(), |(at, _)| at),
        );
        let word = if text.starts_with("FIG") {
            "fig"
        } else if text.starts_with("TABLE") {
            "table"
        } else {
            word
        };
        !number.is_empty()
            && text.contains(|digit: char| digit.is_ascii_digit() || "IV".contains(digit))
            && Keyword::of(word).is_some_and(|keyword| matches!(keyword.topic, Topic::Figure | Topic::Table))
    }
}

pub fn runs<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>, em: f32) -> Vec<Run<'a>> {
    let mut glyphs: Vec<&Glyph> = glyphs.into_iter().collect();
    glyphs.sort_by(|a, b| a.rect.left.total_cmp(&b.rect.left));
    let (mut open, mut done): (Vec<(f32, Run)>, Vec<Run>) = Default::default();
    for glyph in glyphs {
        let reach = WIDEST_BLANK * em.max(glyph.size);
        done.extend(open.extract_if(.., |(_, run)| glyph.rect.left - run.rect.right > 2.0 * reach).map(|(_, run)| run));
        let distance = |baseline: f32| (baseline - glyph.baseline).abs();
        let near = open
            .iter_mut()
            .filter(|(baseline, run)| distance(*baseline) < 0.6 * em && glyph.rect.left - run.rect.right < reach);
        match near.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))) {
            Some((baseline, run)) => {
                *baseline =
                    if glyph.small < 0.5 && glyph.character.is_alphanumeric() { glyph.baseline } else { *baseline };
                run.rect = run.rect.union(glyph.rect);
                run.glyphs.push(glyph);
            }
            None => open.push((glyph.baseline, Run { glyphs: vec![glyph], rect: glyph.rect })),
        }
    }
    done.extend(open.into_iter().map(|(_, run)| run));
    done
}
