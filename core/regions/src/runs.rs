//! Groups of glyphs that stand side by side: a rough view of a page, before its lines are known.

use std::collections::HashMap;

use mathlift_labels::{Keyword, Topic};
use mathlift_symbols::{Glyph, Rect};

/// Scripts stand no further from their line than this many of its ems.
const HIGHEST_SCRIPT: f32 = 0.6;

#[derive(Clone)]
pub struct Run<'a> {
    /// From the left, and never empty.
    pub glyphs: Vec<&'a Glyph>,
    pub rect: Rect,
}

impl<'a> Run<'a> {
    pub fn of(glyph: &'a Glyph) -> Run<'a> {
        Run { glyphs: vec![glyph], rect: glyph.rect }
    }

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

/// A run that may still grow to the right.
struct Open {
    number: usize,
    baseline: f32,
    size: f32,
}

/// `widest_blank` is given the type size of a run and that of the next glyph.
pub fn runs<'a>(
    glyphs: impl IntoIterator<Item = &'a Glyph>,
    em: f32,
    widest_blank: impl Fn(f32, f32) -> f32,
) -> Vec<Run<'a>> {
    let mut glyphs: Vec<&Glyph> = glyphs.into_iter().collect();
    glyphs.sort_by(|a, b| a.rect.left.total_cmp(&b.rect.left));
    let band = |baseline: f32| (baseline / (HIGHEST_SCRIPT * em)).floor() as i32;
    let (mut runs, mut bands): (Vec<Run>, HashMap<i32, Vec<Open>>) = Default::default();
    for glyph in glyphs {
        let (own, mut nearest) = (band(glyph.baseline), None::<(f32, i32, usize)>);
        for near in own.saturating_sub(1)..=own.saturating_add(1) {
            let Some(open) = bands.get_mut(&near) else { continue };
            let blank =
                |run: &Open| (glyph.rect.left - runs[run.number].rect.right) / widest_blank(run.size, glyph.size);
            open.retain(|run| blank(run) < 2.0);
            for (at, run) in open.iter().enumerate().filter(|(_, run)| blank(run) < 1.0) {
                let distance = (run.baseline - glyph.baseline).abs();
                if distance < nearest.map_or(f32::MAX, |(least, ..)| least)
                    && distance < HIGHEST_SCRIPT * run.size.max(glyph.size).min(em)
                {
                    nearest = Some((distance, near, at));
                }
            }
        }
        let mut open = Open { number: runs.len(), baseline: glyph.baseline, size: glyph.size };
        match nearest.and_then(|(_, near, at)| Some(bands.get_mut(&near)?.swap_remove(at))) {
            Some(joined) => {
                let run = &mut runs[joined.number];
                run.rect = run.rect.union(glyph.rect);
                run.glyphs.push(glyph);
                let shows_line = glyph.small < 0.5 && glyph.character.is_alphanumeric();
                open = if shows_line { Open { number: joined.number, ..open } } else { joined };
            }
            None => runs.push(Run::of(glyph)),
        }
        bands.entry(band(open.baseline)).or_default().push(open);
    }
    runs
}
